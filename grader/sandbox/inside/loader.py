"""Importing a student's files one top-level statement at a time, so that a failing one costs nothing else."""

import __future__

import ast
import io
import os
import sys
import traceback
from collections.abc import Callable, Sequence
from importlib.machinery import FileFinder, ModuleSpec, PathFinder, SourceFileLoader
from tokenize import detect_encoding
from types import ModuleType

from grader.sandbox.inside import salvage

_DEMO_LIKE = (ast.Expr, ast.For, ast.While, ast.Assert)


class StudentFiles:
    """The import hook for the submission's folder."""

    def __init__(self, folder: str, skip: list[tuple[str, int]], skip_demos: bool) -> None:
        self.folder = folder
        self.skip = skip  # statements that hung or killed an earlier process
        self.skip_demos = skip_demos
        self.notes: list[tuple[str, int, str]] = []
        self.unloaded: dict[str, tuple[str, int, str]] = {}  # a definition's name -> why it is missing
        self.announce: Callable[[str, int], None] | None = None
        self.names = {name.removesuffix(".py") for name in os.listdir(folder)}  # noqa: PTH208

    def install(self) -> None:
        for name in self.names.difference(sys.builtin_module_names):
            if os.path.isfile(f"{self.folder}/{name}.py"):  # noqa: PTH113
                sys.modules.pop(name, None)  # as on their laptop, their tokenize.py comes before Python's
        sys.path.insert(0, self.folder)
        sys.meta_path.insert(0, self)

    def find_spec(self, name: str, path: Sequence[str] | None = None, target: object = None) -> ModuleSpec | None:
        if name.partition(".")[0] not in self.names or name in sys.builtin_module_names:
            return None
        if path is None:
            spec = FileFinder(self.folder, (SourceFileLoader, [".py"])).find_spec(name)
        else:
            spec = PathFinder.find_spec(name, path)
        if spec is None or not spec.origin or not self.relative(spec.origin):
            return None
        spec.loader = self  # type: ignore[assignment]
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        path = str(module.__file__)
        file = str(self.relative(path))
        with open(path, "rb") as stream:  # noqa: PTH123
            source = _decode(stream.read())
        statements, broken = salvage.parse(source)
        for block in broken:
            self._lost(file, block.line, f"Syntax error: {block.message}.", block.defines)
        flags = 0
        for statement in statements:
            if (file, statement.lineno) in self.skip or (self.skip_demos and isinstance(statement, _DEMO_LIKE)):
                continue
            if "from ." in source and not module.__package__:
                statement = _SiblingImports().visit(statement)
            if self.announce and not _is_plain_function(statement):
                self.announce(file, statement.lineno)
            try:
                code = compile(ast.Module([statement], []), path, "exec", flags, dont_inherit=True)
                flags |= code.co_flags & __future__.annotations.compiler_flag
                exec(code, module.__dict__)
            except BaseException as error:
                self._failed(file, statement, error)

    def relative(self, path: str) -> str | None:
        """The path within the submission, if it is in it."""
        prefix = self.folder + os.sep
        return path.removeprefix(prefix).replace(os.sep, "/") if path.startswith(prefix) else None

    def frames(self, error: BaseException) -> list[tuple[str, int, str]]:
        """The student's part of a traceback."""
        return [
            (file, line or 0, frame.f_code.co_name)
            for frame, line in traceback.walk_tb(error.__traceback__)
            if (file := self.relative(frame.f_code.co_filename))
        ]

    def note_caller(self, message: str) -> None:
        for frame, line in traceback.walk_stack(sys._getframe()):
            if file := self.relative(frame.f_code.co_filename):
                if (file, line, message) not in self.notes:
                    self.notes.append((file, line, message))
                return

    def describe(self, error: BaseException) -> str:
        try:
            text = str(error)[:1000].replace(self.folder + os.sep, "")
        except Exception:
            text = ""
        return f"{type(error).__name__}: {text}" if text else type(error).__name__

    def _failed(self, file: str, statement: ast.stmt, error: BaseException) -> None:
        line = next((line for name, line, _ in self.frames(error) if name == file), statement.lineno)
        if isinstance(error, SystemExit):
            message = "This line tries to end the program, and was skipped."
        elif isinstance(error, EOFError):
            message = "This line waits for typed input, which grading has none of, and was skipped."
        else:
            message = f"This line failed while the file was loading, and was skipped. {self.describe(error)}"
        self._lost(file, line, message, [statement.name] if hasattr(statement, "name") else [])

    def _lost(self, file: str, line: int, message: str, names: list[str]) -> None:
        self.notes.append((file, line, message))
        self.unloaded.update(dict.fromkeys(names, (file, line, message)))


def _decode(content: bytes) -> str:
    """As Python would, except that a stray byte costs its own line at most."""
    try:
        encoding = detect_encoding(io.BytesIO(content).readline)[0]
    except SyntaxError:
        encoding = "utf-8-sig"
    return io.TextIOWrapper(io.BytesIO(content), encoding, errors="replace").read()


def _is_plain_function(statement: ast.stmt) -> bool:
    """Whether running the statement runs none of the student's code."""
    if not isinstance(statement, ast.FunctionDef) or statement.decorator_list:
        return False
    defaults = [*statement.args.defaults, *statement.args.kw_defaults]
    return all(default is None or isinstance(default, ast.Constant) for default in defaults)


class _SiblingImports(ast.NodeTransformer):
    """`from .util import x`, in a file that is in no package, can only mean the util.py beside it."""

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.stmt:
        if node.level != 1:
            return node
        return ast.copy_location(
            ast.ImportFrom(node.module, node.names, 0) if node.module else ast.Import(node.names), node
        )
