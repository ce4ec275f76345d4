"""The smallest set of known mistakes that accounts for a student's answers."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import cache

from grader.judge.diagnosis.trial import Trial
from grader.suite.catalogue import RIGHT, UNKNOWN, Catalogue, Combination, Outcomes, combine

PRICE_OF_A_SWITCH = 0.4  # in probes explained
VAGUENESS = 0.01  # of two explanations that fit alike, the one that allows fewer answers says more
MOVES_TRIED = 12
MAX_SOURCES = 40
MAX_SWITCHES = 20


class Explainer:
    def __init__(self, catalogue: Catalogue, trials: Sequence[Trial]) -> None:
        self.catalogue = catalogue
        self.trials = trials
        by_probe = dict(zip(map(id, catalogue.probes), catalogue.outcomes, strict=True))
        self.outcomes: list[Outcomes] = [by_probe[id(trial.case)] for trial in trials]
        self._fit = cache(self._fit_of)
        self._sources = cache(self._sources_of)
        self.ruled_out: set[str] = set()  # switches that no explanation may have

    def fit(self, index: int, combination: Combination) -> float:
        """About 1 if the combination can give the answer of this trial, and otherwise 0."""
        relevant = self.outcomes[index].switches
        return self._fit(index, "".join([switch for switch in combination if switch in relevant]))

    def gain(self, before: Combination, after: Combination) -> float:
        changed = set(before) ^ set(after)
        touched = (index for index, each in enumerate(self.outcomes) if not changed.isdisjoint(each.switches))
        better_fit = sum(self.fit(index, after) - self.fit(index, before) for index in touched)
        return better_fit - PRICE_OF_A_SWITCH * (len(after) - len(before))

    def unexplained(self, combination: Combination) -> list[int]:
        wrong = (index for index, trial in enumerate(self.trials) if trial.why_wrong)
        return [index for index in wrong if not self.fit(index, combination)]

    def best(self) -> Combination:
        """Climbs from no mistakes, adding, dropping or swapping switches while that explains more."""
        best = ""
        while True:
            gains = {move: self.gain(best, move) for move in self._moves(best) if len(move) <= MAX_SWITCHES}
            if max(gains.values(), default=0) <= 1e-9:
                return best
            best = max(gains, key=gains.__getitem__)

    def _moves(self, current: Combination) -> list[Combination]:
        """Only switches that give an answer which is still unexplained are worth adding."""
        votes: Counter[Combination] = Counter()
        for index in self.unexplained(current):
            sources = filter(self.ruled_out.isdisjoint, self._sources(index))
            missing = (combine(set(source).difference(current)) for source in sources)
            votes.update(dict.fromkeys(filter(None, missing), 1))
        ranked = sorted(votes, key=lambda move: (len(move) - votes[move], move))
        singles = [move for move in ranked if len(move) == 1]
        several = [move for move in ranked if len(move) > 1]
        added = [combine(current + move) for move in singles[: 2 * MOVES_TRIED] + several[:MOVES_TRIED]]
        dropped = [current.replace(switch, "") for switch in current]
        swapped = [combine(fewer + move) for fewer in dropped for move in singles[:2]]
        return added + dropped + swapped

    def _fit_of(self, index: int, combination: Combination) -> float:
        possible = self.outcomes[index].under(combination)
        if UNKNOWN in possible:  # it says nothing, so it counts as it would with no mistake
            possible = RIGHT
        if not self.trials[index].is_among(possible):
            return 0
        return 1 - VAGUENESS * math.log2(1 + possible.count(" "))

    def _sources_of(self, index: int) -> list[Combination]:
        """The smaller combinations that give this trial's answer."""
        table = self.outcomes[index].digests
        sources = [source for digest in self.trials[index].digests for source in table if digest in table[source]]
        return sorted(sources, key=len)[:MAX_SOURCES]
