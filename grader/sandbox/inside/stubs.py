"""Telling a function that is still the starter's stub from one that the student has written."""

import ast
import dis
import re
from collections.abc import Collection, Iterable, Iterator
from types import FunctionType

_DOES_NOTHING = {"RESUME", "NOP", "POP_TOP", "RETURN_VALUE", "PUSH_NULL", "PRECALL", "CALL", "CALL_FUNCTION"}
_LOADS_A_CONSTANT = {"LOAD_CONST", "RETURN_CONST", "LOAD_COMMON_CONSTANT"}


def is_stub(definition: ast.FunctionDef) -> bool:
    """Whether it holds nothing but a docstring, `pass`, `...`, `return None` or `raise NotImplementedError`."""
    return not definition.decorator_list and all(map(_is_filler, definition.body))


def raises_not_implemented(statement: ast.AST) -> bool:
    match statement:
        case ast.Raise(ast.Name("NotImplementedError") | ast.Call(ast.Name("NotImplementedError"))):
            return True
    return False


def _is_filler(statement: ast.stmt) -> bool:
    match statement:
        case ast.Pass() | ast.Expr(ast.Constant()) | ast.Return(None | ast.Constant(None)):
            return True
    return raises_not_implemented(statement)


def without_stub_methods(definition: ast.ClassDef) -> list[ast.stmt]:
    """A class's body, less the stubs of methods that it also has in full."""
    methods = [each for each in definition.body if isinstance(each, ast.FunctionDef)]
    written = {each.name for each in methods if not is_stub(each)}
    spare = [each for each in methods if each.name in written and is_stub(each)]
    return [each for each in definition.body if each not in spare]


def repeats_a_method(text: str) -> bool:
    methods = re.findall(r"^[ \t]+def (\w+)", text, re.MULTILINE)
    return len(set(methods)) < len(methods)


def is_unwritten(function: object) -> bool:
    """As `is_stub`, for a function that is loaded already, or for a class of nothing but stubs."""
    if isinstance(function, type):
        methods = [each for each in vars(function).values() if isinstance(each, FunctionType)]
        return bool(methods) and all(map(is_unwritten, methods))
    if not isinstance(function, FunctionType) or not set(function.__code__.co_names) <= {"NotImplementedError"}:
        return False
    raises = bool(function.__code__.co_names)
    for step in dis.get_instructions(function):
        if step.opname in _LOADS_A_CONSTANT:
            if step.argval is not None and not raises:
                return False
        elif step.opname not in {*_DOES_NOTHING, "LOAD_GLOBAL", "RAISE_VARARGS"}:
            return False
    return True


def _is_another_version(earlier: object, found: object) -> bool:
    if not isinstance(earlier, FunctionType) or not isinstance(found, FunctionType) or is_unwritten(earlier):
        return False
    one, other = earlier.__code__, found.__code__
    return one.co_name == other.co_name and (one.co_code, one.co_names) != (other.co_code, other.co_names)


class WorkKeeper:
    """Puts back a function that the student wrote, when a later line takes its name for a stub or for a value."""

    def __init__(self, namespace: dict[str, object], asked: Collection[str] | None, own: Collection[str]) -> None:
        """`asked` are the functions that the homework asks of this file; None, if that is not known.
        `own` are the names of the student's modules."""
        self._namespace = namespace
        self._asked = asked
        self._own = own
        self._functions: dict[str, object] = {}

    def put_back(self, mentioned: Iterable[str]) -> Iterator[str]:
        """Call it after each top-level statement, with the names in that statement. It gives notes for the student."""
        for name in (*mentioned, *(self._asked or ())):
            earlier, found = self._functions.get(name), self._namespace.get(name)
            if found is earlier:
                continue
            if earlier is not None and (note := self._objection(name, earlier, found)):
                self._namespace[name] = earlier
                yield note
            else:
                if name in (self._asked or ()) and _is_another_version(earlier, found):
                    yield f"This defines {name} again. It is this last version that is graded, not the one further up."
                self._functions[name] = found if callable(found) else None

    def _objection(self, name: str, earlier: object, found: object) -> str | None:
        is_asked = name in (self._asked or ())
        if not callable(found):
            return f"This line reuses the name {name}. Your function was kept." if is_asked else None
        is_own = str(getattr(earlier, "__module__", "")).partition(".")[0] in self._own
        if not is_own or not is_unwritten(found) or is_unwritten(earlier):
            return None
        # A helper may be silenced on purpose, with `pass`.
        raises = isinstance(found, FunctionType) and "NotImplementedError" in found.__code__.co_names
        if is_asked or self._asked is None or raises:
            return f"This line would replace your {name} with an empty one. Your function was kept."
        return None
