"""Corrections and exceptions. Each is stored with who, when and why, and can be undone."""

from enum import Enum
from typing import Annotated

import typer

from grader.cli.bookkeeping import Comment, Encoding, Points, SheetFile, Who, Why, finish, number, open_book, user
from grader.cli.console import say
from grader.cli.options import CourseFolder, Homework
from grader.errors import UserError

app = typer.Typer()
PANEL = "Corrections"

Days = Annotated[int | None, typer.Option(min=0, max=366, metavar="N", help="Days after the deadline.")]
Time = Annotated[str | None, typer.Option(metavar="TIME", help="Such as '2031-03-07 09:00', in the course's zone.")]
MaybeWho = Annotated[str | None, typer.Argument(metavar="[WHO]", help="A student, group or submission.")]


class Winner(str, Enum):
    canvas = "canvas"
    ours = "ours"


@app.command(rich_help_panel=PANEL)
def adjust(
    hw: Homework,
    who: MaybeWho = None,
    points: Points = "0",
    comment: Comment = "",
    line: Annotated[int | None, typer.Option(metavar="N", help="The line of code that it is about.")] = None,
    file: Annotated[str | None, typer.Option(metavar="NAME", help="That line's file. Default: the homework's.")] = None,
    diagnosis: Annotated[
        str | None, typer.Option(metavar="PART/ID", help="In the place of WHO: everyone who made this mistake.")
    ] = None,
    course: CourseFolder = None,
) -> None:
    """Add or take points, or only comment. The student sees it, and it survives regrades."""
    from grader import actions

    book, name = open_book(course, hw)
    amount = number(points, "--points")
    if who and not diagnosis:
        done = actions.adjust(book, name, who, by=user(), comment=comment, points=amount, line=line, file=file)
    elif diagnosis and not who and line is None:
        part, _, id = diagnosis.partition("/")
        done = actions.comment_on_diagnosis(book, name, part, id, by=user(), comment=comment, points=amount)
    else:
        raise UserError("Give either WHO or --diagnosis. A line needs WHO.")
    finish(book, done)


@app.command(rich_help_panel=PANEL)
def late(
    hw: Homework,
    who: Annotated[list[str] | None, typer.Argument(metavar="WHO...", help="Students, groups or submissions.")] = None,
    days: Days = None,
    at: Time = None,
    everyone: Annotated[bool, typer.Option("--all", help="Everyone whose late days are still unknown.")] = False,
    why: Why = "",
    course: CourseFolder = None,
) -> None:
    """Say how late hand-ins were, before any extension."""
    from grader import actions

    book, name = open_book(course, hw)
    unknown = [key for key, grade in book.homework(name).grades.items() if grade.late_days is None] if everyone else []
    if everyone and not unknown:
        say("Nobody's late days are unknown.")
        return
    finish(book, actions.late(book, name, [*(who or []), *unknown], by=user(), days=days, at=at, why=why))


@app.command(rich_help_panel=PANEL)
def late_days(file: SheetFile, encoding: Encoding = None, course: CourseFolder = None) -> None:
    """Import a sheet of late days: for this course's homework, or for work graded elsewhere."""
    from grader import actions

    book, _ = open_book(course)
    finish(book, actions.import_late_days(book, file, by=user(), encoding=encoding))


@app.command(rich_help_panel=PANEL)
def extend(
    hw: Homework, who: Who, days: Days = None, until: Time = None, why: Why = "", course: CourseFolder = None
) -> None:
    """Give a student, and so their group, a later deadline."""
    from grader import actions

    book, name = open_book(course, hw)
    finish(book, actions.extend(book, name, who, by=user(), days=days, until=until, why=why))


@app.command(rich_help_panel=PANEL)
def override(
    hw: Homework,
    who: Who,
    grade: Annotated[str, typer.Argument(metavar="GRADE", help="In the homework's points. No penalty comes off it.")],
    why: Why,
    course: CourseFolder = None,
) -> None:
    """Fix a grade, whatever regrades and lateness would make it. To add or take points, use `adjust`."""
    from grader import actions

    book, name = open_book(course, hw)
    finish(book, actions.override(book, name, who, grade, by=user(), why=why))


