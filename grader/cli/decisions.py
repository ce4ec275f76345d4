"""Exceptions that staff settle. Each is stored with who, when and why, and can be undone."""

from collections.abc import Callable
from enum import Enum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from grader.cli.console import say
from grader.cli.gradebook import SheetFile, open_book, say_all, standing
from grader.cli.options import CourseFolder, Homework
from grader.errors import UserError

if TYPE_CHECKING:
    from grader.course.policy import LatePolicy
    from grader.gradebook import Gradebook, facts, homework

app = typer.Typer()
PANEL = "Exceptions"

Who = Annotated[str, typer.Argument(metavar="WHO", help="An id, login, e-mail, full name, group or submission.")]
Why = Annotated[str, typer.Option("--why", help="The reason, for the staff's record.")]
Days = Annotated[int | None, typer.Option(min=0, max=366, metavar="N", help="Days after the class's deadline.")]
Time = Annotated[str | None, typer.Option(metavar="TIME", help="Such as '2031-03-07 09:00', in the course's zone.")]


class Kind(str, Enum):
    extend = "extend"
    late = "late"
    override = "override"
    excuse = "excuse"
    assign = "assign"


@app.command(rich_help_panel=PANEL)
def late(
    hw: Homework, who: Who, days: Days = None, at: Time = None, why: Why = "", course: CourseFolder = None
) -> None:
    """Say how late a hand-in was, before any extension."""
    from grader.gradebook.decisions import days_or_time

    _settle(course, hw, who, "late", why, lambda homework: days_or_time(homework, days, at, "--at"))


@app.command(rich_help_panel=PANEL)
def extend(
    hw: Homework, who: Who, days: Days = None, until: Time = None, why: Why = "", course: CourseFolder = None
) -> None:
    """Give a student, and so their group, a later deadline."""
    from grader.gradebook.decisions import days_or_time

    _settle(course, hw, who, "extend", why, lambda homework: days_or_time(homework, days, until, "--until"))


@app.command(rich_help_panel=PANEL)
def override(
    hw: Homework,
    who: Who,
    grade: Annotated[str, typer.Argument(metavar="GRADE", help="In the homework's points. No penalty comes off it.")],
    why: Why,
    course: CourseFolder = None,
) -> None:
    """Set a student's or a group's grade by hand. It survives regrades."""
    from grader.gradebook.decisions import score_within

    _settle(course, hw, who, "override", why, lambda homework: score_within(homework, grade))


@app.command(rich_help_panel=PANEL)
def excuse(hw: Homework, who: Who, why: Why = "", course: CourseFolder = None) -> None:
    """Leave a homework out of a student's grade."""
    _settle(course, hw, who, "excuse", why, lambda _: "yes")


@app.command(rich_help_panel=PANEL)
def assign(
    hw: Homework,
    submission: Annotated[str, typer.Argument(metavar="SUBMISSION", help="Its id, as `status` shows it.")],
    who: Who,
    why: Why = "",
    course: CourseFolder = None,
) -> None:
    """Make a graded submission the one that counts for a student and their group."""

    def known(homework: "homework.Homework") -> str:
        if submission not in [work.id for work in homework.works]:
            raise UserError(f"The gradebook has no submission “{submission}” to {homework.name}.")
        return submission

    _settle(course, hw, who, "assign", why, known)


@app.command(rich_help_panel=PANEL)
def undo(
    kind: Annotated[Kind, typer.Argument(help="The command to undo.")],
    hw: Homework,
    who: Who,
    why: Why = "",
    course: CourseFolder = None,
) -> None:
    """Withdraw an exception. The record keeps both."""
    _settle(course, hw, who, kind.value, why, None)


@app.command(rich_help_panel=PANEL)
def late_days(file: SheetFile, course: CourseFolder = None) -> None:
    """Import the late days that students spent on work graded elsewhere."""
    from grader.gradebook.imports import import_days

    book, _ = open_book(course)
    with book.database.transaction():
        count = import_days(book.database, file, _late_policy(book), book.course.assignment_names)
    say(f"Rows imported: {count}.")


def _late_policy(book: "Gradebook") -> "LatePolicy":
    if not book.course.settings.late:
        raise UserError("course.yaml has no `late` policy, so this course counts no late days.")
    return book.course.settings.late


def _settle(
    course: Path | None,
    hw: str,
    who: str,
    kind: "facts.DecisionKind",
    why: str,
    value: "Callable[[homework.Homework], str] | None",
) -> None:
    """Records a decision, or with no value withdraws one, and shows every grade that it changes."""
    from grader.gradebook.decisions import decide, withdraw

    book, name = open_book(course, hw)
    if kind in ("late", "extend"):
        _late_policy(book)
    with book.database.transaction():
        before = book.term()
        homework = before.homeworks[name]
        students = homework.find(who)
        if value:
            decide(book.database, homework, students, kind, value(homework), why)
        else:
            withdraw(book.database, homework, students, kind, why)
        after = book.term()
    lines = []
    for each, homework in after.homeworks.items():
        for key, grade in homework.grades.items():
            old, new = standing(before.homeworks[each].grades[key]), standing(grade)
            if old != new or (each == name and key in students):
                lines.append(f"{each}  {grade.student}: {new}" + (f" (was {old})" if old != new else " (as before)"))
    say_all(lines)
