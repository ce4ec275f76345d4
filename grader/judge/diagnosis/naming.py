"""Which of the mistakes in an explanation are proved well enough to name. A wrong name is worse than none."""

from collections import Counter
from dataclasses import dataclass
from typing import Literal

from grader.judge.diagnosis.crude import CrudeBug, crude_bug
from grader.judge.diagnosis.explaining import Explainer
from grader.judge.diagnosis.trial import Trial
from grader.suite.catalogue import RIGHT, UNKNOWN, Combination, KnownMistake, Outcomes, combine, digest

PLENTY = 5  # of agreeing probes
CONTRARY_SHARE = 0.15  # of the agreeing probes; more than that, or than MAX_CONTRARY, rules a mistake out
MAX_CONTRARY = 3
BESIDE_A_BUG = 1.9  # times the weight of a misfit, so that a mistake must give two in three of its answers
LOOKALIKES = 4  # unexplained answers for each agreeing one, with the same symptom, among which it may agree by chance
MOSTLY = 0.8
WIDESPREAD = 0.1  # a share of the probes
LOCAL = 0.15  # a bug that breaks no more than this share of the rules is not widespread, however many probes it fails
OFF_THE_RECORD = 0.25  # the weight of a misfit where more mistakes meet than the catalogue has tried together
MAX_SEARCHES = 6
BROAD = 0.4  # a mistake that shows on this share of the probes is a broad one

Verdict = Literal["agreeing", "contrary", "unclear", "off the record", "silent"]


def verdict(trial: Trial, outcomes: Outcomes, forms: Combination, others: Combination) -> Verdict:
    """What one answer says of a mistake, given that the code may make the `others` too."""
    together = combine(forms + others)
    parts = outcomes.parts(together)
    with_it = [part for part in parts if not set(part).isdisjoint(forms)]
    if not with_it or any(outcomes.digests[part] == UNKNOWN for part in parts):
        return "silent"
    giving = [part for part in parts if trial.is_among(outcomes.digests[part])]
    fits_without = not trial.why_wrong or any(part not in with_it for part in giving)
    if any(part in with_it for part in giving):
        return "silent" if fits_without else "agreeing"
    if not trial.why_wrong:
        return "contrary" if any(len(part) == 1 for part in with_it) else "silent"
    if outcomes.under(together) == outcomes.under(others):
        return "silent"
    if fits_without:
        return "contrary" if outcomes.covers(together) else "silent"
    if RIGHT in outcomes.under(forms):
        return "silent"
    return "unclear" if outcomes.covers(together) else "off the record"


@dataclass(frozen=True)
class MistakeEvidence:
    """The trials on which it matters whether the code makes one mistake."""

    agreeing: list[int]  # by index: the code answers as it would with the mistake
    is_refuted: bool  # too often it answers as it would without
    unclear: float  # in neither way: some other bug is in play
    is_noisy: bool  # so many trials fail for no known reason that a few may agree by chance

    @property
    def is_convincing(self) -> bool:
        agreeing = len(self.agreeing)
        is_enough = agreeing >= (PLENTY if self.is_noisy else 1)
        return is_enough and not self.is_refuted and self.unclear < agreeing


@dataclass(frozen=True)
class Finding:
    mistake: KnownMistake
    forms: Combination
    example: Trial
    shows_alone: bool  # no other mistake has a part in the example
    agreeing: list[Trial]


