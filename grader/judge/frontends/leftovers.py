"""Whether a suite has left anything in this process that the next submission could meet.

A suite's own modules are made anew for each submission, so it can keep state only in a library. If it has not, the
judge may grade again without the cost of a new fork.
"""

import ast
import builtins
import contextlib
import importlib
import sys
import unittest
from collections.abc import Iterator
from pathlib import PurePosixPath
from types import ModuleType

from grader.boundary.source import Source
from grader.boundary.statements import parse

# These have no state but their own names, and what a session puts back. A suite that imports any other is not trusted.
_SHALLOW = """__future__ ast bisect builtins collections contextlib copy dataclasses functools glob gradescope_utils
    heapq importlib inspect io itertools json math operator os pathlib random re shutil statistics string sys tempfile
    textwrap time typing unicodedata unittest"""


class Leftovers:
    def __init__(self, source: Source) -> None:
        """To be made before the suite first runs."""
        places = [*source.student_files.values(), *source.texts]
        own = {part for place in places for part in PurePosixPath(place).with_suffix("").parts}
        libraries = {name for name in _imports(source) if name.partition(".")[0] not in own}
        self._is_shallow = {name.partition(".")[0] for name in libraries} <= set(_SHALLOW.split())
        for name in libraries if self._is_shallow else ():
            with contextlib.suppress(ImportError):
                importlib.import_module(name)
        modules = [builtins, *(sys.modules[name] for name in libraries if name in sys.modules)]
        self._owners = [*modules, unittest.TestCase, unittest.TestSuite]
        self._before = [dict(vars(owner)) for owner in self._owners]
        self._recursion_limit = sys.getrecursionlimit()

    def are_absent(self) -> bool:
        if not self._is_shallow or sys.getrecursionlimit() != self._recursion_limit:
            return False
        for owner, before in zip(self._owners, self._before, strict=True):
            now = vars(owner)
            changed = (value for name, value in now.items() if before.get(name, self) is not value)
            if before.keys() - now.keys() or not all(type(value) is ModuleType for value in changed):
                return False
        return True


def _imports(source: Source) -> Iterator[str]:
    for name, text in source.texts.items():
        for node in ast.walk(parse(text, source.folder / name)):
            if isinstance(node, ast.Import):
                yield from (each for alias in node.names for each in (alias.name, alias.name.partition(".")[0]))
            elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                yield from (node.module, *(f"{node.module}.{alias.name}" for alias in node.names))
