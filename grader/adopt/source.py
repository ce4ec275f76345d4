"""An adopted autograder's source, read and compiled once for all submissions."""

import __future__

import ast
import fnmatch
import os
import re
import sys
import warnings
from collections.abc import Iterator
from importlib.util import decode_source
from pathlib import Path, PurePosixPath
from types import CodeType
from typing import NamedTuple

from grader.course.assignment import Adopted
from grader.errors import UserError

FOLDER = "autograder"
IMPORT_ALL = "__import_all__"
GRADESCOPE_SOURCE, GRADESCOPE_SUBMISSION = "/autograder/source", "/autograder/submission"
ANSWER_LIKE = re.compile(r"expect|answer|solution|soln|gold|secret|hidden|correct|\bkeys?\b|\bref(erence)?\b|\.out$")


class Statement(NamedTuple):
    code: CodeType
    line: int
    defines: list[str]  # if it does nothing but define these, its failure costs only the tests that use them
    is_class: bool


class Source:
    def __init__(self, folder: Path, settings: Adopted, libraries: list[str], has_model: bool) -> None:
        if not (folder / settings.tests).is_dir():
            raise UserError(f"{folder / settings.tests} is missing: it should hold the adopted tests.")
        self.folder, self.settings = folder, settings
        self.files = [name for name in list_files(folder) if name not in settings.files.values()]
        if missing := [name for name in settings.shared if name not in self.files]:
            raise UserError(f"{folder.parent / 'assignment.yaml'} shares {missing[0]}, which is not in {folder}.")
        self.shared = {name: (folder / name).read_bytes() for name in settings.shared}
        self.texts = {name: read_python(folder / name) for name in self.files if name.endswith(".py")}
        # Student code that looks for one of these gets an error, not a zero. A solution shows what data is needed.
        loose = [name for name in self.texts if "/" not in name and name not in self.shared]
        loose += [] if has_model else [name for name in self.files if name not in (*self.shared, *self.texts)]
        self.perhaps_needed = [name for name in loose if not ANSWER_LIKE.search(name.lower())]
        self.text = "\n".join(self.texts.values())
        self.provided = [PurePosixPath(name).parts[0].removesuffix(".py") for name in self.shared if name in self.texts]
        self.libraries = [name for name in libraries if re.search(rf"\b{name}\b", self.text)]
        self.seeds = re.search(r"\bseed\(|\bset_?state\(", self.text) is not None
        self.assigned = set(re.findall(r"(?m)(?:^|,)\s*(\w+(?:\.\w+)*)\.(\w+) *= ", self.text))  # such as time.sleep
        self.test_files = list(self._discover(settings.tests))
        tops = {name.removeprefix(f"{settings.tests}/").partition("/")[0] for name in self.texts} | {settings.tests}
        self.top_names = {name.removesuffix(".py") for name in tops}
        self.module_names: set[str] = set()  # under which its files have been imported
        self._compiled: dict[str, list[Statement]] = {}

    def has_module(self, name: str) -> bool:
        return name in self.module_names and name.partition(".")[0] not in self.provided

    def is_known_to_both(self, module: str) -> bool:
        """Whether the student process has its own copy of a module."""
        package = module.partition(".")[0]
        is_known = package in sys.stdlib_module_names or package in (*self.provided, *self.libraries)
        return is_known and not self.has_module(module)

    def module_name(self, test_file: str) -> str:
        """As unittest's discovery names it."""
        is_relative = any(re.search(r"^\s*from +\.", self.texts[name], re.MULTILINE) for name in self.test_files)
        name = test_file if is_relative else test_file.removeprefix(f"{self.settings.tests}/")
        return name.removesuffix(".py").replace("/", ".")

    def statements(self, name: str) -> list[Statement]:
        if name not in self._compiled:
            self._compiled[name] = list(_compile(self.texts[name], self.folder / name))
        return self._compiled[name]

    def _discover(self, folder: str) -> Iterator[str]:
        for child in sorted(path.name for path in (self.folder / folder).iterdir()):
            name = str(PurePosixPath(folder, child))
            if f"{name}/__init__.py" in self.texts:
                yield from self._discover(name)
            elif name in self.texts and child[:-3].isidentifier() and fnmatch.fnmatch(child, self.settings.pattern):
                yield name


def list_files(folder: Path) -> list[str]:
    names = []
    for parent, children, files in os.walk(folder):
        children[:] = [child for child in children if not _is_junk(child) and not _is_environment(Path(parent, child))]
        names += [Path(parent, file).relative_to(folder).as_posix() for file in files if not _is_junk(file)]
    return sorted(name for name in names if (folder / name).is_file())


def _is_junk(name: str) -> bool:
    return name.startswith(".") or name in ("__pycache__", "__MACOSX") or name.endswith(".pyc")


def _is_environment(folder: Path) -> bool:
    return (folder / "pyvenv.cfg").exists()


def read_python(path: Path) -> str:
    try:
        return decode_source(path.read_bytes())
    except (SyntaxError, UnicodeError):
        raise UserError(f"{path} is not UTF-8, so Python cannot run it.") from None


def parse(text: str, path: Path) -> ast.Module:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            return ast.parse(text, path)
        except (SyntaxError, ValueError) as error:
            raise UserError(f"{path}, line {getattr(error, 'lineno', 1)}: {getattr(error, 'msg', error)}.") from None


def _compile(text: str, path: Path) -> Iterator[Statement]:
    flags, tree = 0, ast.fix_missing_locations(_StarImports().visit(parse(text, path)))
    for node in (single for whole in tree.body for single in _one_name_each(whole)):
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            code = compile(ast.Module([node], []), path, "exec", flags, dont_inherit=True)
        flags |= code.co_flags & __future__.annotations.compiler_flag
        yield Statement(code, node.lineno, _defines(node), isinstance(node, ast.ClassDef))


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
