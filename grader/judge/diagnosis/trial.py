"""One probe put to the student's code."""

from dataclasses import dataclass
from typing import Any

from grader.result import Failure, Kind
from grader.sandbox.process import Fault
from grader.suite.case import HUNG, Case, raised
from grader.suite.course_answers import MAX_EXAMPLE_CHARACTERS
from grader.suite.student import Code
from grader.suite.values import canonical, shown
from grader.text import shorten


@dataclass(frozen=True)
class Trial:
    case: Case
    answer: Any  # as a mistake's answers are listed
    why_wrong: str | None
    got: Any = None
    fault: Fault | None = None

    @classmethod
    def run(cls, code: Code, case: Case) -> "Trial":
        code.begin_test(hidden=False)
        try:
            got = code.call(*case.call)
        except Fault as fault:
            hung = fault.kind is Kind.TOO_SLOW or fault.exception == "MemoryError"
            return cls(case, HUNG if hung else raised(fault.exception), fault.message or "It failed.", fault=fault)
        try:
            why_wrong = case.why_wrong(got)
        except Exception:
            why_wrong = "The answer is not of the type and shape that the handout asks for."
        return cls(case, canonical(got, case.strip), why_wrong, got)

    def as_example(self, code: Code, after: str = "") -> Failure:
        call = shorten(f"{after}{self.case.call}", MAX_EXAMPLE_CHARACTERS)
        expected = shown(self.case.nearest(self.got))
        if self.fault:
            return Failure(self.fault.kind, self.fault.message, call, None, expected, code.traceback(self.fault))
        return Failure(Kind.WRONG, shorten(self.why_wrong or "", 2000), call, shown(self.got), expected)
