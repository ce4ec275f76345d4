"""A course's own answers, as submissions and as code that sits the tests."""

import ast
import contextlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from grader.course import Assignment
from grader.errors import CannotConfine, UserError
from grader.judge import Judge
from grader.judge.trusted_code import TrustedCode
from grader.kit.engine import files_in
from grader.result import Kind, Outcome
from grader.sandbox.student_code import StudentCode
from grader.submission import Submission
from grader.suite import Mistake
from grader.suite.course_answers import CourseAnswers
from grader.suite.key import one_way
from grader.suite.student import Call, Code
from grader.text import shorten


@dataclass(frozen=True)
class Bench:
    """An open judge of a course, with what authors ask of it."""

    judge: Judge
    unconfined_because: str = ""

    @property
    def assignment(self) -> Assignment:
        return self.judge.assignment

    @property
    def has_keys(self) -> bool:
        """Whether the suite takes its cases from keys, or from the model answer."""
        return isinstance(self.judge.answers, CourseAnswers)

    @property
    def answers(self) -> CourseAnswers:
        assert isinstance(self.judge.answers, CourseAnswers)
        return self.judge.answers

    @property
    def coded_parts(self) -> list[str]:
        return [name for name, part in self.judge.parts.items() if not part.written]

    def code(self, submission: Submission) -> StudentCode:
        return self.judge.code_of(submission)

    def key(self, part: str, mistake: Mistake | None = None, way: int = 0) -> TrustedCode:
        return _OneWay(self.answers.oracles(part), mistake, way)

    def sit(self, part: str, code: Code) -> list[Outcome]:
        """The part's tests, with no diagnosis."""
        tests = [test for test in self.judge.tests if test.part == part]
        return [run.outcome for run in self.judge.run(tests, code)]


@contextlib.contextmanager
def open_bench(assignment: Assignment, **options: Any) -> Iterator[Bench]:
    """Confined as in grading where the machine can. The code is the course's own, so it may also run without."""
    with contextlib.ExitStack() as stack:
        try:
            bench = Bench(stack.enter_context(Judge(assignment, **options)))
        except CannotConfine as error:
            bench = Bench(stack.enter_context(Judge(assignment, confine=False, **options)), str(error))
        yield bench


class _OneWay(TrustedCode):
    def __init__(self, oracles: Any, mistake: Mistake | None, way: int) -> None:
        super().__init__(oracles, mistake)
        self._way = way

    def run(self, name: str, action: Callable[[], Any]) -> Any:
        return one_way(partial(super().run, name, action), self._way)


@dataclass
class AnsweredCall:
    call: Call
    answer: Any = None


Transcript = list[tuple[Outcome, list[AnsweredCall]]]


def run_model(bench: Bench) -> Transcript:
    """Each test's outcome, with its calls."""
    judge, model = bench.judge, folder_answer(bench.assignment, "model")
    groups = [[part] for part in bench.coded_parts] if judge.suite.has_independent_parts else [bench.coded_parts]
    transcript: Transcript = []
    for parts in groups:
        for run in judge.run([test for test in judge.tests if test.part in parts], bench.code(model), record=True):
            is_excused = run.test.model_may_fail and run.outcome.failure and run.outcome.failure.kind is not Kind.ERROR
            outcome = replace(run.outcome, failure=None) if is_excused else run.outcome
            transcript.append((outcome, [AnsweredCall(*pair) for pair in run.calls]))
    return transcript


def all_outcomes(bench: Bench, answer: Submission) -> list[Outcome]:
    result = bench.judge.grade(answer)
    if not result.parts:
        raise UserError(f"{answer.id} could not be graded. {result.message}")
    return [outcome for part in result.parts for outcome in part.tests]


def folder_answer(assignment: Assignment, folder: str) -> Submission:
    """model/ or starter/, as a student would hand it in."""
    root = assignment.folder / folder
    if not (root / assignment.settings.file).is_file():
        raise UserError(f"{root / assignment.settings.file} is missing. It should hold the {folder}'s code.")
    return Submission(folder, {path.relative_to(root).as_posix(): assignment.read(path) for path in files_in(root)})


def in_place_of_model(assignment: Assignment, name: str, source: bytes) -> Submission:
    model = folder_answer(assignment, "model")
    return replace(model, id=name, files=model.files | {assignment.settings.file: source})


def parts_defined(bench: Bench, path: Path) -> list[str]:
    try:
        tree = ast.parse(path.read_bytes(), path)
    except SyntaxError as error:
        raise UserError(f"{path}, line {error.lineno}: {error.msg}.") from None
    names = {name for statement in tree.body for name in names_bound(statement)}
    return [
        part
        for part in bench.coded_parts
        if names & set(bench.answers.oracles(part)) or not bench.answers.oracles(part)
    ]


def names_bound(statement: ast.stmt) -> set[str]:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return {statement.name}
    if isinstance(statement, ast.Import | ast.ImportFrom):
        return {alias.asname or alias.name for alias in statement.names}
    return {node.id for node in ast.walk(statement) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}


def name_test(outcome: Outcome) -> str:
    return f'"{outcome.name}" ({outcome.id.partition("[")[0]})'


def failures(outcomes: list[Outcome]) -> list[str]:
    """Each failed test, with its cause."""
    return [f"{name_test(outcome)}: {cause(outcome)}" for outcome in outcomes if outcome.failure]


def cause(outcome: Outcome) -> str:
    assert outcome.failure
    call = f" The call: {shorten(outcome.failure.input, 160)}" if outcome.failure.input else ""
    return shorten(outcome.failure.message or outcome.failure.kind.value, 300) + call


def texts_in(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | tuple | set | frozenset | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from texts_in(item)
