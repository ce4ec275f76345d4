"""What a test's stand-ins ask of the student process, one action at a time.

Each message is [news, verb, *details]. The judge's verb is an action's name, and the student's is "return" or "raise".
While it works, student code may say "use", of something that the test lent it, and the judge then answers likewise.
The news is what else has happened: files written, patches made, random numbers drawn.
"""

import contextlib
import copy
import importlib.util
import io
import os
import pkgutil
import runpy
import sys
import threading
import traceback
import warnings
from collections.abc import Callable, Iterator, Sequence
from time import process_time
from types import FunctionType, ModuleType
from typing import Any, Protocol

from grader.sandbox import wire
from grader.sandbox.inside import equality, paths
from grader.sandbox.inside.objects import StudentExchange, plain_attributes
from grader.sandbox.inside.script import run_script
from grader.sandbox.inside.shared_state import FILE_EVENTS, FileChanges, RandomStates
from grader.sandbox.value_types import ATOMS

_ABSENT = object()
_HEARD = {"import", *FILE_EVENTS}
_SLOW_TO_PACK = 20_000  # bytes
_FILE_BYTES_A_MESSAGE = 10_000_000
_DRAWING_SECONDS = 0.02


class Refusal(Exception):
    """A fault that is no exception of the student's: (kind, message, frames)."""


class Host(Protocol):
    """The agent, as far as actions need it."""

    result_bytes: int
    asked: dict[str, list[str]]

    def receive(self) -> list[Any]: ...
    def send(self, *message: Any) -> None: ...
    def reply(self, status: str, body: Any, seconds: float = 0) -> None: ...
    def find(self, module: ModuleType, name: str) -> Any: ...
    def call_written(self, name: str, function: Any, args: Sequence[Any], kwargs: dict[str, Any]) -> Any: ...
    def explain(self, error: BaseException) -> list[Any]: ...
    def forbidden_call(self) -> Refusal | None: ...


