"""Grading one submission: which tests run in which process, and what is diagnosed."""

import contextlib
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Literal

from grader.boundary.refusal import unsupported
from grader.course import Assignment
from grader.course.assignment import Portion
from grader.errors import UserError
from grader.judge.diagnosis.diagnose import Diagnoser
from grader.judge.diagnosis.leads import NOTHING_FOUND
from grader.judge.frontends import open_suite
from grader.judge.running import Runner, TestRun
from grader.judge.scoring import score_part
from grader.judge.slips import with_slips
from grader.judge.test import Test
from grader.result import Diagnosis, Failure, Kind, Note, PartResult, Result
from grader.sandbox.budget import ROOM, Budget
from grader.sandbox.launcher import Launcher, LaunchError
from grader.sandbox.probe import prove_confinement
from grader.sandbox.process import KilledFromOutside
from grader.sandbox.student_code import StudentCode
from grader.submission import Submission
from grader.suite.course_answers import CourseAnswers
from grader.suite.student import Code

PROBE_SECONDS = 0.3
QUICK_SECONDS = 0.25  # for a call in the first pass. A slower one gets its full time in the second.
MAX_KILLS = 3
_NEVER_WRITTEN = (Kind.NOT_ATTEMPTED, Kind.NOT_FOUND)
_NOTHING_TO_DIAGNOSE = (*_NEVER_WRITTEN, Kind.SKIPPED, Kind.ERROR)


