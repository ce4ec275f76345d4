"""Noting which files a suite reads, lists or looks for, wherever they lie."""

import contextlib
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from types import FrameType
from typing import Any

from grader.boundary.patches import patched
from grader.sandbox.inside.path_hooks import patches_for

_EVENTS = {"open", "os.listdir", "os.scandir", "sqlite3.connect"}
_WRITING = os.O_WRONLY | os.O_CREAT
# What these read is the engine's own business, or is accounted for as a module or as a file of the homework.
_NOT_THE_SUITE = {"grader", "_pytest", "pluggy", "psutil", "importlib", "_frozen_importlib_external", "linecache"}
_NOT_FILES = "^/(proc|sys)/|^/dev/[^/]+$"
_PACKAGE = r"[/\\](site|dist)-packages[/\\].*[/\\]"  # which counts by its version, as do Python's own library and ours
_LIBRARIES = [f"^{re.escape(str(Path(file).parents[up]) + os.sep)}" for file, up in ((os.__file__, 0), (__file__, 1))]
_IGNORED = re.compile("|".join([_NOT_FILES, _PACKAGE, *_LIBRARIES]))

_listening: list["Reads"] = []


def _hear(event: str, arguments: tuple[Any, ...]) -> None:
    if event in _EVENTS and _listening and not (event == "open" and arguments[2] & _WRITING):
        _listening[-1].note(arguments[0], sys._getframe(1))


class Reads:
    _is_hooked = False

    def __init__(self, course_root: Path) -> None:
        self._root = f"{course_root}{os.sep}"
        self._paths: set[str] = set()
        self._modules = set(sys.modules)

    @contextlib.contextmanager
    def listening(self) -> Iterator[None]:
        if not Reads._is_hooked:  # a hook cannot be removed
            sys.addaudithook(_hear)
            Reads._is_hooked = True
        real_stat = os.stat

        def stat(path: Any, *args: Any, **kwargs: Any) -> os.stat_result:  # which has no audit event
            self.note(path, sys._getframe(1))
            return real_stat(path, *args, **kwargs)

        _listening.append(self)
        try:
            with patched(patches_for(os, "stat", stat)):
                yield
        finally:
            _listening.pop()

    def note(self, path: Any, caller: FrameType | None) -> None:
        while caller:
            package = str(caller.f_globals.get("__name__")).partition(".")[0]
            if package in _NOT_THE_SUITE and caller.f_code.co_name not in ("located", "stat"):
                return
            if package not in sys.stdlib_module_names and package != "grader":
                break
            caller = caller.f_back
        if isinstance(path, str | bytes | os.PathLike):
            self._add(os.path.abspath(os.fsdecode(path)))  # noqa: PTH100

    def paths(self, temporary: Path) -> list[str]:
        """All so far, but for what is installed or `temporary`. Those in the course are relative to it."""
        for name in sys.modules.keys() - self._modules:
            self._modules.add(name)
            if not name.startswith(("public.", "hidden.")):  # a suite's own files count for its own part
                self._add(str(getattr(sys.modules[name], "__file__", None) or temporary / name))
        scratch = f"{temporary}{os.sep}"
        self._paths = {path for path in self._paths if not path.startswith(scratch)}
        return sorted(path.removeprefix(self._root) for path in self._paths)

    def _add(self, path: str) -> None:
        if not _IGNORED.search(path):
            self._paths.add(path)
