"""The student's end of the exchange: objects stay here behind numbers, and the suite's own are borrowed."""

import functools
import gc
import pkgutil
from collections import namedtuple
from collections.abc import Callable
from types import FunctionType, MethodType, ModuleType
from typing import Any

from grader.sandbox import value_types, wire
from grader.sandbox.inside.exchange import Exchange

_ARITHMETIC = "add sub mul matmul truediv floordiv mod divmod pow lshift rshift and or xor"
_OTHERS = """call len iter next reversed contains getitem setitem delitem bool int float complex index round trunc floor
    ceil neg pos abs invert lt le gt ge eq ne hash str repr format bytes fspath enter exit await missing"""
SPECIAL_METHODS = frozenset(
    [f"__{side}{name}__" for name in _ARITHMETIC.split() for side in ("", "r", "i")]
    + [f"__{name}__" for name in _OTHERS.split()]
)
_MAX_PLAIN_ATTRIBUTES = 32
_MAX_PLAIN_CHARACTERS = 500
_FEW_MEMBERS = 100
_CONTAINERS = (list, tuple, dict, set, frozenset)
_BYTES_A_CONTAINER = 16


class StudentExchange(Exchange):
    def __init__(self, call_back: Callable[..., Any]) -> None:
        super().__init__(side=1)
        self._call_back = call_back
        self._kept: list[Any] = []
        self._numbers_kept: dict[int, int] = {}
        self._borrowed: dict[int, Any] = {}
        self._numbers_borrowed: dict[int, int] = {}
        self._staying: dict[int, Any] = {}

    def hold_back_if_large(self, result: Any, limit: int) -> int:
        """Keeps a large result, such as a trained model, on this side. Returns about how many bytes will cross."""
        if type(result) is tuple and len(result) <= _FEW_MEMBERS:
            return sum(self.hold_back_if_large(member, limit) for member in result if type(member) is not tuple)
        if self.is_linked(result) or id(result) in self._staying:
            return 0
        size = _size(result, limit)
        if size <= limit:
            return size
        self._staying[id(result)] = result
        return 0

    def node(self, value: Any) -> list[Any]:
        if id(value) in self._numbers_kept:
            return ["kept", self._numbers_kept[id(value)]]
        if id(value) in self._staying:
            cls = type(value)
            kind = cls.__name__ if value_types.is_array(value) else value_types.base_of(cls) or cls
            return ["large", self._keep(value), kind]
        return super().node(value)

    def describe(self, value: Any) -> list[Any]:
        if id(value) in self._numbers_borrowed:
            return ["yours", self._numbers_borrowed[id(value)]]
        cls: Any = type(value)
        if isinstance(value, type):
            return self._class_node(value)
        base = value_types.base_of(cls)
        if self.is_copied(cls):
            return self.copy_node(value)
        if isinstance(value, BaseException):
            text, cause = _attempt(str, value) or "", None if value.__cause__ is value else value.__cause__
            return ["exception", self._keep(value), cls, text, _exception_arguments(value), cause]
        link = self.link(value, value_types.MUTABLE[base]) if base in value_types.MUTABLE else None
        hashed = None if base or _inherited(cls, "__hash__") is object.__hash__ else _attempt(hash, value)
        hides_methods = any(map(_attributes(value).__contains__, _plain_methods(cls)))
        name = value.__name__ if cls is FunctionType else ""
        facts = hashed, hides_methods, name, plain_attributes(value)
        return ["object", self._keep(value), cls, value_types.makings(value, base), link, *facts]

    def build(self, tag: str, *fields: Any) -> Any:
        if tag == "yours":
            return self._kept[fields[0]]
        if tag == "attribute":
            return getattr(*fields)
        if tag == "named":
            return pkgutil.resolve_name(fields[0])
        number, *details = fields
        if number not in self._borrowed:
            builders: dict[str, Callable[..., Any]] = {"lent": self._borrow, "raised": _exception, "record": _record}
            value = self._borrowed[number] = builders[tag](*details)
            self._numbers_borrowed[id(value)] = number
        return self._borrowed[number]

    def _class_node(self, cls: type) -> list[Any]:
        base = value_types.base_of(cls)
        names = (str(cls.__module__), cls.__qualname__, base and base.__name__)
        return ["class", self._keep(cls), *names, cls.__bases__, *_special_methods(cls), _plain_methods(cls)]

    def _keep(self, value: Any) -> int:
        self._numbers_kept[id(value)] = len(self._kept)
        self._kept.append(value)
        return len(self._kept) - 1

    def _borrow(self, class_name: str, name: str, special: tuple[str, ...], passes_for: type | None) -> Any:
        def forward(method: str) -> Callable[..., Any]:
            def call(borrowed: Any, /, *args: Any, **kwargs: Any) -> Any:
                if method == "__getattr__" and args[0].startswith("__"):
                    raise AttributeError(args[0])
                if method == "__setattr__" and args[0].startswith("__"):  # pyplot gives a patched `show` a signature
                    return object.__setattr__(borrowed, *args)
                return self._call_back(borrowed, method, (None,) * 3 if method == "__exit__" else args, kwargs)

            return call

        methods: dict[str, Any] = {method: forward(method) for method in (*special, "__getattr__", "__setattr__")}
        if name:
            methods["__name__"] = name
        if class_name == "function":  # so that it can replace a method
            methods["__get__"] = lambda lent, owner, cls=None: lent if owner is None else MethodType(lent, owner)
        if passes_for:
            methods["__class__"] = passes_for  # which isinstance believes
        return type(class_name, (), methods)()


