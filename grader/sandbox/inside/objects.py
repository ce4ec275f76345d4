"""The student's end of the exchange: objects stay here behind numbers, and the suite's own are borrowed."""

import functools
import pkgutil
from collections import namedtuple
from collections.abc import Callable
from types import FunctionType, ModuleType
from typing import Any

from grader.sandbox.inside import kinds
from grader.sandbox.inside.exchange import Exchange

_ARITHMETIC = "add sub mul matmul truediv floordiv mod divmod pow lshift rshift and or xor"
_OTHERS = """call len iter next reversed contains getitem setitem delitem bool int float complex index round trunc floor
    ceil neg pos abs invert lt le gt ge eq ne hash str repr format bytes fspath enter exit await missing"""
SPECIAL_METHODS = frozenset(
    [f"__{side}{name}__" for name in _ARITHMETIC.split() for side in ("", "r", "i")]
    + [f"__{name}__" for name in _OTHERS.split()]
)


class StudentExchange(Exchange):
    def __init__(self, call_back: Callable[..., Any]) -> None:
        super().__init__(side=1)
        self._call_back = call_back
        self._kept: list[Any] = []
        self._numbers_kept: dict[int, int] = {}
        self._borrowed: dict[int, Any] = {}
        self._numbers_borrowed: dict[int, int] = {}

    def describe(self, value: Any) -> list[Any]:
        if id(value) in self._numbers_borrowed:
            return ["yours", self._numbers_borrowed[id(value)]]
        if id(value) in self._numbers_kept:
            return ["kept", self._numbers_kept[id(value)]]
        cls: Any = type(value)
        if isinstance(value, type):
            return self._class_node(value)
        base = kinds.base_of(cls)
        if self.is_copied(cls):
            return self.copy_node(value)
        if isinstance(value, BaseException):
            text, cause = _attempt(str, value) or "", None if value.__cause__ is value else value.__cause__
            return ["exception", self._keep(value), cls, text, _exception_arguments(value), cause]
        link = self.link(value, kinds.MUTABLE[base]) if base in kinds.MUTABLE else None
        hashed = None if base or _inherited(cls, "__hash__") is object.__hash__ else _attempt(hash, value)
        hides_methods = any(map(_attributes(value).__contains__, _plain_methods(cls)))
        name = value.__name__ if cls is FunctionType else ""
        return ["object", self._keep(value), cls, kinds.makings(value, base), link, hashed, hides_methods, name]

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
        base = kinds.base_of(cls)
        names = (str(cls.__module__), cls.__qualname__, base and base.__name__)
        return ["class", self._keep(cls), *names, cls.__bases__, *_special_methods(cls), _plain_methods(cls)]

    def _keep(self, value: Any) -> int:
        self._numbers_kept[id(value)] = len(self._kept)
        self._kept.append(value)
        return len(self._kept) - 1

    def _borrow(self, class_name: str, name: str, special: tuple[str, ...]) -> Any:
        def forward(method: str) -> Callable[..., Any]:
            def call(borrowed: Any, /, *args: Any, **kwargs: Any) -> Any:
                if method == "__getattr__" and args[0].startswith("__"):
                    raise AttributeError(args[0])
                return self._call_back(borrowed, method, (None,) * 3 if method == "__exit__" else args, kwargs)

            return call

        methods: dict[str, Any] = {method: forward(method) for method in (*special, "__getattr__", "__setattr__")}
        return type(class_name, (), methods | ({"__name__": name} if name else {}))()


@functools.cache
def _special_methods(cls: type) -> tuple[tuple[str, ...], ...]:
    """Those that the class defines, and those that it sets to None."""
    ordinary = kinds.base_of(cls) or (BaseException if issubclass(cls, BaseException) else object)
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
