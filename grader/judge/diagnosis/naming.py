"""Which of the mistakes in an explanation are proved well enough to name. A wrong name is worse than none."""

from collections import Counter
from dataclasses import dataclass

from grader.judge.diagnosis.explaining import Explainer
from grader.judge.diagnosis.trial import Trial
from grader.suite.catalogue import RIGHT, UNKNOWN, Combination, KnownMistake, combine

PLENTY = 5
MOSTLY = 0.7
MAX_SEARCHES = 5
BROAD = 0.4  # a mistake that shows on this share of the probes is a broad one
MISFITS = 0.1  # the share of those on which the code may differ from a broad, whole function
REFUTED = 0.15  # the share of contrary probes that rules a mistake out


@dataclass(frozen=True)
class Evidence:
    """The trials on which it matters whether the code makes one mistake, by their index."""

    agreeing: list[int]  # the code answers as it would with the mistake
    contrary: list[int]  # as it would without
    unclear: list[int]  # in neither way: some other bug is in play
    is_noisy: bool  # most of all the trials fail for no known reason, so a few may agree by chance

    @property
    def is_refuted(self) -> bool:
        return len(self.contrary) > REFUTED * len(self.agreeing)

    @property
    def is_convincing(self) -> bool:
        agreeing, unclear = len(self.agreeing), len(self.unclear)
        if not agreeing or self.is_refuted:
            return False
        if self.is_noisy and agreeing < PLENTY:
            return False
        if agreeing == 1:
            return not unclear
        return unclear <= (agreeing if agreeing < PLENTY else 3 * agreeing)


@dataclass(frozen=True)
class Finding:
    mistake: KnownMistake
    forms: Combination
    example: Trial


class Namer:
    def __init__(self, explainer: Explainer) -> None:
        self._explainer = explainer
        self._catalogue = explainer.catalogue
        self._mistakes = {mistake.id: mistake for mistake in self._catalogue.mistakes}
        self._explanation = self._unrefuted_explanation()
        self.findings = [finding for mistake in self._catalogue.mistakes if (finding := self._finding(mistake))]
        self._named = combine("".join(finding.forms for finding in self.findings))

    def unexplained(self) -> list[Trial]:
        """The wrong answers that the named mistakes do not give."""
        return [self._explainer.trials[index] for index in self._explainer.unexplained(self._named)]

    def untouched(self) -> list[Trial]:
        """Those of them that would be right if the named mistakes were the only ones."""
        explainer = self._explainer
        indexes = explainer.unexplained(self._named)
        return [explainer.trials[index] for index in indexes if explainer.outcomes[index].under(self._named) == RIGHT]

    def _unrefuted_explanation(self) -> Combination:
        """A mistake that explains much, but is plainly not made, would hide those that are. So it is ruled out."""
        for _ in range(MAX_SEARCHES):
            explanation = self._explainer.best()
            refuted = [switch for switch in explanation if self._is_refuted(switch, explanation.replace(switch, ""))]
            if not refuted:
                break
            self._explainer.ruled_out.update(refuted)
        return explanation

    def _is_refuted(self, switch: str, others: Combination) -> bool:
        """Other bugs blur the evidence for a mistake, but one that claims to be the whole function has to fit."""
        explainer = self._explainer
        showing = [index for index, each in enumerate(explainer.outcomes) if switch in each.digests]
        is_whole = self._mistakes[self._catalogue.switch(switch).mistake].is_whole
        if is_whole and len(showing) > BROAD * len(explainer.trials):
            return sum(not explainer.fit(index, switch) for index in showing) > MISFITS * len(showing)
        return self._evidence(switch, others).is_refuted

    def _finding(self, mistake: KnownMistake) -> Finding | None:
        forms = combine(set(self._catalogue.forms[mistake.id]) & set(self._explanation))
        if not forms or not self._explainer.ruled_out.isdisjoint(forms):
            return None
        others = combine(set(self._explanation) - set(forms))
        evidence = self._evidence(forms, others)
        if not evidence.is_convincing or self._has_rival(mistake, others, evidence):
            return None
        clearest = max(evidence.agreeing, key=lambda index: self._clarity(index, forms, others))
        return Finding(mistake, forms, self._explainer.trials[clearest])

    def _evidence(self, forms: Combination, others: Combination) -> Evidence:
        explainer, together = self._explainer, combine(forms + others)
        too_common = self._common_failures(together)
        covered = {index for index, outcomes in enumerate(explainer.outcomes) if outcomes.covers(together)}
        is_noisy = len(covered.intersection(explainer.unexplained(together))) > len(covered) / 2
        evidence = Evidence([], [], [], is_noisy)
        for index, (trial, outcomes) in enumerate(zip(explainer.trials, explainer.outcomes, strict=True)):
            if outcomes.switches.isdisjoint(forms) or UNKNOWN in outcomes.under(forms):
                continue
            fits, fits_without = explainer.fit(index, together), explainer.fit(index, others)
            if trial.why_wrong and not fits and index not in covered:
                continue
            if fits and not fits_without:
                if trial.why_wrong and trial.blank not in too_common:
                    evidence.agreeing.append(index)
            elif not fits and (fits_without or not (trial.why_wrong or explainer.fit(index, forms))):
                evidence.contrary.append(index)
            elif not fits and set(outcomes.under(together).split()).isdisjoint(outcomes.under(others).split()):
                evidence.unclear.append(index)
        return evidence

    def _common_failures(self, explanation: Combination) -> set[str]:
        """Many bugs raise the same exception or return nothing. That is evidence only if it seldom comes otherwise."""
        trials = self._explainer.trials
        given = Counter(trial.blank for trial in trials if trial.why_wrong and trial.blank)
        unexplained = Counter(trials[index].blank for index in self._explainer.unexplained(explanation))
        return {blank for blank, count in given.items() if count - unexplained[blank] < MOSTLY * count}

    def _has_rival(self, mistake: KnownMistake, others: Combination, evidence: Evidence) -> bool:
        """Whether another mistake, in this one's place, explains the same answers as well."""
        explainer = self._explainer
        switches = explainer.outcomes[evidence.agreeing[0]].switches
        for rival in switches.difference(self._catalogue.forms[mistake.id], others):
            instead = combine(others + rival)
            if (
                all(explainer.fit(index, instead) for index in evidence.agreeing)
                and explainer.gain(self._explanation, instead) > -1e-9
                and self._evidence(rival, others).is_convincing
            ):
                return True
        return False

    def _clarity(self, index: int, forms: Combination, others: Combination) -> tuple[bool, bool, bool, int]:
        """The best example fails for this reason alone, shows something, and is small."""
        explainer = self._explainer
        has_no_other_fault = explainer.outcomes[index].under(others) == explainer.outcomes[index].under("")
        return bool(explainer.fit(index, forms)), has_no_other_fault, explainer.trials[index].has_input, -index
