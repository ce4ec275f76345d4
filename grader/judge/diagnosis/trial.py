"""One probe put to the student's code."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from grader.judge.diagnosis.symptoms import symptom
from grader.result import Failure, Kind
from grader.sandbox.process import Fault
from grader.suite.case import HUNG, ODD_ANSWER, Case, raised
from grader.suite.catalogue import RIGHT, digest
from grader.suite.course_answers import MAX_EXAMPLE_CHARACTERS, MAX_GROWN_CHARACTERS
from grader.suite.student import Call, Code
from grader.suite.values import among, canonical, shown
from grader.text import shorten


@dataclass(frozen=True)
class Trial:
    case: Case
    answer: Any  # as a mistake's answers are listed
    why_wrong: str | None
    got: Any = None
    fault: Fault | None = None
    printed: str = ""

    @classmethod
    def run(cls, code: Code, case: Case) -> "Trial":
        return next(cls.run_all(code, [case]))

    @classmethod
    def run_all(cls, code: Code, cases: Sequence[Case]) -> Iterator["Trial"]:
        code.begin_test(hidden=False)
        for case, got in zip(cases, code.call_many([case.call for case in cases]), strict=True):
            yield cls._of(case, got, code.printed)

    @classmethod
    def _of(cls, case: Case, got: Any, printed: str) -> "Trial":
        if isinstance(got, Fault):
            hung = got.kind is Kind.TOO_SLOW or got.exception == "MemoryError"
            answer = HUNG if hung else raised(got.exception)
            return cls(case, answer, got.message or "It failed.", fault=got, printed=printed)
        try:
            why_wrong = case.why_wrong(got)
        except Exception:
            why_wrong = ODD_ANSWER
        return cls(case, canonical(got, case.strip), why_wrong, got, printed=printed)

    @cached_property
    def digests(self) -> list[str]:
        """What stands for this answer in a catalogue. A key raises a bare Exception where any exception will do."""
        if not self.why_wrong:
            return [RIGHT]
        has_raised = self.fault and self.fault.exception
        return [digest(self.answer), digest(raised("Exception"))] if has_raised else [digest(self.answer)]

    def is_among(self, digests: str) -> bool:
        return any(digest in digests for digest in self.digests)

    @cached_property
    def blank(self) -> str:
        """The kind of answer, if it is one that says little about its cause."""
        if self.fault:
            return repr((self.answer, self.fault.frames[-1:]))
        if among(self.answer, [None, "", []]):
            return "nothing"
        given = canonical(list(self.case.call.args[:1]))
        return "its input" if among(self.answer, [given, *given]) else ""

    @cached_property
    def symptom(self) -> str:
        """Empty if the answer is right."""
        if not self.why_wrong or self.fault:
            return self.blank if self.fault else ""
        method = "".join(f" from {step.function}" for step in self.case.call.then[-1:])  # each has bugs of its own
        return symptom(self.answer, canonical(self.case.nearest(self.got))) + method

    @property
    def has_input(self) -> bool:
        return not any(isinstance(given, str | list | dict) and not given for given in self.case.call.args[:1])

    def as_example(self, code: Code, after: str = "") -> Failure:
        call = after + _as_typed(self.case.call)
        if len(call) > MAX_GROWN_CHARACTERS:  # any other is shown whole, so that it can be run
            call = shorten(call, MAX_EXAMPLE_CHARACTERS)
        expected = shown(self.case.nearest(self.got))
        if self.fault:
            return Failure(self.fault.kind, self.fault.message, call, None, expected, code.traceback(self.fault))
        return Failure(Kind.WRONG, shorten(self.why_wrong or "", 2000), call, shown(self.got), expected)


def _as_typed(call: Call) -> str:
    """Some mistakes need a long input, which fits in an example if it is written as `'ab' * 1000`."""
    if len(str(call)) <= MAX_EXAMPLE_CHARACTERS:
        return str(call)
    return str(call._replace(args=[_Repeated(given) if isinstance(given, str) else given for given in call.args]))


@dataclass(frozen=True)
class _Repeated:
    text: str

    def __repr__(self) -> str:
        period = (self.text * 2).find(self.text, 1)
        if not 0 < period < len(self.text):
            return repr(self.text)
        return min(repr(self.text), f"{self.text[:period]!r} * {len(self.text) // period}", key=len)
