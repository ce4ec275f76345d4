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
            observe(database, found["id"], grades)


def save_column(database: Database, column: Column) -> None:
    database.delete(Column, id=column.id)
    database.insert(column)


def observe(database: Database, column: str, grades: dict[int, str]) -> None:
    """Canvas was seen to hold these grades. Whatever we sent before the one that it holds is gone from there."""
    held = {posted.student: posted.value for posted in database.select(Posted, column=column)}
    sent = sent_grades(database, column)
    for student, value in grades.items():
        ours = sent.get(student, [])
        # What a person entered is noted at each look, so that undoing an earlier look does not lose it.
        if value != held.get(student, "") or (value and value not in [grade.value for grade in ours]):
            database.insert(Posted(column, student, value))
        if arrived := [index for index, grade in enumerate(ours) if grade.value == value]:
            database.delete(Sent, column=column, student=student)
            database.insert(replace(ours[arrived[-1]], seen=True), *ours[arrived[-1] + 1 :])


def sent_grades(database: Database, column: str) -> dict[int, list[Sent]]:
    sent: dict[int, list[Sent]] = {}
    for grade in database.select(Sent, column=column):
        sent.setdefault(grade.student, []).append(grade)
    return sent


def note_sending(database: Database, column: str, grades: dict[int, str]) -> None:
    """Comes before the sending, so that a grade of ours is known for ours even if we are killed just then."""
    for student, value in grades.items():
        ours = database.select(Sent, column=column, student=student)
        if not ours or ours[-1].value != value:
            database.insert(Sent(column, student, value))


def link(database: Database, homework: Homework, columns: list[Column], wanted: str | None = None) -> Column:
    """The Canvas assignment that was asked for, or used before, or is plainly called what the homework is."""
    linked = next(iter(homework.canvas.linked), None)
    if wanted and homework.policy.canvas_id and wanted != linked:
        raise UserError(f"course.yaml gives {homework.name} the canvas_id {linked}. Change it there.")
    if id := wanted or linked:
        matches = [column for column in columns if id in (column.id, column.title, f"{column.title} ({column.id})")]
    else:
        matches = columns_called(homework.name, homework.assignment.settings.title, columns)
    if len(matches) != 1:
        known = "; ".join(f"{column.title} ({column.id})" for column in columns) or "none that are published"
        raise UserError(
            f"Which Canvas assignment is {homework.name}? Pass --canvas-id N. When last seen, Canvas had: {known}. "
            "If it is none of these, publish it and, with no token, import a fresh gradebook export: grader roster FILE"
        )
    database.delete(Link, assignment=homework.name)
    database.insert(Link(homework.name, matches[0].id))
    return matches[0]


def _number(text: str) -> float | None:
    """Canvas always writes two decimals, so any mark before the last one groups thousands."""
    return parse_number(re.sub(r"[.,\s](?=\d{3}[.,])", "", text))
