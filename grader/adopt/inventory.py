"""Listing an adopted suite's tests, by importing it with a blank in place of all student code."""

import importlib
import re
import traceback
import unittest
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any, get_args

from grader.adopt.sitting import Paper, Sitting
from grader.adopt.source import Source, Statement
from grader.adopt.standins import is_stand_in
from grader.errors import UserError
from grader.result import Visibility
from grader.sandbox.launcher import Launcher
from grader.sandbox.process import Fault
from grader.submission import Submission

_IMPORTED_EARLY = {"mock": "unittest.mock", "patch": "unittest.mock", "doctest": "doctest", "inspect": "inspect"}


@dataclass(frozen=True)
class Test:
    id: str
    file: str
    part: str
    name: str
    visibility: Visibility
    max_score: float

    @property
    def hidden(self) -> bool:
        return self.visibility != "visible"


class _Blank:
    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        return self

    def __iter__(self) -> Iterator[Any]:
        return iter(())

    def __mro_entries__(self, bases: object) -> None:
        raise UserError("Unsupported: a class of the tests' extends a class of the student's.")


class _DryRun(Sitting):
    blank = _Blank()

    def import_remotely(self, file: str, afresh: bool) -> Any:
        return self.blank

    def settle_statement(self, file: str, index: int, statement: Statement, error: BaseException) -> Fault | None:
        """What goes wrong with a blank says nothing, unless it keeps tests from being defined."""
        if isinstance(error, UserError) and str(self.source.folder) in str(error):
            raise error
        is_certain = isinstance(error, UserError | Fault | ImportError) or not self.modules.imported
        if not is_certain and not statement.is_class:
            return None
        cause = str(error) if isinstance(error, UserError | Fault) else traceback.format_exception_only(error)[-1]
        if isinstance(error, ModuleNotFoundError):
            cause = f"{error}. Install it, or list it under `files` in assignment.yaml if students hand it in."
        raise UserError(f"{self.source.folder / file}, line {statement.line}: {cause.strip()}")


def list_tests(source: Source, launcher: Launcher) -> tuple[list[Test], list[str]]:
    """The tests in their runner's order, and the student's modules that the suite imports at its top."""
    for word, module in _IMPORTED_EARLY.items():  # so that they can be patched
        if re.search(rf"\b{word}\b", source.text):
            importlib.import_module(module)
    paper = Paper(Submission("blank", dict.fromkeys(source.settings.files, b"")), [])
    with _DryRun(source, launcher, paper).open() as sitting:
        tests = [
            _describe(id, case, file, source) for file in source.test_files for id, case in load(source, file).items()
        ]
    if not tests:
        raise UserError(f"{source.folder / source.settings.tests} has no unittest tests in {source.settings.pattern}.")
    files = dict.fromkeys(sitting.modules.imported)
    return tests, [file.removesuffix(".py").replace("/", ".") for file in files]


def load(source: Source, file: str) -> dict[str, unittest.TestCase]:
    module = importlib.import_module(source.module_name(file))
    cases, seen = {}, Counter[str]()
    for case in _flatten(unittest.TestLoader().loadTestsFromModule(module, pattern=source.settings.pattern)):
        id = f"{file}::{type(case).__name__}.{case._testMethodName}"
        seen[id] += 1
        cases[id if seen[id] == 1 else f"{id} ({seen[id]})"] = case
    return cases


def part_name(file: str) -> str:
    stem = PurePosixPath(file).stem
    return re.sub(r"^tests?_*|[\W_]+$", "", stem, flags=re.ASCII).strip("_").replace("_", "-") or "tests"


def _flatten(suite: Any) -> Iterator[unittest.TestCase]:
    for test in suite:
        yield from [test] if isinstance(test, unittest.TestCase) else _flatten(test)


def _describe(id: str, case: unittest.TestCase, file: str, source: Source) -> Test:
    method = getattr(case, case._testMethodName)
    weight = 0 if hasattr(method, "__leaderboard_column__") else getattr(method, "__weight__", None) or 0
    visibility = getattr(method, "__visibility__", None) or source.settings.visibility
    where = f"{source.folder / file}: {case._testMethodName}"
    if is_stand_in(weight) or not isinstance(weight, int | float) or not 0 <= weight < float("inf"):
        raise UserError(f"{where}: its weight must be a number, 0 or more.")
    if visibility not in get_args(Visibility):
        raise UserError(f"{where}: its visibility must be one of {', '.join(get_args(Visibility))}.")
    name = case.shortDescription() or f"{case._testMethodName} ({type(case).__name__})"
    return Test(id, file, part_name(file), name, visibility, weight)
