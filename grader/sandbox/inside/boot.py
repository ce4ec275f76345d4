"""Where the fresh interpreter starts, as a fork server or, where there is no fork, as one student process."""

import contextlib
import os
import site
import socket
import sys
import threading
import warnings
from typing import Any

from grader.sandbox import wire
from grader.sandbox.inside import loop_counter  # noqa: F401  (a confined process could not read it)
from grader.sandbox.inside.agent import Agent
from grader.sandbox.inside.libraries import Libraries
from grader.sandbox.inside.rules import Rules


def main(setup: dict[str, Any]) -> None:
    site.setquit()  # exit() and quit(), which -S leaves out
    warnings.simplefilter("ignore", SyntaxWarning)
    libraries = Libraries(setup["provided"], setup["watched"], setup["own_rights"])
    readable = [*setup["standard_path"], *setup["library_paths"], "/dev/urandom"]
    rules = Rules(readable, setup["memory_bytes"], setup["own_rights"], lambda message: libraries.note(message))
    if "sockets" in setup:
        from grader.sandbox.inside import server

        server.main(setup, libraries, rules)
        return
    channel, lifeline = (socket.create_connection(("127.0.0.1", setup["port"])) for _ in range(2))
    lifeline.sendall(setup["password"].encode())
    channel.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    channel.sendall(setup["password"].encode() + wire.frame(wire.pack(os.getpid())))
    threading.Thread(target=_exit_when_orphaned, args=[lifeline], daemon=True).start()
    with contextlib.suppress(ImportError):  # Windows has none
        from grader.sandbox.inside.rlimits import limits_to_set, set_limits

        set_limits(limits_to_set())
    rules.install()
    libraries.install()
    os.dup2(sys.stdout.fileno(), sys.stderr.fileno())
    rules.enforce()
    Agent(channel, libraries, setup).serve()


def _exit_when_orphaned(lifeline: socket.socket) -> None:
    """Nothing is ever sent on the lifeline, and every system closes it when the judge dies."""
    with contextlib.suppress(OSError):
        lifeline.recv(1)
    os._exit(1)
