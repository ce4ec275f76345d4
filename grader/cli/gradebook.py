"""The roster, the groups, written marks, and where the class stands."""

from collections import Counter
from collections.abc import Iterable
from enum import Enum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from grader.cli.console import say
from grader.cli.options import CourseFolder, Homework
from grader.errors import UserError

if TYPE_CHECKING:
    from grader.gradebook import Gradebook
    from grader.gradebook.facts import Move
    from grader.gradebook.homework import Grade

app = typer.Typer()
PANEL = "Gradebook"


class Absent(str, Enum):
    drop = "drop"
    keep = "keep"


SheetFile = Annotated[Path, typer.Argument(metavar="FILE", help="A CSV or .xlsx file.")]
AbsentOption = Annotated[Absent | None, typer.Option(help="Whether students who are not listed have left the course.")]


def open_book(course: Path | None, hw: str | None = None) -> tuple["Gradebook", str]:
    """The gradebook, and the homework's name as its folder spells it."""
    from grader.course import Course
    from grader.gradebook import Gradebook

    found = Course.find(course)
    name = found.assignment(hw).name if hw else ""
    return Gradebook.open(found), name


def say_all(lines: Iterable[str]) -> None:
    if text := "\n".join(lines):
        say(text)


def say_moves(moves: "list[Move]") -> None:
    from grader.gradebook.decisions import moved

    if moves:
        say(f"Scores that moved: {len(moves)}", "bold")
        say_all(f"  {move.id}: {moved(move)}" for move in sorted(moves, key=lambda move: move.after - move.before))


def standing(grade: "Grade") -> str:
    details = [grade.state if grade.state != "graded" else "", "overridden" if grade.override else ""]
    details += [f"late days: {'unknown' if grade.late_days is None else grade.late_days}"] * (grade.late_days != 0)
    details += [f"{grade.penalty:g} off"] * bool(grade.penalty)
    score = f"{grade.score:g}" if grade.state == "graded" else ""
    return ", ".join(filter(None, [score, *details]))


@app.command(rich_help_panel=PANEL)
def roster(
    file: SheetFile,
    groups: Annotated[
        tuple[str, Path] | None, typer.Option(metavar="HW FILE", help="Import that homework's groups too.")
    ] = None,
    absent: AbsentOption = None,
    course: CourseFolder = None,
) -> None:
    """Import the class from Canvas's gradebook export, or from any sheet of names and ids."""
    from grader.canvas.columns import read_columns
    from grader.course import Course
    from grader.gradebook import Gradebook, enrolment, imports

    found = Course.find(course)
    name = found.assignment(groups[0]).name if groups else ""
    sheet, rows = imports.read_roster(file)
    people = [(f"{file}, row {row.number}", person) for row, person in rows]
    database = Gradebook(found).database
    with database.transaction():
        change = enrolment.update_roster(database, people, absent.value if absent else None)
        read_columns(database, sheet, [(row, key) for (row, _), key in zip(rows, change.keys, strict=True)])
        remarks = imports.import_groups(database, name, groups[1]) if groups else []
    say(f"{len(set(change.keys))} students: {len(change.added)} new, {len(change.dropped)} dropped.")
    say_all([*(f"Dropped: {student}" for student in change.dropped), *remarks])


@app.command(rich_help_panel=PANEL)
def groups(hw: Homework, file: SheetFile, course: CourseFolder = None) -> None:
    """Import a homework's groups from Canvas's group export, in place of those it had."""
    from grader.gradebook.imports import import_groups

    book, name = open_book(course, hw)
    with book.database.transaction():
        remarks = import_groups(book.database, name, file)
    say_all(remarks)


