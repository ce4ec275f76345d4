"""From a failing part to what to tell the student."""

from collections.abc import Iterator
from dataclasses import dataclass

from grader.judge.diagnosis.matching import best_match
from grader.judge.diagnosis.shrinking import shrink
from grader.judge.diagnosis.trial import Trial
from grader.result import Diagnosis, Kind
from grader.suite.answers import Catalogue, KnownMistake, RecordedAnswers
from grader.suite.case import HUNG, Case, is_raised
from grader.suite.course_answers import MAX_EXAMPLE_CHARACTERS, CourseAnswers
from grader.suite.key import Arguments, TooManyWays
from grader.suite.student import Code
from grader.suite.values import among

FURTHER_INPUTS = 300
MAX_HANGS = 4
UNKNOWN = (
    "This is not one of the mistakes that the grader knows. Work the example by hand, then step through your code."
)
NOTHING_FOUND = "No known mistake explains this, and no small input was found on which your code fails."
KEEPS_STATE = "Your code remembers something from earlier calls, perhaps in a global or a default argument."
NOT_ALL = "This does not explain all of your wrong answers, so check again when you have fixed it."


@dataclass
class Diagnoser:
    code: Code
    answers: CourseAnswers | RecordedAnswers
    part: str

    def diagnose(self) -> list[Diagnosis]:
        found = [diagnosis for catalogue in self.answers.catalogues(self.part) for diagnosis in self._of(catalogue)]
        return found or [Diagnosis(None, NOTHING_FOUND)]

    def _of(self, catalogue: Catalogue) -> Iterator[Diagnosis]:
        trials = self._try(catalogue.probes)
        wrong = [trial for trial in trials if trial.why_wrong]
        if not wrong:
            if trials and (found := self._search(trials[0].case.call.function)):
                yield Diagnosis(None, UNKNOWN, example=self._shrunk(found, None).as_example(self.code))
        elif (fault := wrong[0].fault) and fault.kind in (Kind.NOT_FOUND, Kind.NOT_ATTEMPTED, Kind.FORBIDDEN):
            yield Diagnosis(None, fault.message, example=wrong[0].as_example(self.code))
        elif remembering := self._keeps_state(trials, wrong[0], catalogue):
            yield remembering
        elif match := best_match(catalogue.mistakes, trials):
            mistake = match.mistake
            example = self._shrunk(match.agreeing[0], mistake).as_example(self.code)
            hint = mistake.hint if match.is_whole_story else f"{mistake.hint} {NOT_ALL}".strip()
            yield Diagnosis(mistake.id, mistake.message, hint, example)
        else:
            yield Diagnosis(None, UNKNOWN, example=self._shrunk(wrong[0], None).as_example(self.code))

    def _try(self, probes: list[Case]) -> list[Trial]:
        """Hangs are dear, so after two the probes on which a known mistake would hang are passed over."""
        trials: list[Trial] = []
        hangs = 0
        for probe in probes:
            if hangs >= 2 and any(HUNG in ways for ways in probe.mistakes.values()):
                continue
            trial = Trial.run(self.code, probe)
            if self.code.budget.spent:
                break
            trials.append(trial)
            hangs += trial.answer == HUNG
            if hangs == MAX_HANGS or (trial.fault and trial.fault.kind in (Kind.NOT_FOUND, Kind.FORBIDDEN)):
                break
        return trials

    def _keeps_state(self, trials: list[Trial], wrong: Trial, catalogue: Catalogue) -> Diagnosis | None:
        """Whether the first wrong answer is right in a fresh process, and wrong again after another call."""
        if wrong is trials[0] or wrong.answer == HUNG:
            return None
        self.code.stop()
        if Trial.run(self.code, wrong.case).why_wrong:
            return None
        earlier = next(index for index, trial in enumerate(trials) if trial is wrong)
        again = wrong
        before = ""
        for first in [wrong, *trials[:earlier][::-1][:4]]:
            self.code.stop()
            Trial.run(self.code, first.case)
            if (second := Trial.run(self.code, wrong.case)).why_wrong and not self.code.budget.spent:
                again, before = second, f"{first.case.call}; "
                break
        example = again.as_example(self.code, before)
        known = next((mistake for mistake in catalogue.mistakes if mistake.remembers), None)
        return (
            Diagnosis(known.id, known.message, known.hint, example)
            if known
            else Diagnosis(None, KEEPS_STATE, "", example)
        )

    def _search(self, function: str) -> Trial | None:
        if isinstance(self.answers, RecordedAnswers):
            return None
        oracle = self.answers.oracle(self.part, function)
        trials = (
            Trial.run(self.code, oracle.case(given))
            for given in self.answers.fresh_inputs(oracle, FURTHER_INPUTS, "more")
        )
        found = next((trial for trial in trials if trial.why_wrong), None)
        return None if self.code.budget.spent else found

    def _shrunk(self, trial: Trial, mistake: KnownMistake | None) -> Trial:
        """The smallest input that fails in the same way. A kit has no key with which to judge new inputs."""
        answers = self.answers
        if isinstance(answers, RecordedAnswers) or (trial.fault and not trial.fault.exception) or trial.answer == HUNG:
            return trial
        oracle = answers.oracle(self.part, trial.case.call.function)
        if not oracle.key.allows and len(str(trial.case.call)) <= MAX_EXAMPLE_CHARACTERS // 4:
            return trial  # with nothing to say which inputs are fair, small enough is better than smallest
        implementation = next((known for known in oracle.key.mistakes if mistake and known.id == mistake.id), None)

        def still_fails(arguments: Arguments) -> Trial | None:
            try:
                if self.code.budget.spent or not oracle.allows(arguments):
                    return None
                case = oracle.case(arguments)
            except Exception:  # a key need not cope with every shrunk input
                return None
            smaller = Trial.run(self.code, case)
            alike = smaller.answer == trial.answer if is_raised(trial.answer) else not smaller.fault
            if not smaller.why_wrong or not alike or answers.is_hidden(case.call):
                return None
            try:
                as_named = not implementation or among(smaller.answer, oracle.wrong_answers(implementation, case.call))
            except TooManyWays:
                return None
            return smaller if as_named else None

        return shrink(oracle.arguments(trial.case.call), still_fails) or trial
