"""The one place that turns what happened in tests into points."""

import inspect
import math
from collections.abc import Sequence
from typing import Any, get_args

from grader.boundary.stand_ins import is_stand_in
from grader.course.assignment import Part
from grader.errors import UserError
from grader.judge.test import Ending, Scoring, Test
from grader.result import Diagnosis, Failure, Kind, Measure, Outcome, PartResult, Visibility
from grader.suite.case import Wrong
from grader.text import shorten

_LEFT_BY_A_RUN = ("__score__", "__leaderboard_value__")


def weight_of(function: Any, scoring: Scoring, where: str) -> float:
    """As gradescope-utils' decorators have set it."""
    weight = getattr(function, "__weight__", None)
    if hasattr(function, "__leaderboard_column__") and (weight is None or not scoring.weighs_leaderboards):
        return 0
    if weight is None:
        return scoring.default_weight
    if is_stand_in(weight) or not isinstance(weight, int | float) or not 0 <= weight < math.inf:
        raise UserError(f"{where}: its weight must be a number, 0 or more.")
    return weight


def visibility_of(function: Any, default: Visibility, where: str) -> Visibility:
    visibility: Visibility = getattr(function, "__visibility__", None) or default
    if visibility not in get_args(Visibility):
        raise UserError(f"{where}: its visibility must be one of {', '.join(get_args(Visibility))}.")
    return visibility


def labels_of(function: Any) -> dict[str, Any]:
    """The `number` and `tags` of a Test."""
    return {"number": getattr(function, "__number__", None), "tags": list(map(str, getattr(function, "__tags__", ())))}


def forget_last_run(function: Any) -> None:
    """Tests that share a function would inherit each other's scores."""
    for name in _LEFT_BY_A_RUN:
        _take(function, name)


def score_test(test: Test, ending: Ending, failure: Failure | None, scoring: Scoring) -> tuple[float, Failure | None]:
    """All or nothing, unless the test has set a score. One that is short of the weight is a failure too."""
    given = _take(ending.function, "__score__")
    is_explained = type(ending.error) is Wrong  # which is how a test says why its score is partial
    is_void = ending.earns_nothing or (failure and scoring.failure_voids_score and not is_explained)
    if given is None or is_void or (failure and failure.kind in (Kind.ERROR, Kind.SKIPPED)):
        return (0 if failure else test.max_score), failure
    if math.isnan(score := _number(given)):
        return 0, Failure(Kind.ERROR, f"{test.id}: set_score was given something that is not a number.")
    if score >= test.weight - 1e-9:
        return (0 if failure and scoring.failure_voids_score else test.max_score), failure
    share = max(0, score) / (test.weight or 1)
    earned = max(0, score) * (test.max_score / (test.weight or 1))
    return earned, failure or Failure(Kind.WRONG, f"This earned {math.floor(100 * share)}% of the test's points.")


def measures_of(function: Any) -> list[Measure]:
    """The leaderboard value that a test has set."""
    value = _take(function, "__leaderboard_value__")
    value = shorten(value, 200) if type(value) is str else _number(value)
    if isinstance(value, float) and not math.isfinite(value):
        return []
    is_ascending = function.__leaderboard_sort_order__ == "asc"
    return [Measure(str(function.__leaderboard_column__), value, "asc" if is_ascending else "desc")]


def score_part(
    name: str, part: Part, outcomes: Sequence[Outcome], diagnoses: list[Diagnosis], scoring: Scoring
) -> PartResult:
    whole = round(sum(outcome.max_score for outcome in outcomes), scoring.decimals)
    whole = part.points if math.isclose(whole, part.points, abs_tol=0.006) else whole  # a kit has only some tests
    score = round(sum(outcome.score for outcome in outcomes), scoring.decimals)
    if any(outcome.score < outcome.max_score for outcome in outcomes):  # rounding never hides a failure
        score = max(0, min(score, round(whole - 10**-scoring.decimals, scoring.decimals)))
    return PartResult(name, part.title or name, score, whole, list(outcomes), diagnoses, part.mode == "extra-credit")


def _number(value: Any) -> float:
    is_number = type(value) in (int, float, bool) or type(value).__module__ in ("numpy", "fractions", "decimal")
    try:
        return float(value) if is_number else math.nan
    except (TypeError, ValueError, OverflowError):
        return math.nan


def _take(function: Any, name: str) -> Any:
    """Removes and returns what gradescope-utils left on any of a function's stacked wrappers."""
    value = None
    while function:
        value = getattr(function.__func__ if inspect.ismethod(function) else function, "__dict__", {}).pop(name, value)
        function = getattr(function, "__wrapped__", None)
    return value
