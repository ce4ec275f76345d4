"""A Jupyter or Colab notebook as one module. Nothing is run, and outputs are ignored."""

import ast
import itertools
import json
import re
from pathlib import PurePosixPath
from typing import Any

from grader.intake.code import Code, TextCell, parse
from grader.intake.encoding import decode
from grader.intake.limits import Budget
from grader.result import Note
from grader.text import shorten

MAX_CELLS = 2_000
MAX_VALUES = 3_000_000
KIT_TAG = "grader"
KIT_MARK = "# grader:"

_CELL_MAGIC = re.compile(r"%%(\w+)(.*)")
_RUN_THEIR_BODY = {"time", "timeit", "capture", "prun"}
_KEPT = "|".join(sorted(_RUN_THEIR_BODY))
_COLAB_CELL = re.compile(
    rf"^(# Commented out IPython magic.*\n# %%(?:{_KEPT})\b.*\n)((?:#.*\n?){{0,5000}})", re.MULTILINE
)
_JUPYTER_CELL = re.compile(rf"^get_ipython\(\)\.run_cell_magic\('(?:{_KEPT})', '[^'\n]*', (.*)\)$", re.MULTILINE)
_PASTED_IMAGE = re.compile(r"(?<=\])\(data:image/[\w+;,/=]*\)")
_IPYTHON_CALL = re.compile(r"^([ \t]*)(\w[\w, ]*= *)?get_ipython\(\)\.(\w+)(\(.*\))$", re.MULTILINE)


def read_notebook(path: PurePosixPath, text: str, homework: str, budget: Budget) -> Code:
    if sum(map(text.count, "[{,")) > MAX_VALUES:
        return Code(path, "", b"", fault=f"{path} is too large. Clear its outputs and save it again.")
    try:
        cells = _cells(text)
    except _TooManyCells:
        return Code(path, "", b"", fault=f"{path} has more than {MAX_CELLS:,} cells.")
    except Exception:  # nbformat passes on whatever a malformed notebook makes it raise
        return Code(path, "", b"", fault=f"{path} is damaged or is not a notebook. Download it again as .ipynb.")
    budget.code.spend(sum(len(source) + 100 for _, source, _ in cells))

    code = Code(path, "", b"")
    modules, line = [], 1
    for kind, source, tags in cells:
        code.cells.append(line)
        python = ""
        if KIT_TAG not in tags and not source.lstrip().startswith(KIT_MARK):
            if kind == "code":
                python = _plain_python(_without_cell_magics(source, code, homework), code, budget)
            else:
                code.text_cells.append(TextCell(source, tags))
        modules.append(f"{python}\n\n")
        line += python.count("\n") + 2
    code.text = "".join(modules)
    code.data = code.text.encode()
    if not code.text.strip():
        code.fault, code.is_blank = f"{path} has no code.", True
    return code


def with_exported_cells(script: str) -> str:
    """Exporting a notebook as .py turns a %%time cell into a comment (Colab) or a string (Jupyter). This undoes it."""
    if "# %%" in script:
        script = _COLAB_CELL.sub(lambda cell: cell[1] + re.sub(r"(?m)^# ?", "", cell[2]), script)
    if "run_cell_magic" in script:
        script = _JUPYTER_CELL.sub(lambda cell: _string(cell[1]) or cell[0], script)
    return script


def _string(literal: str) -> str | None:
    match parse(literal) if len(literal) < 100_000 else None:
        case ast.Module(body=[ast.Expr(value=ast.Constant(value=str(text)))]):
            return text
    return None


class _TooManyCells(Exception):
    pass


