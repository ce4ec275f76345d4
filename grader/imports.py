"""What Python code imports, found by reading it."""

import ast
import warnings
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple


class Import(NamedTuple):
    """`from ..a.b import c` has the module "a.b", the level 2 and the names ("c",)."""

    line: int
    module: str
    level: int = 0
    names: tuple[str, ...] = ()

    @property
    def package(self) -> str:
        """The top-level name that an absolute import looks for. A relative one has none."""
        return "" if self.level else self.module.partition(".")[0]

    @property
    def possible_modules(self) -> list[str]:
        """The module, and each name taken from it, since that may be a module too."""
        inner = [f"{self.module}.{name}".lstrip(".") for name in self.names if name != "*"]
        return [module for module in (self.module, *inner) if module]


def imports_in(tree: ast.AST) -> Iterator[Import]:
    """Import statements at any depth, and calls of `import_module` whose argument is written out."""
    for node in ast.walk(tree):
        match node:
            case ast.Import():
                yield from (Import(node.lineno, alias.name) for alias in node.names)
            case ast.ImportFrom():
                yield Import(node.lineno, node.module or "", node.level, tuple(alias.name for alias in node.names))
            case ast.Call(
                func=ast.Name("__import__" | "import_module") | ast.Attribute(attr="import_module"),
                args=[ast.Constant(str(module)), *_],
            ):
                yield Import(node.lineno, module)


def read_tree(file: Path) -> ast.Module:
    """A file's syntax tree. It is empty if the file is not valid Python."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            return ast.parse(file.read_bytes() if file.suffix == ".py" else "")
        except (SyntaxError, ValueError):
            return ast.Module([], [])


def imports_of(file: Path) -> Iterator[Import]:
    return imports_in(read_tree(file))


def files_run(statement: Import, importer: Path, roots: Sequence[Path]) -> Iterator[Path]:
    """The files below `roots` that an import runs, with the `__init__.py` of each package on the way."""
    starts = importer.parents[statement.level - 1 : statement.level] if statement.level else roots
    for start in starts:
        for module in statement.possible_modules:
            path = start
            for step in filter(str.isidentifier, module.split(".")):
                path = path / step
                yield from (file for file in (path / "__init__.py", path.with_name(f"{step}.py")) if file.is_file())


def with_imported_files(files: Iterable[Path], roots: Sequence[Path]) -> list[Path]:
    """These files, and all below `roots` that they import, directly or through one another."""
    found = list(dict.fromkeys(files))
    for file in found:  # grows as imports turn up
        for statement in imports_of(file):
            found += [new for new in dict.fromkeys(files_run(statement, file, roots)) if new not in found]
    return found
