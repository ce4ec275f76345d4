"""A Jupyter or Colab notebook as one module. Nothing is run, and outputs are ignored."""

import json
import re
from pathlib import PurePosixPath
from typing import Any

from grader.intake.code import CodeFile, TextCell, parse
from grader.intake.limits import Allowances
from grader.intake.magics import without_cell_magics, without_line_magics
from grader.result import Note
from grader.text import decode, shorten

MAX_CELLS = 2_000
MAX_VALUES = 3_000_000
KIT_TAG = "grader"
KIT_MARK = "# grader:"

_PASTED_IMAGE = re.compile(r"(?<=\])\(data:image/[\w+;,/=]*\)")


def read_notebook(path: PurePosixPath, text: str, homework: str, budget: Allowances) -> CodeFile:
    if sum(map(text.count, "[{,")) > MAX_VALUES:
        return CodeFile(path, "", b"", fault=f"{path} is too large. Clear its outputs and save it again.")
    try:
        cells = _cells(text)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return CodeFile(path, "", b"", fault=f"{path} is damaged or is not a notebook. Download it again as .ipynb.")
    if len(cells) > MAX_CELLS:
        return CodeFile(path, "", b"", fault=f"{path} has more than {MAX_CELLS:,} cells.")
    budget.code.spend(sum(len(source) + 100 for _, source, _ in cells))

    code = CodeFile(path, "", b"")
    modules, line = [], 1
    for kind, source, tags in cells:
        code.cells.append(line)
        python = ""
        if KIT_TAG not in tags and not source.lstrip().startswith(KIT_MARK):
            if kind == "code":
                python = _plain_python(without_cell_magics(source, code, homework), code, budget)
            else:
                code.text_cells.append(TextCell(source, tags))
        modules.append(f"{python}\n\n")
        line += python.count("\n") + 2
    code.text = "".join(modules)
    code.data = code.text.encode()
    if not code.text.strip():
        code.fault, code.is_blank = f"{path} has no code.", True
    return code


def _cells(text: str) -> list[tuple[str, str, list[str]]]:
    """The kind, source and tags of each, up to one more than MAX_CELLS."""
    notebook = json.loads(text)
    if notebook.get("nbformat", 4) >= 4:
        cells = notebook["cells"]
    else:
        cells = [cell for sheet in notebook["worksheets"] for cell in sheet["cells"]]
    return [_essentials(cell) for cell in cells[: MAX_CELLS + 1]]


def _essentials(cell: dict[str, Any]) -> tuple[str, str, list[str]]:
    source = "".join(cell.get("source") or cell.get("input") or "")
    if cell["cell_type"] == "heading":  # of version 3
        source = f"{'#' * min(cell.get('level', 1), 6)} {source}"
    tags = [tag for tag in (cell.get("metadata") or {}).get("tags") or () if isinstance(tag, str)]
    return str(cell["cell_type"]), _clean(source), tags[:99]


def _clean(source: str) -> str:
    return decode(_PASTED_IMAGE.sub("(image)", source).replace("\0", "").encode(errors="replace"))


def _plain_python(source: str, code: CodeFile, budget: Allowances) -> str:
    """The cell with each line where it was. One that is broken must not take the next cells with it."""
    if not budget.may_parse(len(source)) or parse(source):
        return source
    source = without_line_magics(source)
    if not budget.may_parse(len(source)) or parse(source):
        return source
    if re.search(r"^(def|class|import|from) |^\w+ *=", source, re.MULTILINE):
        # The student process loads what it can and reports the rest.
        return source + "".join(quotes for quotes in ('"""', "'''") if source.count(quotes) % 2)
    first_line = shorten(source.strip().partition("\n")[0], 120)
    code.notes.append(
        Note("This cell is not valid Python and was skipped.", f"notebook cell {len(code.cells)}", first_line)
    )
    return ""
