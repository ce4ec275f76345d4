"""Where suites get their cases: from a course's keys, or, in a kit, from a record of what the keys said."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from grader.course.assignment import Portion
from grader.errors import UserError
from grader.sandbox import wire
from grader.suite.case import Case
from grader.suite.catalogue import Catalogue, KnownMistake, Outcomes, digests
from grader.suite.portable_verify import PortableVerify
from grader.suite.student import Call
from grader.suite.switches import Switch

RECORD_NAME = "answers.msgpack"
RECORD_FORMAT = 2


def catalogue_to_plain(catalogue: Catalogue) -> Any:
    mistakes, switches = map(list, catalogue.mistakes), map(list, catalogue.switches)
    outcomes = [[each.digests, "".join(sorted(each.switches)), each.depth] for each in catalogue.outcomes]
    return [list(mistakes), list(switches), list(map(case_to_plain, catalogue.probes)), outcomes, catalogue.rules]


def catalogue_from_plain(plain: Any) -> Catalogue:
    mistakes, switches, probes, outcomes, rules = plain
    return Catalogue(
        [KnownMistake(*mistake) for mistake in mistakes],
        [Switch(*switch) for switch in switches],
        [case_from_plain(probe) for probe in probes],
        [Outcomes(table, frozenset(letters), depth) for table, letters, depth in outcomes],
        rules,
    )


def _catalogue_of_format_1(plain: Any) -> Catalogue:
    """There, each probe lists the answers of each mistake, and mistakes do not combine."""
    mistakes = [KnownMistake(*mistake) for mistake in plain[0]]
    letters = {mistake.id: chr(index) for index, mistake in enumerate(mistakes)}
    probes = [replace(case_from_plain(probe), topic="") for probe in plain[1]]
    outcomes = []
    for probe, (*_, listed, _reasons) in zip(probes, plain[1], strict=True):
        table = {letters[name]: digests(answers, probe) for name, answers in listed.items()}
        outcomes.append(Outcomes(table, frozenset(table)))
    return Catalogue(mistakes, [Switch(name) for name in letters], probes, outcomes, [])


def cost_name(part: str, function: str, switch: Switch) -> str:
    return f"{part}/{function}/{switch.mistake}/{switch.form}"


def case_to_plain(case: Case) -> Any:
    verify = list(case.verify) if isinstance(case.verify, PortableVerify) else None
    return [list(case.call), case.accepted, case.topic, case.strip, verify, case.reasons]


def case_from_plain(plain: Any) -> Case:
    call, accepted, topic, strip, verify, reasons = plain
    portable = PortableVerify(*verify) if isinstance(verify, list) else None  # format 1 has a dict there
    return Case(Call.from_plain(call), accepted, topic, strip, portable, reasons=reasons)  # type: ignore[arg-type]


class RecordedAnswers:
    """Public inputs with their accepted outputs and each mistake's outputs. It solves nothing."""

    def __init__(self, path: Path) -> None:
        try:
            self._record = wire.unpack(path.read_bytes())
            readable = self._record["format"] in (1, RECORD_FORMAT)
        except (OSError, wire.BadMessage, KeyError, TypeError):
            readable = False
        if not readable:
            raise UserError(f"{path} is missing or damaged. Download the kit again.")
        self.max_scores: dict[str, float] = self._record["max_scores"]
        self.unverified: dict[str, str] = self._record.get("unverified", {})  # by part: why `verify` stayed behind

    def cases(self, part: str, portion: Portion) -> list[Case]:
        return [case_from_plain(case) for case in self._record["cases"][part]]

    def prepared(self, part: str, portion: Portion, name: str) -> Any:
        return self._record["prepared"][part, name]

    def catalogues(self, part: str) -> list[Catalogue]:
        read = _catalogue_of_format_1 if self._record["format"] == 1 else catalogue_from_plain
        return [read(catalogue) for catalogue in wire.unpack(self._record["catalogues"][part])]

    def cost(self, part: str, function: str, switch: Switch) -> float:
        return float(self._record.get("costs", {}).get(cost_name(part, function, switch), 0))
