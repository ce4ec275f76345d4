"""Comparing and showing answers. A list, a tuple and a generator of the same items are the same answer."""

import math
import reprlib
import sys
from collections import deque
from collections.abc import ItemsView, Iterable, Iterator, KeysView, ValuesView
from itertools import repeat
from typing import Any

from grader.result import Shown
from grader.sandbox.wire import plain_array
from grader.text import shorten

MAX_SHOWN_CHARACTERS = 1_500
MAX_SHOWN_ITEMS = 200
_NOISE = 1e-14  # of the largest number in an answer
_NOISE_AROUND_ZERO = 1e-9
_ATOMS = {str, int, float, bytes, bool, type(None)}


def canonical(value: Any, strip: bool = False) -> Any:
    """Tuples as lists; with `strip`, without the white space around strings, and without blank ones."""
    value = as_plain(value)
    if isinstance(value, list | tuple):
        if strip:
            return [item for item in (canonical(item, strip) for item in value) if item != ""]
        return list(value) if _ATOMS.issuperset(map(type, value)) else [canonical(item) for item in value]
    if isinstance(value, dict):
        return {key: canonical(item, strip) for key, item in value.items()}
    return value.strip() if strip and isinstance(value, str) else value


def as_plain(value: Any) -> Any:
    """A generator, an array or the like as a list, and a data frame as a dict. Anything else as it is."""
    if type(value) in _ATOMS or isinstance(value, list | tuple | dict):
        return value
    if isinstance(value, Iterator | KeysView | ValuesView | ItemsView | deque | range):
        return list(value)
    plain = plain_array(value)
    return value if plain is NotImplemented else plain


def same(got: Any, expected: Any, scale: float = 0) -> bool:
    """Equal, but for the kind of sequence and the last digits of floats.

    `scale` is the size of the numbers beside `expected`. Against them it may itself be only rounding noise around 0.
    """
    if type(got) is str:
        return bool(got == expected)
    got, expected = as_plain(got), as_plain(expected)
    if isinstance(got, list | tuple) and isinstance(expected, list | tuple):
        if len(got) != len(expected):
            return False
        return _equal(got, expected) or all(map(same, got, expected, repeat(_largest_float(expected))))
    if isinstance(got, dict) and isinstance(expected, dict):
        scale = _largest_float(expected.values())
        return got.keys() == expected.keys() and all(same(got[key], item, scale) for key, item in expected.items())
    if float in (type(got), type(expected)) and _is_number(got) and _is_number(expected):
        is_zero = abs(expected) <= _NOISE * scale
        noise = _NOISE * scale if expected else _NOISE_AROUND_ZERO
        return math.isclose(got, expected, rel_tol=1e-6, abs_tol=noise if is_zero else 0)
    return _equal(got, expected)


def among(value: Any, options: list[Any]) -> bool:
    return value in options or any(same(value, option) for option in options)


def _equal(a: Any, b: Any) -> bool:
    try:
        return bool(a == b)
    except ValueError:  # an array inside has no single truth
        return False


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float) and abs(value) <= sys.float_info.max


def _largest_float(items: Iterable[Any]) -> float:
    return max((abs(item) for item in items if type(item) is float and math.isfinite(item)), default=0)


class _Brief(reprlib.Repr):
    """repr that takes no longer for a huge value than for a large one."""

    def __init__(self) -> None:
        super().__init__()
        self.maxlist = self.maxtuple = self.maxdict = self.maxset = self.maxfrozenset = MAX_SHOWN_ITEMS
        self.maxstring = self.maxother = MAX_SHOWN_CHARACTERS

    def repr_int(self, x: int, level: int) -> str:
        return repr(x) if x.bit_length() < 300 else "<a huge number>"

    def repr_ndarray(self, x: Any, level: int) -> str:  # the libraries' own take several lines
        return f"np.array({self.repr1(x[:MAX_SHOWN_ITEMS].tolist() if x.ndim else x.item(), level)})"

    def repr_Series(self, x: Any, level: int) -> str:
        return f"pd.{type(x).__name__}({self.repr1(plain_array(x.head(MAX_SHOWN_ITEMS)), level)})"

    repr_DataFrame = repr_Series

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
