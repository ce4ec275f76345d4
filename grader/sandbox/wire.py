"""Plain data across the pipe, as msgpack. Nothing that arrives is unpickled or evaluated."""

import struct
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, MappingView, Set
from itertools import islice
from typing import Any, BinaryIO

import msgpack

MAX_DEPTH = 50
MAX_ITEMS = 1_000_000  # drained from a generator; and lists, tuples and dicts in one value
HEADER = struct.Struct("!I")

# What msgpack has no type for travels as a list that starts with one of these tags.
TUPLE, SET, FROZENSET, BIG_INT, COMPLEX, HANDLE = (msgpack.ExtType(code, b"") for code in range(6))


class BadMessage(Exception):
    """Data that cannot cross. The message completes "your answer ..."."""


def pack(value: object, handle: Callable[[Any], Iterable[Any]] | None = None) -> bytes:
    """`handle` gives the fields that stand for an object which is not plain data."""

    def simplify(item: Any) -> Any:
        plain = _simplify(item)
        if plain is not NotImplemented:
            return plain
        if handle is None:
            raise TypeError(f"a {type(item).__name__} is not plain data")
        return [HANDLE, *handle(item)]

    try:
        return bytes(msgpack.packb(value, default=simplify, strict_types=True, unicode_errors="surrogatepass"))
    except ValueError as error:
        if "recursion limit" in str(error):
            raise BadMessage("contains itself, or is nested too deeply") from None
        raise


def _simplify(item: Any) -> Any:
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
        items = list(islice(item, MAX_ITEMS + 1))  # type: ignore[arg-type]
        if len(items) > MAX_ITEMS:
            raise BadMessage(f"has more than {MAX_ITEMS:,} items, or never ends")
        return items
    if isinstance(item, Set):
        return [FROZENSET if isinstance(item, frozenset) else SET, *item]
    if (numpy := sys.modules.get("numpy")) and isinstance(item, numpy.generic | numpy.ndarray):
        return item.tolist()
    return NotImplemented


def unpack(data: bytes, handle: Callable[..., object] | None = None) -> Any:
    """`handle` makes a stand-in from the fields that `pack`'s gave."""
    containers = 0

    def count(container: Any) -> Any:
        nonlocal containers
        containers += 1
        if containers > MAX_ITEMS:
            raise BadMessage(f"has more than {MAX_ITEMS:,} lists, tuples or dicts in it")
        return container

    def rebuild(items: list[Any]) -> Any:
        count(items)
        if not items or type(items[0]) is not msgpack.ExtType:
            return items
        tag, *fields = items
        if tag == HANDLE and handle:
            return handle(*fields)
        return _BUILDERS[tag](fields)

    try:
        value = msgpack.unpackb(
            data, list_hook=rebuild, object_hook=count, strict_map_key=False, unicode_errors="surrogatepass"
        )
    except (ValueError, TypeError, KeyError, OverflowError, RecursionError, msgpack.UnpackException):
        raise BadMessage("is not data that the grader can read") from None
    if containers > MAX_DEPTH:
        _check_depth(value)
    return value


_BUILDERS: dict[Any, Callable[[list[Any]], Any]] = {
    TUPLE: tuple,
    SET: set,
    FROZENSET: frozenset,
    BIG_INT: lambda fields: int(str(*fields), 16),
    COMPLEX: lambda fields: complex(*fields),
}


def _check_depth(value: Any) -> None:
    level = [value]
    for _ in range(MAX_DEPTH):
        level = [
            child
            for item in level
            if isinstance(item, list | tuple | set | frozenset | dict)
            for child in ([*item, *item.values()] if isinstance(item, dict) else item)
        ]
        if not level:
            return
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
