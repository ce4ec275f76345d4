"""Telling a file's kind by its content, and reading a .py however it was saved."""

import re

from grader.intake.code import CodeFile
from grader.intake.gather import File
from grader.intake.limits import Allowances
from grader.intake.magics import with_exported_cells
from grader.intake.names import suffix
from grader.intake.notebook import read_notebook
from grader.result import Note
from grader.text import decode

_CODING = re.compile(r"\A((?:.*\n)??[ \t\f]*#.*?)coding[:=][ \t]*([-\w.]+)")
_NOT_TEXT = (b"%PDF-", b"PK\3\4", b"{\\rtf", b"\x89PNG", b"\xff\xd8\xff", b"\xd0\xcf\x11\xe0")


def read_code(file: File, homework: str, budget: Allowances) -> CodeFile:
    text = decode(file.data)
    if not text.strip():
        return CodeFile(file.path, "", b"", fault=f"{file.path} is empty.", is_blank=True)
    if file.data.startswith(_NOT_TEXT) or "\0" in text.rstrip("\0"):
        return CodeFile(
            file.path, "", file.data, fault=f"{file.path} is not plain text. Save the code from a code editor."
        )
    is_json = text.lstrip().startswith("{") and '"nbformat"' in text
    if is_json or (suffix(file.path.name) == ".ipynb" and not re.search(r"^def \w", text, re.MULTILINE)):
        return read_notebook(file.path, text, homework, budget)
    budget.code.spend(len(text))
    return _read_script(file, text.rstrip("\0"), homework, budget)


def _read_script(file: File, text: str, homework: str, budget: Allowances) -> CodeFile:
    if declared := _CODING.match(text[:500]):
        if "\ufffd" in text and not declared[2].lower().startswith("utf"):
            return CodeFile(file.path, text, file.data)  # really in the encoding that it names, which Python honours
        text = f"{text[: declared.start(2)]}utf-8{text[declared.end(2) :]}"
    code = CodeFile(file.path, "", b"")
    text = code.text = with_exported_cells(text, code, homework, budget)
    code.data = text.encode(errors="replace")
    if "\ufffd" in text and "\ufffd".encode() not in file.data:
        line = text.count("\n", 0, text.index("\ufffd")) + 1
        message = "This file is not saved as UTF-8, so some characters were lost. That matters only outside comments."
        code.notes.append(Note(message, f"{file.path.name}, line {line}"))
    return code
