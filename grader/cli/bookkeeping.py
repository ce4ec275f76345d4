"""What the gradebook's commands share: their arguments, and how they tell what they did."""

from collections.abc import Iterable
from enum import Enum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from grader.cli.console import say
from grader.errors import UserError

if TYPE_CHECKING:
    from grader.actions import Done, Move
    from grader.gradebook import Gradebook
    from grader.gradebook.grade import Grade

MAX_MOVES = 30  # listed after an import


class Absent(str, Enum):
    drop = "drop"
    keep = "keep"


AbsentOption = Annotated[Absent | None, typer.Option(help="Whether students who are not listed have left the course.")]
SheetFile = Annotated[Path, typer.Argument(metavar="FILE", help="A CSV or .xlsx file.")]
Encoding = Annotated[str | None, typer.Option(metavar="NAME", help="A CSV file's legacy code page, such as cp1252.")]
Who = Annotated[str, typer.Argument(metavar="WHO", help="An id, login, e-mail, full name, group or submission.")]
Why = Annotated[str, typer.Option("--why", help="The reason, for the staff's record.")]
Points = Annotated[str, typer.Option(metavar="N", help="Points to add; negative to take off, as in --points=-3.")]
Comment = Annotated[str, typer.Option(metavar="TEXT", help="The reason. The student sees it.")]


def open_book(course: Path | None, hw: str | None = None, needs_roster: bool = True) -> tuple["Gradebook", str]:
    """The gradebook, and the homework's name as its folder spells it."""
    from grader.course import Course
    from grader.gradebook.book import FILE_NAME, Gradebook

    found = Course.find(course)
    name = found.assignment(hw).name if hw else ""
    has_history = not needs_roster and (found.root / FILE_NAME).exists()
    return Gradebook(found) if has_history else Gradebook.open(found), name


def user() -> str:
    from grader.gradebook.facts import current_user

    return current_user()


def number(text: str, option: str) -> float:
    from grader.sheets import parse_number

    if (value := parse_number(text.strip())) is None:
        raise UserError(f"{option}: “{text}” is not a number.")
    return value


def say_all(lines: Iterable[str]) -> None:
    if text := "\n".join(lines):
        say(text)


def finish(book: "Gradebook", done: "Done") -> None:
    """Says what an action did to the grades, and brings the reports up to date."""
    lines = [
        f"{move.homework}  {move.student}: {standing(move.after)} (was {standing(move.before)})" for move in done.moves
    ]
    if not lines and done.students:
        homework = done.after.homeworks[done.homeworks[0]]
        grades = [homework.grade(key) for key in sorted(done.students) if homework.roster.is_enrolled(key)]
        lines = [f"{homework.name}  {grade.student}: {standing(grade)} (as before)" for grade in grades]
    if len(lines) > MAX_MOVES:
        lines[MAX_MOVES:] = [f"... and {len(lines) - MAX_MOVES} more grades."]
    say_all([*done.remarks, *lines])
    refresh(book, done)


def refresh(book: "Gradebook", done: "Done", but: Path | None = None) -> None:
    from grader.actions import refresh_reports

    say_all(refresh_reports(book, done, but))


def say_score_moves(moves: "list[Move]") -> None:
    """A line for each submission, or for each of its students if they do not all move alike."""
    alike: dict[tuple[str, str, str], list[Move]] = {}
    for move in sorted(moves, key=lambda move: move.after.so_far - move.before.so_far):
        before, after = move.before, move.after
        text = f"{before.so_far:g} -> {after.so_far:g} ({round(after.so_far - before.so_far, 2):+g})"
        state = f", now {after.state}" if after.state is not before.state else ""
        alike.setdefault((move.homework, after.work.id if after.work else "", text + state), []).append(move)
    if moves:
        say(f"Grades that move: {len(moves)}", "bold")
    for (homework, submission, text), together in alike.items():
        names = "; ".join(str(move.student) for move in together)
        say(f"  {homework} {submission}".rstrip() + f": {text}, for {names}")


def standing(grade: "Grade") -> str:
    words = [f"{grade.score:g}" if grade.state == "graded" else str(grade.state)]
    if grade.state == "incomplete" and grade.result:
        words.append(f"{grade.so_far:g} so far")
    if grade.override:
        words.append("overridden")
    if grade.late_days != 0:
        words.append(f"late days: {'unknown' if grade.late_days is None else grade.late_days}")
    if grade.penalty:
        words.append(f"{grade.penalty:g} off")
    if grade.in_canvas:
        words.append(f"but Canvas has {grade.in_canvas}")
    return ", ".join(words)
