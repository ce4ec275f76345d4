"""A course's own functions, run in the judge's process: how a known mistake sits the tests."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from grader.result import Kind, Note
from grader.sandbox import wire
from grader.sandbox.process import Budget, Fault
from grader.suite import Endless, Mistake
from grader.suite.oracle import Oracle, fresh
from grader.suite.switches import Switch, switched_on


class TrustedCode:
    def __init__(self, oracles: dict[str, Oracle], mistake: Mistake | None = None, form: int = 0) -> None:
        """One part's right functions, but for the one that `mistake` belongs to."""
        self.budget = Budget(1, 1, 1)
        self.forbid: Sequence[str] = ()
        self.printed = ""
        self.notes: list[Note] = []
        self._switches = [Switch(mistake.id, form)] if mistake else []
        self._memory: list[Any] = []
        self._functions: dict[str, Callable[..., Any]] = {name: oracle.key.solve for name, oracle in oracles.items()}
        for name, oracle in oracles.items():
            if mistake and mistake.solve and mistake in oracle.key.mistakes:
                remembering = partial(mistake.solve, memory=self._memory)
                self._functions[name] = remembering if mistake.remembers else mistake.solve

    def begin_test(self, hidden: bool) -> None:
        pass

    def call(self, name: str, args: Sequence[Any], kwargs: dict[str, Any]) -> Any:
        try:
            with switched_on(self._switches):
                return fresh(self._functions[name](*fresh(args), **fresh(kwargs)))
        except Endless:
            raise Fault(Kind.TOO_SLOW, "It never ends.") from None
        except Exception as error:
            raise Fault(Kind.CRASHED, repr(error), exception=wire.builtin_class(error)) from None

    def traceback(self, fault: Fault) -> str:
        return ""

    def stop(self) -> None:
        self._memory.clear()
