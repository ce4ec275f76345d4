"""Strength: what is wrong must lose points."""

from collections.abc import Iterator, Sequence
from typing import Any

from grader.authoring.answers import Bench, folder_answer, name_test
from grader.authoring.validation.checks import Check, Finding, Problem, Tried
from grader.judge.trusted_code import TrustedCode
from grader.result import Kind, Outcome


def check_starter(bench: Bench) -> Iterator[Problem]:
    for part in bench.judge.grade(folder_answer(bench.assignment, "starter")).parts:
        for outcome in part.tests:
            if outcome.score > 0:
                yield Problem(Check.STARTER, f"The starter earns {outcome.score:.3g} from {name_test(outcome)}.")
            elif outcome.failure and outcome.failure.kind is Kind.NOT_FOUND and not bench.judge.adopted:
                yield Problem(Check.STARTER, f"The starter lacks a stub for {part.name}: {outcome.failure.message}")


class _Nonsense(TrustedCode):
    def __init__(self, answer: Any) -> None:
        super().__init__({})
        self._answer = answer

    def call(self, name: str, args: Sequence[Any], kwargs: dict[str, Any]) -> Any:
        return self._answer


def check_nonsense(bench: Bench, part: str) -> Iterator[Problem]:
    """A stub fails any test that calls it, even one that asserts nothing. These answers do not."""
    runs = [bench.sit(part, _Nonsense(answer)) for answer in (None, ["\ufffd"])]
    for outcomes in zip(*runs, strict=True):
        if all(outcome.score > 0 for outcome in outcomes):
            message = f"{name_test(outcomes[0])} gives points to None and to nonsense. Does it assert anything?"
            yield Problem(Check.NONSENSE, message)


def check_mistakes(bench: Bench, part: str) -> Iterator[Finding]:
    bench.answers.catalogues(part)  # a fault in a key is raised here, where diagnosis would swallow it
    right = bench.sit(part, bench.key(part))
    for oracle in bench.answers.oracles(part).values():
        yield Tried(Check.MISTAKES, len(oracle.key.mistakes))
        for mistake in oracle.key.mistakes:
            result = bench.judge.grade_part(part, bench.key(part, mistake))
            named = [diagnosis.id for diagnosis in result.diagnoses if diagnosis.id]
            who = f"The known mistake {mistake.id}"
            if not loses_points(result.tests, right):
                yield Problem(
                    Check.MISTAKES, f"{who} loses no points in {part}.{_telling_input(bench, part, mistake.id)}"
                )
            elif named != [mistake.id]:
                taken = f"as {' and '.join(named)}" if named else "as no known mistake"
                advice = f"Add a probe to the key of {oracle.name} that tells it apart."
                yield Problem(Check.MISTAKES, f"{who} is diagnosed {taken}. {advice}")


def loses_points(outcomes: Sequence[Outcome], right: Sequence[Outcome]) -> bool:
    """Against the key's own marks, which may fall short in a test that is scored against gold."""
    return any(outcome.score < other.score for outcome, other in zip(outcomes, right, strict=True))


def _telling_input(bench: Bench, part: str, mistake: str) -> str:
    probes = (probe for catalogue in bench.answers.catalogues(part) for probe in catalogue.showing(mistake))
    return next((f" It goes wrong on {probe.call}." for probe in probes), "")
