"""Wrong versions of a solution. Two runners that agree only on right code have shown little."""

import ast
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence

Files = Mapping[str, bytes]  # by their names in a hand-in
Bodies = Sequence[ast.FunctionDef | ast.Module]


def broken_copies(solution: Files) -> dict[str, Files]:
    """By a description of each. A copy that would equal another is left out."""
    ways = {
        "a copy in which every function returns None": _return_none,
        "a copy in which every second function raises": _raise_in_some,
        "a copy with some conditions reversed": _reverse_conditions,
        "a copy with numbers and text changed": _change_constants,
    }
    copies: dict[str, Files] = {}
    unbroken = _changed(solution, lambda functions: None)
    for description, change in ways.items():
        copy = _changed(solution, change)
        if copy != unbroken and copy not in copies.values():
            copies[description] = copy
    return copies


def has_stubs(files: Files) -> bool:
    """Whether some function is left for students to write."""
    return any(map(_is_stub, _all_functions(files)))


def is_unwritten(files: Files, solution: Files) -> bool:
    """Whether most functions are stubs, or some are and the rest are given: they stand so in the solution too."""
    functions, solved = _all_functions(files), set(map(ast.dump, _all_functions(solution)))
    written = [function for function in functions if not _is_stub(function)]
    are_given = len(written) < len(functions) and solved.issuperset(map(ast.dump, written))
    return 2 * len(written) < len(functions) or are_given


def is_same_homework(files: Files, other: Files) -> bool:
    """Another exercise's file may have the same name, but not most of the same functions."""
    ours, theirs = ({function.name for function in _all_functions(each)} for each in (files, other))
    return 2 * len(ours & theirs) >= len(theirs)


def _all_functions(files: Files) -> list[ast.FunctionDef]:
    trees = filter(None, map(_parsed, files, files.values()))
    return [function for tree in trees for function in _functions(tree)]


def _is_stub(function: ast.FunctionDef) -> bool:
    match function.body[1:] if ast.get_docstring(function) is not None else function.body:
        case [] | [ast.Pass() | ast.Raise()] | [ast.Expr(ast.Constant()) | ast.Return(None | ast.Constant())]:
            return True
    return False


def _changed(files: Files, change: Callable[[Bodies], None]) -> Files:
    copy = dict(files)
    for name, content in files.items():
        if tree := _parsed(name, content):
            change(list(_functions(tree)) or [tree])  # a script is like one function
            copy[name] = ast.unparse(ast.fix_missing_locations(tree)).encode() + b"\n"
    return copy


def _parsed(name: str, content: bytes) -> ast.Module | None:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            return ast.parse(content) if name.endswith(".py") else None
        except (SyntaxError, ValueError):
            return None


def _functions(tree: ast.Module) -> Iterator[ast.FunctionDef]:
    """Without constructors and operators, whose loss would fail every test in the same way."""
    for node in tree.body:
        for member in node.body if isinstance(node, ast.ClassDef) else [node]:
            if isinstance(member, ast.FunctionDef) and not member.name.startswith("__"):
                yield member


def _return_none(functions: Bodies) -> None:
    for function in functions:
        function.body = [ast.Pass()]


def _raise_in_some(functions: Bodies) -> None:
    for function in functions[::-2]:
        function.body = ast.parse("raise ValueError('broken on purpose')").body


def _reverse_conditions(functions: Bodies) -> None:
    """The last `if` of every second function. A loop's own condition stays, so that few copies hang."""
    for function in functions[::2]:
        choices = [node for node in ast.walk(function) if isinstance(node, ast.If | ast.IfExp)]
        for choice in choices[-1:]:
            choice.test = ast.UnaryOp(ast.Not(), choice.test)


def _change_constants(functions: Bodies) -> None:
    """In what a function returns or prints."""
    for function in functions:
        for statement in ast.walk(function):
            is_print = isinstance(statement, ast.Call) and ast.unparse(statement.func) == "print"
            for node in ast.walk(statement) if is_print or isinstance(statement, ast.Return) else ():
                if isinstance(node, ast.Constant) and type(node.value) in (int, float, str):
                    node.value += "?" if isinstance(node.value, str) else 1  # type: ignore[operator]
