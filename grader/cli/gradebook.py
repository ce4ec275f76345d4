"""The roster, the groups, written marks, and where the class stands."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from grader.cli.bookkeeping import (
    AbsentOption,
    Encoding,
    SheetFile,
    finish,
    open_book,
    refresh,
    say_all,
    standing,
    user,
)
from grader.cli.console import say
from grader.cli.options import CourseFolder, Homework

if TYPE_CHECKING:
    from datetime import tzinfo

    from grader.gradebook.history import HistoryLine

app = typer.Typer()
PANEL = "Gradebook"


@app.command(rich_help_panel=PANEL)
def roster(
    file: SheetFile,
    groups: Annotated[
        tuple[str, Path] | None, typer.Option(metavar="HW FILE", help="Import that homework's groups too.")
    ] = None,
    absent: AbsentOption = None,
    encoding: Encoding = None,
    course: CourseFolder = None,
) -> None:
    """Import the class from Canvas's gradebook export, or from any sheet of names and ids."""
    from grader import actions
    from grader.course import Course
    from grader.gradebook import Gradebook

    book = Gradebook(Course.find(course))
    done = actions.import_roster(
        book, file, by=user(), groups=groups, absent=absent.value if absent else None, encoding=encoding
    )
    finish(book, done)


@app.command(rich_help_panel=PANEL)
def groups(hw: Homework, file: SheetFile, encoding: Encoding = None, course: CourseFolder = None) -> None:
    """Import a homework's groups, for the class or for part of it."""
    from grader import actions

    book, name = open_book(course, hw)
    finish(book, actions.import_groups(book, name, file, by=user(), encoding=encoding))


@app.command(rich_help_panel=PANEL)
def writeups(
    hw: Homework,
    output: Annotated[Path, typer.Option("--out", "-o", metavar="FILE", help="The sheet to mark in: .xlsx or .csv.")],
    course: CourseFolder = None,
) -> None:
    """Write a sheet for marks and, next to it, a page with each written answer beside the rubric."""
    from grader import actions
    from grader.report.wording import counted

    book, name = open_book(course, hw)
    count = actions.marks_sheet(book, name, output)
    say(f"Read the {counted(count, 'submission')} in {output}.html and fill in {output}.")
    say(f"Then: grader marks {name} {output}")


@app.command(rich_help_panel=PANEL)
def marks(
    hw: Homework,
    file: SheetFile,
    marker: Annotated[str, typer.Option(metavar="NAME", help="Who filled it in. Default: you.")] = "",
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Take a mark even if it was changed since.")] = False,
    encoding: Encoding = None,
    course: CourseFolder = None,
) -> None:
    """Import marks and comments from the sheet that `writeups` wrote."""
    from grader import actions
    from grader.gradebook.needs import NeedKind

    book, name = open_book(course, hw)
    done = actions.import_marks(book, name, file, by=marker or user(), overwrite=overwrite, encoding=encoding)
    grades = done.after.homeworks[name].grades.values()
    left = {grade.paper for grade in grades if grade.result and grade.result.unmarked and not grade.override}
    conflicts = [item for item in done.after.attention(name) if item.kind is NeedKind.MARKS_DIFFER]
    say_all([*done.remarks, *(f"{item.who}: {item.text}" for item in conflicts)])
    say(f"Submissions still to mark: {len(left)}.")
    refresh(book, done)
    raise typer.Exit(int(done.undecided))


@app.command(rich_help_panel=PANEL)
def status(
    hw: Homework,
    who: Annotated[str | None, typer.Argument(metavar="[WHO]", help="Show a student's or group's history.")] = None,
    course: CourseFolder = None,
) -> None:
    """Show who still needs a person, or how one student's grade came about."""
    book, name = open_book(course, hw)
    homework = book.homework(name)
    term = homework.term
    if not who:
        homework.require_begun()
        say_all(f"{item.who}: {item.text}" for item in term.attention(name))
        states = Counter(grade.state for grade in homework.grades.values())
        say(f"{name}: {', '.join(f'{count} {state}' for state, count in states.most_common())}.", "bold")
        return
    for key in homework.find(who):
        grade = homework.grade(key)
        say(f"{grade.student}: {standing(grade)}", "bold")
        lines = [grade.team, f"submission {grade.work.id}" if grade.work else "", *grade.notes]
        for adjustment in grade.adjustments:
            if adjustment.diagnosis:
                lines.append(f"for {adjustment.diagnosis}: {adjustment.points:+g} “{adjustment.comment}”")
        lines += [_history_line(line, term.zone) for line in homework.history(key)]
        lines += [f"{spent.work}: {spent.days} late days" for spent in term.days_elsewhere(key)]
        say_all(f"  {line}" for line in [*lines, term.balance(grade.student)] if line)


@app.command(rich_help_panel=PANEL)
def history(
    hw: Annotated[str | None, typer.Argument(metavar="[HW]", help="Only what bears on this homework.")] = None,
    course: CourseFolder = None,
) -> None:
    """List every change to the gradebook, with the number by which to undo it."""
    from grader.gradebook.term import course_zone

    book, name = open_book(course, hw, needs_roster=False)
    say_all(_history_line(line, course_zone(book.course)) for line in book.changes(name or None))


@app.command(rich_help_panel=PANEL)
def reports(
    hw: Homework,
    out: Annotated[Path, typer.Option("--out", "-o", metavar="OUT", help="Where grades and feedback go.")],
    course: CourseFolder = None,
) -> None:
    """Write a homework's reports, grades.csv and class page from the gradebook."""
    from grader import actions

    book, name = open_book(course, hw)
    say_all([*actions.write_reports(book, name, out), f"{out} shows the grades of {name}."])


@app.command(rich_help_panel=PANEL)
def term(
    output: Annotated[Path, typer.Option("--out", "-o", metavar="FILE", help="A .csv or .xlsx file.")],
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace FILE, whatever it holds.")] = False,
    course: CourseFolder = None,
) -> None:
    """Write each student's scores, late days and weighted subtotal."""
    from grader import actions

    say_all(actions.write_term(open_book(course)[0], output, overwrite))


def _history_line(line: "HistoryLine", zone: "tzinfo") -> str:
    from grader.gradebook.late_days import in_zone

    change = line.change
    why = f": {change.why}" if change.why else ""
    undone = " (undone)" if line.undone else ""
    return f"{change.number:>3}  {in_zone(change.at, zone):%Y-%m-%d %H:%M}  {line.text}, by {change.by}{why}{undone}"
