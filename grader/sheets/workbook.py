"""Excel workbooks, as tables of text."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from grader.errors import UserError
from grader.text import printable

MAX_BYTES = 50_000_000  # of any sheet's file, and of a workbook once unpacked
MAX_ROWS = 200_000
MAX_CELLS = 5_000_000


def write_workbook(rows: Iterable[Sequence[str | float | None]]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.utils import get_column_letter

    def text_cell(text: str) -> object:
        cell = WriteOnlyCell(sheet, re.sub("[\ufffe\uffff]", "\ufffd", printable(text)))  # XML cannot hold those two
        cell.data_type, cell.number_format = "s", "@"  # or =1+1 would be a formula, and 007 seven once edited
        return cell

    table = list(rows)
    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet("Sheet1")
    sheet.freeze_panes = "A2"
    for index, column in enumerate(zip(*table, strict=False), 1):
        sheet.column_dimensions[get_column_letter(index)].width = min(50, 3 + max(len(str(c or "")) for c in column))
    for row in table:
        sheet.append([text_cell(cell) if isinstance(cell, str) else cell for cell in row])
    buffer = io.BytesIO()
    workbook.save(buffer)
    return buffer.getvalue()


def read_worksheets(path: Path, content: bytes) -> list[list[list[str]]]:
    from openpyxl import load_workbook

    try:
        if sum(item.file_size for item in zipfile.ZipFile(io.BytesIO(content)).infolist()) > MAX_BYTES:
            raise UserError(f"{path}: a workbook may hold {MAX_BYTES:,} bytes at most, once unpacked.")
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions that we do not read
            values = load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            typed = load_workbook(io.BytesIO(content), read_only=True)
            visible = [sheet for sheet in values.worksheets if sheet.sheet_state == "visible"]
            return [_table(path, sheet, typed[sheet.title]) for sheet in visible]
    except UserError:
        raise
    except Exception:  # openpyxl has no one error for a damaged file
        raise UserError(f"{path}: this is not an Excel workbook that can be read. Save it as .xlsx or CSV.") from None


def _table(path: Path, values: Any, typed: Any) -> list[list[str]]:
    values.reset_dimensions()  # some programs state a wrong size
    typed.reset_dimensions()
    table: list[list[str]] = []
    cells = 0
    for row, typed_row in zip(values.iter_rows(), typed.iter_rows(values_only=True), strict=True):
        cells += len(row)
        if len(table) >= MAX_ROWS or cells > MAX_CELLS:
            raise UserError(f"{path}: a worksheet may have {MAX_ROWS:,} rows and {MAX_CELLS:,} cells at most.")
        table.append([_text(cell, as_typed) for cell, as_typed in zip(row, typed_row, strict=True)])
    width = max(map(len, table), default=0)
    return [row + [""] * (width - len(row)) if any(row) and width * len(table) <= MAX_CELLS else row for row in table]


def _text(cell: Any, as_typed: object) -> str:
    """What the cell shows. A formula that was never worked out, or that failed, is what was typed."""
    value = cell.value
    if value is None or cell.data_type == "e":
        return as_typed if isinstance(as_typed, str) else ""
    if isinstance(value, bool) or not isinstance(value, int | float):
        return str(value)
    if "%" in cell.number_format:
        return f"{value * 100:g}%"
    if value == int(value):
        return str(int(value)).zfill(len(cell.number_format) if set(cell.number_format) == {"0"} else 0)
    return f"{value:.12g}"
