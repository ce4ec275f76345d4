"""Writing a table as CSV or as an Excel workbook."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from grader.errors import UserError
from grader.files import write_atomically
from grader.sheets.workbook import write_workbook
from grader.text import printable

Cell = str | float | None
FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")


def number_text(number: float) -> str:
    """A number with no exponent, no float noise and no trailing zeros."""
    return f"{round(number, 6) + 0:f}".rstrip("0").rstrip(".")


def write_csv(rows: Iterable[Sequence[Cell]], quote_all: bool = False) -> bytes:
    """Text that a spreadsheet would run as a formula gets an apostrophe."""
    buffer = io.StringIO()
    writer = csv.writer(buffer, quoting=csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL)
    writer.writerows([_csv_cell(cell) for cell in row] for row in rows)
    text = buffer.getvalue()
    return text.encode("ascii" if text.isascii() else "utf-8-sig")  # Excel needs the mark; scripts trip on it


def write_sheet(path: Path, rows: Iterable[Sequence[Cell]]) -> None:
    write_atomically(path, sheet_bytes(path, rows))


def sheet_bytes(path: Path, rows: Iterable[Sequence[Cell]]) -> bytes:
    """A workbook or a CSV file, by the name's ending."""
    if path.suffix.lower() not in (".csv", ".xlsx"):
        raise UserError(f"{path}: the name must end in .csv or .xlsx.")
    return write_csv(rows) if path.suffix.lower() == ".csv" else write_workbook(rows)


def _csv_cell(cell: Cell) -> str:
    if cell is None:
        return ""
    if not isinstance(cell, str):
        return number_text(cell)
    return f"'{printable(cell)}" if FORMULA.match(cell) else printable(cell)
