"""Which known mistake, if any, the code behaves as. A wrong name is worse than none."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from grader.judge.diagnosis.trial import Trial
from grader.suite.answers import KnownMistake
from grader.suite.values import among

ENOUGH_AGREEMENTS = 3
SEVERAL = 3


@dataclass(frozen=True)
class Match:
    mistake: KnownMistake
    agreeing: list[Trial]  # where the code gives this mistake's own wrong answer
    explains: float  # the share of the code's wrong answers that those are
    shows: float  # the share of the probes that this mistake must fail on which the code agrees with it
    refuted: bool  # the code is right on one of those probes
    ways: int  # a mistake that allows fewer answers says more

    @property
    def evidence(self) -> int:
        return sum(trial.is_telling for trial in self.agreeing)

    @property
    def is_whole_story(self) -> bool:
        """It accounts for all or nearly all that is wrong, perhaps in a milder form."""
        if self.explains == 1 and self.shows >= 0.8:
            return True
        values = sum(not trial.fault for trial in self.agreeing)
        return values >= ENOUGH_AGREEMENTS and self.explains >= 0.9 and self.shows >= 0.6

    @property
    def stands_out(self) -> bool:
        """It is plain to see, although something else is wrong too."""
        return self.evidence >= ENOUGH_AGREEMENTS and not self.refuted and self.shows >= 0.85 and self.explains >= 0.3


def best_match(mistakes: Sequence[KnownMistake], trials: Sequence[Trial]) -> Match | None:
    matches = [match for mistake in mistakes if (match := _match(mistake, trials))]
    convincing = [match for match in matches if match.is_whole_story or match.stands_out]
    if not convincing:
        return _one_of_several(matches, trials)
    best, *others = sorted(convincing, key=_rank, reverse=True)
    return None if others and _rank(best) == _rank(others[0]) else best


def _rank(match: Match) -> tuple[float, int]:
    return match.explains + match.shows, -match.ways


def _one_of_several(matches: list[Match], trials: Sequence[Trial]) -> Match | None:
    """Half-finished work makes many mistakes, and none explains much. If together they do, this is the clearest."""
    possible = [match for match in matches if not match.refuted]
    claims = Counter(id(trial) for match in possible for trial in match.agreeing)
    if len(claims) < 0.6 * sum(bool(trial.why_wrong) for trial in trials):
        return None
    alone = [
        replace(match, agreeing=[trial for trial in match.agreeing if claims[id(trial)] == 1]) for match in possible
    ]
    clear = [match for match in alone if match.evidence >= ENOUGH_AGREEMENTS and match.shows >= 0.5]
    several = sum(match.evidence > 0 for match in alone) >= SEVERAL
    return max(clear, key=lambda match: match.evidence) if clear and several else None


def _match(mistake: KnownMistake, trials: Sequence[Trial]) -> Match | None:
    showing = [(trial, ways) for trial in trials if (ways := trial.case.mistakes.get(mistake.id))]
    agreeing = [trial for trial, ways in showing if trial.why_wrong and among(trial.answer, ways)]
    if not agreeing:
        return None
    must_fail = [(trial, ways) for trial, ways in showing if not any(way in trial.case.accepted for way in ways)]
    shows = sum(among(trial.answer, ways) for trial, ways in must_fail) / len(must_fail) if must_fail else 1
    explains = len(agreeing) / sum(bool(trial.why_wrong) for trial in trials)
    refuted = any(not trial.why_wrong for trial, _ in must_fail)
    return Match(mistake, agreeing, explains, shows, refuted, sum(len(ways) for _, ways in showing))
