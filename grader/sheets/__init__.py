"""Spreadsheets: written so that text stays text, and read as Excel, Google Sheets and people save them."""

from grader.sheets.read import Row, Sheet, parse_number, read_sheet
from grader.sheets.write import Cell, number_text, sheet_bytes, write_csv, write_sheet

__all__ = [
    "Cell",
    "Row",
    "Sheet",
    "number_text",
    "parse_number",
    "read_sheet",
    "sheet_bytes",
    "write_csv",
    "write_sheet",
]
