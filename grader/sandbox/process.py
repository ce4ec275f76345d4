"""One student process, watched from outside. Whatever it sends is untrusted."""

import math
import signal
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import psutil

from grader.result import Kind
from grader.sandbox import scratch, wire
from grader.sandbox.launcher import Launcher, LaunchError

TICK_SECONDS = 0.05
WAITS_PER_CPU_SECOND = 2.5  # how much longer than it may work one call may sleep
MAX_THREADS = 64
_LIBRARY_MEGABYTES = 200  # resident before any student code runs

Frame = tuple[str, int, str]  # a file, a line, and a function's name or a remark


class Fault(BaseException):
    """Student code gave no answer. No `except Exception` in a suite turns this into a pass."""

    def __init__(self, kind: Kind, message: str, frames: Sequence[Frame] = (), exception: str = "") -> None:
        self.args = (message,)
        self.kind = kind
        self.message = message
        self.frames = frames
        self.exception = exception  # its built-in class, if the student's code raised one


@dataclass
class Budget:
    """Seconds left, shared by all the calls that are charged to it."""

    cpu: float
    wait: float
    per_call: float
    per_call_after_a_hang: float = math.inf  # shorter, so that the time left reaches more of the tests
    hurried: bool = False  # whether a process that is started for these calls leaves out slow demo code

    @property
    def spent(self) -> bool:
        return self.cpu <= 0 or self.wait <= 0


class StudentProcess:
    def __init__(self, launcher: Launcher, files: dict[str, bytes], with_libraries: bool) -> None:
        self._limits = launcher.limits
        try:
            self._scratch = launcher.make_scratch(files)
        except OSError as error:
            raise _no_room(launcher.work.parent, error.strerror) from None
        self._temporary = launcher.work.parent
        self._channel, self._end = launcher.launch(self._scratch, with_libraries)
        self._received = bytearray()
        self._cpu = self._call_started = self._call_waited = 0.0
        self._process: psutil.Process | None = None
        self.alive = True
        self._pid = self._greeting()
        self._channel.settimeout(TICK_SECONDS)
        self._sampled_at = time.monotonic()

    def send(self, payload: bytes, budget: Budget) -> None:
        self.restart_clock(budget)
        pending = memoryview(wire.frame(payload))
        while pending:
            pending = pending[self._watched(self._channel.send, pending, budget) :]

    def receive(self, budget: Budget) -> bytes:
        header = wire.HEADER.size
        while len(self._received) < header:
            self._received += self._watched(self._channel.recv, 65536, budget)
        end = header + wire.HEADER.unpack_from(self._received)[0]
        if end > self._limits.result_mb * 1e6 + 4 * self._limits.output_characters + 1e6:
            raise self.broke_protocol()
        while len(self._received) < end:
            self._received += self._watched(self._channel.recv, 65536, budget)
        payload = bytes(self._received[header:end])
        del self._received[:end]
        return payload

    def restart_clock(self, budget: Budget) -> None:
        self._check_if_due(budget)
        self._call_started, self._call_waited = self._cpu, 0.0

    def broke_protocol(self) -> Fault:
        return self._killed(Kind.CRASHED, "It wrote to the grader's own connection.")

    def require_room(self) -> None:
        """For when student code reports a full disk. If it is right, the failure is not its own."""
        if scratch.lacks_room(self._temporary, after_a_failed_write=True):
            self.stop()
            raise _no_room(self._temporary)

    def stop(self) -> int:
        """Raises LaunchError if the disk is full, since code that caught the error may then have answered wrongly."""
        self.alive = False
        try:
            status = self._end()
            if scratch.lacks_room(self._temporary):
                raise _no_room(self._temporary)
            return status
        finally:
            self._channel.close()
            scratch.remove(self._scratch)

    def _greeting(self) -> int:
        """The first message is sent before any student code runs."""
        with self._channel.makefile("rb") as incoming:
            message = wire.read_frame(incoming)
        greeting = wire.unpack(message) if message else "it died"
        if not isinstance(greeting, int):
            self.stop()
            raise LaunchError(f"a student process could not start: {greeting}")
        return greeting

    def _watched(self, transfer: Callable[[Any], Any], argument: object, budget: Budget) -> Any:
        while True:
            try:
                moved = transfer(argument)
            except TimeoutError:
                self._check(budget, waited=True)
                continue
            except ConnectionError:
                moved = None
            if not moved:
                raise Fault(Kind.CRASHED, _cause_of_death(self.stop()))
            self._check_if_due(budget)
            return moved

    def _check_if_due(self, budget: Budget) -> None:
        if time.monotonic() - self._sampled_at > TICK_SECONDS:
            self._check(budget, waited=False)

    def _check(self, budget: Budget, waited: bool) -> None:
        """Reading the clocks once a tick, and not once a call, keeps quick calls quick."""
        self._sampled_at = time.monotonic()
        try:
            process = self._process = self._process or psutil.Process(self._pid)
            with process.oneshot():
                cpu, memory, threads = sum(process.cpu_times()[:2]), process.memory_info().rss, process.num_threads()
                queued = sys.platform == "linux" and process.status() in ("running", "disk-sleep")
        except psutil.Error:
            raise Fault(Kind.CRASHED, _cause_of_death(self.stop())) from None
        if waited and cpu == self._cpu and not queued:  # waiting for a core on a busy machine is free
            budget.wait -= TICK_SECONDS
            self._call_waited += TICK_SECONDS
        budget.cpu -= cpu - self._cpu
        self._cpu = cpu
        if cpu - self._call_started > budget.per_call:
            raise self._hung(budget, f"It was stopped after {budget.per_call:g} s. Look for an endless loop.")
        if budget.cpu <= 0:
            raise self._killed(Kind.TOO_SLOW, "It was stopped when this part's time ran out.")
        if budget.wait <= 0 or self._call_waited > WAITS_PER_CPU_SECOND * budget.per_call:
            raise self._hung(budget, "It was stopped because it kept sleeping or waiting.")
        if memory > (self._limits.memory_mb + _LIBRARY_MEGABYTES) * 2**20:
            raise self._killed(Kind.CRASHED, "It ran out of memory.")
        if threads > MAX_THREADS:
            raise self._killed(Kind.CRASHED, f"It started more than {MAX_THREADS} threads.")
        if scratch.overflows(self._scratch):
            raise self._killed(Kind.CRASHED, "It wrote too many files, or too much to them.")

    def _hung(self, budget: Budget, message: str) -> Fault:
        budget.per_call = min(budget.per_call, budget.per_call_after_a_hang)
        return self._killed(Kind.TOO_SLOW, message)

    def _killed(self, kind: Kind, message: str) -> Fault:
        self.stop()
        return Fault(kind, message)


def _no_room(temporary: object, cause: str | None = None) -> LaunchError:
    cause = cause or "the disk is full"
    return LaunchError(f"Student code cannot write in {temporary}: {cause}. Make room there, or set TMPDIR.")


def _cause_of_death(status: int) -> str:
    if status >= 0:
        return f"It ended the whole process, with exit status {status}."
    return f"The process died: {signal.strsignal(-status)}."
