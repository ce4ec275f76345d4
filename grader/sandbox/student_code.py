"""A submission's code as something to call: loaded on demand, and loaded again after a crash."""

import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any

from pydantic import Field, TypeAdapter, ValidationError

from grader.result import Kind, Note
from grader.sandbox import wire
from grader.sandbox.launcher import CAN_FORK, Launcher
from grader.sandbox.process import TICK_SECONDS, Budget, Fault, Frame, StudentProcess
from grader.submission import Submission
from grader.text import shorten

MAX_NOTES = 30
PATIENT_LOADS = 5  # after so many top-level statements have hung or crashed, demo code is no longer run at all
MAX_LOADS = 12
LARGE_ANSWER_BYTES = 20_000
JUDGED_BYTES_A_SECOND = 4_000_000  # beside the time that depends on an answer's shape, as reading it does
SLOW_SECONDS = 0.25  # demo code that takes longer is not run again once there is trouble
WHOLE_LOAD = 1.5  # times load_seconds, for all of a file's statements; demo code gets as much for all its hangs

# Text is checked by _text, since pydantic refuses the lone surrogates that student text may hold.
_Places = list[tuple[Any, Annotated[int, Field(ge=0, le=10**9)], Any]]
_REPLY = TypeAdapter(tuple[str, bytes, Any, _Places])
_FAULT = TypeAdapter(tuple[Kind, Any, _Places, Any])
_NOT_RUN = "This test was not run: the tests before it used up this part's time."
_DISK_FULL = "No space left on device"
_STUDENT_KINDS = set(Kind) - {Kind.ERROR, Kind.SKIPPED}


@dataclass(frozen=True)
class Handle:
    """An object that stays in the student process. It equals nothing but itself."""

    number: int
    type_name: str
    code: "StudentCode" = field(repr=False, compare=False)

    def __repr__(self) -> str:
        return f"<{self.type_name} object>"

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self.code.ask("use", self, args, kwargs, self.code.forbid)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return self.code.ask("attribute", self, name)


