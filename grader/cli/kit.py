"""`grader kit`."""

from pathlib import Path
from typing import Annotated

import typer

from grader.cli.options import CourseFolder, Homework, cores

app = typer.Typer()


@app.command()
def kit(
    homework: Homework,
    out: Annotated[Path, typer.Option("--out", "-o", metavar="DIR", help="A new or empty folder, or FILE.zip.")],
    course: CourseFolder = None,
) -> None:
    """Write what students get: handout, starter, public tests and the means to run them."""
    from grader.authoring.validation.gate import refuse_misgrading
    from grader.cli.console import say
    from grader.course import Course
    from grader.kit.build import build_kit
    from grader.kit.target import refuse_foreign_target

    assignment = Course.find(course).assignment(homework)
    refuse_foreign_target(out)  # before the slow steps
    for remark in [*refuse_misgrading(assignment, cores()), *build_kit(assignment, out)]:
        say(remark, "yellow")
    say(f"The kit of {assignment.name} is in {out}: {', '.join(assignment.parts)}; {assignment.points:g} points.")
    say("Students start from its README.md.")
