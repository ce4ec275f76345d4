"""`grader validate`."""

from typing import TYPE_CHECKING

import typer

from grader.cli.options import CourseFolder, Homework

if TYPE_CHECKING:
    from grader.authoring.validation.run import Verdict

app = typer.Typer()
MAX_LISTED = 12


@app.command()
def validate(homework: Homework, course: CourseFolder = None) -> None:
    """Test the tests: every right answer must pass, and no wrong one."""
    from grader.authoring.validation import run
    from grader.cli.console import say
    from grader.cli.grade import _cores
    from grader.course import Course

    assignment = Course.find(course).assignment(homework)
    verdict = run.validate(assignment, _cores())
    _say_verdict(verdict)
    if count := len(verdict.problems):
        say(f"{assignment.name} is not valid: {count} problem{'s' * (count > 1)}.", "bold red")
        raise typer.Exit(1)
    say(f"{assignment.name} is valid: {assignment.points:g} points.", "bold green")


def _say_verdict(verdict: "Verdict") -> None:
    from grader.authoring.validation.checks import Check
    from grader.cli.console import say

    if verdict.unconfined_because:
        say(f"The course's own answers ran unconfined, since {verdict.unconfined_because}", "yellow")
    for check in Check:
        messages = [problem.message for problem in verdict.problems if problem.check is check]
        count = f" ({verdict.counts[check]})" if check in verdict.counts else ""
        if check in verdict.not_checked:
            say(f"skip  {check.value}: {verdict.not_checked[check]}", "yellow")
        else:
            say(f"{'FAIL' if messages else 'ok':4}  {check.value}{count}", "red" if messages else None)
        for message in messages[:MAX_LISTED]:
            say(f"      - {message}")
        if len(messages) > MAX_LISTED:
            say(f"      ... and {len(messages) - MAX_LISTED} more")
