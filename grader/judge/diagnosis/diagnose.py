"""From a failing part to what to tell the student."""

from dataclasses import dataclass

from grader.judge.diagnosis import leads
from grader.judge.diagnosis.explaining import Explainer
from grader.judge.diagnosis.naming import Finding, Namer
from grader.judge.diagnosis.shrinking import shrink
from grader.judge.diagnosis.state import kept_state
from grader.judge.diagnosis.trial import Trial
from grader.result import Diagnosis, Kind
from grader.suite.answers import RecordedAnswers
from grader.suite.case import HUNG, Case, is_raised
from grader.suite.catalogue import Catalogue
from grader.suite.course_answers import CourseAnswers
from grader.suite.key import Arguments
from grader.suite.student import Code

MOST_TOLD = 3
FURTHER_INPUTS = 300
MAX_HANGS = 4
SMALL_EXAMPLE = 40  # characters
NOTHING_FOUND = "Your code is right on every small input that was tried. The tests below say which kinds of input fail."
NOT_ALL = "This does not explain all of your wrong answers, so check again when you have fixed it."
_NEVER_RAN = (Kind.NOT_FOUND, Kind.NOT_ATTEMPTED, Kind.FORBIDDEN)


@dataclass
class Diagnoser:
    code: Code
    answers: CourseAnswers | RecordedAnswers
    part: str

    def diagnose(self) -> list[Diagnosis]:
        """The first diagnosis of every failing function, and further ones while there is room."""
        by_function = [found for catalogue in self.answers.catalogues(self.part) if (found := self._of(catalogue))]
        room = max(0, MOST_TOLD - len(by_function))
        told = []
        for first, *further in by_function:
            told += [first, *further[:room]]
            room -= len(further[:room])
        return told or [Diagnosis(None, NOTHING_FOUND)]

    def _of(self, catalogue: Catalogue) -> list[Diagnosis]:
        trials = self._try(catalogue)
        wrong = [trial for trial in trials if trial.why_wrong]
        if not wrong:
            found = self._search(trials[0].case.call.function) if trials else None
            return [self._lead(found, trials)] if found else []
        if (fault := wrong[0].fault) and fault.kind in _NEVER_RAN:
            return [Diagnosis(None, fault.message, example=wrong[0].as_example(self.code))]

        namer = Namer(Explainer(catalogue, trials))
        unexplained, left_over = namer.unexplained(), namer.untouched()
        if unexplained and (state := kept_state(self.code, unexplained[0], trials, catalogue.mistakes)):
            return [state]
        findings = self._costliest_first(namer.findings, catalogue)
        diagnoses = [self._named(finding) for finding in findings[:MOST_TOLD]]
        if left_over and len(diagnoses) < MOST_TOLD:
            diagnoses.append(self._lead(leads.clearest(left_over, trials, catalogue.rules), trials))
        elif left_over or len(findings) > MOST_TOLD:
            diagnoses[-1] = self._named(findings[MOST_TOLD - 1], NOT_ALL)
        return diagnoses

    def _try(self, catalogue: Catalogue) -> list[Trial]:
        """Hangs are dear, so after two the probes on which a known mistake would hang are passed over."""
        trials: list[Trial] = []
        hangs = 0
        for probe, outcomes in zip(catalogue.probes, catalogue.outcomes, strict=True):
            if hangs >= 2 and outcomes.may_hang:
                continue
            trial = Trial.run(self.code, probe)
            if self.code.budget.spent:
                break
            trials.append(trial)
            hangs += trial.answer == HUNG
            if hangs == MAX_HANGS or (trial.fault and trial.fault.kind in (Kind.NOT_FOUND, Kind.FORBIDDEN)):
                break
        return trials

    def _costliest_first(self, findings: list[Finding], catalogue: Catalogue) -> list[Finding]:
        if len(findings) < 2:
            return findings
        function = catalogue.probes[0].call.function

        def cost(finding: Finding) -> float:
            return max(self.answers.cost(self.part, function, catalogue.switch(form)) for form in finding.forms)

        return sorted(findings, key=cost, reverse=True)

    def _named(self, finding: Finding, more: str = "") -> Diagnosis:
        mistake = finding.mistake
        return Diagnosis(
            mistake.id, mistake.message, f"{mistake.hint} {more}".strip(), finding.example.as_example(self.code)
        )

    def _lead(self, trial: Trial, trials: list[Trial]) -> Diagnosis:
        example = self._shrunk(trial)
        hint = leads.nearest_passing(example, trials) or leads.WORK_IT
        return Diagnosis(None, leads.what_is_broken(example), hint, example.as_example(self.code))

    def _search(self, function: str) -> Trial | None:
        if isinstance(self.answers, RecordedAnswers):
            return None
        oracle = self.answers.oracle(self.part, function)
        inputs = self.answers.fresh_inputs(oracle, FURTHER_INPUTS, "more")
        trials = (Trial.run(self.code, oracle.case(given)) for given in inputs)
        found = next((trial for trial in trials if trial.why_wrong), None)
        return None if self.code.budget.spent else found

    def _shrunk(self, trial: Trial) -> Trial:
        """The smallest input that fails in the same way. A kit has no key with which to judge new inputs."""
        answers = self.answers
        is_small = trial.case.topic or len(str(trial.case.call)) <= SMALL_EXAMPLE
        is_dear = trial.answer == HUNG or (trial.fault and not trial.fault.exception)
        if is_small or is_dear or isinstance(answers, RecordedAnswers):
            return trial
        oracle = answers.oracle(self.part, trial.case.call.function)

        def still_fails(arguments: Arguments) -> Trial | None:
            try:
                if self.code.budget.spent or not oracle.allows(arguments):
                    return None
                case: Case = oracle.case(arguments)
            except Exception:  # a key need not cope with every shrunk input
                return None
            smaller = Trial.run(self.code, case)
            alike = smaller.answer == trial.answer if is_raised(trial.answer) else not smaller.fault
            return smaller if smaller.why_wrong and alike and not answers.is_hidden(case.call) else None

        return shrink(oracle.arguments(trial.case.call), still_fails) or trial
