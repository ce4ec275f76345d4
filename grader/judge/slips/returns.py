"""Slips in handing the answer back: no `return`, a `print` in its place, or one that comes too early."""

import ast
import copy
import re

from grader.judge.slips.evidence import Evidence, Function, Slip
from grader.judge.slips.source import names_read, own_nodes
from grader.result import Kind
from grader.sandbox.inside import demo_code, stubs

_IN_PLACE = {"append", "extend", "insert", "remove", "sort", "reverse", "add", "update", "discard", "clear"}
_MARK = "reached the mark number "


def return_inside_loop(evidence: Evidence) -> Slip | None:
    """Named if moving the `return` out of the loop mends the example, or lets the loop go on building its result."""
    if evidence.failure.kind is not Kind.WRONG and "NoneType" not in evidence.error:
        return None
    for file, function in evidence.reached:
        for loop in own_nodes(function):
            if not isinstance(loop, ast.For | ast.While) or not (early := _last_return(loop)):
                continue
            moved = evidence.retry(file.edited({loop: [loop, copy.copy(early)], early: []})).failure
            is_changed = moved is not None and moved.got is not None and moved.got != evidence.failure.got
            if moved is None or (is_changed and _is_building(loop, early) and early is loop.body[-1]):
                message = (
                    f"The `return` at {file.quote(early.lineno)} is inside the loop that starts at "
                    f"{file.place(loop.lineno)}, so `{function.name}` ends before the loop has done all its rounds."
                )
                return Slip("return-inside-loop", message, "Move it left, so that it comes after the loop.")
    return None


def _last_return(loop: ast.For | ast.While) -> ast.Return | None:
    """A `return` that ends the loop's body, or one of a result being built that ends the body's last `if`."""
    last = loop.body[-1]
    if isinstance(last, ast.Return):
        return last
    if isinstance(last, ast.If) and isinstance(inner := (last.orelse or last.body)[-1], ast.Return):
        both_return = bool(last.orelse) and isinstance(last.body[-1], ast.Return)
        return inner if both_return or _is_building(last, inner) else None
    return None


def _is_building(block: ast.stmt, result: ast.Return) -> bool:
    """Whether the block adds to what is returned."""
    steps = [each for each in ast.walk(block) if isinstance(each, ast.AugAssign | ast.Expr | ast.Assign)]
    return any(demo_code.bound_names(each) & names_read(result) for each in steps)


def missing_return(evidence: Evidence) -> Slip | None:
    """Each function whose value is wanted gets a mark at its end, to see whether the example reaches one."""
    if not _met_none(evidence):
        return None
    suspects = [each for each in _wanted(evidence) if not isinstance(each.node.body[-1], ast.Return | ast.Raise)]
    for file in dict.fromkeys(each.file for each in suspects):
        marks: dict[ast.stmt, list[ast.stmt]] = {
            each.node.body[-1]: [each.node.body[-1], *ast.parse(f"raise BaseException('{_MARK}{number}')").body]
            for number, each in enumerate(suspects)
        }
        marked = evidence.retry(file.edited(marks)).failure
        if marked and (mark := re.search(rf"{_MARK}(\d{{1,5}})", marked.message)) and int(mark[1]) < len(suspects):
            return _fell_off(evidence, suspects[int(mark[1])])
    return None


def _met_none(evidence: Evidence) -> bool:
    failure = evidence.failure
    if failure.kind is Kind.WRONG:
        return failure.got.text == "None" if failure.got else bool(re.search(r"\bNone", failure.message))
    return "NoneType" in evidence.error


def _wanted(evidence: Evidence) -> list[Function]:
    """The functions that may have given that None: not a search whose None means "not found" to its caller."""
    if evidence.crash:
        here = evidence.crash.file.function_at(evidence.crash.number)
        sources = [value for _, value in _sources_of_none(evidence)]
        on_the_line = [each for each in own_nodes(here or ast.Pass()) if _is_call_on(each, evidence.crash.number)]
        calls = [*sources, *on_the_line]
    elif evidence.function:
        calls = [
            each.value for each in own_nodes(evidence.function.node) if isinstance(each, ast.Return) and each.value
        ]
    else:
        calls = []
    names = {each.func.id for each in calls if isinstance(each, ast.Call) and isinstance(each.func, ast.Name)}
    if not evidence.crash:
        names.add(evidence.name)
    found = [each for each in evidence.reached if each.node.name in names and not stubs.is_stub(each.node)]
    return [each for each in found if not any(isinstance(n, ast.Yield | ast.YieldFrom) for n in own_nodes(each.node))]


