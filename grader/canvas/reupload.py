"""Feedback for "Re-Upload Submissions". Canvas renames each file to the student's own, so it must be of that type."""

import io
import json
import zipfile
from collections.abc import Callable
from pathlib import PurePosixPath

from grader.canvas.plain_report import plain_lines
from grader.gradebook.handins import Work
from grader.report.page import render_report
from grader.result import Result


def file_for(work: Work, result: Result) -> tuple[str, bytes] | None:
    """A name and its content, or None if the student uploaded nothing of a type that can hold a report."""
    uploads = {PurePosixPath(name).suffix.lower(): id for id, name in work.attachments.items()}
    for suffix, write in WRITERS.items():
        if suffix in uploads:
            # Canvas reads only the two ids. Digits in a group's name, or a file called link.py, would mislead it.
            return f"feedback_{work.origin.user_id}_{uploads[suffix]}_report{suffix}", write(result)
    return None


def zip_of(files: dict[str, bytes]) -> bytes:
    """The same files give the same bytes, whenever they are zipped."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _page(result: Result) -> bytes:
    return render_report(result).encode()


def _text(result: Result) -> bytes:
    return "\n".join([*plain_lines(result), ""]).encode()


def _python(result: Result) -> bytes:
    return "".join(f"# {line}".rstrip() + "\n" for line in plain_lines(result)).encode()


def _markdown(result: Result) -> bytes:
    return "".join(f"    {line}\n" for line in plain_lines(result)).encode()


def _notebook(result: Result) -> bytes:
    cell = {"cell_type": "markdown", "id": "feedback", "metadata": {}, "source": _markdown(result).decode()}
    return json.dumps({"nbformat": 4, "nbformat_minor": 5, "metadata": {}, "cells": [cell]}).encode()


def _word(result: Result) -> bytes:
    import docx

    document, buffer = docx.Document(), io.BytesIO()
    text = _text(result).decode().replace("\ufffe", "").replace("\uffff", "")  # XML cannot hold those two
    document.add_paragraph().add_run(text).font.name = "Consolas"
    document.save(buffer)
    return buffer.getvalue()


# The types that hold the whole page come first.
WRITERS: dict[str, Callable[[Result], bytes]] = {
    ".zip": lambda result: zip_of({"report.html": _page(result)}),
    ".html": _page,
    ".py": _python,
    ".ipynb": _notebook,
    ".md": _markdown,
    ".txt": _text,
    ".docx": _word,
}
