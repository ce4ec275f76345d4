"""A submission's code as something to call: loaded on demand, and loaded again after a crash."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from grader.result import Kind, Note
from grader.sandbox import wire
from grader.sandbox.budget import Budget
from grader.sandbox.launcher import CAN_FORK, Launcher
from grader.sandbox.process import TICK_SECONDS, Fault, Frame, StudentProcess
from grader.submission import Submission
from grader.text import shorten

MAX_NOTES = 30
PATIENT_LOADS = 5  # after so many top-level statements have hung or crashed, demo code is no longer run at all
MAX_LOADS = 12
EXPERIMENT_CALLS = 2  # an experiment on edited code gets the time of so many calls
SLOW_SECONDS = 0.25  # demo code that takes longer is not run again once there is trouble
WHOLE_LOAD = 1.5  # times load_seconds, for all of a file's statements; demo code gets as much for all its hangs
PACKED_BYTES_A_SECOND = 500_000  # at the slowest; the student is not charged for it

_DISK_FULL = "No space left on device"
_STUDENT_KINDS = {kind.value: kind for kind in Kind if kind not in (Kind.ERROR, Kind.SKIPPED)}

AnyCall = Sequence[Any]  # a function's name, its args, its kwargs, and the calls of methods that follow
Packed = bytes | Fault  # an answer as it came, or why none did


class Reply(NamedTuple):
    status: str
    body: Any
    seconds: float
    output: str
    errors: str


class StudentCode:
    def __init__(self, launcher: Launcher, submission: Submission, modules: Sequence[str]) -> None:
        self.launcher = launcher
        self.submission = submission
        self.modules = modules  # imported when a process starts
        self.notes: list[Note] = []
        self.forbid: Sequence[str] = ()
        self.budget = Budget(launcher.limits.call_seconds, launcher.limits.part_seconds)
        self.printed = ""  # by the test under way
        self.requests = 0  # so far. What is known of the student's objects holds until the next.
        self.losses = 0  # of a process, so far
        self._with_libraries = launcher.needs_libraries(submission.files)
        self._draws = self._with_libraries or any(b"random" in content for content in submission.files.values())
        self._process: StudentProcess | None = None
        self._opening: bytes | None = None
        self._is_owed_replies = False
        self._skip: list[tuple[str, int]] = []
        self._slow: list[tuple[str, int]] = []
        self._skips_demos = False
        self._load_seconds = 0.0  # of the last load, without its slow demo code
        self._lost_seconds = 0.0  # on loads that failed
        self._unloadable: Fault | None = None
        self._hidden = self._has_seen_hidden = False
        self._reseed = True

    def edited(self, submission: Submission) -> "StudentCode":
        """The same code with changes, for a short experiment in a new process."""
        code = StudentCode(self.launcher, submission, self.modules)
        code.forbid = self.forbid
        code.budget = Budget(self.budget.per_call, total=EXPERIMENT_CALLS * self.budget.per_call)
        code._skips_demos = bool(self._skip or self._slow)  # the lines that hung or were slow may have moved
        return code

    def begin_test(self, hidden: bool) -> None:
        if self._has_seen_hidden and not hidden:
            self.stop()
        self._hidden, self._reseed, self.printed = hidden, True, ""

    def call(self, name: str, args: Sequence[Any], kwargs: dict[str, Any], then: Sequence[AnyCall] = ()) -> Any:
        """The answer, as plain data. Raises Fault when student code gives none."""
        [[packed]] = self._answers([[(name, args, kwargs, then)]], self.take_reseed())
        answer = unpacked(packed)
        if isinstance(answer, Fault):
            raise answer
        return answer

    def call_many(self, calls: Sequence[AnyCall]) -> Iterator[Any]:
        """The answer or the Fault for each call, as if each were a test of its own."""
        for [packed] in self.answer_tests([[call] for call in calls]):
            yield unpacked(packed)

    def answer_tests(self, tests: Sequence[Sequence[AnyCall]]) -> Iterator[list[Packed]]:
        """The answers to each test's calls, which end at the first Fault. Sending all together is much quicker."""
        answers = self._answers(tests, self._draws)
        for _ in tests:
            self.printed = ""
            yield next(answers)

    def lines_run(self, calls: Sequence[AnyCall]) -> list[set[tuple[str, int]]]:
        """For each call, the files and lines that it runs. Together they get the time of one call. Raises Fault."""
        process = self.start()
        process.allow(self.budget.per_call)
        self.begin_request()
        process.send(wire.pack(["trace", list(map(_as_sent, calls))]))
        try:
            traces = zip(calls, self.receive(process).body, strict=True)
            return [{(_text(file), _line(line)) for file, line in lines} for _, lines in traces]
        except (TypeError, ValueError):
            raise process.broke_protocol() from None

    def quote(self, file: str, line: int) -> str:
        return f"{self.submission.place(file, line)}: `{self._source(file, line)}`"

    def take_reseed(self) -> bool:
        """Whether this is the first call of a test, before which the student's random numbers start afresh."""
        reseed, self._reseed = self._reseed, False
        return reseed and self._draws

    def open_with(self, request: bytes | None) -> None:
        """Sends a request that has no reply to the running process, and to each later one before it loads."""
        self._opening = request
        if request and self._process and self._process.alive:
            self._process.send(request)

    def start(self) -> StudentProcess:
        """The process, ready for a request."""
        if self._is_owed_replies:
            self.abandon()
        while not (self._process and self._process.alive):
            if self._unloadable:
                raise self._unloadable
            self._load()
        return self._process

    def begin_request(self) -> None:
        self.requests += 1
        self._has_seen_hidden |= self._hidden

    def time_for(self, function: str) -> float:
        """The seconds for its next call. Raises Fault if it is no longer called."""
        if seconds := self.budget.limit(function):
            return seconds
        raise Fault(Kind.TOO_SLOW, f"This was not run, since {function} had to be stopped so many times before.")

    def receive(self, process: StudentProcess) -> Reply:
        message = self._message(process)
        if message == ["packing"]:
            process.allow(self.launcher.limits.result_mb * 1e6 / PACKED_BYTES_A_SECOND)
            message = self._message(process)
        return self._as_reply(process, message)

    def charge(self, process: StudentProcess, function: str, seconds: float, allowed: float, before: float = 0) -> None:
        """The process times its own calls too, so that a verdict does not depend on when we happened to look."""
        if before + seconds > allowed:
            process.allow(allowed)
            raise process.too_slow(before + seconds)
        self.budget.answered(function, seconds, process.asleep, before)

    def note_loss(self, process: StudentProcess, function: str, fault: Fault) -> None:
        """A call has ended in the loss of its process."""
        self.losses += 1
        self.budget.lost_process(function, process.seconds_lost + self._load_seconds, fault.kind is Kind.TOO_SLOW)

    def as_fault(self, process: StudentProcess, details: Any) -> Fault:
        """What the student process says went wrong."""
        try:
            kind, message, frames, exception, values = details
            places: list[Frame] = [(_text(file), _line(line), _text(name)) for file, line, name in frames[-8:]]
            named = [(_text(name), _text(value)) for name, value in values[:20]]
            fault = Fault(_STUDENT_KINDS[kind], _text(message), places, _text(exception), named)
        except (TypeError, ValueError, KeyError):
            return process.broke_protocol()
        if _DISK_FULL in fault.message:
            process.require_room()
        if exception == "MemoryError":
            process.stop()
        return fault

    def abandon(self) -> None:
        """Ends the process as a crash would."""
        self._is_owed_replies = False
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

    def _answers(self, tests: Sequence[Sequence[AnyCall]], reseed: bool) -> Iterator[list[Packed]]:
        """When the process is lost, a new one gets the tests that are left."""
        done = 0
        while done < len(tests):
            try:
                for call in tests[done]:
                    self.time_for(_function(call))
                batch = list(takewhile(self._may_run, tests[done:]))
                process = self.start()
                request = wire.pack(["answer", [list(map(_as_sent, calls)) for calls in batch], self.forbid, reseed])
                process.allow(self.budget.per_call, grace := len(request) / PACKED_BYTES_A_SECOND)
                self.begin_request()
                process.send(request)
            except Fault as fault:
                done += 1
                yield [fault]
                continue
            for number, calls in enumerate(batch, start=1):
                self._is_owed_replies = True
                answers = self._receive_answers(process, calls, grace if number == 1 else 0)
                self._is_owed_replies = number < len(batch)
                done += 1
                yield answers
                if not process.alive:
                    break

    def _may_run(self, calls: Sequence[AnyCall]) -> bool:
        return not self.losses or all(self.budget.limit(_function(call)) for call in calls)

    def _receive_answers(self, process: StudentProcess, calls: Sequence[AnyCall], grace: float) -> list[Packed]:
        answers: list[Packed] = []
        for call in calls:
            function = _function(call)
            try:
                answers.append(self._receive_answer(process, function, grace))
            except Fault as fault:
                if not process.alive:
                    self.note_loss(process, function, fault)
                return [*answers, fault]
        return answers

    def _receive_answer(self, process: StudentProcess, function: str, grace: float) -> bytes:
        if self.budget.spent:
            self.abandon()
        allowed = self.time_for(function)
        process.allow(allowed, grace)
        reply = self._as_reply(process, self._message(process))
        if reply.output or reply.errors:
            self.printed = shorten(self.printed + reply.output + reply.errors, self.launcher.limits.output_characters)
        self.charge(process, function, reply.seconds, allowed)
        if reply.status != "ok":
            raise self.as_fault(process, reply.body)
        if type(reply.body) is not bytes or len(reply.body) > self.launcher.limits.result_mb * 1e6:
            raise process.broke_protocol()
        return reply.body

    def _load(self) -> None:
        """One try. A statement that hangs or kills the process is left out of the next."""
        limits = self.launcher.limits
        restarting = self._process is not None
        self.stop()
        process = self._process = StudentProcess(self.launcher, self.submission.files, self._with_libraries)
        whole = WHOLE_LOAD * limits.load_seconds
        left_out = self._slow[:] if restarting or self._lost_seconds or self.budget.hurried else []
        skip_demos = self._skips_demos or len(self._skip) >= PATIENT_LOADS or self._lost_seconds >= whole
        statement, started = None, process.cpu_seconds()
        try:
            if self._opening:
                process.send(self._opening)
            process.send(wire.pack(["load", list(self.modules), self._skip, skip_demos, left_out]))
            while True:
                message = self._message(process)
                if statement and process.seconds_lost > SLOW_SECONDS and statement not in self._slow:
                    self._slow.append(statement)
                if message[0] != "at":
                    break
                if [type(item) for item in message] != [str, str, int, bool] or not 0 < message[2] < 10**9:
                    raise process.broke_protocol()
                statement = message[1], message[2]
                allowed = limits.load_seconds / (4 if message[3] and self._skip else 1)
                process.allow(max(min(allowed, whole - (process.cpu_seconds() - started)), TICK_SECONDS))
                if process.cpu_seconds() - started > whole:
                    raise process.too_slow()
            if (reply := self._as_reply(process, message)).status != "ok":
                raise self.as_fault(process, reply.body)
        except Fault as fault:
            self.stop()
            used = process.cpu_seconds() - started
            self._lost_seconds += max(used, process.seconds_lost, TICK_SECONDS)
            if used >= whole and self._slow and not left_out:
                pass  # the lines before this one took the time
            elif statement is None or len(self._skip) >= MAX_LOADS:
                self._unloadable = Fault(fault.kind, f"Your file could not be loaded. {fault.message}", fault.frames)
            else:
                self._skip.append(statement)
                self._note(*statement, f"This line was skipped when the file was loaded. {fault.message}")
            return
        self._load_seconds = process.cpu_seconds() - started if left_out or not self._slow else 0
        if self.budget.hurried and CAN_FORK:  # without a fork server the time goes on libraries
            self.budget.total -= process.cpu_seconds() - started

    def _message(self, process: StudentProcess) -> list[Any]:
        try:
            message = wire.unpack_answer(process.receive(), check_depth=False)
        except wire.BadMessage:
            message = None
        if type(message) is not list or not message:
            raise process.broke_protocol()
        return message

    def _as_reply(self, process: StudentProcess, message: list[Any]) -> Reply:
        try:
            status, body, seconds, output, errors, notes = message
            if type(output) is not str or type(errors) is not str or not 0 <= seconds < 1e6:
                raise TypeError(message)
            for file, line, note in notes[:50]:
                if _DISK_FULL in _text(note):
                    process.require_room()
                if not self._has_seen_hidden:
                    self._note(_text(file), _line(line), _text(note))
        except (TypeError, ValueError, KeyError):
            raise process.broke_protocol() from None
        return Reply(status, body, seconds, output, errors)

    def _note(self, file: str, line: int, message: str) -> None:
        note = Note(message, self.submission.place(_text(file), line), self._source(file, line))
        if len(self.notes) < MAX_NOTES and note not in self.notes:
            self.notes.append(note)

    def _source(self, file: str, line: int) -> str:
        lines = self.submission.files.get(file, b"").splitlines()
        return shorten(lines[line - 1].decode("utf-8-sig", "replace").strip(), 200) if 0 < line <= len(lines) else ""


def unpacked(answer: Packed) -> Any:
    """The answer as plain data, or the Fault in its place."""
    try:
        return answer if isinstance(answer, Fault) else wire.unpack_answer(answer)
    except wire.BadMessage as error:
        return Fault(Kind.WRONG, f"Your answer {error}.")


def _function(call: AnyCall) -> str:
    """The name under which a call is timed: that of its last step."""
    name: str = call[0]
    return f"{name}.{call[3][-1][0]}" if call[3] else name


def _as_sent(call: AnyCall) -> list[Any]:
    name, args, kwargs, then = call
    return [name, list(args), kwargs, [[step[0], list(step[1]), step[2]] for step in then]]


def _text(value: object) -> str:
    return shorten(value, 2000) if isinstance(value, str) else ""


def _line(value: object) -> int:
    if type(value) is not int or not 0 <= value <= 10**9:
        raise ValueError(value)
    return value
