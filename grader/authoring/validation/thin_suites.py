"""Hidden tests so few that a wrong answer may well pass them."""

from collections.abc import Iterator

from grader.authoring.answers import Bench, Transcript
from grader.authoring.validation.checks import Caution
from grader.report.wording import counted

ENOUGH_INPUTS = 10
ENOUGH_CHARACTERS = 5_000  # one call may carry a whole corpus


def check_depth(bench: Bench, model_run: Transcript) -> Iterator[Caution]:
    for part in bench.coded_parts:
        tests = {test.id for test in bench.judge.tests if test.part == part and test.hidden}
        inputs = {repr(each.call) for outcome, exchanges in model_run if outcome.id in tests for each in exchanges}
        if len(inputs) < ENOUGH_INPUTS and sum(map(len, inputs)) < ENOUGH_CHARACTERS:
            yield Caution(
                f"The suite of {part} is thin: its hidden tests try {counted(len(inputs), 'input')}, so a wrong answer "
                "may well get full marks. Add cases, or a topic from generated()."
            )
        for name in _unused_generators(bench, part, inputs):
            yield Caution(
                f"The key of {name} has `generate`, but no hidden test uses generated inputs, so the generator decides "
                f"no points. Add a topic from generated() to the hidden suite of {part}."
            )


def _unused_generators(bench: Bench, part: str, tried: set[str]) -> list[str]:
    has_file = bench.answers.case_file(part, "hidden").exists()
    written = bench.answers.cases(part, "hidden") if has_file else []
    generated = tried - {repr(case.call) for case in written}
    seeded = {case.call.function for case in bench.answers.hidden_cases if repr(case.call) in generated}
    return [name for name, oracle in bench.answers.oracles(part).items() if oracle.key.generate and name not in seeded]
