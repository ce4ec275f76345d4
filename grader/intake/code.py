"""A .py file or a notebook as a Python module, and what can be told of it without running it."""

import ast
import re
import warnings
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import PurePosixPath

from grader.intake.limits import Allowances
from grader.result import Note

_PROSE = re.compile(r'''"""[\s\S]*?(?:"""|\Z)|\'\'\'[\s\S]*?(?:\'\'\'|\Z)|"[^"\n]*"|'[^'\n]*'|#.*''')
_DEFINITION = re.compile(r"^(?:(?:async +)?def +|class +)(\w+)|^(\w+) *(?::[^=\n]*)?=", re.MULTILINE)
_IMPORT = re.compile(r"^[ \t]*(?:from +([\w.]+) +import *(\([\w\s,]*|.*)|import +(.*))", re.MULTILINE)


@dataclass(frozen=True)
class TextCell:
    text: str
    tags: list[str]


@dataclass(eq=False)
class CodeFile:
    path: PurePosixPath
    text: str
    data: bytes  # as Python should be given it
    notes: list[Note] = field(default_factory=list)
    fault: str | None = None  # why it cannot be graded
    is_blank: bool = False  # the fault is only that there is no code
    cells: list[int] = field(default_factory=list)  # the rest is for notebooks: each cell's first line
    text_cells: list[TextCell] = field(default_factory=list)
    written_files: dict[str, bytes] = field(default_factory=dict)  # by %%writefile

    @cached_property
    def _bare(self) -> str:
        # Patterns, not a parser, read this: it may be huge, or have syntax errors.
        return _PROSE.sub("", self.text)

    @cached_property
    def definitions(self) -> dict[str, list[int]]:
        """Where each top-level name is defined."""
        found: dict[str, list[int]] = {}
        for match in _DEFINITION.finditer(self._bare):
            found.setdefault(match[1] or match[2], []).append(match.start())
        return found

    def implements(self, name: str) -> bool:
        """A stub further down does not replace a real definition."""
        return not all(_is_stub(self._bare[start : start + 2_000]) for start in self.definitions.get(name, []))

    @cached_property
    def imports(self) -> dict[str, set[str]]:
        """The modules that it imports, each with the names that it takes from it."""
        found: dict[str, set[str]] = {}
        for source, names, modules in _IMPORT.findall(self._bare):
            path = re.findall(r"\w+", source or modules)
            for module in path:
                found.setdefault(module, set())
            if path:
                found[path[-1]].update(re.findall(r"\w+|\*", names))
        return found

    def substance(self, budget: Allowances) -> object:
        """Equal for two forms of the same work, such as a notebook and its export as .py."""
        tree = parse(self.text) if budget.may_parse(len(self.text)) else None
        try:
            return [ast.dump(node) for node in tree.body if not _is_inert(node)] if tree else self.text
        except (RecursionError, ValueError):
            return self.text


def parse(text: str) -> ast.Module | None:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            return ast.parse(text)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return None


def _is_stub(start: str) -> bool:
    if not start.startswith("def "):
        return False
    function = re.split(r"\n(?=[^\s)])", start, maxsplit=1)[0]
    body = re.split(r":[ \t]*\n|\)[^:)\n]*: ", function, maxsplit=1)[-1]
    return re.fullmatch(r"raise NotImplementedError.*|pass|\.\.\.|return( None)?|", body.strip()) is not None


def _is_inert(node: ast.stmt) -> bool:
    """Prose, prints and magics, which exporting a notebook adds or drops. A method's call may change a value."""
    if not isinstance(node, ast.Expr):
        return isinstance(node, ast.Pass)
    is_method = isinstance(node.value, ast.Call) and isinstance(node.value.func, ast.Attribute)
    return not is_method or "get_ipython" in ast.dump(node)
