"""One more case: what the key says of it, what it would catch, and adding it."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import get_args

from grader.authoring import case_text
from grader.authoring.answers import Bench, folder_answer, in_place_of_model, parts_defined
from grader.authoring.new_assignment import TEMPLATE
from grader.authoring.validation.wrong_answers import loses_points
from grader.course.assignment import Portion
from grader.errors import UserError
from grader.files import write_atomically
from grader.judge.diagnosis.trial import Trial
from grader.result import Outcome
from grader.suite import Case, same
from grader.suite.case_file import read_cases
from grader.suite.key import TooManyWays
from grader.suite.oracle import Oracle


@dataclass(frozen=True)
class Request:
    part: str
    portion: Portion
    input: str
    function: str | None = None
    topic: str = ""
    expected: str | None = None


@dataclass(frozen=True)
class Proposal:
    case: Case
    path: Path
    entry: dict[str, str]  # each value as YAML
    is_decided: bool  # by the handout, as the key's `allows` has it
    catches: list[str]  # known mistakes
    first_to_catch: list[str]  # those that lost no points before
    first_in_public: list[str]  # those that only hidden tests caught before

    def add(self) -> None:
        if not self.path.exists():  # then no suite reads it, or collecting would have failed
            suite = self.path.with_name(f"test_{self.path.stem}_cases.py")
            if suite.exists():
                raise UserError(f"No suite reads {self.path}, and {suite} is taken. Have a suite call cases().")
            write_atomically(suite, (TEMPLATE / "public/test_commonest.py.in").read_bytes())
        write_atomically(self.path, case_text.with_entry(self.path, self.entry))


def propose(bench: Bench, request: Request) -> Proposal:
    part = request.part
    if bench.assignment.settings.adopted:
        raise UserError(f"An adopted suite has no case files. Add a test in {bench.assignment.folder / 'autograder'}.")
    if part not in bench.coded_parts:
        raise UserError(f"{part} is written work, which has no cases.")
    try:
        oracle = bench.answers.oracle(part, request.function)
    except LookupError as error:
        raise UserError(f"With --function, {error.args[0]}.") from None
    entry, case = _entry(bench, oracle, request)
    for portion in get_args(Portion):
        path = bench.answers.case_file(part, portion)
        if path.exists() and any(known.call == case.call for known in bench.answers.cases(part, portion)):
            raise UserError(f"{path} has this input already.")
    if unfair := list(_right_answers_failed(bench, part, case)):
        raise UserError("\n".join(unfair))

    right = bench.sit(part, bench.key(part))
    before = {
        mistake.id: bench.sit(part, bench.key(part, mistake))
        for mistake in oracle.key.mistakes
        if Trial.run(bench.key(part, mistake), case).why_wrong
    }
    first = [name for name, outcomes in before.items() if not loses_points(outcomes, right)]
    unseen = [name for name, outcomes in before.items() if not loses_points(_public(outcomes), _public(right))]
    first_in_public = [name for name in unseen if name not in first and request.portion == "public"]
    path, is_decided = bench.answers.case_file(part, request.portion), oracle.allows(oracle.arguments(case.call))
    return Proposal(case, path, entry, is_decided, list(before), first, first_in_public)


def _public(outcomes: list[Outcome]) -> list[Outcome]:
    return [outcome for outcome in outcomes if not outcome.hidden]


def _entry(bench: Bench, oracle: Oracle, request: Request) -> tuple[dict[str, str], Case]:
    """The case is what its own YAML reads back as, so what is shown is what will be graded."""

    def read_back(entry: dict[str, str]) -> Case:
        text = "- " + "\n  ".join(f"{key}: {value}" for key, value in entry.items())
        oracle_for = partial(bench.answers.oracle, request.part)
        return case_text.read_text(text, "The new case", lambda file: read_cases(file, oracle_for))[0]

    given = case_text.one_line(request.input) if case_text.takes_plain_text(oracle) else request.input
    arguments = case_text.read_arguments(oracle, given)
    entry = {"topic": case_text.one_line(request.topic)} if request.topic else {}
    if len(bench.answers.oracles(request.part)) > 1:
        entry["function"] = oracle.name
    entry["input"] = case_text.one_line(case_text.input_value(oracle, arguments))
    case = read_back(entry)
    if case.call != oracle.call(arguments):
        raise UserError("This input cannot be written as YAML without changing it. Put it in a test of its own.")
    if request.expected is not None:
        is_text = isinstance(case.accepted[0], str)
        value = request.expected if is_text else case_text.read_text(request.expected, "--expected", lambda f: f.data)
        entry["expected"] = case_text.one_line(value)
        return entry, read_back(entry)
    if not case.verify and len(case.accepted) == 1:
        # Written down, it outlives a later slip in the key. Where YAML cannot hold it, the key goes on deciding.
        with contextlib.suppress(UserError, TooManyWays):
            pinned = entry | {"expected": case_text.one_line(case.accepted[0])}
            if same(read_back(pinned).accepted[0], case.accepted[0]):
                return pinned, case
    return entry, case


def _right_answers_failed(bench: Bench, part: str, case: Case) -> Iterator[str]:
    assignment = bench.assignment
    variants = [path for path in sorted(assignment.folder.glob("variants/*.py")) if part in parts_defined(bench, path)]
    answers = [in_place_of_model(assignment, f"variants/{path.name}", assignment.read(path)) for path in variants]
    for answer in [folder_answer(assignment, "model"), *answers]:
        code = bench.code(answer)
        try:
            why = Trial.run(code, case).why_wrong
        finally:
            code.stop()
        if why:
            yield f"Not added: a right answer, {answer.id}, would fail {case.call}. {why}"
