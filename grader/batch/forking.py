"""Running jobs in forks, so that nothing carries over from one to the next."""

import contextlib
import gc
import os
import signal
import time
from collections.abc import Callable, Iterable, Iterator
from multiprocessing.connection import Connection, Pipe, wait
from typing import Any, Generic, NoReturn, TypeVar

from grader.sandbox.launcher import CAN_FORK

if CAN_FORK:
    import resource

    from grader.sandbox.linux import die_with

Job = TypeVar("Job")
Value = TypeVar("Value")
MAX_CPU_SECONDS = 300  # of the judge's own, for one job: a suite that loops must not stop the class


class JobDied(Exception):
    pass


def each_in_a_fork(
    work: Callable[[Job], Value], jobs: Iterable[Job], at_once: int, is_pristine: Callable[[], bool] = lambda: False
) -> Iterator[tuple[Job, Value | JobDied]]:
    """In the order of finishing. An exception in `work` is raised here. Without fork, the jobs run here in turn.

    A fork takes another job only if `is_pristine` finds it as it was before the last.
    """
    if not CAN_FORK:
        yield from ((job, work(job)) for job in jobs)
        return
    gc.freeze()  # or each child's collector would touch, and so copy, every page
    with contextlib.closing(_Forks(work, is_pristine)) as forks:
        for job in jobs:
            finished = [forks.next_finished()] if len(forks.busy) >= at_once else []
            with _ctrl_c_deferred():
                forks.start(job)
            yield from finished
        while forks.busy:
            yield forks.next_finished()


@contextlib.contextmanager
def _ctrl_c_deferred() -> Iterator[None]:
    """Python drops a KeyboardInterrupt that strikes in a fork handler or a finalizer, and the run would go on."""
    pressed: list[int] = []
    previous = signal.signal(signal.SIGINT, lambda number, frame: pressed.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, previous)
        if pressed:
            signal.raise_signal(signal.SIGINT)


class _Forks(Generic[Job, Value]):
    """Pickles pass only between copies of this process: no student process can write to these pipes."""

    def __init__(self, work: Callable[[Job], Value], is_pristine: Callable[[], bool]) -> None:
        self.busy: dict[Connection, Job] = {}
        self._work, self._is_pristine = work, is_pristine
        self._pids: dict[Connection, int] = {}
        self._spent: list[int] = []  # forks that are ending, which nothing need wait for yet

    def start(self, job: Job) -> None:
        if pipe := next((pipe for pipe in self._pids if pipe not in self.busy), None):
            pipe.send(job)
        else:
            (pipe, theirs), parent = Pipe(), os.getpid()
            self._pids[pipe] = os.fork() or self._serve(job, theirs, parent)
            theirs.close()
        self.busy[pipe] = job
        self._spent = [pid for pid in self._spent if not os.waitpid(pid, os.WNOHANG)[0]]

    def next_finished(self) -> tuple[Job, Value | JobDied]:
        wait(list(self.busy))
        with _ctrl_c_deferred():
            return self._collect()

    def _collect(self) -> tuple[Job, Value | JobDied]:
        pipe: Any = wait(list(self.busy))[0]
        job = self.busy.pop(pipe)
        try:
            value, will_go_on = pipe.recv()
        except (EOFError, OSError):
            pipe.close()
            status = os.waitstatus_to_exitcode(os.waitpid(self._pids.pop(pipe), 0)[1])
            return job, JobDied(f"The judge's process ended with status {status}. Does a suite loop or use up memory?")
        if not will_go_on:
            pipe.close()
            self._spent.append(self._pids.pop(pipe))
        if isinstance(value, Exception):
            raise value
        return job, value

    def close(self) -> None:
        for pipe in self._pids:
            pipe.close()
        for pid in [*self._pids.values(), *self._spent]:
            os.kill(pid, signal.SIGKILL)
            os.waitpid(pid, 0)

    def _serve(self, job: Job, pipe: Connection, parent: int) -> NoReturn:
        try:
            die_with(parent)
            signal.signal(signal.SIGINT, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            while True:
                _allow_cpu(MAX_CPU_SECONDS)
                try:
                    reply: tuple[object, bool] = self._work(job), self._is_pristine()
                except Exception as error:
                    reply = error, False
                pipe.send(reply)
                if not reply[1]:
                    os._exit(0)
                job = pipe.recv()
        finally:
            os._exit(1)


def _allow_cpu(seconds: int) -> None:
    with contextlib.suppress(ValueError):  # the machine's own limit is lower
        resource.setrlimit(
            resource.RLIMIT_CPU, (int(time.process_time()) + seconds, resource.getrlimit(resource.RLIMIT_CPU)[1])
        )
