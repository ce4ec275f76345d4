"""An input with its right answers."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from grader.sandbox.process import Fault
from grader.sandbox.student_code import Packed, unpacked
from grader.suite.student import Call, Sitting, sittings
from grader.suite.values import among, canonical, python_text, same

ABSENT: Any = object()
ODD_ANSWER = "The answer is not of the type and shape that the handout asks for."
_MAX_KNOWN, _MAX_KNOWN_BYTES = 20, 20_000
_RAISED = "\0raised"
# What a verifier raises when it takes apart a value of the wrong shape.
_SHAPE_ERRORS = (TypeError, ValueError, AttributeError, LookupError, ArithmeticError, StopIteration, RecursionError)


class Wrong(AssertionError):
    """Fails a test with a reason, and with the values to show side by side."""

    def __init__(self, message: str, got: Any = ABSENT, expected: Any = ABSENT, call: Call | None = None) -> None:
        super().__init__(message)
        self.got = got
        self.expected = expected
        self.call = call  # to show in place of the last one


def raised(exception: str) -> dict[str, str]:
    """Stands where an answer would, for a call that gave none."""
    return {_RAISED: exception}


def is_raised(answer: Any) -> bool:
    return isinstance(answer, dict) and _RAISED in answer


HUNG = raised("Endless")


@dataclass(frozen=True)
class Case:
    call: Call
    accepted: list[Any]  # every right answer or, with `verify`, one to show
    topic: str = ""
    strip: bool = False
    verify: Callable[[Any], str | None] | None = None
    reasons: list[tuple[Any, str]] = field(default_factory=list)  # for a kit: what `verify` says of known mistakes

    @cached_property
    def known_right(self) -> set[bytes]:
        """Packed answers that have passed. Most of a class gives the same few, which need judging only once."""
        return set()

    def check(self, student: Any) -> None:
        __tracebackhide__ = True
        Topic(self.topic, [self]).check(student)

    def why_wrong(self, got: Any) -> str | None:
        answer = canonical(got, self.strip)
        if among(answer, self.accepted):
            return None
        if got is None:
            return "It returned None, where an answer belongs."
        if self.verify:
            return self.verify(answer if self.strip else got)
        reasons = (reason for known, reason in self.reasons if same(answer, known))
        return next(reasons, None) or _difference(answer if self.strip else got, self._nearest_list(got))

    def nearest(self, got: Any) -> Any:
        """The right answer that starts most like `got`, so that the first difference is a real mistake."""
        return _written_like(got, max(self.accepted, key=lambda right: _common_start(got, right)))

    def _nearest_list(self, got: Any) -> Any:
        right = self.nearest(got)
        return list(right) if isinstance(right, tuple) else right


@dataclass(frozen=True)
class Topic:
    """Cases that pass or fail together."""

    topic: str
    cases: list[Case]

    def check(self, student: Any) -> None:
        __tracebackhide__ = True
        [answers] = sittings[-1].answer([[case.call for case in self.cases]])
        check_answers(self.cases, answers, sittings[-1])


def check_answers(cases: Sequence[Case], answers: Iterable[Packed], sitting: Sitting) -> None:
    """Raises Wrong or Fault for the first case that fails."""
    __tracebackhide__ = True
    for case, packed in zip(cases, answers, strict=False):
        if packed in case.known_right:
            continue
        sitting.last_call, sitting.expected = case.call, case.accepted[:1]
        got = unpacked(packed)
        if isinstance(got, Fault):
            raise got
        try:
            why = case.why_wrong(got)
        except _SHAPE_ERRORS:
            why = ODD_ANSWER
        if why:
            raise Wrong(why, got, case.nearest(got))
        if isinstance(packed, bytes) and len(packed) <= _MAX_KNOWN_BYTES and len(case.known_right) < _MAX_KNOWN:
            case.known_right.add(packed)


def _written_like(got: Any, right: Any) -> Any:
    """With tuples where the student has tuples."""
    if not (isinstance(right, list) and isinstance(got, list | tuple) and got):
        return right
    items = [_written_like(got[min(index, len(got) - 1)], item) for index, item in enumerate(right)]
    return tuple(items) if isinstance(got, tuple) else items


def _common_start(got: Any, right: Any) -> int:
    if not (isinstance(got, list | tuple) and isinstance(right, list)):
        return 0
    differences = (index for index, (a, b) in enumerate(zip(got, right, strict=False)) if not same(a, b))
    return next(differences, min(len(got), len(right)))


def _difference(got: Any, right: Any) -> str:
    if isinstance(right, list) and not isinstance(got, list | tuple):
        return f"It returned a value of type {getattr(got, 'type_name', type(got).__name__)}, where a list belongs."
    if not isinstance(right, list):
        return f"It returned {python_text(got)}, where {python_text(right)} is right."
    at = _common_start(got, right)
    if at == len(got):
        return f"The answer ends too soon: item {at + 1} should be {python_text(right[at])}."
    if at == len(right):
        return f"The answer goes on too long: item {at + 1}, {python_text(got[at])}, should not be there."
    return f"Item {at + 1} is {python_text(got[at])}, where {python_text(right[at])} is right."
