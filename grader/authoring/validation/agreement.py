"""Every case put to the key and to the model answer, so that a change of rule shows all that it has left behind."""

import contextlib
from collections.abc import Iterator
from pathlib import Path
from typing import get_args

from grader.authoring.answers import Bench, Transcript, cause, folder_answer, name_test
from grader.authoring.validation.checks import Check, Finding, Problem, Tried
from grader.course.assignment import Portion
from grader.course.yaml_file import YamlFile
from grader.result import Kind
from grader.sandbox.process import Fault
from grader.suite import Case
from grader.suite.course_answers import file_stem
from grader.suite.key import TooManyWays
from grader.suite.student import Code
from grader.suite.values import python_text
from grader.text import shorten


def check_agreement(bench: Bench, part: str, model_run: Transcript) -> Iterator[Finding]:
    """A case's own `expected` outranks the key in grading, so the tests alone cannot show that the key is stale."""
    has_key = (bench.assignment.folder / "keys" / f"{file_stem(part)}.py").exists()
    cases = [*_written_cases(bench, part), *_probes(bench, part)]
    yield Tried(Check.AGREEMENT, len(cases) if has_key else 0)
    model = bench.code(folder_answer(bench.assignment, "model"))
    try:
        for place, case in cases:
            if dispute := _dispute(bench, part, case, model):
                yield Problem(Check.AGREEMENT, f"{place}: on {shorten(str(case.call), 160)}, {dispute}.")
    finally:
        model.stop()
    if has_key:
        yield from _tests_that_the_key_fails(bench, part, model_run, {repr(case.call) for _, case in cases})


def _written_cases(bench: Bench, part: str) -> Iterator[tuple[str, Case]]:
    for portion in get_args(Portion):
        path = bench.answers.case_file(part, portion)
        if path.exists():
            file = YamlFile(path, bench.assignment.read)
            for index, case in enumerate(bench.answers.cases(part, portion)):
                yield f"{Path(portion, path.name)}, line {file.line([index])}", case


def _probes(bench: Bench, part: str) -> Iterator[tuple[str, Case]]:
    for oracle in bench.answers.oracles(part).values():
        for arguments in oracle.key.probes:
            with contextlib.suppress(TooManyWays):
                yield f"a probe in keys/{file_stem(part)}.py", oracle.case(arguments)


def _dispute(bench: Bench, part: str, case: Case, model: Code) -> str | None:
    """What each of the three says, unless they all agree."""
    oracle = bench.answers.oracle(part, case.call.function)
    by_key = oracle.case(oracle.arguments(case.call))
    try:
        answer = model.call(*case.call)
    except Fault as fault:
        return f"the model answer fails: {shorten(fault.message, 200).rstrip('.')}"
    expected = case.accepted[0]
    if not by_key.why_wrong(answer) and not case.why_wrong(answer):
        return None
    views = [f"the model answer gives {_brief(answer)}", f"the key gives {_brief(by_key.accepted[0])}"]
    if by_key.why_wrong(expected):
        views.append(f"the case expects {_brief(expected)}")
    return ", ".join(views[:-1]) + f" and {views[-1]}"


def _tests_that_the_key_fails(bench: Bench, part: str, model_run: Transcript, seen: set[str]) -> Iterator[Problem]:
    """Tests in Python hold answers too. One that is scored against gold may give the key a part of its points."""
    passed_by_model = {
        outcome.id
        for outcome, exchanges in model_run
        if outcome.passed and any(repr(exchange.call) not in seen for exchange in exchanges)
    }
    for outcome in bench.sit(part, bench.key(part)):
        is_wrong = outcome.failure is not None and outcome.failure.kind is Kind.WRONG and not outcome.score
        if is_wrong and outcome.id in passed_by_model:
            message = f"The model answer passes {name_test(outcome)}, but the key fails it: {cause(outcome)}"
            yield Problem(Check.AGREEMENT, message)


def _brief(value: object) -> str:
    return shorten(python_text(value), 160)
