"""Telling a function that is still the starter's stub from one that the student has written."""

import ast
import dis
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


def is_unwritten(function: object) -> bool:
    """As `is_stub`, for a function that is loaded already."""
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


def is_written(function: object) -> bool:
    return callable(function) and not is_unwritten(function)
