"""How a wrong answer differs from the right one, in the roughest terms."""

from collections.abc import Sequence
from typing import Any

LONGEST = 200  # items; longer answers are not looked into


def symptom(answer: Any, right: Any) -> str:
    """Both are canonical, so any sequence is a list or a string."""
    if type(answer) is not type(right) or not isinstance(answer, list | str) or len(answer) > LONGEST:
        return "another value"
    if _is_within(answer, right):
        return "something lost"
    if _is_within(right, answer):
        return "something added"
    if len(answer) == len(right) and all(item in right for item in answer):
        return "another order"
    if all(isinstance(item, str) for item in [*answer, *right]) and "".join(answer) == "".join(right):
        return "cut finer" if len(answer) > len(right) else "cut elsewhere"
    return "something changed"


def _is_within(part: Sequence[Any], whole: Sequence[Any]) -> bool:
    rest = iter(whole)
    return all(item in rest for item in part)
