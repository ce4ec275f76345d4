"""Marks for how good an answer is, where none is simply right: accuracy, F1, perplexity."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any

from gradescope_utils.autograder_utils.decorators import leaderboard, partial_credit

from grader.errors import UserError
from grader.suite.case import Wrong
from grader.suite.student import Call, sittings

Test = Callable[..., Any]


@dataclass(frozen=True)
class Incomplete:
    """What a test returns in place of a bare value, when the student's code failed on some of the items."""

    value: float
    answered: float  # the share of the items that it did not fail on, by which the marks are multiplied
    problem: BaseException  # the first failure: a Wrong, or a Fault, which forfeits all of the marks
    call: Call | None = None  # the input to show with it


def metric(
    name: str, *, floor: float, target: float, floor_share: float = 0, weight: float = 1, hint: str = ""
) -> Callable[[Test], Test]:
    """Scores a test by the number that it returns, and puts that number on the leaderboard under `name`.

    The marks rise in a straight line from `floor_share` at `floor` to all of them at `target`. A target below the floor
    means that lower is better.

        @metric("Accuracy", floor=0.80, target=0.93)
        def test_accuracy(student):
            return accuracy(student.tag(WORDS), TAGS)
    """
    if not (math.isfinite(floor) and math.isfinite(target) and 0 <= floor_share <= 1):
        raise UserError(f"The metric “{name}” needs a finite floor and target, and a floor_share from 0 to 1.")

    def decorate(test: Test) -> Test:
        @wraps(test)
        def scored(*args: Any, set_score: Test, set_leaderboard_value: Test, **kwargs: Any) -> None:
            __tracebackhide__ = True
            result = test(*args, **kwargs)
            value = _number(name, result.value if isinstance(result, Incomplete) else result)
            share = share_earned(value, floor, target, floor_share)
            set_leaderboard_value(round(value, 4))
            if isinstance(result, Incomplete):
                set_score(weight * share * result.answered)
                sittings[-1].last_call = result.call
                raise result.problem
            set_score(weight * share)
            if share < 1:
                sittings[-1].last_call = None  # the shortfall is that of all the calls, not of the last
                raise Wrong(f"{_shortfall(name, value, target)} {hint}".strip())

        ranked = leaderboard(name, "asc" if target < floor else "desc")(scored)
        return partial_credit(weight)(ranked)  # type: ignore[no-any-return]

    return decorate


def share_earned(value: float, floor: float, target: float, floor_share: float) -> float:
    """Short of the floor, `floor_share` shrinks in proportion: half of it for half the accuracy, or twice the error."""
    sign = -1 if target < floor else 1
    if not math.isfinite(value):
        return 0
    if sign * value >= sign * target or math.isclose(value, target):
        return 1
    if sign * value >= sign * floor:
        return floor_share + (1 - floor_share) * (value - floor) / (target - floor)
    return floor_share * (value / floor) ** sign if value > 0 and floor > 0 else 0


def _number(name: str, value: Any) -> float:
    try:
        return float(value)
    except (TypeError, ValueError, OverflowError):
        raise Wrong(f"{name} must come to a number, which the test returns.", got=value) from None


def _shortfall(name: str, value: float, target: float) -> str:
    digits = next(digits for digits in range(4, 18) if f"{value:.{digits}g}" != f"{target:.{digits}g}")
    return f"{name}: you have {value:.{digits}g}, and full marks start at {target:.{digits}g}."
