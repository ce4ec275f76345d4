"""One execution of an adopted suite's modules, beside one student process. Nothing of it outlives it."""

import builtins
import contextlib
import io
import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from importlib.machinery import BuiltinImporter, FrozenImporter
from typing import Any

from grader.adopt.connection import Connection
from grader.adopt.guards import Guards
from grader.adopt.modules import Modules
from grader.adopt.patches import TestPatches, patched
from grader.adopt.source import GRADESCOPE_SOURCE, GRADESCOPE_SUBMISSION, Source, Statement
from grader.adopt.workspace import Workspace
from grader.result import Kind
from grader.sandbox import wire
from grader.sandbox.inside.shared_state import START_FILE, TEMPORARY
from grader.sandbox.launcher import Launcher
from grader.sandbox.process import Budget, Fault
from grader.sandbox.student_code import StudentCode
from grader.submission import Submission
from grader.text import shorten


@dataclass
class Paper:
    """A submission, and what its sittings have learned of it."""

    submission: Submission
    preload: list[str]  # the modules that the suite imports at its top
    model_text: str = ""
    fatal_statements: dict[tuple[str, int], Fault] = field(default_factory=dict)  # the suite's, that lost a process
    code: StudentCode | None = None  # which knows the lines of it that cannot be loaded


class Sitting:
    blank: Any = None  # see inventory.py

    def __init__(self, source: Source, launcher: Launcher, paper: Paper) -> None:
        self.source, self.fatal_statements = source, paper.fatal_statements
        self.faults: list[Fault] = []  # of the test under way, which cannot undo them by catching them
        self.broke_between_tests = False  # then the test under way deserves another try
        self.workspace = Workspace(source, paper.submission.files, launcher.private)
        self.patches = TestPatches(source)
        self.modules = Modules(self)
        self._launcher, self._paper = launcher, paper
        self._guards = Guards(self)
        self.own_builtins = self._guards.builtins
        submission = self._as_loaded()
        modules = [name for name in paper.preload if f"{name.replace('.', '/')}.py" in submission.files]
        paper.code = paper.code or StudentCode(launcher, submission, modules)
        paper.code.submission = submission
        self.connection = Connection(self, paper.code)

    @contextlib.contextmanager
    def open(self) -> Iterator["Sitting"]:
        workspace, modules = self.workspace, self.modules
        with contextlib.ExitStack() as stack:
            stack.callback(workspace.remove)
            workspace.fill()
            stack.callback(self._disconnect)
            stack.callback(os.chdir, os.getcwd())  # noqa: PTH109
            os.chdir(workspace.source)
            stack.enter_context(self._own_imports())
            stack.callback(_restore_environment, dict(os.environ))
            stack.callback(sys.setrecursionlimit, sys.getrecursionlimit())
            stack.callback(random.setstate, random.getstate())
            state = [(tempfile, "tempdir", f"{workspace.source}{os.sep}{TEMPORARY}"), (sys, "stdin", io.StringIO())]
            state += [(sys, "stdout", io.StringIO()), (sys, "stderr", io.StringIO()), (sys, "argv", ["run_tests.py"])]
            stack.enter_context(patched([*state, *workspace.redirect.patches(), *modules.patches()]))
            stack.enter_context(patched(self._guards.patches()))
            stack.enter_context(patched(self.patches.patches()))
            stack.callback(self.patches.stop_all)
            stack.enter_context(self._guards.listening())
            yield self

    def begin_test(self, hidden: bool, budget: Budget) -> None:
        self.faults = []
        self.connection.begin_test()
        self.connection.code.begin_test(hidden)
        self.connection.code.budget = budget

    def fail(self, fault: Fault) -> Fault:
        self.faults.append(fault)
        return fault

    @contextlib.contextmanager
    def as_the_judge(self) -> Iterator[None]:
        before, self._guards.suspended = self._guards.suspended, True
        try:
            if undone := self.patches.undone():
                with patched(undone):
                    yield
            else:
                yield
        finally:
            self._guards.suspended = before

    def import_remotely(self, file: str, afresh: bool) -> Any:
        return self.connection.do("import", file, afresh)

    def run_program(self, file: str, arguments: tuple[str, ...], typed: bytes) -> int:
        connection = Connection(self, StudentCode(self._launcher, self._as_loaded(), []))
        connection.code.budget = self.connection.code.budget
        try:
            return int(connection.do("program", file, arguments, typed))
        finally:
            with self.as_the_judge():
                connection.code.stop()

    def file_with_text(self, text: object) -> str | None:
        for name, content in self.workspace.student_files().items() if isinstance(text, str) else ():
            if name.endswith(".py") and content.decode(errors="replace").split() == str(text).split():
                return name
        return None

    def means_builtin(self, name: str) -> bool:
        model = self._paper.model_text
        return hasattr(builtins, name) and bool(model) and f"def {name}(" not in model

    def settle_statement(self, file: str, index: int, statement: Statement, error: BaseException) -> Fault | None:
        """Why the names that a top-level statement of the suite should have defined are missing."""
        fault = self.as_fault(error)
        if self.connection.broken and fault.kind is not Kind.ERROR:
            if not self.broke_between_tests and (file, index) not in self.fatal_statements:
                self.fatal_statements[file, index], self.broke_between_tests = fault, True
            raise self.connection.broken
        if fault.kind is Kind.ERROR:
            raise self.fail(fault)
        self.faults.clear()
        return fault

    def as_fault(self, error: BaseException) -> Fault:
        """What an exception that ended a test, or a part of its set-up, says of the student's work."""
        if isinstance(error, Fault):
            return error
        if id(error) in self.connection.raised:
            text, frames = self.connection.raised[id(error)]
            kind = Kind.NOT_ATTEMPTED if isinstance(error, NotImplementedError) else Kind.CRASHED
            return Fault(Kind.NOT_FOUND if isinstance(error, AttributeError) and not frames else kind, text, frames)
        text = shorten(str(error).replace(self.workspace.top, "/autograder"), 2000)
        if isinstance(error, AssertionError):
            return Fault(Kind.WRONG, text)
        if isinstance(error, ModuleNotFoundError) and error.name:
            if error.name.partition(".")[0] not in self.modules.student_names:
                return Fault(Kind.ERROR, f"The tests import {error.name}, which is not installed.")
            return Fault(Kind.NOT_FOUND, f"{error.name.replace('.', '/')}.py was not handed in.")
        if isinstance(error, ImportError | NameError):
            return Fault(Kind.NOT_FOUND, f"{text.partition(' (/')[0]}.".replace("cannot import name", "There is no"))
        return Fault(Kind.WRONG, f"The test could not use what your code gave it. {type(error).__name__}: {text}")

    def _as_loaded(self) -> Submission:
        workspace, source = self.workspace, self.source
        aliases = [GRADESCOPE_SOURCE, GRADESCOPE_SUBMISSION, workspace.source, workspace.submission]
        files = workspace.student_files()
        files[START_FILE] = wire.pack([aliases, source.provided, source.libraries, source.perhaps_needed])
        return replace(self._paper.submission, files=files)

    def _disconnect(self) -> None:
        if not self.connection.broken:
            self.connection.code.stop()

    @contextlib.contextmanager
    def _own_imports(self) -> Iterator[None]:
        """While it lasts, the suite's and the student's modules come before any others of their names."""
        top, source = self.workspace.top, self.workspace.source
        names = self.modules.student_names | self.source.top_names
        hidden = {name: sys.modules.pop(name) for name in names.intersection(sys.modules)}
        before = set(sys.modules)
        sys.modules.setdefault("subprocess32", subprocess)  # its name in suites written for Python 2
        finders = [BuiltinImporter, FrozenImporter, self.modules, *sys.meta_path]
        path = [os.path.join(source, self.source.settings.tests), source, *sys.path]  # noqa: PTH118
        try:
            with patched([(sys, "path", path), (sys, "meta_path", finders), (sys, "dont_write_bytecode", True)]):
                yield
        finally:
            for name in sys.modules.keys() - before:
                is_ours = name.partition(".")[0] in names or name in self.source.module_names
                if is_ours or str(getattr(sys.modules[name], "__file__", "")).startswith((top, "/autograder")):
                    del sys.modules[name]
            sys.modules.update(hidden)
            for entry in [entry for entry in sys.path_importer_cache if entry.startswith((top, "."))]:
                del sys.path_importer_cache[entry]


def _restore_environment(before: dict[str, str]) -> None:
    if os.environ != before:
        os.environ.clear()
        os.environ.update(before)
