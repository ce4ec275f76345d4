"""Values between a test and student code. Both sides run this, each with a subclass for its own objects.

A list, dict or set that has crossed stays linked to its copy while both sides hold it: each message carries what has
changed in it since the last. So an argument can be changed in place, and a list that comes back is the same list.

A message is [nodes, fills, dropped, values]. A node is [tag, *fields]; a field is an atom, a short tuple of atoms, or
[index of a node]. A fill is [link, how many of its first items are as before, the other items].
"""

import gc
import sys
from dataclasses import dataclass
from itertools import compress, count
from operator import is_, is_not
from typing import Any

from grader.sandbox import tables, value_types, wire
from grader.sandbox.value_types import ATOMS

ITEMS_PER_MESSAGE = 20_000  # when more are linked, those that a call does not mention are looked over less often
_LINK_WEIGHT = 20
_SHORT_TUPLE = 4
_SLOW_TO_SEND = 1000  # items


@dataclass(slots=True, eq=False)
class Linked:
    container: Any
    number: int
    kind: value_types.Mutable
    items: list[Any]  # as the other side has them
    inside: list[int] | None = None  # the ids of those that may be linked too, once that has been asked
    has_just_crossed: bool = True  # since all links were last looked over


def _holders(link: Linked) -> int:
    return sys.getrefcount(link.container)


def is_held(link: Linked) -> bool:
    """Whether anything but this link refers to its container."""
    return _holders(link) > _UNHELD


def _ids_inside(items: list[Any]) -> list[int]:
    """Of the items that are neither atoms nor tuples, and of such items in tuples."""
    ids = []
    while not ATOMS.issuperset(map(type, items)):
        ids += [id(item) for item in items if type(item) is not tuple and type(item) not in ATOMS]
        members = gc.get_referents(*(item for item in items if type(item) is tuple))
        items = list({id(item): item for item in members if type(item) not in ATOMS}.values())
    return ids


def _unchanged_start(link: Linked, items: list[Any]) -> int:
    """How many items need not be sent again. Only lists and dicts have the same order on both sides."""
    if not issubclass(type(link.container), list | dict):
        return 0
    differences = compress(count(), map(is_not, items, link.items))
    return next(differences, min(len(items), len(link.items)))


def _fields(value: Any, name: str) -> Any:
    return value_types.VALUES[name][0](value)


def _refill_table(table: Any, items: list[Any]) -> None:
    content = wire.unpack(items[0])
    if type(content) is not type(table):
        raise TypeError(content)
    type(table).__init__(table, content)


_TABLE = value_types.Mutable(lambda table: [wire.pack(table)], _refill_table)
_UNHELD = _holders(Linked([], 0, value_types.ARRAY, []))


