"""Comparing and showing answers. A list, a tuple and a generator of the same items are the same answer."""

import math
import reprlib
import sys
from typing import Any

from grader.result import Shown
from grader.text import shorten

MAX_SHOWN_CHARACTERS = 1_500
MAX_SHOWN_ITEMS = 200
_ATOMS = {str, int, float, bytes, bool, type(None)}


def canonical(value: Any, strip: bool = False) -> Any:
    """Tuples as lists; with `strip`, without the white space around strings, and without blank ones."""
    if isinstance(value, list | tuple):
        if strip:
            return [item for item in (canonical(item, strip) for item in value) if item != ""]
        return list(value) if _ATOMS.issuperset(map(type, value)) else [canonical(item) for item in value]
    if isinstance(value, dict):
        return {key: canonical(item, strip) for key, item in value.items()}
    return value.strip() if strip and isinstance(value, str) else value


def same(a: Any, b: Any) -> bool:
    """Equal, but for the kind of sequence and the last digits of floats."""
    if isinstance(a, list | tuple) and isinstance(b, list | tuple):
        return len(a) == len(b) and (a == b or all(map(same, a, b)))
    if isinstance(a, dict) and isinstance(b, dict):
        return a.keys() == b.keys() and all(same(item, b[key]) for key, item in a.items())
    if float in (type(a), type(b)) and all(isinstance(n, int | float) and abs(n) <= sys.float_info.max for n in (a, b)):
        return math.isclose(a, b, rel_tol=1e-6, abs_tol=1e-9)
    return bool(a == b)


def among(value: Any, options: list[Any]) -> bool:
    return value in options or any(same(value, option) for option in options)


class _AnySequence:
    """Makes a plain `==` in a suite fair."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, list | tuple) and [*self] == [*other]  # type: ignore[misc]

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash((*self,))  # type: ignore[misc]


class _List(_AnySequence, list[Any]):  # type: ignore[misc]
    pass


class _Tuple(_AnySequence, tuple[Any, ...]):
    pass


def lenient(value: Any) -> Any:
    if isinstance(value, list | tuple):
        items = value if _ATOMS.issuperset(map(type, value)) else map(lenient, value)
        return _List(items) if isinstance(value, list) else _Tuple(items)
    if isinstance(value, dict):
        return {key: lenient(item) for key, item in value.items()}
    return value


class _Brief(reprlib.Repr):
    """repr that takes no longer for a huge value than for a large one."""

    def __init__(self) -> None:
        super().__init__()
        self.maxlist = self.maxtuple = self.maxdict = self.maxset = self.maxfrozenset = MAX_SHOWN_ITEMS
        self.maxstring = self.maxother = MAX_SHOWN_CHARACTERS

    repr__List = reprlib.Repr.repr_list
    repr__Tuple = reprlib.Repr.repr_tuple

    def repr_int(self, x: int, level: int) -> str:
        return repr(x) if x.bit_length() < 300 else "<a huge number>"

    def repr_dict(self, x: dict[Any, Any], level: int) -> str:  # reprlib's own sorts the keys
        pairs = zip(range(self.maxdict), x.items(), strict=False)
        shown = [f"{self.repr1(key, level - 1)}: {self.repr1(value, level - 1)}" for _, (key, value) in pairs]
        return "{" + ", ".join(shown + ["..."] * (len(x) > self.maxdict)) + "}"


_brief = _Brief().repr


def python_text(value: Any) -> str:
    return shorten(_brief(value), MAX_SHOWN_CHARACTERS)


def _comparable(item: Any) -> Any:
    """Written so that items which are the same answer look the same."""
    if isinstance(item, list | tuple):
        return tuple(map(_comparable, item[: MAX_SHOWN_ITEMS + 1]))
    if isinstance(item, float):
        rounded = item if item.is_integer() else float(f"{item:.7g}")
        return int(rounded) if rounded.is_integer() and abs(rounded) < 1e15 else rounded
    return item


def shown(value: Any) -> Shown:
    items = None
    if isinstance(value, list | tuple) and len(value) <= MAX_SHOWN_ITEMS:
        kinds = set(map(type, value))
        if kinds <= {str}:
            items = [shorten(item, 300) for item in value]
        elif str not in kinds:
            items = [shorten(_brief(_comparable(item)), 300) for item in value]
    return Shown(python_text(value), items)
