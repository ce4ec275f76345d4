"""Which known mistake, if any, the code behaves as. A wrong name is worse than none."""

from collections.abc import Sequence
from dataclasses import dataclass

from grader.judge.diagnosis.trial import Trial
from grader.suite.answers import KnownMistake
from grader.suite.case import is_raised
from grader.suite.values import among

ENOUGH_AGREEMENTS = 3


@dataclass(frozen=True)
class Match:
    mistake: KnownMistake
    agreeing: list[Trial]  # where the code gives this mistake's own wrong answer
    explains: float  # the share of the code's wrong answers that those are
    shows: float  # the share of the probes that this mistake must fail on which the code agrees with it
    ways: int  # a mistake that allows fewer answers says more

    @property
    def convincing(self) -> bool:
        if self.explains == 1 and self.shows == 1:
            return True
        # Many bugs raise the same exception, so short of an exact match only values count as evidence.
        if sum(not is_raised(trial.answer) for trial in self.agreeing) < ENOUGH_AGREEMENTS:
            return self.explains == 1 and self.shows >= 0.8
        milder_form = self.explains >= 0.9 and self.shows >= 0.6
        beside_another_bug = self.shows >= 0.85 and self.explains >= 0.3
        return milder_form or beside_another_bug


def best_match(mistakes: Sequence[KnownMistake], trials: Sequence[Trial]) -> Match | None:
    matches = [match for mistake in mistakes if (match := _match(mistake, trials)) and match.convincing]
    matches.sort(key=_rank, reverse=True)
    if not matches or (len(matches) > 1 and _rank(matches[0]) == _rank(matches[1])):
        return None
    return matches[0]


def _rank(match: Match) -> tuple[float, int]:
    return match.explains + match.shows, -match.ways


def _match(mistake: KnownMistake, trials: Sequence[Trial]) -> Match | None:
    showing = [(trial, ways) for trial in trials if (ways := trial.case.mistakes.get(mistake.id))]
    agreeing = [trial for trial, ways in showing if trial.why_wrong and among(trial.answer, ways)]
    if not agreeing:
        return None
    must_fail = [(trial, ways) for trial, ways in showing if not any(way in trial.case.accepted for way in ways)]
    shows = sum(among(trial.answer, ways) for trial, ways in must_fail) / len(must_fail) if must_fail else 1
    explains = len(agreeing) / sum(bool(trial.why_wrong) for trial in trials)
    return Match(mistake, agreeing, explains, shows, sum(len(ways) for _, ways in showing))