class StudentCode:
    def __init__(self, launcher: Launcher, submission: Submission, modules: Sequence[str]) -> None:
        self.submission = submission
        self.notes: list[Note] = []
        self.forbid: Sequence[str] = ()
        self.budget = Budget(launcher.limits.part_seconds, launcher.limits.wait_seconds, launcher.limits.call_seconds)
        self._launcher = launcher
        self._modules = modules
        self._with_libraries = launcher.needs_libraries(submission.files)
        self._process: StudentProcess | None = None
        self._skip: list[tuple[str, int]] = []
        self._slow: list[tuple[str, int]] = []
        self._lost_seconds = 0.0  # on loads that failed
        self._unloadable: Fault | None = None
        self._hidden = self._has_seen_hidden = False
        self._reseed = True
        self.printed = ""  # by the test under way

    def begin_test(self, hidden: bool) -> None:
        if self._has_seen_hidden and not hidden:
            self.stop()
        self._hidden, self._reseed, self.printed = hidden, True, ""

    def call(self, name: str, args: Sequence[Any], kwargs: dict[str, Any]) -> Any:
        reseed, self._reseed = self._reseed, False
        return self.ask("call", name, list(args), kwargs, self.forbid, reseed)

    def ask(self, operation: str, *arguments: Any) -> Any:
        """One operation of the agent's. Raises Fault when student code gives no answer."""
        request = wire.pack([operation, *arguments], _handle_fields)
        process = self.start()
        self._has_seen_hidden |= self._hidden
        process.send(request, self.budget)
        reply, started = self._receive(process, self.budget), time.process_time()
        try:
            return self._read_reply(process, reply)
        finally:  # a huge answer takes no time to make and much to judge, so it is paid for
            if (size := sum(len(item) for item in reply if isinstance(item, bytes))) > LARGE_ANSWER_BYTES:
                self.budget.cpu -= size / JUDGED_BYTES_A_SECOND + 2 * (time.process_time() - started)

    def start(self) -> StudentProcess:
        if self.budget.spent:
            raise Fault(Kind.TOO_SLOW, _NOT_RUN)
        while not (self._process and self._process.alive):
            if self._unloadable:
                raise self._unloadable
            self._load()
        return self._process

    def abandon(self) -> None:
        """Ends the process as a crash would: loading it again is charged to the budget."""
        if self._process and self._process.alive:
            self._process.stop()

    def stop(self) -> None:
        self.abandon()
        self._process, self._has_seen_hidden = None, False

    def traceback(self, fault: Fault) -> str:
        place = self.submission.place
        frames = [
            f"{place(file, line)}, in {name}\n    {self._source(file, line)}" for file, line, name in fault.frames
        ]
        return "\n".join(dict.fromkeys(frames))

    def _load(self) -> None:
        """One try. A statement that hangs or kills the process is left out of the next."""
        limits = self._launcher.limits
        restarting = self._process is not None
        self.stop()
        process = self._process = StudentProcess(self._launcher, self.submission.files, self._with_libraries)
        whole = WHOLE_LOAD * limits.load_seconds
        # Or code that crashes on every call could spend its load time again and again. Without a fork server the
        # time goes on libraries, and is not taken from diagnosis.
        is_charged = restarting or (self.budget.hurried and CAN_FORK)
        allowed = min(whole, max(self.budget.cpu, 1)) if is_charged else whole
        budget = Budget(allowed, limits.wait_seconds, limits.load_seconds)
        left_out = self._slow[:] if restarting or self._lost_seconds or self.budget.hurried else []
        skip_demos = len(self._skip) >= PATIENT_LOADS or self._lost_seconds >= whole
        statement, left = None, budget.cpu + budget.wait
        try:
            process.send(wire.pack(["load", self._modules, self._skip, skip_demos, left_out]), budget)
            while True:
                message = self._receive(process, budget)
                if statement and left - (budget.cpu + budget.wait) > SLOW_SECONDS and statement not in self._slow:
                    self._slow.append(statement)
                if message[0] != "at":
                    break
                if [type(item) for item in message] != [str, str, int, bool] or not 0 < message[2] < 10**9:
                    raise process.broke_protocol()
                process.restart_clock(budget)
                statement, left = (message[1], message[2]), budget.cpu + budget.wait
                budget.per_call = limits.load_seconds / (4 if message[3] and self._skip else 1)
            self._read_reply(process, message)
        except Fault as fault:
            self.stop()
            if budget.cpu <= 0 and allowed < whole:
                self._process, self.budget.cpu = process, 0
                raise Fault(Kind.TOO_SLOW, _NOT_RUN) from None
            self._lost_seconds += max(allowed - budget.cpu, TICK_SECONDS)
            if budget.spent and self._slow and not left_out:
                pass  # the lines before this one took the time
            elif statement is None or len(self._skip) >= MAX_LOADS:
                self._unloadable = Fault(fault.kind, f"Your file could not be loaded. {fault.message}", fault.frames)
            else:
                self._skip.append(statement)
                self._note(*statement, f"This line was skipped when the file was loaded. {fault.message}")
        if is_charged:
            self.budget.cpu -= allowed - budget.cpu
            self.budget.wait -= limits.wait_seconds - budget.wait

    def _receive(self, process: StudentProcess, budget: Budget) -> list[Any]:
        try:
            message = wire.unpack(process.receive(budget))
        except wire.BadMessage:
            message = None
        if not isinstance(message, list) or not message:
            raise process.broke_protocol()
        return message

    def _read_reply(self, process: StudentProcess, message: list[Any]) -> Any:
        try:
            status, body, printed, notes = _REPLY.validate_python(message)
            if any(_DISK_FULL in _text(note) for _, _, note in notes):
                process.require_room()
            self.printed = shorten(self.printed + _text(printed), self._launcher.limits.output_characters)
            for file, line, note in () if self._has_seen_hidden else notes:
                self._note(_text(file), line, _text(note))
            if status == "ok":
                return wire.unpack(body, lambda number, name: Handle(int(number), _text(name), self))
            kind, why, frames, exception = _FAULT.validate_python(wire.unpack(body))
        except ValidationError:
            raise process.broke_protocol() from None
        except wire.BadMessage as error:
            raise Fault(Kind.WRONG, f"Your answer {error}.") from None
        if kind not in _STUDENT_KINDS:
            raise process.broke_protocol()
        if _DISK_FULL in _text(why):
            process.require_room()
        if exception == "MemoryError":
            process.stop()
        places: list[Frame] = [(_text(file), line, _text(name)) for file, line, name in frames[-8:]]
        raise Fault(kind, _text(why), places, _text(exception))

    def _note(self, file: str, line: int, message: str) -> None:
        if len(self.notes) < MAX_NOTES:
            note = Note(message, self.submission.place(_text(file), line), self._source(file, line))
            self.notes += [] if note in self.notes else [note]

    def _source(self, file: str, line: int) -> str:
        lines = self.submission.files.get(file, b"").splitlines()
        return shorten(lines[line - 1].decode("utf-8-sig", "replace").strip(), 200) if 0 < line <= len(lines) else ""


def _text(value: object) -> str:
    return shorten(value, 2000) if isinstance(value, str) else ""


def _handle_fields(item: object) -> Iterable[int]:
    if not isinstance(item, Handle):
        raise TypeError(f"a {type(item).__name__} cannot be sent to student code: only plain data can")
    return [item.number]