class Judge:
    """A context manager. Entering it collects the suites and proves confinement, or raises CannotConfine."""

    def __init__(
        self,
        assignment: Assignment,
        portions: Sequence[Portion] = ("public", "hidden"),
        parts: Collection[str] | None = None,
        *,
        confine: bool = True,
        secrets: Iterable[Path] = (),
        diagnose: Literal["any failure", "public failures", "never"] = "any failure",
        hash_seed: int = 0,
        own_rights: bool = False,
    ) -> None:
        """`secrets` are files and folders, beside the course, that student code must be shown not to reach.

        With `own_rights`, unconfined code is not refused the network, other processes or the files of this machine.
        """
        if unknown := set(parts or ()) - set(assignment.parts):
            raise UserError(f"There is no part {unknown.pop()}. The parts are: {', '.join(assignment.parts)}.")
        self.assignment = assignment
        self.parts = {name: part for name, part in assignment.parts.items() if parts is None or name in parts}
        self.slowest_seconds = 0.0  # of any call so far
        self._coded = [name for name, part in self.parts.items() if not part.written]
        self._portions = portions
        self._confine = confine
        self._secrets = secrets
        self._diagnose = diagnose
        self._hash_seed = hash_seed
        self._own_rights = own_rights

    def __enter__(self) -> "Judge":
        assignment = self.assignment
        with contextlib.ExitStack() as stack:
            self.launcher = Launcher(assignment, self._confine, self._hash_seed, self._own_rights)
            stack.callback(self.launcher.close)
            self.suite, self.answers = open_suite(assignment, self.launcher, self._coded, self._portions, stack)
            self.tests = self.suite.tests
            self.launcher.wait_until_ready()
            if self._confine:
                prove_confinement(self.launcher, [*assignment.secrets(), *self._secrets])
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *exception: object) -> None:
        self._stack.close()

    def record(self) -> bytes:
        """The answers file of a kit."""
        assert isinstance(self.answers, CourseAnswers)
        return self.answers.record({test.id: test.max_score for test in self.tests if test.portion == "public"})

    def is_pristine(self) -> bool:
        """Whether grading has left nothing in this process that the next submission could meet."""
        return self.suite.is_pristine()

    def blank_result(self, submission: Submission) -> Result:
        title, notes = self.assignment.settings.title, submission.notes
        return Result(submission.id, self.assignment.name, title, notes=notes, members=submission.members)

    def code_of(self, submission: Submission) -> StudentCode:
        return StudentCode(self.launcher, *self.suite.arrange(submission))

    def grade(
        self,
        submission: Submission,
        on_part: Callable[[PartResult], None] = lambda part: None,
        kept: Mapping[str, PartResult] | None = None,
    ) -> Result:
        """`on_part` is told of each part as soon as it is final. The parts in `kept` are not run again."""
        result = self.blank_result(submission)
        if submission.rejection:
            return replace(result, status="rejected", message=submission.rejection)
        parts = {name: self._written_part(name, submission) for name in self.parts if name not in self._coded}
        parts |= {name: part for name, part in (kept or {}).items() if name in self._coded}
        notes: list[Note] = []
        for kills in range(1, MAX_KILLS + 1):
            code = self.code_of(submission)
            code.notes = notes
            try:
                for part in self._grade_parts([name for name in self._coded if name not in parts], code):
                    parts[part.name] = part
                    on_part(part)
                break
            except LaunchError as error:
                if kills == MAX_KILLS or not isinstance(error, KilledFromOutside):
                    return replace(result, status="error", message=str(error))
        result = replace(result, parts=[parts[name] for name in self.parts], notes=[*result.notes, *notes])
        failures = [test.failure for part in result.parts for test in part.tests if test.failure]
        errors = [failure.message for failure in failures if failure.kind is Kind.ERROR]
        return replace(result, status="error", message=errors[0]) if errors else result

    def grade_part(self, name: str, code: Code) -> PartResult:
        """In a process of its own."""
        [part] = self.grade_together([name], code)
        return part

    def grade_together(self, names: Sequence[str], code: Code) -> list[PartResult]:
        """These parts in one process, with the full limits, and with a diagnosis of each that fails."""
        limits = self.assignment.settings.limits
        code.budget = budget = Budget(limits.call_seconds, limits.part_seconds)
        runs = self._run_visible_first([test for test in self.tests if test.part in names], code)
        self._note_times(budget, code)
        by_part = {name: [run for run in runs if run.test.part == name] for name in names}
        return [self._part(name, runs, self._diagnoses(name, runs, code, budget)) for name, runs in by_part.items()]

    def run(self, tests: Sequence[Test], code: Code, record: bool = False) -> list[TestRun]:
        """These tests in this order, in a new process. With `record`, each run lists its calls."""
        try:
            return list(Runner(self.suite, code, self.launcher.private, record).run(tests))
        finally:
            code.stop()

    def _grade_parts(self, names: list[str], code: Code) -> Iterator[PartResult]:
        if not self.suite.has_independent_parts:
            yield from self.grade_together(names, code) if names else ()
            return
        settled = set()
        for name, runs in self._first_pass(names, code) if len(names) > 1 else ():
            settled.add(name)
            yield self._part(name, runs, self._diagnoses(name, runs, code, code.budget))
        yield from (self.grade_part(name, code) for name in names if name not in settled)

    def _first_pass(self, names: list[str], code: Code) -> Iterator[tuple[str, list[TestRun]]]:
        """All parts in one process, which settles those that are right or not begun. That is most of them.

        Any other part may have been harmed by its neighbours, so nothing of it is kept. A right part is given as soon
        as its last test has passed, so that it stands whatever happens later.
        """
        settled: dict[str, list[TestRun]] = {name: [] for name in names}
        code.budget = Budget(min(QUICK_SECONDS, self.assignment.settings.limits.call_seconds), for_hangs=0)
        tests = sorted((test for test in self.tests if test.part in names), key=lambda test: test.hidden)
        last_tests = {test.part: test for test in tests}
        losses = code.losses
        try:
            for run in Runner(self.suite, code, self.launcher.private).run(tests, lambda test: test.part in settled):
                failure = run.outcome.failure
                if code.losses > losses or (failure and failure.kind not in _NEVER_WRITTEN):
                    settled.pop(run.test.part, None)
                    losses = code.losses
                elif run.test.part in settled:
                    runs = settled[run.test.part]
                    runs.append(run)
                    if run.test is last_tests[run.test.part] and all(each.outcome.passed for each in runs):
                        yield run.test.part, settled.pop(run.test.part)
        finally:
            code.stop()
        self._note_times(code.budget, code)
        yield from settled.items()

    def _run_visible_first(self, tests: list[Test], code: Code) -> list[TestRun]:
        """So that nothing a student is shown can depend on a hidden input.

        If that is not the suite's own order and something fails, the order may be why, so that is tried too.
        """
        visible_first = sorted(tests, key=lambda test: test.hidden)
        runs = {run.test.id: run for run in self.run(visible_first, code)}
        failed = {id: run.outcome.failure.kind for id, run in runs.items() if run.outcome.failure}
        moved = [test for test, other in zip(tests, visible_first, strict=True) if test is not other]
        again = [test for test in tests if failed.get(test.id) is not Kind.TOO_SLOW]
        if moved and any(test.id in failed for test in tests[tests.index(moved[0]) :] if test in again):
            for run in self.run(again, code):
                first = runs[run.test.id]
                if run.test.hidden:
                    runs[run.test.id] = run
                elif run.outcome.score > first.outcome.score:
                    cause = unsupported(f"{run.test.id} is visible, but passes only after a test that is not")
                    first.outcome = replace(first.outcome, failure=Failure(Kind.ERROR, cause.message))
        return [runs[test.id] for test in tests]

    def _part(self, name: str, runs: list[TestRun], diagnoses: list[Diagnosis]) -> PartResult:
        return score_part(name, self.parts[name], [run.outcome for run in runs], diagnoses, self.suite.scoring)

    def _note_times(self, budget: Budget, code: Code) -> None:
        """A student who is checking their work hears of a call that a slower machine might stop."""
        self.slowest_seconds = max(self.slowest_seconds, budget.slowest)
        limit = self.assignment.settings.limits.call_seconds
        for function, seconds in budget.slower_than(limit / 2).items() if "hidden" not in self._portions else ():
            advice = "Hidden tests may be larger, and the grading machine slower."
            code.notes.append(
                Note(f"One call of {function} took {seconds:.1f} s, of the {limit:g} s allowed. {advice}")
            )

    def _diagnoses(self, name: str, runs: list[TestRun], code: Code, tests_budget: Budget) -> list[Diagnosis]:
        counted = [run.outcome for run in runs if self._diagnose == "any failure" or not run.test.hidden]
        kinds = [outcome.failure.kind for outcome in counted if outcome.failure and outcome.max_score]
        if self._diagnose == "never" or not kinds:
            return []
        limits = self.assignment.settings.limits
        # Code that was slow but in time for the tests must not be told that it hangs on a probe.
        per_call = min(limits.call_seconds, max(PROBE_SECONDS, ROOM * tests_budget.slowest))
        code.budget = Budget(per_call, total=limits.diagnosis_seconds, hurried=True)
        code.forbid = self.parts[name].forbid
        try:
            told: list[Diagnosis] = []
            has_run = any(kind not in _NOTHING_TO_DIAGNOSE for kind in kinds)
            if has_run and self.answers and self.answers.catalogues(name):
                failed = [run for run in runs if run.outcome.failure]
                functions = {run.last_call.function for run in failed if run.last_call}
                told = Diagnoser(code, self.answers, name, self.assignment, functions).diagnose()
                if not told and all(run.test.hidden for run in failed):
                    told = [Diagnosis(None, NOTHING_FOUND)]
            return with_slips(told, runs, code, self.run, self.assignment) if isinstance(code, StudentCode) else told
        except LaunchError:
            raise
        except Exception as error:  # a fault in a catalogue must not change a score; `validate` reports it
            return [Diagnosis(None, f"The grader could not look for the cause of this ({type(error).__name__}).")]
        finally:
            code.stop()

    def _written_part(self, name: str, submission: Submission) -> PartResult:
        part = self.parts[name]
        comment = "" if submission.writeups.get(name) else f"No {part.file} was handed in."
        extra = part.mode == "extra-credit"
        return PartResult(
            name, part.title or name, None, part.points, extra_credit=extra, written=True, comment=comment
        )


def list_tests(assignment: Assignment) -> list[Test]:
    """An adopted suite's tests, before assignment.yaml says what its parts are worth."""
    from grader.judge.frontends.adopted import AdoptedSuite

    with contextlib.closing(Launcher(assignment, confine=False)) as launcher:
        return AdoptedSuite(assignment, launcher).tests
