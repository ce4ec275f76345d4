"""Keeping student code out of the judge, however a test reaches for it.

The usual roads lead to the student process. An audit hook refuses all the others.
"""

import ast
import builtins
import contextlib
import difflib
import runpy
import subprocess
import sys
import traceback
import unittest
from collections.abc import Callable, Iterator
from importlib.util import find_spec
from types import FrameType, SimpleNamespace
from typing import Any

from grader.boundary.programs import Program
from grader.boundary.stand_ins import is_stand_in
from grader.boundary.student_side import StudentSide
from grader.sandbox.inside.path_hooks import Patch
from grader.sandbox.inside.shared_state import FILE_EVENTS

_NEW_PROCESSES = {"subprocess.Popen", "os.system", "os.exec", "os.spawn", "os.posix_spawn", "os.fork", "os.forkpty"}
_EVENTS = {"exec", "compile", "pickle.find_class", "os.chdir", *_NEW_PROCESSES, *FILE_EVENTS}
_RUN_WHAT_THEY_ARE_GIVEN = {"code", "codeop", "runpy", "profile", "cProfile", "bdb", "trace"}
_DATA_CLASSES = """set frozenset complex bytearray range slice list dict int float str tuple OrderedDict Counter
    defaultdict deque date time datetime timedelta Fraction Decimal ndarray dtype scalar _reconstruct _frombuffer
    encode"""
_DATA_MODULES = {"builtins", "collections", "datetime", "fractions", "decimal", "numpy", "_codecs"}
# These look inside an object, so they run where the object is.
_RUN_THERE = {
    "inspect": "getsource getsourcelines signature getfullargspec isgeneratorfunction isabstract getdoc",
    "dataclasses": "is_dataclass fields asdict astuple replace",
    "doctest": "testmod",
}
_LITERAL_PARTS = (ast.Expression, ast.Call, ast.keyword, ast.Constant, ast.Tuple, ast.List, ast.Dict, ast.Set)
_LITERAL_PARTS += (ast.UnaryOp, ast.USub, ast.Load)  # type: ignore[assignment]

_listening: list["Guards"] = []


def _hear(event: str, arguments: tuple[Any, ...]) -> None:
    if event in _EVENTS and _listening and not _listening[-1].surroundings.is_judges_turn:
        _listening[-1].hear(event, arguments, sys._getframe(1))


