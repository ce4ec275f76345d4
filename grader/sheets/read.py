"""Reading a table whose columns are known by their headings, wherever and however those were typed."""

import csv
import io
import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from grader.errors import UserError
from grader.sheets.workbook import MAX_BYTES, MAX_ROWS, read_worksheets
from grader.sheets.write import FORMULA
from grader.text import decode, name_key, shorten

MAX_TITLE_ROWS = 30
_SUMMARIES = {"total", "totals", "grand total", "average"}  # rows that people add at the bottom
_CODE_PAGES = "cp1252 (Western), mac-roman, cp950 (Big5), gbk, cp932 (Japanese) or cp949 (Korean)"
_END = "\uffff"  # put after a CSV file's last line, where an open quotation swallows it

Columns = Mapping[str, Sequence[str]]  # our name for a column -> its other headings
Lines = Iterator[list[str]]


@dataclass(frozen=True, slots=True)
class Row:
    path: Path
    number: int  # as a spreadsheet counts rows
    cells: list[str]
    columns: Mapping[str, int]
    headings: tuple[str, ...]

    def __getitem__(self, column: str) -> str:
        """The cell's text; empty if the sheet has no such column."""
        return self.at(self.columns[column]) if column in self.columns else ""

    def at(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""

    def error(self, message: str) -> UserError:
        return UserError(f"{self.path}, row {self.number}: {message.rstrip('.')}. Nothing was imported.")

    def amount(self, column: str) -> float | None:
        """A number with either decimal mark, or None for an empty cell."""
        text = self[column]
        if not text:
            return None
        if (number := parse_number(text)) is None:
            raise self.error(f"{column} is “{shorten(text, 40)}”, which is not a number")
        return number


@dataclass(frozen=True)
class Sheet:
    header: Row
    rows: list[Row]


def parse_number(text: str) -> float | None:
    """Marks and days never reach a thousand, so a comma is always a decimal mark."""
    text = unicodedata.normalize("NFKC", text).replace("\u2212", "-").replace(",", ".")
    return float(text) if re.fullmatch(r"[+-]?(\d{1,9}(\.\d*)?|\.\d+)([eE][+-]?\d\d?)?", text) else None


def read_sheet(
    path: Path,
    columns: Columns,
    required: Collection[str | tuple[str, ...]],
    encoding: str | None = None,
    verbatim: bool = False,
) -> Sheet:
    """The rows below the headings, without empty ones and totals.

    Of a tuple in `required`, one column is enough. `encoding` is for a text file in a legacy code page.
    `verbatim` is for a sheet of test inputs, where “total” is a word like any other and accents stay as they are coded.
    """
    names = {_key(heading): name for name, others in columns.items() for heading in (name, *others)}
    names |= {_key(name): name for name in columns}
    needs = [(need,) if isinstance(need, str) else need for need in required]
    fewest_missing = needs
    tables: list[tuple[Row, Iterator[tuple[int, list[str]]]]] = []
    try:
        workbook, readings = _readings(path, encoding)
        for reading in readings:
            lines = enumerate(reading, 1)
            for number, cells in islice(lines, MAX_TITLE_ROWS):
                found = {names[key]: index for index, cell in enumerate(cells) if (key := _key(cell)) in names}
                missing = [need for need in needs if not found.keys() & set(need)]
                fewest_missing = min(fewest_missing, missing, key=len)
                if not missing:
                    headings = [_clean(cell) for cell in cells]
                    tables.append((Row(path, number, headings, found, tuple(headings)), lines))
                    break
        if not tables:
            wanted = " or ".join(f"“{name}”" for name in fewest_missing[0])
            raise UserError(f"{path}: no column is headed {wanted}.")
        if workbook and len(tables) > 1:
            raise UserError(f"{path}: {len(tables)} worksheets have these columns. Keep only the one to import.")
        header, body = max(tables, key=lambda table: len(table[0].columns))
        _refuse_repeats(header, names)
        return Sheet(header, list(_rows(header, body, verbatim)))
    except csv.Error as error:
        raise UserError(f"{path}: this cannot be read as CSV ({error}). Look for a stray quotation mark.") from None


def _refuse_repeats(header: Row, names: Mapping[str, str]) -> None:
    for index, heading in enumerate(header.cells):
        if (name := names.get(_key(heading))) and header.columns[name] != index:
            raise header.error(f"the columns “{heading}” and “{header[name]}” both give {name}; keep one")


def _rows(header: Row, lines: Iterable[tuple[int, list[str]]], verbatim: bool) -> Iterator[Row]:
    clean = str.strip if verbatim else _clean
    for number, cells in lines:
        if number > MAX_ROWS:
            raise UserError(f"{header.path}: a sheet may have {MAX_ROWS:,} rows at most.")
        row = Row(header.path, number, [clean(cell) for cell in cells], header.columns, header.headings)
        if cells == [_END]:
            continue
        if cells and cells[-1].endswith(_END):
            raise row.error("a quotation mark is opened here and never closed")
        if any(row.cells[len(header.cells) :]):  # an unquoted 7,5 would shift every cell after it
            raise row.error("it has more cells than there are headings; put quotes around a cell that holds a comma")
        first = next(filter(None, row.cells), "")
        is_data = verbatim or (first.casefold() not in _SUMMARIES and row.cells != header.cells)
        if first and is_data:
            yield row


def _readings(path: Path, encoding: str | None) -> tuple[bool, list[Lines]]:
    """Whether it is a workbook, and the tables that it might be: one per worksheet, or one per separator."""
    if path.stat().st_size > MAX_BYTES:
        raise UserError(f"{path}: a sheet may hold {MAX_BYTES:,} bytes at most.")
    content = path.read_bytes()
    if content.startswith(b"PK\x03\x04"):
        return True, [iter(table) for table in read_worksheets(path, content)]
    text = f"{_text(path, content, encoding)}\n{_END}"
    return False, [csv.reader(io.StringIO(text, None), delimiter=mark, skipinitialspace=True) for mark in ",;\t|"]


def _text(path: Path, content: bytes, encoding: str | None) -> str:
    """Legacy code pages cannot be told apart in a short sheet, so one must be named."""
    resave = "Save it as “CSV UTF-8” or as .xlsx"
    not_a_sheet = UserError(f"{path}: this is neither a text file nor .xlsx. {resave}.")
    try:
        text = decode(content, encoding, errors="strict")
    except LookupError:
        raise UserError(f"--encoding {encoding}: there is no such code page. Try {_CODE_PAGES}.") from None
    except UnicodeError:
        if b"\0" in content:
            raise not_a_sheet from None
        raise UserError(
            f"{path}: this is not {encoding or 'Unicode'} text. {resave}, "
            f"or name its code page with --encoding: {_CODE_PAGES}."
        ) from None
    if "\0" in text:
        raise not_a_sheet
    return text


def _key(heading: str) -> str:
    return name_key(heading[:200])


def _clean(cell: str) -> str:
    cell = unicodedata.normalize("NFC", cell).strip().strip("\u200b\ufeff")
    if cell.startswith('="') and cell.endswith('"'):  # how Canvas, and people, keep a cell as text
        return cell[2:-1]
    return cell[1:] if cell.startswith("'") and (FORMULA.match(cell, 1) or cell[1:].isdigit()) else cell
