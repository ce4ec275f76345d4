"""Looking for slips in the visible tests that failed, which needs no key and suits any kind of suite."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from typing import TYPE_CHECKING

from grader.course import Assignment
from grader.judge.slips.evidence import ExampleRun
from grader.judge.slips.search import FINDERS, OVERRULED, Finder, find_slips
from grader.result import Diagnosis, Kind
from grader.sandbox.student_code import StudentCode
from grader.submission import Submission

if TYPE_CHECKING:
    from grader.judge.running import TestRun
    from grader.judge.test import Test

    RunTests = Callable[[Sequence[Test], StudentCode], list[TestRun]]

MAX_EXAMPLES = 3  # of one function
MAX_FUNCTIONS = 6
MOST_TOLD = 3

_MISSING_FUNCTION = re.compile(r"(?:called |attribute '|There is no '|^name '|^(?=\w+ could not be defined))(\w+)")


def with_slips(
    told: list[Diagnosis], runs: Sequence["TestRun"], code: StudentCode, run_tests: "RunTests", assignment: Assignment
) -> list[Diagnosis]:
    """A part's diagnoses, with the slips that they lack put first.

    Where they have an example of a function already, only an overruled definition is looked for: the mistake that they
    name may be in a version that the student has long since put right.
    """
    known = {_function_of(each) for each in told if each.example}
    slips: dict[str, Diagnosis] = {}  # by message, since one broken line may fail several functions
    for function, examples in list(_examples(runs).items())[:MAX_FUNCTIONS]:
        if function in known:
            found = _slips_in(examples[0], code, run_tests, assignment, OVERRULED)
            found = [slip for slip in found if all(slip.id != each.id for each in told)]
        else:
            found = next(filter(None, (_slips_in(run, code, run_tests, assignment, FINDERS) for run in examples)), [])
        slips |= {slip.message: slip for slip in found}
    if not slips:
        return told
    return [*slips.values(), *(each for each in told if each.example)][: max(MOST_TOLD, len(told))]


def _examples(runs: Sequence["TestRun"]) -> dict[str, list["TestRun"]]:
    """For each function, the shortest example of each way in which it fails. A test may hide its details."""
    failed = [run for run in runs if not run.test.hidden and run.outcome.failure and (run.fault or run.last_call)]
    ways: dict[str, dict[object, TestRun]] = defaultdict(dict)
    for run in sorted(failed, key=lambda run: len(run.outcome.failure.input if run.outcome.failure else "")):
        attempt = _attempt(run)
        assert attempt.failure
        is_none = attempt.failure.got is not None and attempt.failure.got.text == "None"
        ways[attempt.function].setdefault((attempt.failure.kind, attempt.failure.traceback, is_none), run)
    return {function: list(found.values())[:MAX_EXAMPLES] for function, found in ways.items()}


def _slips_in(
    run: "TestRun", code: StudentCode, run_tests: "RunTests", assignment: Assignment, finders: Sequence[Finder]
) -> list[Diagnosis]:
    attempt = _attempt(run)

    def run_on(submission: Submission) -> ExampleRun:
        return _attempt(run_tests([run.test], code.edited(submission))[0])

    @cache
    def stands_alone() -> bool:
        """A test that builds on earlier ones fails in some other way by itself, whatever is edited."""
        assert attempt.failure
        if run.test.cases is not None or attempt.failure.kind is Kind.TOO_SLOW:
            return True
        alone = run_on(code.submission).failure
        return alone is not None and (alone.kind, alone.got) == (attempt.failure.kind, attempt.failure.got)

    def retry(edited: Submission) -> ExampleRun:
        return run_on(edited) if stands_alone() else attempt

    return find_slips(code.submission, code.notes, attempt, retry, assignment, finders)


def _attempt(run: "TestRun") -> ExampleRun:
    failure = run.outcome.failure
    function = run.last_call.function if run.last_call else ""
    if failure and failure.kind is Kind.NOT_FOUND and (missing := _MISSING_FUNCTION.search(failure.message)):
        function = missing[1]
    elif failure and (shown := failure.input.partition("(")[0]).isidentifier():
        function = shown  # the call that gave the wrong value need not be the last
    return ExampleRun(failure, function, run.fault, run.outcome.printed)


def _function_of(diagnosis: Diagnosis) -> str:
    return diagnosis.example.input.partition("(")[0] if diagnosis.example else ""
