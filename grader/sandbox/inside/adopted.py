"""The extension that serves an adopted suite, whose stand-ins ask for one action at a time.

Each message is (verb, details, news). The verbs are "do", "return" and "raise", and either side may say "do" while it
waits for an answer. The news is what else has happened: output, files written, patches made, random numbers drawn.
"""

import contextlib
import copy
import importlib.util
import io
import os
import pkgutil
import runpy
import sys
import traceback
from collections.abc import Callable
from typing import Any

from grader.sandbox import wire
from grader.sandbox.inside import equality
from grader.sandbox.inside.objects import StudentExchange
from grader.sandbox.inside.shared_state import (
    FILE_EVENTS,
    START_FILE,
    TEMPORARY,
    FileChanges,
    RandomStates,
    Redirection,
)

MAX_OUTPUT_BYTES = 1_000_000  # of one call, for the test to read
_ABSENT = object()
_HEARD = {"import", *FILE_EVENTS}


def operations(agent: Any) -> dict[str, Callable[..., object]]:
    servant = Servant(agent)
    return {"load": servant.load, "exchange": servant.answer}


class Servant:
    def __init__(self, agent: Any) -> None:
        self._agent = agent
        self._exchange = StudentExchange(self._call_back)
        self._errors = type(agent.capture)(MAX_OUTPUT_BYTES)
        agent.capture.limit = MAX_OUTPUT_BYTES
        self._random: RandomStates | None = None
        self._originals: dict[tuple[str, str], Any] = {}
        self._withheld: set[str] = set()
        self._missed: list[str] = []
        self._has_called_back = False
        self._files = FileChanges(os.getcwd())  # noqa: PTH109
        self._actions: dict[str, Callable[..., Any]] = {
            "call": lambda target, args, keywords: target(*args, **dict(keywords)),
            "method": lambda target, name, args, keywords: getattr(target, name)(*args, **dict(keywords)),
            "special": lambda target, name, args: getattr(type(target), name)(target, *args),
            "library": lambda name, args, keywords: pkgutil.resolve_name(name)(*args, **dict(keywords)),
            "getattr": getattr,
            "setattr": setattr,
            "delattr": delattr,
            "dir": dir,
            "copy": copy.copy,
            "deepcopy": copy.deepcopy,
            "equals anything": equality.equals_anything,
            "contains anything": equality.contains_anything,
            "equal to what": equality.equal_to_what,
            "import": _import,
            "run": _run_file,
            "program": _run_program,
        }

    def load(self, *arguments: Any) -> None:
        if os.path.exists(START_FILE):  # noqa: PTH110
            with io.FileIO(START_FILE) as file:
                start = wire.unpack(file.readall())
            os.unlink(START_FILE)  # noqa: PTH108
            self._start(*start)
        self._agent.load(*arguments)
        self._errors.take()

    def answer(self, message: bytes) -> bytes:
        self._has_called_back = False
        return self._perform(self._read(message)[1])

    def _perform(self, request: tuple[Any, ...]) -> bytes:
        action, *arguments = request
        del request
        try:
            reply = "return", self._actions[action](*arguments)
        except MemoryError:
            raise
        except BaseException as error:
            files = self._agent.files
            reply = "raise", (error, files.describe(error), tuple(files.frames(error)[-8:]))
            error.__traceback__ = None
        del arguments  # so that what student code did not keep is seen to be unheld
        return self._write(*reply)

    def _call_back(self, *request: Any) -> Any:
        message, self._has_called_back = self._write("do", request), True
        channel = self._agent.channel
        while True:
            channel.sendall(wire.frame(wire.pack(["ok", wire.pack(message), "", []])))
            with channel.makefile("rb") as incoming:
                verb, details = self._read(wire.unpack(wire.read_frame(incoming))[1])
            if verb == "return":
                return details
            if verb == "raise":
                raise details
            message = self._perform(details)

    def _read(self, message: bytes) -> tuple[str, Any]:
        verb, details, news = self._exchange.unpack(message)
        for subject, *facts in news:
            getattr(self, f"_on_{subject}")(*facts)
        return verb, details

    def _write(self, verb: str, details: Any) -> bytes:
        with contextlib.suppress(Exception):
            sys.stdout.flush()
        news: list[tuple[Any, ...]] = [("file", *change) for change in self._files.take()]
        news += [("random", *state) for state in (self._random.take() if self._random else ())]
        news += [("missed", self._missed.pop()) for _ in range(len(self._missed))]
        for name, capture in (("stdout", self._agent.capture), ("stderr", self._errors)):
            news += [("output", name, capture.take())] if capture.kept else []
        return self._exchange.pack((verb, details, tuple(news)), thorough=self._has_called_back and verb != "do")

    def _start(self, aliases: list[str], provided: list[str], libraries: list[str], withheld: list[str]) -> None:
        folder = self._files.folder
        self._exchange.provided, self._exchange.libraries, self._withheld = provided, libraries, set(withheld)
        sys.stderr = io.TextIOWrapper(self._errors, "utf-8", "backslashreplace", "\n", write_through=True)
        folders = {"/tmp": f"{folder}/{TEMPORARY}"} | dict.fromkeys(aliases, folder)
        unmoved = [os.path.normpath(f"{folder}/../.."), *filter(os.path.isabs, sys.path)]
        for owner, name, value in Redirection(folders | {path: path for path in unmoved}).patches():
            setattr(owner, name, value)
        self._files.apply(TEMPORARY, True)
        hear = self._hear  # every id() is an event, so the usual ones are turned away at once
        sys.addaudithook(lambda event, arguments: hear(event, arguments) if event in _HEARD else None)

    def _hear(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and self._withheld and self._files.watching and not arguments[2] & os.O_CREAT:
            name = self._files.relative(arguments[0]) or ""
            if name in self._withheld and not os.path.exists(arguments[0]):  # noqa: PTH110
                self._missed.append(name)
        elif event == "import" and (name := f"{arguments[0]}.py") in self._withheld and not os.path.exists(name):  # noqa: PTH110
            self._missed.append(name)
        self._files.hear(event, arguments)

    def _on_file(self, name: str, content: bytes | bool) -> None:
        self._files.apply(name, content)

    def _on_chdir(self, name: str) -> None:
        self._files.apply(name, True)
        os.chdir(f"{self._files.folder}/{name}")

    def _on_variable(self, name: str, value: str | None) -> None:
        os.environ.pop(name, None) if value is None else os.environ.update({name: value})

    def _on_recursion(self, limit: int) -> None:
        sys.setrecursionlimit(limit)

    def _on_random(self, name: str, state: Any) -> None:
        self._random = self._random or RandomStates()
        self._random.apply(name, state)

    def _on_patch(self, owner_name: str, name: str, *value: Any) -> None:
        """Without a value, the patch is undone."""
        owner = pkgutil.resolve_name(owner_name)
        if value:
            self._originals.setdefault((owner_name, name), getattr(owner, name, _ABSENT))
            setattr(owner, name, *value)
        elif (original := self._originals.pop((owner_name, name))) is _ABSENT:
            delattr(owner, name)
        else:
            setattr(owner, name, original)


def _import(file: str, afresh: bool) -> Any:
    name = file.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
    if "/" in file:
        sys.path.append(f"{sys.path[0]}/{file.rpartition('/')[0]}")
    if name in sys.modules and not afresh:
        return sys.modules[name]
    # A test that imports the file itself may be running it as a program, so nothing that it raises is skipped.
    spec = importlib.util.spec_from_file_location(name, f"{sys.path[0]}/{file}")
    assert spec and spec.loader
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
    except BaseException:
        del sys.modules[name]
        raise
    return module


def _run_file(file: str, name: str, given: tuple[tuple[str, Any], ...]) -> tuple[tuple[str, Any], ...]:
    namespace = runpy.run_path(f"{sys.path[0]}/{file}", dict(given), name)
    return tuple((key, value) for key, value in namespace.items() if not key.startswith("__"))


def _run_program(file: str, arguments: tuple[str, ...], typed: bytes) -> int:
    """As `python FILE ARGUMENTS` would, giving the exit status."""
    sys.argv, sys.stdin = [file, *arguments], io.TextIOWrapper(io.BytesIO(typed), "utf-8")
    try:
        runpy.run_path(f"{sys.path[0]}/{file}", run_name="__main__")
    except SystemExit as stop:
        if stop.code is None or isinstance(stop.code, int):
            return (stop.code or 0) % 256
        print(stop.code, file=sys.stderr)
        return 1
    except Exception as error:
        frames = [frame for frame in traceback.extract_tb(error.__traceback__) if sys.path[0] in frame.filename]
        lines = ["Traceback (most recent call last):\n", *traceback.format_list(frames)]
        sys.stderr.write("".join(lines + traceback.format_exception_only(error)).replace(f"{sys.path[0]}/", ""))
        return 1
    return 0
