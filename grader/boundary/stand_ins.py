"""What a test holds in place of a student's classes, objects and modules."""

import contextlib
from abc import ABCMeta
from collections.abc import Callable, Iterator, Sized
from functools import partial
from types import MethodType, ModuleType
from typing import Any

from grader.boundary.remote import Peer, RemoteClass, remote_class
from grader.result import Kind
from grader.sandbox import value_types
from grader.sandbox.inside.objects import SPECIAL_METHODS
from grader.sandbox.process import Fault

_ASKED_OF_A_CLASS = {"__doc__", "__dict__", "__annotations__", "__abstractmethods__", "__slots__", "__members__"}
_ASKED_OF_A_CLASS |= {"__init__", "__dataclass_fields__", "__dataclass_params__", "__match_args__"}
_NEVER_ASKED = {"__eq__", "__ne__", "__copy__", "__deepcopy__", "__reduce__", "__reduce_ex__", "__mro_entries__"}
_NEVER_ASKED |= {"__array_interface__", "__array_struct__"}  # numpy would follow a memory address in these
_OF_AN_EXCEPTION = {"__traceback__", "__cause__", "__context__", "__suppress_context__", "__notes__"}
_OF_AN_EXCEPTION |= {"with_traceback", "add_note"}
_OF_A_MODULE = {"__name__", "__spec__", "__loader__", "__package__", "__path__", "__file__", "__cached__", "__class__"}


def is_stand_in(value: object) -> bool:
    return issubclass(type(value), StandInClass | Method | StandInModule) or type(type(value)) is StandInClass


class StandInClass(ABCMeta):
    def __new__(mcs, name: str, bases: tuple[type, ...], namespace: dict[str, Any]) -> "StandInClass":
        if "__remote_class__" not in namespace:
            parent = next(base for base in bases if type(base) is StandInClass)
            raise remote_class(parent).connection.refuse(
                f"the class {name} extends the student's class {parent.__name__}"
            )
        return type.__new__(mcs, name, bases, namespace)

    # It extends ABCMeta only so that a provided abstract class can be among its bases.
    __instancecheck__, __subclasscheck__ = type.__instancecheck__, type.__subclasscheck__

    def __call__(cls, /, *args: Any, **kwargs: Any) -> Any:
        return remote_class(cls).connection.call(cls, None, args, kwargs)

    def __getattribute__(cls, name: str) -> Any:
        connection = remote_class(cls).connection
        is_ours = name.startswith("__") and name not in _ASKED_OF_A_CLASS and name not in SPECIAL_METHODS
        if is_ours or connection.is_local:
            return type.__getattribute__(cls, name)
        return connection.do("getattr", cls, name)

    def __setattr__(cls, name: str, value: Any) -> None:
        remote_class(cls).connection.do("setattr", cls, name, value)

    def __delattr__(cls, name: str) -> None:
        remote_class(cls).connection.do("delattr", cls, name)

    def __dir__(cls) -> Any:
        return remote_class(cls).connection.do("dir", cls)

    def __bool__(cls) -> bool:
        return True

    def __iter__(cls) -> Any:  # these three are for enumerations
        return remote_class(cls).connection.do("library", "builtins:iter", (cls,), ())

    def __len__(cls) -> Any:
        return remote_class(cls).connection.do("library", "builtins:len", (cls,), ())

    def __getitem__(cls, key: Any) -> Any:
        return remote_class(cls).connection.do("library", "operator:getitem", (cls, key), ())


def make_class(name: str, module: str, bases: tuple[type, ...], known: RemoteClass, offered: Any, refused: Any) -> type:
    """`offered` and `refused` are the special methods that the student's class defines, and those it sets to None."""
    namespace: dict[str, Any] = {name: _forward(name) for name in offered} | dict.fromkeys(refused)
    hashing = known.base.__hash__ if known.base else _hash
    namespace |= _OF_EVERY_INSTANCE | {"__hash__": None if "__hash__" in refused else hashing}
    namespace |= {"__remote_class__": known, "__module__": module, "__qualname__": name}
    if "__repr__" in offered:
        namespace["__repr__"] = _repr
    return StandInClass(name.rpartition(".")[2], bases, namespace)


