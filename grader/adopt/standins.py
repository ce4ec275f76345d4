"""What a test holds in place of a student's classes, objects and modules."""

import contextlib
from abc import ABCMeta
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from types import MethodType, ModuleType
from typing import TYPE_CHECKING, Any

from grader.result import Kind
from grader.sandbox.inside import kinds
from grader.sandbox.inside.objects import SPECIAL_METHODS
from grader.sandbox.process import Fault

if TYPE_CHECKING:
    from grader.adopt.connection import Connection

_ASKED_OF_A_CLASS = {"__doc__", "__dict__", "__annotations__", "__abstractmethods__", "__slots__", "__members__"}
_ASKED_OF_A_CLASS |= {"__init__", "__dataclass_fields__", "__dataclass_params__", "__match_args__"}
_NEVER_ASKED = {"__eq__", "__ne__", "__copy__", "__deepcopy__", "__reduce__", "__reduce_ex__", "__mro_entries__"}
_NEVER_ASKED |= {"__array_interface__", "__array_struct__"}  # numpy would follow a memory address in these
_OF_AN_EXCEPTION = {"__traceback__", "__cause__", "__context__", "__suppress_context__", "__notes__"}
_OF_AN_EXCEPTION |= {"with_traceback", "add_note"}
_OF_A_MODULE = {"__name__", "__spec__", "__loader__", "__package__", "__path__", "__file__", "__cached__", "__class__"}


@dataclass
class Origin:
    """What is known of a class in the student process."""

    connection: "Connection"
    base: Any  # the built-in kind of value that it extends
    real: type | None  # the judge's own copy of it, or of its nearest ancestor from a library
    methods: frozenset[str]
    has_own_equality: bool


def origin(cls: Any) -> Origin:
    found: Origin = type.__getattribute__(cls, "__origin_of_stand_in__")
    return found


def is_stand_in(value: object) -> bool:
    return issubclass(type(value), StandInClass | Method | StandInModule) or type(type(value)) is StandInClass


class StandInClass(ABCMeta):
    def __new__(mcs, name: str, bases: tuple[type, ...], namespace: dict[str, Any]) -> "StandInClass":
        if "__origin_of_stand_in__" not in namespace:
            parent = next(base for base in bases if type(base) is StandInClass)
            raise origin(parent).connection.refuse(f"the class {name} extends the student's class {parent.__name__}")
        return type.__new__(mcs, name, bases, namespace)

    # It extends ABCMeta only so that a provided abstract class can be among its bases.
    __instancecheck__, __subclasscheck__ = type.__instancecheck__, type.__subclasscheck__

    def __call__(cls, /, *args: Any, **kwargs: Any) -> Any:
        return origin(cls).connection.call(cls, None, args, kwargs)

    def __getattribute__(cls, name: str) -> Any:
        connection = origin(cls).connection
        is_ours = name.startswith("__") and name not in _ASKED_OF_A_CLASS and name not in SPECIAL_METHODS
        if is_ours or connection.is_local:
            return type.__getattribute__(cls, name)
        return connection.do("getattr", cls, name)

    def __setattr__(cls, name: str, value: Any) -> None:
        origin(cls).connection.do("setattr", cls, name, value)

    def __delattr__(cls, name: str) -> None:
        origin(cls).connection.do("delattr", cls, name)

    def __dir__(cls) -> Any:
        return origin(cls).connection.do("dir", cls)

    def __bool__(cls) -> bool:
        return True

    def __iter__(cls) -> Any:  # these three are for enumerations
        return origin(cls).connection.do("library", "builtins:iter", (cls,), ())

    def __len__(cls) -> Any:
        return origin(cls).connection.do("library", "builtins:len", (cls,), ())

    def __getitem__(cls, key: Any) -> Any:
        return origin(cls).connection.do("library", "operator:getitem", (cls, key), ())


def make_class(name: str, module: str, bases: tuple[type, ...], known: Origin, offered: Any, refused: Any) -> type:
    """`offered` and `refused` are the special methods that the student's class defines, and those it sets to None."""
    namespace: dict[str, Any] = {name: _forward(name) for name in offered} | dict.fromkeys(refused)
    hashing = known.base.__hash__ if known.base else _hash
    namespace |= _OF_EVERY_INSTANCE | {"__hash__": None if "__hash__" in refused else hashing}
    namespace |= {"__origin_of_stand_in__": known, "__module__": module, "__qualname__": name}
    if "__repr__" in offered:
        namespace["__repr__"] = _repr
    return StandInClass(name.rpartition(".")[2], bases, namespace)


class Method:
    """A bound method, which costs no round trip until it is called."""

    def __init__(self, target: Any, name: str) -> None:
        self.__self__, self.__name__ = target, name

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        return origin(type(self.__self__)).connection.call(self.__self__, self.__name__, args, kwargs)

    def __getattribute__(self, name: str) -> Any:
        if name in ("__self__", "__name__", "__call__"):
            return object.__getattribute__(self, name)
        if name == "__class__":
            return MethodType
        return origin(type(self.__self__)).connection.do("getattr", self, name)


def _forward(name: str) -> Callable[..., Any]:
    def method(self: Any, /, *args: Any, **kwargs: Any) -> Any:
        connection = origin(type(self)).connection
        if name == "__call__":
            return connection.call(self, None, args, kwargs)
        if name == "__await__":
            raise connection.refuse("awaiting a student's coroutine")
        if name == "__contains__" and connection.do("contains anything", self):
            raise connection.fail(Fault(Kind.WRONG, f"Your {type(self).__name__} claims to contain everything."))
        return connection.do("special", self, name, (*args[:2], None) if name == "__exit__" else args)

    return method


