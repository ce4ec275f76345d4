"""An adopted suite's share of a kit: its public test files, and what they are shown to need."""

import ast
import tempfile
from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from grader.boundary.source import FOLDER, as_handed_in
from grader.course import Assignment
from grader.course.assignment import Adopted, AssignmentSettings
from grader.errors import UserError
from grader.files import write_atomically
from grader.imports import read_tree, with_imported_files
from grader.judge import Judge, list_tests
from grader.kit.engine import Files, files_in
from grader.own_runner import run_suite, standard_command
from grader.report.wording import listed
from grader.result import Kind
from grader.submission import Submission

_OF_PYTEST = ("conftest.py", "__init__.py", "pytest.ini")


@dataclass(frozen=True)
class PublicSuite:
    files: Files  # by their paths in the kit
    settings: AssignmentSettings  # with nothing of the hidden tests


def public_suite(assignment: Assignment) -> PublicSuite:
    """Raises UserError, with what to do, if the public tests cannot go out without a hidden one or a solution."""
    adopted, suite = _adopted(assignment), assignment.folder / FOLDER
    tests = [test for test in list_tests(assignment) if test.part in assignment.parts or test.hidden]
    public = [test for test in tests if not test.hidden]
    public_files, hidden_files = ({test.file for test in tests if test.hidden == each} for each in (False, True))
    if mixed := sorted(public_files & hidden_files):
        first = PurePosixPath(mixed[0])
        raise UserError(
            f"{assignment.name} has no kit yet, since {listed(mixed)} in {suite} holds both visible and hidden tests. "
            f"Move the tests that are not visible to a file of their own, such as {first.stem}_hidden.py beside it. "
            "Then run this again: it says what to write under `parts` in assignment.yaml."
        )
    if not public:
        raise UserError(f"{assignment.name} has no kit, since none of its tests is visible to students.")

    inputs = _hidden_inputs(assignment, hidden_files)
    needed = sorted(_needed_files(assignment, public_files, set(adopted.shared) - inputs))
    _refuse_secrets(assignment, needed, hidden_files)
    points = {test.part: sum(other.max_score for other in public if other.part == test.part) for test in public}
    parts = {
        name: part.model_copy(update={"points": round(points.get(name, part.points), 6)})
        for name, part in assignment.parts.items()
        if name in points or part.written
    }
    weights = {test.id: adopted.weights[test.id] for test in public if test.id in adopted.weights}
    shared = [name for name in adopted.shared if name in needed]
    adopted = adopted.model_copy(update={"weights": weights, "shared": shared, "hidden": [], "model_fails": []})
    settings = assignment.settings.model_copy(update={"parts": parts, "adopted": adopted})
    share = PublicSuite({f"{FOLDER}/{name}": (suite / name).read_bytes() for name in needed}, settings)
    _rehearse(share, assignment)
    return share


def _adopted(assignment: Assignment) -> Adopted:
    assert assignment.settings.adopted
    return assignment.settings.adopted


def _files_read(assignment: Assignment, test_files: Collection[str]) -> set[str]:
    """While these tests run on the model answer, in plain Python."""
    adopted = _adopted(assignment)
    command = standard_command(adopted.runner, adopted.tests, adopted.pattern, sorted(test_files))
    model = as_handed_in(assignment.model_files(), adopted)
    return run_suite(assignment.folder / FOLDER, command, model, adopted.files).read


def _hidden_inputs(assignment: Assignment, hidden_files: Collection[str]) -> set[str]:
    """The shared data that the model answer opens because a hidden test tells it to, and not of its own accord."""
    code = b"\n".join(assignment.model_files().values())
    data = [name for name in _adopted(assignment).shared if not name.endswith(".py")]
    unnamed = {name for name in data if PurePosixPath(name).name.encode() not in code}
    return unnamed & _files_read(assignment, hidden_files) if code and unnamed and hidden_files else set()


def _needed_files(assignment: Assignment, public_files: Collection[str], shared: Collection[str]) -> set[str]:
    """What the public tests import, and what is read while they run on the model answer.

    With no model answer, the data is what those tests name themselves. A helper's text may name hidden data too.
    """
    adopted, suite = _adopted(assignment), assignment.folder / FOLDER
    everything = {file.relative_to(suite).as_posix() for file in files_in(suite)}
    beside = {
        str(folder / name) for file in public_files for folder in PurePosixPath(file).parents for name in _OF_PYTEST
    }
    starts = [suite / name for name in everything & {*public_files, *beside, *shared}]
    imported = with_imported_files(starts, [suite / adopted.tests, suite])
    needed = {file.relative_to(suite).as_posix() for file in imported}
    if assignment.model_answer.exists():
        read = _files_read(assignment, public_files)
    else:
        nodes = [node for name in public_files for node in ast.walk(read_tree(suite / name))]
        texts = [f"/{node.value!s}" for node in nodes if isinstance(node, ast.Constant)]
        read = {name for name in everything if any(text.endswith(f"/{name}") for text in texts)}
    return (needed | (read & everything)) - set(adopted.files.values())


def _refuse_secrets(assignment: Assignment, needed: list[str], hidden_files: Collection[str]) -> None:
    suite, asked = assignment.folder / FOLDER, _definitions(assignment.model_answer)
    for name in needed:
        if name in hidden_files:
            raise UserError(
                f"The visible tests use {suite / name}, which holds hidden tests. "
                "Move what they share into a helper module of its own."
            )
        is_like_the_model = 2 * len(asked & _definitions(suite / name)) > len(asked)
        if is_like_the_model and name not in _adopted(assignment).shared:
            raise UserError(
                f"The visible tests use {suite / name}, which defines what students are asked to write. "
                "For a kit, write the expected values into those tests in its place."
            )


def _definitions(file: Path) -> set[str]:
    statements = read_tree(file).body if file.is_file() else []
    return {node.name for node in statements if isinstance(node, ast.FunctionDef | ast.ClassDef)}


def _rehearse(share: PublicSuite, assignment: Assignment) -> None:
    """The model answer must do as well with the kit's files alone."""
    with tempfile.TemporaryDirectory() as temporary:
        for name, content in share.files.items():
            write_atomically(Path(temporary, name), content)
        kit = replace(assignment, folder=Path(temporary).resolve(), settings=share.settings, course_root=None, seed="")
        with Judge(kit, ["public"], confine=False, diagnose="never") as judge:
            has_model = assignment.model_answer.exists()
            parts = judge.grade(Submission("model", assignment.model_files())).parts if has_model else []
    for test in (test for part in parts for test in part.tests):
        is_excused = test.id in (_adopted(assignment).model_fails or ())
        if test.failure and (not is_excused or test.failure.kind is Kind.ERROR):
            raise UserError(
                f"With only the kit's files, the model answer fails {test.id}: {test.failure.message}\n"
                f"If that test needs another of the suite's files, list it under `shared` in assignment.yaml."
            )
