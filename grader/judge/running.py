"""Running collected tests, and turning each into an Outcome."""

import inspect
import math
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import pytest
from _pytest.assertion import util as assertions

from grader.judge.collection import Test, explain
from grader.result import Failure, Kind, Measure, Outcome
from grader.sandbox.launcher import LaunchError
from grader.sandbox.process import Fault
from grader.suite.case import ABSENT, Wrong
from grader.suite.student import Code, Sitting, sittings
from grader.suite.values import python_text, shown
from grader.text import shorten

# What a test raises when it takes apart a value of the wrong shape. A bug in the test raises the same.
_SHAPE_ERRORS = (TypeError, ValueError, AttributeError, LookupError, ArithmeticError, StopIteration, RecursionError)
ODD_ANSWER = "The test could not use what your function returned. Check its type and shape against the handout."


class _Unequal(Wrong):
    """A failed `assert got == expected`."""


def run_tests(tests: Sequence[Test], code: Code, course_files: Path) -> list[Outcome]:
    """Every fixture is torn down after the last test, so nothing reaches the next run."""
    following = [test.item for test in tests[1:]] + [None]
    return [_run(test, after, code, course_files) for test, after in zip(tests, following, strict=False)]


def _run(test: Test, after: pytest.Item | None, code: Code, course_files: Path) -> Outcome:
    function = test.item.function
    _take(function, "__score__"), _take(function, "__leaderboard_value__")  # the last case's would be inherited
    code.begin_test(test.hidden)
    sitting = Sitting(code.call)
    sittings.append(sitting)
    try:
        error = _execute(test.item, after)
    finally:
        sittings.pop()
    failure = None if error is None else _failure(error, sitting, code, course_files)
    share, failure = _share_earned(_take(function, "__score__"), test.weight, error, failure)
    return Outcome(
        test.item.nodeid, test.name, test.max_score * share, test.max_score, test.hidden, test.visibility, failure,
        code.printed if failure else "", sitting.exhibits, _measures(function),
        getattr(function, "__number__", None), [str(tag) for tag in getattr(function, "__tags__", ())],
    )  # fmt: skip


def _execute(item: pytest.Function, after: pytest.Item | None) -> BaseException | None:
    """pytest's own protocol would format a traceback for each failure, which costs more than the test."""
    compared: list[tuple[object, object]] = []

    def note_comparison(operator: str, left: object, right: object) -> str | None:
        compared[:] = [(left, right)] if operator == "==" else []
        return f"{python_text(left)} {operator} {python_text(right)}"

    hooks, error = item.ihook, None
    previous, assertions._reprcompare = assertions._reprcompare, note_comparison
    try:
        hooks.pytest_runtest_setup(item=item)
        hooks.pytest_runtest_call(item=item)
    except (KeyboardInterrupt, LaunchError):
        raise
    except BaseException as caught:
        error = caught
    finally:
        assertions._reprcompare = previous
    try:
        hooks.pytest_runtest_teardown(item=item, nextitem=after)
    except (Exception, Fault) as caught:
        error = error or caught
    item._initrequest()
    if type(error) is AssertionError and compared:
        message = str(error).partition("assert ")[0].strip()
        return _Unequal(message or "The answer is not the expected one.", *compared[0])
    return error


def _failure(error: BaseException, sitting: Sitting, code: Code, course_files: Path) -> Failure:
    call = str(sitting.last_call or "")
    if isinstance(error, Fault):
        expected = shown(sitting.expected[0]) if sitting.expected else None
        return Failure(error.kind, error.message, call, expected=expected, traceback=code.traceback(error))
    if isinstance(error, pytest.skip.Exception | pytest.xfail.Exception):
        return Failure(Kind.SKIPPED, str(error))
    if isinstance(error, Wrong):
        got, expected = (None if value is ABSENT else shown(value) for value in (error.got, error.expected))
        return Failure(Kind.WRONG, shorten(str(error), 2000), call, got, expected)
    if isinstance(error, AssertionError | pytest.fail.Exception):
        return Failure(Kind.WRONG, shorten(str(error).partition("\n +")[0], 2000), call)
    cause = shorten(explain(error, course_files, course_files), 2000)
    if sitting.last_call and isinstance(error, _SHAPE_ERRORS):
        return Failure(Kind.ERROR, cause, call)  # the judge settles it: see `is_in_doubt`
    return Failure(Kind.ERROR, cause)


def is_in_doubt(outcome: Outcome) -> bool:
    """Whether the test raised on what the student returned. If it runs on the model answer, the answer is at fault."""
    return bool(outcome.failure and outcome.failure.kind is Kind.ERROR and outcome.failure.input)


def blame_answer(outcome: Outcome) -> Outcome:
    assert outcome.failure
    return replace(outcome, failure=Failure(Kind.WRONG, ODD_ANSWER, outcome.failure.input))


def _share_earned(
    score: Any, weight: float, error: BaseException | None, failure: Failure | None
) -> tuple[float, Failure | None]:
    """A partial score stands if the test passes, or goes on to raise Wrong to say why it is partial."""
    if score is ABSENT or (error and type(error) is not Wrong):
        return (0 if failure else 1), failure
    if not isinstance(score, int | float) or math.isnan(score):
        return 0, Failure(Kind.ERROR, f"set_score was given {score!r}, which is not a number.")
    if score >= weight - 1e-9:
        return (0 if failure else 1), failure
    share = max(0, score) / (weight or 1)
    return float(share), failure or Failure(Kind.WRONG, f"This earned {math.floor(100 * share)}% of the test's points.")


def _measures(function: Any) -> list[Measure]:
    value = _take(function, "__leaderboard_value__")
    if value is ABSENT or (isinstance(value, float) and not math.isfinite(value)):
        return []
    value = float(value) if isinstance(value, int | float) else str(value)
    return [
        Measure(
            function.__leaderboard_column__, value, "asc" if function.__leaderboard_sort_order__ == "asc" else "desc"
        )
    ]


def _take(function: Any, name: str) -> Any:
    """Removes and returns what gradescope-utils left on any of a function's stacked wrappers."""
    value = ABSENT
    while function:
        value = vars(function.__func__ if inspect.ismethod(function) else function).pop(name, value)
        function = getattr(function, "__wrapped__", None)
    return value
