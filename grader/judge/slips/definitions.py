"""Slips in how the asked function is defined: its syntax, name, place and parameters."""

import ast
import copy
import difflib
import re
from itertools import combinations

from grader.judge.slips.evidence import Evidence, Slip
from grader.judge.slips.source import SourceFile, names_read
from grader.result import Kind
from grader.sandbox.inside import parsing, stubs

_UNWRITTEN = (Kind.NOT_FOUND, Kind.NOT_ATTEMPTED)
_BAD_CALL = re.compile(r"TypeError: ([\w.]+)\(\) (takes|missing|got an unexpected|got multiple) ")


def syntax_error(evidence: Evidence) -> Slip | None:
    if not (file := evidence.home):
        return None
    graded = evidence.function
    if graded and evidence.failure.kind not in _UNWRITTEN:  # then only a later definition would have mattered
        return broken_definition(file, evidence.name, after=graded.node.lineno)
    return broken_definition(file, evidence.name)


def broken_definition(file: SourceFile, name: str, after: int = 0) -> Slip | None:
    for block in reversed(file.broken):
        if name in block.defines and block.line > after:
            message = f"Python cannot read your `{name}`. At {file.quote(block.line)}, {block.message}."
            return Slip(block.cause, message, "Nothing in it can run until that is fixed.")
    return None


def code_in_docstring(evidence: Evidence) -> Slip | None:
    if evidence.failure.kind is not Kind.NOT_ATTEMPTED or not evidence.function:
        return None
    file, node = evidence.function
    docstring = ast.get_docstring(node, clean=False) or ""
    for line in re.findall(r"^\s+(return\b.*)", docstring, re.MULTILINE) if len(node.body) == 1 else ():
        if not parsing.parse(line)[1]:
            message = (
                f"The docstring that opens at {file.quote(node.body[0].lineno)} is not closed in time. "
                f"Your code, down to `{line}`, is inside it, and Python reads it as text."
            )
            return Slip("unclosed-docstring", message, "End the docstring with three quotes, above your code.")
    return None


def leftover_raise(evidence: Evidence) -> Slip | None:
    is_unimplemented = evidence.failure.kind is Kind.NOT_ATTEMPTED or evidence.exception == "NotImplementedError"
    if not is_unimplemented or not evidence.function or stubs.is_stub(evidence.function.node):
        return None
    file, node = evidence.function
    leftover = next(filter(stubs.raises_not_implemented, node.body), None)
    if not leftover:
        return None
    without = evidence.retry(file.edited({leftover: []}))
    if without.failure and without.failure.message == evidence.failure.message:
        return None  # it comes from a function that this one calls
    message = f"`{node.name}` has your code in it, but {file.quote(leftover.lineno)} is still there, and stops it."
    hint = "Put a `return` with your answer in its place." if leftover is node.body[-1] else "Delete that line."
    return Slip("leftover-raise", message, hint)


def misplaced_function(evidence: Evidence) -> Slip | None:
    if not _is_missing(evidence) or not (file := evidence.home):
        return None
    for outer in file.statements:
        if not isinstance(outer, ast.FunctionDef | ast.ClassDef):
            continue
        for inner in outer.body:
            if isinstance(inner, ast.FunctionDef) and inner.name == evidence.name and not stubs.is_stub(inner):
                message = f"Your `{inner.name}`, at {file.quote(inner.lineno)}, is indented inside `{outer.name}`."
                return Slip("function-not-at-top-level", message, "The tests find it only if `def` is at the margin.")
    return None


