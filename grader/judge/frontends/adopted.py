"""A suite that was written for gradescope-utils, unittest or pytest. Its own weights are its points."""

import contextlib
import importlib
import inspect
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, Any

from grader.boundary.blame import explain
from grader.boundary.session import Session, open_blank_session
from grader.boundary.source import AdoptedSource, as_handed_in
from grader.boundary.statements import parse
from grader.course import Assignment
from grader.errors import UserError
from grader.imports import imports_in
from grader.judge.frontends import with_unittest
from grader.judge.frontends.leftovers import LibraryState
from grader.judge.scoring import labels_of, visibility_of, weight_of
from grader.judge.test import Driver, Scoring, Test
from grader.sandbox.inside.paths import module_name
from grader.sandbox.launcher import Launcher
from grader.submission import Submission

if TYPE_CHECKING:
    from grader.judge.frontends import with_pytest

_AS_GRADESCOPE_UTILS = Scoring(default_weight=0, weighs_leaderboards=False, failure_voids_score=False, decimals=6)
_IMPORTED_EARLY = {"mock": "unittest.mock", "patch": "unittest.mock", "doctest": "doctest", "inspect": "inspect"}
_IMPORTED_EARLY |= {"dataclasses": "dataclasses", "pytest": "pytest"}


class AdoptedSuite:
    has_independent_parts = False

    def __init__(self, assignment: Assignment, launcher: Launcher) -> None:
        """Lists the tests, by importing the suite with a blank in place of all student code."""
        self.source = source = AdoptedSource(assignment, launcher.provided.preload)
        self._settings = settings = source.settings
        self.scoring = replace(_AS_GRADESCOPE_UTILS, default_weight=0 if settings.runner == "gradescope" else 1)
        for word, module in _IMPORTED_EARLY.items():  # so that they can be patched
            if source.mentions(rf"\b{word}\b") or word == settings.runner:
                importlib.import_module(module)
        imports = [
            each for name, text in source.texts.items() for each in imports_in(parse(text, source.folder / name))
        ]
        own = {part for name in source.texts for part in PurePosixPath(name).with_suffix("").parts}
        self._libraries = LibraryState(imports, own | source.student_names)
        with open_blank_session(source, launcher.private) as session:
            self.tests = self._list_with_pytest(session) if source.is_for_pytest else self._list_with_unittest()
        if not self.tests:
            raise UserError(f"{source.folder / settings.tests} has no tests in {settings.pattern}.")
        self._known = {test.id for test in self.tests}
        self._imported_at_the_top = list(dict.fromkeys(session.imports.imported))

    def keep_only(self, parts: Collection[str], portions: Collection[str]) -> None:
        """The weights decide the scores, so assignment.yaml must agree with them. A kit has only some of the tests."""
        assignment = self.source.assignment
        stated = {name: part.points for name, part in assignment.settings.parts.items() if not part.written}
        for name in dict.fromkeys([*(test.part for test in self.tests), *stated]) if assignment.course_root else ():
            points = round(sum(test.max_score for test in self.tests if test.part == name), 6)
            if abs(points - stated.get(name, -1)) > 1e-4:
                raise UserError(
                    f"{assignment.folder / 'assignment.yaml'}: the weights of the tests of the part {name} add "
                    f"up to {points:g}. Under `parts`, write  {name}: {{points: {points:g}}}"
                )
        self.tests = [test for test in self.tests if test.part in parts and test.portion in portions]

    def arrange(self, submission: Submission) -> tuple[Submission, list[str]]:
        """Intake gives the main file's folder as the top, so that folder is put back."""
        expected = self._settings.files
        if self._settings.folder:
            submission = replace(submission, files=as_handed_in(submission.files, self._settings))
        present = {*submission.files, *(place for name, place in expected.items() if name in submission.files)}
        loaded = [file for file in self._imported_at_the_top if file in present]
        return submission, [module_name(file) for file in loaded]

    @contextlib.contextmanager
    def driver(self, session: Session, tests: Sequence[Test]) -> Iterator[Driver]:
        driver: Driver
        if self.source.is_for_pytest:
            from grader.judge.frontends.with_pytest import Recollecting

            driver = Recollecting(session, tests, self._known, lambda files: self._collect(session, files))
        else:
            driver = with_unittest.UnittestDriver(self.source, session, self._known)
        try:
            yield driver
        finally:
            driver.leave_for(None)

    def is_pristine(self) -> bool:
        """Its own modules are run anew for each submission, so it can keep state only in a library."""
        return self._libraries.is_unchanged()

    def _collect(self, session: Session, paths: Sequence[str]) -> "with_pytest.Collection":
        from grader.judge.frontends.with_pytest import Collection

        root, pattern = Path(session.surroundings.workspace.folder), self._settings.pattern
        patterns = "test*.py *_test.py" if pattern == "test*.py" else pattern
        options = [*(str(root / path) for path in paths), "--assert=plain", "-o", f"python_files={patterns}"]
        return Collection(self.source, root, options)

    def _list_with_pytest(self, session: Session) -> list[Test]:
        folder = self.source.folder
        try:
            collection = self._collect(session, [self._settings.tests])
        except Exception as error:
            raise UserError(explain(getattr(error, "cause", error), folder, folder)) from None
        with contextlib.closing(collection):
            for node, problem in collection.problems.items():
                raise UserError(explain(problem, folder, folder / node))
            return [
                self._describe(id, getattr(item, "function", None), _pytest_name(item))
                for id, item in collection.items.items()
                if id.partition("::")[0] in self.source.texts
            ]

    def _list_with_unittest(self) -> list[Test]:
        tests = []
        for file in with_unittest.test_files(self.source, self._settings.tests):
            for id, case in with_unittest.load(self.source, file).items():
                name = case.shortDescription() or f"{case._testMethodName} ({type(case).__name__})"
                tests.append(self._describe(id, getattr(case, case._testMethodName), name))
        return tests

    def _describe(self, id: str, function: Any, name: str) -> Test:
        settings = self._settings
        file, _, own_name = id.partition("::")
        where = f"{self.source.folder / file}: {own_name}"
        visibility = visibility_of(
            function, "after_published" if file in settings.hidden else settings.visibility, where
        )
        weight = weight_of(function, self.scoring, where)
        points = settings.weights.get(id, weight)
        return Test(
            id,
            file,
            part_name(file),
            "public" if visibility == "visible" else "hidden",
            name,
            visibility,
            weight or points,
            points,
            model_may_fail=None if settings.model_fails is None else id in settings.model_fails,
            **labels_of(function),
        )


def part_name(file: str) -> str:
    stem = PurePosixPath(file).stem
    return re.sub(r"^tests?_*|[\W_]+$", "", stem, flags=re.ASCII).strip("_").replace("_", "-") or "tests"


def _pytest_name(item: Any) -> str:
    """Without its parameters, since students see the names of hidden tests."""
    summary = (inspect.getdoc(getattr(item, "function", None)) or "").partition("\n")[0]
    number = f" ({max(item.callspec.indices.values()) + 1})" if hasattr(item, "callspec") else ""
    return (summary or getattr(item, "originalname", item.name)) + number
