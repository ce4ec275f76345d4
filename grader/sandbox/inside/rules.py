"""The rules that student code runs under, the same in `check` and `grade`, and on every platform.

What the confinement would stop is refused here first, with a sentence that says why. What is harmless, but would trip
on the confinement or depend on the machine, is made to work. Code that gets round this still meets the confinement.
"""

import builtins
import contextlib
import locale
import os
import sys
import threading
import traceback
from collections.abc import Callable
from types import ModuleType
from typing import Any, NoReturn

from grader.sandbox.inside.path_hooks import patches_for
from grader.sandbox.inside.paths import OUTSIDE, Paths

_NO_NETWORK = "Graded code may not use the network, so that a grade depends only on what was handed in."
_NO_PROCESSES = "Graded code may not start or signal another process, which would escape its limits. Threads work."
_NO_LINKS = "Graded code may not make links to files, which could lead out of its folder. Copy the file."
_REFUSED_EVENTS = {
    _NO_NETWORK: "socket.__new__ socket.getaddrinfo socket.gethostbyname socket.gethostbyaddr socket.getnameinfo",
    _NO_PROCESSES: "subprocess.Popen os.system os.fork os.forkpty os.exec os.spawn os.posix_spawn os.startfile "
    "os.kill os.killpg webbrowser.open",
    _NO_LINKS: "os.link os.symlink",
    f"{OUTSIDE}.": "sqlite3.connect",
}
_REFUSALS = {event: why for why, events in _REFUSED_EVENTS.items() for event in events.split()}
_MEGABYTE = 2**20
_USUAL_STACK = 8 * _MEGABYTE
_setlocale, _stack_size, _start = locale.setlocale, threading.stack_size, threading.Thread.start  # the real ones


class NotAllowed(PermissionError):
    """Its text is the whole explanation."""


class Rules:
    """Installed once in an interpreter. Each student process then calls `enforce`, from its own folder."""

    def __init__(self, readable: list[str], memory_bytes: int, own_rights: bool, note: Callable[[str], None]) -> None:
        """With `own_rights`, nothing is refused: the instructor has asked to run their own code as it is."""
        self._own_rights = own_rights
        self._note = note
        self._stack_room = memory_bytes // 8
        self._stack_asked = 0
        self._paths = Paths(readable, note, self._is_exempt)

    def install(self) -> None:
        """Call it before libraries are loaded, since some keep their own references to what it replaces."""
        self._paths.install()
        self._allow_harmless_things()

    def enforce(self) -> None:
        self._paths.enter(os.getcwd())
        if os.name == "nt":
            os.environ["USERPROFILE"] = self._paths.folder  # its HOME
        refuse, refusals = self._refuse, _REFUSALS  # every id() is an event, so the usual ones are turned away at once
        sys.addaudithook(lambda event, arguments: refuse(event, arguments) if event in refusals else None)

    def _refuse(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "sqlite3.connect" and self._paths.locate(arguments[0], "write") is arguments[0]:
            return  # SQLite opens its file itself, so the path must be right as it stands
        is_own_pair = any("socketpair" in name for name, _ in self._library_frames())
        if not is_own_pair and not self._is_exempt():  # asyncio wakes itself through a pair of sockets
            raise NotAllowed(_REFUSALS[event])

    def _is_exempt(self) -> bool:
        """`grade` loads the libraries ahead of the rules. Where they are loaded later, they get the same freedom."""
        return self._own_rights or any(file.startswith("<frozen importlib") for _, file in self._library_frames())

    def _library_frames(self) -> list[tuple[str, str]]:
        """The name and file of each function under way, back to the student's last line."""
        frames = []
        for frame, _ in traceback.walk_stack(sys._getframe()):
            if frame.f_code.co_filename.startswith(self._paths.folder):
                break
            frames.append((frame.f_code.co_name, frame.f_code.co_filename))
        return frames

    def _allow_harmless_things(self) -> None:
        for name in ("chmod", "utime"):  # shutil.copy and shelve call these
            for patch in patches_for(os, name, self._change_nothing):
                setattr(*patch)
        os.truncate = _truncate
        os.getlogin = lambda: os.environ["USER"]
        with contextlib.suppress(ImportError):  # Windows has none
            import resource

            resource.setrlimit = _keep_limits
        locale.setlocale = self._keep_locale
        threading.stack_size = self._ask_for_stacks
        threading.Thread.start = lambda thread: self._start_thread(thread)  # type: ignore[method-assign,assignment]
        vars(builtins).setdefault("display", print)  # a notebook's

    def _change_nothing(self, path: Any, *args: object, **options: object) -> None:
        os.stat(self._paths.locate(path, "write"))

    def _keep_locale(self, category: int, locale: Any = None) -> str:
        """Each machine has other locales, so all get the same one."""
        if locale not in (None, "", "C", "POSIX", "C.UTF-8"):
            self._note("This line changes nothing: graded code always has the plain C locale, with UTF-8.")
        return _setlocale(category)

    def _ask_for_stacks(self, size: int = 0) -> int:
        earlier, self._stack_asked = self._stack_asked, size
        return earlier

    def _start_thread(self, thread: threading.Thread) -> None:
        """A stack counts as memory, used or not, and is given back a moment after its thread ends. With stacks that
        leave plenty of room, whether a thread can start does not depend on that moment."""
        share = self._stack_room // threading.active_count()
        megabytes = min(self._stack_asked or _USUAL_STACK, share) // _MEGABYTE
        _stack_size(max(megabytes, 1) * _MEGABYTE)
        _start(thread)


def _keep_limits(resource: int, limits: object) -> None:
    """Asking for a deeper stack is a common precaution, and code works without it."""
    if resource != sys.modules["resource"].RLIMIT_STACK:
        raise NotAllowed("Graded code may not change its own limits, which are the same for everyone.")


def _truncate(path: Any, length: int) -> None:
    """The confinement allows this only on a file that is open for writing."""
    with open(path, "r+b", closefd=not isinstance(path, int)) as file:
        file.truncate(length)


def keep_to_one_process(multiprocessing: ModuleType) -> None:
    """ThreadPool wants locks that processes can share, and those lie outside the student's folder."""

    def refuse(process: object) -> NoReturn:
        raise NotAllowed(_NO_PROCESSES)

    multiprocessing.process.BaseProcess.start = refuse
    for name in ("Lock", "RLock", "Semaphore", "BoundedSemaphore"):
        setattr(multiprocessing.context.BaseContext, name, staticmethod(getattr(threading, name)))
        setattr(multiprocessing, name, getattr(threading, name))
