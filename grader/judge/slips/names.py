"""Slips with names: one that has no value, and one that has another value than the student thinks."""

import ast
import builtins
import difflib
import importlib
import re

from grader.judge.slips.definitions import broken_definition
from grader.judge.slips.evidence import Evidence, Line, Slip
from grader.judge.slips.source import SourceFile, lines_of, names_read, names_set, own_nodes
from grader.result import Kind, Note
from grader.sandbox.inside import stubs

MAX_CHAIN = 20  # of lines that failed because the one before did

_UNDEFINED = re.compile(r"NameError: name '(\w+)' is not defined")
_STANDARD_MODULES = "collections copy functools heapq html itertools json math operator os random re string sys time"
_STANDARD_MODULES += " unicodedata"
_LIBRARY_IMPORTS = {"np": "import numpy as np", **{name: f"import {name}" for name in ("numpy", "nltk", "regex")}}
_TAKEN_FROM = {
    "collections": "Counter defaultdict deque OrderedDict namedtuple",
    "functools": "lru_cache reduce",
    "itertools": "chain combinations groupby pairwise",
    "math": "log log2 log10 exp sqrt inf",
    "html": "unescape",
    "bs4": "BeautifulSoup",
}


def missing_name(evidence: Evidence) -> Slip | None:
    """Follows a NameError back to the first thing that went wrong."""
    undefined = _UNDEFINED.match(evidence.error)
    if not undefined or not evidence.crash:
        return None
    return _why_missing(evidence, undefined[1], evidence.crash, MAX_CHAIN)


def _why_missing(evidence: Evidence, name: str, use: Line, depth: int) -> Slip | None:
    file = use.file
    if broken := broken_definition(file, name):
        return broken
    setters = [each for each in file.statements if name in names_set(each)]
    setters = setters or [each for each in file.statements if "*" in names_set(each) and evidence.note_on(file, each)]
    if not setters:
        return _never_set(name, use)
    setter = setters[0]
    note = evidence.note_on(file, setter)
    if note and not _UNDEFINED.search(note.message):
        return _failed_line(name, use, setter, note)
    if not note and depth < MAX_CHAIN and setter.lineno > use.number:
        message = f"`{name}` is used at {use}, but gets its value only further down, at {file.quote(setter.lineno)}."
        return Slip("used-before-defined", message, "Your work is run once, from top to bottom. Move that line up.")
    lacking = _UNDEFINED.findall(note.message) if note else _failed_names(evidence, file, setter)
    if depth and lacking:
        return _why_missing(evidence, lacking[0], Line(file, setter.lineno), depth - 1)
    message = f"`{name}` has no value at {use}. It is set at {file.quote(setter.lineno)}, but that did not happen."
    return Slip("undefined-name", message)


def _failed_names(evidence: Evidence, file: SourceFile, statement: ast.stmt) -> list[str]:
    """The names that this statement needs, and that were lost before it. The loader notes only the first failure."""
    lost = {name for block in file.broken for name in block.defines}
    for earlier in file.statements[: file.statements.index(statement)]:
        is_function = isinstance(earlier, ast.FunctionDef)
        if evidence.note_on(file, earlier) or (names_read(earlier) & lost and not is_function):
            lost |= names_set(earlier)
    called = [each for name in names_read(statement) for each in file.definitions(name)]
    return sorted(lost & {name for each in [statement, *called] for name in names_read(each)})


def _failed_line(name: str, use: Line, setter: ast.stmt, note: Note) -> Slip:
    why = note.message.partition("skipped. ")[2] or note.message
    if isinstance(setter, ast.Import | ast.ImportFrom):
        id, hint = "failed-import", "Check its spelling, and use only the libraries that the handout lists."
    elif "FileNotFoundError" in why:
        id, hint = "failed-open", "Hand the file in beside your code, and open it by its name alone."
    else:
        id, hint = "failed-line", "Fix that line first. The errors about missing names only follow from it."
    message = f"`{name}` has no value at {use}, because {note.place} (`{note.source}`) failed first. {why}"
    return Slip(id, message, hint)