def _getattribute(self: Any, name: str) -> Any:
    cls = type(self)
    known = origin(cls)
    if name == "__class__":
        return known.real or cls
    if name in _NEVER_ASKED or (name in _OF_AN_EXCEPTION and issubclass(cls, BaseException)):
        return object.__getattribute__(self, name)
    if name in known.methods and not known.connection.facts(self).hides_methods:
        return Method(self, name)
    return known.connection.do("getattr", self, name)


def _setattr(self: Any, name: str, value: Any) -> None:
    if name in _OF_AN_EXCEPTION:
        object.__setattr__(self, name, value)
    else:
        origin(type(self)).connection.do("setattr", self, name, value)


def _asking(action: str) -> Callable[..., Any]:
    return lambda self, *args: origin(type(self)).connection.do(action, self, *args)


def _hash(self: Any) -> int:
    connection = origin(type(self)).connection
    hashed = connection.facts(self).hash  # as it was when the object first crossed
    if hashed is None:
        return id(self)
    return hashed if connection.is_local else int(connection.do("special", self, "__hash__", ()))


def _repr(self: Any) -> Any:
    connection = origin(type(self)).connection
    return f"<{type(self).__name__}>" if connection.is_local else connection.do("special", self, "__repr__", ())


def _equal(self: Any, other: Any) -> Any:
    """Only what the student process itself holds is ever shown to a student's `__eq__`."""
    known = origin(type(self))
    connection = known.connection
    if connection.is_local:
        return self is other
    if known.has_own_equality:
        if connection.do("equals anything", self):
            raise _equals_everything(self)
        if is_stand_in(other):
            return connection.do("special", self, "__eq__", (other,))
    if known.base:
        theirs = type(type(other)) is StandInClass and origin(type(other))
        return NotImplemented if theirs and theirs.has_own_equality else _plain(self) == _plain(other)
    if not known.has_own_equality:
        return self is other or NotImplemented
    kind = type(other)
    if kind in kinds.ATOMS or kind in kinds.BASES.values() or kind is object:
        which, value = connection.do("equal to what", self, kind)
        if which == "all":
            raise _equals_everything(self)
        if which != "unknown":
            return which == "one" and value is not self and value == other
    raise connection.refuse(
        f"comparing a student's {type(self).__name__} with a {kind.__name__} would show its __eq__ the expected value"
    )


def _unequal(self: Any, other: Any) -> Any:
    verdict = _equal(self, other)
    return verdict if verdict is NotImplemented else not verdict


def _equals_everything(self: Any) -> Fault:
    fault = Fault(Kind.WRONG, f"Your {type(self).__name__} claims to equal everything.")
    return origin(type(self)).connection.fail(fault)


def _plain(value: Any) -> Any:
    base = origin(type(value)).base if type(type(value)) is StandInClass else None
    if base is None:
        return value
    if base in kinds.FROZEN:
        return kinds.makings(value, base)
    copy = kinds.make(base, base, None)
    kinds.MUTABLE[base].refill(copy, kinds.MUTABLE[base].items(value))
    return copy


def _refuse_pickling(self: Any, *protocol: int) -> None:
    raise origin(type(self)).connection.refuse(f"pickling a student's {type(self).__name__}")


_OF_EVERY_INSTANCE: dict[str, Any] = {
    "__getattribute__": _getattribute,
    "__setattr__": _setattr,
    "__delattr__": _asking("delattr"),
    "__dir__": _asking("dir"),
    "__copy__": _asking("copy"),
    "__deepcopy__": lambda self, memo: origin(type(self)).connection.do("deepcopy", self),
    "__reduce_ex__": _refuse_pickling,
    "__eq__": _equal,
    "__ne__": _unequal,
    "__del__": lambda self: None,  # a provided base class's must not run here
}


class StandInModule(ModuleType):
    """Made by changing the class of the module that the import system has just created."""

    def __getattribute__(self, name: str) -> Any:
        own = own_namespace(self)
        if name in _OF_A_MODULE:
            return ModuleType.__getattribute__(self, name)
        if name == "__dict__":
            return {key: getattr(self, key) for key in dir(self) if not key.startswith("__")}
        if name in own["__definitions__"]:
            return own["__definitions__"][name]
        remote = own["__remote__"]
        value = getattr(remote, name)
        if (
            is_stand_in(remote) and origin(type(remote)).connection.defined_name(value) == name
        ):  # a def or a class is not rebound
            own["__definitions__"][name] = value
        return value

    def __setattr__(self, name: str, value: Any) -> None:
        if name in _OF_A_MODULE:
            ModuleType.__setattr__(self, name, value)
        else:
            own_namespace(self)["__definitions__"].pop(name, None)
            setattr(own_namespace(self)["__remote__"], name, value)

    def __delattr__(self, name: str) -> None:
        own_namespace(self)["__definitions__"].pop(name, None)
        delattr(own_namespace(self)["__remote__"], name)

    def __dir__(self) -> Any:
        return dir(own_namespace(self)["__remote__"])


own_namespace: Callable[[ModuleType], dict[str, Any]] = vars(ModuleType)["__dict__"].__get__


def stand_in_for(module: ModuleType, remote: Any) -> None:
    own_namespace(module).update(__remote__=remote, __definitions__={})
    module.__class__ = StandInModule


@contextlib.contextmanager
def locally(connection: "Connection") -> Iterator[None]:
    """For building and showing stand-ins without asking the student process anything."""
    before, connection.is_local = connection.is_local, True
    try:
        yield
    finally:
        connection.is_local = before