class Namer:
    def __init__(self, explainer: Explainer) -> None:
        self._explainer = explainer
        self._catalogue = explainer.catalogue
        self._rule_out_loose_fits()
        self._explanation = self._unrefuted_explanation()
        self.findings = [finding for mistake in self._catalogue.mistakes if (finding := self._finding(mistake))]
        is_constant = len({digest(trial.answer) for trial in explainer.trials}) == 1
        if is_constant and (len(self.findings) > 1 or explainer.unexplained(self._explanation)):
            self.findings = []  # mistakes can be piled up until they lose everything, but such code makes none of them
        self.crude_bug = None if is_constant else self._unaccounted_for(crude_bug(explainer.trials))
        if self.crude_bug or self._fails_most_controls():  # of such code, only the crashes say anything more
            self.findings = [finding for finding in self.findings if finding.example.fault]
        self._named = combine("".join(finding.forms for finding in self.findings))

    def unexplained(self) -> list[Trial]:
        """The wrong answers that the named mistakes do not give."""
        return [self._explainer.trials[index] for index in self._explainer.unexplained(self._named)]

    def untouched(self) -> list[Trial]:
        """Those of them that would be right if the named mistakes were the only ones."""
        explainer = self._explainer
        indexes = explainer.unexplained(self._named)
        return [explainer.trials[index] for index in indexes if explainer.outcomes[index].under(self._named) == RIGHT]

    def _unaccounted_for(self, bug: CrudeBug | None) -> CrudeBug | None:
        """The bug, unless one known mistake gives the same answers, which says more."""
        spoilt = set(map(id, bug.spoilt if bug else []))
        shared = (len(spoilt.intersection(map(id, finding.agreeing))) for finding in self.findings)
        return None if max(shared, default=0) >= MOSTLY * len(spoilt) else bug

    def _fails_most_controls(self) -> bool:
        """Whether an unknown bug spoils most answers that should be right. Then it may give any wrong answer too."""
        explainer, explanation = self._explainer, self._explanation
        controls = [index for index, each in enumerate(explainer.outcomes) if RIGHT in each.under(explanation)]
        answered = [index for index in controls if not explainer.trials[index].fault]
        return sum(not explainer.fit(index, explanation) for index in answered) > max(PLENTY, len(answered) / 2)

    def _rule_out_loose_fits(self) -> None:
        """Other bugs blur the evidence for a mistake, but one that claims to be the whole story has to fit."""
        explainer = self._explainer
        whole = (self._catalogue.forms[mistake.id] for mistake in self._catalogue.mistakes if mistake.is_whole)
        for switch in "".join(whole):
            showing = [index for index, each in enumerate(explainer.outcomes) if switch in each.digests]
            listed = [index for index in showing if explainer.outcomes[index].digests[switch] != UNKNOWN]
            fitting = sum(bool(explainer.fit(index, switch)) for index in listed)
            if len(showing) > BROAD * len(explainer.trials) and fitting < MOSTLY * len(listed):
                explainer.ruled_out.add(switch)

    def _unrefuted_explanation(self) -> Combination:
        """A mistake that explains much, but is plainly not made, would hide those that are. So it is ruled out."""
        for _ in range(MAX_SEARCHES):
            explanation = self._explainer.best()
            refuted = [each for each in explanation if self._evidence(each, explanation.replace(each, "")).is_refuted]
            if not refuted:
                break
            self._explainer.ruled_out.update(refuted)
        return combine(set(explanation) - self._explainer.ruled_out)

    def _finding(self, mistake: KnownMistake) -> Finding | None:
        forms = combine(set(self._catalogue.forms[mistake.id]) & set(self._explanation))
        if not forms:
            return None
        others = combine(set(self._explanation) - set(forms))
        evidence = self._evidence(forms, others)
        if not evidence.is_convincing or self._has_rival(mistake, others, evidence):
            return None
        clearest = max(evidence.agreeing, key=lambda index: self._clarity(index, forms, others))
        trials, shows_alone = self._explainer.trials, bool(self._explainer.fit(clearest, forms))
        return Finding(mistake, forms, trials[clearest], shows_alone, [trials[index] for index in evidence.agreeing])

    def _evidence(self, forms: Combination, others: Combination) -> MistakeEvidence:
        explainer = self._explainer
        together = combine(forms + others)
        verdicts = {
            index: verdict(explainer.trials[index], outcomes, forms, others)
            for index, outcomes in enumerate(explainer.outcomes)
            if not outcomes.switches.isdisjoint(forms)
        }
        covered = {index for index, outcomes in enumerate(explainer.outcomes) if outcomes.covers(together)}
        misfits = explainer.unexplained(together)
        unexplained = covered.intersection(misfits)
        too_common = self._common_failures(unexplained)
        agreeing = [index for index, said in verdicts.items() if said == "agreeing"]
        telling = [index for index in agreeing if explainer.trials[index].blank not in too_common]
        widespread = self._widespread_symptoms(together, covered)
        telling = [index for index in telling if explainer.trials[index].symptom not in widespread]
        is_noisy = len(unexplained) > len(covered) / 2
        if is_noisy:
            telling = [index for index in telling if not explainer.trials[index].blank]
        counts = Counter(verdicts.values())
        unclear = counts["unclear"] + OFF_THE_RECORD * counts["off the record"]
        is_refuted = counts["contrary"] > min(MAX_CONTRARY, CONTRARY_SHARE * len(agreeing))
        symptoms = {explainer.trials[index].symptom for index in telling}
        lookalikes = sum(explainer.trials[index].symptom in symptoms for index in misfits)
        if unexplained:  # an unknown bug is at work for certain, and may give the agreeing answers too
            unclear *= BESIDE_A_BUG
        return MistakeEvidence(telling, is_refuted, unclear, is_noisy or lookalikes > LOOKALIKES * len(telling))

    def _widespread_symptoms(self, explanation: Combination, covered: set[int]) -> set[str]:
        """Those that are common even where the explanation expects a right answer. Some unknown bug causes them."""
        explainer = self._explainer
        controls = [index for index in covered if RIGHT in explainer.outcomes[index].under(explanation)]
        failing: dict[str, list[Trial]] = {}
        for index in controls:
            if not explainer.fit(index, explanation):
                failing.setdefault(explainer.trials[index].symptom, []).append(explainer.trials[index])
        common = {symptom for symptom, trials in failing.items() if len(trials) > max(2, WIDESPREAD * len(controls))}
        tested = _rules_of([explainer.trials[index] for index in controls])
        return {symptom for symptom in common if not 0 < _rules_of(failing[symptom]) <= LOCAL * tested}

    def _common_failures(self, unexplained: set[int]) -> set[str]:
        """Many bugs raise the same exception or return nothing. That is evidence only if it seldom comes otherwise."""
        trials = self._explainer.trials
        given = Counter(trial.blank for trial in trials if trial.why_wrong and trial.blank)
        otherwise = Counter(trials[index].blank for index in unexplained)
        return {blank for blank, count in given.items() if count - otherwise[blank] < MOSTLY * count}

    def _has_rival(self, mistake: KnownMistake, others: Combination, evidence: MistakeEvidence) -> bool:
        """Whether another mistake, in this one's place, explains the same answers as well."""
        explainer = self._explainer
        switches = explainer.outcomes[evidence.agreeing[0]].switches
        for rival in switches.difference(self._catalogue.forms[mistake.id], others, explainer.ruled_out):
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
        has_no_other_fault = explainer.outcomes[index].under(others) == RIGHT
        return bool(explainer.fit(index, forms)), has_no_other_fault, explainer.trials[index].has_input, -index


def _rules_of(trials: list[Trial]) -> int:
    return len({trial.case.topic for trial in trials if trial.case.topic})
