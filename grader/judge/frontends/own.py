"""A course's own pytest suites, in public/ and hidden/. Each part's points are shared among its tests."""

import contextlib
import inspect
import sys
from collections import Counter
from collections.abc import Collection as Container
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from types import CodeType
from typing import Any, get_args

import pytest

from grader.boundary.blame import explain
from grader.boundary.imports import Blank
from grader.boundary.session import Session
from grader.boundary.source import own_source
from grader.course import Assignment
from grader.course.assignment import Portion
from grader.errors import UserError
from grader.imports import imports_of
from grader.judge.frontends.leftovers import LibraryState, SuiteState
from grader.judge.frontends.plugin import SuitePlugin
from grader.judge.frontends.with_pytest import Collection, Recollecting, Reusing
from grader.judge.scoring import labels_of, visibility_of, weight_of
from grader.judge.test import Driver, Scoring, Test
from grader.sandbox.launcher import Launcher
from grader.submission import Submission
from grader.suite.answers import RECORD_NAME, RecordedAnswers
from grader.suite.case import Case, Topic
from grader.suite.course_answers import CaseTest, CourseAnswers


class OwnSuite:
    scoring = Scoring()
    has_independent_parts = True
    _is_as_collected: bool

    def __init__(
        self,
        assignment: Assignment,
        launcher: Launcher,
        parts: Container[str],
        portions: Container[Portion],
        stack: contextlib.ExitStack,
    ) -> None:
        self._assignment = assignment
        self._course_files = assignment.course_root or assignment.folder
        self.source = own_source(assignment, launcher.provided.preload)
        self.answers: CourseAnswers | RecordedAnswers
        if assignment.course_root:
            self.answers = CourseAnswers(assignment, launcher.private)
        else:
            self.answers = RecordedAnswers(assignment.folder / RECORD_NAME)
        self._plugin = SuitePlugin(assignment, self.answers, parts)
        names = "|".join(self.source.student_names)
        self._imports_student_code = self.source.mentions(rf"(?m)^(from|import) +([\w. ]+, *)*({names})\b")
        stack.enter_context(importable(assignment))
        self._collection = self._list([portion for portion in portions if (assignment.folder / portion).is_dir()])
        stack.callback(self._collection.close)
        items = list(self._collection.items.values())
        found = [self._describe(item) for item in items]
        self.tests = []
        for part in parts:
            self.tests += self._with_points(part, [test for test in found if test.part == part])
        if isinstance(self.answers, CourseAnswers):
            self.answers.case_tests = [
                CaseTest(test.part, test.max_score, test.cases) for test in self.tests if test.cases
            ]
        public = [item for item, test in zip(items, found, strict=True) if test.portion == "public"]
        self.source.listed_functions = {case.call.function for item in public for case in _cases_given_to(item)}
        self._watch([item for item, test in zip(items, found, strict=True) if test.cases is None])

    def arrange(self, submission: Submission) -> tuple[Submission, list[str]]:
        """A file that is only ever run as a script is not loaded first: it would find no input."""
        parts = self._assignment.parts.values()
        is_script = any(part.script for part in parts) and all(part.script or part.written for part in parts)
        has_functions = any(part.functions for part in parts)
        return submission, [] if is_script and not has_functions else [self._assignment.module]

    @contextlib.contextmanager
    def driver(self, session: Session, tests: Sequence[Test]) -> Iterator[Driver]:
        """Tests are collected again if their modules hold student code, or an earlier run has changed them."""
        driver: Driver = Reusing(self._collection)
        if self._imports_student_code or not self._is_as_collected:
            self._forget_modules()
            driver = Recollecting(session, tests, set(self._collection.items), self._collect)
        try:
            yield driver
        finally:
            driver.leave_for(None)
            self._has_run_its_code = True
            self._is_as_collected = self._is_as_collected and self._state.is_unchanged()

    def is_pristine(self) -> bool:
        """Tests that only check cases run none of the suite's code."""
        return not self._has_run_its_code or (self._is_as_collected and self._libraries.is_unchanged())

    def _watch(self, hand_written: list[Any]) -> None:
        """Notes the state of these tests' modules, and of the helpers beside them."""
        loaded = [sys.modules[name] for name in filter(self.source.has_module, list(sys.modules))]
        helpers = [module for module in loaded if not Path(str(module.__file__)).name.startswith("test_")]
        modules = list(dict.fromkeys([*(item.module for item in hand_written), *helpers])) if hand_written else []
        parameters = [item.callspec.params for item in hand_written if hasattr(item, "callspec")]
        files = [Path(str(module.__file__)) for module in modules]
        own = {path.stem for path in [*files, *self._course_files.iterdir()]}
        self._libraries = LibraryState([each for file in files for each in imports_of(file)], own)
        self._state = SuiteState(modules, parameters)
        self._has_run_its_code = False
        self._is_as_collected = not self._imports_student_code

    def _collect(self, paths: Sequence[str]) -> Collection:
        folder = self._assignment.folder
        options = [*(str(folder / path) for path in paths), "--import-mode=importlib", "-o", "python_files=test_*.py"]
        return Collection(self.source, folder, options, [self._plugin])

    def _list(self, folders: Sequence[str]) -> Collection:
        """Tests that vanished at collection would hand their points to the others, so nothing may go wrong."""
        folder = self._assignment.folder
        if not folders:
            raise UserError(f"{folder} has no suites: they belong in public/ and hidden/.")
        try:
            with pytest.MonkeyPatch.context() as patch:
                for name in self.source.student_names if self._imports_student_code else ():
                    patch.setitem(sys.modules, name, _BlankModule(name))
                collection = self._collect(folders)
        except pytest.UsageError as error:
            raise UserError(str(error)) from None
        except Exception as error:
            raise UserError(explain(error.__cause__ or error, self._course_files, folder)) from None
        problems = [explain(error, self._course_files, folder / node) for node, error in collection.problems.items()]
        problems += [f"{node} skips itself whole, so its tests cannot be counted." for node in collection.skipped]
        if problems:
            collection.close()
            raise UserError("\n".join(dict.fromkeys(problems)))
        return collection

    def _forget_modules(self) -> None:
        for name in list(filter(self.source.has_module, sys.modules)):
            del sys.modules[name]

    def _describe(self, item: pytest.Item) -> Test:
        if not isinstance(item, pytest.Function) or inspect.iscoroutinefunction(item.function):
            raise UserError(f"{item.path}: {item.name} is no plain test function.")
        function, portion = item.function, self._plugin.portion_of(item.path)
        parameters = item.callspec.params if hasattr(item, "callspec") else {}
        topics = [parameters.get("topic"), *(getattr(value, "topic", None) for value in parameters.values())]
        summary = inspect.getdoc(function) or item.originalname.removeprefix("test_").replace("_", " ")
        name = next((topic for topic in topics if topic and isinstance(topic, str)), summary.partition("\n")[0])
        where = f"{item.path}: {item.originalname}"
        return Test(
            item.nodeid,
            item.nodeid.partition("::")[0],
            self._plugin.part_of(item.path),
            portion,
            name,
            visibility_of(function, "visible" if portion == "public" else "after_published", where),
            weight_of(function, self.scoring, where),
            cases=_cases_given_to(item) if self._only_checks_cases(item) else None,
            **labels_of(function),
        )

    def _only_checks_cases(self, item: pytest.Function) -> bool:
        """Whether the test is `case.check(student)` and nothing else, with no fixture, mark or hook around it."""
        parameters = item.callspec.params if hasattr(item, "callspec") else {}
        if len(parameters) != 1 or type(next(iter(parameters.values()))) not in (Case, Topic) or item.cls:
            return False
        is_bare = {*item.fixturenames} == {"student", *parameters} and not self.source.mentions(r"def pytest_\w+")
        is_unmarked = all(mark.name == "parametrize" for mark in item.iter_markers())
        code = item.function.__code__
        template = _checking(code.co_varnames[: code.co_argcount], *parameters)
        return is_bare and is_unmarked and (code.co_code, code.co_names) in template

    def _with_points(self, part: str, tests: list[Test]) -> list[Test]:
        """The part's tests, the visible ones first, each with its share of the points and a name of its own."""
        settings = self._assignment.settings
        weights = {side: sum(test.weight for test in tests if test.portion == side) for side in get_args(Portion)}
        share = settings.public_share
        if share is None or not all(weights.values()):
            share = weights["public"] / (sum(weights.values()) or 1)
        if isinstance(self.answers, RecordedAnswers):
            for test in tests:
                test.max_score = self.answers.max_scores.get(test.id, 0)
        elif settings.parts[part].points and not any(weights.values()):
            raise UserError(f"{self._assignment.folder}: the part {part} has points, but no test that carries any.")
        else:
            for test in tests:
                points = settings.parts[part].points * (share if test.portion == "public" else 1 - share)
                test.max_score = points * test.weight / (weights[test.portion] or 1)
        totals, seen = Counter((test.portion, test.name) for test in tests), Counter[tuple[str, str]]()
        for test in tests:
            if totals[key := (test.portion, test.name)] > 1:
                seen[key] += 1
                test.name += f" ({seen[key]})"
        return sorted(tests, key=lambda test: test.hidden)


