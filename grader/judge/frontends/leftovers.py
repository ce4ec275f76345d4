"""Whether running a suite has changed anything in this process that a later run could meet.

If it has not, its tests need not be collected again, and the judge may grade the next submission without a new fork.
When in doubt, the answer is that it has.
"""

import builtins
import contextlib
import gc
import importlib
import re
import sys
import unittest
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Collection, Iterable
from operator import is_
from pathlib import PurePath
from types import BuiltinFunctionType, CellType, FunctionType, ModuleType
from typing import Any

from grader.imports import Import
from grader.sandbox.value_types import ATOMS
from grader.suite.case import Case

# These have no state but their own names, and what a session puts back. A suite that imports any other is not trusted.
_SHALLOW = """__future__ ast bisect builtins collections contextlib copy dataclasses functools glob gradescope_utils
    grader heapq importlib inspect io itertools json math operator os pathlib pytest random re shutil statistics string
    sys tempfile textwrap time typing unicodedata unittest"""
_CONTAINERS = {list, tuple, dict, set, frozenset, deque, Counter, OrderedDict, defaultdict, CellType}
_UNCHANGING = (ModuleType, BuiltinFunctionType, PurePath, re.Pattern, range, complex)
_OF_RECORDS = ("grader.", "gradescope_utils.", "_pytest.mark", "assignments.")  # whose objects are only attributes


class LibraryState:
    """The names in the libraries that a suite imports, as they were before it first ran."""

    def __init__(self, imports: Iterable[Import], own_packages: Collection[str]) -> None:
        foreign = [each for each in imports if each.package and each.package not in own_packages]
        libraries = {name for each in foreign for name in (each.package, *each.possible_modules)}
        self._is_shallow = {each.package for each in foreign} <= set(_SHALLOW.split())
        for name in libraries if self._is_shallow else ():
            with contextlib.suppress(ImportError):
                importlib.import_module(name)
        modules = [builtins, *(sys.modules[name] for name in libraries if name in sys.modules)]
        self._owners = [*modules, unittest.TestCase, unittest.TestSuite]
        self._before = [dict(vars(owner)) for owner in self._owners]
        self._recursion_limit = sys.getrecursionlimit()

    def is_unchanged(self) -> bool:
        if not self._is_shallow or sys.getrecursionlimit() != self._recursion_limit:
            return False
        for owner, before in zip(self._owners, self._before, strict=True):
            now = vars(owner)
            changed = (value for name, value in now.items() if before.get(name, self) is not value)
            if before.keys() - now.keys() or not all(type(value) is ModuleType for value in changed):
                return False
        return True


class SuiteState:
    """Everything that a suite's own modules hold, as it was when they were collected."""

    def __init__(self, modules: Iterable[ModuleType], parameters: Iterable[object]) -> None:
        modules = list(modules)
        self._own = {module.__name__ for module in modules}
        self._holders: list[Any] = [vars(module) for module in modules]
        self._is_transparent = True
        seen = set(map(id, self._holders))
        pending = [value for names in self._holders for name, value in names.items() if not name.startswith("__")]
        pending += parameters
        while pending:
            value = pending.pop()
            if type(value) not in ATOMS and id(value) not in seen:
                seen.add(id(value))
                pending += self._look_into(value)
        self._before = self._contents()

    def is_unchanged(self) -> bool:
        now = self._contents() if self._is_transparent else None
        return now is not None and len(now) == len(self._before) and all(map(is_, now, self._before))

    def _contents(self) -> list[Any]:
        return gc.get_referents(*self._holders)

    def _look_into(self, value: Any) -> Iterable[Any]:
        """Gives what a value leads on to, and watches it if it can change."""
        kind = type(value)
        module = str(getattr(value, "__module__", kind.__module__))
        if kind in _CONTAINERS:
            self._holders += [] if kind in (tuple, frozenset) else [value]
            return gc.get_referents(value)
        if kind is FunctionType:
            return [value.__defaults__, value.__kwdefaults__, value.__closure__, vars(value)]
        if kind is Case:
            return [value.call.args, value.call.kwargs, value.accepted]
        if kind.__name__ == "FixtureFunctionDefinition":
            return [value.__wrapped__]
        if module not in self._own and (isinstance(value, _UNCHANGING) or callable(value) or module == "typing"):
            return []
        if kind is type and not value.__name__.startswith("Test"):  # pytest keeps the instances of test classes
            self._holders += gc.get_referents(vars(value))
            return [member for name, member in vars(value).items() if callable(member) or not name.startswith("__")]
        if kind.__module__.startswith(_OF_RECORDS) and hasattr(value, "__dict__"):
            return [vars(value)]
        self._is_transparent = False  # such as a class with tests, an array or a random generator
        return []
