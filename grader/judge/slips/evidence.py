"""What is known of one failing example, and the means to learn more by trying it on edited code."""

import ast
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from grader.course import Assignment
from grader.judge.slips.source import SourceFile, lines_of, names_read
from grader.result import Failure, Note
from grader.sandbox.inside import parsing, stubs
from grader.sandbox.process import Fault
from grader.submission import Submission

MAX_FILES = 20
MAX_FILE_BYTES = 300_000
MAX_RETRIES = 5


@dataclass(frozen=True)
class ExampleRun:
    """How one example went."""

    failure: Failure | None  # None if it passed
    function: str = ""  # the student's function that it called last, if that is known
    fault: Fault | None = None
    printed: str = ""


Retry = Callable[[Submission], ExampleRun]


class Slip(NamedTuple):
    id: str
    message: str
    hint: str = ""


class Line(NamedTuple):
    file: SourceFile
    number: int

    def __str__(self) -> str:
        return self.file.quote(self.number)


class Function(NamedTuple):
    file: SourceFile
    node: ast.FunctionDef


class Evidence:
    def __init__(
        self, submission: Submission, notes: Sequence[Note], attempt: ExampleRun, retry: Retry, assignment: Assignment
    ) -> None:
        assert attempt.failure
        self.failure = attempt.failure
        self.fault = attempt.fault
        self.owner, _, self.name = attempt.function.rpartition(".")  # a method has its class for an owner
        self.printed = attempt.printed
        self.asked = {name for part in assignment.settings.parts.values() for name in part.functions}
        self._assignment = assignment
        self.exception = attempt.fault.exception if attempt.fault else ""
        self.error = attempt.fault.message if attempt.fault and self.exception else ""  # such as "KeyError: 'a'"
        self.values = dict(attempt.fault.values if attempt.fault else ())
        self._notes = notes
        self._retry = retry
        self._retries = 0
        readable = [name for name, data in submission.files.items() if len(data) <= MAX_FILE_BYTES]
        self.files = [SourceFile(submission, name) for name in readable if name.endswith(".py")][:MAX_FILES]

    def retry(self, edited: Submission) -> ExampleRun:
        """Past the limit, the edit is taken to have changed nothing."""
        self._retries += 1
        return self._retry(edited) if self._retries <= MAX_RETRIES else ExampleRun(self.failure)

    @cached_property
    def crash(self) -> Line | None:
        """The student's line on which the exception was raised."""
        for name, line, _ in self.fault.frames[-1:] if self.fault and self.exception else ():
            return next((Line(file, line) for file in self.files if file.name == name), None)
        return None

    @cached_property
    def home(self) -> SourceFile | None:
        """The file that defines the called function, or ought to. The homework's own file comes first."""
        definition = re.compile(rf"\b(def|class)\s+{re.escape(self.name)}\b")
        imported = [file for file in self.files[1:] if _module_name(file) in self.files[0].text]
        holders = [file for file in [*self.files[:1], *imported] if definition.search(file.text)]
        return next(iter(holders or self.files), None)

    @cached_property
    def function(self) -> Function | None:
        return self._graded_definition(self.name, self.home, self.owner) if self.home else None

    @cached_property
    def reached(self) -> list[Function]:
        """The called function and those that it may lead to; all of them, if it is not known."""
        if not self.function:
            return [Function(file, node) for file in self.files for node in file.functions]
        found = [self.function]
        for file, node in found:  # grows
            attributes = {each.attr for each in ast.walk(node) if isinstance(each, ast.Attribute)}
            inner = [Function(file, each) for each in file.functions if each.lineno in lines_of(node)]
            for name in sorted(names_read(node) | attributes):
                named = (self._graded_definition(name, each) for each in [file, *self.files])
                inner += [function for function in named if function][:1]
                inner += [Function(file, each) for each in _methods(file) if each.name == name]
            found += [function for function in dict.fromkeys(inner) if function not in found]
        return found

    @cached_property
    def starter_parameters(self) -> list[str]:
        """Those of the called function, as the starter names them. Empty if it does not."""
        starter = self._assignment.folder / "starter" / self._assignment.settings.file
        source = parsing.decode(self._assignment.read(starter)) if starter.is_file() else ""
        header = re.search(rf"^def {re.escape(self.name)}\(.*?\)[^():]*:$", source, re.MULTILINE | re.DOTALL)
        for node in parsing.parse(f"{header[0]} pass")[0] if header else ():
            if isinstance(node, ast.FunctionDef):
                return [each.arg for each in node.args.args]
        return []

    def note_on(self, file: SourceFile, statement: ast.stmt) -> Note | None:
        """What the loader said of a top-level statement that failed."""
        places = {file.place(line) for line in lines_of(statement)}
        return next((note for note in self._notes if note.place in places and "skipped" in note.message), None)

    @staticmethod
    def _graded_definition(name: str, file: SourceFile, owner: str = "") -> Function | None:
        definitions = file.definitions(name, owner)
        written = [each for each in definitions if not stubs.is_stub(each)]
        return Function(file, (written or definitions)[-1]) if definitions else None


def _module_name(file: SourceFile) -> str:
    return file.name.rpartition("/")[2].removesuffix(".py")


def _methods(file: SourceFile) -> list[ast.FunctionDef]:
    classes = [each for each in file.statements if isinstance(each, ast.ClassDef)]
    return [each for owner in classes for each in owner.body if isinstance(each, ast.FunctionDef)]
