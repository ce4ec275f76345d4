"""Grades and feedback as files, for a TA with no token or on another platform."""

import codecs
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from grader.canvas import columns, reupload
from grader.canvas.other_platforms import PLATFORMS, grade_sheet
from grader.canvas.plan import Choices, Entry, Plan, hold_split_groups, make_plan
from grader.canvas.report_files import ReportFiles, delivered, note_exported
from grader.errors import UserError
from grader.gradebook import Gradebook
from grader.gradebook.facts import Column, Sent
from grader.gradebook.homework import Homework
from grader.report.wording import counted
from grader.sheets import Cell, write_csv


@dataclass(frozen=True)
class ExportedFile:
    path: Path
    count: int  # of grades or reports
    noun: str  # which of those
    advice: str  # what follows the count: whose they are, and where to upload them
    content: bytes = field(repr=False)

    @property
    def description(self) -> str:
        return counted(self.count, self.noun) + self.advice


@dataclass
class Export:
    plan: Plan = field(default_factory=Plan)
    files: list[ExportedFile] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)


def export(
    book: Gradebook, name: str, folder: Path, choices: Choices, column: str | None = None, platform: str | None = None
) -> Export:
    """Writes the files for a platform: by default Canvas if the roster is from there, or else where the work is from.

    `column` is Canvas's id of the assignment, or on another platform the heading of its column.
    """
    with book.database.transaction():
        homework = book.homework(name)
        homework.require_begun()
        platform = platform or _platform_of(book, homework)
        if platform == "canvas":
            done = _for_canvas(book, homework, folder, choices, column)
        else:
            done = _for_other(homework, folder, choices, column, platform)
        for file in done.files:
            if book.predates_upgrade(file.path):
                book.note_written(file.path)
            book.refuse_foreign(file.path)
    for file in done.files:
        if not file.count:
            file.path.unlink(missing_ok=True)  # or last time's would be uploaded
        elif not (file.path.is_file() and file.path.read_bytes() == file.content):
            book.write_file(file.path, file.content)
    done.files = [file for file in done.files if file.count]
    return done


def _platform_of(book: Gradebook, homework: Homework) -> str | None:
    if book.database.select(Column) or book.user_ids():
        return "canvas"
    sources = Counter(work.row.platform for work in homework.latest_works if work.row.platform in PLATFORMS)
    return max(sources, key=sources.__getitem__, default=None)


def _for_other(homework: Homework, folder: Path, choices: Choices, title: str | None, platform: str | None) -> Export:
    done = Export()
    if platform is None:
        done.remarks.append(f"For the grades, pass --for {'|'.join(PLATFORMS)}, or run: grader term -o FILE")
    elif platform not in PLATFORMS:
        raise UserError(f"There is no grade sheet for “{platform}”. There is one for canvas, {', '.join(PLATFORMS)}.")
    else:
        its = PLATFORMS[platform]
        done.plan, sheet = grade_sheet(homework, its, title or homework.name, choices)
        path = folder / f"{homework.name}-{platform}-grades.csv"
        done.files.append(ExportedFile(path, len(done.plan.entries), "grade", f". {its.advice}", sheet))
        done.remarks.append(f"The sheet replaces what {its.name} holds, so enter any change of grade here, not there.")
    if platform == "moodle" and homework.term.policy:
        done.remarks.append("Moodle's download has no times, so work is late only if you have entered it: grader late")
    done.files.append(_pages(homework, folder, ReportFiles(homework, skipped=set()).pages))
    return done


def _for_canvas(book: Gradebook, homework: Homework, folder: Path, choices: Choices, canvas_id: str | None) -> Export:
    known = book.database.select(Column)
    courses = sorted({student.course for student in homework.roster.enrolled if student.canvas_id}) or [""]
    chosen = columns.choose(homework, [[each for each in known if each.course == key] for key in courses], canvas_id)
    columns.link(book.database, homework.name, chosen)
    homework = book.homework(homework.name)  # now with those whom Canvas has excused
    done = Export(make_plan(homework, chosen, choices))
    if not choices.individually:
        hold_split_groups(done.plan, list(homework.teams.members.values()), homework)

    skipped = set() if choices.all_reports else delivered(homework, done.plan)
    reports = ReportFiles(homework, skipped)
    note_exported(homework, reports.readers)
    changes: list[Entry] = []
    is_repeated = any(book.database.select(Sent, column=column.id, seen=False) for column in chosen)
    for column in chosen:
        own = _changes(book, done.plan, column)
        changes += own
        feedback = reports.feedback.get(column.course, {})
        # The first course's files have the plain names, as in a class with only one.
        ending = f"-{column.id}" if column is not chosen[0] else ""
        where = f" of {_sections(homework, column)}" if len(chosen) > 1 else ""
        advice = f" for “{column.title}”{where}. In Canvas: Grades > Import."
        path = folder / f"{homework.name}-canvas-grades{ending}.csv"
        done.files.append(ExportedFile(path, len(own), "grade", advice, _grades_csv(column, own)))
        advice = f"{where}. On the assignment's page: Re-Upload Submissions."
        path = folder / f"{homework.name}-canvas-feedback{ending}.zip"
        done.files.append(ExportedFile(path, len(feedback), "report", advice, reupload.zip_of(feedback)))
    done.files.append(_pages(homework, folder, reports.pages))

    if not changes:
        done.remarks.append("No grade is to change in Canvas.")
    elif is_repeated:
        done.remarks.append(
            "If the last export was uploaded, import Canvas's gradebook again, then export: "
            "what Canvas has already, or somebody has changed there, is then left out."
        )
    if unchanged := len(skipped - reports.readers.keys()):
        done.remarks.append(
            f"Unchanged since an earlier export: {unchanged} students' reports. --all-reports adds them."
        )
    if homework.term.policy and any(entry.grade.late_days != 0 for entry in changes):
        done.remarks.append("Lateness is charged here. Keep Canvas's own late policy off, or it will cost twice.")
    return done


def _changes(book: Gradebook, plan: Plan, column: Column) -> list[Entry]:
    """An earlier file may have been uploaded since the roster was, so only a grade that never differed is left out."""
    sent = columns.sent_grades(book.database, column.id)
    changes = []
    for key, entry in plan.entries.items():
        may_hold = {entry.old, *(grade.value for grade in sent.get(key, []))}
        if entry.grade.student.course == column.course and may_hold != {entry.new}:
            changes.append(entry)
    columns.note_sending(book.database, column.id, {entry.grade.student.key: entry.new for entry in changes})
    return changes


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


def _pages(homework: Homework, folder: Path, pages: dict[str, bytes]) -> ExportedFile:
    advice = " that the platform cannot hand back, to send some other way."
    return ExportedFile(folder / f"{homework.name}-reports.zip", len(pages), "report", advice, reupload.zip_of(pages))


def _sections(homework: Homework, column: Column) -> str:
    sections = {student.section for student in homework.roster.enrolled if student.course == column.course} - {""}
    return ", ".join(sorted(sections)) or f"the course with assignment {column.id}"
