"""Where suites get their cases: from a course's keys, or, in a kit, from a record of what the keys said."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from grader.course.assignment import Portion
from grader.errors import UserError
from grader.sandbox import wire
from grader.suite.case import Case
from grader.suite.student import Call

RECORD_NAME = "answers.msgpack"
RECORD_FORMAT = 1


class KnownMistake(NamedTuple):
    id: str
    message: str
    hint: str
    remembers: bool


@dataclass(frozen=True)
class Catalogue:
    """One function's known mistakes, and the probes that tell them apart, smallest first."""

    mistakes: list[KnownMistake]
    probes: list[Case]

    def to_plain(self) -> Any:
        return [self.mistakes, [case_to_plain(probe) for probe in self.probes]]

    @classmethod
    def from_plain(cls, plain: Any) -> "Catalogue":
        return cls([KnownMistake(*mistake) for mistake in plain[0]], [case_from_plain(probe) for probe in plain[1]])


def case_to_plain(case: Case) -> Any:
    return [list(case.call), case.accepted, case.topic, case.strip, case.mistakes, case.reasons]


def case_from_plain(plain: Any) -> Case:
    call, accepted, topic, strip, mistakes, reasons = plain
    return Case(Call(*call), accepted, topic, strip, None, mistakes, reasons)


class RecordedAnswers:
    """Public inputs with their accepted outputs and each mistake's outputs. It solves nothing."""

    def __init__(self, path: Path) -> None:
        try:
            self._record = wire.unpack(path.read_bytes())
            readable = self._record["format"] == RECORD_FORMAT
        except (OSError, wire.BadMessage, KeyError, TypeError):
            readable = False
        if not readable:
            raise UserError(f"{path} is missing or damaged. Download the kit again.")
        self.max_scores: dict[str, float] = self._record["max_scores"]

    def cases(self, part: str, portion: Portion) -> list[Case]:
        return [case_from_plain(case) for case in self._record["cases"][part]]

    def prepared(self, part: str, portion: Portion, name: str) -> Any:
        return self._record["prepared"][part, name]

    def catalogues(self, part: str) -> list[Catalogue]:
        return [Catalogue.from_plain(catalogue) for catalogue in wire.unpack(self._record["catalogues"][part])]
