"""Writing the gradebook's views: the reports in OUT, the term's sheet, and the files for a platform."""

import hashlib
import os
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from grader.actions.done import Done
from grader.errors import UserError
from grader.gradebook import Gradebook, feedback
from grader.gradebook.facts import HandIn, ReportFolder, Role
from grader.gradebook.feedback import Report
from grader.gradebook.homework import Homework
from grader.gradebook.needs import NeedKind
from grader.result import Result
from grader.submission import Submission

if TYPE_CHECKING:
    from grader.batch.out_folder import OutFolder, View
    from grader.canvas.export import Export
    from grader.canvas.plan import Choices

SHOWS = "shows"  # the setting of an OUT that says what of which gradebook it shows
MAX_SUMMARISED_AT_ONCE = 300  # reports; in a larger OUT, one student's change does not wait for the class's pages


def write_term(book: Gradebook, path: Path, overwrite: bool = False) -> list[str]:
    """Returns what to tell."""
    from grader.sheets import read_sheet, sheet_bytes

    term = book.term()
    rows = list(term.rows())
    if book.predates_upgrade(path):
        with suppress(UserError):
            overwrite |= set(read_sheet(path, {"Out of": []}, ["Out of"]).header.cells) <= set(rows[0])
    book.write_file(path, sheet_bytes(path, rows), overwrite)
    remarks = [f"{len(rows) - 1} students are in {path}."]
    if still_open := sum(row[-2] is None for row in rows):
        remarks.append(f"{still_open} have no subtotal yet. To see why: grader status HW")
    for homework in (homework for homework in term.homeworks.values() if homework.begun):
        if conflicts := sum(bool(grade.in_canvas) for grade in homework.grades.values()):
            remarks.append(f"{homework.name}: grades typed into Canvas that conflict with ours: {conflicts}.")
        if term.weighted and homework.policy.weight is None:
            remarks.append(f"{homework.name} has no weight in course.yaml, so it is not in the subtotal.")
        if homework.strays:
            remarks.append(f"{homework.name} has work with an unknown author: {', '.join(homework.stray_ids)}")
    return remarks


def export(
    book: Gradebook, hw: str, folder: Path, choices: "Choices", column: str | None = None, platform: str | None = None
) -> "Export":
    from grader.canvas import export

    homework = book.homework(hw)
    done = export.export(book, homework.name, folder, choices, column, platform)
    # course.yaml may have changed, of which no command knew.
    done.remarks += refresh_reports(book, Done(book.revision, homework.term, [homework.name]))
    return done


def write_reports(book: Gradebook, hw: str, out: Path) -> list[str]:
    """Writes the whole homework's reports, grades.csv and class page, and keeps them up to date from now on."""
    from grader.batch.out_folder import OutFolder

    homework = book.homework(hw)
    homework.require_begun()
    with OutFolder.open(out) as folder:
        folder.refuse_other_homework(homework.name)
        follow(book, homework, folder, None)
        show(book, homework, folder)
        return moved_remarks(folder)


def refresh_reports(book: Gradebook, done: Done, but: Path | None = None) -> list[str]:
    """Brings every OUT that shows a changed homework up to date. Returns what to tell."""
    remarks = []
    for name in done.homeworks if done.change else []:
        for path in report_folders(book, name):
            if but and path == but.resolve():
                continue
            try:
                remarks += _refresh(book, done, name, path)
            except (UserError, OSError) as error:
                remarks.append(f"{path} is out of date: {error} Then: grader reports {name} -o {path}")
    return remarks


def report_folders(book: Gradebook, name: str, also: "OutFolder | None" = None) -> list[Path]:
    stored = [(book.course.root / row.path).resolve() for row in book.database.select(ReportFolder, assignment=name)]
    return [path for path in stored if (path / ".grader").is_dir()] + ([also.path] if also else [])


def follow(book: Gradebook, homework: Homework, folder: "OutFolder", only: HandIn | None) -> None:
    """From now on the folder shows the whole homework; or, besides what it shows, this hand-in."""
    shows = folder.setting(SHOWS)
    if not _is_ours(shows, book, homework.name, folder):
        shows = {"course": _way(folder.path, book.course.root), "homework": homework.name, "all": False, "some": {}}
    if only:
        shows["some"][only.id] = only.key
    folder.remember(SHOWS, shows | {"all": shows["all"] or not only})
    book.database.insert(ReportFolder(homework.name, _way(book.course.root, folder.path)))