class Method:
    """A bound method, which costs no round trip until it is called."""

    def __init__(self, target: Any, name: str) -> None:
        self.__self__, self.__name__ = target, name

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        return remote_class(type(self.__self__)).connection.call(self.__self__, self.__name__, args, kwargs)

    def __getattribute__(self, name: str) -> Any:
        if name in ("__self__", "__name__", "__call__"):
            return object.__getattribute__(self, name)
        if name == "__class__":
            return MethodType
        return remote_class(type(self.__self__)).connection.do("getattr", self, name)


def _forward(name: str) -> Callable[..., Any]:
    def method(self: Any, /, *args: Any, **kwargs: Any) -> Any:
        connection = remote_class(type(self)).connection
        if name == "__call__":
            return connection.call(self, None, args, kwargs)
        if name == "__next__":
            return connection.next_item(self)
        if name == "__await__":
            raise connection.refuse("awaiting a student's coroutine")
        if name == "__contains__" and connection.do("contains anything", self):
            raise connection.fail(Fault(Kind.WRONG, f"Your {type(self).__name__} claims to contain everything."))
        return connection.do("special", self, name, *((*args[:2], None) if name == "__exit__" else args))

    return method


def _getattribute(self: Any, name: str) -> Any:
    cls = type(self)
    known = remote_class(cls)
    if name == "__class__":
        return known.real or cls
    if name in _NEVER_ASKED or (name in _OF_AN_EXCEPTION and issubclass(cls, BaseException)):
        return object.__getattribute__(self, name)
    if name == "__array__" and _is_large_array(known):
        return partial(_whole_array, self)
    if name in known.methods and not known.connection.remote(self).hides_methods:
        return Method(self, name)
    return known.connection.attribute(self, name)


def _setattr(self: Any, name: str, value: Any) -> None:
    if name in _OF_AN_EXCEPTION:
        object.__setattr__(self, name, value)
    else:
        remote_class(type(self)).connection.do("setattr", self, name, value)


def _asking(action: str) -> Callable[..., Any]:
    return lambda self, *args: remote_class(type(self)).connection.do(action, self, *args)


def _hash(self: Any) -> int:
    connection = remote_class(type(self)).connection
    hashed = connection.remote(self).hash
    if hashed is None:
        return id(self)
    return hashed if connection.is_local else int(connection.do("special", self, "__hash__"))


def _repr(self: Any) -> Any:
    connection = remote_class(type(self)).connection
    return f"<{type(self).__name__}>" if connection.is_local else connection.do("special", self, "__repr__")


def _equal(self: Any, other: Any) -> Any:
    """Only what the student process itself holds is ever shown to a student's `__eq__`."""
    known = remote_class(type(self))
    connection = known.connection
    if connection.is_local:
        return self is other
    if type(other).__module__.startswith(("_pytest.", "unittest.mock")):
        return NotImplemented  # pytest.approx and mock.ANY do their own comparing
    if _is_large_array(known):
        return _whole_array(self) == other
    if known.is_large and self is not other:
        if _plainly_differs(self, other):
            return False
        raise _too_large(connection, connection.result_mb)
    if known.has_own_equality:
        if connection.do("equals anything", self):
            raise _equals_everything(self)
        if is_stand_in(other):
            return connection.do("special", self, "__eq__", other)
    if known.base:
        theirs = type(type(other)) is StandInClass and remote_class(type(other))
        return NotImplemented if theirs and theirs.has_own_equality else _plain(self) == _plain(other)
    if not known.has_own_equality:
        return self is other or NotImplemented
    kind = type(other)
    if kind in value_types.ATOMS or kind in value_types.BASES.values() or kind is object:
        which, value = connection.do("equal to what", self, kind)
        if which == "all":
            raise _equals_everything(self)
        if which != "unknown":
            return which == "one" and value is not self and value == other
    raise connection.refuse(
        f"comparing a student's {type(self).__name__} with a {kind.__name__} would show its __eq__ the expected value"
    )


def _plainly_differs(large: Any, other: Any) -> bool:
    """So that `model != {}` holds, however large the model is."""
    if large.__class__ not in value_types.BASES.values():
        return False
    if type(other) in value_types.BASES.values() and isinstance(other, Sized):
        return len(large) != len(other)
    return type(other) in value_types.ATOMS


def _too_large(connection: Peer, megabytes: float) -> Fault:
    return connection.fail(Fault(Kind.WRONG, f"Your answer is larger than {megabytes:g} MB."))


def _is_large_array(known: RemoteClass) -> bool:
    return known.is_large and getattr(known.real, "__module__", "") == "numpy"


