"""What the judge knows of the objects and classes in a student process, behind their stand-ins."""

from dataclasses import dataclass, field
from typing import Any, Protocol

from grader.sandbox import wire
from grader.sandbox.process import Fault


@dataclass(slots=True)
class Remote:
    """What is known of an object in the student process."""

    number: int
    hash: int | None = None  # as it was when the object first crossed
    hides_methods: bool = False
    name: str = ""
    label: str = ""  # what the test knows a function or an iterator as, and so what it is timed under
    moment: int = -1  # at which `attributes` were true
    definitions: dict[str, Any] | None = None  # of a module: its functions and classes, which are not rebound
    drawn_ahead: list[Any] = field(default_factory=list)  # of an iterator: its next items, last first
    drawn_in_a_row: int = 0
    seconds_drawing: float = 0  # those items, which share the time of one call
    _attributes: Any = b""

    def learn(self, packed: bytes, moment: int) -> None:
        self._attributes, self.moment = packed, moment

    def attributes(self) -> dict[str, Any]:
        if type(self._attributes) is not dict:
            try:
                self._attributes = dict(wire.unpack_answer(self._attributes)) if self._attributes else {}
            except (wire.BadMessage, TypeError, ValueError):
                self._attributes = {}
        return self._attributes


class Peer(Protocol):
    """The connection to a student process, as far as stand-ins need it."""

    is_local: bool
    result_mb: float

    @property
    def moment(self) -> int: ...
    def do(self, *request: Any) -> Any: ...
    def call(self, target: Any, method: str | None, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any: ...
    def attribute(self, target: Any, name: str) -> Any: ...
    def next_item(self, iterator: Any) -> Any: ...
    def remote(self, stand_in: Any) -> Remote: ...
    def name_of(self, value: Any) -> str: ...
    def label(self, value: Any, label: str) -> None: ...
    def fail(self, fault: Fault) -> Fault: ...
    def refuse(self, what: str) -> Fault: ...


@dataclass
class RemoteClass:
    """What is known of a class in the student process."""

    connection: Peer
    base: Any  # the built-in kind of value that it extends
    real: type | None  # the judge's own copy of it, or of its nearest ancestor from a library
    methods: frozenset[str]
    has_own_equality: bool
    is_iterator: bool = False
    is_large: bool = False  # its instances are built-in values that are too large to copy


def remote_class(cls: Any) -> RemoteClass:
    found: RemoteClass = type.__getattribute__(cls, "__remote_class__")
    return found
