"""The page that goes with a sheet of marks: each write-up beside the rubric, with its documents and figures."""

import base64
import hashlib
import mimetypes
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from grader.files import write_atomically
from grader.gradebook.book import Gradebook
from grader.gradebook.grade import Paper
from grader.gradebook.homework import Homework
from grader.gradebook.marks_sheet import note_on
from grader.intake.writeups import FIGURE_SUFFIXES
from grader.report.templating import environment

MAX_SHOWN_BYTES = 300_000  # of a figure inside the page
# A student's HTML or SVG could run scripts if it were opened on its own.
_SAFE_TO_OPEN = {".pdf", ".docx", ".doc", ".odt", ".rtf", ".pages", ".ipynb", *FIGURE_SUFFIXES} - {".svg"}


@dataclass(frozen=True)
class Attachment:
    name: str
    file: str  # in the folder beside the page; empty if it is not there
    image: str  # a data URL, for a figure that is shown


def marking_page(book: Gradebook, homework: Homework, papers: list[Paper], folder: Path) -> str:
    """Puts the documents that the page links to into `folder`."""
    sections = []
    for paper in papers:
        texts, paths = book.writeups(paper.work), book.documents(paper.work)
        answers = {}
        for part in homework.marking.parts:
            documents = [_document(book, paper, path, folder) for path in paths.get(part, [])]
            note = note_on(homework, paper, part)
            answers[part] = texts.get(part, ""), homework.marks(paper, part), note, list(filter(None, documents))
        sections.append((paper, answers))
    template = environment("grader.gradebook").get_template("marking.html")
    title = homework.assignment.settings.title
    return template.render(title=title, parts=homework.marking.parts, papers=sections, folder=folder.name)


def _document(book: Gradebook, paper: Paper, path: str, folder: Path) -> Attachment | None:
    suffix = PurePosixPath(path).suffix.lower()
    if suffix not in _SAFE_TO_OPEN | FIGURE_SUFFIXES:
        return None
    content = book.file(paper.work, path) or b""
    file = image = ""
    if suffix in _SAFE_TO_OPEN:
        file = hashlib.sha256(content).hexdigest()[:16] + suffix  # so it never takes another file's place
        if not (folder / file).exists():
            write_atomically(folder / file, content)
    if suffix in FIGURE_SUFFIXES and len(content) <= MAX_SHOWN_BYTES:
        image = f"data:{mimetypes.types_map.get(suffix, 'image/webp')};base64,{base64.b64encode(content).decode()}"
    return Attachment(path, file, image)
