"""Known mistakes as switches in a key's one implementation. All are off unless the engine turns some on."""

import contextlib
import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from grader.suite.key import Endless

T = TypeVar("T")


class Switch(NamedTuple):
    """One form of a known mistake."""

    mistake: str
    form: int = 0


@dataclass
class Panel:
    """Which switches are on, and what the runs under them have come across."""

    forms: dict[str, int]  # of the mistakes that are on
    reached: set[tuple[str, int]] = field(default_factory=set)  # switches that would have changed a step
    asked: set[str] = field(default_factory=set)
    questions_left: float = math.inf  # mistakes that were never tried together may make a key's loop endless


_panels: list[Panel] = []


def makes(mistake: str) -> bool:
    """Whether this run is to make the mistake: `if word.endswith("s") and not makes("keeps-plural"): ...`."""
    return vary(mistake, False, True)


def vary(mistake: str, right: T, *wrong: T) -> T:
    """`right`, unless this run is to make the mistake, which has a form for each of `wrong`.

    For example, `window = vary("fixed-window", longest, 3, 4, 5)`.
    """
    if not _panels:
        return right
    panel = _panels[-1]
    panel.asked.add(mistake)
    panel.questions_left -= 1
    if panel.questions_left < 0:
        raise Endless
    for form, value in enumerate(wrong):
        if value != right:
            panel.reached.add((mistake, form))
    if mistake not in panel.forms:
        return right
    return wrong[min(panel.forms[mistake], len(wrong) - 1)]


@contextlib.contextmanager
def switched_on(switches: Iterable[Switch]) -> Iterator[Panel]:
    panel = Panel(dict(switches))
    _panels.append(panel)
    try:
        yield panel
    finally:
        _panels.pop()
