"""What a test and student code would share if they were one process: paths, files and random numbers."""

import builtins
import functools
import io
import os
import sys
from collections.abc import Callable, Iterator
from typing import Any

TEMPORARY = ".tmp"  # the folder, in the working folder, that stands for the system's temporary one
FILE_EVENTS = {"open", "os.mkdir", "os.remove", "os.rmdir", "os.rename"}
_WRITING = os.O_WRONLY | os.O_RDWR
_TAKE_PATHS = {"stat": 1, "lstat": 1, "open": 1, "listdir": 1, "scandir": 1, "access": 1, "chdir": 1, "mkdir": 1}
_TAKE_PATHS |= {"remove": 1, "unlink": 1, "rmdir": 1, "chmod": 1, "utime": 1, "rename": 2, "replace": 2}
_GENERATORS = {"random": ("getstate", "setstate"), "numpy.random": ("get_state", "set_state")}

Patch = tuple[Any, str, Any]  # an owner, the name of its attribute, and the new value


class Redirection:
    """Gives folders such as /autograder/source a place of their own."""

    def __init__(self, folders: dict[str, str], before_use: Callable[[], None] = lambda: None) -> None:
        self._folders = sorted(folders.items(), key=lambda pair: -len(pair[0]))
        self._before_use = before_use

    def __call__(self, path: Any) -> Any:
        text = os.fspath(path) if isinstance(path, os.PathLike) else path
        if isinstance(text, str):
            for old, new in self._folders:
                if text.startswith(old) and text[len(old) : len(old) + 1] in ("", "/", os.sep):
                    return path if old == new else new + text[len(old) :]
        return path

    def patches(self) -> Iterator[Patch]:
        opening = self._wrap(io.open, 1)
        yield from ((builtins, "open", opening), (io, "open", opening))
        accessor = getattr(sys.modules.get("pathlib"), "_NormalAccessor", None)  # Python 3.10 binds these early
        for name, paths in _TAKE_PATHS.items():
            yield os, name, self._wrap(getattr(os, name), paths)
            if hasattr(accessor, name):
                yield accessor, name, staticmethod(self._wrap(getattr(accessor, name), paths))

    def _wrap(self, function: Callable[..., Any], paths: int) -> Callable[..., Any]:
        def redirected(*args: Any, **kwargs: Any) -> Any:
            self._before_use()
            return function(*map(self, args[:paths]), *args[paths:], **kwargs)

        return functools.partial(redirected)  # like a built-in, it does not turn into a method in a class


class FileChanges:
    """The files under a folder that this process has written or removed, from its audit events."""

    def __init__(self, folder: str) -> None:
        self.folder = folder
        self.watching = True
        self._versions: dict[str, object] = {}

    def __bool__(self) -> bool:
        """Whether `take` may have anything to give."""
        return bool(self._versions)

    def hear(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event in ("os.mkdir", "os.remove", "os.rmdir") or (event == "open" and arguments[2] & _WRITING):
            self.watch(arguments[0])
        elif event == "os.rename":
            self.watch(arguments[0])
            self.watch(arguments[1])

    def watch(self, path: Any) -> None:
        if self.watching and (name := self.relative(path)):
            self._versions[name] = ()

    def relative(self, path: Any) -> str | None:
        if isinstance(path, int):
            return None
        whole, prefix = os.path.abspath(os.fsdecode(path)), self.folder + os.sep  # noqa: PTH100
        return whole.removeprefix(prefix).replace(os.sep, "/") if whole.startswith(prefix) else None

    def take(self) -> Iterator[tuple[str, bytes | bool]]:
        """Each name with its content: True for a folder, False for what is gone. A file may still be open."""
        for name, known in list(self._versions.items()):
            version = self._versions[name] = self._version(name)
            if isinstance(version, bool):
                del self._versions[name]
                yield name, version
            elif version != known:
                with io.FileIO(f"{self.folder}/{name}") as file:
                    yield name, file.readall()

    def apply(self, name: str, content: bytes | bool) -> None:
        path = f"{self.folder}/{name}"
        self.watching = False
        try:
            if content is False:
                os.rmdir(path) if os.path.isdir(path) else os.unlink(path)  # noqa: PTH106, PTH108, PTH112
            else:
                os.makedirs(path if content is True else path.rpartition("/")[0], exist_ok=True)  # noqa: PTH103
            if isinstance(content, bytes):
                with io.BufferedWriter(io.FileIO(path, "w")) as file:
                    file.write(content)
                if name in self._versions:
                    self._versions[name] = self._version(name)
        except OSError:
            pass  # gone already, or in the way of something: whoever looks for it will say so
        finally:
            self.watching = True

    def _version(self, name: str) -> object:
        try:
            status = os.stat(f"{self.folder}/{name}")  # noqa: PTH116
        except OSError:
            return False
        return status.st_mode & 0o170000 == 0o040000 or (status.st_size, status.st_mtime_ns)


class RandomStates:
    """Lets a test's `random.seed(1)` reach student code, and the test go on from where that left off."""

    def __init__(self) -> None:
        self._known: dict[str, object] = {}

    def take(self) -> Iterator[tuple[str, Any]]:
        for name in _GENERATORS:
            if name in sys.modules and (state := self._state(name)) != self._known.get(name):
                self._known[name] = state
                yield name, state

    def apply(self, name: str, state: Any) -> None:
        setter = _GENERATORS[name][1]
        getattr(__import__(name, fromlist=[setter]), setter)(state)
        self._known[name] = state

    @staticmethod
    def _state(name: str) -> object:
        parts = getattr(sys.modules[name], _GENERATORS[name][0])()
        return tuple(tuple(part.tolist()) if hasattr(part, "tolist") else part for part in parts)
