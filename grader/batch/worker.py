"""What runs on a Dask worker. The judge lives in a process of its own, since a worker's threads must not fork."""

import contextlib
import io
import os
import pickle
import select
import subprocess
import sys
import tempfile
import threading
import zipfile
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from grader.batch.fingerprint import engine_digest
from grader.batch.job import Graded, Job
from grader.batch.local import local_judges
from grader.course import Course
from grader.errors import UserError

IDLE_SECONDS = 600  # after which a judge whose client has gone removes its copy of the course


@dataclass(frozen=True)
class ClusterOrder:
    """All that a worker needs, with no shared disk."""

    run: str
    homework: str
    course: bytes  # a zip
    course_root: str  # on the client, for messages
    engine: str
    confine: bool


_idle: dict[str, list["subprocess.Popen[bytes]"]] = {}
_lock = threading.Lock()


def grade(order: ClusterOrder, jobs: list[Job]) -> list[Graded]:
    """With no jobs, it only starts a judge, which proves its confinement."""
    with _lock:
        waiting = _idle.setdefault(order.run, [])
        judge = waiting.pop() if waiting else None
    if judge is None or judge.poll() is not None:
        command = [sys.executable, "-m", __name__]
        judge = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        _ask(judge, (order, _own_folder()))
    graded: list[Graded] = _ask(judge, jobs)
    waiting.append(judge)
    return graded


def release(run: str) -> None:
    for judge in _idle.pop(run, []):
        judge.communicate()


def _own_folder() -> str:
    from distributed import get_worker

    return str(get_worker().local_directory)


def _ask(judge: "subprocess.Popen[bytes]", request: object) -> Any:
    assert judge.stdin and judge.stdout
    _send(request, judge.stdin)
    reply = pickle.load(judge.stdout)  # from our own judge: no student process can write here
    if isinstance(reply, Exception):
        judge.communicate()
        raise reply
    return reply


def _send(message: object, stream: IO[bytes]) -> None:
    pickle.dump(message, stream)
    stream.flush()


def _serve(requests: IO[bytes], replies: IO[bytes]) -> None:
    order, worker_folder = pickle.load(requests)
    with tempfile.TemporaryDirectory(prefix="grader-course-") as folder:
        try:
            if order.engine != engine_digest():
                raise UserError("it has another version of tokengrade than this machine")
            zipfile.ZipFile(io.BytesIO(order.course)).extractall(folder)
            assignment = Course.find(Path(folder)).assignment(order.homework)
            with local_judges(assignment, order.confine, [Path(worker_folder)]) as judges:
                _send(None, replies)
                while select.select([requests], [], [], IDLE_SECONDS)[0]:
                    _send(list(judges.grade(pickle.load(requests), 1, lambda *_: None)), replies)
        except (UserError, OSError) as error:
            _send(UserError(str(error).replace(folder, order.course_root)), replies)


if __name__ == "__main__":
    reply_pipe = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # a suite's prints must not reach the pipe
    with contextlib.suppress(EOFError, BrokenPipeError):
        _serve(sys.stdin.buffer, reply_pipe)
