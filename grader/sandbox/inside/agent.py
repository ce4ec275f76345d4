"""The student process's main loop: it loads the student's files, and runs what the judge asks for.

A request is [operation, *arguments]. A reply is ["ok" or "fault", body, CPU seconds, printed, errors printed, notes].
Two short messages may go ahead of a reply: ["at", file, line, is demo code] before each top-level statement, so that
the judge knows which one hung, and ["packing"] before a large value, whose packing is not the student's time.
"""

import contextlib
import difflib
import importlib
import io
import os
import random
import socket
import sys
from collections.abc import Callable, Sequence
from functools import partial
from time import process_time
from types import ModuleType
from typing import Any

from grader.sandbox import wire
from grader.sandbox.inside.actions import Actions, Refusal, script_output
from grader.sandbox.inside.libraries import Libraries
from grader.sandbox.inside.loader import StudentFiles
from grader.sandbox.inside.stubs import is_unwritten
from grader.sandbox.inside.tracing import lines_run


class Capture(io.BufferedIOBase):
    """Keeps the start of what is printed, and drops the rest."""

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self.kept = bytearray()

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        if len(self.kept) < self.limit:
            self.kept += bytes(data[: self.limit - len(self.kept)])
        return len(data)

    def fileno(self) -> int:
        return 1

    def close(self) -> None:
        pass

    def take(self, limit: int | None = None) -> str:
        if not self.kept:
            return ""
        kept, self.kept = self.kept, bytearray()
        return kept[:limit].decode(errors="replace")

    def as_text(self) -> io.TextIOWrapper:
        return io.TextIOWrapper(self, "utf-8", "backslashreplace", "\n", write_through=True)  # type: ignore[arg-type]