@app.command(rich_help_panel=PANEL)
def excuse(hw: Homework, who: Who, why: Why = "", course: CourseFolder = None) -> None:
    """Leave a homework out of a student's grade."""
    from grader import actions

    book, name = open_book(course, hw)
    finish(book, actions.excuse(book, name, who, by=user(), why=why))


@app.command(rich_help_panel=PANEL)
def assign(
    hw: Homework,
    submission: Annotated[str, typer.Argument(metavar="SUBMISSION", help="Its id, as `status` shows it.")],
    who: Who,
    why: Why = "",
    course: CourseFolder = None,
) -> None:
    """Make a graded submission the one that counts for a student and their group."""
    from grader import actions

    book, name = open_book(course, hw)
    finish(book, actions.assign(book, name, submission, who, by=user(), why=why))


@app.command(rich_help_panel=PANEL)
def settle(
    hw: Homework,
    who: MaybeWho = None,
    take: Annotated[Winner | None, typer.Option(help="Whose grade stands. With no WHO, in every conflict.")] = None,
    mark: Annotated[list[str] | None, typer.Option(metavar="CRITERION=POINTS", help="The mark that stands.")] = None,
    course: CourseFolder = None,
) -> None:
    """Settle a grade that was typed into Canvas, or marks on which markers differ."""
    from grader import actions

    book, name = open_book(course, hw)
    if take and not mark:
        done = actions.settle_canvas(book, name, who, by=user(), take_canvas=take is Winner.canvas)
    elif mark and who and not take:
        scores = {given.partition("=")[0].strip(): number(given.partition("=")[2], f"--mark {given}") for given in mark}
        done = actions.settle_marks(book, name, who, scores, by=user())
    else:
        raise UserError("Give either --take canvas or --take ours; or WHO and --mark CRITERION=POINTS.")
    finish(book, done)


@app.command(rich_help_panel=PANEL)
def undo(
    what: Annotated[str, typer.Argument(metavar="WHAT", help="A number from `history`, or a command's name.")],
    hw: Annotated[str | None, typer.Argument(metavar="[HW]", help="With a name: that command's homework.")] = None,
    who: MaybeWho = None,
    why: Why = "",
    course: CourseFolder = None,
) -> None:
    """Take back one change: an import, a regrade, a correction or an exception. The record keeps both."""
    from grader import actions
    from grader.gradebook.facts import ChangeKind, DecisionKind

    book, name = open_book(course, hw, needs_roster=False)
    commands = [kind.value for kind in ChangeKind if kind not in (ChangeKind.GRADE_ONE, ChangeKind.MIGRATE)]
    if what.isdecimal() and len(what) < 10 and not hw:
        change = int(what)
    elif what not in commands:
        raise UserError(f"Give a number from `grader history` alone, or one of: {', '.join(commands)}.")
    elif who and what in list(DecisionKind) and what != DecisionKind.SETTLE:
        finish(book, actions.withdraw(book, name, who, DecisionKind(what), by=user(), why=why))
        return
    else:
        change = actions.last_change(book, ChangeKind(what), name or None, who)
    done = actions.undo(book, change, by=user(), why=why)
    say(f"Undone: {book.changes(after=change - 1)[0].text}. To bring it back: grader undo {done.change}")
    finish(book, done)


@app.command(rich_help_panel=PANEL)
def forget(hw: Homework, course: CourseFolder = None) -> None:
    """Undo every download of a homework. Marks, corrections and work that came alone stay."""
    from grader import actions
    from grader.cli.bookkeeping import refresh

    book, name = open_book(course, hw)
    typer.confirm(f"Every download of {name} will have to be graded again. Go on?", abort=True)
    done = actions.forget(book, name, by=user())
    refresh(book, done)
    say(f"Now: grader grade {name} DOWNLOAD -o OUT. Or to bring them back: grader undo {done.change}")
