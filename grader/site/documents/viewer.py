"""Renders documents in limited child processes, and remembers the results."""

import hashlib
import logging
import threading
import warnings
from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import Any
from weakref import WeakValueDictionary

from cachetools import LRUCache
from markupsafe import Markup, escape

from grader.intake.documents import WALL_SECONDS, limit_resources
from grader.intake.limits import MB
from grader.site.documents.pdf import page_picture
from grader.site.documents.rendering import Document, as_highlighted_code, as_html
from grader.site.processes import context
from grader.text import decode, printable

CACHE_BYTES = 200 * MB
MAX_RENDERED_BYTES = 60 * MB
MAX_CHILDREN = 6
UNREADABLE = Markup(
    '<p class="absent">This file is damaged, locked, or too costly to show here. Try opening it on its own.</p>'
)


class Viewer:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._rendered: LRUCache[object, bytes] = LRUCache(CACHE_BYTES, getsizeof=lambda value: len(value) + 1000)
        self._turns: WeakValueDictionary[bytes, threading.Semaphore] = WeakValueDictionary()
        self._children = threading.Semaphore(MAX_CHILDREN)

    def html(self, data: bytes, document: Document) -> Markup:
        if not data.strip():
            return Markup('<p class="absent">This file is empty.</p>')
        return Markup(self._render(as_html, data, document).decode()) or UNREADABLE

    def pdf_page(self, data: bytes, number: int) -> bytes:
        """A JPEG, or nothing if the page cannot be drawn."""
        return self._render(page_picture, data, number)

    def code_lines(self, data: bytes) -> list[Markup]:
        html = self._render(as_highlighted_code, data).decode() or escape(printable(decode(data)))
        return [Markup(line) for line in html.split("\n")]

    def _render(self, function: Callable[..., bytes], data: bytes, *more: Any) -> bytes:
        digest = hashlib.sha256(data).digest()
        key = (function, digest, more)
        with self._lock:
            if key in self._rendered:
                return self._rendered[key]
            turn = self._turns.setdefault(digest, threading.Semaphore())
        with turn:  # one child to a file, so that a slow file keeps no other waiting
            with self._lock:
                rendered = self._rendered.get(key)
            if rendered is None:
                with self._children:
                    rendered = _in_child(function, (data, *more))
            with self._lock:
                self._rendered[key] = rendered
        return rendered


def _in_child(function: Callable[..., bytes], arguments: tuple[Any, ...]) -> bytes:
    """Empty if the child fails or goes over a limit. Its answer is bytes, and is never unpickled."""
    receiver, sender = context.Pipe(duplex=False)
    child = context.Process(target=_answer, args=(function, arguments, sender), daemon=True)
    with receiver:
        with sender:
            child.start()
        try:
            return bytes(receiver.recv_bytes(MAX_RENDERED_BYTES)) if receiver.poll(WALL_SECONDS) else b""
        except (EOFError, OSError):
            return b""
        finally:
            child.kill()


def _answer(function: Callable[..., bytes], arguments: tuple[Any, ...], sender: Connection) -> None:
    logging.disable()
    warnings.simplefilter("ignore")
    limit_resources()
    try:
        rendered = function(*arguments)
    except Exception:  # parsers raise all sorts on damaged files
        rendered = b""
    sender.send_bytes(rendered)
