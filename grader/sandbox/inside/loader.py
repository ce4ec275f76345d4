"""Importing a student's files one top-level statement at a time, so that a failing one costs nothing else."""

import ast
import builtins
import copy
import os
import sys
import traceback
from collections.abc import Callable, Collection, Iterator, Sequence
from importlib.machinery import FileFinder, ModuleSpec, PathFinder, SourceFileLoader
from types import CodeType, ModuleType

from grader.sandbox.inside import crash_values, demo_code, parsing, statements, stubs
from grader.sandbox.inside.statements import Statement

Namespace = dict[str, object]
Excused = tuple[type[BaseException], ...]


class StudentFiles:
    """The import hook for the submission's folder."""

    def __init__(self, folder: str, skip: list[tuple[str, int]], skip_demos: bool) -> None:
        self.folder = folder
        self.skip = skip  # statements that hung or killed an earlier process
        self.skip_demos = skip_demos
        self.slow: list[tuple[str, int]] = []  # statements to leave out if they are demo code
        self.asked: dict[str, list[str]] = {}  # a module -> the functions that the homework asks of it
        self.notes: list[tuple[str, int, str]] = []
        self.unloaded: dict[str, tuple[str, int, str]] = {}  # a name -> why it is missing
        self.announce: Callable[[str, int, bool], None] | None = None  # a place, and whether it is demo code
        self.names = {name.removesuffix(".py") for name in os.listdir(folder)}
        self._running: tuple[str, int, bool] | None = None
        self._folders: dict[str, str] = {}  # where those of the names lie that were found further down

    def install(self) -> None:
        for name in self.names.difference(sys.builtin_module_names):
            if os.path.isfile(f"{self.folder}/{name}.py"):
                sys.modules.pop(name, None)  # as on their laptop, their tokenize.py comes before Python's
        sys.path.insert(0, self.folder)
        sys.meta_path.insert(0, self)

    def find_spec(self, name: str, path: Sequence[str] | None = None, target: object = None) -> ModuleSpec | None:
        if name.partition(".")[0] not in self.names or name in sys.builtin_module_names:
            return None
        if path is None:
            spec = FileFinder(self._folders.get(name, self.folder), (SourceFileLoader, [".py"])).find_spec(name)
        else:
            spec = PathFinder.find_spec(name, path)
        return self._if_own(spec)

    def find_in_subfolders(self, name: str) -> ModuleSpec | None:
        """For a name that nothing else has. On the laptop, `sys.path.append` or an editor's setting led to it."""
        named = {os.path.basename(os.path.normpath(entry)) for entry in map(str, sys.path)}
        holders = [
            folder for folder, folders, files in os.walk(self.folder) if name in folders or f"{name}.py" in files
        ]
        if not holders:
            return None
        folder = min(holders, key=lambda path: (path.rpartition(os.sep)[2] not in named, path.count(os.sep), path))
        self.names.add(name)
        self._folders[name] = folder
        spec = FileFinder(folder, (SourceFileLoader, [".py"])).find_spec(name)
        return self._if_own(spec) or spec

    def _if_own(self, spec: ModuleSpec | None) -> ModuleSpec | None:
        if spec is None or not spec.origin or not self.relative(spec.origin):
            return None
        spec.loader = self  # type: ignore[assignment]
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        path = str(module.__file__)
        with open(path, "rb") as stream:
            source = parsing.decode(stream.read())
        found, broken = statements.split(source, path)
        for block in broken:
            self._lost(str(self.relative(path)), block.line, f"Syntax error: {block.message}.", block.defines)
        if "from ." in source and not module.__package__:
            found = [Statement.of(_SiblingImports().visit(each.node)) for each in found]
        found = [_without_stub_methods(each) if each.may_start_with("class", "@") else each for each in found]
        importer = self._running
        self._run_all(found, path, vars(module), self.asked.get(module.__name__))
        if self.announce and importer:  # a hang from here on is the importing line's
            self._running = importer
            self.announce(*importer)

    def _run_all(self, found: list[Statement], path: str, namespace: Namespace, asked: list[str] | None) -> None:
        file = str(self.relative(path))
        has_trouble = self.skip or self.slow or self.skip_demos
        demos = demo_code.demos([each.node for each in found], asked) if has_trouble else set()
        keeper = stubs.WorkKeeper(namespace, asked, self.names)
        flags = 0
        for statement, was_tried in _as_far_as_needed(found, namespace, asked or ()):
            place = file, statement.line
            is_demo = bool(demos) and statement.node in demos
            if place in self.skip or (is_demo and (self.skip_demos or place in self.slow)):
                continue
            # A demo may need a line that was left out, and the student's own `try` has dealt with a missing library.
            excused = (NameError,) if is_demo else (ImportError,) if was_tried else ()
            self._run(statement, path, flags, namespace, is_demo, excused)
            if statement.code:
                flags |= statement.code.co_flags & parsing.LAZY_HINTS
                self.notes += [(*place, note) for note in keeper.put_back(statement.code.co_names)]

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

    def values_at(self, error: BaseException) -> list[tuple[str, str]]:
        """The variables on the student's line where it went wrong, each with its value cut short."""
        own = [step for step in traceback.walk_tb(error.__traceback__) if self.relative(step[0].f_code.co_filename)]
        return crash_values.on_line(*own[-1]) if own else []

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

    def _run(
        self, statement: Statement, path: str, flags: int, namespace: Namespace, is_demo: bool, excused: Excused
    ) -> None:
        file = str(self.relative(path))
        try:
            code = statement.compile(path, flags)
            if self.announce and not statement.is_quiet:
                self._running = (file, statement.line, is_demo)
                self.announce(*self._running)
            exec(code, namespace)
        except BaseException as error:
            if isinstance(error, MemoryError) and self.announce:
                raise  # what it took may still be held, so the file is loaded again without it
            if len(imports := _one_import_each(statement.node)) > 1:
                for each in imports:
                    self._run(Statement.of(each), path, flags, namespace, is_demo, excused)
            elif _define_plainly(statement.node, path, namespace):
                message = f"A type hint or decorator was ignored. {self.describe(error)}"
                self.notes.append((file, statement.line, message))
            elif not isinstance(error, excused):
                self._failed(file, statement.node, error)

    def _failed(self, file: str, statement: ast.stmt, error: BaseException) -> None:
        line = next((line for name, line, _ in self.frames(error) if name == file), statement.lineno)
        if isinstance(error, SystemExit):
            message = "This line tries to end the program, and was skipped."
        elif isinstance(error, EOFError):
            message = "This line waits for typed input, which grading has none of, and was skipped."
        else:
            message = f"This line failed while the file was loading, and was skipped. {self.describe(error)}"
        names = sorted(demo_code.bound_names(statement))
        if isinstance(error, NameError) and error.name in self.unloaded:  # it only follows from an earlier failure
            for name in names:
                self.unloaded.setdefault(name, self.unloaded[error.name])
        else:
            self._lost(file, line, message, names)

    def _lost(self, file: str, line: int, message: str, names: list[str]) -> None:
        self.notes.append((file, line, message))
        self.unloaded.update(dict.fromkeys(names, (file, line, message)))


