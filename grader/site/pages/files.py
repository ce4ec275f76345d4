"""The files of a hand-in, each on its own."""

from dataclasses import dataclass
from io import BytesIO
from pathlib import PurePosixPath

from flask import Blueprint, abort, request, send_file, url_for
from werkzeug import Response

from grader.gradebook.handins import Work
from grader.gradebook.homework import Homework
from grader.intake.names import suffix
from grader.site.context import book, homework, site
from grader.site.documents.pdf import MAX_PAGES
from grader.site.documents.rendering import PICTURE_TYPES, Document, is_text
from grader.site.responses import names_hidden
from grader.text import decode, printable

# Opened on its own, a file has no origin, runs nothing and loads nothing.
INERT = "sandbox allow-downloads; default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'"

routes = Blueprint("files", __name__)


@dataclass(frozen=True)
class ShownFile:
    number: int
    label: str
    document: Document

    @property
    def path(self) -> str:
        return self.document.path

    @property
    def address(self) -> str:
        return self.document.address

    @property
    def tab(self) -> tuple[int, str]:
        return self.number, self.label


def files_of(hw: Homework, key: int, work: Work) -> list[ShownFile]:
    """A file is known by its number, since its name may be anything, and may name its author."""
    paths = sorted(book().file_names(work))
    addresses = tuple(
        (path, url_for("files.original", name=hw.name, key=key, version=work.key, number=number))
        for number, path in enumerate(paths)
    )
    return [ShownFile(number, _label(hw, path, number), Document(path, addresses)) for number, path in enumerate(paths)]


def _label(hw: Homework, path: str, number: int) -> str:
    if not names_hidden():
        return path
    name = PurePosixPath(path).name
    set_by_staff = [hw.assignment.settings.file, *(part.file for part in hw.assignment.parts.values())]
    return name if name in set_by_staff else f"File {number + 1}{suffix(path)[:6]}"


@routes.get("/hw/<name>/files/<int:key>/<int:version>/<int:number>")
def original(name: str, key: int, version: int, number: int) -> Response:
    hw = homework(name)
    work = next((work for work in hw.versions(key) if work.key == version), None)
    paths = sorted(book().file_names(work)) if work else []
    if not work or number >= len(paths):
        abort(404, "This hand-in has no such file.")
    data = book().file(work, paths[number]) or b""
    if page := request.args.get("page", type=int):
        response = _pdf_page(data, page)
    else:
        response = _as_it_is(data, printable(PurePosixPath(_label(hw, paths[number], number)).name))
    response.headers["Content-Security-Policy"] = INERT
    return response


def _pdf_page(data: bytes, number: int) -> Response:
    picture = site().viewer.pdf_page(data, number) if 1 <= number <= MAX_PAGES else b""
    if not picture:
        abort(404, "This page cannot be drawn. Open the file on its own.")
    return Response(picture, mimetype="image/jpeg", headers={"Cache-Control": "private, max-age=600"})


def _as_it_is(data: bytes, name: str) -> Response:
    """Only pictures and plain text are shown by the browser. All else is saved as a file."""
    name = " ".join(name.split())
    if suffix(name) in PICTURE_TYPES:
        return send_file(BytesIO(data), PICTURE_TYPES[suffix(name)], download_name=name)
    if is_text(data) and suffix(name) != ".ipynb":
        return send_file(BytesIO(decode(data).encode(errors="replace")), "text/plain", download_name=name)
    return send_file(BytesIO(data), "application/octet-stream", as_attachment=True, download_name=name)