class _BlankModule(Blank):
    def __init__(self, name: str) -> None:
        self.__name__, self.__spec__, self.__all__ = name, None, ()


def _cases_given_to(item: pytest.Item) -> list[Case]:
    values = item.callspec.params.values() if hasattr(item, "callspec") else ()
    lists = (
        value.cases if isinstance(value, Topic) else [value] for value in values if isinstance(value, Case | Topic)
    )
    return [case for cases in lists for case in cases]


@cache
def _checking(parameters: tuple[str, ...], name: str) -> list[tuple[bytes, tuple[str, ...]]]:
    """The compiled forms of a test that only checks `name`: without a docstring, and with one."""
    forms = []
    for docstring in ("", "'A docstring.'; "):
        module = compile(f"def test({', '.join(parameters)}): {docstring}{name}.check(student)", "", "exec")
        code: Any = next(constant for constant in module.co_consts if isinstance(constant, CodeType))
        forms.append((code.co_code, code.co_names))
    return forms


@contextlib.contextmanager
def importable(assignment: Assignment) -> Iterator[None]:
    """Lets suites import the course's code. No bytecode is kept, since stale bytecode would be a stale test."""
    folders = [str(folder) for folder in (assignment.course_root, assignment.folder / "public") if folder]
    before = set(sys.modules), sys.path[:], sys.dont_write_bytecode
    sys.path[:0] = folders
    sys.dont_write_bytecode = True
    try:
        yield
    finally:
        new = {name: vars(sys.modules[name]) for name in set(sys.modules) - before[0]}
        ours = {
            name.partition(".")[0]
            for name, module in new.items()
            if Path(module.get("__file__") or "").is_relative_to(assignment.folder) and not name.startswith("grader")
        }
        for name in new:
            if name.partition(".")[0] in ours:
                del sys.modules[name]
        sys.path[:], sys.dont_write_bytecode = before[1:]