class Actions:
    def __init__(
        self,
        host: Host,
        aliases: list[str],
        provided: list[str],
        libraries: list[str],
        withheld: list[str],
        listens_for: list[str],
    ) -> None:
        """`aliases` are the test's names for the working folder, and `withheld` the suite's files that are not here."""
        self._host = host
        self._asked = {name for names in host.asked.values() for name in names}
        self._exchange = StudentExchange(self._use_loan)
        self._exchange.provided, self._exchange.libraries = provided, libraries
        self._withheld = set(withheld)
        self._news: list[tuple[Any, ...]] = []
        self._random: RandomStates | None = None
        self._originals: dict[tuple[str, str], Any] = {}
        self._raises_next: dict[int, BaseException] = {}  # by the id of an iterator that was read ahead
        self._has_used_a_loan = False
        self._borrowing = threading.RLock()  # the student's threads take turns, since they share one connection
        self._files = FileChanges(os.getcwd())  # noqa: PTH109
        self._share_folders(aliases)
        if "warnings" in listens_for:
            self._pass_on_warnings()
        if "logs" in listens_for:
            self._pass_on_logs()
        self._actions: dict[str, Callable[..., Any]] = {
            "call": self._call,
            "special": lambda target, name, *args: getattr(type(target), name)(target, *args),
            "library": lambda name, args, keywords: pkgutil.resolve_name(name)(*args, **dict(keywords)),
            "unpatched": self._call_unpatched,
            "getattr": self._getattr,
            "setattr": setattr,
            "delattr": delattr,
            "dir": dir,
            "names": lambda module: tuple(vars(module)),
            "copy": copy.copy,
            "deepcopy": copy.deepcopy,
            "draw": self._draw,
            "drain": wire.drain,
            "piece": lambda array, start, stop: array.flat[start:stop],
            "written": self._written,
            "equals anything": equality.equals_anything,
            "contains anything": equality.contains_anything,
            "equal to what": equality.equal_to_what,
            "import": _import,
            "run": _run_file,
            "program": _run_program,
        }

    def serve(self, message: list[Any]) -> None:
        self._has_used_a_loan = False
        self._perform(self._read(message))

    def _perform(self, request: list[Any]) -> None:
        started = process_time()
        try:
            answer = ["return", self._actions[request[0]](*request[1:])]
        except MemoryError:
            raise
        except (Refusal, wire.BadMessage) as refusal:
            answer = ["refuse", wire.pack(self._host.explain(refusal))]
        except BaseException as error:
            why = vars(error).get("refusal") if type(error) is AttributeError else None
            answer = ["raise", wire.pack(self._host.explain(why or error)), error]
        seconds = process_time() - started
        if forbidden := self._host.forbidden_call():
            answer = ["refuse", wire.pack(self._host.explain(forbidden))]
        elif answer[0] == "return" and request[0] != "written":
            size = self._exchange.hold_back_if_large(answer[1], self._host.result_bytes)
            if size > _SLOW_TO_PACK:
                self._host.send("packing")
        if request[0] == "getattr" and answer[0] == "return":
            answer.append(plain_attributes(request[1]))
        request.clear()  # so that what student code did not keep is seen to be unheld
        self._write(answer, seconds)

    def _use_loan(self, *request: Any) -> Any:
        with self._borrowing:
            self._has_used_a_loan = True
            self._write(["use", *request])
            while True:
                answer = self._read(self._host.receive()[1])
                if answer[0] == "return":
                    return answer[1]
                if answer[0] == "raise":
                    raise answer[1]
                self._perform(answer)

    def _read(self, message: list[Any]) -> list[Any]:
        news, *details = self._exchange.unpack(message)
        for subject, *facts in news or ():
            getattr(self, f"_on_{subject}")(*facts)
        return details

    def _write(self, answer: list[Any], seconds: float = 0) -> None:
        news, self._news = self._news, []
        if self._files:
            news.append(("wrote",))
        if self._random:
            news += [("random", *state) for state in self._random.take()]
        thorough = self._has_used_a_loan and answer[0] != "use"
        self._host.reply("ok", self._exchange.pack([wire.pack(news) if news else None, *answer], thorough), seconds)

    def _call(self, target: Any, method: str | None, keywords: tuple[str, ...] | None, *args: Any) -> Any:
        """The values of the keyword arguments come last in `args`."""
        function = getattr(target, method) if method else target
        kwargs = {}
        if keywords:
            args, kwargs = args[: -len(keywords)], dict(zip(keywords, args[-len(keywords) :], strict=True))
        if type(function) is FunctionType and function.__name__ in self._asked:
            return self._host.call_written(function.__name__, function, args, kwargs)
        return function(*args, **kwargs)

    def _call_unpatched(self, module: str, name: str, args: tuple[Any, ...], keywords: Any) -> Any:
        """The real function behind a mock of the test's."""
        function = self._originals.get((module, name)) or pkgutil.resolve_name(f"{module}:{name}")
        return function(*args, **dict(keywords))

    def _getattr(self, target: Any, name: str) -> Any:
        if type(target) is not ModuleType or name.startswith("__") or "__getattr__" in vars(target):
            return getattr(target, name)
        try:
            return self._host.find(target, name)
        except Refusal as refusal:  # a test may be asking only whether it is there
            error = AttributeError(f"module {target.__name__!r} has no attribute {name!r}")
            vars(error)["refusal"] = refusal
            raise error from None

    def _draw(self, iterator: Iterator[Any], count: int) -> tuple[Any, ...]:
        """The next item, and more up to `count` for as long as they are quick to make and cannot change."""
        if id(iterator) in self._raises_next:
            raise self._raises_next.pop(id(iterator))
        items, until = [next(iterator)], process_time() + _DRAWING_SECONDS
        try:
            while len(items) < count and _is_frozen(items[-1]) and process_time() < until:
                items.append(next(iterator))
        except Exception as error:
            self._raises_next[id(iterator)] = error
        return tuple(items)

    def _written(self) -> tuple[tuple[str, bytes | bool], ...]:
        """The files that have changed, as many as fit in a message."""
        changes, size = [], 0
        for name, content in self._files.take():
            changes.append((name, content))
            size += len(content) if isinstance(content, bytes) else 0
            if size > _FILE_BYTES_A_MESSAGE:
                break
        return tuple(changes)

    def _share_folders(self, aliases: list[str]) -> None:
        paths.aliases[:] = aliases
        self._files.apply(paths.TEMPORARY, True)
        hear = self._hear  # every id() is an event, so the usual ones are turned away at once
        sys.addaudithook(lambda event, arguments: hear(event, arguments) if event in _HEARD else None)

    def _hear(self, event: str, arguments: tuple[Any, ...]) -> None:
        name = None
        if event == "import":
            name = f"{arguments[0]}.py"
        elif event == "open" and self._withheld and self._files.watching and not arguments[2] & os.O_CREAT:
            name = self._files.relative(arguments[0])
        if name in self._withheld and not os.path.exists(f"{self._files.folder}/{name}"):  # noqa: PTH110
            self._news.append(("missed", name))
        self._files.hear(event, arguments)

    def _pass_on_warnings(self) -> None:
        def show(message: Any, category: type, *place: Any) -> None:
            self._tell("warning", wire.builtin_class(category()), str(message))

        warnings.simplefilter("always")
        warnings.showwarning = show  # type: ignore[assignment]

    def _pass_on_logs(self) -> None:
        import logging

        handler = logging.Handler()
        handler.emit = lambda record: self._tell("log", record.name, record.levelno, record.getMessage())  # type: ignore[method-assign]
        logging.root.addHandler(handler)
        logging.root.setLevel(1)  # the test's own logger decides what counts

    def _tell(self, *news: Any) -> None:
        if len(self._news) < 1000:
            self._news.append(news)

    def _on_file(self, name: str, content: bytes | bool) -> None:
        self._files.apply(name, content)

    def _on_chdir(self, name: str) -> None:
        self._files.apply(name, True)
        os.chdir(f"{self._files.folder}/{name}")

    def _on_variable(self, name: str, value: str | None) -> None:
        if value is None:
            os.environ.pop(name, None)
        else:
            os.environ[name] = value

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


def script_output(file: str, typed: str = "", *arguments: str) -> str:
    """What `python FILE ARGUMENTS` prints when it is given this input."""
    if not os.path.exists(f"{sys.path[0]}/{file}"):  # noqa: PTH110
        raise Refusal("not found", f"{file} was not handed in.", [])
    output = io.TextIOWrapper(io.BytesIO(), "utf-8", newline="\n", write_through=True)
    with contextlib.redirect_stdout(output):
        try:
            run_script(file, arguments, typed.encode())
        except SystemExit as stop:
            if stop.code:
                raise
    return wire.trimmed(output.buffer.getvalue().decode(errors="replace"))


def _run_program(file: str, arguments: tuple[str, ...], typed: bytes) -> int:
    """As `python FILE ARGUMENTS` would, giving the exit status."""
    try:
        run_script(file, arguments, typed)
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


def _import(file: str, afresh: bool) -> Any:
    name = paths.module_name(file)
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


def _is_frozen(item: Any) -> bool:
    return type(item) in ATOMS or (type(item) is tuple and ATOMS.issuperset(map(type, item)))
