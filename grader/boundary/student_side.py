"""What a test can reach of a submission: its modules, and its files run as programs."""

import contextlib
from dataclasses import replace
from typing import Any

from grader.boundary.connection import Connection
from grader.boundary.refusal import unsupported
from grader.boundary.stand_ins import locally
from grader.boundary.surroundings import Surroundings
from grader.result import Kind
from grader.sandbox import wire
from grader.sandbox.process import Fault
from grader.sandbox.student_code import StudentCode


class StudentSide:
    def __init__(self, surroundings: Surroundings) -> None:
        self.surroundings = surroundings

    @property
    def is_lost(self) -> bool:
        """Whether a process has ended in which the tests held something."""
        return False

    @property
    def foreign_packages(self) -> set[str]:
        """The libraries of whose objects the tests hold only stand-ins."""
        return set()

    def showing(self) -> contextlib.AbstractContextManager[None]:
        """A context in which stand-ins can be written down, and ask student code nothing."""
        return contextlib.nullcontext()

    def import_file(self, file: str, afresh: bool = False) -> Any:
        raise NotImplementedError

    def do(self, *request: Any) -> Any:
        raise self.refuse("running a file of the student's here")

    def run_program(self, file: str, arguments: tuple[str, ...], typed: bytes) -> int:
        raise self.refuse("running a program of the student's here")

    def take_seconds_on_large_values(self) -> float:
        """The judge's CPU time that has gone on keeping them in step, since this was last asked."""
        return 0

    def finish_test(self) -> None:
        pass

    def close(self) -> None:
        pass

    def refuse(self, what: str) -> Fault:
        return self.surroundings.fail(unsupported(what))


class InAProcess(StudentSide):
    """A real submission."""

    def __init__(self, surroundings: Surroundings, code: StudentCode) -> None:
        super().__init__(surroundings)
        self.code = code
        self._connection: Connection | None = None
        self._lost: list[Connection] = []
        self._modules: dict[str, Any] = {}
        workspace, source = surroundings.workspace, surroundings.source
        settings = {
            "aliases": workspace.aliases,
            "provided": source.provided,
            "libraries": source.libraries,
            "withheld": source.perhaps_needed,
            "listens_for": source.listens_for,
        }
        self._opening = wire.pack(["connect", settings])
        self._handed_in = code.submission
        code.submission = replace(code.submission, files=workspace.student_files())

    @property
    def is_lost(self) -> bool:
        return bool(self._lost) or (self._connection is not None and self._connection.is_lost)

    @property
    def foreign_packages(self) -> set[str]:
        return self._connection.exchange.foreign_packages if self._connection else set()

    def showing(self) -> contextlib.AbstractContextManager[None]:
        return locally(self._connection) if self._connection else contextlib.nullcontext()

    @property
    def connection(self) -> Connection:
        """A test that has caught a hang as a Fault goes on with a new process."""
        if self._connection and self._connection.is_lost and self.surroundings.source.catches_faults:
            self._lost.append(self._connection)
            self._connection, self._modules = None, {}
        if not self._connection:
            self._connection = Connection(self.code, self.surroundings)
            with self.surroundings.judges_turn():
                self.code.open_with(self._opening)
        return self._connection

    def import_file(self, file: str, afresh: bool = False) -> Any:
        connection = self.connection
        if afresh:
            return connection.do("import", file, True)
        if file not in self._modules:
            self._modules[file] = connection.do("import", file, False)
        return self._modules[file]

    def do(self, *request: Any) -> Any:
        return self.connection.do(*request)

    def run_program(self, file: str, arguments: tuple[str, ...], typed: bytes) -> int:
        """In a process of its own, as `python FILE` would be."""
        around = self.surroundings
        around.workspace.catch_up()
        code = StudentCode(self.code.launcher, self.code.submission, [])
        code.budget, code.forbid = self.code.budget, self.code.forbid
        code.open_with(self._opening)
        connection = Connection(code, around)
        around.note_call(file, None, (typed.decode(errors="replace"), *arguments), {})
        try:
            status = connection.do("program", file, arguments, typed)
            around.workspace.catch_up()
        finally:
            with around.judges_turn():
                code.stop()
        if type(status) is not int:
            raise around.fail(Fault(Kind.CRASHED, "It wrote to the grader's own connection."))
        return status

    def take_seconds_on_large_values(self) -> float:
        if not self._connection:
            return 0
        exchange = self._connection.exchange
        seconds, exchange.seconds_on_large_values = exchange.seconds_on_large_values, 0
        return seconds

    def finish_test(self) -> None:
        if self._connection:
            self._connection.finish_test()

    def close(self) -> None:
        """The next process will be a new one, since this one holds what the tests lent it."""
        for connection in filter(None, [self._connection, *reversed(self._lost)]):
            with locally(connection):
                connection.exchange.undo_changes()
        self.code.open_with(None)
        self.code.submission = self._handed_in
        if self._connection:
            self._connection.broken = self._connection.broken or Fault(Kind.ERROR, "The test was over.")
            self.code.abandon()


class InTheJudge(StudentSide):
    """The course's own object in place of every module of the student's: a key, or a blank while tests are listed."""

    def __init__(self, surroundings: Surroundings, module: Any) -> None:
        super().__init__(surroundings)
        self._module = module

    def import_file(self, file: str, afresh: bool = False) -> Any:
        return self._module
