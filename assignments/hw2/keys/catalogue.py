"""Each key has one implementation whose first parameter, `slip`, is the id of the mistake to make, or RIGHT."""

from collections.abc import Callable
from functools import partial
from typing import Any

from grader.suite.key import Mistake

RIGHT = ""


def catalogue(implementation: Callable[..., Any], advice: dict[str, tuple[str, str]]) -> list[Mistake]:
    """The mistakes of one implementation, from each one's id, message and hint."""
    return [Mistake(slip, message, hint, partial(implementation, slip)) for slip, (message, hint) in advice.items()]
