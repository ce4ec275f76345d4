"""Grades and feedback as files, for a TA with no token."""

import codecs
import re
from dataclasses import dataclass, field, replace
from pathlib import Path

from grader.canvas import columns, reupload
from grader.canvas.plan import Choices, Entry, Plan, hold_split_groups, make_plan
from grader.files import write_atomically
from grader.gradebook import Gradebook
from grader.gradebook.facts import Column, Posted, Sent
from grader.gradebook.feedback import for_group, for_one, has_feedback, marked_result
from grader.gradebook.grade import Grade
from grader.gradebook.handins import Work
from grader.gradebook.homework import Homework
from grader.gradebook.term import Term
from grader.report.page import render_report
from grader.sheets import Cell, write_csv

GRADES, FEEDBACK, REPORTS = "canvas-grades.csv", "canvas-feedback.zip", "reports.zip"


@dataclass
class Export:
    column: Column | None = None
    plan: Plan = field(default_factory=Plan)
    repeated: int = 0  # grades that an earlier file may have put in Canvas since we last saw it
    written: dict[str, tuple[Path, int]] = field(default_factory=dict)  # each kind of file, and how many it holds


def export(book: Gradebook, name: str, folder: Path, choices: Choices, canvas_id: str | None) -> Export:
    """A course that is not on Canvas gets only the reports."""
    database, done = book.database, Export()
    changes: list[Entry] = []
    with database.transaction():
        term = book.term()
        term.homeworks[name].require_begun()
        known = database.select(Column)
        if known or book.user_ids():
            column = done.column = columns.link(database, term.homeworks[name], known, canvas_id)
            term = book.term()  # now with those whom Canvas has excused
            unseen = {sent.student for sent in database.select(Sent, column=column.id, seen=False)}
            done.plan, changes = _changes(book, term.homeworks[name], column, choices)
            done.repeated = sum(entry.grade.student.key in unseen for entry in changes)
    feedback, reports = _feedback(book, term, term.homeworks[name])
    contents = {
        GRADES: (_grades_csv(done.column, changes) if done.column else b"", len(changes)),
        FEEDBACK: (reupload.zip_of(feedback), len(feedback)),
        REPORTS: (reupload.zip_of(reports), len(reports)),
    }
    for kind, (content, count) in contents.items():
        path = folder / f"{name}-{kind}"
        if count:
            write_atomically(path, content)
            done.written[kind] = path, count
        else:
            path.unlink(missing_ok=True)  # or last time's would be uploaded
    return done


def _changes(book: Gradebook, homework: Homework, column: Column, choices: Choices) -> tuple[Plan, list[Entry]]:
    posted = {grade.student: grade.value for grade in book.database.select(Posted, column=column.id)}
    sent = columns.sent_grades(book.database, column.id)
    plan = make_plan(homework, column, posted, sent, choices)
    if not choices.individually:
        hold_split_groups(plan, list(homework.teams.members.values()), homework)
    # An earlier file may have been uploaded since the roster was, so only a grade that never differed is left out.
    changes = [
        entry
        for key, entry in plan.entries.items()
        if {entry.old, *(grade.value for grade in sent.get(key, []))} != {entry.new}
    ]
    columns.note_sending(book.database, column.id, {entry.grade.student.key: entry.new for entry in changes})
    return plan, changes


def _grades_csv(column: Column, changes: list[Entry]) -> bytes:
    """Only the rows that are to change: to Canvas, an empty cell means "delete this grade"."""
    # Canvas goes by the id, but would skip a heading with "Final Score" or the like in it.
    title = column.title.replace("Final", "final").replace("Current", "current")
    rows: list[list[Cell]] = [["Student", "ID", "Section", f"{title} ({column.id})"]]
    rows.append(["    Points Possible", "", "", columns.cell(column.points)])
    for entry in changes:
        student = entry.grade.student
        rows.append([student.name, student.canvas_id, student.section, entry.new])
    return write_csv(rows).removeprefix(codecs.BOM_UTF8)


def _feedback(book: Gradebook, term: Term, homework: Homework) -> tuple[dict[str, bytes], dict[str, bytes]]:
    """The files that Canvas can hand back, and a page for each student whom it cannot reach."""
    readers: dict[Work, list[Grade]] = {}
    for grade in homework.grades.values():
        if grade.work and has_feedback(grade):
            readers.setdefault(grade.work, []).append(grade)
    feedback, reports = {}, {}
    for work, grades in readers.items():
        result = marked_result(book.database, homework, grades[0])
        group = homework.audience(work)  # Canvas shows it to these
        audience = {key for key in group if key in homework.grades and homework.grades[key].state != "excused"}
        # A file for the whole group waits until it can speak for all of them.
        if audience and audience <= {grade.student.key for grade in grades}:
            reader = homework.grades[min(audience)]
            alone = len(group) == 1 and not homework.lacks_groups_of(reader.student)
            shown = for_one(result, term, homework, reader) if alone else for_group(result, homework, grades)
            if file := reupload.file_for(work, shown):
                feedback[file[0]] = file[1]
                grades = [grade for grade in grades if grade.student.key not in audience]
        for grade in grades:
            student = grade.student
            label = re.sub(r"[^\w@.-]", "", student.login or student.email or student.id)
            name = f"{label}.html" if f"{label}.html" not in reports else f"{label}_{student.key}.html"
            own = replace(for_one(result, term, homework, grade), id=str(student))
            reports[name] = render_report(own).encode()
    return feedback, reports