def _cells(text: str) -> list[tuple[str, str, list[str]]]:
    import nbformat

    count = itertools.count(1)

    def essentials(value: dict[str, Any]) -> dict[str, Any]:
        if "cell_type" in value:
            if next(count) > MAX_CELLS:
                raise _TooManyCells
            source = "".join(value.get("source") or value.get("input") or "")
            tags = [tag for tag in (value.get("metadata") or {}).get("tags") or () if isinstance(tag, str)]
            kind = str(value["cell_type"])
            return {
                "cell_type": kind,
                "source": source,
                "input": source,
                "metadata": {"tags": tags[:99]},
                "outputs": [],
            }
        return value

    # Not nbformat.reads, which spends nearly all its time on outputs, and refuses what Jupyter and Colab would open.
    raw = json.loads(text, object_hook=essentials)
    major = raw.get("nbformat", 4)
    body = "cells" if major >= 4 else "worksheets"
    library: Any = nbformat
    notebook = library.versions[major].to_notebook_json(
        {"nbformat": major, "metadata": {}, body: raw[body][:MAX_CELLS]}
    )
    if major < 4:
        notebook = library.convert(library.NotebookNode(notebook, nbformat_minor=0), 4)
    return [(cell.cell_type, _clean(cell.source), cell.metadata.tags) for cell in notebook.cells]


def _clean(source: str) -> str:
    return decode(_PASTED_IMAGE.sub("(image)", source).replace("\0", "").encode(errors="replace"))


def _without_cell_magics(source: str, code: Code, homework: str) -> str:
    lines = source.split("\n")
    for number, line in enumerate(lines):
        if magic := _CELL_MAGIC.match(line.strip()):
            lines[number] = ""
            target = magic[2].strip().strip("'\"").rpartition("/")[2].rpartition(" ")[2]
            writes = magic[1] in ("writefile", "file")
            if writes and target != homework and re.fullmatch(r"\w{1,99}\.\w{1,9}", target, re.ASCII):
                earlier = code.written_files.get(target, b"") if re.match(r"\s*(-a|--append)\s", magic[2]) else b""
                code.written_files[target] = earlier + "\n".join([*lines[number + 1 :], ""]).encode()
            if magic[1] not in _RUN_THEIR_BODY and not (writes and target == homework):
                return ""
        elif line.strip() and not line.lstrip().startswith("#"):
            break
    return "\n".join(lines)


def _plain_python(source: str, code: Code, budget: Budget) -> str:
    """The cell with each line where it was. One that is broken must not take the next cells with it."""
    if not budget.may_parse(len(source)) or parse(source):
        return source
    # IPython reads the whole cell again for each magic in it.
    if budget.may_parse(len(source) * (1 + len(re.findall(r"^[ \t]*[!%?,;/]|= *[!%]|\?$", source, re.MULTILINE)))):
        source = _without_line_magics(source)
        if parse(source):
            return source
    if re.search(r"^(def|class|import|from) |^\w+ *=", source, re.MULTILINE):
        # The student process salvages what it can and reports the rest.
        return source + "".join(quotes for quotes in ('"""', "'''") if source.count(quotes) % 2)
    first_line = shorten(source.strip().partition("\n")[0], 120)
    code.notes.append(
        Note("This cell is not valid Python and was skipped.", f"notebook cell {len(code.cells)}", first_line)
    )
    return ""


def _without_line_magics(source: str) -> str:
    from IPython.core.inputtransformer2 import TransformerManager

    blank_lines = source[: len(source) - len(source.lstrip())].count("\n")
    manager: Any = TransformerManager
    try:
        transformed: str = manager().transform_cell(source)
    except Exception:  # its tokenizer gives up on some broken cells, in ways that differ by version
        return source
    return "\n" * blank_lines + _IPYTHON_CALL.sub(_in_place_of_magic, transformed).rstrip("\n")


def _in_place_of_magic(call: re.Match[str]) -> str:
    indent, assignment, method, arguments = call.groups("")
    timed = method == "run_line_magic" and arguments.startswith("('time', ")
    if timed and (statement := _string(arguments.removeprefix("('time', ")[:-1])):
        return f"{indent}{assignment}{statement}"
    return f"{indent}{assignment}[]" if assignment else f"{indent}pass"
