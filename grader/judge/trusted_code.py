"""A course's own functions, run in the judge's process: how a key, or a known mistake, sits the tests."""

import inspect
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from grader.boundary.surroundings import catchable
from grader.result import Kind, Note
from grader.sandbox import wire
from grader.sandbox.budget import Budget
from grader.sandbox.process import Fault
from grader.sandbox.student_code import Packed
from grader.suite import Call, Endless, Mistake
from grader.suite.oracle import Oracle, answer_with
from grader.suite.switches import Switch, switched_on


class TrustedCode:
    def __init__(self, oracles: dict[str, Oracle], mistake: Mistake | None = None, form: int = 0) -> None:
        """One part's right functions, but for the one that `mistake` belongs to."""
        self.budget = Budget(1)
        self.forbid: Sequence[str] = ()
        self.printed = ""
        self.notes: list[Note] = []
        self.losses = 0
        self.module = _Module(self)
        self.functions: dict[str, Callable[..., Any]] = {name: oracle.key.solve for name, oracle in oracles.items()}
        self._switches = [Switch(mistake.id, form)] if mistake else []
        self._right = {name for name, oracle in oracles.items() if not any(mistake is m for m in oracle.key.mistakes)}
        self._memory: list[Any] = []
        for name in oracles:
            if mistake and mistake.solve and name not in self._right:
                remembering = partial(mistake.solve, memory=self._memory)
                self.functions[name] = remembering if mistake.remembers else mistake.solve

    def begin_test(self, hidden: bool) -> None:
        pass

    def run(self, name: str, action: Callable[[], Any]) -> Any:
        """With the mistake switched on, and failing as student code would."""
        try:
            with switched_on([] if name in self._right else self._switches):
                return action()
        except Endless:
            raise Fault(Kind.TOO_SLOW, "It never ends.") from None
        except Exception as error:
            raise catchable(Fault(Kind.CRASHED, repr(error), exception=wire.builtin_class(error)), error) from None

    def call(self, name: str, args: Sequence[Any], kwargs: dict[str, Any], then: Sequence[Any] = ()) -> Any:
        return self.run(name, lambda: answer_with(self.functions[name], Call(name, args, kwargs, then)))

    def call_many(self, calls: Sequence[Call]) -> Iterator[Any]:
        for call in calls:
            try:
                yield self.call(*call)
            except Fault as fault:
                yield fault

    def answer_tests(self, tests: Sequence[Sequence[Call]]) -> Iterator[list[Packed]]:
        for calls in tests:
            yield [each if isinstance(each, Fault) else wire.pack_answer(each) for each in self.call_many(calls)]

    def traceback(self, fault: Fault) -> str:
        return ""

    def stop(self) -> None:
        self._memory.clear()


class _Module:
    """What a hand-written test gets in place of the student's module."""

    def __init__(self, code: TrustedCode) -> None:
        self._code = code

    def __getattr__(self, name: str) -> Any:
        code = self._code
        if name.startswith(("_", "pytest")):
            raise AttributeError(name)
        if name not in code.functions:
            return lambda *args, **kwargs: code.call(name, args, kwargs)
        function = code.functions[name]
        if not inspect.isclass(function):
            return _through(code, name, function)
        methods = inspect.getmembers(function, inspect.isfunction)
        plain = [(key, method) for key, method in methods if inspect.getattr_static(function, key) is method]
        return type(name, (function,), {key: _through(code, name, method) for key, method in plain})


def _through(code: TrustedCode, name: str, function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda *args, **kwargs: code.run(name, partial(function, *args, **kwargs))