class Agent:
    files: StudentFiles

    def __init__(self, channel: socket.socket, libraries: Libraries, setup: dict[str, Any]) -> None:
        self.channel = channel
        self.libraries = libraries
        self.result_bytes: int = setup["result_bytes"]
        self.asked: dict[str, list[str]] = setup["asked"]
        self._shown_characters = setup["output_characters"]
        self._output, self._errors = Capture(self.result_bytes), Capture(self.result_bytes)
        self._incoming = channel.makefile("rb")
        self._modules: list[ModuleType] = []
        self._actions: Actions | None = None

    def serve(self) -> None:
        sys.stdin = io.TextIOWrapper(io.BytesIO())
        sys.stdout, sys.stderr = self._output.as_text(), self._errors.as_text()
        operations: dict[str, Callable[..., None]] = {
            "load": self._load,
            "answer": self._answer_all,
            "trace": self._trace,
            "connect": self._connect,
            "do": self._do,
        }
        while request := self.receive():
            operations[request.pop(0)](*request)

    def receive(self) -> list[Any]:
        payload = wire.read_frame(self._incoming)
        request: list[Any] = wire.unpack(payload, check_depth=False) if payload else []
        return request

    def send(self, *message: Any) -> None:
        self.channel.sendall(wire.frame(wire.pack(list(message))))

    def reply(self, status: str, body: Any, seconds: float = 0, characters: int | None = None) -> None:
        """`characters` bounds how much of what was printed goes along."""
        with contextlib.suppress(Exception):
            sys.stdout.flush()
        notes, self.files.notes = self.files.notes[:50], []
        self.send(status, body, seconds, self._output.take(characters), self._errors.take(characters), notes)

    def find(self, module: ModuleType, name: str) -> Any:
        """What a file defines under a name. The Refusal says why there is nothing."""
        namespace = vars(module)
        is_asked = name in self.asked.get(module.__name__, ())
        if name in namespace and not (is_asked and namespace[name] is sys.modules.get(name, self)):
            return namespace[name]
        if name in self.files.unloaded:
            file, line, message = self.files.unloaded[name]
            raise Refusal("not found", f"{name} could not be defined. {message}", [(file, line, name)])
        message = f"{module.__name__}.py defines {'no function' if is_asked else 'nothing'} called {name}."
        functions = [key for key, value in namespace.items() if callable(value)]
        if owners := [key for key in functions if isinstance(namespace[key], type) and name in vars(namespace[key])]:
            message += f" There is one inside the class {owners[0]}, but it must stand at the top level."
        elif similar := difflib.get_close_matches(name, functions, n=1, cutoff=0.8):
            message += f" There is a {similar[0]}: check the spelling."
        raise Refusal("not found", message, [])

    def call_written(self, name: str, function: Any, args: Sequence[Any], kwargs: dict[str, Any]) -> Any:
        """Calls a function that the homework asks for. One that is still a stub passes no test."""
        try:
            value = function(*args, **kwargs)
        except NotImplementedError as error:
            if self._is_left_unwritten(error):
                raise Refusal("not attempted", f"{name} raises NotImplementedError.", []) from None
            raise
        if value is None and is_unwritten(getattr(function, "__func__", function)):
            raise Refusal("not attempted", f"{name} has no code in it yet.", [])
        return value

    def explain(self, error: BaseException) -> list[Any]:
        """[kind, message, frames, the exception's built-in class, the values in its line]"""
        if isinstance(error, Refusal):
            return [*error.args, "", []]
        if isinstance(error, wire.BadMessage):
            return ["wrong", f"Your answer {error}.", [], "", []]
        frames = self.files.frames(error)[-8:]
        kind = "not attempted" if self._is_left_unwritten(error) else "crashed"
        is_out_of_memory = isinstance(error, MemoryError)
        values = [] if is_out_of_memory else self.files.values_at(error)
        error.__traceback__ = None  # frees whatever the frames hold, which may be all the memory there is
        message = "It ran out of memory." if is_out_of_memory else self.files.describe(error)
        return [kind, message, frames, wire.builtin_class(error), values]

    def forbidden_call(self) -> Refusal | None:
        """Whether the code has called what this part forbids. Catching the exception changes nothing."""
        name, self.libraries.violation = self.libraries.violation, None
        message = f"This part asks you to do the work yourself, but your code called {name}."
        return Refusal("forbidden call", message, []) if name else None

    def _load(
        self, modules: list[str], skip: list[tuple[str, int]], skip_demos: bool, slow: list[tuple[str, int]]
    ) -> None:
        folder = os.getcwd()  # noqa: PTH109
        os.environ.update(HOME=folder, TMPDIR=folder)
        if "tempfile" in sys.modules:
            sys.modules["tempfile"].tempdir = folder  # type: ignore[attr-defined]
        sys.argv = [f"{name}.py" for name in modules[:1]]
        self.files = StudentFiles(folder, skip, skip_demos)
        self.files.slow, self.files.asked = slow, self.asked
        self.files.install()
        self.libraries.find_helper = self.files.find_in_subfolders
        self.libraries.own = self.files.names
        self.libraries.note = self.files.note_caller
        self.libraries.use_nltk_data(os.path.normpath(f"{folder}/../../shared/nltk_data"))
        seed()
        self.files.announce = lambda *place: self.send("at", *place)
        streams = sys.stdout, sys.stderr
        try:
            self._modules = [importlib.import_module(name) for name in modules]
        except BaseException as error:
            self.reply("fault", self.explain(error), characters=0)
            return
        finally:
            self.files.announce = None
        if getattr(sys.stdout, "closed", False):  # demo code sent its prints to a file
            sys.stdout, sys.stderr = streams
        self.reply("ok", None, characters=0)

    def _answer_all(self, tests: list[list[list[Any]]], forbid: list[str], reseed: bool) -> None:
        """Each call of a case list gets a reply of its own. A test's calls end with the first that fails."""
        self.libraries.forbidden = forbid
        for calls in tests:
            if reseed:
                seed()
            for call in calls:
                if not self._answer(*call):
                    break

    def _answer(self, name: str, args: list[Any], kwargs: dict[str, Any], then: list[list[Any]]) -> bool:
        started = process_time()
        try:
            body: Any = wire.pack_answer(self._value_of(name, args, kwargs, then))  # which drains a generator
            if len(body) > self.result_bytes:
                raise wire.BadMessage(f"is larger than {self.result_bytes / 1e6:g} MB")
            status = "ok"
        except BaseException as error:
            status, body = "fault", self.explain(error)
        if self.libraries.violation and (refusal := self.forbidden_call()):
            status, body = "fault", self.explain(refusal)
        self.reply(status, body, process_time() - started, 4 * self._shown_characters)
        return status == "ok"

    def _trace(self, calls: list[list[Any]]) -> None:
        """One reply, with the lines that each call runs."""

        def run(call: list[Any]) -> None:
            wire.pack_answer(self._value_of(*call))  # which drains a generator

        self.reply("ok", [lines_run(partial(run, call), self.files.relative) for call in calls], characters=0)

    def _value_of(self, name: str, args: list[Any], kwargs: dict[str, Any], then: list[list[Any]]) -> Any:
        if name.endswith(".py"):
            return script_output(name, *args)
        value = made = self.call_written(name, self.find(self._modules[0], name), args, kwargs)
        for method, method_args, method_kwargs in then:
            if not hasattr(made, method):
                raise Refusal("not found", f"{name} has no method called {method}.", [])
            value = self.call_written(f"{name}.{method}", getattr(made, method), method_args, method_kwargs)
        return value

    def _connect(self, settings: dict[str, Any]) -> None:
        """From now on a test may hold stand-ins for what is in this process. There is no reply."""
        self._actions = Actions(self, **settings)

    def _do(self, message: list[Any], forbid: list[str], reseed: bool) -> None:
        assert self._actions
        self.libraries.forbidden = forbid
        if reseed:
            seed()
        try:
            self._actions.serve(message)
        except BaseException as error:  # of the exchange itself, whose two ends may no longer agree
            self.reply("fault", self.explain(error))

    def _is_left_unwritten(self, error: BaseException) -> bool:
        innermost = error.__traceback__
        while innermost and innermost.tb_next:
            innermost = innermost.tb_next
        is_theirs = innermost is not None and bool(self.files.relative(innermost.tb_frame.f_code.co_filename))
        return is_theirs and isinstance(error, NotImplementedError)


def seed() -> None:
    random.seed(0)
    if "numpy.random" in sys.modules:
        sys.modules["numpy.random"].seed(0)
