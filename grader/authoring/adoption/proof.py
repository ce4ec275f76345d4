"""Comparing, test by test, what one hand-in earns here with what it earns under the suite's own runner."""

from collections.abc import Mapping
from typing import NamedTuple

from grader.own_runner import OwnOutcome, OwnRun
from grader.result import Kind, Outcome, Result
from grader.text import shorten

TOLERANCE = 1e-4
MAX_SHOWN = 5


class Difference(NamedTuple):
    test: str
    own: float | None  # None if that side did not run the test
    here: float | None
    cause: str = ""

    def __str__(self) -> str:
        own = "is not run" if self.own is None else f"earns {self.own:g}"
        here = "is not found" if self.here is None else f"earns {self.here:g}"
        return f"  {self.test} {own} under the suite's own runner, and {here} here. {shorten(self.cause, 400)}".rstrip()


def outcomes_of(result: Result) -> dict[str, Outcome]:
    return {outcome.id: outcome for part in result.parts for outcome in part.tests}


def own_points(verdict: OwnOutcome, worth: float) -> float:
    if verdict.score is not None:
        return verdict.score
    return worth if verdict.passed else 0


def differences(own: OwnRun, here: Mapping[str, Outcome], *, is_solution: bool) -> list[Difference]:
    """Without those that the manual lists.

    Wrong code can make the suite's own runner lose a whole file or class, and the judge loses only the tests that need
    that code. A score outside a test's weight is clamped here.
    """
    found = []
    for id, outcome in here.items():
        cause = outcome.failure.message if outcome.failure else ""
        if id not in own.verdicts:
            if is_solution and outcome.score:
                found.append(Difference(id, None, outcome.score))
            continue
        expected = min(max(own_points(own.verdicts[id], outcome.max_score), 0), outcome.max_score)
        is_error = outcome.failure is not None and outcome.failure.kind is Kind.ERROR
        if abs(expected - outcome.score) > TOLERANCE or (is_solution and is_error):
            own_cause = "".join(own.verdicts[id].error.strip().splitlines()[-1:])
            found.append(Difference(id, expected, outcome.score, cause or own_cause))
    if is_solution:
        unknown = {id: verdict for id, verdict in own.verdicts.items() if id not in here}
        found += [Difference(id, own_points(verdict, 1), None) for id, verdict in unknown.items()]
    return found


def clamped(own: OwnRun, here: Mapping[str, Outcome]) -> list[str]:
    """The tests to which the suite gave less than 0, or more than their weight."""
    scores = {id: verdict.score for id, verdict in own.verdicts.items() if id in here and verdict.score is not None}
    return [id for id, score in scores.items() if not 0 <= score <= here[id].max_score + TOLERANCE]


def own_total(own: OwnRun, here: Mapping[str, Outcome]) -> float:
    return sum(own_points(verdict, here[id].max_score) for id, verdict in own.verdicts.items() if id in here)


def described(found: list[Difference]) -> str:
    more = [f"  And {len(found) - MAX_SHOWN} more."] if len(found) > MAX_SHOWN else []
    return "\n".join([*map(str, found[:MAX_SHOWN]), *more])
