"""`grader validate`."""

import importlib.util
import math
from typing import TYPE_CHECKING, Annotated

import typer

from grader.cli.options import CourseFolder, Homework, cores
from grader.errors import UserError

if TYPE_CHECKING:
    from grader.authoring.mutation.run import Tally
    from grader.authoring.validation.run import Verdict

app = typer.Typer()


@app.command()
def validate(
    homework: Homework,
    mutate: Annotated[
        bool, typer.Option("--mutate", help="Also try small changes to the model answer, and show those that pass.")
    ] = False,
    course: CourseFolder = None,
) -> None:
    """Test the tests: every right answer must pass, and no wrong one."""
    from grader.authoring.validation import run
    from grader.cli.console import say
    from grader.course import Course

    assignment = Course.find(course).assignment(homework)
    if mutate and not importlib.util.find_spec("mutmut"):
        raise UserError(
            "--mutate needs mutmut. Install tokengrade with its extra `mutate`: python -m pip install 'mutmut==3.10.*'"
        )
    verdict = run.validate(assignment, cores())
    _say_verdict(verdict)
    count = len(verdict.problems)
    if mutate and not verdict.model_is_sound:
        say("skip  mutants: the model answer must pass first", "yellow")
    elif mutate:
        from grader.authoring.mutation import run as mutation

        tally = mutation.mutate(assignment, cores())
        _say_tally(tally)
        count += not tally.is_enough
    if count:
        say(f"{assignment.name} is not valid: {count} problem{'s' * (count > 1)}.", "bold red")
        raise typer.Exit(1)
    say(f"{assignment.name} is valid: {assignment.points:g} points.", "bold green")


def _say_verdict(verdict: "Verdict") -> None:
    from grader.authoring.validation.checks import NOTHING_TO_CHECK, Check
    from grader.cli.console import say

    if verdict.unconfined_because:
        say(f"The course's own answers ran unconfined, since {verdict.unconfined_because}", "yellow")
    for check in Check:
        messages = [problem.message for problem in verdict.problems if problem.check is check]
        count = f" ({verdict.counts[check]})" if verdict.counts.get(check) else ""
        if check in verdict.not_checked:
            say(f"skip  {check.value}: {verdict.not_checked[check]}", "yellow")
        elif not messages and check in NOTHING_TO_CHECK and not verdict.counts.get(check):
            say(f"n/a   {check.value}: {NOTHING_TO_CHECK[check]}", "yellow")
        else:
            _say_check(not messages, f"{check.value}{count}")
        for message in messages:
            say(f"      - {message}")
        if check is Check.MISTAKES and verdict.retired:
            say(f"      Retired, since they change no answer under these options: {', '.join(verdict.retired)}.")
    for caution in verdict.cautions:
        say(f"warning: {caution}", "yellow")


def _say_tally(tally: "Tally") -> None:
    from grader.authoring.mutation.run import ENOUGH
    from grader.cli.console import say

    for survivor in sorted(tally.survivors, key=lambda survivor: bool(survivor.witness)):
        if survivor.witness:
            say(f"\nThis mutant is wrong, but passes. A case in {survivor.part} would catch it:", "red")
            say(f"{survivor.witness}\n{survivor.why}")
        else:
            say("\nThis mutant passes, and no input was found on which it is wrong:")
        for line in survivor.diff.splitlines():
            say(f"  {line}", {"-": "red", "+": "green"}.get(line[:1]))
    say()
    if not tally.is_measured:
        why = "no key generates inputs to try the survivors on"
        say(f"skip  the share of wrong mutants: {tally.caught} of all {tally.made} are caught, but {why}", "yellow")
        return
    _say_check(tally.is_enough, f"at least {ENOUGH:.0%} of the mutants that change behaviour are caught")
    share, alike = math.floor(1000 * tally.share) / 10, tally.made - tally.wrong
    say(f"      {tally.caught} of {tally.wrong} ({share:g}%); {alike} more were wrong on no input that was tried.")
    if tally.unsearched:
        say(f"      That may flatter the tests: no key generates inputs for {', '.join(tally.unsearched)}.", "yellow")


def _say_check(passed: bool, claim: str) -> None:
    from grader.cli.console import say

    say(f"{'ok' if passed else 'FAIL':4}  {claim}", None if passed else "red")
