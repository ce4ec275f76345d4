"""Making a catalogue: each probe is run under every switch that it reaches, and then under switches together."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property

from grader.suite.case import Case
from grader.suite.catalogue import MOST_AT_ONCE, RIGHT, UNKNOWN, Catalogue, KnownMistake, Outcomes, digests
from grader.suite.key import TooManyWays
from grader.suite.oracle import Oracle
from grader.suite.switches import Panel, Switch

MAX_PROBE_WAYS = 600
MAX_SINGLE_WAYS = 60
MAX_COMBINED_WAYS = 30
DRAWN_COMBINED = 15
# For one function. Runs of the key are counted, not seconds, so that every machine makes the same catalogue.
COMBINED_RUNS = 4_000
SMALL_CALL = 60  # characters; a run on a longer probe counts as several

Switches = frozenset[Switch]
_switch = cache(Switch)  # the same few are wanted half a million times


@dataclass
class _Probe:
    case: Case
    is_drawn: bool
    digests: dict[Switches, str] = field(default_factory=dict)
    untried: dict[Switches, str] = field(default_factory=dict)  # with the digests of the combination that each extends
    depth: int = 0  # every combination of so many switches has been tried
    runs_each: float = 1

    @property
    def next_level_runs(self) -> float:
        return len(self.untried) * self.runs_each * self.weight

    @cached_property
    def weight(self) -> float:
        return max(1, len(str(self.case.call)) / SMALL_CALL)


class Explorer:
    def __init__(self, oracle: Oracle) -> None:
        self._oracle = oracle
        self._mistakes = {mistake.id: mistake for mistake in oracle.key.mistakes if not mistake.remembers}
        self._whole = {Switch(mistake.id) for mistake in self._mistakes.values() if mistake.solve}
        self._asked: set[str] = set()
        self._reached: set[str] = set()

    def catalogue(self, written: list[Case], drawn: list[Case]) -> Catalogue:
        probes = [*self._probes(written, is_drawn=False), *self._probes(drawn, is_drawn=True)]
        if len(self._whole) < len(self._mistakes):  # whole functions do not combine with one another
            self._combine(probes)
        return self._assemble(sorted(probes, key=lambda probe: len(str(probe.case.call))))

    def _probes(self, cases: list[Case], is_drawn: bool) -> Iterator[_Probe]:
        for case in cases:
            with contextlib.suppress(TooManyWays):
                yield self._with_single_switches(case, is_drawn)

    def _with_single_switches(self, case: Case, is_drawn: bool) -> _Probe:
        probe = _Probe(self._oracle.spelled_out(case, MAX_PROBE_WAYS), is_drawn)
        _, panel = self._oracle.answers_under([], case.call, MAX_PROBE_WAYS)
        self._asked |= panel.asked
        self._reached |= {mistake for mistake, _ in panel.reached}
        self._extend(probe, frozenset(), RIGHT, panel)
        runs_before, level = self._oracle.runs, self._take_level(probe)
        for switches, before in level:
            try:
                self._try(probe, switches, before, MAX_SINGLE_WAYS)
            except TooManyWays:
                probe.digests[switches] = UNKNOWN
        probe.runs_each = (self._oracle.runs - runs_before) / max(1, len(level))
        return probe

    def _combine(self, probes: list[_Probe]) -> None:
        """Pairs before triples, and the cheapest probes first, while the runs last."""
        drawn = [probe for probe in probes if probe.is_drawn]
        chosen = [probe for probe in probes if not probe.is_drawn] + drawn[:DRAWN_COMBINED]
        runs_left: float = COMBINED_RUNS
        for _ in range(MOST_AT_ONCE - 1):
            for probe in sorted(chosen, key=lambda probe: probe.next_level_runs):
                if probe.next_level_runs > runs_left:
                    break
                runs_before = self._oracle.runs
                for switches, before in self._take_level(probe):
                    with contextlib.suppress(TooManyWays):
                        self._try(probe, switches, before, MAX_COMBINED_WAYS)
                runs_left -= (self._oracle.runs - runs_before) * probe.weight

    def _take_level(self, probe: _Probe) -> list[tuple[Switches, str]]:
        level, probe.untried = probe.untried, {}
        probe.depth += 1
        return list(level.items())

    def _try(self, probe: _Probe, switches: Switches, before: str, limit: int) -> None:
        """A combination is kept if its newest switch changes the answers, or if that switch shows alone."""
        answers, panel = self._oracle.answers_under(switches, probe.case.call, limit)
        after = digests(answers, probe.case)
        if after != before:
            self._extend(probe, switches, after, panel)
        if after != before or all(frozenset([switch]) in probe.digests for switch in switches):
            probe.digests[switches] = after

    def _extend(self, probe: _Probe, switches: Switches, outcome: str, panel: Panel) -> None:
        if len(switches) == MOST_AT_ONCE:
            return
        further = {_switch(*switch) for switch in panel.reached if switch[0] in self._mistakes}
        if not switches:  # one whole function cannot run inside another, so it can only come first
            further |= self._whole
        on = {switch.mistake for switch in switches}
        for switch in sorted(further):
            if switch.mistake not in on:
                probe.untried.setdefault(switches | {switch}, outcome)

    def _assemble(self, probes: list[_Probe]) -> Catalogue:
        key = self._oracle.key
        retired = self._asked - self._reached  # each of its forms is what the handout now asks for
        mistakes = [
            KnownMistake(mistake.id, mistake.message, mistake.hint, mistake.remembers, bool(mistake.solve))
            for mistake in key.mistakes
            if mistake.id not in retired
        ]
        alone = {switch for probe in probes for switches in probe.digests if len(switches) == 1 for switch in switches}
        letters = {switch: chr(index) for index, switch in enumerate(sorted(alone))}
        outcomes = []
        for probe in probes:
            spelt = {
                "".join(sorted(map(letters.__getitem__, switches))): outcome
                for switches, outcome in probe.digests.items()
                if switches <= alone
            }
            outcomes.append(Outcomes(spelt, frozenset("".join(spelt)), probe.depth))
        return Catalogue(mistakes, list(letters), [probe.case for probe in probes], outcomes, list(key.rules))
