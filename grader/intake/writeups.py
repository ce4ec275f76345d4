"""The text handed in for each written part. A person reads it, so when in doubt it is shown, not dropped."""

import hashlib
import re
from collections.abc import Sequence
from importlib.util import find_spec
from urllib.parse import quote

from grader.course.assignment import Assignment
from grader.intake import documents
from grader.intake.code import CodeFile, TextCell
from grader.intake.gather import File
from grader.intake.homework import starter_text
from grader.intake.names import DOCUMENT_SUFFIXES, split, squashed, suffix
from grader.result import Note
from grader.text import decode

MAX_DOCUMENTS = 4
FIGURE_SUFFIXES = {".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg"}
_PLAIN = {".md", ".markdown", ".txt", ".tex"}
_MARKER = re.compile(r"<!--([^\n>]{1,100})-->|#{1,6} ([^\n]{1,100})")


def read_writeups(
    files: Sequence[File], codes: Sequence[CodeFile], assignment: Assignment
) -> tuple[dict[str, str], dict[str, list[str]], list[Note]]:
    """Each written part's text, the files that make it up, and what the student should know."""
    written = {name: part.file for name, part in assignment.parts.items() if part.file}
    labels = {name: {squashed(name), squashed(split(file)[0])} for name, file in written.items()}
    writeups: dict[str, str] = {}
    paths: dict[str, list[str]] = {}
    notes: list[Note] = []
    unnamed = [file for file in files if not any(_is_named(file, labels[part], written[part]) for part in written)]
    for part, name in written.items():
        questions = _lines(starter_text(assignment, name))
        texts = _texts([file for file in files if _is_named(file, labels[part], name)], notes)
        marked = {str(code.path): _marked_cells(code.text_cells, part, labels) for code in codes}
        texts |= {path: text for path, text in marked.items() if text is not None}
        texts = {path: text for path, text in texts.items() if _lines(text) - questions}
        if not texts and len(written) == 1:
            texts = _texts([file for file in files if _may_be_writeup(file, assignment)], notes)
            unmarked = (code for code in codes if marked[str(code.path)] is None)
            texts |= {str(code.path): "\n\n".join(cell.text for cell in code.text_cells) for code in unmarked}
            texts = {path: text for path, text in texts.items() if _lines(text) - questions}
        elif texts:
            reports = _texts([file for file in unnamed if _is_report(file, assignment)], notes)
            texts |= {path: text for path, text in reports.items() if _lines(text) - questions}
        if texts:
            writeups[part] = _joined(texts)
            paths[part] = [*texts, *_figures(files, writeups[part])]
    return writeups, paths, list(dict.fromkeys(notes))


def has_named_writeup(files: Sequence[File], assignment: Assignment) -> bool:
    names = [part.file for part in assignment.parts.values() if part.file]
    return any(_is_named(file, {squashed(split(name)[0])}, name) for name in names for file in files)


def _is_named(file: File, labels: set[str], name: str) -> bool:
    stem, extension = split(file.path.name)
    is_document = extension in DOCUMENT_SUFFIXES or extension in ("", suffix(name))
    return is_document and _mentions(stem, labels)


def _mentions(text: str, labels: set[str]) -> bool:
    """`My write-up (2)` mentions writeup, but `q10` does not mention q1."""
    return any(label in squashed(text) for label in labels)


def _may_be_writeup(file: File, assignment: Assignment) -> bool:
    stem, extension = split(file.path.name)
    if extension == ".txt":  # far more often data
        return _mentions(stem, {"answer", "report", "response", "question", "readme", squashed(assignment.module)})
    return extension in DOCUMENT_SUFFIXES and not _mentions(stem, {"handout", "licen", "datasheet"})


def _is_report(file: File, assignment: Assignment) -> bool:
    """Whether a document of another name may hold more answers. A README beside a write-up does not."""
    stem, extension = split(file.path.name)
    if extension in _PLAIN:
        return _mentions(stem, {"answer", "report", "response"})
    return _may_be_writeup(file, assignment)


def _figures(files: Sequence[File], text: str) -> list[str]:
    images = (file.path for file in files if suffix(file.path.name) in FIGURE_SUFFIXES)
    return [str(path) for path in images if path.name in text or quote(path.name, errors="replace") in text]


def _texts(files: Sequence[File], notes: list[Note]) -> dict[str, str]:
    texts = {}
    for number, file in enumerate(sorted(files, key=lambda file: len(file.path.parts))):
        extension = suffix(file.path.name)
        if extension in _PLAIN or extension not in DOCUMENT_SUFFIXES:
            text = decode(file.data[: 4 * documents.MAX_CHARACTERS + 8])
        elif extension in documents.LIBRARIES and not find_spec(documents.LIBRARIES[extension]):
            text = f"[{file.path.name} is read when it is graded.]"  # a kit carries no reader of documents
        else:
            can_read = extension in documents.LIBRARIES and number < MAX_DOCUMENTS
            text = documents.extract_text(file.data, extension) if can_read else ""
            if file.data and not text.strip():
                version = hashlib.sha256(file.data).hexdigest()[:8]  # so that a mark does not outlive a new scan
                text = f"[No text could be read from {file.path.name}. Open the file itself to mark it. #{version}]"
                notes.append(Note(f"No text could be read from {file.path.name}, so a marker has to open the file."))
        texts[str(file.path)] = text
    return texts


def _marked_cells(cells: Sequence[TextCell], part: str, labels: dict[str, set[str]]) -> str | None:
    """From the part's marker to the next part's, since a cell that a student adds has no marker."""
    current, found = None, []
    for cell in cells:
        text = cell.text.strip()
        marker = _MARKER.match(text)
        title = marker[1] or marker[2] if marker else ""
        current = next((name for name in labels if name in cell.tags or _mentions(title, labels[name])), current)
        if current == part:
            found.append(text[marker.end() :].strip() if marker and marker[1] else text)
    return "\n\n".join(found) if found else None


def _lines(text: str) -> set[str]:
    return {" ".join(line.split()) for line in text.split("\n")} - {""}


def _joined(texts: dict[str, str]) -> str:
    distinct = {text.strip(): path for path, text in texts.items()}
    whole = "\n\n".join(f"[{path}]\n\n{text}" if len(distinct) > 1 else text for text, path in distinct.items())
    if len(whole) > documents.MAX_CHARACTERS:
        return f"{whole[: documents.MAX_CHARACTERS]}\n\n[Cut here. Open the file itself for the rest.]"
    return whole
