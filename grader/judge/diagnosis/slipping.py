"""Looking for plain Python slips behind the wrong answers that no known mistake explains."""

from collections.abc import Iterator, Sequence
from functools import partial

from grader.course import Assignment
from grader.judge.diagnosis.trial import Trial
from grader.judge.slips import ExampleRun, find_slips
from grader.result import Diagnosis
from grader.sandbox.student_code import StudentCode
from grader.submission import Submission
from grader.suite.case import Case

KINDS_EXAMINED = 3


def slips_behind(
    wrong: Sequence[Trial], code: StudentCode, assignment: Assignment
) -> Iterator[tuple[Diagnosis, list[Trial]]]:
    """Each slip, with the trials that fail as its example does. The commonest ways of failing are examined."""
    alike: dict[object, list[Trial]] = {}
    for trial in wrong:
        way = trial.blank if trial.fault else trial.got is None
        alike.setdefault(way, []).append(trial)
    named = set()
    for trials in sorted(alike.values(), key=len, reverse=True)[:KINDS_EXAMINED]:
        example = max(trials, key=lambda trial: trial.has_input)
        retry = partial(_retry, code, example.case)
        for slip in find_slips(code.submission, code.notes, _attempt(example, code), retry, assignment):
            if slip.id not in named:
                named.add(slip.id)
                yield slip, trials


def _retry(original: StudentCode, case: Case, edited: Submission) -> ExampleRun:
    code = original.edited(edited)
    try:
        return _attempt(Trial.run(code, case), code)
    finally:
        code.stop()


def _attempt(trial: Trial, code: StudentCode) -> ExampleRun:
    failure = trial.as_example(code) if trial.why_wrong else None
    return ExampleRun(failure, trial.case.call.function, trial.fault, trial.printed)