def _as_far_as_needed(
    found: list[Statement], namespace: Namespace, asked: Collection[str]
) -> Iterator[tuple[Statement, bool]]:
    """The statements; then those that were passed over, where they define what the homework turns out to lack.

    With each comes whether it stood in a `try`.
    """
    yield from ((statement, False) for statement in found)
    outer = [each.node for each in found if each.may_start_with("if", "try")]
    block = {inner: isinstance(node, ast.Try) for node in outer for inner in demo_code.passed_over(node)}
    has = {*namespace, *vars(builtins)} if block else set()
    lacking = set().union(*map(demo_code.bound_names, block)) - has
    # A quick look, which spares most files the analysis.
    if lacking and lacking & {*asked, *_global_names([each.code for each in found])}:
        for node in demo_code.supplying(list(block), [each.node for each in found], set(asked), has):
            yield Statement.of(node), block[node]


def _global_names(codes: Sequence[object]) -> Iterator[str]:
    """Those that functions inside this code may read."""
    for code in codes:
        for inner in code.co_consts if isinstance(code, CodeType) else ():
            if isinstance(inner, CodeType):
                yield from (*inner.co_names, *_global_names([inner]))


def _without_stub_methods(statement: Statement) -> Statement:
    if (statement.text and not stubs.repeats_a_method(statement.text)) or not isinstance(statement.node, ast.ClassDef):
        return statement
    statement.node.body = stubs.without_stub_methods(statement.node)
    return Statement.of(statement.node)


def _one_import_each(statement: ast.stmt) -> list[ast.stmt]:
    """So that `import pandas, re` gives `re` where there is no pandas."""
    pieces: list[ast.stmt] = []
    if isinstance(statement, ast.Import | ast.ImportFrom):
        for name in statement.names:
            piece = copy.copy(statement)
            piece.names = [name]
            pieces.append(piece)
    return pieces


def _define_plainly(statement: ast.stmt, path: str, namespace: Namespace) -> bool:
    """A second try at a definition, without its type hints and without decorators that do not exist here."""
    if not isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return False
    plain, known = copy.copy(statement), {*namespace, *vars(builtins)}
    plain.decorator_list = [each for each in statement.decorator_list if demo_code.root_name(each) in known]
    try:
        exec(Statement.of(plain).compile(path, parsing.LAZY_HINTS), namespace)
    except BaseException:
        return False
    return True


class _SiblingImports(ast.NodeTransformer):
    """`from .util import x`, in a file that is in no package, can only mean the util.py beside it."""

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.stmt:
        if node.level != 1:
            return node
        return ast.copy_location(
            ast.ImportFrom(node.module, node.names, 0) if node.module else ast.Import(node.names), node
        )
