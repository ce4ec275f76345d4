"""Getting work from Canvas and grades to it."""

import importlib.util
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from grader.cli.bookkeeping import AbsentOption, open_book, say_all
from grader.cli.console import say
from grader.cli.options import CourseFolder, Homework
from grader.errors import UserError

if TYPE_CHECKING:
    from grader.canvas.plan import Plan

app = typer.Typer()
PANEL = "Canvas"
MAX_NAMES = 20

CanvasId = Annotated[str | None, typer.Option(metavar="N", help="Canvas's id of the assignment. It is remembered.")]
Zeros = Annotated[bool, typer.Option("--zeros", help="Send grades for missing and rejected work too.")]
Overwrite = Annotated[bool, typer.Option("--overwrite", help="Replace grades that somebody entered in Canvas.")]
Scale = Annotated[bool, typer.Option("--scale", help="Convert grades to the points that Canvas has.")]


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
    canvas_id: CanvasId = None,
    course: CourseFolder = None,
) -> None:
    """Write the grades and the feedback as files to upload to Canvas."""
    from grader.canvas import export
    from grader.canvas.plan import Choices

    book, name = open_book(course, hw)
    done = export.export(book, name, output, Choices(zeros, overwrite, scale, individually), canvas_id)
    _show_held(done.plan)
    steps = {
        export.GRADES: f"grades for “{done.column.title if done.column else ''}”. In Canvas: Grades > Import.",
        export.FEEDBACK: "reports. On the assignment's page: Re-Upload Submissions.",
        export.REPORTS: "reports that Canvas cannot hand back, to send some other way.",
    }
    for kind, (path, count) in done.written.items():
        say(f"{path}: {count} {steps[kind]}")
    if done.repeated:
        say("If anyone has changed grades in Canvas since the last upload, import its gradebook again, then export.")
    if export.GRADES not in done.written:
        say("No grade is to change in Canvas." if done.column else "For the grades: grader term -o FILE")
    elif book.course.settings.late and any(entry.grade.late_days != 0 for entry in done.plan.entries.values()):
        say("Lateness is charged here. Keep Canvas's own late policy off, or it will cost twice.")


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
    from grader.canvas import pull
    from grader.course import Course
    from grader.gradebook import Gradebook

    found = Course.find(course)
    name = found.assignment(hw).name
    say_all(pull.pull(Gradebook(found), name, output, canvas_id, absent.value if absent else None))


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
        + ", with the report" * bool(update.stamp)
        for update in push.updates
    )
    _show_held(push.plan)
    if not push.updates:
        return say("Nothing to send.")
    shown = "stay hidden until you post them" if push.remote.settings.get("post_manually") else "show at once"
    say(f"{len(push.updates)} students' grades in “{push.remote.column.title}” will be updated, and {shown}.")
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