def _is_call_on(node: ast.AST, line: int) -> bool:
    return isinstance(node, ast.Call) and node.lineno == line


def _sources_of_none(evidence: Evidence) -> list[tuple[ast.Assign, ast.expr]]:
    """The assignments to those variables of the failing line that hold None."""
    here = evidence.crash and evidence.crash.file.function_at(evidence.crash.number)
    empty = {name for name, value in evidence.values.items() if value == "None"}
    assignments = [each for each in own_nodes(here) if isinstance(each, ast.Assign)] if here else []
    return [(each, each.value) for each in assignments if ast.unparse(each.targets[0]) in empty]


def _fell_off(evidence: Evidence, function: Function) -> Slip:
    file, node = function
    last, name = node.body[-1], node.name
    returns = [each for each in own_nodes(node) if isinstance(each, ast.Return) and each.value]
    if (printing := _printed_answer(evidence, node)) and not returns:
        message = f"`{name}` prints its answer, at {file.quote(printing.lineno)}, and returns None."
        return Slip("print-instead-of-return", message, "`print` only shows a value. Hand it back with `return`.")
    after = [each for each in file.statements if each.lineno > node.lineno][:1]
    if after and isinstance(after[0], ast.Return):
        message = f"The `return` at {file.quote(after[0].lineno)} is outside `{name}`, which so returns None."
        return Slip("missing-return", message, "Indent it.")
    end = file.place(last.end_lineno or last.lineno)
    if returns:
        message = f"On this input `{name}` reaches its end, after {end}, without meeting a `return`, so it gives None."
        return Slip("missing-return", message, "Every way through the function needs a `return`.")
    message = f"`{name}` has no `return` with a value, so it ends after {end} and gives None."
    return Slip("missing-return", message, "Hand the answer back with `return`.")


def _printed_answer(evidence: Evidence, function: ast.FunctionDef) -> ast.stmt | None:
    """The `print` that ends the function, or the last one if what was printed is the right answer."""
    prints = [each for each in own_nodes(function) if isinstance(each, ast.Expr) and _is_print(each.value)]
    expected = evidence.failure.expected
    is_right = expected is not None and evidence.printed.strip() in (expected.text, expected.text.strip("'\""))
    if prints and (is_right or function.body[-1] in prints):
        return max(prints, key=lambda each: each.lineno)
    return None


def _is_print(node: ast.expr | None) -> bool:
    return isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id == "print"


def in_place_method(evidence: Evidence) -> Slip | None:
    """As in `words = words.sort()` and `return print(words)`."""
    if not _met_none(evidence) or not (file := evidence.crash.file if evidence.crash else evidence.home):
        return None
    steps: list[ast.Assign | ast.Return] = [each for each, _ in _sources_of_none(evidence)]
    if evidence.function and not evidence.crash and isinstance(last := evidence.function.node.body[-1], ast.Return):
        own = list(own_nodes(evidence.function.node))
        result = ast.unparse(last.value) if last.value else ""
        setters = [each for each in own if isinstance(each, ast.Assign) and ast.unparse(each.targets[0]) == result]
        steps = [last, *sorted(setters, key=lambda each: each.lineno)[-1:]]
    for step in steps:
        match step.value:
            case ast.Call(ast.Attribute(attr=method)) if method in _IN_PLACE and not _defines(evidence, method):
                message = f"At {file.quote(step.lineno)}, `{method}` changes its object in place, and gives back None."
                return Slip(
                    "in-place-method", message, f"Call `{method}` on a line of its own, with no `=` or `return`."
                )
            case value if _is_print(value):
                message = f"At {file.quote(step.lineno)}, `print` shows the answer, and gives back None."
                return Slip("print-instead-of-return", message, "Return the value itself.")
    return None


def _defines(evidence: Evidence, name: str) -> bool:
    return any(each.name == name for file in evidence.files for each in file.functions)
