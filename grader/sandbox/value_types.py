"""The types of value that cross the pipe by copy and keep their type: how to take each apart, and build it again."""

import importlib
import re
import sys
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Callable
from itertools import chain
from typing import Any, NamedTuple

from grader.sandbox import tables

ATOMS = frozenset({str, int, float, bool, bytes, type(None)})


class Mutable(NamedTuple):
    """How to read and rewrite a container, without running any method that a subclass overrides."""

    items: Callable[[Any], list[Any]]
    refill: Callable[[Any, list[Any]], None]


def _flat(base: Any) -> Mutable:
    add = getattr(base, "extend", None) or base.update

    def refill(container: Any, items: list[Any]) -> None:
        base.clear(container)
        add(container, items)

    return Mutable(lambda container: list(base.__iter__(container)), refill)


def _paired(base: Any) -> Mutable:
    def refill(container: Any, items: list[Any]) -> None:
        base.clear(container)
        pairs = zip(items[::2], items[1::2], strict=True)
        if base is dict:
            dict.update(container, pairs)
            return
        for key, value in pairs:  # OrderedDict.update would call a subclass's __setitem__
            base.__setitem__(container, key, value)

    return Mutable(lambda container: list(chain.from_iterable(base.items(container))), refill)


def _refill_bytes(container: bytearray, items: list[Any]) -> None:
    container[:] = memoryview(items[0])


def _refill_array(array: Any, items: list[Any]) -> None:
    if array.dtype.hasobject:
        for index, item in enumerate(items):
            array.flat[index] = item
    elif array.nbytes:
        array[...] = sys.modules["numpy"].frombuffer(items[0], array.dtype).reshape(array.shape)


MUTABLE: dict[type, Mutable] = {
    Counter: _paired(dict),
    OrderedDict: _paired(OrderedDict),
    defaultdict: _paired(dict),
    dict: _paired(dict),
    list: _flat(list),
    set: _flat(set),
    deque: _flat(deque),
    bytearray: Mutable(lambda container: [bytes(container)], _refill_bytes),
}
ARRAY = Mutable(lambda array: list(array.flat) if array.dtype.hasobject else [array.tobytes()], _refill_array)
FROZEN: tuple[type, ...] = (tuple, frozenset, str, bytes, int, float)
BASES = {kind.__name__: kind for kind in (*MUTABLE, *FROZEN)}
_ALL_BASES = tuple(BASES.values())
MAX_ARRAY_BYTES = 2**27


def base_of(cls: type) -> Any:
    """The built-in kind of value that a class extends, if any."""
    if not issubclass(cls, _ALL_BASES):
        return None
    return next(base for base in _ALL_BASES if issubclass(cls, base))


def makings(value: Any, base: Any) -> Any:
    """What `make` needs: all of a frozen value, and of a container what is not among its items."""
    if base in (tuple, frozenset):
        return base(base.__iter__(value))
    if base in FROZEN:
        return base.__getnewargs__(value)[0]
    return value.default_factory if base is defaultdict else value.maxlen if base is deque else None


def make(cls: type, base: Any, makings: Any) -> Any:
    if base in FROZEN:
        if type(makings) is not base:
            raise TypeError(base)
        return base.__new__(cls, makings)
    value = (base or object).__new__(cls)
    if base is defaultdict:
        defaultdict.__init__(value, makings)
    elif base is deque:
        deque.__init__(value, (), makings)
    return value


def is_array(value: Any) -> bool:
    numpy = sys.modules.get("numpy")
    return numpy is not None and type(value) in (numpy.ndarray, numpy.matrix) and not value.dtype.names


def array_makings(array: Any) -> list[Any]:
    """What `make_array` needs. A matrix is what a sparse one's `todense` gives."""
    return [array.dtype.str, array.shape, type(array).__name__ == "matrix"]


def make_array(dtype: str, shape: tuple[int, ...], is_matrix: bool = False) -> Any:
    numpy = importlib.import_module("numpy")
    if numpy.broadcast_to(numpy.empty((), str(dtype)), shape).nbytes > MAX_ARRAY_BYTES:
        raise ValueError(shape)
    array = numpy.zeros(shape, str(dtype))
    return array.view(numpy.matrix) if is_matrix else array