def _never_set(name: str, use: Line) -> Slip:
    if line := _import_for(name, use):
        return Slip("missing-import", f"`{name}` is used at {use}, but is never imported.", f"Add `{line}` at the top.")
    file = use.file
    message = f"`{name}` is used at {use}, but nothing there has that name."
    here = file.function_at(use.number)
    known = {name for each in file.statements for name in names_set(each)} | (_locals(here) if here else set())
    owners = [each.name for each in file.functions if each is not here and name in _locals(each)]
    if similar := difflib.get_close_matches(name, sorted({*known, *vars(builtins)} - {name}), n=1, cutoff=0.75):
        return Slip("undefined-name", message, f"There is a `{similar[0]}`: check the spelling.")
    if owners:
        return Slip("undefined-name", message, f"The `{name}` in `{owners[0]}` exists only inside that function.")
    return Slip("undefined-name", message, "Give it a value first. In a notebook, its cell may have been deleted.")


def _import_for(name: str, use: Line) -> str | None:
    """`string.split()` is a variable that was never set, while `string.punctuation` lacks its import."""
    if name in _STANDARD_MODULES.split():
        attributes = re.findall(rf"\b{name}\.(\w+)", use.file.text)
        module = importlib.import_module(name)
        return f"import {name}" if any(hasattr(module, attribute) for attribute in attributes) else None
    for module_name, names in _TAKEN_FROM.items():
        if name in names.split() and (name == "inf" or re.search(rf"\b{name}\(|@{name}", use.file.text)):
            return f"from {module_name} import {name}"
    return _LIBRARY_IMPORTS.get(name)


def _locals(function: ast.FunctionDef) -> set[str]:
    parameters = {each.arg for each in ast.walk(function.args) if isinstance(each, ast.arg)}
    return parameters | {name for each in function.body for name in names_set(each)}


def hidden_function(evidence: Evidence) -> Slip | None:
    """A variable has taken the name of a function, as in `list = [...]`, and the function is then called."""
    if not evidence.error.endswith("object is not callable") or not evidence.crash:
        return None
    file, line = evidence.crash
    here = file.function_at(line)
    nodes = [node for each in file.statements if line in lines_of(each) for node in ast.walk(each)]
    called = [node.func for node in nodes if isinstance(node, ast.Call) and node.lineno == line]
    for name in [each.id for each in called if isinstance(each, ast.Name)]:
        if not hasattr(builtins, name) and not file.definitions(name):
            continue
        scope = [here, *own_nodes(here)] if here and name in _locals(here) else file.statements
        setters = [each for each in scope if _gives_a_value(each, name, here)]
        if setters and isinstance(setter := setters[-1], ast.stmt):
            message = (
                f"{file.quote(setter.lineno)} uses `{name}` for a variable, which hides the function `{name}`. "
                f"So {evidence.crash} cannot call it."
            )
            return Slip("name-rebound", message, "Give the variable another name.")
    return None


def _gives_a_value(node: ast.AST, name: str, here: ast.FunctionDef | None) -> bool:
    if here and node is here:
        return name in {each.arg for each in here.args.args}
    return isinstance(node, ast.Assign | ast.For | ast.With | ast.If | ast.AnnAssign) and name in names_set(node)


def rebound_name(evidence: Evidence) -> Slip | None:
    """A global is set twice, and the example passes with its earlier value."""
    if not evidence.function or evidence.failure.kind in (Kind.NOT_FOUND, Kind.NOT_ATTEMPTED):
        return None
    file = evidence.function.file
    set_by = {each: names_set(each) for each in file.statements if not _is_stub(each)}
    if sum(map(len, set_by.values())) == len(set().union(*set_by.values())):
        return None  # no name is set twice, as in most files
    used = {name for each in evidence.reached for name in names_read(each.node) - _locals(each.node)}
    for name in [evidence.name, *sorted(used - {evidence.name})]:
        setters = [each for each, names in set_by.items() if name in names]
        if len(setters) < 2 or _builds_on(setters[-1], name) or ast.dump(setters[-1]) == ast.dump(setters[-2]):
            continue
        *_, earlier, last = setters
        if evidence.retry(file.edited({last: []})).failure is None:
            message = (
                f"`{name}` is defined at {file.quote(earlier.lineno)}, and again at {file.quote(last.lineno)}. "
                "The later one is what counts, and this example passes with the earlier one."
            )
            return Slip("name-rebound", message, "Your work is run from top to bottom. Delete or rename one of them.")
    return None


def _builds_on(statement: ast.stmt, name: str) -> bool:
    """As `words = set(words)` and `words += more` do, which are meant."""
    is_assignment = isinstance(statement, ast.Assign | ast.AnnAssign)
    return isinstance(statement, ast.AugAssign) or (is_assignment and name in names_read(statement))


def _is_stub(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.FunctionDef) and stubs.is_stub(statement)
