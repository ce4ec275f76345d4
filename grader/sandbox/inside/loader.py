"""Importing a student's files one top-level statement at a time, so that a failing one costs nothing else."""

import __future__

import ast
import builtins
import copy
import os
import sys
import traceback
from collections.abc import Callable, Collection, Iterator, Sequence
from importlib.machinery import FileFinder, ModuleSpec, PathFinder, SourceFileLoader
from types import CodeType, ModuleType

from grader.sandbox.inside import crash_values, demo_code, parsing, stubs

_LAZY_HINTS = __future__.annotations.compiler_flag
_KEPT_OVER_STUB = "This line would replace a function that you wrote with an empty one. Your function was kept."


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
        file = str(self.relative(path))
        with open(path, "rb") as stream:
            source = parsing.decode(stream.read())
        statements, broken = parsing.parse(source)
        for block in broken:
            self._lost(file, block.line, f"Syntax error: {block.message}.", block.defines)
        if "from ." in source and not module.__package__:
            statements = [_SiblingImports().visit(statement) for statement in statements]
        asked, namespace = self.asked.get(module.__name__), vars(module)
        demos = demo_code.demos(statements, asked) if self.skip or self.slow or self.skip_demos else set()
        tried = [inner for each in statements if isinstance(each, ast.Try) for inner in each.body]
        importer = self._running
        answers: dict[str, object] = dict.fromkeys(asked or ())
        compiled: list[CodeType] = []
        for statement in _as_far_as_needed(statements, namespace, asked or (), compiled):
            place, is_demo = (file, statement.lineno), statement in demos
            if place in self.skip or (is_demo and (self.skip_demos or place in self.slow)):
                continue
            if self.announce and not _is_plain_function(statement):
                self._running = (*place, is_demo)
                self.announce(*self._running)
            flags = compiled[-1].co_flags & _LAZY_HINTS if compiled else 0
            # A demo may need a line that was left out, and the student's own `try` has dealt with a missing library.
            excused = (NameError,) if is_demo else (ImportError,) if statement in tried else ()
            if self._would_replace_work(statement, namespace, asked):
                self.notes.append((*place, _KEPT_OVER_STUB))
                continue
            for piece in _one_import_each(statement):
                compiled += self._run(piece, path, flags, namespace, excused)
            self._keep_answers(answers, namespace, place)
        if self.announce and importer:  # a hang from here on is the importing line's
            self._running = importer
            self.announce(*importer)

    def _would_replace_work(self, statement: ast.stmt, namespace: dict[str, object], asked: list[str] | None) -> bool:
        """Whether this is a stub of a function that the student has written. One that only does nothing may be meant,
        to silence a helper, so it counts only where the homework may ask for it."""
        if not isinstance(statement, ast.FunctionDef) or not stubs.is_written(namespace.get(statement.name)):
            return False
        may_be_asked = asked is None or statement.name in asked
        return stubs.is_stub(statement) and (may_be_asked or isinstance(statement.body[-1], ast.Raise))

    def _keep_answers(self, answers: dict[str, object], namespace: dict[str, object], place: tuple[str, int]) -> None:
        """Puts back an asked function whose name the last statement took for a value, or for an imported stub."""
        for name, known in answers.items():
            found = namespace.get(name)
            if found is known:
                continue
            if known is not None and not callable(found):
                namespace[name] = known
                self.notes.append((*place, f"This line reuses the name {name}. Your function was kept."))
            elif stubs.is_written(known) and stubs.is_unwritten(found):
                namespace[name] = known
                self.notes.append((*place, _KEPT_OVER_STUB))
            elif callable(found):
                answers[name] = found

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
        self, statement: ast.stmt, path: str, flags: int, namespace: dict[str, object], excused: tuple[type, ...]
    ) -> list[CodeType]:
        """Returns the statement's code, if it compiles."""
        file, compiled = str(self.relative(path)), []
        try:
            compiled.append(_compile(statement, path, flags))
            exec(compiled[0], namespace)
        except BaseException as error:
            if isinstance(error, MemoryError) and self.announce:
                raise  # what it took may still be held, so the file is loaded again without it
            if _define_plainly(statement, path, namespace):
                message = f"A type hint or decorator was ignored. {self.describe(error)}"
                self.notes.append((file, statement.lineno, message))
            elif not isinstance(error, excused):
                self._failed(file, statement, error)
        return compiled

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
            self.unloaded = dict.fromkeys(names, self.unloaded[error.name]) | self.unloaded
        else:
            self._lost(file, line, message, names)

    def _lost(self, file: str, line: int, message: str, names: list[str]) -> None:
        self.notes.append((file, line, message))
        self.unloaded.update(dict.fromkeys(names, (file, line, message)))


def _as_far_as_needed(
    statements: list[ast.stmt], namespace: dict[str, object], asked: Collection[str], compiled: list[CodeType]
) -> Iterator[ast.stmt]:
    """The statements; then those that were passed over, where they define what the homework turns out to lack."""
    yield from statements
    if block := [inner for statement in statements for inner in demo_code.passed_over(statement)]:
        has = {*namespace, *vars(builtins)}
        lacking = set().union(*map(demo_code.bound_names, block)) - has
        if lacking & {*asked, *_global_names(compiled)}:  # a quick look, which spares most files the analysis
            yield from demo_code.supplying(block, statements, set(asked), has)


def _global_names(codes: Sequence[object]) -> Iterator[str]:
    """Those that functions inside this code may read."""
    for code in codes:
        for inner in code.co_consts if isinstance(code, CodeType) else ():
            if isinstance(inner, CodeType):
                yield from (*inner.co_names, *_global_names([inner]))


def _one_import_each(statement: ast.stmt) -> Iterator[ast.stmt]:
    """So that `import pandas, re` gives `re` where there is no pandas."""
    if not isinstance(statement, ast.Import | ast.ImportFrom):
        yield statement
        return
    for name in statement.names:
        piece = copy.copy(statement)
        piece.names = [name]
        yield piece


def _compile(statement: ast.stmt, path: str, flags: int) -> CodeType:
    code: CodeType = compile(ast.Module([statement], []), path, "exec", flags, dont_inherit=True)
    return code


def _define_plainly(statement: ast.stmt, path: str, namespace: dict[str, object]) -> bool:
    """A second try at a definition, without its type hints and without decorators that do not exist here."""
    if not isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return False
    plain, known = copy.copy(statement), {*namespace, *vars(builtins)}
    plain.decorator_list = [each for each in statement.decorator_list if demo_code.root_name(each) in known]
    try:
        exec(_compile(plain, path, _LAZY_HINTS), namespace)
    except BaseException:
        return False
    return True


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
