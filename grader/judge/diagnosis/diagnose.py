"""From a failing part to what to tell the student."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from grader.course import Assignment
from grader.judge.diagnosis import leads
from grader.judge.diagnosis.explaining import Explainer
from grader.judge.diagnosis.naming import Finding, Namer
from grader.judge.diagnosis.shrinking import shrink
from grader.judge.diagnosis.slipping import slips_behind
from grader.judge.diagnosis.state import kept_state
from grader.judge.diagnosis.trial import Trial
from grader.result import Diagnosis, Kind
from grader.sandbox.student_code import StudentCode
from grader.suite.answers import RecordedAnswers
from grader.suite.case import HUNG, Case, is_raised
from grader.suite.catalogue import Catalogue
from grader.suite.course_answers import CourseAnswers
from grader.suite.key import Arguments
from grader.suite.student import Code

MOST_TOLD = 3
HANGS_A_ROUND = 2
SMALL_EXAMPLE = 40  # characters
NOT_ALL = "This does not explain all of your wrong answers, so check again when you have fixed it."
_NEVER_RAN = (Kind.NOT_FOUND, Kind.NOT_ATTEMPTED, Kind.FORBIDDEN)


@dataclass
class Diagnoser:
    code: Code
    answers: CourseAnswers | RecordedAnswers
    part: str
    assignment: Assignment | None = None  # with it, plain Python slips are looked for too
    failed: Collection[str] | None = None  # the functions that lost points, if that is known

    def diagnose(self) -> list[Diagnosis]:
        """The first diagnosis of every failing function, and further ones while there is room."""
        by_function = [found for catalogue in self.answers.catalogues(self.part) if (found := self._of(catalogue))]
        begun = [first for first, *_ in by_function if not (first.example and first.example.kind in _NEVER_RAN)]
        room = max(0, MOST_TOLD - len(begun))
        told = []
        for first, *further in by_function:
            told += _with_more_to_come([first, *further], 1 + room)
            room -= len(further[:room])
        return told

    def _of(self, catalogue: Catalogue) -> list[Diagnosis]:
        trials = self._try(catalogue)
        wrong = [trial for trial in trials if trial.why_wrong]
        if not wrong:
            found = self._search(trials[0].case.call.function) if trials else None
            return self._causes([], [found], [found], trials, catalogue) if found else []
        # A method or a branch that is not written yet must not hide the bugs of those that are.
        ran = [trial for trial in trials if not (trial.fault and trial.fault.kind in _NEVER_RAN)]
        told = self._of_what_ran(ran, catalogue) if any(trial.why_wrong for trial in ran) else []
        for trial in wrong:
            if trial.fault and trial.fault.kind in _NEVER_RAN:
                slips = [slip for slip, _ in self._slips([trial])]
                return told + (slips or [Diagnosis(None, trial.fault.message, example=trial.as_example(self.code))])
        return told

    def _of_what_ran(self, trials: list[Trial], catalogue: Catalogue) -> list[Diagnosis]:
        namer = Namer(Explainer(catalogue, trials))
        unexplained = namer.unexplained()
        if unexplained and (state := kept_state(self.code, unexplained[0], trials, catalogue.mistakes)):
            return [state]
        findings = self._costliest_first(namer.findings, catalogue)
        if bug := namer.crude_bug:
            example = max(bug.spoilt, key=lambda trial: (bool(trial.answer), trial.has_input))
            crashes = [trial for trial in unexplained if trial.fault]
            first = Diagnosis(bug.id, bug.message, bug.hint, example.as_example(self.code))
            return [first, *self._causes(findings, crashes, [], trials, catalogue)]
        return self._causes(findings, unexplained, namer.untouched(), trials, catalogue)

    def _causes(
        self,
        findings: list[Finding],
        unexplained: list[Trial],
        untouched: list[Trial],
        trials: list[Trial],
        catalogue: Catalogue,
    ) -> list[Diagnosis]:
        """The mistakes and slips, and then a lead for what none of them touches."""
        diagnoses = [self._named(finding) for finding in findings]
        wrong = sum(bool(trial.why_wrong) for trial in trials)
        named_crashes = {trial.blank for finding in findings for trial in finding.agreeing if trial.fault}
        unexplained = [trial for trial in unexplained if trial.blank not in named_crashes]
        untouched = [trial for trial in untouched if trial.blank not in named_crashes]
        for slip, explained in self._slips(unexplained):
            diagnoses.insert(0 if len(explained) > wrong / 2 else len(diagnoses), slip)
            gone = set(map(id, explained))
            untouched = [trial for trial in untouched if id(trial) not in gone]
        if not diagnoses and (constant := leads.same_answer(trials, self.code)):
            return [constant]
        if untouched and len(diagnoses) < MOST_TOLD:
            diagnoses.append(self._lead(leads.clearest(untouched, trials, catalogue.rules), trials))
        return diagnoses

    def _slips(self, wrong: list[Trial]) -> list[tuple[Diagnosis, list[Trial]]]:
        if not (self.assignment and isinstance(self.code, StudentCode)):
            return []
        return list(slips_behind(wrong, self.code, self.assignment))

    def _try(self, catalogue: Catalogue) -> list[Trial]:
        """Hangs are dear, so after two the probes on which a known mistake would hang are passed over."""
        trials = self._until_hangs(catalogue.probes)
        if sum(trial.answer == HUNG for trial in trials) < HANGS_A_ROUND:
            return trials
        rest = list(zip(catalogue.probes, catalogue.outcomes, strict=True))[len(trials) :]
        return trials + self._until_hangs([probe for probe, outcomes in rest if not outcomes.may_hang])

    def _until_hangs(self, probes: list[Case]) -> list[Trial]:
        trials: list[Trial] = []
        hangs = 0
        for trial in Trial.run_all(self.code, probes):
            if self.code.budget.spent:
                break
            trials.append(trial)
            hangs += trial.answer == HUNG
            if hangs == HANGS_A_ROUND or (trial.fault and trial.fault.kind in (Kind.NOT_FOUND, Kind.FORBIDDEN)):
                break
        return trials

    def _costliest_first(self, findings: list[Finding], catalogue: Catalogue) -> list[Finding]:
        """One that shows only together with another can wait until that is mended."""
        if len(findings) < 2:
            return findings
        function = catalogue.probes[0].call.function

        def cost(finding: Finding) -> float:
            return max(self.answers.cost(self.part, function, catalogue.switch(form)) for form in finding.forms)

        return sorted(findings, key=lambda finding: (finding.shows_alone, cost(finding)), reverse=True)

    def _named(self, finding: Finding) -> Diagnosis:
        mistake = finding.mistake
        return Diagnosis(mistake.id, mistake.message, mistake.hint, finding.example.as_example(self.code))

    def _lead(self, trial: Trial, trials: list[Trial]) -> Diagnosis:
        example = self._shrunk(trial)
        hints = [
            leads.nearest_passing(example, trials) or leads.WORK_IT,
            leads.telling_lines(example, trials, self.code),
        ]
        return Diagnosis(None, leads.what_is_broken(example), " ".join(hints).strip(), example.as_example(self.code))

    def _search(self, function: str) -> Trial | None:
        """A failing input among many more than the probes, and then, if tests have failed, among larger ones."""
        if isinstance(self.answers, RecordedAnswers) or (self.failed is not None and function not in self.failed):
            return None
        found = self._first_wrong(self.answers.further_cases(self.part, function))
        if not found and self.failed and not self.code.budget.spent:
            found = self._first_wrong(self.answers.larger_cases(self.part, function))
            if found and found.answer == HUNG:  # a probe's short time says nothing of a large input
                return None
        return None if self.code.budget.spent else found

    def _first_wrong(self, cases: list[Case]) -> Trial | None:
        return next((trial for trial in Trial.run_all(self.code, cases) if trial.why_wrong), None)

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
                case = oracle.case(arguments)
            except Exception:  # a key need not cope with every shrunk input
                return None
            smaller = Trial.run(self.code, case)
            alike = smaller.answer == trial.answer if is_raised(trial.answer) else not smaller.fault
            return smaller if smaller.why_wrong and alike and not answers.is_hidden(case.call) else None

        return shrink(oracle.arguments(trial.case.call), still_fails) or trial


def _with_more_to_come(diagnoses: list[Diagnosis], most: int) -> list[Diagnosis]:
    if len(diagnoses) <= most:
        return diagnoses
    last = diagnoses[most - 1]
    return [*diagnoses[: most - 1], replace(last, hint=f"{last.hint} {NOT_ALL}".strip())]
