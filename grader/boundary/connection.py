"""One student process, as stand-ins talk to it."""

import builtins
import logging
import sys
import threading
import warnings
from collections.abc import Iterator
from typing import Any

from grader.boundary.exchange import JudgeExchange
from grader.boundary.refusal import unsupported
from grader.boundary.remote import Remote, remote_class
from grader.boundary.stand_ins import StandInClass, is_stand_in
from grader.boundary.surroundings import Surroundings
from grader.result import Kind
from grader.sandbox import wire
from grader.sandbox.inside.shared_state import RandomStates
from grader.sandbox.process import Fault, StudentProcess
from grader.sandbox.student_code import PACKED_BYTES_A_SECOND, Reply, StudentCode

MAX_ITEMS_WRITTEN_OUT = 20_000_000  # a few lists that each hold the next twice are quick to send, and endless to show
_FEW_REPEATS = 8
_PATIENT_DRAWS = 200  # an iterator is read ahead only once a test has drawn so many items, and done nothing else
_CONTAINERS = (list, tuple, set, frozenset, dict)


class Connection:
    def __init__(self, code: StudentCode, surroundings: Surroundings) -> None:
        self.code = code
        self.is_local = False  # while stand-ins are built or shown, the process is asked nothing
        self.broken: Fault | None = None  # once the process is lost, so is everything that stood for a part of it
        self.fail = surroundings.fail
        self.exchange = JudgeExchange(self, surroundings.source)
        self.result_mb = code.launcher.limits.result_mb
        self._around = surroundings
        self._process: StudentProcess | None = None
        self._lock = threading.RLock()
        self._depth = 0  # of calls within calls back into the test
        self._plain_reads = 0
        self._seconds = 0.0  # of the latest call. Items that are drawn in a row count as one call.
        self._random = RandomStates() if surroundings.source.seeds else None
        self._files_sent = 0
        self._patches_sent: dict[tuple[str, str], Any] = {}
        self._folder, self._recursion_limit = "", sys.getrecursionlimit()

    @property
    def is_lost(self) -> bool:
        return self.broken is not None or (self._process is not None and not self._process.alive)

    @property
    def moment(self) -> int:
        """Changes whenever student code may have run."""
        return self.code.requests - self._plain_reads

    def finish_test(self) -> None:
        """A call that the test left running in a thread is this test's to wait for, and not the next one's."""
        with self._lock:
            pass

    def refuse(self, what: str) -> Fault:
        return self.fail(unsupported(what))

    def remote(self, stand_in: Any) -> Remote:
        return self.exchange.remotes[id(stand_in)]

    def name_of(self, value: Any) -> str:
        """What a function or a class was called when it was defined."""
        remote = self.exchange.remotes.get(id(value))
        return remote.name if remote else ""

    def label(self, value: Any, label: str) -> None:
        """A decorated function or a generator has no name of its own, and must not answer for another's hangs."""
        if remote := self.exchange.remotes.get(id(value)):
            remote.label = label

    def call(self, target: Any, method: str | None, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        if method:
            name = f"{type(target).__name__}.{method}"
        else:
            remote = self.remote(target)
            name = remote.label or remote.name or type(target).__name__
        record = self._around.note_call(name, target if method else None, args, kwargs)
        answer = self.do("call", target, method, tuple(kwargs) or None, *args, *kwargs.values(), function=name)
        if name in self._around.source.listed_functions and is_stand_in(answer) and isinstance(answer, Iterator):
            answer = self.do("drain", answer, function=name)
        record.answer = answer
        return answer

    def attribute(self, target: Any, name: str) -> Any:
        """Short, unchangeable attributes come along with their object, and hold until student code runs again."""
        remote = self.exchange.remotes.get(id(target))
        if remote and remote.moment == self.moment and name in remote.attributes():
            return remote.attributes()[name]
        value, packed = self._converse(["getattr", target, name], f"{type(target).__name__}.{name}")
        if remote:
            remote.learn(packed, self.moment)
            if name in remote.attributes():
                self._plain_reads += 1
                remote.moment = self.moment
        return value

    def next_item(self, iterator: Any) -> Any:
        remote = self.remote(iterator)
        if not remote.drawn_ahead:
            if remote.moment != self.moment:
                remote.drawn_in_a_row, remote.seconds_drawing = 0, 0
            if remote.drawn_in_a_row > wire.MAX_ITEMS:
                raise self.fail(
                    Fault(Kind.WRONG, f"Your answer has more than {wire.MAX_ITEMS:,} items, or never ends.")
                )
            count = remote.drawn_in_a_row if remote.drawn_in_a_row >= _PATIENT_DRAWS else 1
            function = f"the next item of {remote.label or type(iterator).__name__}"
            items = self._converse(["draw", iterator, min(count, 10_000)], function, remote.seconds_drawing)[0]
            remote.seconds_drawing = self._seconds
            remote.drawn_ahead = list(reversed(items))
            remote.drawn_in_a_row += len(items)
            remote.learn(b"", self.moment)
        return remote.drawn_ahead.pop()

    def do(self, *request: Any, function: str = "") -> Any:
        """One action in the student process. It is timed under the name of `function`."""
        function = function or _describe(request)
        answer = self._converse(list(request), function)[0]
        if type(type(answer)) is StandInClass and remote_class(type(answer)).is_iterator:
            self.remote(answer).label = self.remote(answer).label or function
        return answer

    def fetch_files(self) -> None:
        """Brings over what student code has written."""
        workspace = self._around.workspace
        if self._around.is_judges_turn:
            return
        workspace.fetch = None
        while not self.is_lost and (changes := self.do("written")):
            workspace.fetch = None
            for name, content in changes:
                try:
                    workspace.accept(str(name), content)
                except Fault as refusal:
                    raise self.fail(refusal) from None
            self._files_sent = len(workspace.changes)
        workspace.fetch = None

    def _converse(self, request: list[Any], function: str, seconds_used: float = 0) -> list[Any]:
        """While it answers, student code may call back into what the test lent it."""
        if self.is_local:
            raise AttributeError(request[-1])
        with self._lock:
            if self.is_lost:
                raise self.fail(self.broken or Fault(Kind.CRASHED, "This object was lost when the code was stopped."))
            try:
                allowed = self.code.time_for(function)
            except Fault as not_run:
                raise self.fail(not_run) from None
            self._depth += 1
            if self._depth == 1:
                self._seconds = seconds_used
            try:
                verb, *details = self._round_trip(request, function, allowed, is_new=self._depth == 1)
                while verb == "use":
                    verb, *details = self._round_trip(self._serve(details), function, allowed, is_new=False)
            except BaseException as error:
                self._lose(error, function)
                raise
            finally:
                self._depth -= 1
        if verb == "return":
            return details
        fault, *raised = details
        if not raised or isinstance(raised[0], KeyboardInterrupt):
            raise self.fail(fault)
        raise self._around.as_raised(raised[0], fault)

    def _serve(self, request: list[Any]) -> list[Any]:
        try:
            return ["return", self.exchange.use_loan(*request)]
        except (Exception, SystemExit) as error:
            return ["raise", error]

    def _lose(self, error: BaseException, function: str) -> None:
        if self.broken:  # in a call within this one
            return
        interrupted = Fault(Kind.TOO_SLOW, "The test stopped it before it had finished.")
        self.broken = self.fail(error) if isinstance(error, Fault) else interrupted
        with self._around.judges_turn():
            self.code.abandon()
        if self._process:
            self.code.note_loss(self._process, function, self.broken)

    def _round_trip(self, request: list[Any], function: str, allowed: float, is_new: bool) -> list[Any]:
        code, around = self.code, self._around
        patches = around.replacements.active()
        with around.judges_turn():
            process = self._process = self._process or code.start()
            payload = self._pack(request, patches)
            code.begin_request()
            if is_new:
                process.allow(allowed, (len(payload) + self.exchange.weight) / PACKED_BYTES_A_SECOND)
            process.send(payload)
            reply = code.receive(process)
            answer, news = self._read(process, reply)
            if answer[0] == "use":
                process.enforce_clock()
            elif self._depth == 1:
                code.charge(process, function, reply.seconds, allowed, before=self._seconds)
                self._seconds += reply.seconds
        for stream, text in ((sys.stdout, reply.output), (sys.stderr, reply.errors)):
            if text:
                stream.write(text)
        for subject, *facts in news:
            self._hear(subject, facts)
        return answer

    def _pack(self, request: list[Any], patches: dict[tuple[str, str], Any]) -> bytes:
        try:
            message = self.exchange.pack([tuple(self._news(request, patches)) or None, *request])
        except RecursionError:
            raise unsupported("passing tuples that are nested so deeply") from None
        if self.exchange.noticed_late:
            raise unsupported("changing a very large list, dict or set some calls after student code was given it")
        return wire.pack(["do", message, list(self.code.forbid), self._around.reseeds and self.code.take_reseed()])

    def _read(self, process: StudentProcess, reply: Reply) -> tuple[list[Any], list[Any]]:
        if reply.status != "ok":
            fault = self.code.as_fault(process, reply.body)
            too_deep = fault.exception == "RecursionError"
            raise unsupported("returning tuples that are nested so deeply") if too_deep else fault
        self.is_local = True
        try:
            news, verb, *details = self.exchange.unpack(reply.body)
            if verb in ("raise", "refuse"):
                details[0] = self.code.as_fault(process, wire.unpack_answer(details[0]))
                if details[1:] and not issubclass(type(details[1]), BaseException):
                    raise TypeError(details)
            elif verb != "use" and (verb != "return" or not details):
                raise ValueError(verb)
            news = [tuple(item) for item in wire.unpack_answer(news)] if news else []
        except Exception as error:
            raise unsupported(f"what student code sent cannot be rebuilt here ({type(error).__name__})") from None
        finally:
            self.is_local = False
        if self.exchange.repeats > _FEW_REPEATS and _written_out(details) > MAX_ITEMS_WRITTEN_OUT:
            raise Fault(Kind.WRONG, f"Written out, your answer has more than {MAX_ITEMS_WRITTEN_OUT:,} items.")
        return [verb, *details], news

    def _hear(self, subject: str, facts: list[Any]) -> None:
        source = self._around.source
        if subject == "wrote":
            self._around.workspace.fetch = self.fetch_files
        elif subject == "random" and self._random and facts[0] in sys.modules:
            self._random.apply(*facts)
        elif subject == "missed" and facts[0] in source.perhaps_needed:
            self.refuse(f"student code opens {facts[0]}. If it may, list the file under `shared` in assignment.yaml")
        elif subject == "warning" and "warnings" in source.listens_for:
            category = getattr(builtins, str(facts[0]), None)
            is_known = isinstance(category, type) and issubclass(category, Warning)
            warnings.warn(str(facts[1]), category if is_known else UserWarning, stacklevel=1)
        elif subject == "log" and "logs" in source.listens_for:
            logging.getLogger(str(facts[0])).log(int(facts[1]), "%s", str(facts[2]))

    def _news(self, request: list[Any], patches: dict[tuple[str, str], Any]) -> Iterator[tuple[Any, ...]]:
        workspace, sent = self._around.workspace, self._patches_sent
        if patches or sent:
            yield from (("patch", *key) for key in sent if key not in patches)
            yield from (("patch", *key, new) for key, new in patches.items() if sent.get(key, self) is not new)
            self._patches_sent = patches
        for variable in self._around.replacements.changed_variables():
            yield "variable", *variable
        if sys.getrecursionlimit() != self._recursion_limit:
            self._recursion_limit = sys.getrecursionlimit()
            yield "recursion", self._recursion_limit
        workspace.update(mentioned=(*request[2:], *patches.values()))
        for change in workspace.changes[self._files_sent :]:
            yield "file", *change
        self._files_sent = len(workspace.changes)
        if workspace.current_folder != self._folder:
            self._folder = workspace.current_folder
            yield "chdir", self._folder
        for state in self._random.take() if self._random else ():
            if self._around.source.is_known_to_both(state[0]):  # numpy may be loaded here, and not provided there
                yield "random", *state


def _describe(request: tuple[Any, ...]) -> str:
    action, *arguments = request
    if action == "special":
        return f"{type(arguments[0]).__name__}.{arguments[1]}"
    return str(arguments[0] if action in ("import", "run", "program") else action)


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
