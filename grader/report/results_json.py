"""results.json, in Gradescope's schema."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Any

from grader.report import wording
from grader.report.points import out_of, part_scores, rounded_to_add_up
from grader.report.text import diagnosis_lines, exhibit_lines, failure_lines, grade_lines, note_lines
from grader.result import Diagnosis, Outcome, PartResult, Result
from grader.text import printable, shorten

Json = dict[str, Any]

# Gradescope cuts the middle out of any output of over 100,000 characters.
OUTPUT_LIMIT = 60_000
TEST_OUTPUT_LIMIT = 10_000
FORMATS = {"output_format": "text", "test_output_format": "text", "test_name_format": "text"}


def results_json(result: Result, *, resubmittable: bool = False) -> Json:
    """With `resubmittable`, all that depends on a hidden test is inside tests that the platform holds back."""
    if result.status != "graded":
        return _ungraded(result.for_student(), resubmittable)
    told = replace(result, parts=[_before_publishing(part) for part in result.parts]) if resubmittable else result
    withheld = resubmittable and not all(_is_open(test) for part in result.parts for test in part.tests)
    scores = part_scores(result)
    told_scores = part_scores(told) if resubmittable else scores
    tests = [
        test
        for part, told_part in zip(result.parts, told.parts, strict=True)
        for test in _tests(part, scores.get(part.name, 0), resubmittable, [] if told_part.diagnoses else part.diagnoses)
    ]
    total = None if withheld else result.grade
    return {
        **({} if total is None else {"score": total}),  # without it, Gradescope adds up the tests
        "output": _joined(_summary(told, told_scores, withheld), OUTPUT_LIMIT),
        **FORMATS,
        "tests": tests,
        "leaderboard": _leaderboard(result),
        "extra_data": {
            "status": result.status,
            "parts": {
                part.name: {"score": told_scores[part.name], "max_score": round(part.max_score, 2)}
                for part in told.parts
                if part.score is not None
            },
            "unmarked": [part.name for part in told.unmarked],
            "diagnoses": [_diagnosis(part, diagnosis) for part in told.parts for diagnosis in part.diagnoses],
        },
    }


def _ungraded(result: Result, resubmittable: bool) -> Json:
    lines = [*grade_lines(result), f"{wording.no_grade_heading(result)}.", result.message, *_notes(result)]
    return {
        # An error is not a zero. But Gradescope shows no output at all unless it is given a score.
        **({"score": result.grade or 0} if resubmittable or result.status == "rejected" else {}),
        "output": _joined(lines, OUTPUT_LIMIT),
        **FORMATS,
        "tests": [],
        "extra_data": {"status": result.status, "parts": {}, "unmarked": [], "diagnoses": []},
    }


def _is_open(test: Outcome) -> bool:
    return not test.hidden and test.visibility == "visible"


def _before_publishing(part: PartResult) -> PartResult:
    if part.written:
        return part
    tests = [test for test in part.tests if _is_open(test)]
    return replace(
        part,
        tests=tests,
        score=round(sum(test.score for test in tests), 2),
        max_score=sum(test.max_score for test in tests),
        # If every open test passes, the mere presence of a diagnosis would tell of a hidden failure.
        diagnoses=part.diagnoses if any(test.failure for test in tests) else [],
    )


def _rounded(part: PartResult, total: float, resubmittable: bool) -> Iterator[tuple[Outcome, float, float]]:
    """Each test with its score and its worth to two places, the scores adding up to `total`."""
    tests = sorted(part.tests, key=lambda test: not _is_open(test))  # so no open test's rounding hangs on a hidden one
    # Rounding what was earned and what was lost apart keeps a pass at full marks, and a zero at zero.
    earned = rounded_to_add_up(test.score for test in tests)
    lost = rounded_to_add_up(test.max_score - test.score for test in tests)
    if odd_cent := round(total - sum(earned), 2):
        free = [index for index, test in enumerate(tests) if earned[index] and not (resubmittable and _is_open(test))]
        if free:
            earned[free[-1]] = round(earned[free[-1]] + odd_cent, 2)
    for test, score, missed in zip(tests, earned, lost, strict=True):
        yield test, score, round(score + missed, 2)


def _tests(part: PartResult, part_score: float, resubmittable: bool, withheld_diagnoses: list[Diagnosis]) -> list[Json]:
    if part.written:
        # Every test must have a score. On Gradescope, written work is marked there, outside the autograder's points.
        if part.score is None or resubmittable:
            return []
        name = printable(f"{part.name}: {part.title}")
        return [{"name": name, "score": part_score, "max_score": part.max_score, "output": _joined([part.comment])}]
    entries = []
    for test, score, max_score in _rounded(part, part_score, resubmittable):
        entry: Json = {"score": score, "max_score": max_score}
        if test.visibility == "hidden":
            entries.append({"name": f"{part.name}: a test that is not shown", **entry, "visibility": "hidden"})
            continue
        lines = list(_test_lines(test.for_student())) if test.failure or not test.hidden else []
        if test.failure and withheld_diagnoses:
            lines += [line for diagnosis in withheld_diagnoses for line in ("", *diagnosis_lines(diagnosis))]
            withheld_diagnoses = []
        entry = {
            "name": _test_name(part.name, test.name, test.hidden),
            **entry,
            "status": "failed" if test.failure else "passed",
            "visibility": "after_published" if resubmittable and test.hidden else test.visibility,
        }
        if lines:
            entry["output"] = _joined(lines)
        if test.number:
            entry["number"] = printable(test.number)
        if test.tags:
            entry["tags"] = [printable(tag) for tag in test.tags]
        entries.append(entry)
    return entries


@lru_cache(5000)
def _test_name(part: str, name: str, hidden: bool) -> str:
    return _joined([f"{part}: {name}{' (hidden)' if hidden else ''}"], 300)


def _test_lines(test: Outcome) -> Iterator[str]:
    yield from failure_lines(test)
    for exhibit in test.exhibits:
        yield from exhibit_lines(exhibit)
    if test.printed:
        yield f"Printed:\n{test.printed}"


def _summary(result: Result, scores: dict[str, float], withheld: bool) -> Iterator[str]:
    yield from grade_lines(result)
    yield f"{'Public tests' if withheld else 'Score'}: {out_of(result.score, result.max_score)}"
    if withheld:
        yield wording.HIDDEN_TESTS_REMAIN
    for part in result.parts:
        score = wording.NOT_MARKED if part.score is None else out_of(scores[part.name], part.max_score)
        yield f"  {part.name}: {score}{' (extra credit)' if part.extra_credit else ''}"
        if part.comment:
            yield f"    {part.comment}"
    for part in result.parts:
        for diagnosis in part.diagnoses:
            yield f"\nWhat went wrong in {part.name}"
            yield from diagnosis_lines(diagnosis)
    yield from _notes(result)


def _notes(result: Result) -> Iterator[str]:
    if result.notes:
        yield "\nNotes"
    for note in result.notes:
        yield from note_lines(note)


def _diagnosis(part: PartResult, diagnosis: Diagnosis) -> Json:
    example = diagnosis.example
    texts = {
        "message": diagnosis.message,
        "hint": diagnosis.hint,
        "input": example.input if example else "",
        "got": example.got.text if example and example.got else "",
        "expected": example.expected.text if example and example.expected else "",
        "why": example.message if example else "",
    }
    return {"part": part.name, "id": diagnosis.id and printable(diagnosis.id)} | {
        key: _joined([text]) for key, text in texts.items()
    }


def _leaderboard(result: Result) -> list[Json]:
    return [
        {"name": printable(measure.name), "value": value, "order": measure.order}
        for part in result.parts
        for test in part.tests
        if test.measures and _is_open(test)
        for measure in test.for_student().measures
        for value in [_joined([measure.value], 200) if isinstance(measure.value, str) else measure.value]
        if not isinstance(value, float) or math.isfinite(value)
    ]


def _joined(lines: Iterable[str], limit: int = TEST_OUTPUT_LIMIT) -> str:
    return shorten(printable("\n".join(lines)[: limit + 1].rstrip()), limit)
