"""One student process, as an adopted suite's stand-ins talk to it."""

import reprlib
import sys
import threading
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from grader.adopt.crossing import Facts, JudgeExchange
from grader.adopt.refusal import unsupported
from grader.adopt.standins import locally
from grader.result import Kind
from grader.sandbox.inside.shared_state import RandomStates
from grader.sandbox.process import Fault, Frame
from grader.sandbox.student_code import StudentCode
from grader.text import shorten

if TYPE_CHECKING:
    from grader.adopt.sitting import Sitting

MAX_BYTES_IN_A_TEST = 200_000_000
MAX_ITEMS_WRITTEN_OUT = 20_000_000  # a few lists that each hold the next twice are quick to send, and endless to show
_FEW_REPEATS = 8
_CONTAINERS = (list, tuple, set, frozenset, dict)
_brief = reprlib.Repr()
_brief.maxlist = _brief.maxtuple = _brief.maxdict = _brief.maxset = 50
_brief.maxstring = _brief.maxother = 1000


class Connection:
    def __init__(self, sitting: "Sitting", code: StudentCode) -> None:
        self.code = code
        self.is_local = False
        self.broken: Fault | None = None  # once the process is lost, so is everything that stood for a part of it
        self.raised: dict[int, tuple[str, list[Frame]]] = {}  # by the id of an exception from student code
        self.exchange = JudgeExchange(self, sitting.source)
        self.fail = sitting.fail
        self._sitting = sitting
        self._lock = threading.RLock()
        self._random = RandomStates() if sitting.source.seeds else None
        self._files_sent = 0
        self._patches_sent: dict[tuple[str, str], Any] = {}
        self._folder, self._recursion_limit = "", sys.getrecursionlimit()
        self.begin_test()

    def begin_test(self) -> None:
        self._last_call: tuple[Any, str | None, tuple[Any, ...], dict[str, Any]] | None = None
        self._bytes_received = 0

    def finish_test(self) -> None:
        """A call that the test left running in a thread is this test's to wait for, and not the next one's."""
        with self._lock:
            pass

    def refuse(self, what: str) -> Fault:
        return self.fail(unsupported(what))

    def facts(self, stand_in: Any) -> Facts:
        return self.exchange.facts[id(stand_in)]

    def defined_name(self, value: Any) -> str:
        return self.exchange.facts.get(id(value), Facts(0)).name

    def call(self, target: Any, method: str | None, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        self._last_call = target, method, args, kwargs
        keywords = tuple(kwargs.items())
        return self.do("method", target, method, args, keywords) if method else self.do("call", target, args, keywords)

    def last_call(self) -> str:
        if not self._last_call:
            return ""
        target, method, args, kwargs = self._last_call
        with locally(self):
            shown = [*map(_brief.repr, args), *(f"{key}={_brief.repr(value)}" for key, value in kwargs.items())]
        name = f"{type(target).__name__}.{method}" if method else self.defined_name(target) or type(target).__name__
        return shorten(f"{name}({', '.join(shown)})", 1500)

    def do(self, *request: Any) -> Any:
        """One action in the student process, during which it may call back into what the test lent it."""
        if self.is_local:
            raise AttributeError(request[-1])
        with self._lock:
            if self.broken:
                raise self.fail(self.broken)
            try:
                verb, details = self._round_trip("do", request)
                while verb == "do":
                    verb, details = self._round_trip(*self._serve(details))
            except BaseException as error:
                self.code.abandon()
                interrupted = Fault(Kind.TOO_SLOW, "The test stopped it before it had finished.")
                self.broken = self.fail(error) if isinstance(error, Fault) else interrupted
                raise
        if verb == "return":
            return details
        if isinstance(details, KeyboardInterrupt):
            raise self.fail(Fault(Kind.CRASHED, *self.raised[id(details)]))
        raise details

    def _serve(self, request: Any) -> tuple[str, Any]:
        try:
            return "return", self.exchange.use_loan(*request)
        except (Exception, SystemExit) as error:
            return "raise", error

    def _round_trip(self, verb: str, details: Any) -> tuple[str, Any]:
        try:
            message = self.exchange.pack((verb, details, tuple(self._news(details))))
        except RecursionError:
            raise unsupported("passing tuples that are nested so deeply") from None
        if self.exchange.noticed_late:
            raise unsupported("changing a very large list, dict or set some calls after student code was given it")
        with self._sitting.as_the_judge():
            try:
                reply = self.code.ask("exchange", message)
            except Fault as fault:
                too_deep = fault.exception == "RecursionError"
                raise unsupported("returning tuples that are nested so deeply") if too_deep else fault from None
            verb, details, output = self._read(reply)
        for stream, text in output:
            getattr(sys, stream).write(text)
        return verb, details

    def _read(self, reply: Any) -> tuple[str, Any, list[tuple[str, str]]]:
        output = []
        self.is_local = True
        try:
            self._bytes_received += len(reply)
            if self._bytes_received > MAX_BYTES_IN_A_TEST:
                raise Fault(Kind.CRASHED, f"It returned more than {MAX_BYTES_IN_A_TEST / 1e6:g} MB in one test.")
            verb, details, news = self.exchange.unpack(reply)
            if self.exchange.repeats > _FEW_REPEATS and _written_out(details) > MAX_ITEMS_WRITTEN_OUT:
                raise Fault(Kind.WRONG, f"Written out, your answer has more than {MAX_ITEMS_WRITTEN_OUT:,} items.")
            for subject, name, *facts in news:
                if subject == "output":
                    output.append(("stdout" if name == "stdout" else "stderr", str(*facts)))
                else:
                    self._hear(subject, name, *facts)
            if verb not in ("return", "do"):
                details, text, frames = details
                if not issubclass(type(details), BaseException):
                    raise TypeError(details)
                places = [(str(file), int(line), str(name)) for file, line, name in frames[-8:]]
                self.raised[id(details)] = shorten(str(text), 2000), places
        except Exception as error:
            raise unsupported(f"what student code sent cannot be rebuilt here ({type(error).__name__})") from None
        finally:
            self.is_local = False
        return verb, details, output

    def _hear(self, subject: str, name: str, fact: Any = None) -> None:
        workspace = self._sitting.workspace
        if subject == "file":
            workspace.accept(name, fact)
            self._files_sent = len(workspace.changes)
        elif subject == "random" and self._random and name in sys.modules:
            self._random.apply(name, fact)
        elif subject == "missed" and name in self._sitting.source.perhaps_needed:
            self.refuse(f"student code opens {name}. If it may, list the file under `shared` in assignment.yaml")

    def _news(self, details: Any) -> Iterator[tuple[Any, ...]]:
        workspace = self._sitting.workspace
        patches = self._sitting.patches.active()
        if patches or self._patches_sent:
            yield from (("patch", *key) for key in self._patches_sent if key not in patches)
            yield from (
                ("patch", *key, new) for key, new in patches.items() if self._patches_sent.get(key, self) is not new
            )
            self._patches_sent = patches
        yield from (("variable", *change) for change in self._sitting.patches.changed_variables())
        if sys.getrecursionlimit() != self._recursion_limit:
            self._recursion_limit = sys.getrecursionlimit()
            yield "recursion", self._recursion_limit
        workspace.update(mentioned=(details, *patches.values()))
        yield from (("file", *change) for change in workspace.changes[self._files_sent :])
        self._files_sent = len(workspace.changes)
        if workspace.current_folder != self._folder:
            self._folder = workspace.current_folder
            yield "chdir", self._folder
        if self._random:
            yield from (("random", *state) for state in self._random.take())


def _written_out(value: Any) -> int:
    """How many items a value has when each repeat is counted again, and a cycle once."""
    sizes: dict[int, int] = {}
    pending: list[tuple[Any, list[Any] | None]] = [(value, None)]
    while pending:
        item, inside = pending.pop()
        if inside is not None:
            sizes[id(item)] = 1 + sum(sizes.get(id(child), 1) for child in inside)
        elif type(item) in _CONTAINERS and id(item) not in sizes:
            sizes[id(item)], inside = 1, [*item, *item.values()] if type(item) is dict else [*item]
            pending += [(item, inside), *((child, None) for child in inside if type(child) in _CONTAINERS)]
    return sizes.get(id(value), 1)
