"""Copies of values as bytes, in msgpack. Nothing that arrives is unpickled or evaluated."""

import gc
import struct
import sys
from collections import deque
from collections.abc import Iterator, Mapping, MappingView, Set
from dataclasses import dataclass
from itertools import islice
from typing import Any, BinaryIO

import msgpack

from grader.sandbox import value_types

MAX_DEPTH = 50
MAX_ITEMS = 1_000_000  # drawn from a generator; and lists, tuples and dicts in one value
HEADER = struct.Struct("!I")

# What msgpack has no type for travels as a list that starts with one of these tags.
TUPLE, SET, FROZENSET, BIG_INT, COMPLEX, OPAQUE, TYPED = (msgpack.ExtType(code, b"") for code in range(7))
_START_OF_A_TAG = b"\xc7\x00"
_CONTAINERS = frozenset({list, tuple, set, frozenset, dict})


class BadMessage(Exception):
    """Data that cannot cross. The message completes "your answer ..."."""


@dataclass(frozen=True, eq=False, repr=False)
class Opaque:
    """Stands in an answer for an object that is not data. It equals nothing."""

    type_name: str

    def __repr__(self) -> str:
        return f"<{self.type_name} object>"


def pack(value: object) -> bytes:
    """A copy in which a Counter is still a Counter, and an array an array. Raises TypeError for what is not data."""
    return _pack(value, _typed)


def pack_answer(value: object) -> bytes:
    """A copy as case lists compare it, in which any sequence is a list or a tuple, and any mapping a dict."""
    return _pack(value, _plain_or_opaque)


def _pack(value: object, simplify: Any) -> bytes:
    try:
        packed: bytes = msgpack.packb(value, default=simplify, strict_types=True, unicode_errors="surrogatepass")
    except ValueError as error:
        if "recursion limit" in str(error):
            raise BadMessage("contains itself, or is nested too deeply") from None
        raise
    return packed


def _typed(item: Any) -> Any:
    if type(item) not in _CONTAINERS and (fields := value_types.take_apart(item)):
        return [TYPED, *fields]
    if (plain := _plain(item)) is NotImplemented:
        raise TypeError(f"a {type(item).__name__} is not plain data")
    return plain


def _plain_or_opaque(item: Any) -> Any:
    plain = _plain(item)
    return [OPAQUE, type(item).__name__] if plain is NotImplemented else plain


def _plain(item: Any) -> Any:
    if isinstance(item, tuple):
        return [TUPLE, *item]
    if isinstance(item, str):
        return str.__str__(item)
    if isinstance(item, int):
        number = int(item)
        return number if -(2**63) <= number < 2**63 else [BIG_INT, hex(number)]
    if isinstance(item, float):
        return float(item)
    if isinstance(item, bytes | bytearray):
        return bytes(item)
    if isinstance(item, complex):
        return [COMPLEX, item.real, item.imag]
    if isinstance(item, Mapping):
        return dict(item)
    if isinstance(item, list | deque | range | MappingView | Iterator):
        return drain(item)
    if isinstance(item, Set):
        return [FROZENSET if isinstance(item, frozenset) else SET, *item]
    return plain_array(item)


def plain_array(item: Any) -> Any:
    """numpy's and pandas' values as lists and dicts, or NotImplemented. An index counts only if it names the rows."""
    if (numpy := sys.modules.get("numpy")) and isinstance(item, numpy.generic | numpy.ndarray):
        return item.tolist()
    pandas = sys.modules.get("pandas")
    if pandas and isinstance(item, pandas.DataFrame):
        return {name: plain_array(column) for name, column in item.items()}
    if pandas and isinstance(item, pandas.Series) and item.index.dtype.kind == "O" and item.index.is_unique:
        return item.to_dict()
    if pandas and isinstance(item, pandas.Series | pandas.Index):
        return item.tolist()
    return NotImplemented


def trimmed(printed: str) -> str:
    """A script's answer: what it printed, without the white space at the end of each line and of the whole."""
    return "\n".join(line.rstrip() for line in printed.rstrip().split("\n"))


def drain(items: Any) -> list[Any]:
    """All of an iterable's items, unless it seems to have no end."""
    drawn = list(islice(items, MAX_ITEMS + 1))
    if len(drawn) > MAX_ITEMS:
        raise BadMessage(f"has more than {MAX_ITEMS:,} items, or never ends")
    return drawn


def unpack(data: bytes, check_depth: bool = True) -> Any:
    """The value that was packed. Raises BadMessage for any other bytes."""
    return _unpack(data, _BUILDERS, check_depth)


def unpack_answer(data: bytes, check_depth: bool = True) -> Any:
    """The same, but only for what `pack_answer` makes."""
    return _unpack(data, _PLAIN_BUILDERS, check_depth)


def _unpack(data: bytes, builders: dict[int, Any], check_depth: bool) -> Any:
    try:
        if len(data) < MAX_ITEMS and _START_OF_A_TAG not in data:  # msgpack alone can read it, and much faster
            value = msgpack.unpackb(data, strict_map_key=False, unicode_errors="surrogatepass")
        else:
            value = _unpack_tagged(data, builders)
    except BadMessage:
        raise
    except Exception:
        raise BadMessage("is not data that the grader can read") from None
    if check_depth and len(data) > MAX_DEPTH:
        _check_depth(value)
    return value


def _unpack_tagged(data: bytes, builders: dict[int, Any]) -> Any:
    containers = 0

    def count(container: Any) -> Any:
        nonlocal containers
        containers += 1
        if containers > MAX_ITEMS:
            raise BadMessage(f"has more than {MAX_ITEMS:,} lists, tuples or dicts in it")
        return container

    def rebuild(items: list[Any]) -> Any:
        count(items)
        if items and type(items[0]) is msgpack.ExtType:
            return builders[items[0].code](items[1:])
        return items

    return msgpack.unpackb(
        data, list_hook=rebuild, object_hook=count, strict_map_key=False, unicode_errors="surrogatepass"
    )


_PLAIN_BUILDERS: dict[int, Any] = {
    TUPLE.code: tuple,
    SET.code: set,
    FROZENSET.code: frozenset,
    BIG_INT.code: lambda fields: int(str(*fields), 16),
    COMPLEX.code: lambda fields: complex(*fields),
    OPAQUE.code: lambda fields: Opaque(str(*fields)[:100]),
}
_BUILDERS = _PLAIN_BUILDERS | {TYPED.code: lambda fields: value_types.put_together(*fields)}


def _check_depth(value: Any) -> None:
    level = [value]
    for _ in range(MAX_DEPTH):
        containers = [item for item in level if type(item) in _CONTAINERS]
        if not containers:
            return
        level = gc.get_referents(*containers)
    raise BadMessage(f"is nested more than {MAX_DEPTH} deep")


def frame(payload: bytes) -> bytes:
    return HEADER.pack(len(payload)) + payload


def builtin_class(error: BaseException) -> str:
    """The name of the nearest class that both sides know."""
    return next(kind.__name__ for kind in type(error).__mro__ if kind.__module__ == "builtins")


def read_frame(incoming: BinaryIO) -> bytes:
    """Empty once the other side has closed. It blocks and trusts the length, so never use it on a student's reply."""
    header = incoming.read(HEADER.size)
    return header and incoming.read(*HEADER.unpack(header))
