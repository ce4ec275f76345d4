"""The text of a Word or PDF file. Their parsers run in a child process, since one file can keep them busy for ever."""

import importlib
import io
import logging
import multiprocessing
import sys
import warnings
from typing import Any

from grader.intake.limits import MB

MAX_CHARACTERS = 200_000
CPU_SECONDS = 5
WALL_SECONDS = 60
MEMORY_BYTES = 400 * MB
LIBRARIES = {".pdf": "pypdf", ".docx": "docx"}


def extract_text(data: bytes, suffix: str) -> str:
    """Empty if there is no text that can be had within the limits."""
    importlib.import_module(LIBRARIES[suffix])  # here, so that a fork need not
    context: Any = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    receiver, sender = context.Pipe(duplex=False)
    child = context.Process(target=_extract, args=(data, suffix, sender), daemon=True)
    with receiver:
        with sender:
            child.start()
        try:
            return str(receiver.recv_bytes().decode()) if receiver.poll(WALL_SECONDS) else ""
        except (EOFError, OSError):
            return ""
        finally:
            child.kill()
            child.join()


def _extract(data: bytes, suffix: str, sender: Any) -> None:
    logging.disable()
    warnings.simplefilter("ignore")
    limit_resources()
    try:
        text = _pdf_text(data) if suffix == ".pdf" else _word_text(data)
    except Exception:  # both libraries raise all sorts on damaged files
        text = ""
    sender.send_bytes(text[: MAX_CHARACTERS + 1].encode(errors="replace"))


def limit_resources() -> None:
    """Holds this process to what one document may cost."""
    if sys.platform == "linux":
        import resource

        import psutil

        memory = psutil.Process().memory_info().vms + MEMORY_BYTES
        for kind, most in ((resource.RLIMIT_CPU, CPU_SECONDS), (resource.RLIMIT_AS, memory)):
            hard = resource.getrlimit(kind)[1]
            resource.setrlimit(kind, (most if hard == resource.RLIM_INFINITY else min(most, hard),) * 2)


def _pdf_text(data: bytes) -> str:
    import pypdf

    return "\n\n".join(page.extract_text() for page in pypdf.PdfReader(io.BytesIO(data)).pages)


def _word_text(data: bytes) -> str:
    import docx
    from docx.table import Table

    lines = []
    for block in docx.Document(io.BytesIO(data)).iter_inner_content():
        if isinstance(block, Table):
            lines += [" | ".join(cell.text for cell in row.cells) for row in block.rows]
        else:
            lines.append(block.text)
    return "\n".join(lines)
