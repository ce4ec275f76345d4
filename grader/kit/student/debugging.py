"""Plain pytest in a kit. The student's code runs in pytest's own process, so breakpoints and --pdb reach it."""

import contextlib
import importlib
import os
import sys
import tempfile
import warnings
from collections.abc import Generator
from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import Any

import pytest

from grader.errors import UserError
from grader.files import write_atomically
from grader.judge.frontends.plugin import SuitePlugin
from grader.kit.student.work import Kit, read_work
from grader.sandbox import wire
from grader.sandbox.inside.actions import script_output
from grader.sandbox.inside.agent import seed
from grader.sandbox.inside.loader import StudentFiles
from grader.suite.answers import RECORD_NAME, RecordedAnswers
from grader.suite.oracle import answer_with
from grader.suite.student import Call, Sitting, sittings


def pytest_configure(config: pytest.Config) -> None:
    try:
        kit = Kit.find(config.rootpath)
        answers = RecordedAnswers(kit.folder / RECORD_NAME)
        config.pluginmanager.register(SuitePlugin(kit.assignment, answers, kit.assignment.parts))
        config.pluginmanager.register(InProcess(kit))
    except UserError as error:
        raise pytest.UsageError(str(error)) from None


class InProcess:
    def __init__(self, kit: Kit) -> None:
        self._kit = kit
        self._work = read_work(kit)
        self._cleanup = contextlib.ExitStack()
        self._files = self._install_loader()
        sittings.append(Sitting(lambda: self._module, lambda tests: [map(self._answer, calls) for calls in tests]))
        self._cleanup.callback(sittings.pop)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call(self, item: pytest.Item) -> Generator[None, None, None]:
        __tracebackhide__ = True
        function = getattr(item, "function", self)
        vars(function).pop("__score__", None)
        sittings[-1].last_call = None
        seed()
        try:
            yield
        except AssertionError as error:
            if call := sittings[-1].last_call:
                item.add_report_section("call", "input", str(call))
            raise error
        if (score := vars(function).get("__score__")) is not None and score < function.__weight__ - 1e-9:  # type: ignore[union-attr]
            pytest.fail(f"This earned {score:g} of the test's {function.__weight__:g}.", pytrace=False)  # type: ignore[union-attr]

    def pytest_unconfigure(self) -> None:
        self._cleanup.close()

    def _answer(self, call: Call) -> Any:
        __tracebackhide__ = True
        name, sittings[-1].last_call = call.function, call
        if name.endswith(".py"):
            return wire.pack_answer(script_output(name, *call.args))
        if not hasattr(self._module, name):
            why = "Line {1}: {2}".format(*self._files.unloaded[name]) if name in self._files.unloaded else ""
            pytest.fail(f"{self._work.homework} defines no function called {name}. {why}", pytrace=False)
        return wire.pack_answer(answer_with(getattr(self._module, name), call))

    def _install_loader(self) -> StudentFiles:
        """The grader's own, so that a syntax error costs one function here too."""
        folder = self._kit.folder
        if self._work.homework != self._kit.assignment.settings.file:  # a notebook, say, which is no file to import
            folder = Path(self._cleanup.enter_context(tempfile.TemporaryDirectory()))
            for name, content in self._work.submission.files.items():
                write_atomically(folder / name, content)
        files = StudentFiles(str(folder), [], skip_demos=False)
        files.names &= {Path(name).parts[0].removesuffix(".py") for name in self._work.submission.files}
        files.install()
        self._cleanup.callback(sys.meta_path.remove, files)
        return files

    @cached_property
    def _module(self) -> ModuleType:
        self._cleanup.callback(os.chdir, Path.cwd())
        os.chdir(self._kit.folder)
        module = importlib.import_module(self._kit.assignment.module)
        for file, line, message in self._files.notes:
            warnings.warn(f"{self._work.submission.place(file, line)}: {message}", stacklevel=1)
        return module
