"""Whose fault an exception in a test is."""

import traceback
from pathlib import Path

from grader.boundary.surroundings import Surroundings
from grader.errors import UserError
from grader.result import Kind
from grader.sandbox.process import Fault
from grader.text import shorten


def blame(error: BaseException, surroundings: Surroundings, may_be_the_answer: bool = True) -> Fault:
    """What an exception that ended a test, or a part of its set-up, says of the student's work.

    A test that trips over an answer of the wrong shape raises what a bug in the test would raise. That counts against
    the answer only because the model answer has been through the same test, and only if `may_be_the_answer`.
    """
    source = surroundings.source
    if isinstance(error, Fault):
        return error
    if fault := surroundings.fault_behind(error):
        is_absent = isinstance(error, AttributeError) and not fault.frames
        return Fault(Kind.NOT_FOUND, fault.message) if is_absent else fault
    text = shorten(str(error).replace(surroundings.workspace.top, "/autograder"), 2000)
    if isinstance(error, AssertionError):
        return Fault(Kind.WRONG, text)
    if isinstance(error, ImportError) and error.name and error.name.partition(".")[0] in source.student_names:
        if isinstance(error, ModuleNotFoundError):
            return Fault(Kind.NOT_FOUND, f"{error.name.replace('.', '/')}.py was not handed in.")
        return Fault(Kind.NOT_FOUND, f"{text.partition(' (')[0]}.".replace("cannot import name", "There is no"))
    if isinstance(error, NameError) and source.mentions(r"import +\*"):
        return Fault(Kind.NOT_FOUND, f"{text}.")
    if isinstance(error, ModuleNotFoundError):
        return Fault(Kind.ERROR, f"The tests import {error.name}, which is not installed.")
    is_a_bug = isinstance(error, UserError | MemoryError) or (type(error) is NameError and not source.is_on_gradescope)
    if may_be_the_answer and not is_a_bug:
        return Fault(Kind.WRONG, f"The test could not use what your code gave it. {type(error).__name__}: {text}")
    course_files = source.assignment.course_root or source.assignment.folder
    return Fault(Kind.ERROR, shorten(explain(error, course_files, course_files), 2000))


def explain(error: BaseException, course_files: Path, fallback: Path) -> str:
    """An exception in a course's own code, as one line that names the file."""
    if isinstance(error, UserError):
        return str(error)
    places = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
    places += [(error.filename or "", error.lineno)] if isinstance(error, SyntaxError) else []
    ours = [
        f"{file}, line {line}"
        for file, line in places
        if Path(file).is_relative_to(course_files)
        and not {"grader", "site-packages"}.intersection(Path(file).relative_to(course_files).parts)
    ]
    return f"{ours[-1] if ours else fallback}: {type(error).__name__}: {error}"
