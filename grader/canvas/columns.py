"""Canvas's assignments and the grades in them: which one a homework is, and what we know that it holds."""

import re
from dataclasses import replace

from grader.errors import UserError
from grader.gradebook.database import Database
from grader.gradebook.facts import NOT_ASSIGNED, Column, Link, Posted, Sent
from grader.gradebook.homework import Homework
from grader.gradebook.imports import ASSIGNMENT_HEADING
from grader.gradebook.titles import columns_called
from grader.sheets import Row, Sheet, parse_number


def cell(value: str | float | None) -> str:
    """A grade in the one form in which grades are compared and sent."""
    number = parse_number(value) if isinstance(value, str) else value
    return f"{number:.2f}" if number is not None else str(value or "").upper()


def read_columns(database: Database, sheet: Sheet, students: list[tuple[Row, int]], course: str = "") -> None:
    """Takes note of the assignments and grades in a gradebook export."""
    numbers = {row.number for row, _ in students}
    others = [row for row in sheet.rows if row.number not in numbers and not row["ID"]]  # Points Possible is one
    for index, heading in enumerate(sheet.header.cells):
        if not (found := ASSIGNMENT_HEADING.fullmatch(heading)):
            continue
        points = next((number for row in others if (number := _number(row.at(index))) is not None), None)
        save_column(database, Column(found["id"], found["title"], points, course))
        grades = {key: cell(_number(row.at(index)) or row.at(index)) for row, key in students}
        if set(grades.values()) != {NOT_ASSIGNED}:  # as anonymous grading shows them, which excuses nobody
            held = _held(database, found["id"])
            seen = [_explained(Posted(found["id"], key, value), held.get(key)) for key, value in grades.items()]
            observe(database, found["id"], seen)


def _explained(shown: Posted, known: Posted | None) -> Posted:
    """An export has only the score after Canvas's own policies. The API may have told us what lies behind it."""
    entered = parse_number(known.value) if known else None
    if known and entered is not None and cell(entered - known.deducted) == shown.value:
        return known
    return shown


def _held(database: Database, column: str, **only: int) -> dict[int, Posted]:
    return {posted.student: replace(posted, change=0) for posted in database.select(Posted, column=column, **only)}


def save_column(database: Database, column: Column) -> None:
    database.delete(Column, id=column.id)
    database.insert(column)


def observe(database: Database, column: str, seen: list[Posted]) -> None:
    """Canvas was seen to hold these grades. Whatever we sent before the one that it holds is gone from there."""
    only = {"student": seen[0].student} if len(seen) == 1 else {}  # a push looks at each student in turn
    held, sent = _held(database, column, **only), sent_grades(database, column, **only)
    for posted in seen:
        student, value = posted.student, posted.value
        ours = sent.get(student, [])
        is_news = posted != held.get(student, Posted(column, student, ""))
        # What a person entered or cleared is noted at each look, so that undoing an earlier look does not lose it.
        if is_news or (student in held and value not in [grade.value for grade in ours]):
            database.insert(posted)
        if arrived := [index for index, grade in enumerate(ours) if grade.value == value]:
            database.delete(Sent, column=column, student=student)
            database.insert(replace(ours[arrived[-1]], seen=True), *ours[arrived[-1] + 1 :])


def sent_grades(database: Database, column: str, **only: int) -> dict[int, list[Sent]]:
    sent: dict[int, list[Sent]] = {}
    for grade in database.select(Sent, column=column, **only):
        sent.setdefault(grade.student, []).append(grade)
    return sent


def note_sending(database: Database, column: str, grades: dict[int, str]) -> None:
    """Comes before the sending, so that a grade of ours is known for ours even if we are killed just then."""
    for student, value in grades.items():
        ours = database.select(Sent, column=column, student=student)
        if not ours or ours[-1].value != value:
            database.insert(Sent(column, student, value))


def choose(homework: Homework, courses: list[list[Column]], wanted: str | None = None) -> list[Column]:
    """Of each Canvas course's assignments, the one that was asked for, or used before, or plainly has our title."""
    everywhere = [column for columns in courses for column in columns]
    settled = homework.canvas.settled
    if wanted and not _meant(wanted, everywhere):
        raise _which(homework, everywhere)
    # An id that fits nothing is a slip, or an assignment that is gone. Going by titles would hide that.
    has_lost_link = any(not _meant(id, everywhere) for id in homework.canvas.linked)
    chosen = []
    for columns in courses:
        matches = _meant(wanted, columns) if wanted else []
        fixed = [column for column in columns if column.id in settled]
        if matches and fixed and matches != fixed[:1]:
            raise UserError(f"course.yaml gives {homework.name} the canvas_id {fixed[0].id}. Change it there.")
        matches = matches or [column for id in homework.canvas.linked for column in _meant(id, columns)][:1]
        if not matches and not has_lost_link:
            matches = columns_called(homework.name, homework.assignment.settings.title, columns)
        if len(matches) != 1:
            raise _which(homework, columns)
        chosen += matches
    return chosen


def link(database: Database, homework: str, columns: list[Column]) -> None:
    """Remembers the homework's assignment in these Canvas courses."""
    for column in columns:
        for rival in database.select(Column, course=column.course):
            database.delete(Link, assignment=homework, column=rival.id)
        database.insert(Link(homework, column.id))


def _meant(text: str, columns: list[Column]) -> list[Column]:
    return [column for column in columns if text in (column.id, column.title, f"{column.title} ({column.id})")]


def _which(homework: Homework, columns: list[Column]) -> UserError:
    known = "; ".join(f"{column.title} ({column.id})" for column in columns) or "none that are published"
    return UserError(
        f"Which Canvas assignment is {homework.name}? Pass --canvas-id N. When last seen, Canvas had: {known}. "
        "If it is none of these, publish it and, with no token, import a fresh gradebook export: grader roster FILE"
    )


def _number(text: str) -> float | None:
    """Canvas always writes two decimals, so any mark before the last one groups thousands."""
    return parse_number(re.sub(r"[.,\s](?=\d{3}[.,])", "", text))
