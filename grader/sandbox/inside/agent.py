"""The student process's main loop: one request in, one reply out.

A request is [operation, *arguments]. A reply is ["ok", value, printed, notes] or ["fault", details, printed, notes].
While loading, ["at", file, line, is demo code] goes ahead of each statement, so that the judge knows which one hung.
"""

import contextlib
import difflib
import dis
import importlib
import io
import os
import random
import socket
import sys
import traceback
from collections.abc import Callable
from typing import Any

from grader.sandbox import wire
from grader.sandbox.inside.libraries import Libraries
from grader.sandbox.inside.loader import StudentFiles

_DOES_NOTHING = {"RESUME", "NOP", "LOAD_CONST", "LOAD_COMMON_CONSTANT", "POP_TOP", "RETURN_VALUE", "RETURN_CONST"}


class Refusal(Exception):
    """A fault that is no exception of the student's: (kind, message, frames)."""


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

    def take(self) -> str:
        kept, self.kept = self.kept, bytearray()
        return kept.decode(errors="replace")


class Agent:
    files: StudentFiles

    def __init__(self, channel: socket.socket, libraries: Libraries, setup: dict[str, Any]) -> None:
        self.channel = channel
        self.libraries = libraries
        self.result_bytes = setup["result_bytes"]
        self.asked = setup["asked"]
        self.capture = Capture(setup["output_characters"])
        self.modules: list[Any] = []
        self.kept: list[object] = []  # what stays behind a handle
        self.operations: dict[str, Callable[..., object]] = {
            "load": self.load,
            "call": self.call,
            "use": self.use,
            "attribute": self.attribute,
        }
        for name in setup["extensions"]:
            self.operations |= sys.modules[name].operations(self)

    def serve(self) -> None:
        sys.stdin = io.TextIOWrapper(io.BytesIO())
        sys.stdout, sys.stderr = (
            io.TextIOWrapper(self.capture, "utf-8", "backslashreplace", "\n", write_through=True)  # type: ignore[type-var]
            for _ in range(2)
        )
        incoming = self.channel.makefile("rb")
        while request := wire.read_frame(incoming):
            self.channel.sendall(wire.frame(self._answer(request)))

    def load(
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
        self.files.announce = lambda *place: self.channel.sendall(wire.frame(wire.pack(["at", *place])))
        streams = sys.stdout, sys.stderr
        try:
            self.modules = [importlib.import_module(name) for name in modules]
        finally:
            self.files.announce = None
        if getattr(sys.stdout, "closed", False):  # demo code sent its prints to a file
            sys.stdout, sys.stderr = streams
        self.capture.take()

    def call(self, name: str, args: list[Any], kwargs: dict[str, Any], forbid: list[str], reseed: bool) -> object:
        function = self.find(name)
        if reseed:
            seed()
        self.libraries.forbidden = forbid
        try:
            value = function(*args, **kwargs)
        except NotImplementedError as error:
            *_, (frame, _) = traceback.walk_tb(error.__traceback__)
            if not self.files.relative(frame.f_code.co_filename):
                raise
            raise Refusal("not attempted", f"{name} raises NotImplementedError.", []) from None
        if value is None and _is_stub(function):
            raise Refusal("not attempted", f"{name} has no code in it yet.", [])
        return value

    def use(self, target: Callable[..., object], args: list[Any], kwargs: dict[str, Any], forbid: list[str]) -> object:
        self.libraries.forbidden = forbid
        return target(*args, **kwargs)

    def attribute(self, target: object, name: str) -> object:
        return getattr(target, name)

    def find(self, name: str) -> Any:
        namespace = vars(self.modules[0])
        if name in namespace and namespace[name] is not sys.modules.get(name, self):
            return namespace[name]
        if name in self.files.unloaded:
            file, line, message = self.files.unloaded[name]
            raise Refusal("not found", f"{name} could not be defined. {message}", [(file, line, name)])
        message = f"{self.modules[0].__name__}.py defines no function called {name}."
        functions = [key for key, value in namespace.items() if callable(value)]
        if owners := [key for key in functions if isinstance(namespace[key], type) and name in vars(namespace[key])]:
            message += f" There is one inside the class {owners[0]}, but it must stand at the top level."
        elif similar := difflib.get_close_matches(name, functions, n=1, cutoff=0.8):
            message += f" There is a {similar[0]}: check the spelling."
        raise Refusal("not found", message, [])

    def _answer(self, request: bytes) -> bytes:
        self.libraries.violation = None
        try:
            operation, *arguments = wire.unpack(request, self.kept.__getitem__)
            # Packing drains generators, so it is part of the call.
            status, body = "ok", wire.pack(self.operations[operation](*arguments), self._keep)
            if len(body) > self.result_bytes:
                raise wire.BadMessage(f"is larger than {self.result_bytes / 1e6:g} MB")
        except BaseException as error:
            status, body = "fault", wire.pack(self._explain(error))
        if self.libraries.violation:
            message = f"This part asks you to do the work yourself, but your code called {self.libraries.violation}."
            status, body = "fault", wire.pack(["forbidden call", message, [], ""])
        self.libraries.forbidden = ()
        with contextlib.suppress(Exception):
            sys.stdout.flush()
        notes, self.files.notes = self.files.notes[:50], []
        return wire.pack([status, body, self.capture.take(), notes])

    def _explain(self, error: BaseException) -> list[object]:
        """[kind, message, frames, the exception's built-in class]"""
        if isinstance(error, Refusal):
            return [*error.args, ""]
        if isinstance(error, wire.BadMessage):
            return ["wrong", f"Your answer {error}.", [], ""]
        frames = self.files.frames(error)[-8:]
        error.__traceback__ = None  # frees whatever the frames hold, which may be all the memory there is
        message = "It ran out of memory." if isinstance(error, MemoryError) else self.files.describe(error)
        return ["crashed", message, frames, wire.builtin_class(error)]

    def _keep(self, item: object) -> tuple[int, str]:
        self.kept.append(item)
        return len(self.kept) - 1, type(item).__name__


def seed() -> None:
    random.seed(0)
    if "numpy.random" in sys.modules:
        sys.modules["numpy.random"].seed(0)


def _is_stub(function: object) -> bool:
    code = getattr(function, "__code__", None)
    return code is not None and all(step.opname in _DOES_NOTHING for step in dis.get_instructions(code))
