"""One student process, watched from outside. Whatever it sends is untrusted."""

import contextlib
import signal
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from time import monotonic
from typing import Any

import psutil

from grader.result import Kind
from grader.sandbox import scratch, wire
from grader.sandbox.launcher import Launcher, LaunchError

if sys.platform == "linux":
    from time import clock_gettime

TICK_SECONDS = 0.05
MAX_THREADS = 64
MAX_FRAME_BYTES = 80_000_000
_LIBRARY_MEGABYTES = 200  # resident before any student code runs
_OUR_SHARE_SECONDS = 0.05  # of any call: reading the request, and writing the reply
_IS_EXITING = 0x4  # among a process's flags in /proc

Frame = tuple[str, int, str]  # a file, a line, and a function's name or a remark


class Fault(BaseException):
    """Student code gave no answer. No `except Exception` in a suite turns this into a pass."""

    def __init__(
        self,
        kind: Kind,
        message: str,
        frames: Sequence[Frame] = (),
        exception: str = "",
        values: Sequence[tuple[str, str]] = (),
    ) -> None:
        self.args = (message,)
        self.kind = kind
        self.message = message
        self.frames = frames
        self.exception = exception  # its built-in class, if the student's code raised one
        self.values = values  # the names in the line that raised it, each with its value as text