class Guards:
    is_hooked = False

    def __init__(self, student: StudentSide) -> None:
        self.surroundings = student.surroundings
        self._student, self._refuse = student, student.refuse
        self._source, self._workspace = self.surroundings.source, self.surroundings.workspace
        self._trusted_folders = (*filter(None, sys.path), str(self._source.folder))
        self.builtins = {"exec": self._exec, "eval": self._eval}

    @contextlib.contextmanager
    def listening(self) -> Iterator[None]:
        if not Guards.is_hooked:  # a hook cannot be removed
            sys.addaudithook(_hear)
            Guards.is_hooked = True
        _listening.append(self)
        try:
            yield
        finally:
            _listening.pop()

    def hear(self, event: str, arguments: tuple[Any, ...], caller: FrameType) -> None:
        workspace, module = self._workspace, caller.f_globals.get("__name__", "")
        if event in FILE_EVENTS:
            workspace.files.hear(event, arguments)
            if event == "open" and str(arguments[0]).endswith("submission_metadata.json"):
                raise self._refuse("reading submission_metadata.json. Set lateness and attempts in the course instead")
        elif event == "os.chdir":
            workspace.current_folder = workspace.files.relative(arguments[0]) or ""
        elif event in _NEW_PROCESSES:
            raise self._refuse(f"starting another process ({event}, from {module})")
        elif event == "exec":
            file = arguments[0].co_filename
            is_foreign = not file.startswith(("<", *self._trusted_folders)) or file.startswith(workspace.top)
            if is_foreign or module in _RUN_WHAT_THEY_ARE_GIVEN or self._is_of_the_suite(module):
                raise self._refuse(f"running code from {file.rpartition('/')[2]} in the tests' own process")
        elif event == "compile" and module == "doctest":
            text = arguments[0].decode(errors="replace") if isinstance(arguments[0], bytes) else ""
            if not self._is_the_suites(text):
                raise self._refuse("running a student's doctests, except with doctest.testmod")
        elif event == "pickle.find_class" and not _is_data_class(*arguments):
            raise self._refuse(f"unpickling a {'.'.join(arguments)}")

    def patches(self) -> Iterator[Patch]:
        for module, names in _RUN_THERE.items():
            for name in names.split() if module in sys.modules else ():
                yield sys.modules[module], name, self._run_there(module, name)
        if self._source.mentions(r"\b(exec|eval)\("):  # the modules that a session runs get them as built-ins
            for name in filter(self._source.has_module, list(sys.modules)):
                yield from ((sys.modules[name], *replaced) for replaced in self.builtins.items())
        yield subprocess, "Popen", self._popen(subprocess.Popen)
        yield runpy, "run_path", self._run_path
        yield runpy, "run_module", self._run_module
        case = unittest.TestCase
        # These would hand the expected value to a student's `__sub__` or `difference`.
        for name, kind in (("assertAlmostEqual", float), ("assertNotAlmostEqual", float), ("assertSetEqual", set)):
            yield case, name, _converting(getattr(case, name), kind)
        yield unittest.case, "difflib", SimpleNamespace(ndiff=_quick_diff)

    def _popen(self, real: Any) -> Callable[..., Any]:
        def start(*args: Any, **kwargs: Any) -> Any:
            if self.surroundings.is_judges_turn:
                return real(*args, **kwargs)
            if _is_importing_library():  # it is asking about the machine, as numpy.testing asks `lscpu`
                raise FileNotFoundError("No command is available during a test.")
            return Program(self._student, *args[:1], **kwargs)

        return type("Popen", (), {"__new__": lambda cls, *args, **kwargs: start(*args, **kwargs), **_GENERIC})

    def _run_there(self, module: str, name: str) -> Callable[..., Any]:
        function = getattr(sys.modules[module], name)

        def run(*args: Any, **kwargs: Any) -> Any:
            if args and is_stand_in(args[0]):
                return self._student.do("library", f"{module}:{name}", args, tuple(kwargs.items()))
            return function(*args, **kwargs)

        return run

    def _run_path(self, path_name: Any, init_globals: Any = None, run_name: str | None = None) -> dict[str, Any]:
        owner, file = self._workspace.whose(str(path_name)) or (None, "")
        if owner != "student":
            raise self._refuse(f"runpy on {path_name}, which is not a student's file")
        given = tuple((init_globals or {}).items())
        return dict(self._student.do("run", file, run_name or "<run_path>", given))

    def _run_module(self, mod_name: str, init_globals: Any = None, run_name: str | None = None, **_: Any) -> Any:
        if not (spec := find_spec(mod_name)):
            raise ImportError(f"No module named {mod_name}", name=mod_name)
        return self._run_path(spec.origin, init_globals, run_name or mod_name)

    def _is_of_the_suite(self, module: str) -> bool:
        return module in self._source.module_names or self._source.has_module(module)

    def _file_with_text(self, text: object) -> str | None:
        for name, content in self._workspace.student_files().items() if isinstance(text, str) else ():
            if name.endswith(".py") and content.decode(errors="replace").split() == str(text).split():
                return name
        return None

    def _is_the_suites(self, text: Any) -> bool:
        return isinstance(text, str) and all(line.strip() in self._source.text for line in text.splitlines())

    def _exec(self, source: Any, namespace: Any = None, local: Any = None) -> None:
        caller = sys._getframe(1)
        text = source.decode(errors="replace") if isinstance(source, bytes) else source
        if file := self._file_with_text(text):
            namespace = caller.f_globals if namespace is None else namespace
            defined = self._student.do("run", file, namespace.get("__name__", "builtins"), ())
            is_the_module = namespace is caller.f_globals
            namespace.update({key: value for key, value in defined if not (is_the_module and key in namespace)})
        elif isinstance(text, str) and text in self._source.text:
            builtins.exec(text, *_scopes(caller, namespace, local))
        else:
            raise self._refuse("exec of anything but a whole file of the student's, or the suite's own text")

    def _eval(self, source: Any, namespace: Any = None, local: Any = None) -> Any:
        """Text that the suite does not spell out may come from a student, so it may only call student code."""
        namespace, local = _scopes(sys._getframe(1), namespace, local)
        if not isinstance(source, str):
            raise self._refuse("eval of compiled code")

        def is_harmless(node: ast.AST) -> bool:
            if isinstance(node, ast.Attribute):
                return isinstance(node.value, ast.Name) and not node.attr.startswith("_")
            if isinstance(node, ast.Name):
                return is_stand_in(local.get(node.id, namespace.get(node.id)))
            return isinstance(node, _LITERAL_PARTS)

        tree = ast.parse(source.strip(), mode="eval")
        is_spelled_out = any(f"{mark}{source}{mark}" in self._source.text for mark in "'\"")
        if not is_spelled_out and not all(map(is_harmless, ast.walk(tree))):
            raise self._refuse("eval of text that does more than call student code on plain values")
        return builtins.eval(compile(tree, "<string>", "eval"), namespace, local)


_GENERIC = {"__class_getitem__": classmethod(lambda cls, item: cls)}


def _is_data_class(module: str, name: str) -> bool:
    return module.partition(".")[0] in _DATA_MODULES and name in _DATA_CLASSES.split()


def _scopes(caller: FrameType, namespace: Any, local: Any) -> tuple[Any, Any]:
    if namespace is None:
        return caller.f_globals, caller.f_locals if local is None else local
    return namespace, namespace if local is None else local


def _converting(assertion: Callable[..., None], kind: type) -> Callable[..., None]:
    def convert(case: unittest.TestCase, *args: Any, **kwargs: Any) -> None:
        pair = args[:2]
        if sum(map(is_stand_in, pair)) == 1:
            if kind is set and not all(hasattr(value, "difference") for value in pair):
                case.fail("This is not a set.")
            if kind is set or pair[0] != pair[1]:
                pair = tuple(kind(value) if is_stand_in(value) else value for value in pair)
        assertion(case, *pair, *args[2:], **kwargs)

    return convert


def _quick_diff(first: list[str], second: list[str]) -> Iterator[str]:
    """unittest explains a mismatch with ndiff, which is slow, and takes minutes on a long wrong answer."""
    return iter(list(difflib.unified_diff(first[:1000], second[:1000], lineterm=""))[2:])


def _is_importing_library() -> bool:
    modules = (frame for frame, _ in traceback.walk_stack(sys._getframe()) if frame.f_code.co_name == "<module>")
    named = (frame for frame in modules if frame.f_globals.get("__name__") != "__main__")
    imported = (frame for frame in named if frame.f_globals.get("__spec__"))  # not a program that runs the judge
    return any("-packages" in frame.f_code.co_filename for frame in imported)
