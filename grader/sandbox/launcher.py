"""Starting student processes: forked from a server on Linux, and each in a new interpreter elsewhere."""

import contextlib
import json
import os
import re
import secrets
import socket
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import psutil

from grader.course import Assignment
from grader.errors import CannotConfine, UserError
from grader.sandbox.provided import copy_data, find_libraries, time_zones
from grader.sandbox.scratch import SharedData, lacks_room, quick_place, remove

CAN_FORK = sys.platform == "linux" and hasattr(os, "fork")
_STARTUP_SECONDS = 120
_BOOT = """
import sys
del sys.path[0]
import json
setup = json.loads(sys.stdin.buffer.readline())
setup["standard_path"] = sys.path[:]
sys.path += [entry for entry in setup["path"] if entry not in sys.path]
from grader.sandbox.inside.boot import main
main(setup)
"""

Launched = tuple[socket.socket, Callable[[], int]]  # the channel, and what ends the process and gives its exit status


class LaunchError(Exception):
    """A student process did not start. That is never the student's fault."""


class Launcher:
    def __init__(self, assignment: Assignment, confine: bool, hash_seed: int = 0, own_rights: bool = False) -> None:
        if confine and not CAN_FORK:
            raise CannotConfine("confinement needs Linux")
        self.limits = assignment.settings.limits
        self.provided = find_libraries(assignment)
        self._uses_a_library = re.compile(
            "|".join(rf"\b{name}\b" for name in self.provided.modules).encode() or b"(?!)"
        )
        self._server: subprocess.Popen[bytes] | None = None
        self._requests: Sequence[socket.socket] = ()
        self.work = Path(tempfile.mkdtemp(prefix="grader-", dir=quick_place() if CAN_FORK else None)).resolve()
        self.private = self.work / "private"  # for the judge
        self._root = self.work / "root"
        self._environment = _fixed_environment(self.work, hash_seed)
        functions = [name for part in assignment.settings.parts.values() for name in part.functions]
        self._setup: dict[str, Any] = {
            "path": [*filter(None, sys.path), str(Path(__file__).parents[2])],
            "work": str(self.work),
            "root": str(self._root),
            "confine": confine,
            "own_rights": own_rights and not confine,
            "provided": self.provided.modules,
            "preload": self.provided.preload,
            "library_paths": [*self.provided.paths, *time_zones()],
            "asked": {assignment.module: functions} if functions else {},
            "watched": sorted({name for part in assignment.parts.values() for name in part.forbid}),
            "memory_bytes": self.limits.memory_mb * 2**20,
            "result_bytes": int(self.limits.result_mb * 1e6),
            "output_characters": self.limits.output_characters,
        }
        try:
            self.private.mkdir(0o700)
            for folder in (self.work, self._root, self._root / "scratch", self._root / "shared"):
                folder.mkdir(exist_ok=True)
                folder.chmod(0o711)
            self._copy_data(assignment)
            self._data = SharedData(self._root / "shared/data", can_link=CAN_FORK)
            if CAN_FORK:
                self._start_server()
        except BaseException:
            self.close()
            raise

    def wait_until_ready(self) -> None:
        """Call once, before `launch`. Until then the server starts up beside the caller."""
        if self._server and (word := self._requests[0].recv(4096)) != b"ready":
            raise CannotConfine(word.decode()) if word else LaunchError("the server of student processes died")

    def make_scratch(self, files: dict[str, bytes]) -> Path:
        scratch = Path(tempfile.mkdtemp(dir=self._root / "scratch"))
        self._data.put_in(scratch, files)
        for name, content in files.items():
            name = os.fsdecode(name.encode(errors="surrogateescape"))  # UTF-8 on disk, whatever the judge's locale
            if "/" in name:
                (scratch / name).parent.mkdir(parents=True, exist_ok=True)
            (scratch / name).write_bytes(content)
        return scratch

    def needs_libraries(self, files: dict[str, bytes]) -> bool:
        """Only a matter of speed: code that imports a library by some other road still gets it."""
        sources = [content for name, content in files.items() if name.endswith(".py")]
        lines = [line for source in sources for line in source.splitlines() if b"import" in line]
        return any(map(self._uses_a_library.search, lines))

    def launch(self, scratch: Path, with_libraries: bool) -> Launched:
        return self._fork(scratch, self._requests[with_libraries]) if self._server else self._spawn(scratch)

    def close(self) -> None:
        for requests in self._requests:
            requests.close()
        if self._server:
            with contextlib.suppress(subprocess.TimeoutExpired):
                self._server.wait(1)
        remove(self.work)

    def _copy_data(self, assignment: Assignment) -> None:
        try:
            copy_data(assignment, self._root / "shared")
        except OSError:
            if lacks_room(self.work):
                raise UserError(f"{self.work.parent} is full. Make room there, or set TMPDIR.") from None
            raise

    def _start_server(self) -> None:
        self._requests, theirs = zip(*(socket.socketpair(type=socket.SOCK_SEQPACKET) for _ in range(2)), strict=True)
        fds = [end.fileno() for end in theirs]
        self._server = self._start_python({"sockets": fds}, cwd="/", pass_fds=fds, start_new_session=True)
        for end in theirs:
            end.close()

    def _fork(self, scratch: Path, requests: socket.socket) -> Launched:
        (channel, their_channel), (lifeline, their_lifeline) = socket.socketpair(), socket.socketpair()
        with their_channel, their_lifeline:
            socket.send_fds(requests, [bytes(scratch)], [their_channel.fileno(), their_lifeline.fileno()])

        def end() -> int:
            with lifeline:
                lifeline.shutdown(socket.SHUT_WR)
                if not (status := lifeline.recv(16)):
                    raise LaunchError("the server of student processes died")
                return int(status)

        return channel, end

    def _spawn(self, scratch: Path) -> Launched:
        """A loopback socket is the one channel with time-outs that every system has."""
        password = secrets.token_hex()
        with socket.create_server(("127.0.0.1", 0)) as listener:
            listener.settimeout(_STARTUP_SECONDS)
            process = self._start_python({"port": listener.getsockname()[1], "password": password}, cwd=scratch)
            channel, lifeline = (listener.accept()[0] for _ in range(2))
        channel.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

        def end() -> int:
            with contextlib.suppress(psutil.Error):  # on Windows, a virtual environment's python.exe is a wrapper
                for child in psutil.Process(process.pid).children(recursive=True):
                    child.kill()
            process.kill()
            lifeline.close()
            return process.wait()

        if any(each.recv(len(password)) != password.encode() for each in (channel, lifeline)):
            end()
            raise LaunchError("another program answered in place of the student process")
        return channel, end

    def _start_python(self, setup: dict[str, Any], **options: Any) -> "subprocess.Popen[bytes]":
        command = [sys.executable, "-S", "-B", "-c", _BOOT]
        process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, env=self._environment, **options
        )
        assert process.stdin
        with process.stdin:
            process.stdin.write(json.dumps(self._setup | setup).encode() + b"\n")
        return process


def _fixed_environment(work: Path, hash_seed: int) -> dict[str, str]:
    needed_to_start = {name: os.environ[name] for name in ("SYSTEMROOT", "LD_LIBRARY_PATH") if name in os.environ}
    return needed_to_start | {
        "PATH": os.defpath,
        "HOME": str(work),
        "USERPROFILE": str(work),
        "LANG": "C.UTF-8",
        "TZ": "UTC",
        **{name: folder for name in ("TZDIR", "PYTHONTZPATH") for folder in time_zones()},
        "USER": "student",
        "PYTHONBREAKPOINT": "0",
        "PYTHONHASHSEED": str(hash_seed),
        "PYTHONUTF8": "1",
        "OPENBLAS_NUM_THREADS": "1",
        "OMP_NUM_THREADS": "1",
        "MKL_NUM_THREADS": "1",
        "MALLOC_ARENA_MAX": "1",  # each arena takes 64 MB of the address-space limit
        "JOBLIB_MULTIPROCESSING": "0",  # so `n_jobs=-1` runs in the one process
        "MPLBACKEND": "Agg",
    }
