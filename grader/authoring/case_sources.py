"""Cases as an instructor types them: on the command line, in the rows of a sheet, or on the lines of a text file."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from grader.errors import UserError
from grader.sheets import read_sheet
from grader.text import decode

MAX_CASES = 2_000
MAX_BYTES = 1_000_000
SHEET_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xls", ".ods", ".numbers")  # the reader says how to save the last three
_COLUMNS = {"input": ["inputs"], "expected": ["answer", "output", "expected output"], "topic": [], "function": []}


@dataclass(frozen=True)
class Typed:
    """One case, with every value still as text."""

    input: str = ""
    function: str | None = None
    topic: str = ""
    expected: str | None = None
    by_parameter: dict[str, str] = field(default_factory=dict)  # in place of `input`, from a column for each
    place: str = ""  # its row or line


def read_file(path: Path, defaults: Typed, parameters: Iterable[str], encoding: str | None) -> list[Typed]:
    if path.stat().st_size > MAX_BYTES:
        raise UserError(f"{path}: a file of cases may hold {MAX_BYTES:,} bytes at most.")
    if path.suffix.lower() in SHEET_SUFFIXES:
        cases = _rows(path, defaults, [name for name in parameters if name not in _COLUMNS], encoding)
    else:
        cases = _lines(path, defaults, encoding)
    if not 0 < len(cases) <= MAX_CASES:
        raise UserError(f"{path} has {len(cases):,} cases. Add between 1 and {MAX_CASES:,} at a time.")
    return cases


def _rows(path: Path, defaults: Typed, parameters: list[str], encoding: str | None) -> list[Typed]:
    columns: dict[str, Any] = {name: [] for name in parameters} | _COLUMNS
    sheet = read_sheet(path, columns, [("input", *parameters)], encoding, verbatim=True)
    return [
        Typed(
            input=row["input"],
            function=row["function"] or defaults.function,
            topic=row["topic"] or defaults.topic,
            expected=row["expected"] or None,
            by_parameter={name: row[name] for name in parameters if row[name]},
            place=f"{path}, row {row.number}",
        )
        for row in sheet.rows
    ]


def _lines(path: Path, defaults: Typed, encoding: str | None) -> list[Typed]:
    unreadable = UserError(f"{path} is not {encoding or 'Unicode'} text. Save it as UTF-8, or give its --encoding.")
    try:
        text = decode(path.read_bytes(), encoding, errors="strict")
    except (UnicodeError, LookupError):
        raise unreadable from None
    if "\0" in text:
        raise unreadable
    lines = enumerate(map(str.strip, text.split("\n")), start=1)
    return [replace(defaults, input=line, place=f"{path}, line {number}") for number, line in lines if line]
