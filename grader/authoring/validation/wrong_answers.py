"""Strength: what is wrong must lose points."""

from collections.abc import Iterator, Sequence
from typing import Any

from grader.authoring.answers import Bench, folder_answer, name_test
from grader.authoring.validation.checks import Caution, Check, Finding, Problem, Retired, Tried
from grader.judge.trusted_code import TrustedCode
from grader.result import Kind, Outcome
from grader.suite import Mistake

_NO_PROBE = "It goes wrong on no probe either. If it has become the rule, delete it."


def check_starter(bench: Bench) -> Iterator[Finding]:
    """An adopted suite may give points for handing anything in, and keeps its own scores."""
    for part in bench.judge.grade(folder_answer(bench.assignment, "starter")).parts:
        for outcome in part.tests:
            if outcome.score > 0:
                message = f"The starter earns {outcome.score:.3g} from {name_test(outcome)}."
                yield Problem(Check.STARTER, message) if bench.has_keys else Caution(message)
            elif outcome.failure and outcome.failure.kind is Kind.NOT_FOUND and bench.has_keys:
                yield Problem(Check.STARTER, f"The starter lacks a stub for {part.name}: {outcome.failure.message}")


class _Nonsense(TrustedCode):
    def __init__(self, answer: Any) -> None:
        super().__init__({})
        self._answer = answer

    def call(self, name: str, args: Sequence[Any], kwargs: dict[str, Any], then: Sequence[Any] = ()) -> Any:
        return self._answer


def check_nonsense(bench: Bench, part: str) -> Iterator[Problem]:
    """A stub fails any test that calls it, even one that asserts nothing. These answers do not."""
    runs = [bench.sit(part, _Nonsense(answer)) for answer in (None, ["\ufffd"])]
    for outcomes in zip(*runs, strict=True):
        if all(outcome.score > 0 for outcome in outcomes):
            message = f"{name_test(outcomes[0])} gives points to None and to nonsense. Does it assert anything?"
            yield Problem(Check.NONSENSE, message)


def check_mistakes(bench: Bench, part: str) -> Iterator[Finding]:
    catalogues = bench.answers.catalogues(part)  # a fault in a key is raised here, where diagnosis would swallow it
    right = bench.sit(part, bench.key(part))
    for oracle, catalogue in zip(bench.answers.oracles(part).values(), catalogues, strict=True):
        for mistake in oracle.key.mistakes:
            forms = [switch.form for switch in catalogue.switches if switch.mistake == mistake.id]
            free = [form for form in forms or [0] if _is_free(bench, part, mistake, form, right)]
            if free and not forms and not mistake.solve and bench.assignment.settings.options:
                yield Retired(mistake.id)
                continue
            yield Tried(Check.MISTAKES, 1)
            who = f"The known mistake {mistake.id}"
            if free:
                which = f" in form {', '.join(str(form + 1) for form in free)}" if len(free) < len(forms) else ""
                example = next(
                    (f"It goes wrong on {probe.call}." for probe in catalogue.showing(mistake.id)), _NO_PROBE
                )
                yield Problem(Check.MISTAKES, f"{who}{which} loses no points in {part}. {example}")
                continue
            code = TrustedCode(bench.answers.oracles(part), mistake, min(forms, default=0))
            named = [diagnosis.id for diagnosis in bench.judge.grade_part(part, code).diagnoses if diagnosis.id]
            if named != [mistake.id]:
                taken = f"as {' and '.join(named)}" if named else "as no known mistake"
                advice = f"Add a probe to the key of {oracle.name} that tells it apart."
                yield Problem(Check.MISTAKES, f"{who} is diagnosed {taken}. {advice}", is_about_scores=False)


def _is_free(bench: Bench, part: str, mistake: Mistake, form: int, right: Sequence[Outcome]) -> bool:
    return not loses_points(bench.sit(part, TrustedCode(bench.answers.oracles(part), mistake, form)), right)


def loses_points(outcomes: Sequence[Outcome], right: Sequence[Outcome]) -> bool:
    """Against the key's own marks, which may fall short in a test that is scored against gold."""
    return any(outcome.score < other.score for outcome, other in zip(outcomes, right, strict=True))
