"""The fork server: a fresh interpreter that has loaded nothing of the course, and forks each student process.

A request is a scratch folder with two sockets: the channel to the new process, and its lifeline. When the lifeline
closes, because the judge is done or dead, the process is killed and its exit status is sent back.
"""

import contextlib
import gc
import importlib
import os
import pkgutil
import resource
import select
import signal
import socket
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

from grader.sandbox import wire
from grader.sandbox.inside.agent import Agent
from grader.sandbox.inside.libraries import Libraries
from grader.sandbox.inside.rlimits import limits_to_set, set_limits
from grader.sandbox.inside.rules import Rules
from grader.sandbox.linux import die_with
from grader.sandbox.scratch import remove

if TYPE_CHECKING:
    from grader.sandbox.inside.confinement import Confinement

_COMMON_MODULES = "collections dataclasses heapq html.parser itertools json math statistics string typing unicodedata"


def main(setup: dict[str, Any], libraries: Libraries, rules: Rules) -> None:
    """Serves as two processes. One never loads the libraries, since a small process forks faster."""
    os.umask(0o022)
    plain, loaded = (socket.socket(fileno=fd) for fd in setup["sockets"])
    try:
        confinement = _prepare_confinement(setup) if setup["confine"] else None
    except (OSError, RuntimeError, ImportError) as error:
        with contextlib.suppress(ConnectionError):
            plain.send(f"{error}".encode())
        return
    rules.install()
    libraries.install()
    for name in _COMMON_MODULES.split():
        importlib.import_module(name)
    for entry in sys.path:  # a confined process cannot list these folders, so it keeps today's listing
        if finder := pkgutil.get_importer(entry):
            finder.find_spec("_")
            finder._fill_cache = lambda: None  # type: ignore[attr-defined]
    with contextlib.suppress(ConnectionError):  # the judge may have given up already
        plain.send(b"ready")
    if os.fork() == 0:
        plain.close()
        if loaded.recv(1, socket.MSG_PEEK):
            for name in setup["preload"]:
                with contextlib.suppress(Exception):  # whoever imports it will see why
                    importlib.import_module(name)
            ForkServer(loaded, setup, libraries, rules, confinement).serve()
        os._exit(0)
    loaded.close()
    ForkServer(plain, setup, libraries, rules, confinement).serve()
    os.wait()
    remove(setup["work"])  # the judge may have been killed
    os._exit(0)


def _prepare_confinement(setup: dict[str, Any]) -> "Confinement":
    from grader.sandbox.inside.confinement import prepare

    return prepare(Path(setup["root"]), setup["standard_path"], setup["library_paths"])


class ForkServer:
    def __init__(
        self,
        requests: socket.socket,
        setup: dict[str, Any],
        libraries: Libraries,
        rules: Rules,
        confinement: "Confinement | None",
    ) -> None:
        self.requests = requests
        self.setup = setup
        self.libraries = libraries
        self.rules = rules
        self.confinement = confinement
        self.children: dict[int, int] = {}  # lifeline -> pid
        self.pid = os.getpid()
        # Without close_range, closing up to the limit on open files would be a million calls in some containers.
        self.highest_fd = max(map(int, os.listdir("/proc/self/fd")))
        pages = int(Path("/proc/self/statm").read_text().split()[0])
        self.limits = limits_to_set(pages * resource.getpagesize() + setup["memory_bytes"])

    def serve(self) -> None:
        gc.freeze()  # or each child's collector would touch, and so copy, every page
        waiting = select.poll()
        waiting.register(self.requests, select.POLLIN)
        while True:
            for fd, _ in waiting.poll():
                if fd in self.children:
                    waiting.unregister(fd)
                    self._end(fd)
                    continue
                scratch = b""
                with contextlib.suppress(ConnectionError):
                    scratch, fds, _, _ = socket.recv_fds(self.requests, 4096, 2)
                if not scratch:
                    for lifeline in list(self.children):
                        self._end(lifeline)
                    return
                channel, lifeline = fds
                self.highest_fd = max(self.highest_fd, *fds)
                self.children[lifeline] = os.fork() or self._become_student(scratch, channel)
                os.close(channel)
                waiting.register(lifeline, select.POLLIN)

    def _end(self, lifeline: int) -> None:
        pid = self.children.pop(lifeline)
        os.kill(pid, signal.SIGKILL)
        status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
        if self.confinement:
            self.confinement.clean_up_after(pid)
        with contextlib.suppress(OSError):
            os.write(lifeline, b"%d" % status)
        os.close(lifeline)

    def _become_student(self, scratch: bytes, channel_fd: int) -> NoReturn:
        try:
            channel = socket.socket(fileno=channel_fd)
            try:
                self._shut_in(scratch, channel_fd)
            except Exception as error:
                channel.sendall(wire.frame(wire.pack(str(error))))
                raise
            channel.sendall(wire.frame(wire.pack(os.getpid())))
            self.rules.enforce()
            Agent(channel, self.libraries, self.setup).serve()
        finally:
            os._exit(1)

    def _shut_in(self, scratch: bytes, channel_fd: int) -> None:
        os.chdir(scratch)
        if self.confinement:
            self.confinement.enter()
        os.dup2(1, 2)
        os.closerange(3, channel_fd)
        os.closerange(channel_fd + 1, self.highest_fd + 1)
        set_limits(self.limits)
        die_with(self.pid)  # after `enter`, since a change of uid clears it
        if self.confinement:
            self.confinement.seal()
