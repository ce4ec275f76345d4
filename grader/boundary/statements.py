"""A suite's file as top-level statements, so that a name which a student did not write costs only its own tests."""

import __future__

import ast
import warnings
from pathlib import Path
from types import CodeType
from typing import NamedTuple

from grader.errors import UserError

IMPORT_ALL = "__import_all__"


class SuiteStatement(NamedTuple):
    code: CodeType
    line: int
    defines: list[str]  # if it does nothing but define these, its failure costs only the tests that use them
    may_define_tests: bool


def parse(text: str, path: Path) -> ast.Module:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            return ast.parse(text, path)
        except (SyntaxError, ValueError) as error:
            cause = str(getattr(error, "msg", error))
            cause += "" if cause.endswith("?") else "."
            raise UserError(f"{path}, line {getattr(error, 'lineno', 1)}: {cause}") from None


def compile_statements(text: str, path: Path, for_pytest: bool) -> list[SuiteStatement]:
    statements, flags = [], 0
    tree = ast.fix_missing_locations(_StarImports().visit(parse(text, path)))
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        if for_pytest:  # so that a failed `assert` tells its values
            from _pytest.assertion.rewrite import rewrite_asserts

            rewrite_asserts(tree, text.encode(), str(path))
        for node in (single for whole in tree.body for single in _one_name_each(whole)):
            if isinstance(node, ast.Expr) and ast.unparse(node).startswith("pytest.main("):
                continue  # it would run every test once more, with its failures counted against the first
            code = compile(ast.Module([node], []), path, "exec", flags, dont_inherit=True)
            flags |= code.co_flags & __future__.annotations.compiler_flag
            is_test = isinstance(node, ast.FunctionDef) and node.name.startswith("test")
            statements.append(
                SuiteStatement(code, node.lineno, _defines(node), is_test or isinstance(node, ast.ClassDef))
            )
    return statements


class _StarImports(ast.NodeTransformer):
    """`from module import *` becomes a call, so that a student's module does not decide which names it binds."""

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.stmt:
        if node.names[0].name != "*":
            return node
        call = ast.Call(
            ast.Name(IMPORT_ALL, ast.Load()), [ast.Constant(node.module or ""), ast.Constant(node.level)], []
        )
        return ast.copy_location(ast.Expr(call), node)


def _one_name_each(node: ast.stmt) -> list[ast.stmt]:
    if isinstance(node, ast.ImportFrom):
        return [ast.copy_location(ast.ImportFrom(node.module, [name], node.level), node) for name in node.names]
    if isinstance(node, ast.Import):
        return [ast.copy_location(ast.Import([name]), node) for name in node.names]
    return [node]


def _defines(node: ast.stmt) -> list[str]:
    if isinstance(node, ast.Import | ast.ImportFrom):
        return [node.names[0].asname or node.names[0].name.partition(".")[0]]
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return [node.name]
    targets = node.targets if isinstance(node, ast.Assign) else [node.target] if isinstance(node, ast.AnnAssign) else []
    names = [target.id for target in targets if isinstance(target, ast.Name)]
    return names if len(names) == len(targets) else []
