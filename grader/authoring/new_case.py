"""More cases for a part: what the key says of them, what they would catch, and adding them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import get_args

from grader.authoring.answers import Bench, folder_answer, in_place_of_model, parts_defined
from grader.authoring.case_entry import NewCase, input_text, new_case
from grader.authoring.case_sources import Typed
from grader.authoring.case_text import with_entries
from grader.authoring.new_assignment import TEMPLATE
from grader.authoring.validation.wrong_answers import loses_points
from grader.course.assignment import Portion
from grader.errors import UserError
from grader.files import write_atomically
from grader.judge.diagnosis.trial import Trial
from grader.result import Outcome
from grader.suite import Case

MAX_PROBLEMS_SHOWN = 20


@dataclass(frozen=True)
class Proposal:
    cases: list[NewCase]
    repeats: list[str]  # a sentence on each case that is left out, since the part has its input
    path: Path
    content: bytes  # of that file, with the cases
    first_to_catch: list[str]  # the known mistakes that lost no points before
    first_in_public: list[str]  # those that only hidden tests caught before

    def add(self) -> None:
        if not self.path.exists():  # then no suite reads it, or collecting would have failed
            suite = self.path.with_name(f"test_{self.path.stem}_cases.py")
            if suite.exists():
                raise UserError(f"No suite reads {self.path}, and {suite} is taken. Have a suite call cases().")
            write_atomically(suite, (TEMPLATE / "public/test_commonest.py.in").read_bytes())
        write_atomically(self.path, self.content)


def parameter_names(bench: Bench, part: str) -> list[str]:
    """Those of all the part's functions. Raises UserError if it cannot have cases."""
    if not bench.has_keys:
        raise UserError(f"An adopted suite has no case files. Add a test in {bench.assignment.folder / 'autograder'}.")
    if part not in bench.coded_parts:
        raise UserError(f"{part} is written work, which has no cases.")
    return [name for oracle in bench.answers.oracles(part).values() for name in oracle.interface.parameters.names]


def propose(bench: Bench, part: str, portion: Portion, typed: Sequence[Typed]) -> Proposal:
    """Raises one UserError for all that is wrong, so that a file is added whole or not at all."""
    read, problems = _read(bench, part, typed)
    cases, repeats = _without_repeats(bench, part, read)
    if not cases and not problems:
        raise UserError(
            repeats[0] if len(repeats) == 1 else f"The part has all {len(repeats)} of these inputs already."
        )
    problems += _right_answers_failed(bench, part, cases)
    if problems:
        more = [f"And {len(problems) - MAX_PROBLEMS_SHOWN} more."] if len(problems) > MAX_PROBLEMS_SHOWN else []
        raise UserError("\n".join([*problems[:MAX_PROBLEMS_SHOWN], *more, "Nothing was added."]))

    path = bench.answers.case_file(part, portion)
    content = with_entries(path, [new.entry for new in cases], bench.assignment.read)
    first, first_in_public = _newly_caught(bench, part, [new.case for new in cases])
    return Proposal(cases, repeats, path, content, first, first_in_public if portion == "public" else [])


def _read(bench: Bench, part: str, typed: Sequence[Typed]) -> tuple[list[NewCase], list[str]]:
    cases, problems = [], []
    has_several = len(bench.answers.oracles(part)) > 1
    for each in typed:
        try:
            cases.append(new_case(each, partial(bench.answers.oracle, part), has_several))
        except UserError as error:
            problems.append(_at(each.place, str(error)))
    return cases, problems


def _without_repeats(bench: Bench, part: str, cases: list[NewCase]) -> tuple[list[NewCase], list[str]]:
    def identity(case: Case) -> tuple[str, str]:
        return case.call.function, input_text(bench.answers.oracle(part, case.call.function), case)

    holders: dict[tuple[str, str], str] = {}
    for portion in get_args(Portion):
        if (path := bench.answers.case_file(part, portion)).exists():
            holders |= {identity(case): str(path) for case in bench.answers.cases(part, portion)}
    kept, repeats = [], []
    for new in cases:
        if holder := holders.get(identity(new.case)):
            repeats.append(_at(new.place, f"{holder} has this input already."))
        else:
            holders[identity(new.case)] = new.place
            kept.append(new)
    return kept, repeats


def _right_answers_failed(bench: Bench, part: str, cases: list[NewCase]) -> Iterator[str]:
    assignment = bench.assignment
    variants = [path for path in sorted(assignment.folder.glob("variants/*.py")) if part in parts_defined(bench, path)]
    answers = [in_place_of_model(assignment, f"variants/{path.name}", assignment.read(path)) for path in variants]
    failing: dict[int, dict[str, str]] = {}  # case -> answer -> why
    for answer in [folder_answer(assignment, "model"), *answers]:
        code = bench.code(answer)
        try:
            for index, new in enumerate(cases):
                if why := Trial.run(code, new.case).why_wrong:
                    failing.setdefault(index, {})[answer.id] = why
        finally:
            code.stop()
    for index, reasons in sorted(failing.items()):
        new, why = cases[index], next(iter(reasons.values()))
        who = (
            f"A right answer, {next(iter(reasons))}," if len(reasons) == 1 else f"Right answers ({', '.join(reasons)})"
        )
        yield _at(new.place, f"{who} would fail {new.case.call}. {why}")


def _newly_caught(bench: Bench, part: str, cases: list[Case]) -> tuple[list[str], list[str]]:
    """The known mistakes that these cases catch and no test does; and those that only hidden tests do."""
    right = bench.sit(part, bench.key(part))
    first, first_in_public = [], []
    for oracle in bench.answers.oracles(part).values():
        its_cases = [case for case in cases if case.call.function == oracle.name]
        for mistake in oracle.key.mistakes:
            if any(Trial.run(bench.key(part, mistake), case).why_wrong for case in its_cases):
                before = bench.sit(part, bench.key(part, mistake))
                if not loses_points(before, right):
                    first.append(mistake.id)
                elif not loses_points(_public(before), _public(right)):
                    first_in_public.append(mistake.id)
    return first, first_in_public


def _public(outcomes: list[Outcome]) -> list[Outcome]:
    return [outcome for outcome in outcomes if not outcome.hidden]


def _at(place: str, message: str) -> str:
    """A place in the user's file takes over from the line of the YAML that was made from it."""
    return f"{place}: {message.replace(', line 1:', ':', 1)}" if place else message
