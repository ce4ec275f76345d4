"""Larger inputs, made by joining small ones: for code that fails only on many items or a high number."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product
from random import Random
from typing import Any, NamedTuple

from grader.suite.interface import THEN
from grader.suite.key import Arguments

ROUNDS = 4  # of one chain for each way of joining
LINKS = 60  # small inputs that are offered to a chain
GROWTH = 1.4  # from one input of a chain that is tried to the next


class _Way(NamedTuple):
    glue: str  # between strings
    repeats: bool  # whether a list takes items that it has already

    def join(self, value: Any, more: Any) -> Any:
        if type(value) is not type(more):
            return value
        if isinstance(value, str):
            return value + self.glue + more
        if isinstance(value, list):
            return value + [item for item in more if self.repeats or item not in value]
        if isinstance(value, dict | set):
            return value | more
        return value + 1 if type(value) is int else value

    def join_argument(self, name: str, value: Any, more: Any) -> Any:
        if name != THEN or not (value and more):
            return self.join(value, more)
        # A case of a class keeps its calls. The first, which is apt to fill the object, is given more.
        [(method, given)] = value[0].items()
        return [{method: {key: self.join(given[key], more[0].get(method, {}).get(key)) for key in given}}, *value[1:]]


def grown(small: Sequence[Arguments], is_fair: Callable[[Arguments], bool]) -> Iterator[Arguments]:
    """Each chain starts with one small input, and joins others to it wherever the result is fair."""
    rng = Random(0)
    for turn, glue, repeats in product(range(ROUNDS if small else 0), [" ", "\n", ""], [True, False]):
        arguments, joins, wanted = rng.choice(small), 0, 1.0
        # In later rounds only some arguments grow, so that one at its limit does not hold back the others.
        growing = [name for name in arguments if not turn or rng.random() < 2 / 3]
        way = _Way(glue, repeats)
        for more in rng.choices(small, k=LINKS):
            larger = arguments | {name: way.join_argument(name, arguments[name], more.get(name)) for name in growing}
            if larger != arguments and is_fair(larger):
                arguments, joins = larger, joins + 1
                if joins >= wanted:
                    wanted = joins * GROWTH
                    yield arguments
        yield arguments


def size(value: Any) -> int:
    return abs(value) if type(value) is int else len(repr(value))
