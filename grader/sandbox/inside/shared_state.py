"""What a test and student code would share if they were one process: files and random numbers."""

import io
import os
import sys
from collections.abc import Iterator
from typing import Any

FILE_EVENTS = {"open", "os.mkdir", "os.remove", "os.rmdir", "os.rename"}
_WRITING = os.O_WRONLY | os.O_RDWR
_GENERATORS = {"random": ("getstate", "setstate"), "numpy.random": ("get_state", "set_state")}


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