def take_apart(value: Any) -> list[Any] | None:
    """The name of a value's type and the fields from which `put_together` makes a copy. None for any other type."""
    cls = type(value)
    if name := value_name(cls):
        return [name, *VALUES[name][0](value)]
    if is_array(value):
        return ["array", *array_makings(value), ARRAY.items(value)]
    if cls in MUTABLE:
        factory = makings(value, cls)
        if cls is defaultdict:  # only a built-in factory has a name that both sides know
            factory = next((name for name, base in BASES.items() if base is factory), None)
        return [cls.__name__, factory, MUTABLE[cls].items(value)]
    return None


def put_together(name: str, *fields: Any) -> Any:
    if name in VALUES:
        return VALUES[name][1](*fields)
    if name == "array":
        array = make_array(*fields[:-1])
        ARRAY.refill(array, fields[-1])
        return array
    base, (factory, items) = BASES[name], fields
    container = make(base, base, BASES.get(factory) if base is defaultdict else factory)
    MUTABLE[base].refill(container, items)
    return container


def _by_class(name: str) -> Callable[..., Any]:
    module, _, cls = name.rpartition(".")
    return lambda *fields: getattr(importlib.import_module(module), cls)(*fields)


def _from_iso(cls: str) -> Callable[[str], Any]:
    return lambda text: getattr(importlib.import_module("datetime"), cls).fromisoformat(text)


def _numpy_scalar(dtype: str, data: bytes) -> Any:
    numpy = importlib.import_module("numpy")
    return numpy.frombuffer(data, str(dtype))[0] if data else numpy.zeros((), str(dtype))[()]


_PATH = (lambda path: [str(path)], _by_class("pathlib.Path"))
# By name, so that no module is imported for a kind that never crosses: how to take one apart, and how to build it.
VALUES: dict[str, tuple[Callable[[Any], Any], Callable[..., Any]]] = {
    "tuple": (list, lambda *items: items),
    "frozenset": (list, lambda *items: frozenset(items)),
    "complex": (lambda number: [number.real, number.imag], complex),
    "range": (lambda span: [span.start, span.stop, span.step], range),
    "slice": (lambda span: [span.start, span.stop, span.step], slice),
    "ellipsis": (lambda _: [], lambda: ...),
    "NotImplementedType": (lambda _: [], lambda: NotImplemented),
    "dict_keys": (list, lambda *keys: dict.fromkeys(keys).keys()),
    "dict_values": (list, lambda *values: dict(enumerate(values)).values()),
    "dict_items": (list, lambda *items: dict(items).items()),
    "odict_keys": (list, lambda *keys: OrderedDict.fromkeys(keys).keys()),
    "odict_items": (list, lambda *items: OrderedDict(items).items()),
    "re.Pattern": (lambda pattern: [pattern.pattern, pattern.flags], re.compile),
    "fractions.Fraction": (
        lambda number: [number.numerator, number.denominator],
        lambda top, bottom: _by_class("fractions.Fraction")(top, bottom),
    ),
    "decimal.Decimal": (lambda number: [str(number)], _by_class("decimal.Decimal")),
    "datetime.timedelta": (lambda span: [span.days, span.seconds, span.microseconds], _by_class("datetime.timedelta")),
    **{f"datetime.{cls}": (lambda when: [when.isoformat()], _from_iso(cls)) for cls in ("date", "time", "datetime")},
    "pathlib.PosixPath": _PATH,
    "pathlib.WindowsPath": _PATH,
    "_pytest.LocalPath": _PATH,
    "numpy.generic": (lambda number: [number.dtype.str, number.tobytes()], _numpy_scalar),
    "numpy.dtype": (lambda dtype: [dtype.descr if dtype.names else dtype.str], _by_class("numpy.dtype")),
    **tables.VALUES,
}
# By library: the module that has them, and the classes whose key in VALUES also serves those that extend them.
_FAMILIES = {
    "numpy": ("numpy", ("generic", "dtype")),
    "pandas": ("pandas.api.extensions", ("ExtensionArray", "ExtensionDtype")),
}
_NOT_COPIED = {"void", "StringDType", "SparseArray", "SparseDtype", "NumpyEADtype", "PandasDtype"}


def value_name(cls: type) -> str | None:
    """The class's key in VALUES, if it has one."""
    package = str(cls.__module__).partition(".")[0]
    if package in _FAMILIES and cls.__name__ not in _NOT_COPIED:
        module, families = _FAMILIES[package]
        for family in families:
            if issubclass(cls, getattr(sys.modules.get(module), family, ())):
                return f"{package}.{family}"
    name = cls.__name__ if package == "builtins" else f"{package}.{cls.__name__}"
    return name if name in VALUES else None
