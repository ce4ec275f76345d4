"""What a key's mistakes answer to small inputs, alone and together. It is all data, so a kit can carry it."""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any, NamedTuple

from grader.suite.case import HUNG, Case
from grader.suite.switches import Switch
from grader.suite.values import among

MOST_AT_ONCE = 4  # switches that change the answer to one probe
RIGHT = "right"
UNKNOWN = "unknown"  # in place of more answers than can be listed

# A set of switches is spelt as a sorted string, in which chr(n) stands for the catalogue's nth switch.
# There are tens of thousands, and as strings they are unpacked and looked up quickly.
Combination = str


def combine(switches: Iterable[str]) -> Combination:
    return "".join(sorted(set(switches)))


class KnownMistake(NamedTuple):
    id: str
    message: str
    hint: str
    remembers: bool
    is_whole: bool = True  # it stands for the whole function, so no other mistake shows on the same probe


@dataclass(frozen=True)
class Outcomes:
    """For one probe, the digests of the answers that each combination can give."""

    digests: dict[Combination, str]
    switches: frozenset[str]  # all that occur in those combinations
    depth: int = 1  # combinations of more switches than this were not tried

    def covers(self, combination: Combination) -> bool:
        return len(self.switches.intersection(combination)) <= self.depth

    def parts(self, combination: Combination) -> list[Combination]:
        """The parts of a combination that are on record, the largest first."""
        active = [switch for switch in combination if switch in self.switches]
        sizes = range(min(len(active), self.depth), 0, -1)
        return [part for size in sizes for part in map("".join, combinations(active, size)) if part in self.digests]

    def under(self, combination: Combination) -> str:
        """The digests for any combination: those of its largest parts."""
        parts = self.parts(combination)
        return " ".join(self.digests[part] for part in parts if len(part) == len(parts[0])) if parts else RIGHT

    @property
    def may_hang(self) -> bool:
        hung = digest(HUNG)
        return any(hung in self.digests.get(switch, "") for switch in self.switches)


@dataclass(frozen=True)
class Catalogue:
    """One function's known mistakes, and the probes that tell them apart, smallest first."""

    mistakes: list[KnownMistake]
    switches: list[Switch]
    probes: list[Case]  # a probe's topic is the handout's rule that it tests, if the key names one
    outcomes: list[Outcomes]  # one for each probe
    rules: list[str]

    @cached_property
    def forms(self) -> dict[str, Combination]:
        """Each mistake's switches."""
        forms = {mistake.id: "" for mistake in self.mistakes}
        for index, switch in enumerate(self.switches):
            forms[switch.mistake] += chr(index)
        return forms

    def switch(self, letter: str) -> Switch:
        return self.switches[ord(letter)]

    def showing(self, mistake: str) -> list[Case]:
        """The probes that the mistake, made alone, can get wrong."""
        pairs = zip(self.probes, self.outcomes, strict=True)
        return [probe for probe, each in pairs if any(form in each.digests for form in self.forms.get(mistake, ""))]


def digests(answers: list[Any], case: Case) -> str:
    return " ".join(sorted({RIGHT if among(answer, case.accepted) else digest(answer) for answer in answers}))


def digest(answer: Any) -> str:
    """The same for answers that count as the same."""
    return f"{zlib.crc32(ascii(_comparable(answer)).encode()):08x}"


def _comparable(value: Any) -> Any:
    if isinstance(value, str):
        return value
    if isinstance(value, list | tuple):
        return [_comparable(item) for item in value]
    if isinstance(value, dict):
        return "dict", sorted(ascii(_comparable(item)) for item in value.items())
    if isinstance(value, set | frozenset):
        return "set", sorted(ascii(_comparable(item)) for item in value)
    if isinstance(value, float):
        rounded = value if value.is_integer() else float(f"{round(value, 9):.6g}")
        return int(rounded) if rounded.is_integer() else rounded
    if isinstance(value, int) and value.bit_length() > 1024:
        return "a huge number"
    return value