class KilledFromOutside(LaunchError):
    """Someone else ended the process, as the kernel does when the machine is short of memory."""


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
        self.alive = False
        self._cpu = 0.0
        self._pid = self._greeting()
        self.alive = True
        self._channel.settimeout(TICK_SECONDS)
        self._looked_at = monotonic()
        self.allow(self._limits.load_seconds)

    def allow(self, seconds: float, grace: float = 0) -> None:
        """Starts the clock: from now on the process may work so long. `grace` is for work that is ours."""
        self._allowed, self._grace = seconds, grace + _OUR_SHARE_SECONDS
        self._started, self.asleep = self.cpu_seconds(), 0.0

    @property
    def seconds_lost(self) -> float:
        """At work or asleep, since the clock was started."""
        return self.cpu_seconds() - self._started + self.asleep

    def cpu_seconds(self) -> float:
        """Of all its threads, since it began."""
        if self.alive:
            try:
                self._cpu = _cpu_seconds(self._pid)
            except (OSError, psutil.Error):
                return self._cpu
        return self._cpu

    def send(self, payload: bytes) -> None:
        pending = memoryview(wire.frame(payload))
        while pending:
            self._look()
            self.enforce_clock()
            pending = pending[self._transfer(self._channel.send, pending) or 0 :]

    def receive(self) -> bytes:
        """The next message. A process that is over its time gets one more read, in case we were the slow one."""
        is_overdue = False
        while (payload := self._whole_message()) is None:
            if is_overdue:
                self.enforce_clock()
            is_overdue = self._look() and (self._is_over_time() or self._has_overslept())
            self._received += self._transfer(self._channel.recv, 65536) or b""
        return payload

    def enforce_clock(self) -> None:
        if self._is_over_time():
            raise self.too_slow()
        if self._has_overslept():
            raise self._killed(Kind.TOO_SLOW, "It was stopped because it kept sleeping or waiting.")

    def broke_protocol(self) -> Fault:
        return self._killed(Kind.CRASHED, "It wrote to the grader's own connection.")

    def too_slow(self, seconds_before: float = 0) -> Fault:
        """`seconds_before` is time that the call took before the clock was last started."""
        self._started -= seconds_before
        return self._killed(Kind.TOO_SLOW, f"It was stopped after {self._allowed:.3g} s. Look for an endless loop.")

    def require_room(self) -> None:
        """For when student code reports a full disk. If it is right, the failure is not its own."""
        if scratch.lacks_room(self._temporary, after_a_failed_write=True):
            self.stop()
            raise _no_room(self._temporary)

    def stop(self) -> int:
        """Raises LaunchError if the disk is full, since code that caught the error may then have answered wrongly."""
        self.cpu_seconds()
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
        if isinstance(greeting, int):
            return greeting
        failure = LaunchError if message else KilledFromOutside
        self.stop()
        raise failure(f"a student process could not start: {greeting}")

    def _whole_message(self) -> bytes | None:
        received, header = self._received, wire.HEADER.size
        if len(received) < header:
            return None
        end = header + wire.HEADER.unpack_from(received)[0]
        if end > MAX_FRAME_BYTES:
            raise self.broke_protocol()
        if len(received) < end:
            return None
        payload = bytes(received[header:end])
        del received[:end]
        return payload

    def _transfer(self, move: Callable[[Any], Any], argument: object) -> Any:
        """What was moved, or None if a tick has passed."""
        try:
            moved = move(argument)
        except TimeoutError:
            return None
        except ConnectionError:
            moved = None
        if not moved:
            raise self._died()
        return moved

    def _look(self) -> bool:
        """Reads the clocks and checks the other limits, if a tick has passed. Once a call would slow quick calls."""
        if monotonic() - self._looked_at < TICK_SECONDS:
            return False
        self._looked_at, before = monotonic(), self._cpu
        if self.cpu_seconds() - before < TICK_SECONDS / 10 and _is_asleep(self._pid):
            self.asleep += TICK_SECONDS
        try:
            process = psutil.Process(self._pid)
            memory, threads = process.memory_info().rss, process.num_threads()
        except psutil.Error:
            raise self._died() from None
        if memory > (self._limits.memory_mb + _LIBRARY_MEGABYTES) * 2**20:
            raise self._killed(Kind.CRASHED, "It ran out of memory.")
        if threads > MAX_THREADS:
            raise self._killed(Kind.CRASHED, f"It started more than {MAX_THREADS} threads.")
        if scratch.overflows(self._scratch):
            raise self._killed(Kind.CRASHED, "It wrote too many files, or too much to them.")
        return True

    def _is_over_time(self) -> bool:
        return self._cpu - self._started > self._allowed + self._grace

    def _has_overslept(self) -> bool:
        """A call that is hurried may sleep for less time, too."""
        return self.asleep > self._limits.wait_seconds * min(1, self._allowed / self._limits.call_seconds) + self._grace

    def _died(self) -> Fault:
        """The channel has closed. A process that closed it and lives on is killed here, by the same signal."""
        was_dying = any(int(fields[6]) & _IS_EXITING for fields in _thread_states(self._pid))
        status = self.stop()
        if was_dying and status == -signal.SIGKILL:
            raise KilledFromOutside("a student process was killed from outside. Is the machine short of memory?")
        if status >= 0:
            return Fault(Kind.CRASHED, f"It ended the whole process, with exit status {status}.")
        return Fault(Kind.CRASHED, f"The process died: {signal.strsignal(-status)}.")

    def _killed(self, kind: Kind, message: str) -> Fault:
        self.stop()
        return Fault(kind, message)


def _cpu_seconds(pid: int) -> float:
    if sys.platform == "linux":
        return clock_gettime(~pid << 3 | 2)  # the clock of clock_getcpuclockid(3), which is exact and quick to read
    return float(sum(psutil.Process(pid).cpu_times()[:2]))


def _thread_states(pid: int) -> list[list[bytes]]:
    """Each thread's fields in /proc, from its state onward. There are none outside Linux."""
    states = []
    with contextlib.suppress(OSError):
        for thread in Path(f"/proc/{pid}/task").iterdir():
            with contextlib.suppress(OSError):
                states.append((thread / "stat").read_bytes().rpartition(b")")[2].split())
    return states


def _is_asleep(pid: int) -> bool:
    """Waiting for a core, for the disk, or for a thread that is doing either, is free."""
    return all(fields[0] in (b"S", b"Z") for fields in _thread_states(pid))


def _no_room(temporary: object, cause: str | None = None) -> LaunchError:
    cause = cause or "the disk is full"
    return LaunchError(f"Student code cannot write in {temporary}: {cause}. Make room there, or set TMPDIR.")
