"""Running each job in a fork of its own, so that nothing carries over from one to the next."""

import gc
import os
import pickle
import selectors
import signal
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NoReturn, TypeVar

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
    work: Callable[[Job], Value], jobs: Iterable[Job], at_once: int
) -> Iterator[tuple[Job, Value | JobDied]]:
    """In the order of finishing. An exception in `work` is raised here. Without fork, the jobs run here in turn."""
    if not CAN_FORK:
        yield from ((job, work(job)) for job in jobs)
        return
    gc.freeze()  # or each child's collector would touch, and so copy, every page
    with selectors.PollSelector() as running:
        try:
            for job in jobs:
                finished = _wait(running) if len(running.get_map()) >= at_once else []
                read_end, write_end = os.pipe()
                parent = os.getpid()
                pid = os.fork() or _run(work, job, write_end, parent)
                os.close(write_end)
                running.register(read_end, selectors.EVENT_READ, (job, pid))
                yield from (_reap(*ended) for ended in finished)
            while running.get_map():
                yield from (_reap(*ended) for ended in _wait(running))
        finally:
            for key in running.get_map().values():
                os.kill(key.data[1], signal.SIGKILL)
                os.waitpid(key.data[1], 0)
                os.close(key.fd)


def _run(work: Callable[[Job], Value], job: Job, pipe: int, parent: int) -> NoReturn:
    try:
        die_with(parent)
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_CPU, (MAX_CPU_SECONDS, MAX_CPU_SECONDS))
        try:
            reply: object = work(job)
        except Exception as error:
            reply = error
        with open(pipe, "wb") as stream:  # noqa: PTH123
            pickle.dump(reply, stream)  # between two copies of the judge: no student process can write here
        os._exit(0)
    finally:
        os._exit(1)


def _wait(running: selectors.BaseSelector) -> list[tuple[Any, int, bytes]]:
    finished = []
    for key, _ in running.select():
        running.unregister(key.fd)
        with open(key.fd, "rb") as stream:  # noqa: PTH123
            job, pid = key.data
            finished.append((job, pid, stream.read()))
    return finished


def _reap(job: Job, pid: int, reply: bytes) -> tuple[Job, Any]:
    if status := os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]):
        return job, JobDied(f"The judge's own process ended with status {status}. Does a suite loop or use up memory?")
    value = pickle.loads(reply)
    if isinstance(value, Exception):
        raise value
    return job, value
