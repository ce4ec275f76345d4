"""Inputs on which to try a mutant that passes the tests."""

import contextlib
from random import Random
from typing import Any

from grader.authoring.answers import texts_in
from grader.suite import Case
from grader.suite.course_answers import CourseAnswers
from grader.suite.key import Arguments
from grader.suite.oracle import Oracle

GENERATED = 1_000  # for each function
VARIED = 3_000


def search_cases(answers: CourseAnswers, oracle: Oracle) -> list[Case]:
    """A generator shares its author's blind spots with the tests, so its inputs are also varied at random."""
    inputs = [*oracle.key.probes, *answers.fresh_inputs(oracle, GENERATED, "mutants")]
    if oracle.key.allows and inputs:  # or nothing would say which variations are fair
        rng = Random(oracle.name)
        alphabet = "".join(sorted({character for text in texts_in(inputs) for character in text}))
        inputs += [_varied_mapping(rng.choice(inputs), rng, alphabet) for _ in range(VARIED)]
    cases = []
    for arguments in {repr(arguments): arguments for arguments in inputs}.values():
        with contextlib.suppress(Exception):  # a key need not cope with every variation
            cases += [oracle.case(arguments)] if oracle.allows(arguments) else []
    return cases


def _varied_mapping(mapping: Arguments, rng: Random, alphabet: str) -> Arguments:
    name = rng.choice(list(mapping)) if mapping else None
    return {key: _varied(value, rng, alphabet) if key == name else value for key, value in mapping.items()}


def _varied(value: Any, rng: Random, alphabet: str) -> Any:
    """With one item dropped, doubled or changed."""
    if isinstance(value, dict):
        return _varied_mapping(value, rng, alphabet)
    if type(value) is int:
        return value + rng.choice([-1, 1])
    if not isinstance(value, str | list) or not value:
        return value
    at = rng.randrange(len(value))
    item: Any = value[at : at + 1]
    if isinstance(value, str):
        changes = [item.swapcase(), rng.choice(alphabet), item + rng.choice(alphabet)]
    else:
        changes = [[_varied(item[0], rng, alphabet)]] * 3
    replacement: Any = rng.choice([item[:0], item * 2, *changes])
    return value[:at] + replacement + value[at + 1 :]