@app.command(rich_help_panel=PANEL)
def writeups(
    hw: Homework,
    output: Annotated[Path, typer.Option("--out", "-o", metavar="FILE", help="The sheet to mark in: .xlsx or .csv.")],
    course: CourseFolder = None,
) -> None:
    """Write a sheet for marks and, next to it, a page with each written answer beside the rubric."""
    from grader.files import write_atomically
    from grader.gradebook.marking import Marking
    from grader.sheets import write_sheet

    book, name = open_book(course, hw)
    if output.exists():
        raise UserError(f"{output} exists, and may hold marks. Import it and delete it, or choose another name.")
    page = output.with_name(f"{output.name}.html")
    with book.database.transaction(writing=False):
        marking = Marking(book.database, book.term().homeworks[name])
        write_sheet(output, marking.rows())
        write_atomically(page, marking.page())
    say(f"Read the {len(marking.papers)} submissions in {page} and fill in {output}.")
    say(f"Then: grader marks {name} {output}")


@app.command(rich_help_panel=PANEL)
def marks(
    hw: Homework,
    file: SheetFile,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Take a mark even if it was corrected since.")] = False,
    course: CourseFolder = None,
) -> None:
    """Import marks and comments from the sheet that `writeups` wrote."""
    from grader.gradebook.marking import Marking

    book, name = open_book(course, hw)
    with book.database.transaction():
        count, remarks = Marking(book.database, book.term().homeworks[name]).take(file, overwrite)
    grades = book.term().homeworks[name].grades.values()
    left = {grade.work for grade in grades if grade.result and grade.result.unmarked and not grade.override}
    say_all([*remarks, f"New marks and comments: {count}. Submissions still to mark: {len(left)}."])


@app.command(rich_help_panel=PANEL)
def status(
    hw: Homework,
    who: Annotated[str | None, typer.Argument(metavar="[WHO]", help="Show a student's or group's history.")] = None,
    course: CourseFolder = None,
) -> None:
    """Show who still needs a person, or how one student's grade came about."""
    from grader.gradebook.decisions import days_elsewhere, history

    book, name = open_book(course, hw)
    term = book.term()
    homework = term.homeworks[name]
    if not who:
        homework.require_begun()
        say_all(f"{person}: {need}" for person, need in term.attention(name))
        states = Counter(grade.state for grade in homework.grades.values())
        say(f"{name}: {', '.join(f'{count} {state}' for state, count in states.most_common())}.", "bold")
        return
    for key in homework.find(who):
        grade = homework.grades[key]
        say(f"{grade.student}: {standing(grade)}", "bold")
        lines = [grade.team, f"submission {grade.work.id}" if grade.work else "", *grade.notes]
        lines += [*history(book.database, homework, key), *days_elsewhere(book.database, key)]
        say_all(f"  {line}" for line in [*lines, term.balance(grade.student)] if line)


@app.command(rich_help_panel=PANEL)
def forget(hw: Homework, course: CourseFolder = None) -> None:
    """Start a homework's grading afresh, as after grading the wrong download. Marks and exceptions stay."""
    book, name = open_book(course, hw)
    typer.confirm(f"Every hand-in to {name} will have to be graded again. Go on?", abort=True)
    book.forget(name)
    say(f"Now: grader grade {name} DOWNLOAD -o OUT")


@app.command(rich_help_panel=PANEL)
def term(
    output: Annotated[Path, typer.Option("--out", "-o", metavar="FILE", help="A .csv or .xlsx file.")],
    course: CourseFolder = None,
) -> None:
    """Write each student's scores, late days and weighted subtotal."""
    from grader.sheets import read_sheet, write_sheet

    whole = open_book(course)[0].term()
    rows = list(whole.rows())
    if output.is_file():
        try:
            read_sheet(output, {"Out of": []}, ["Out of"])
        except UserError:
            raise UserError(f"{output} is not a term's sheet, and would be lost. Choose another name.") from None
    write_sheet(output, rows)
    say(f"{len(rows) - 1} students are in {output}.")
    if still_open := sum(row[-2] is None for row in rows):
        say(f"{still_open} have no subtotal yet. To see why: grader status HW", "yellow")
    for homework in whole.homeworks.values():
        if homework.begun and whole.weighted and homework.policy.weight is None:
            say(f"{homework.name} has no weight in course.yaml, so it is not in the subtotal.", "yellow")
        if strays := homework.ownership.stray_ids:
            say(f"{homework.name} has work with an unknown author: {', '.join(strays)}", "yellow")
