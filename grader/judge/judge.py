"""Grading one submission, part by part."""

import contextlib
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from grader.adopt.suite import EXTENSIONS, AdoptedSuite
from grader.course import Assignment
from grader.course.assignment import Portion
from grader.errors import UserError
from grader.judge.diagnosis.diagnose import Diagnoser
from grader.result import Diagnosis, Kind, Outcome, PartResult, Result
from grader.sandbox.launcher import Launcher, LaunchError
from grader.sandbox.probe import prove_confinement
from grader.sandbox.process import Budget
from grader.sandbox.student_code import StudentCode
from grader.submission import Submission
from grader.suite.answers import RECORD_NAME, RecordedAnswers
from grader.suite.course_answers import CourseAnswers
from grader.suite.student import Code

if TYPE_CHECKING:
    from grader.judge.collection import Test

PROBE_SECONDS = 0.3
_NOTHING_TO_DIAGNOSE = (Kind.NOT_ATTEMPTED, Kind.NOT_FOUND, Kind.SKIPPED, Kind.ERROR)


class Judge:
    """A context manager. Entering it collects the suites and proves confinement, or raises CannotConfine."""

    answers: CourseAnswers | RecordedAnswers
    tests: list["Test"]  # none for an adopted assignment, whose tests are in `adopted`
    adopted: AdoptedSuite | None = None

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
    ) -> None:
        """`secrets` are files and folders, beside the course, that student code must be shown not to reach."""
        if unknown := set(parts or ()) - set(assignment.parts):
            raise UserError(f"There is no part {unknown.pop()}. The parts are: {', '.join(assignment.parts)}.")
        self.assignment = assignment
        self.parts = {name: part for name, part in assignment.parts.items() if parts is None or name in parts}
        self._portions = portions
        self._confine = confine
        self._secrets = secrets
        self._diagnose = diagnose
        self._hash_seed = hash_seed
        self._course_files = assignment.course_root or assignment.folder

    def __enter__(self) -> "Judge":
        assignment = self.assignment
        with contextlib.ExitStack() as stack:
            extensions = EXTENSIONS if assignment.settings.adopted else ()
            self.launcher = Launcher(assignment, self._confine, extensions, self._hash_seed)
            stack.callback(self.launcher.close)
            if assignment.settings.adopted:
                self.adopted, self.tests = AdoptedSuite(assignment, self.launcher), []
                self.adopted.choose(self.parts, self._portions)
            else:
                self._collect(stack)
            self.launcher.wait_until_ready()
            if self._confine:
                prove_confinement(self.launcher, [*assignment.secrets(), *self._secrets])
            self._stack = stack.pop_all()
        return self

    def _collect(self, stack: contextlib.ExitStack) -> None:
        # Imported here, since an adopted assignment needs no pytest.
        from grader.judge import running
        from grader.judge.collection import collect
        from grader.judge.plugin import SuitePlugin

        assignment, self._running = self.assignment, running
        if assignment.course_root:
            self.answers = CourseAnswers(assignment, self.launcher.private)
        else:
            self.answers = RecordedAnswers(assignment.folder / RECORD_NAME)
        coded = [name for name, part in self.parts.items() if not part.written]
        self.tests = stack.enter_context(collect(SuitePlugin(assignment, self.answers, coded), self._portions))

    def __exit__(self, *exception: object) -> None:
        self._stack.close()

    def record(self) -> bytes:
        """The answers file of a kit."""
        assert isinstance(self.answers, CourseAnswers)
        return self.answers.record(
            {test.item.nodeid: test.max_score for test in self.tests if test.portion == "public"}
        )

    def grade(self, submission: Submission) -> Result:
        result = self.blank_result(submission)
        if submission.rejection:
            return replace(result, status="rejected", message=submission.rejection)
        code = StudentCode(self.launcher, submission, [self.assignment.module])
        try:
            adopted, code.notes = self.adopted.grade(submission) if self.adopted else ({}, [])
            parts = [
                self._written_part(name, submission)
                if part.written
                else adopted.get(name) or self.grade_part(name, code)
                for name, part in self.parts.items()
            ]
        except LaunchError as error:
            return replace(result, status="error", message=str(error))
        failures = [test.failure for part in parts for test in part.tests if test.failure]
        if errors := [failure.message for failure in failures if failure.kind is Kind.ERROR]:
            result = replace(result, status="error", message=errors[0])
        return replace(result, parts=parts, notes=[*result.notes, *code.notes])

    def is_pristine(self) -> bool:
        """Whether grading has left nothing in this process. A pytest suite's modules may keep anything."""
        return self.adopted is not None and self.adopted.residue.is_absent()

    def blank_result(self, submission: Submission) -> Result:
        title, notes = self.assignment.settings.title, submission.notes
        return Result(submission.id, self.assignment.name, title, notes=notes, members=submission.members)

    def grade_part(self, name: str, code: Code) -> PartResult:
        """Each part gets a process of its own, which sees the public inputs before any hidden one."""
        part = self.parts[name]
        tests = [test for test in self.tests if test.part == name]
        code.forbid = part.forbid
        try:
            outcomes = self._run([test for test in tests if not test.hidden], code)
            outcomes += self._run([test for test in tests if test.hidden], code)
            diagnoses = self._diagnoses(name, outcomes, code)
        finally:
            code.stop()
        whole = part.points if "hidden" in self._portions else round(sum(test.max_score for test in tests), 2)
        score = round(sum(outcome.score for outcome in outcomes), 2)
        if any(outcome.score < outcome.max_score for outcome in outcomes):
            score = max(0, min(score, round(whole - 0.01, 2)))  # rounding never turns a failure into full marks
        return PartResult(name, part.title or name, score, whole, outcomes, diagnoses, part.mode == "extra-credit")

    def _run(self, tests: list["Test"], code: Code) -> list[Outcome]:
        limits = self.assignment.settings.limits
        code.budget = Budget(limits.part_seconds / 2, limits.wait_seconds, limits.call_seconds, limits.call_seconds / 4)
        outcomes = self._running.run_tests(tests, code, self._course_files)
        if doubts := [
            test for test, outcome in zip(tests, outcomes, strict=True) if self._running.is_in_doubt(outcome)
        ]:
            sound = self._sound_tests(doubts)
            outcomes = [self._running.blame_answer(outcome) if outcome.id in sound else outcome for outcome in outcomes]
        return outcomes

    def _sound_tests(self, tests: list["Test"]) -> set[str]:
        """The ids of those that run on the model answer. A kit has none, but its tests did run on it."""
        model = self.assignment.model_answer
        if not model.exists():
            return {test.item.nodeid for test in tests if self.assignment.course_root is None}
        files = {path.name: path.read_bytes() for path in model.parent.glob("*.py")}
        code = StudentCode(self.launcher, Submission("model", files), [self.assignment.module])
        try:
            outcomes = self._running.run_tests(tests, code, self._course_files)
        finally:
            code.stop()
        return {outcome.id for outcome in outcomes if not outcome.failure or outcome.failure.kind is not Kind.ERROR}

    def _diagnoses(self, name: str, outcomes: list[Outcome], code: Code) -> list[Diagnosis]:
        counted = [outcome for outcome in outcomes if self._diagnose == "any failure" or not outcome.hidden]
        kinds = [outcome.failure.kind for outcome in counted if outcome.failure and outcome.max_score]
        if self._diagnose == "never" or all(kind in _NOTHING_TO_DIAGNOSE for kind in kinds):
            return []
        limits = self.assignment.settings.limits
        code.stop()
        # Code that was slow but in time for the tests must not be told that it hangs on a probe.
        per_call = PROBE_SECONDS if Kind.TOO_SLOW in kinds else limits.call_seconds
        code.budget = Budget(limits.diagnosis_seconds, limits.diagnosis_seconds, per_call, PROBE_SECONDS, hurried=True)
        try:
            return Diagnoser(code, self.answers, name).diagnose()
        except Exception as error:  # a fault in a catalogue must not change a score; `validate` reports it
            return [Diagnosis(None, f"The grader could not look for the cause of this ({type(error).__name__}).")]

    def _written_part(self, name: str, submission: Submission) -> PartResult:
        part = self.parts[name]
        comment = "" if submission.writeups.get(name) else f"No {part.file} was handed in."
        extra = part.mode == "extra-credit"
        return PartResult(
            name, part.title or name, None, part.points, extra_credit=extra, written=True, comment=comment
        )
