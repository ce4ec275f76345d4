"""What a report says and in which order, whether as a page or as text."""

from collections.abc import Hashable
from dataclasses import dataclass, replace

from grader.report.points import part_scores
from grader.report.wording import MEANINGS
from grader.result import Exhibit, Failure, Kind, Outcome, PartResult, Result

UNWRITTEN = (Kind.NOT_ATTEMPTED, Kind.NOT_FOUND)


@dataclass(slots=True)
class SharedFailure:
    """Tests that failed in one and the same way. The first of them stands for all."""

    failure: Failure
    tests: list[Outcome]

    @property
    def lost(self) -> float:
        return sum(test.max_score - test.score for test in self.tests)

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(test.name for test in self.tests))

    @property
    def message(self) -> str:
        return self.failure.message or MEANINGS[self.failure.kind]

    @property
    def unwritten(self) -> bool:
        return self.failure.kind in UNWRITTEN


@dataclass(slots=True)
class PartOutline:
    """One part of the homework."""

    part: PartResult
    score: float | None
    problems: list[SharedFailure]
    passed: list[Outcome]
    hidden: list[Outcome]  # failed tests of which only the topic, the points and the kind of failure are shown
    exhibits: list[Exhibit]
    failed: int
    unwritten: bool  # every test failed for want of the function, so one line says it all

    @property
    def lost(self) -> float:
        return 0 if self.score is None else self.part.max_score - self.score

    @property
    def broken(self) -> bool:
        """Whether a function is there but could not be defined, as after a syntax error."""
        return any(problem.failure.kind is Kind.NOT_FOUND and problem.failure.traceback for problem in self.problems)


@dataclass(frozen=True, slots=True)
class Advice:
    part: PartResult
    message: str
    hint: str = ""


def sections(result: Result, *, for_staff: bool = False) -> list[PartOutline]:
    scores = part_scores(result)
    return [_section(part, scores.get(part.name), for_staff) for part in result.parts]


def first_to_fix(outline: list[PartOutline]) -> Advice | None:
    """Code that does not load comes first, then work begun, the best explained and costliest. Extra credit is last."""

    def urgency(section: PartOutline) -> tuple[bool, int, float]:
        explained = any(diagnosis.id for diagnosis in section.part.diagnoses)
        stage = 0 if section.broken else 3 if section.unwritten else 1 if explained else 2
        return section.part.extra_credit, stage, 0 if section.unwritten else -section.lost

    section = min((section for section in outline if section.failed), key=urgency, default=None)
    if section is None:
        return None
    part = section.part
    if part.diagnoses:
        diagnosis = min(part.diagnoses, key=lambda diagnosis: diagnosis.id is None)
        example = diagnosis.example
        if diagnosis.id is None and example and example.message:
            where = f" That is for `{example.input}`." if example.input else ""
            return Advice(part, example.message + where, diagnosis.hint)
        return Advice(part, diagnosis.message, diagnosis.hint)
    if section.problems:
        return Advice(part, section.problems[0].message)
    topic = max(section.hidden, key=lambda test: test.max_score - test.score).name
    return Advice(part, f"The hidden test “{topic}” fails.", "Read the handout on that, and try inputs of your own.")


def _section(part: PartResult, score: float | None, for_staff: bool) -> PartOutline:
    problems: dict[Hashable, SharedFailure] = {}
    passed, hidden = [], []
    for test in sorted(part.tests, key=lambda test: test.hidden != for_staff):
        if test.failure is None:
            passed.append(test)
        elif test.hidden and not for_staff:
            hidden.append(test)
        else:
            problems.setdefault(_way_of_failing(test, test.failure), SharedFailure(test.failure, [])).tests.append(test)
    failures = [test.failure for test in part.tests if test.failure]
    missing = sum(failure.kind in UNWRITTEN for failure in failures)
    unwritten = 0 < missing == len(part.tests) and not part.diagnoses
    shown = [SharedFailure(failures[0], hidden)] if unwritten and not problems else list(problems.values())
    shown.sort(key=lambda problem: (problem.tests[0].hidden != for_staff, -problem.lost))  # staff come for the hidden
    hidden.sort(key=lambda test: test.score - test.max_score)
    exhibits = [
        replace(exhibit, title=f"{exhibit.title} (hidden test)") if test.hidden else exhibit
        for test in part.tests
        for exhibit in test.exhibits
    ]
    return PartOutline(part, score, shown, passed, hidden, exhibits, len(failures), unwritten)


def _way_of_failing(test: Outcome, failure: Failure) -> Hashable:
    if failure.kind is Kind.WRONG:
        return id(test)  # each wrong answer teaches something of its own
    return failure.kind, failure.message, failure.traceback
