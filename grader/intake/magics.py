"""IPython's magics as plain Python: the code under them stays, and the rest goes."""

import ast
import re
from typing import Any

from grader.intake.code import Code, parse
from grader.intake.limits import Budget

_CELL_MAGIC = re.compile(r"%%(\w+)(.*)")
_RUN_THEIR_BODY = {"time", "timeit", "capture", "prun"}
_IPYTHON_CALL = re.compile(r"^([ \t]*)(\w[\w, ]*= *)?get_ipython\(\)\.(\w+)(\(.*\))$", re.MULTILINE)
_KEPT = "|".join(sorted(_RUN_THEIR_BODY))
_COLAB_CELL = re.compile(rf"^(# Commented out IPython magic.*\n# %%(?:{_KEPT})\b.*\n)((?:#.*\n?){{0,5000}})", re.M)
_JUPYTER_CELL = re.compile(rf"^get_ipython\(\)\.run_cell_magic\('(?:{_KEPT})', '[^'\n]*', (.*)\)$", re.M)


def without_cell_magics(source: str, code: Code, homework: str) -> str:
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


def without_line_magics(source: str) -> str:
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


def with_exported_cells(script: str, budget: Budget) -> str:
    """Exporting a notebook as .py turns a %%time cell into a comment (Colab) or a string (Jupyter). This undoes it."""
    if "# %%" in script:
        script = _COLAB_CELL.sub(lambda cell: cell[1] + re.sub(r"(?m)^# ?", "", cell[2]), script)
    if "run_cell_magic" in script:
        script = _JUPYTER_CELL.sub(
            lambda cell: (budget.may_parse(len(cell[1])) and _string(cell[1])) or cell[0], script
        )
    return script


def _string(literal: str) -> str | None:
    match parse(literal):
        case ast.Module(body=[ast.Expr(value=ast.Constant(value=str(text)))]):
            return text
    return None