class Exchange:
    def __init__(self, side: int) -> None:
        self.provided: list[str] = []  # the course's own modules that both sides load
        self.libraries: list[str] = []  # likewise
        self.repeats = 0  # of a container or an object, in the last message received
        self.noticed_late = False  # a change that should have gone with an earlier message
        self._is_the_students = side == 1
        self._numbers = count(side, 2)
        self._links: dict[int, Linked] = {}
        self._by_id: dict[int, Linked] = {}
        self._recent: dict[int, Linked] = {}  # those in the last message received
        self._unchecked = self._weight = 0

    def describe(self, value: Any) -> list[Any]:
        """The node for something that does not cross by copy, before its fields are encoded."""
        raise NotImplementedError

    def build(self, tag: str, *fields: Any) -> Any:
        raise NotImplementedError

    @property
    def weight(self) -> int:
        """Roughly, how many linked items a message may have to look over."""
        return self._weight

    def is_linked(self, value: Any) -> bool:
        return id(value) in self._by_id

    def pack(self, values: list[Any], thorough: bool = False) -> list[Any]:
        """The message that carries these values, as plain data."""
        self._nodes: list[list[Any]] = []
        self._indexes: dict[int, tuple[list[int], Any]] = {}
        self._due: list[Linked] = []
        fills: list[list[Any]] = []
        dropped: list[int] = []
        skipped, self._unchecked = self._unchecked, self._unchecked + 1
        self._complete = thorough or self._unchecked * ITEMS_PER_MESSAGE >= self._weight
        roots = self._encode_all(values)
        if skipped or not self._complete:
            self._due = self._with_those_inside([*self._due, *self._recent.values()])
        self._send_changes(fills)
        if self._complete:
            self._unchecked = self._weight = 0
        for number in list(self._links if self._complete else self._recent):
            link = self._links.get(number)
            if link is None:
                continue
            if self._complete and self._has_changed(link):
                self.noticed_late |= skipped > 0
                self._due.append(link)
                self._send_changes(fills)
            if not is_held(link) and not self._may_come_back(link):
                dropped.append(self._unlink(number))
            elif self._complete:
                self._weight += len(link.items) + _LINK_WEIGHT
                link.has_just_crossed = False
        self._recent, self._indexes = {}, {}
        return [self._nodes, fills, dropped, roots]

    def unpack(self, message: list[Any]) -> list[Any]:
        nodes, fills, dropped, roots = message
        built: list[Any] = []
        self.repeats = -len(nodes)

        def decode(fields: list[Any]) -> list[Any]:
            references = [*map(type, fields)].count(list)
            self.repeats += references
            return [built[field[0]] if type(field) is list else field for field in fields] if references else fields

        for tag, *fields in nodes:
            built.append(self._build(tag, decode(fields)))
        for number, kept, items in reversed(fills):  # the innermost first, since a key's hash may need its attributes
            link = self._recent[number] = self._links[number]
            self.refill(link, link.items[:kept] + decode(items))
            self._remember(link, link.kind.items(link.container))
        for number in dropped:
            self._unlink(number)
        return decode(roots)

    def refill(self, link: Linked, items: list[Any]) -> None:
        """Makes a change that the other side has made."""
        link.kind.refill(link.container, items)

    def link(self, container: Any, kind: value_types.Mutable, number: int | None = None) -> int:
        """Without a number, the container is this side's, and its items go with the message being packed."""
        link = Linked(container, next(self._numbers) if number is None else number, kind, [])
        self._links[link.number] = self._by_id[id(container)] = link
        self._weight += _LINK_WEIGHT
        if number is None:
            self._due.append(link)
        else:
            self._recent[number] = link
        return link.number

    def is_common(self, cls: type) -> bool:
        """Whether both sides use their own copy of this class: a library's lists and dicts, and the course's own."""
        module = str(cls.__module__)
        is_of_a_library = module.partition(".")[0] in self.libraries and issubclass(cls, list | dict)
        return (module in self.provided or is_of_a_library) and "<" not in cls.__qualname__

    def is_copied(self, cls: type) -> bool:
        if not self.is_common(cls) or issubclass(cls, BaseException) or hasattr(cls, "__members__"):
            return False
        return value_types.base_of(cls) in value_types.FROZEN or bool(
            cls.__dictoffset__ and not getattr(cls, "__slots__", ())
        )

    def _encode(self, value: Any) -> Any:
        if type(value) in ATOMS:
            return value
        if type(value) is tuple and len(value) <= _SHORT_TUPLE and ATOMS.issuperset(map(type, value)):
            return value
        if (key := id(value)) not in self._indexes:
            node = self._encode_all(self.node(value))
            self._indexes[key] = [len(self._nodes)], value
            self._nodes.append(node)
        return self._indexes[key][0]

    def _encode_all(self, items: list[Any]) -> list[Any]:
        if ATOMS.issuperset(map(type, items)):
            return items
        return [item if type(item) in ATOMS else self._encode(item) for item in items]

    def node(self, value: Any) -> list[Any]:
        cls = type(value)
        if cls is tuple:
            return ["tuple", *value]
        if link := self._by_id.get(id(value)):
            self._due.append(link)
            return ["linked", link.number]
        if cls in value_types.MUTABLE:
            return ["new", self.link(value, value_types.MUTABLE[cls]), cls.__name__, value_types.makings(value, cls)]
        if name := value_types.value_name(cls):
            return self._table_node(value, name) if name in tables.VALUES else [name, *_fields(value, name)]
        if value_types.is_array(value):
            return ["array", self.link(value, value_types.ARRAY), *value_types.array_makings(value)]
        return self.describe(value)

    def _table_node(self, table: Any, name: str) -> list[Any]:
        try:
            packed = wire.pack(table)
        except TypeError:  # its cells hold objects
            return self.describe(table)
        return ["table", self.link(table, _TABLE), name] if name in tables.CHANGEABLE else ["copy", packed]

    def copy_node(self, value: Any) -> list[Any]:
        """For an instance of a class that both sides have: it is linked by its attributes, and by any items."""
        base = value_types.base_of(type(value))
        number = None if base in value_types.FROZEN else self.link(value, _instance_kind(base))
        return ["instance", number, type(value), value_types.makings(value, base)]

    def _build(self, tag: str, fields: list[Any]) -> Any:
        if tag in value_types.VALUES:
            return value_types.VALUES[tag][1](*fields)
        if tag == "copy":
            return wire.unpack(fields[0])
        if tag == "linked":
            link = self._recent[fields[0]] = self._links[fields[0]]
            link.has_just_crossed = True
            return link.container
        if tag == "new":
            base = value_types.BASES[fields[1]]
            value, kind = value_types.make(base, base, fields[2]), value_types.MUTABLE[base]
        elif tag == "array":
            value, kind = value_types.make_array(*fields[1:]), value_types.ARRAY
        elif tag == "table":
            value, kind = tables.empty(fields[1]), _TABLE
        elif tag == "instance" and self.is_copied(fields[1]):
            base = value_types.base_of(fields[1])
            value, kind = value_types.make(fields[1], base, fields[2]), _instance_kind(base)
        else:
            return self.build(tag, *fields)
        if fields[0] is not None:
            self.link(value, kind, fields[0])
        return value

    def _send_changes(self, fills: list[list[Any]]) -> None:
        while self._due:
            link = self._due.pop()
            if self._has_changed(link):
                items = link.kind.items(link.container)
                kept = _unchanged_start(link, items)
                self._remember(link, items)
                fills.append([link.number, kept, self._encode_all(items[kept:])])

    def _may_come_back(self, link: Linked) -> bool:
        """A model that a test hands back call after call is not sent anew each time."""
        return self._is_the_students and link.has_just_crossed and len(link.items) > _SLOW_TO_SEND

    def _with_those_inside(self, links: list[Linked]) -> list[Linked]:
        found = {id(link.container): link for link in links}
        pending = list(found.values())
        while pending:
            link = pending.pop()
            if link.inside is None:
                link.inside = _ids_inside(link.items)
            for key in link.inside:
                if key in self._by_id and key not in found:
                    found[key] = self._by_id[key]
                    pending.append(found[key])
        return list(found.values())

    def _has_changed(self, link: Linked) -> bool:
        items = link.kind.items(link.container)
        if len(items) != len(link.items):
            return True
        if len(items) == 1 and type(items[0]) is type(link.items[0]) is bytes:
            return items != link.items
        return not all(map(is_, items, link.items))

    def _remember(self, link: Linked, items: list[Any]) -> None:
        self._weight += len(items)
        link.items, link.inside = items, None

    def _unlink(self, number: int) -> int:
        del self._by_id[id(self._links.pop(number).container)]
        self._recent.pop(number, None)
        return number


def _instance_kind(base: Any) -> value_types.Mutable:
    attributes, inner = value_types.MUTABLE[dict], value_types.MUTABLE.get(base)

    def items(instance: Any) -> list[Any]:
        own = attributes.items(vars(instance))
        return [*own, None, *(inner.items(instance) if inner else ())]

    def refill(instance: Any, items: list[Any]) -> None:
        end = 2 * items[::2].index(None)
        attributes.refill(vars(instance), items[:end])
        if inner:
            inner.refill(instance, items[end + 1 :])

    return value_types.Mutable(items, refill)