def show(book: Gradebook, homework: Homework, folder: "OutFolder", always: bool = True) -> list[str]:
    """Writes what differs and, if anything does or `always`, the class's files. Returns what those teach."""
    shows = folder.setting(SHOWS)
    works = [work for id, key in shows["some"].items() for work in homework.works.with_id(id) if work.key == key]
    trials = [
        work for work in works if work.arrivals[-1].role is Role.TRIAL and not homework.ownership.given_to(work.row)
    ]
    if shows["all"]:
        reports = feedback.class_reports(homework.term, homework)
    else:
        keys = {key for work in works if work not in trials for key in homework.ownership.sharing(work.row)}
        reports = feedback.reports_of(homework, [each for each in homework.roster.enrolled if each.key in keys])
        shown = {report.work.id for report in reports if report.work}
        reports = feedback.with_others(reports, homework, [w for w in works if w.id not in shown and w not in trials])
    reports = feedback.with_others(reports, homework, trials, tried=not shows["all"])
    folder.show([_view(book, report) for report in reports])
    by_results = (NeedKind.REJECTED, NeedKind.FAILED)
    attention = [
        (item.who, item.text) for item in homework.term.attention(homework.name) if item.kind not in by_results
    ]
    stamp = _stamp(attention)
    if not always and folder.has_summaries and folder.setting("attention") == stamp:
        return []
    _, overview = folder.summarise(homework.assignment.settings.title, attention)
    folder.remember("attention", stamp)
    return overview.lessons()


def moved_remarks(folder: "OutFolder") -> list[str]:
    return [f"A file that you had edited is kept as {path}." for path in folder.moved]


def _refresh(book: Gradebook, done: Done, name: str, path: Path) -> list[str]:
    from grader.batch.out_folder import CLASS_PAGE, GRADES, OutFolder

    with OutFolder.open(path) as folder:
        shows = folder.setting(SHOWS)
        if not _is_ours(shows, book, name, folder):
            return []
        # Another command may have changed more since, and have been here first.
        term = done.after if done.change == book.revision else book.term()
        homework = term.homeworks[name]
        if done.students is None or not shows["all"] or len(folder.ids) <= MAX_SUMMARISED_AT_ONCE:
            show(book, homework, folder, always=False)
            return moved_remarks(folder)
        students = [term.roster[key] for key in done.students if term.roster.is_enrolled(key)]
        views = [_view(book, report) for report in feedback.reports_of(homework, students)]
        folder.show(views, {view.subject for view in views} | {feedback.id_without_work(each) for each in students})
        if folder.has_summaries:
            return moved_remarks(folder)
        advice = f"To write {GRADES} and the class page again: grader reports {name} -o OUT"
        folder.write_summary(
            CLASS_PAGE, f"<!doctype html><title>Out of date</title>Grades have changed. {advice}".encode()
        )
        return [*moved_remarks(folder), f"The reports in {path} are up to date. {advice}"]


def _is_ours(shows: dict[str, object] | None, book: Gradebook, name: str, folder: "OutFolder") -> bool:
    """A copy of the course must not write into the original's folders."""
    return shows is not None and (shows["course"], shows["homework"]) == (_way(folder.path, book.course.root), name)


def _way(start: Path, end: Path) -> str:
    with suppress(ValueError):  # on Windows there is none between drives
        return os.path.relpath(end.resolve(), start.resolve())
    return str(end.resolve())


def _view(book: Gradebook, report: Report) -> "View":
    from grader.batch.out_folder import View

    work = report.work
    shown = work and (work.key, work.row.has_files, work.result_key), report.final, report.marked, report.lateness
    return View(report.id, work.id if work else report.id, _stamp(shown), partial(_load, book, report))


def _stamp(shown: object) -> str:
    return hashlib.sha256(ascii(shown).encode()).hexdigest()


def _load(book: Gradebook, report: Report) -> tuple[Submission, Result]:
    work = report.work
    if not work:
        return Submission(report.id), report.result()
    submission = book.submission(work) or Submission(work.id, writeups=book.writeups(work), origin=work.origin)
    return submission, report.result()