def _whole_array(large: Any, dtype: Any = None, copy: Any = None) -> Any:
    """For a test that computes with it. It comes in pieces, each small enough to cross."""
    known = remote_class(type(large))
    try:
        whole = value_types.make_array(large.dtype.str, large.shape, large.__class__.__name__ == "matrix")
    except ValueError:
        raise _too_large(known.connection, value_types.MAX_ARRAY_BYTES / 2**20) from None
    step = max(int(known.connection.result_mb * 10**6) // max(whole.itemsize, 1), 1)
    for start in range(0, whole.size, step):
        if not value_types.is_array(piece := known.connection.do("piece", large, start, start + step)):
            raise _too_large(known.connection, known.connection.result_mb)
        whole.flat[start : start + step] = piece
    return whole if dtype is None else whole.astype(dtype, copy=False)


def _unequal(self: Any, other: Any) -> Any:
    if _is_large_array(remote_class(type(self))) and not remote_class(type(self)).connection.is_local:
        return _whole_array(self) != other
    verdict = _equal(self, other)
    return verdict if verdict is NotImplemented else not verdict


def _equals_everything(self: Any) -> Fault:
    fault = Fault(Kind.WRONG, f"Your {type(self).__name__} claims to equal everything.")
    return remote_class(type(self)).connection.fail(fault)


def _plain(value: Any) -> Any:
    base = remote_class(type(value)).base if type(type(value)) is StandInClass else None
    if base is None:
        return value
    if base in value_types.FROZEN:
        return value_types.makings(value, base)
    copy = value_types.make(base, base, None)
    value_types.MUTABLE[base].refill(copy, value_types.MUTABLE[base].items(value))
    return copy


def _refuse_pickling(self: Any, *protocol: int) -> None:
    raise remote_class(type(self)).connection.refuse(f"pickling a student's {type(self).__name__}")


_OF_EVERY_INSTANCE: dict[str, Any] = {
    "__getattribute__": _getattribute,
    "__setattr__": _setattr,
    "__delattr__": _asking("delattr"),
    "__dir__": _asking("dir"),
    "__copy__": _asking("copy"),
    "__deepcopy__": lambda self, memo: remote_class(type(self)).connection.do("deepcopy", self),
    "__reduce_ex__": _refuse_pickling,
    "__eq__": _equal,
    "__ne__": _unequal,
    "__del__": lambda self: None,  # a provided base class's must not run here
}


class StandInModule(ModuleType):
    """Made by changing the class of the module that the import system has just created."""

    def __getattribute__(self, name: str) -> Any:
        if name in _OF_A_MODULE:
            return ModuleType.__getattribute__(self, name)
        module = remote_module(self)
        if not is_stand_in(module):
            return getattr(module, name)
        connection = remote_class(type(module)).connection
        if name == "__dict__":
            names = connection.do("names", module)
            return {key: {} if key == "__builtins__" else getattr(self, key, None) for key in names}
        definitions = _definitions(module)
        if name in definitions:
            return definitions[name]
        value = connection.do("getattr", module, name)
        connection.label(value, name)
        if connection.name_of(value) == name:
            definitions[name] = value
        return value

    def __setattr__(self, name: str, value: Any) -> None:
        if name in _OF_A_MODULE:
            ModuleType.__setattr__(self, name, value)
        else:
            _definitions(remote_module(self)).pop(name, None)
            setattr(remote_module(self), name, value)

    def __delattr__(self, name: str) -> None:
        _definitions(remote_module(self)).pop(name, None)
        delattr(remote_module(self), name)

    def __dir__(self) -> Any:
        return dir(remote_module(self))


def remote_module(module: ModuleType) -> Any:
    """The stand-in for the module's object in the student process."""
    return own_namespace(module)["__find_remote__"]()


def _definitions(module: Any) -> dict[str, Any]:
    if not is_stand_in(module):
        return {}
    remote = remote_class(type(module)).connection.remote(module)
    remote.definitions = remote.definitions or {}
    return remote.definitions


own_namespace: Callable[[ModuleType], dict[str, Any]] = vars(ModuleType)["__dict__"].__get__


def stand_in_for(module: ModuleType, find_remote: Callable[[], Any]) -> None:
    own_namespace(module)["__find_remote__"] = find_remote
    module.__class__ = StandInModule


@contextlib.contextmanager
def locally(connection: Peer) -> Iterator[None]:
    """For building and showing stand-ins without asking the student process anything."""
    before, connection.is_local = connection.is_local, True
    try:
        yield
    finally:
        connection.is_local = before
