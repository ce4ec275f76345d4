"""Long work, such as grading a class. Each job has a process of its own, and reports its progress to the site."""

import os
import secrets
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from multiprocessing.connection import Connection
from typing import Any

from grader.errors import UserError
from grader.site.processes import context

Progress = Callable[[int, int], None]
Task = Callable[[Progress], Any]

KEPT_JOBS = 30
NICENESS = 10  # markers' pages come first
REPORT_SECONDS = 0.1


@dataclass
class BackgroundJob:
    kind: str  # the task's name
    title: str
    homework: str
    by: str
    exclusive: bool  # it changes the homework's grades, so no other such job may run beside it
    shown_at: str = ""  # the page of its outcome, if it has one of its own
    details: dict[str, Any] = field(default_factory=dict)  # what the page of its outcome needs of the request
    files: ExitStack = field(default_factory=ExitStack)  # its scratch folders, kept for as long as it is
    id: str = field(default_factory=lambda: secrets.token_hex(6))
    done: int = 0
    total: int = 0
    outcome: Any = None
    error: str = ""
    finished: threading.Event = field(default_factory=threading.Event)


class Jobs:
    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._jobs: dict[str, BackgroundJob] = {}
        self._processes: dict[str, Any] = {}

    def get(self, id: str) -> BackgroundJob | None:
        return self._jobs.get(id)

    def running(self, homework: str) -> BackgroundJob | None:
        jobs = [job for job in list(self._jobs.values()) if job.homework == homework and job.exclusive]
        return next((job for job in jobs if not job.finished.is_set()), None)

    def any_running(self) -> bool:
        return bool(self._processes)

    def start(self, job: BackgroundJob, task: Task) -> None:
        """`task` is pickled, and so is what it returns."""
        with self._lock:
            if job.exclusive and (other := self.running(job.homework)):
                job.files.close()
                raise UserError(f"{other.by} has started “{other.title}”. Wait until that is done.")
            receiver, sender = context.Pipe(duplex=False)
            with sender:
                process = context.Process(target=_work, args=(task, sender))
                process.start()
            self._jobs[job.id], self._processes[job.id] = job, process
            self._forget_old_jobs()
        threading.Thread(target=self._follow, args=(job, receiver), daemon=True).start()

    def start_once(self, job: BackgroundJob, task: Task) -> BackgroundJob:
        """Gives an earlier job in its place, if that was asked the very same and has not failed."""
        with self._lock:
            for other in self._jobs.values():
                is_alike = (other.kind, other.homework, other.details) == (job.kind, job.homework, job.details)
                if is_alike and not other.error:
                    return other
            self.start(job, task)
            return job

    def stop(self, id: str) -> None:
        if process := self._processes.get(id):
            process.terminate()

    def stop_all(self) -> None:
        for job in list(self._jobs.values()):
            if job.homework:  # the site's own tidying may finish
                self.stop(job.id)
                job.finished.wait(5)
                self.forget(job)

    def forget(self, job: BackgroundJob) -> None:
        with self._lock:
            self._jobs.pop(job.id, None)
        job.files.close()

    def _follow(self, job: BackgroundJob, receiver: Connection) -> None:
        try:
            with receiver:
                while not isinstance(report := receiver.recv(), _Ending):
                    job.done, job.total = report
            job.outcome, job.error = report.outcome, report.error
        except (EOFError, OSError):
            job.error = "This was stopped before it had finished. Start it again when you like."
        finally:
            self._processes[job.id].join()
            del self._processes[job.id]
            job.finished.set()

    def _forget_old_jobs(self) -> None:
        finished = [job for job in self._jobs.values() if job.finished.is_set()]
        for job in finished[:-KEPT_JOBS]:
            self.forget(job)


@dataclass
class _Ending:
    outcome: Any = None
    error: str = ""


def _work(task: Task, sender: Connection) -> None:
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    reported, is_stopped = 0.0, False

    def stop(*_: object) -> None:
        nonlocal is_stopped
        is_stopped = True
        sys.exit(1)  # so that judges and scratch folders are cleared away

    signal.signal(signal.SIGTERM, stop)

    def progress(done: int, total: int) -> None:
        nonlocal reported
        if done == total or time.monotonic() - reported > REPORT_SECONDS:
            reported = time.monotonic()
            sender.send((done, total))

    with suppress(BrokenPipeError, KeyboardInterrupt):  # the site has stopped
        sender.send(_ending(task, progress, lambda: is_stopped))


def _ending(task: Task, progress: Progress, is_stopped: Callable[[], bool]) -> _Ending:
    try:
        return _Ending(task(progress))
    except (UserError, OSError) as error:
        return _Ending(error=str(error))
    except Exception as error:
        if is_stopped():  # a library, such as pydantic, has turned the exit into an error of its own
            sys.exit(1)
        traceback.print_exc()
        return _Ending(error=f"The grader failed: {error!r}. The terminal that runs the site has the details.")
