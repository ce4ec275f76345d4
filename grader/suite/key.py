"""An answer key: what is right for one function, and the known ways to get it wrong."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, TypeVar

T = TypeVar("T")
Arguments = dict[str, Any]  # by parameter name


class Endless(Exception):
    """Raised by a known mistake where a student's version of it would never finish."""


@dataclass(frozen=True)
class Mistake:
    """A known way to go wrong. The key's `solve` acts it out where it calls `makes` or `vary` with this id."""

    id: str
    message: str  # what the code does wrong
    hint: str  # where to look; never the answer
    solve: Callable[..., Any] | None = None  # a whole wrong function, to run in place of the key's
    remembers: bool = False  # it keeps state between calls: `solve` then gets a list to keep it in, as `memory`


@dataclass
class Key:
    """`solve` has the name and the annotated signature of the student's function. The annotations type YAML cases."""

    solve: Callable[..., Any]
    mistakes: Sequence[Mistake] = ()
    generate: Callable[[Random], Arguments] | None = None  # a fresh input, small enough to work by hand
    probes: Sequence[Any] = ()  # small inputs that tell the mistakes apart: by name, as a tuple, or the only argument
    allows: Callable[..., bool] | None = None  # whether the handout decides the answer for these arguments
    verify: Callable[..., str | None] | None = None  # (got, **arguments) -> why it is wrong; else `solve` decides
    strip: bool = False  # white space around the answer's strings, and blank strings, do not count
    rules: Mapping[str, Sequence[Any]] = field(default_factory=dict)  # the handout's rules, each with probes of it

    def __post_init__(self) -> None:
        """From here on, every input is a mapping by name, and `probes` holds those of the rules too."""
        self.rules = {rule: [self._by_name(given) for given in inputs] for rule, inputs in self.rules.items()}
        of_rules = [given for inputs in self.rules.values() for given in inputs]
        self.probes = [*map(self._by_name, self.probes), *of_rules]

    def _by_name(self, given: Any) -> Arguments:
        if isinstance(given, dict):
            return given
        values = given if isinstance(given, tuple) else (given,)
        return dict(inspect.signature(self.solve).bind(*values).arguments)


class TooManyWays(Exception):
    """An input has more right answers than can be listed."""


@dataclass
class _Path:
    """The choices of one run through a function, as [taken, on offer]."""

    choices: list[list[int]]
    position: int = 0
    always: int | None = None


_paths: list[_Path] = []


def any_of(options: Sequence[T]) -> T:
    """A choice that the handout leaves open, such as a tie. The first option, unless `every_way` is trying them all."""
    if not _paths or len(options) < 2:
        return options[0]
    path = _paths[-1]
    if path.always is not None:
        return options[path.always % len(options)]
    if path.position == len(path.choices):
        path.choices.append([0, len(options)])
    path.position += 1
    return options[path.choices[path.position - 1][0]]


def one_way(run: Callable[[], T], index: int) -> T:
    """What `run` gives when every any_of takes the option at `index`, counted round and round."""
    _paths.append(_Path([], always=index))
    try:
        return run()
    finally:
        _paths.pop()


def every_way(run: Callable[[], T], limit: int) -> list[T]:
    """What `run` gives under every combination of its any_of choices."""
    results: list[T] = []
    choices: list[list[int]] = []
    while len(results) < limit:
        _paths.append(_Path(choices))
        try:
            results.append(run())
        finally:
            _paths.pop()
        while choices and choices[-1][0] + 1 == choices[-1][1]:
            choices.pop()
        if not choices:
            return results
        choices[-1][0] += 1
    raise TooManyWays
