"""A suite as it came, with all that can be settled before any hand-in is graded."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.authoring.adoption.answers import as_a_hand_in, read_solution
from grader.authoring.adoption.broken import Files
from grader.authoring.adoption.hand_in import HandInFiles
from grader.authoring.adoption.libraries import listed_libraries
from grader.authoring.adoption.scripts import find_script, read_script
from grader.authoring.adoption.test_files import TestFiles, locate_tests, runner_written_for
from grader.boundary.source import read_python
from grader.boundary.statements import parse
from grader.errors import UserError
from grader.intake.junk import is_junk
from grader.own_runner import MAX_SECONDS, Command, OwnRun, run_suite, standard_command


@dataclass(frozen=True)
class AdoptionOptions:
    """What the instructor said."""

    hand_in: Sequence[str] = ()
    solution: Path | None = None
    tests: Path | None = None
    leave_out_steps: bool = False


@dataclass(frozen=True)
class SuiteLayout:
    suite: Path  # a private copy
    tests: TestFiles
    places: dict[str, str]  # by its name in a hand-in, each file's place in the suite
    solution: Files | None
    command: Command
    runner: str
    visibility: str | None
    other_steps: list[str]  # that the judge will not carry out

    def run(self, hand_in: Files, seconds: float = MAX_SECONDS) -> OwnRun:
        return run_suite(self.suite, self.command, hand_in, self.places, seconds)


def read_layout(source: Path, suite: Path, options: AdoptionOptions) -> SuiteLayout:
    """Copies the instructor's folder `source` to `suite`, and from then on works on the copy."""
    given_tests = _within(source, options.tests) if options.tests else None
    shutil.copytree(source, suite, ignore=_leftovers, ignore_dangling_symlinks=True, copy_function=shutil.copyfile)
    script = read_script(suite)
    for name, place in script.own_copies:
        (suite / place).parent.mkdir(parents=True, exist_ok=True)
        (suite / place).write_bytes((suite / name).read_bytes())

    # Even with nothing handed in, a runner shows where it looks for tests.
    seen = run_suite(suite, script.runner, {}, {}) if script.runner else OwnRun()
    tests = locate_tests(suite, given_tests, seen)
    _check_tests(suite, tests)
    hand_in = HandInFiles(suite, tests, script, listed_libraries(suite))
    places = hand_in.settle(options.hand_in, as_a_hand_in(options.solution, tests.names))
    solution = read_solution(options.solution, suite, places, tests.names) if options.solution else None
    if script.runner and not seen.runner:
        seen = _seen_with(solution, suite, script.runner, places, seen)
        tests = locate_tests(suite, given_tests, seen)

    runner = seen.runner or runner_written_for(suite, tests)
    command = script.runner or standard_command(runner, tests.folder, tests.pattern)
    steps = [*script.other_steps, *(f"{command.arguments[0]}: JSONTestRunner's {name}" for name in seen.options)]
    return SuiteLayout(suite, tests, places, solution, command, runner, seen.visibility, steps)


def _check_tests(suite: Path, tests: TestFiles) -> None:
    """Before anything is asked about the hand-in: these would make the question a false one."""
    for folder in (suite / tests.folder, *(suite / tests.folder).parents):
        if folder != suite and folder.is_relative_to(suite) and find_script(folder) and not find_script(suite):
            raise UserError(f"These tests are run by {find_script(folder)}. Give its folder: --from {folder}")
    for name in tests.names:
        try:
            parse(read_python(suite / name), suite / name)
        except UserError as error:
            raise UserError(f"{error}\nMend that file of tests, move it away, or choose others with --tests.") from None


def _seen_with(solution: Files | None, suite: Path, command: Command, places: dict[str, str], blank: OwnRun) -> OwnRun:
    """For a runner that does not get as far as its tests without a hand-in."""
    seen = run_suite(suite, command, solution, places) if solution else blank
    if not seen.runner:
        advice = "Only those can be adopted." if solution else "If it needs a hand-in, give one with --solution PATH."
        raise UserError(
            f"`python {' '.join(command.arguments)}` ran no pytest or unittest tests. {advice} It ended with:\n"
            f"{seen.trouble()}"
        )
    return seen


def _within(source: Path, tests: Path) -> str:
    for path in (source / tests, tests):
        if path.exists() and path.resolve().is_relative_to(source.resolve()):
            return path.resolve().relative_to(source.resolve()).as_posix()
    raise UserError(f"--tests {tests}: there is no such folder or file within {source}.")


def _leftovers(folder: str, names: list[str]) -> list[str]:
    """Caches, hidden files, environments, and the course itself if it lies within the suite."""
    marks = ("pyvenv.cfg", "conda-meta", "course.yaml")
    junk = [name for name in names if is_junk(name) and name != "nltk_data"]
    return junk + [name for name in names if any(Path(folder, name, mark).exists() for mark in marks)]
