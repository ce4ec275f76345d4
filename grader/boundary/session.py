"""A stretch of tests beside one student process. Nothing that they did to the judge's own state outlives it."""

import contextlib
import io
import os
import random
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from grader.boundary.guards import Guards
from grader.boundary.imports import Blank, FatalStatements, Imports
from grader.boundary.patches import patched
from grader.boundary.source import SuiteSource
from grader.boundary.student_side import InTheJudge, StudentSide
from grader.boundary.surroundings import Surroundings
from grader.boundary.workspace import Workspace
from grader.sandbox.inside.paths import TEMPORARY


@dataclass
class Session:
    surroundings: Surroundings
    student: StudentSide
    imports: Imports


@contextlib.contextmanager
def open_session(
    source: SuiteSource,
    handed_in: dict[str, bytes],
    parent: Path,
    student_side: Callable[[Surroundings], StudentSide],
    fatal: FatalStatements | None,
) -> Iterator[Session]:
    """Inside it, importing a file of the student's gives a stand-in. The working folder is made in `parent`."""
    workspace = Workspace(source, handed_in, parent)
    surroundings = Surroundings(source, workspace)
    with contextlib.ExitStack() as stack:
        stack.callback(workspace.remove)
        workspace.fill()
        student = student_side(surroundings)
        stack.callback(student.close)
        guards = Guards(student)
        imports = Imports(student, guards.builtins, fatal)
        stack.callback(os.chdir, os.getcwd())  # noqa: PTH109
        os.chdir(workspace.folder)
        stack.enter_context(imports.installed())
        if source.mentions("environ|setenv|putenv"):
            stack.callback(_restore_environment, dict(os.environ))
        stack.callback(sys.setrecursionlimit, sys.getrecursionlimit())
        stack.callback(random.setstate, random.getstate())
        state = [
            (tempfile, "tempdir", f"{workspace.folder}{os.sep}{TEMPORARY}"),
            *((sys, stream, io.StringIO()) for stream in ("stdin", "stdout", "stderr")),
            (sys, "argv", ["run_tests.py"]),
        ]
        stack.enter_context(patched([*state, *workspace.redirect.patches(), *guards.patches()]))
        stack.enter_context(surroundings.replacements.watching())
        stack.enter_context(guards.listening())
        stack.callback(setattr, workspace, "fetch", None)
        yield Session(surroundings, student, imports)


def open_blank_session(source: SuiteSource, parent: Path) -> contextlib.AbstractContextManager[Session]:
    """For listing a suite's tests, with a blank in place of all student code."""
    blanks = dict.fromkeys(source.student_files, b"")
    return open_session(source, blanks, parent, lambda surroundings: InTheJudge(surroundings, Blank()), None)


def _restore_environment(before: dict[str, str]) -> None:
    if os.environ != before:
        os.environ.clear()
        os.environ.update(before)
