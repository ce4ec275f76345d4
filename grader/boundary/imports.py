"""Importing, for a suite: a student's files become stand-ins, and its own copied files run statement by statement."""

import builtins
import contextlib
import os
import subprocess
import sys
import traceback
from collections.abc import Iterator, Sequence
from functools import partial
from importlib.machinery import BuiltinImporter, FrozenImporter, ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType
from typing import Any

from grader.boundary.blame import blame
from grader.boundary.patches import patched
from grader.boundary.stand_ins import StandInModule, stand_in_for
from grader.boundary.statements import IMPORT_ALL, SuiteStatement
from grader.boundary.student_side import StudentSide
from grader.errors import UserError
from grader.result import Kind
from grader.sandbox.launcher import LaunchError
from grader.sandbox.process import Fault

FatalStatements = dict[tuple[str, int], Fault]  # those of the suite's, by file and index, that lost a student process

_execute_normally = SourceFileLoader.exec_module
_HOOKS_OF_A_RUNNER = ("load_tests", "setUpModule", "tearDownModule", "pytestmark", "pytest_plugins")


class Blank:
    """Stands for all student code while tests are only being listed."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith(("_", "pytest")):
            raise AttributeError(name)
        return self

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        return self

    def __iter__(self) -> Iterator[Any]:
        return iter(())

    def __mro_entries__(self, bases: object) -> None:
        raise UserError("Unsupported: a class of the tests' extends a class of the student's.")


class _Builtins(dict[str, Any]):
    """A suite module's built-ins. Using a name that student code failed to provide fails the test that uses it."""

    def __init__(self, side: StudentSide, replaced: dict[str, Any]) -> None:
        super().__init__(replaced, __import__=builtins.__import__, __build_class__=builtins.__build_class__)
        self.lost: dict[str, Fault] = {}
        self.fallback: Blank | None = None  # for whatever `import *` might have brought
        self._fail = side.surroundings.fail

    def __missing__(self, name: str) -> Any:
        if name in self.lost:
            raise self._fail(self.lost[name])
        return vars(builtins)[name] if self.fallback is None else vars(builtins).get(name, self.fallback)


