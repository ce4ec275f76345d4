"""Importing, for a suite: its own files run from their compiled form, and a student's become stand-ins."""

import builtins
import sys
from collections.abc import Sequence
from functools import partial
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import PurePosixPath
from types import ModuleType
from typing import TYPE_CHECKING, Any

from grader.adopt.source import IMPORT_ALL
from grader.adopt.standins import StandInModule, stand_in_for
from grader.sandbox.inside.shared_state import Patch
from grader.sandbox.process import Fault

if TYPE_CHECKING:
    from grader.adopt.sitting import Sitting

_execute_normally = SourceFileLoader.exec_module
_HOOKS_OF_UNITTEST = ("load_tests", "setUpModule", "tearDownModule")


class Names(dict[str, Any]):
    """A suite module's built-ins. Using a name that student code failed to provide fails the test that uses it."""

    def __init__(self, sitting: "Sitting") -> None:
        super().__init__(sitting.own_builtins, __import__=builtins.__import__, __build_class__=builtins.__build_class__)
        self.sitting = sitting
        self.lost: dict[str, Fault] = {}
        self.fallback: Any = None  # while tests are only being listed: whatever `import *` might have brought

    def __missing__(self, name: str) -> Any:
        if name in self.lost:
            raise self.sitting.fail(self.lost[name])
        return vars(builtins)[name] if self.fallback is None else vars(builtins).get(name, self.fallback)


class Modules:
    def __init__(self, sitting: "Sitting") -> None:
        self._sitting = sitting
        self.imported: list[str] = []  # the student's files
        self.first_faults: dict[str, Fault] = {}  # by the suite's file
        places = [PurePosixPath(place).with_suffix("").parts for place in sitting.source.settings.files.values()]
        self.student_names = {name for parts in places for name in parts}
        self._own_path = sys.path[:]

    def patches(self) -> list[Patch]:
        return [(SourceFileLoader, "exec_module", lambda loader, module: self._execute(loader, module))]

    def find_spec(self, name: str, path: Sequence[str] | None = None, target: object = None) -> ModuleSpec | None:
        """Wherever the suite puts the submission on its path, a student's file hides no other module."""
        workspace = self._sitting.workspace
        entries = [workspace.redirect(entry) for entry in (sys.path if path is None else path)]
        if path is None and name in self.student_names:
            entries = [entry for entry in entries if entry not in self._own_path]
            if spec := PathFinder.find_spec(name, entries):
                return spec
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)
        entries.sort(key=lambda entry: str(entry).startswith(workspace.submission))
        return PathFinder.find_spec(name, entries)

    def _execute(self, loader: SourceFileLoader, module: ModuleType) -> None:
        owner, name = self._sitting.workspace.whose(loader.path) or (None, "")
        if owner == "student":
            self.load_student_file(name, module)
        elif owner == "suite" and name in self._sitting.source.texts:
            self._run_suite_file(name, module)
        else:
            _execute_normally(loader, module)

    def load_student_file(self, name: str, module: ModuleType) -> None:
        stand_in_for(module, self._sitting.import_remotely(name, afresh=name in self.imported))
        self.imported.append(name)

    def _run_suite_file(self, file: str, module: ModuleType) -> None:
        sitting, namespace = self._sitting, vars(module)
        sitting.source.module_names.add(module.__name__)
        names = namespace["__builtins__"] = Names(sitting)
        names[IMPORT_ALL] = partial(self._import_all, namespace)
        for index, statement in enumerate(sitting.source.statements(file)):
            try:
                if (file, index) in sitting.fatal_statements:
                    raise sitting.fatal_statements[file, index]
                exec(statement.code, namespace)
            except (Exception, SystemExit, Fault) as error:
                fault = sitting.settle_statement(file, index, statement, error)
                if fault is None:
                    continue
                self.first_faults.setdefault(file, fault)
                if not statement.defines:
                    raise fault from None
                for name in statement.defines:
                    namespace.pop(name, None)
                    names.lost[name] = fault
            else:
                if names.lost:
                    names.lost = {name: why for name, why in names.lost.items() if name not in statement.defines}

    def _import_all(self, namespace: dict[str, Any], module_name: str, level: int) -> None:
        module = __import__(module_name, namespace, None, ["*"], level)
        names = getattr(module, "__all__", None) or [name for name in dir(module) if not name.startswith("_")]
        if type(module) is StandInModule:  # a student's `unittest` or `sorted` must not replace the tests' own
            sitting = self._sitting
            namespace["__builtins__"].fallback = sitting.blank
            taken = {*namespace, *_HOOKS_OF_UNITTEST}
            names = [name for name in names if name in sitting.source.text and name not in taken]
            names = [name for name in names if not sitting.means_builtin(name)]
        namespace.update({name: getattr(module, name) for name in names})
