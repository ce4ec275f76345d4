"""What a test holds in place of the student's module."""

import builtins
import contextlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

from grader.result import Exhibit, Note
from grader.sandbox.process import Budget, Fault
from grader.suite.values import lenient, python_text


class Call(NamedTuple):
    function: str
    args: Sequence[Any]
    kwargs: dict[str, Any]

    def __str__(self) -> str:
        named = [f"{name}={python_text(value)}" for name, value in self.kwargs.items()]
        return f"{self.function}({', '.join([*map(python_text, self.args), *named])})"


class Code(Protocol):
    """Something to test: a submission in its own process, or a known mistake in this one."""

    budget: Budget
    forbid: Sequence[str]
    printed: str
    notes: list[Note]

    def begin_test(self, hidden: bool) -> None: ...
    def call(self, name: str, args: Sequence[Any], kwargs: dict[str, Any]) -> Any: ...
    def traceback(self, fault: Fault) -> str: ...
    def stop(self) -> None: ...


@dataclass
class Sitting:
    """The test under way."""

    call: Callable[[str, Sequence[Any], dict[str, Any]], Any]
    last_call: Call | None = None
    expected: list[Any] = field(default_factory=list)  # for the last call, where a case knows
    exhibits: list[Exhibit] = field(default_factory=list)

    def ask(self, call: Call, expected: Sequence[Any] = ()) -> Any:
        self.last_call, self.expected = call, list(expected)
        return self.call(*call)


sittings: list[Sitting] = []


class Student:
    """The `student` fixture: `student.tokenize(text)` is a call across the pipe."""

    def __getattr__(self, name: str) -> Callable[..., Any]:
        if name.startswith("_"):
            raise AttributeError(name)

        def call(*args: Any, **kwargs: Any) -> Any:
            try:
                return lenient(sittings[-1].ask(Call(name, args, kwargs)))
            except Fault as fault:
                raise _catchable(fault) from None

        return call


def show(exhibit: Exhibit) -> None:
    """Adds a table, a plot or places in a text to this test's feedback."""
    sittings[-1].exhibits.append(exhibit)


def _catchable(fault: Fault) -> Fault:
    """So that `pytest.raises(ValueError)` sees the student's ValueError."""
    base = getattr(builtins, fault.exception, None)
    if isinstance(base, type) and issubclass(base, Exception):
        with contextlib.suppress(TypeError):
            both: type[Fault] = type(fault.exception, (Fault, base), {})
            return both(fault.kind, fault.message, fault.frames, fault.exception)
    return fault
