"""Where the fresh interpreter starts, as a fork server or, where there is no fork, as one student process."""

import importlib
import os
import site
import socket
import sys
import threading
import time
import warnings
from typing import Any

from grader.sandbox import wire
from grader.sandbox.inside.agent import Agent
from grader.sandbox.inside.libraries import Libraries


def main(setup: dict[str, Any]) -> None:
    site.setquit()  # exit() and quit(), which -S leaves out
    warnings.simplefilter("ignore", SyntaxWarning)
    for name in setup["extensions"]:
        importlib.import_module(name)
    libraries = Libraries(setup["provided"], setup["watched"])
    if "sockets" in setup:
        from grader.sandbox.inside import server

        server.main(setup, libraries)
        return
    channel = socket.create_connection(("127.0.0.1", setup["port"]))
    channel.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    channel.sendall(setup["password"].encode() + wire.frame(wire.pack(os.getpid())))
    threading.Thread(target=_exit_when_orphaned, args=[os.getppid()], daemon=True).start()
    libraries.install()
    os.dup2(sys.stdout.fileno(), sys.stderr.fileno())
    Agent(channel, libraries, setup).serve()


def _exit_when_orphaned(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(1)
