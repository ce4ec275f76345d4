"""Getting work from Canvas, and grades to it or to another platform."""

import importlib.util
from enum import Enum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from grader.cli.bookkeeping import AbsentOption, open_book, refresh, say_all
from grader.cli.console import say
from grader.cli.options import CourseFolder, Homework
from grader.errors import UserError

if TYPE_CHECKING:
    from grader.canvas.plan import Plan

app = typer.Typer()
PANEL = "Canvas"
MAX_NAMES = 20


class PlatformName(str, Enum):
    canvas = "canvas"
    moodle = "moodle"
    blackboard = "blackboard"
    brightspace = "brightspace"


CanvasId = Annotated[str | None, typer.Option(metavar="N", help="Canvas's id of the assignment. It is remembered.")]
Zeros = Annotated[bool, typer.Option("--zeros", help="Send grades for missing and rejected work too.")]
Overwrite = Annotated[bool, typer.Option("--overwrite", help="Replace grades that somebody entered in Canvas.")]
Scale = Annotated[bool, typer.Option("--scale", help="Convert grades to the points that the platform has.")]


@app.command(rich_help_panel=PANEL)
def export(
    hw: Homework,
    output: Annotated[Path, typer.Option("--out", "-o", metavar="DIR", help="Where to put the files.")],
    zeros: Zeros = False,
    overwrite: Overwrite = False,
    scale: Scale = False,
    individually: Annotated[
        bool, typer.Option("--individually", help="Canvas grades group members one by one.")
    ] = False,
    all_reports: Annotated[bool, typer.Option("--all-reports", help="Also those that went out before.")] = False,
    canvas_id: CanvasId = None,
    platform: Annotated[
        PlatformName | None, typer.Option("--for", help="Default: where the roster or the work is from.")
    ] = None,
    column: Annotated[
        str | None, typer.Option(metavar="HEADING", help="The column to fill, as the platform's export heads it.")
    ] = None,
    course: CourseFolder = None,
) -> None:
    """Write the grades and the feedback as files to upload to Canvas, Moodle, Blackboard or Brightspace."""
    from grader import actions
    from grader.canvas.plan import Choices

    book, name = open_book(course, hw)
    choices = Choices(zeros, overwrite, scale, individually, all_reports)
    done = actions.export(book, name, output, choices, canvas_id or column, platform.value if platform else None)
    _show_held(done.plan)
    say_all([*(f"{file.path}: {file.description}" for file in done.files), *done.remarks])


@app.command(rich_help_panel=PANEL)
def pull(
    hw: Homework,
    output: Annotated[Path, typer.Option("--out", "-o", metavar="FILE.zip", help="The download, for `grade`.")],
    absent: AbsentOption = None,
    canvas_id: CanvasId = None,
    course: CourseFolder = None,
) -> None:
    """Fetch the submissions, their times, the roster and the groups from Canvas."""
    _need_canvasapi()
    from grader.actions import Done
    from grader.canvas import pull
    from grader.course import Course
    from grader.gradebook import Gradebook

    found = Course.find(course)
    name = found.assignment(hw).name
    book = Gradebook(found)
    before = book.term()
    say_all(pull.pull(book, name, output, canvas_id, absent.value if absent else None))
    refresh(book, Done(book.revision, before, [name]))


@app.command(rich_help_panel=PANEL)
def push(
    hw: Homework,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")] = False,
    zeros: Zeros = False,
    overwrite: Overwrite = False,
    scale: Scale = False,
    canvas_id: CanvasId = None,
    course: CourseFolder = None,
) -> None:
    """Show what would change in Canvas, ask, then send the grades with their reports."""
    _need_canvasapi()
    from grader.canvas.plan import Choices
    from grader.canvas.push import Push

    book, name = open_book(course, hw)
    push = Push(book, name, Choices(zeros, overwrite, scale), canvas_id)
    say_all(
        f"{update.entry.grade.student}: {update.entry.old or 'no grade'} -> {update.entry.new}"
        + ", with the report" * bool(update.comments)
        for update in push.updates
    )
    _show_held(push.plan)
    if not push.updates:
        return say("Nothing to send.")
    shown = "stay hidden until you post them" if push.posts_manually else "show at once"
    say(f"{len(push.updates)} students' grades in “{'” and “'.join(push.titles)}” will be updated, and {shown}.")
    if not yes:
        typer.confirm("Send?", abort=True)
    sent = 0
    try:
        for grade, problem in push.send():
            sent += not problem
            say_all([f"{grade.student}: {problem}"] * bool(problem))
    finally:
        say(f"Sent {sent} of {len(push.updates)}." + " Push again for the rest." * (sent < len(push.updates)))
    raise typer.Exit(int(sent < len(push.updates)))


def _show_held(plan: "Plan") -> None:
    from grader.canvas.plan import held_by_reason
    from grader.report.wording import listed

    lines = []
    for reason, grades in held_by_reason(plan).items():
        lines += [f"Left out, {reason}:", *(f"  {grade.student}" for grade in grades[:MAX_NAMES])]
        lines += [f"  and {len(grades) - MAX_NAMES} more"] * (len(grades) > MAX_NAMES)
    if plan.strays:
        lines.append(f"Work with an unknown author, as `grader status` explains: {listed(plan.strays, MAX_NAMES)}")
    say_all(lines)


def _need_canvasapi() -> None:
    if not importlib.util.find_spec("canvasapi"):
        raise UserError("This needs the `canvas` extra of tokengrade, or just: pip install canvasapi")