class Imports:
    def __init__(self, side: StudentSide, own_builtins: dict[str, Any], fatal: FatalStatements | None) -> None:
        """`fatal` is what earlier sessions have learned of this submission. There is none while tests are listed."""
        self.imported: list[str] = []  # the student's files
        self.first_faults: dict[str, Fault] = {}  # by the suite's file
        self.has_found_a_fatal_statement = False  # then the test under way deserves another try, without it
        self._side, self._own_builtins, self._fatal = side, own_builtins, fatal
        self._source, self._workspace = side.surroundings.source, side.surroundings.workspace
        self._own_path = sys.path[:]

    @contextlib.contextmanager
    def installed(self) -> Iterator[None]:
        """While it lasts, the suite's and the student's modules come before any others of their names."""
        top, folder = self._workspace.top, self._workspace.folder
        names = self._source.student_names | self._source.top_names
        displaced = {name: sys.modules.pop(name) for name in names.intersection(sys.modules)}
        before = set(sys.modules)
        sys.modules.setdefault("subprocess32", subprocess)  # its name in suites written for Python 2
        path = [os.path.normpath(f"{folder}/{entry}") for entry in self._source.import_path]
        state = [
            (sys, "path", [*path, *sys.path, f"{folder}{os.sep}src"] if path else [*sys.path, folder]),
            (sys, "meta_path", [BuiltinImporter, FrozenImporter, self, *sys.meta_path]),
            (sys, "dont_write_bytecode", True),
            (SourceFileLoader, "exec_module", lambda loader, module: self._execute(loader, module)),
        ]
        try:
            with patched(state):
                yield
        finally:
            for name in sys.modules.keys() - before:
                is_ours = name.partition(".")[0] in names or name in self._source.module_names
                if is_ours or str(getattr(sys.modules[name], "__file__", "")).startswith(top):
                    del sys.modules[name]
            sys.modules.update(displaced)
            for entry in [entry for entry in sys.path_importer_cache if entry.startswith((top, "."))]:
                del sys.path_importer_cache[entry]

    def find_spec(self, name: str, path: Sequence[str] | None = None, target: object = None) -> ModuleSpec | None:
        """Wherever the suite puts the submission on its path, a student's file hides no other module."""
        workspace = self._workspace
        entries = [workspace.redirect(entry) for entry in (sys.path if path is None else path)]
        if path is None and name in self._source.student_names:
            if spec := PathFinder.find_spec(name, [entry for entry in entries if entry not in self._own_path]):
                return spec
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)
        entries.sort(key=lambda entry: str(entry).startswith(workspace.submission))
        return PathFinder.find_spec(name, entries)

    def _execute(self, loader: SourceFileLoader, module: ModuleType) -> None:
        owner, name = self._workspace.whose(loader.path) or (None, "")
        if owner == "student":
            self._stand_in(name, module)
        elif owner == "suite" and name in self._source.texts:
            self._run_suite_file(name, module)
        else:
            _execute_normally(loader, module)

    def _stand_in(self, file: str, module: ModuleType) -> None:
        is_again = file in self.imported
        remote = self._side.import_file(file, afresh=is_again)
        stand_in_for(module, (lambda: remote) if is_again else partial(self._side.import_file, file))
        self.imported.append(file)

    def _run_suite_file(self, file: str, module: ModuleType) -> None:
        namespace = vars(module)
        self._source.module_names.add(module.__name__)
        names = namespace["__builtins__"] = _Builtins(self._side, self._own_builtins)
        names[IMPORT_ALL] = partial(self._import_all, namespace)
        for index, statement in enumerate(self._source.statements(file)):
            try:
                if self._fatal and (file, index) in self._fatal:
                    raise self._fatal[file, index]
                exec(statement.code, namespace)
            except LaunchError:
                raise
            except (Exception, SystemExit, Fault) as error:
                if self._fatal is None:
                    self._settle_while_listing(file, statement, error)
                    continue
                fault = self._settle(self._fatal, (file, index), error)
                self.first_faults.setdefault(file, fault)
                if not statement.defines:
                    raise fault from None
                for name in statement.defines:
                    namespace.pop(name, None)
                    names.lost[name] = fault
            else:
                for name in statement.defines if names.lost else ():
                    names.lost.pop(name, None)

    def _settle(self, fatal: FatalStatements, place: tuple[str, int], error: BaseException) -> Fault:
        """Why the names that a top-level statement should have defined are missing."""
        around = self._side.surroundings
        fault = blame(error, around)
        if fault.kind is Kind.ERROR:
            raise around.fail(fault)
        if self._side.is_lost:
            if not self.has_found_a_fatal_statement and place not in fatal:
                fatal[place], self.has_found_a_fatal_statement = fault, True
            raise fault
        around.faults.clear()
        return fault

    def _settle_while_listing(self, file: str, statement: SuiteStatement, error: BaseException) -> None:
        """What goes wrong with a blank says nothing, unless it keeps tests from being defined."""
        if isinstance(error, UserError) and str(self._source.folder) in str(error):
            raise error
        is_certain = isinstance(error, UserError | Fault | ImportError) or not self.imported
        if not is_certain and not statement.may_define_tests:
            return
        cause = str(error) if isinstance(error, UserError | Fault) else traceback.format_exception_only(error)[-1]
        if isinstance(error, ModuleNotFoundError):
            cause = f"{error}. Install it. If students hand it in, name it with --hand-in, or under `files`."
        raise UserError(f"{self._source.folder / file}, line {statement.line}: {cause.strip()}")

    def _import_all(self, namespace: dict[str, Any], module_name: str, level: int) -> None:
        module = __import__(module_name, namespace, None, ["*"], level)
        names = getattr(module, "__all__", None) or [name for name in dir(module) if not name.startswith("_")]
        if type(module) is StandInModule:  # a student's `unittest` or `sorted` must not replace the tests' own
            namespace["__builtins__"].fallback = Blank() if self._fatal is None else None
            taken = {*namespace, *_HOOKS_OF_A_RUNNER}
            names = [name for name in names if name in self._source.text and name not in taken]
            names = [name for name in names if not self._means_builtin(name)]
        namespace.update({name: getattr(module, name) for name in names})

    def _means_builtin(self, name: str) -> bool:
        model = self._source.model_text
        return hasattr(builtins, name) and model is not None and f"def {name}(" not in model