def misspelt_function(evidence: Evidence) -> Slip | None:
    if not _is_missing(evidence) or not (file := evidence.home):
        return None
    written = [each for each in file.statements if isinstance(each, ast.FunctionDef) and not stubs.is_stub(each)]
    helpers = {name for each in written for name in names_read(each) - {each.name}}
    spare = {_squashed(each.name): each for each in written if each.name not in {*helpers, *evidence.asked}}
    for spelling in difflib.get_close_matches(_squashed(evidence.name), spare, n=1, cutoff=0.75):
        node = spare[spelling]
        alias = ast.parse(f"{evidence.name} = {node.name}").body
        if spelling != _squashed(evidence.name):
            last = file.statements[-1]
            if evidence.retry(file.edited({last: [last, *alias]})).failure and not _is_a_typo(spelling, evidence):
                return None
        message = f"The tests call `{evidence.name}`, but yours is spelt `{node.name}`, at {file.quote(node.lineno)}."
        hint = f"Rename it, and delete the empty `{evidence.name}`." if evidence.function else "Rename it."
        return Slip("misspelt-function", message, hint)
    return None


def wrong_parameters(evidence: Evidence) -> Slip | None:
    """The call itself failed, so there is no line of the student's in the traceback."""
    bad_call = _BAD_CALL.match(evidence.error)
    if not bad_call or evidence.crash or not evidence.function or bad_call[1].split(".")[-1] != evidence.name:
        return None
    file, node = evidence.function
    why = evidence.error.removeprefix("TypeError: ")
    message = f"The parameters at {file.quote(node.lineno)} are not those that the tests pass: {why}."
    return Slip("wrong-parameters", message, "Copy the `def` line from the starter.")


def swapped_parameters(evidence: Evidence) -> Slip | None:
    if not evidence.function or evidence.owner or evidence.failure.kind in _UNWRITTEN:
        return None
    file, node = evidence.function
    names = [each.arg for each in node.args.args]
    is_renamed = sorted(names) != sorted(evidence.starter_parameters)
    for order in _orders_to_try(names, evidence) if is_renamed else [evidence.starter_parameters]:
        if order == names:
            continue
        reordered = copy.deepcopy(node)
        reordered.args.args = [node.args.args[names.index(name)] for name in order]
        after = evidence.retry(file.edited({node: [reordered]})).failure
        # With the starter's own names in another order, it is enough that the order matters here.
        if after is None or (not is_renamed and after.got != evidence.failure.got):
            moved = " and ".join(f"`{name}`" for name, right in zip(names, order, strict=True) if name != right)
            message = f"At {file.quote(node.lineno)}, {moved} are in the wrong order, so each gets the wrong value."
            return Slip("swapped-parameters", message, f"The tests pass them in this order: `{', '.join(order)}`.")
    return None


def _orders_to_try(names: list[str], evidence: Evidence) -> list[list[str]]:
    """Between values of one type, or for an empty answer, a swap may give the right answer by chance."""
    expected = evidence.failure.expected
    if expected and expected.text in ("[]", "''", "{}", "0", "None", "True", "False"):
        return []
    given = _arguments(evidence.failure.input)[: len(names)]
    in_place = {name for name, right in zip(names, evidence.starter_parameters, strict=False) if name == right}
    orders = []
    for first, second in combinations(range(len(given)), 2):
        if type(given[first]) is not type(given[second]) and not in_place & {names[first], names[second]}:
            order = names[:]
            order[first], order[second] = names[second], names[first]
            orders.append(order)
    return orders[:3]


def _arguments(call: str) -> list[object]:
    """Those of the example, if it shows them whole."""
    try:
        node = ast.parse(call, mode="eval").body
        return [ast.literal_eval(each) for each in node.args] if isinstance(node, ast.Call) else []
    except (SyntaxError, ValueError, TypeError):
        return []


def _is_missing(evidence: Evidence) -> bool:
    """Whether the function is absent from the top level, or only a stub there."""
    if evidence.failure.kind not in _UNWRITTEN or evidence.owner or "has no method" in evidence.failure.message:
        return False
    return evidence.function is None or stubs.is_stub(evidence.function.node)


def _is_a_typo(spelling: str, evidence: Evidence) -> bool:
    """A near name may be another of the homework's functions, so this needs to know those."""
    likeness = difflib.SequenceMatcher(None, spelling, _squashed(evidence.name)).ratio()
    return bool(evidence.asked) and likeness >= 0.85 and abs(len(spelling) - len(_squashed(evidence.name))) <= 1


def _squashed(name: str) -> str:
    return name.lower().replace("_", "")
