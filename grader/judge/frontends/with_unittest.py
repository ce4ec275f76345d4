"""Finding and running tests as unittest would."""

import fnmatch
import importlib
import re
import sys
import unittest
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import PurePosixPath
from typing import Any

from grader.boundary.refusal import unsupported
from grader.boundary.session import Session
from grader.boundary.source import AdoptedSource
from grader.judge.scoring import forget_last_run
from grader.judge.test import Ending, Test
from grader.sandbox.launcher import LaunchError


def test_files(source: AdoptedSource, folder: str) -> Iterator[str]:
    """In the order of unittest's discovery."""
    for child in sorted(path.name for path in (source.folder / folder).iterdir()):
        name = str(PurePosixPath(folder, child))
        if f"{name}/__init__.py" in source.texts:
            yield from test_files(source, name)
        elif name in source.texts and child[:-3].isidentifier() and fnmatch.fnmatch(child, source.settings.pattern):
            yield name


def load(source: AdoptedSource, file: str) -> dict[str, unittest.TestCase]:
    """A file's tests, by their ids."""
    is_relative = re.search(r"^\s*from +\.", source.texts[file], re.MULTILINE)
    name = file if is_relative else file.removeprefix(f"{source.settings.tests}/")
    module = importlib.import_module(name.removesuffix(".py").replace("/", "."))
    cases, seen = {}, Counter[str]()
    for case in _flatten(unittest.TestLoader().loadTestsFromModule(module, pattern=source.settings.pattern)):
        id = f"{file}::{type(case).__name__}.{case._testMethodName}"
        seen[id] += 1
        cases[id if seen[id] == 1 else f"{id} ({seen[id]})"] = case
    return cases


def _flatten(suite: Any) -> Iterator[unittest.TestCase]:
    for test in suite:
        yield from [test] if isinstance(test, unittest.TestCase) else _flatten(test)


class _Listener(unittest.TestResult):
    """Keeps exceptions as they are: formatting a traceback would cost more than the test."""

    def __init__(self, ending: Ending) -> None:
        super().__init__()
        self._ending = ending
        ending.earns_nothing = True  # gradescope-utils reports only a success, an error or a failure

    def addSuccess(self, test: Any) -> None:
        self._ending.earns_nothing = False

    def addError(self, test: Any, err: Any) -> None:
        self._ending.earns_nothing = False
        self.addSubTest(test, None, err)

    addFailure = addError

    def addSubTest(self, test: Any, subtest: Any, err: Any) -> None:
        if err and self._ending.error is None:
            self._ending.error = err[1]

    def addSkip(self, test: Any, reason: str) -> None:
        self._ending.skipped = str(reason)

    def addExpectedFailure(self, test: Any, err: Any = None) -> None:
        self._ending.skipped = "This test is marked as an expected failure."

    addUnexpectedSuccess = addExpectedFailure


class UnittestDriver:
    def __init__(self, source: AdoptedSource, session: Session, known: set[str]) -> None:
        self._source, self._session, self._known = source, session, known
        self._cases: dict[str, dict[str, unittest.TestCase]] = {}
        self._unloadable: dict[str, Ending] = {}
        self._open: list[tuple[Any, Ending | None]] = []  # the module and the class that are set up, or failed to be

    def leave_for(self, test: Test | None) -> None:
        case = test and self._cases.get(test.file, {}).get(test.id)
        owners = _owners(case) if case else ()
        while [owner for owner, _ in self._open] != list(owners[: len(self._open)]):
            owner, failure = self._open.pop()
            is_class = isinstance(owner, type)
            if not failure and not getattr(owner, "__unittest_skip__", False):
                self._attempt(getattr(owner, "tearDownClass" if is_class else "tearDownModule", lambda: None))
            self._attempt(owner.doClassCleanups if is_class else unittest.case.doModuleCleanups)

    def run(self, test: Test) -> Ending:
        if failure := self._load(test) or self._set_up(self._cases[test.file][test.id]):
            return failure
        case = self._cases[test.file][test.id]
        ending = Ending(getattr(case, case._testMethodName))
        forget_last_run(ending.function)
        sys.stdout.seek(0)  # what the set-up printed is not this test's
        sys.stdout.truncate()
        case.run(_Listener(ending))
        return ending

    def _load(self, test: Test) -> Ending | None:
        """Imports the test's file, unless that is done. Gives the test's ending if it cannot be had."""
        file = test.file
        changing = f"which tests {file} has depends on student code"
        if file not in self._cases:
            cases = self._cases[file] = {}
            if failure := self._attempt(lambda: cases.update(load(self._source, file))):
                self._unloadable[file] = failure
            elif not self._known.issuperset(cases):
                self._unloadable[file] = Ending(error=unsupported(changing))
        if file in self._unloadable or test.id in self._cases[file]:
            return self._unloadable.get(file)
        return Ending(error=self._session.imports.first_faults.get(file, unsupported(changing)))

    def _set_up(self, case: unittest.TestCase) -> Ending | None:
        """The test's module and class, unless that is done."""
        for depth, owner in enumerate(_owners(case)):
            if depth == len(self._open):
                is_skipped = getattr(owner, "__unittest_skip__", False)
                set_up = None if is_skipped else getattr(owner, "setUpClass" if depth else "setUpModule", None)
                self._open.append((owner, set_up and self._attempt(set_up)))
            if failure := self._open[depth][1]:
                return failure
        return None

    def _attempt(self, action: Callable[[], Any]) -> Ending | None:
        try:
            action()
        except unittest.SkipTest as reason:
            return Ending(skipped=str(reason))
        except (KeyboardInterrupt, LaunchError):
            raise
        except BaseException as error:
            return Ending(error=error)
        faults = self._session.surroundings.faults
        return Ending(error=faults[0]) if faults else None


def _owners(case: unittest.TestCase) -> tuple[Any, ...]:
    return sys.modules.get(type(case).__module__), type(case)
