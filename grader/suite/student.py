"""The test under way, and the calls that it makes of student code."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

from grader.result import Exhibit, Note
from grader.sandbox.budget import Budget
from grader.sandbox.process import Fault
from grader.sandbox.student_code import Packed, unpacked
from grader.suite import values
from grader.suite.values import python_text


class Call(NamedTuple):
    """A call of a function, of a class and then of its methods, or of a script with its input and arguments."""

    function: str
    args: Sequence[Any]
    kwargs: dict[str, Any]
    then: Sequence[Any] = ()  # Calls of the methods of what was made. The last one gives the answer.

    def __str__(self) -> str:
        if self.function.endswith(".py"):
            typed, *arguments = self.args or [""]
            return f"{' '.join(['python', self.function, *map(str, arguments)])}, with the input {python_text(typed)}"
        named = [f"{name}={python_text(value)}" for name, value in self.kwargs.items()]
        first = f"{self.function}({', '.join([*map(python_text, self.args), *named])})"
        if len(self.then) < 2:
            return ".".join([first, *map(str, self.then)])
        return "; ".join([f"x = {first}", *(f"x.{step}" for step in self.then)])

    @classmethod
    def from_plain(cls, plain: Sequence[Any]) -> "Call":
        call = cls(*plain)
        return call._replace(then=[cls(*step) for step in call.then]) if call.then else call._replace(then=())


class Code(Protocol):
    """Something to test: a submission in its own process, or a known mistake in this one."""

    budget: Budget
    forbid: Sequence[str]
    printed: str
    notes: list[Note]
    losses: int

    def begin_test(self, hidden: bool) -> None: ...
    def call(self, name: str, args: Sequence[Any], kwargs: dict[str, Any], then: Sequence[Any] = ()) -> Any: ...
    def call_many(self, calls: Sequence[Call]) -> Iterator[Any]: ...
    def answer_tests(self, tests: Sequence[Sequence[Call]]) -> Iterator[list[Packed]]: ...
    def traceback(self, fault: Fault) -> str: ...
    def stop(self) -> None: ...


@dataclass
class Sitting:
    """The test under way."""

    student: Callable[[], Any]  # gives the student's module
    answer: Callable[[Sequence[Sequence[Call]]], Iterable[Iterable[Packed]]]  # as Code.answer_tests does
    seconds_used: Callable[[], float] = field(default=lambda: 0)
    last_call: Call | None = None
    expected: list[Any] = field(default_factory=list)  # for the last call, where a case knows
    compared: tuple[Any, Any] | None = None  # what `same` last found unequal
    exhibits: list[Exhibit] = field(default_factory=list)
    calls: deque[Any] = field(default_factory=lambda: deque(maxlen=8))  # the latest through stand-ins


sittings: list[Sitting] = []


def show(exhibit: Exhibit) -> None:
    """Adds a table, a plot or places in a text to this test's feedback."""
    sittings[-1].exhibits.append(exhibit)


def answers_of(calls: Sequence[Call]) -> list[Any]:
    """The student's answer to each call as a case list sees it, or the Fault in its place.

    The calls are sent together, which is several times quicker than making them one by one.

        tags = answers_of([Call("tag", [words], {}) for words in SENTENCES])
    """
    sitting = sittings[-1]
    sitting.last_call, sitting.expected = calls[-1] if calls else None, []
    return [unpacked(answer) for [answer] in sitting.answer([[call] for call in calls])]


def seconds_used() -> float:
    """Student code's time in this test so far, at work or asleep. Unlike a clock's, it ignores a busy machine."""
    return sittings[-1].seconds_used() if sittings else 0


def same(got: Any, expected: Any) -> bool:
    """Equality as case lists have it: any kind of sequence will do, and floats may differ by a part in a million."""
    got = values.as_plain(got)
    is_same = values.same(got, expected)
    if sittings:
        sittings[-1].compared = None if is_same else (got, expected)
    return is_same
