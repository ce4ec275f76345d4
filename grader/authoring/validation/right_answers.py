"""Fairness: what is right must get full marks."""

import math
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from grader.authoring.answers import (
    Bench,
    all_outcomes,
    cause,
    failures,
    folder_answer,
    in_place_of_model,
    name_test,
    open_bench,
    parts_defined,
)
from grader.authoring.validation.checks import Check, Problem
from grader.course import Assignment
from grader.judge.diagnosis.diagnose import Diagnoser
from grader.sandbox.budget import Budget
from grader.submission import Submission

LIMIT_SHARE = 0.25
OTHER_WAYS = (1, -1)


def check_variant(bench: Bench, path: Path) -> Iterator[Problem]:
    name = f"variants/{path.name}"
    variant = in_place_of_model(bench.assignment, name, bench.assignment.read(path))
    if not bench.has_keys:
        yield from (
            Problem(Check.VARIANTS, f"{name} fails {failure}") for failure in failures(all_outcomes(bench, variant))
        )
        return
    parts = parts_defined(bench, path)
    every_function = {name for part in bench.assignment.settings.parts.values() for name in part.functions}
    if not parts and not any(function.encode() in path.read_bytes() for function in every_function):
        yield Problem(Check.VARIANTS, f"{name} defines none of the homework's functions.")
    for part in parts:
        failed = failures(bench.judge.grade_part(part, bench.code(variant)).tests)
        yield from (Problem(Check.VARIANTS, f"{name} fails {failure}") for failure in failed)
        if not failed:
            yield from check_undiagnosed(bench, part, variant, Check.VARIANTS)


def check_undiagnosed(bench: Bench, part: str, answer: Submission, check: Check) -> Iterator[Problem]:
    """Probes and generated inputs reach further than the tests do, and a key must be fair on them too."""
    code = bench.code(answer)
    seconds = bench.assignment.settings.limits.diagnosis_seconds
    code.budget, code.forbid = (
        Budget(bench.assignment.settings.limits.call_seconds, total=seconds),
        bench.assignment.parts[part].forbid,
    )
    try:
        diagnoses = Diagnoser(code, bench.answers, part).diagnose()
    finally:
        code.stop()
    for diagnosis in diagnoses:
        if example := diagnosis.example:
            named = f" It is diagnosed as {diagnosis.id}." if diagnosis.id else ""
            advice = "If both are right, make the key accept both, or have its `allows` refuse this input."
            message = f"{answer.id} and the key of {part} differ on {example.input}: {example.message}{named} {advice}"
            yield Problem(check, message)


def check_open_choices(bench: Bench, part: str) -> Iterator[Problem]:
    """The key sits the tests with its ties broken in other ways."""
    usual = bench.sit(part, bench.key(part))
    unfair = {
        other.id: other
        for way in OTHER_WAYS
        for first, other in zip(usual, bench.sit(part, bench.key(part, way=way)), strict=True)
        if first.passed and other.failure
    }
    for outcome in unfair.values():
        message = f"{name_test(outcome)} demands one of the key's any_of choices, such as a tie-break: {cause(outcome)}"
        yield Problem(Check.KEYS, message)


def check_limits(assignment: Assignment) -> Iterator[Problem]:
    """A student's right answer may be several times slower than the model, and so may the grading machine."""
    limits = assignment.settings.limits
    scaled = {
        name: math.ceil(value * LIMIT_SHARE) if name == "memory_mb" else value * LIMIT_SHARE
        for name, value in limits.model_dump().items()
        if name not in ("output_characters", "diagnosis_seconds")
    }
    settings = assignment.settings.model_copy(update={"limits": limits.model_copy(update=scaled)})
    with open_bench(replace(assignment, settings=settings), diagnose="never") as bench:
        excused = {test.id for test in bench.judge.tests if test.model_may_fail}
        outcomes = all_outcomes(bench, folder_answer(assignment, "model"))
    failed = failures([outcome for outcome in outcomes if outcome.id not in excused])
    advice = "Make the test smaller, or raise `limits` in assignment.yaml."
    for failure in failed:
        yield Problem(Check.LIMITS, f"With a quarter of each limit, the model answer fails {failure} {advice}")