def plain_attributes(value: Any) -> bytes:
    """An object's short, unchangeable attributes, packed. They cross with it, which spares a test the asking."""
    cls: Any = type(value)
    descriptors = _data_descriptors(cls)
    attributes = {} if descriptors is None else _attributes(value)
    if descriptors is None or not 0 < len(attributes) <= _MAX_PLAIN_ATTRIBUTES:
        return b""
    return wire.pack({name: item for name, item in attributes.items() if _is_short(item) and name not in descriptors})


def _is_short(item: Any) -> bool:
    kind = type(item)
    return len(item) <= _MAX_PLAIN_CHARACTERS if kind in (str, bytes) else kind in value_types.ATOMS


@functools.cache
def _data_descriptors(cls: type) -> frozenset[str] | None:
    """The names that an instance's own attributes do not decide. None if the class decides them all."""
    if _inherited(cls, "__getattribute__") is not object.__getattribute__ or cls is FunctionType:
        return None
    return frozenset(name for name in dir(cls) if hasattr(type(_inherited(cls, name)), "__set__"))


def _size(value: Any, limit: int) -> int:
    """About how many bytes a copy would take. It stops counting past the limit."""
    level, size, seen = [value], 0, set()
    while level and size <= limit:
        containers = []
        for item in level:
            kind = type(item)
            if kind is str or kind is bytes:
                size += len(item)
            elif kind in value_types.ATOMS or id(item) in seen:
                continue
            elif isinstance(item, _CONTAINERS) and (base := value_types.base_of(kind)):
                seen.add(id(item))
                containers.append(item)
                size += base.__len__(item) + (0 if base is tuple else _BYTES_A_CONTAINER)
            elif value_types.is_array(item):
                size += item.nbytes
        level = gc.get_referents(*containers) if size <= limit else []
    return size


@functools.cache
def _special_methods(cls: type) -> tuple[tuple[str, ...], ...]:
    """Those that the class defines, and those that it sets to None."""
    ordinary = value_types.base_of(cls) or (BaseException if issubclass(cls, BaseException) else object)
    special = {
        name: method is not None
        for name in SPECIAL_METHODS.intersection(dir(cls))
        if (method := _inherited(cls, name)) is not _inherited(ordinary, name)
    }
    return tuple(tuple(name for name in special if special[name] is wanted) for wanted in (True, False))


@functools.cache
def _plain_methods(cls: type) -> tuple[str, ...]:
    names = [name for name in dir(cls) if not name.startswith("__")]
    return tuple(name for name in names if type(_inherited(cls, name)) is FunctionType)


def _inherited(cls: type, name: str) -> Any:
    return next((vars(owner)[name] for owner in cls.__mro__ if name in vars(owner)), ...)


def _attributes(value: Any) -> Any:
    return _attempt(vars, value) or ()


def _attempt(function: Callable[[Any], Any], value: Any) -> Any:
    try:
        return function(value)
    except Exception:
        return None


def _exception_arguments(error: BaseException) -> tuple[Any, ...]:
    if isinstance(error, OSError) and error.filename is not None:
        return (error.errno, error.strerror, error.filename)
    return tuple(error.args)


def _record(name: str, fields: tuple[str, ...], values: tuple[Any, ...]) -> Any:
    return _record_class(name, fields)(*values)


@functools.cache
def _record_class(name: str, fields: tuple[str, ...]) -> Any:
    return namedtuple(name, fields)


def _exception(cls: type[BaseException], arguments: tuple[Any, ...]) -> BaseException:
    error: BaseException = _attempt(lambda kind: kind(*arguments), cls) or cls.__new__(cls, *arguments)
    return error


for _met_by_every_suite in (object, FunctionType, ModuleType):  # looked over once, before the fork
    _special_methods(_met_by_every_suite), _plain_methods(_met_by_every_suite)
