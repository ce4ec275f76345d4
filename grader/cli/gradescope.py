"""`grader gradescope`."""

from pathlib import Path
from typing import Annotated

import typer

from grader.cli.options import CourseFolder, Homework, cores

app = typer.Typer()


@app.command()
def gradescope(
    homework: Homework,
    out: Annotated[Path, typer.Option("--out", "-o", metavar="FILE.zip", help="The zip to write.")],
    course: CourseFolder = None,
) -> None:
    """Write the autograder to upload to Gradescope."""
    from grader.authoring.validation.gate import refuse_misgrading
    from grader.cli.console import say
    from grader.course import Course
    from grader.gradescope.build import build_autograder

    assignment = Course.find(course).assignment(homework)
    for remark in [*refuse_misgrading(assignment, cores()), *build_autograder(assignment, out)]:
        say(remark, "yellow")
    written = sum(part.points for part in assignment.parts.values() if part.written and part.mode == "on")
    say(f"Upload {out} under Configure Autograder. It holds the hidden tests, so keep it from students.")
    by_hand = f", and turn on manual grading for the other {written:g}" if written else ""
    say(f"Set the autograder's points to {assignment.points - written:g}{by_hand}.")
