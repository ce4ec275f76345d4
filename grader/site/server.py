"""The site behind waitress."""

import errno
import logging
import signal
import sys
from dataclasses import replace
from typing import Any

from flask import Flask
from waitress.server import create_server

from grader.course import Course
from grader.errors import UserError
from grader.site.address import Address, sign_in_link
from grader.site.app import MAX_UPLOAD_BYTES, set_up
from grader.site.context import Site

THREADS = 24  # most of them only wait, for a document's child process


class Server:
    """Listens from the moment it is made, so that a link can be opened as soon as it is printed."""

    def __init__(self, course: Course, address: Address, cores: int, confine: bool) -> None:
        app = Flask("grader.site")
        self._waitress = _listen(app, address)
        address = replace(address, port=int(self._waitress.effective_port))
        self._site = Site(course.root, address, cores, confine)
        self._site.staff.remember("url", address.url)
        set_up(app, self._site)

    def link_for_head(self, name: str) -> str:
        return sign_in_link(self._site.address.url, self._site.staff.add_head(name))

    def run(self) -> None:
        """Until Ctrl-C or SIGTERM."""
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        self._site.start()
        try:
            self._waitress.run()
        finally:
            self._site.stop()


def _listen(app: Flask, address: Address) -> Any:
    host = "127.0.0.1" if address.host == "localhost" else address.host
    limits: dict[str, Any] = {"threads": THREADS, "max_request_body_size": MAX_UPLOAD_BYTES, "connection_limit": 500}
    try:
        return create_server(app, host=host, port=address.port, asyncore_use_poll=True, **limits)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise UserError(
                f"Port {address.port} is in use, perhaps by this site. Stop that, or add --port N."
            ) from None
        raise UserError(f"Cannot listen on {address.host}, port {address.port}: {error.strerror}.") from None
