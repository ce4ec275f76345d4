"""IPython's magics as plain Python: the code under them stays, and the rest goes."""

import ast
import re
import textwrap

from grader.intake.code import CodeFile, parse
from grader.intake.limits import Allowances

_CELL_MAGIC = re.compile(r"%%(\w+)(.*)")
_RUN_THEIR_BODY = {"time", "timeit", "capture", "prun"}
_LINE_MAGIC = re.compile(
    r"""(?P<indent>[ \t]*)
    (?: (?P<target>\w[\w, ]{0,200}=\ *)? (?: %time\ +(?P<timed>.*) | (?:!(?!=)|%[A-Za-z]) (?:\\\n|.)* )
      | \?.* | [\w.*]+\?\??\ *$ )""",
    re.VERBOSE | re.MULTILINE,
)
# What decides where a statement ends: strings, comments, brackets and line breaks.
_PIECE = re.compile(
    r"""("{3}|'{3})(?:\\.|[^\\])*?(?:\1|\\?\Z)|(["'])(?:\\.|[^\\\n])*?(?:\2|(?=\n)|\\?\Z)|#[^\n]*|\\\n|[][(){}\n]""",
    re.DOTALL,
)
_PROMPT = re.compile(r"^(>>>|\.\.\.)( |$)", re.MULTILINE)

_COLAB_HEADER = "# Commented out IPython magic"
_COLAB_CELL = re.compile(rf"^({_COLAB_HEADER}.*\n(?:#.*\n){{0,9}}?)(# %%\w.*\n(?:#.*\n?){{0,20000}})", re.MULTILINE)
_COLAB_LINE = re.compile(r"^# ([ \t]*%[A-Za-z]|[ \t]+%)", re.MULTILINE)
_JUPYTER_CELL = re.compile(r"^get_ipython\(\)\.run_cell_magic(\(.*\))$", re.MULTILINE)


def without_cell_magics(source: str, code: CodeFile, homework: str) -> str:
    """What a cell adds to the homework. A file that it writes under another name goes into `code`."""
    lines = source.split("\n")
    for number, line in enumerate(lines):
        if magic := _CELL_MAGIC.match(line.strip()):
            lines[number] = ""
            target = magic[2].strip().strip("'\"").rpartition("/")[2].rpartition(" ")[2]
            writes = magic[1] in ("writefile", "file")
            if writes and target != homework and re.fullmatch(r"\w{1,99}\.\w{1,9}", target, re.ASCII):
                earlier = code.written_files.get(target, b"") if re.match(r"\s*(-a|--append)\s", magic[2]) else b""
                code.written_files[target] = earlier + "\n".join([*lines[number + 1 :], ""]).encode(errors="replace")
            if magic[1] not in _RUN_THEIR_BODY and not (writes and target == homework):
                return ""
        elif line.strip() and not line.lstrip().startswith("#"):
            break
    return "\n".join(lines)


def without_line_magics(source: str) -> str:
    """Each line stays where it was. As in IPython, a cell may be indented, or be pasted with its `>>>` prompts."""
    source = textwrap.dedent(source)
    if source.lstrip().startswith(">>>"):
        source = _PROMPT.sub("", source)
    pieces, start = [], 0
    while start < len(source):
        if magic := _LINE_MAGIC.match(source, start):
            end = magic.end() + 1
            pieces.append(_in_place_of(magic) + "\n" * source.count("\n", start, end))
        else:
            end = _end_of_statement(source, start)
            pieces.append(source[start:end])
        start = end
    return "".join(pieces)


def _in_place_of(magic: re.Match[str]) -> str:
    indent, target = magic["indent"], magic["target"] or ""
    return indent + target + (magic["timed"] or ("[]" if target else "pass"))


def _end_of_statement(source: str, start: int) -> int:
    depth = 0
    for piece in _PIECE.finditer(source, start):
        if piece[0] in ("(", "[", "{"):
            depth += 1
        elif piece[0] in (")", "]", "}"):
            depth -= 1
        elif piece[0] == "\n" and depth <= 0:
            return piece.end()
    return len(source)


def with_exported_cells(script: str, code: CodeFile, homework: str, budget: Allowances) -> str:
    """Exporting a notebook as .py turns magics into comments (Colab) or strings (Jupyter). This undoes that."""

    def from_colab(cell: re.Match[str]) -> str:
        kept = without_cell_magics(re.sub(r"(?m)^# ?", "", cell[2]), code, homework)
        return cell[1] + (kept or "\n" * cell[2].count("\n"))

    def from_jupyter(cell: re.Match[str]) -> str:
        match parse(cell[1]) if budget.may_parse(len(cell[1])) else None:
            case ast.Module([ast.Expr(ast.Tuple(items))]) if len(items) == 3:
                name, line, body = (str(item.value) if isinstance(item, ast.Constant) else "" for item in items)
                return without_cell_magics(f"%%{name} {line}\n{body}", code, homework).removeprefix("\n")
        return cell[0]

    if _COLAB_HEADER in script:
        script = _COLAB_CELL.sub(from_colab, script)
        # Colab comments out every line that starts with %, even the second half of a long "..." % values.
        restored = without_line_magics(_COLAB_LINE.sub(r"\1", script))
        if budget.may_parse(len(restored)) and parse(restored):
            script = restored
    if "run_cell_magic" in script:
        script = _JUPYTER_CELL.sub(from_jupyter, script)
    return script
