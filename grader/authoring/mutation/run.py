"""Putting each mutant to the tests, and looking for an input that tells a survivor from the right answers."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.util import decode_source

from grader.authoring.answers import Bench, all_outcomes, in_place_of_model, open_bench
from grader.authoring.mutation.mutants import Mutant, make_mutants
from grader.authoring.mutation.search import search_cases
from grader.authoring.validation.right_answers import LIMIT_SHARE
from grader.batch.forking import JobDied, each_in_a_fork
from grader.course import Assignment
from grader.errors import UserError
from grader.judge.diagnosis.shrinking import shrink
from grader.judge.diagnosis.trial import Trial
from grader.sandbox.budget import Budget
from grader.sandbox.student_code import StudentCode
from grader.suite import Case
from grader.suite.key import Arguments

ENOUGH = 0.9


@dataclass(frozen=True)
class Survivor:
    diff: str
    part: str = ""
    witness: str = ""  # a call on which it is wrong; without one it may behave just as the model does
    why: str = ""


@dataclass(frozen=True)
class Tally:
    made: int
    survivors: list[Survivor]
    is_measured: bool  # with no input to search, nothing tells which survivors are wrong
    unsearched: list[str]  # functions whose keys generate no inputs

    @property
    def caught(self) -> int:
        return self.made - len(self.survivors)

    @property
    def wrong(self) -> int:
        """The mutants that are known to change behaviour."""
        return self.caught + sum(bool(survivor.witness) for survivor in self.survivors)

    @property
    def share(self) -> float:
        return self.caught / self.wrong if self.wrong else 1

    @property
    def is_enough(self) -> bool:
        return self.share >= ENOUGH


def mutate(assignment: Assignment, at_once: int) -> Tally:
    """The model answer must pass within LIMIT_SHARE of the limits, which is all that a mutant gets."""
    source = decode_source(assignment.read(assignment.model_answer))
    mutants = make_mutants(source)
    with open_bench(assignment, diagnose="never") as bench:
        keyed = bench.coded_parts if bench.has_keys else []
        inputs = {part: _search_inputs(bench, part, source) for part in keyed}

        def work(index: int) -> Survivor | None:
            return _try(bench, mutants[index], source, inputs)

        results = sorted(each_in_a_fork(work, range(len(mutants)), at_once), key=lambda pair: pair[0])
        oracles = [oracle for part in keyed for oracle in bench.answers.oracles(part).values()]
    survivors = []
    for index, result in results:
        if isinstance(result, JobDied):
            raise UserError(f"{result} It was trying this mutant:\n{mutants[index].diff(source)}")
        survivors += [result] if result else []
    unsearched = [oracle.name for oracle in oracles if not oracle.key.generate]
    return Tally(len(mutants), survivors, any(inputs.values()), unsearched)


def _try(bench: Bench, mutant: Mutant, original: str, inputs: dict[str, list[Case]]) -> Survivor | None:
    def reached(part: str) -> bool:
        functions = bench.answers.oracles(part)
        return mutant.reaches is None or not functions or not mutant.reaches.isdisjoint(functions)

    diff = mutant.diff(original)
    if not bench.has_keys:
        outcomes = all_outcomes(bench, in_place_of_model(bench.assignment, "mutant", mutant.source.encode()))
        return None if any(outcome.score < outcome.max_score for outcome in outcomes) else Survivor(diff)
    parts = list(filter(reached, bench.coded_parts))
    for part in parts:
        with _running(bench, part, mutant.source) as code:
            tests = [test for test in bench.judge.tests if test.part == part and test.max_score]
            if any(run.outcome.failure for run in bench.judge.run(tests, code)):
                return None
    for part in parts:
        cases = [case for case in inputs[part] if mutant.reaches is None or case.call.function in mutant.reaches]
        with _running(bench, part, mutant.source) as code:
            trials = (Trial.run(code, case) for case in cases)
            if trial := next((each for each in trials if each.why_wrong), None):
                trial = _shrunk(bench, part, trial, code, original)
                return Survivor(diff, part, str(trial.case.call), trial.why_wrong or "")
    return Survivor(diff)


@contextlib.contextmanager
def _running(bench: Bench, part: str, source: str) -> Iterator[StudentCode]:
    limits = bench.assignment.settings.limits
    code = bench.code(in_place_of_model(bench.assignment, "mutant", source.encode()))
    code.budget = Budget(limits.call_seconds * LIMIT_SHARE, for_hangs=0)
    code.forbid = bench.assignment.parts[part].forbid
    try:
        yield code
    finally:
        code.stop()


def _search_inputs(bench: Bench, part: str, model: str) -> list[Case]:
    """Inputs that the handout decides, and on which the model answer is right."""
    cases = [case for oracle in bench.answers.oracles(part).values() for case in search_cases(bench.answers, oracle)]
    with _running(bench, part, model) as code:
        return [case for case in cases if not Trial.run(code, case).why_wrong]


def _shrunk(bench: Bench, part: str, trial: Trial, code: StudentCode, model: str) -> Trial:
    oracle = bench.answers.oracle(part, trial.case.call.function)
    if not oracle.key.allows or (trial.fault and not trial.fault.exception):
        return trial
    with _running(bench, part, model) as right:

        def still_fails(arguments: Arguments) -> Trial | None:
            try:
                case = oracle.case(arguments) if oracle.allows(arguments) else None
            except Exception:  # a key need not cope with every shrunk input
                return None
            if not case or Trial.run(right, case).why_wrong:
                return None
            smaller = Trial.run(code, case)
            return smaller if smaller.why_wrong and not code.budget.spent else None

        return shrink(oracle.arguments(trial.case.call), still_fails) or trial
