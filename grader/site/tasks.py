"""What a job's process does. Each task returns plain data for the page that shows its outcome."""

import importlib.util
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from grader import actions
from grader.actions import Move, Options
from grader.canvas.plan import Choices, Plan, held_by_reason
from grader.course import Course
from grader.errors import UserError
from grader.gradebook import Gradebook
from grader.gradebook.feedback import class_reports
from grader.report.overview import Overview
from grader.report.wording import counted, listed
from grader.site.jobs import Progress
from grader.site.staff import Staff
from grader.site.weeks import note_sent
from grader.site.wording import standing
from grader.submission import Submission


@dataclass(frozen=True)
class Order:
    """Which homework a task is about, and who asked."""

    root: Path
    homework: str
    by: str
    options: Options

    def book(self) -> Gradebook:
        return Gradebook(Course.find(self.root))


@dataclass(frozen=True)
class Shift:
    """One student's grade before and after, in words."""

    key: int
    name: str
    before: str
    after: str


@dataclass
class TaskReport:
    headline: str
    remarks: list[str] = field(default_factory=list)
    shifts: list[Shift] = field(default_factory=list)
    left_out: dict[str, list[str]] = field(default_factory=dict)  # students' names, by the reason
    change: int | None = None
    more: Any = None  # particular to the task


def grade(order: Order, path: Path, layout: str | None, duplicates: str, progress: Progress) -> TaskReport:
    settings: dict[str, Any] = {"options": order.options, "layout": layout, "duplicates": duplicates}
    grading = actions.grade(Course.find(order.root), order.homework, path, by=order.by, progress=progress, **settings)
    done = grading.done
    assert done  # with no OUT, work goes into the gradebook or is refused
    failed = [each for each in grading.results if each.status != "graded"]
    headline = f"{counted(len(grading.results) - len(failed), 'hand-in')} graded."
    remarks = [*grading.spread, *grading.remarks, *done.remarks]
    if failed:
        remarks.append(f"{len(failed)} could not be graded: {listed([each.id for each in failed])}.")
    regraded = [move for move in done.moves if move.before.work]
    return TaskReport(headline, remarks, _shifts(regraded), change=done.change)


def pull_and_grade(order: Order, folder: Path, canvas_id: str | None, progress: Progress) -> TaskReport:
    _require_canvasapi()
    from grader.canvas.pull import pull

    path = folder / "pulled.zip"
    remarks = pull(order.book(), order.homework, path, canvas_id, None, by=order.by)
    outcome = grade(order, path, None, "refuse", progress)
    outcome.remarks[:0] = remarks
    return outcome


def preview_regrade(order: Order, progress: Progress) -> TaskReport:
    book = order.book()
    preview = actions.preview_regrade(book, order.homework, options=order.options, progress=progress)
    headline = f"{counted(len(preview.moves), 'grade')} would move." if preview.moves else "No grade would move."
    return TaskReport(headline, preview.remarks, _shifts(preview.moves), more=preview.results)


def try_correction(order: Order, key: int, files: dict[str, bytes], progress: Progress) -> actions.TriedCopy:
    return actions.try_correction(order.book(), order.homework, key, files, options=order.options)


def export(
    order: Order, folder: Path, choices: Choices, canvas_id: str | None, platform: str | None, progress: Progress
) -> TaskReport:
    book = order.book()
    homework = book.homework(order.homework)
    done = actions.export(book, order.homework, folder, choices, canvas_id, platform)
    note_sent(homework, Staff(order.root))
    headline = "The files are ready." if done.files else "There is nothing to send."
    return TaskReport(headline, [*_strays(done.plan), *done.remarks], left_out=_left_out(done.plan), more=done.files)


def push(
    order: Order, choices: Choices, canvas_id: str | None, agreed: list[Shift] | None, progress: Progress
) -> TaskReport:
    """Without `agreed` this is a preview. With it, the grades are sent only if they are still those that were shown."""
    _require_canvasapi()
    from grader.canvas.push import Push

    book = order.book()
    pushing = Push(book, order.homework, choices, canvas_id)
    entries = [update.entry for update in pushing.updates]
    shifts = [Shift(each.grade.student.key, str(each.grade.student), each.old or "none", each.new) for each in entries]
    if agreed is None:
        shown = "stay hidden until you post them" if pushing.posts_manually else "show at once"
        headline = f"{counted(len(shifts), 'grade')} would go to Canvas, and {shown}." if shifts else "Nothing to send."
        return TaskReport(headline, _strays(pushing.plan), shifts, _left_out(pushing.plan))
    if shifts != agreed:
        raise UserError("Grades have changed since the preview, here or in Canvas. Nothing was sent: preview again.")
    problems, sent = [], 0
    for grade, problem in pushing.send():
        if problem:
            problems.append(f"{grade.student}: {problem}")
        else:
            sent += 1
        progress(sent, len(shifts))
    if not problems:
        note_sent(book.homework(order.homework), Staff(order.root))
    return TaskReport(f"Sent {sent} of {len(shifts)}.", problems)


def tally(order: Order, progress: Progress) -> Overview:
    homework = order.book().homework(order.homework)
    reports, overview = class_reports(homework.term, homework), Overview()
    for count, report in enumerate(reports, start=1):
        overview.add(report.result())
        progress(count, len(reports))
    return overview


def find_similar(order: Order, progress: Progress) -> Any:
    from grader.similarity import search  # here, since numpy's threads must not start in a process that grades

    book = order.book()
    homework = book.homework(order.homework)

    def submissions() -> Iterator[Submission]:
        for count, paper in enumerate(homework.papers, start=1):
            if submission := book.submission(paper.work):
                yield submission
            progress(count, len(homework.papers))

    return search.find_similar(homework.assignment, submissions())


def _shifts(moves: list[Move]) -> list[Shift]:
    return [Shift(move.student.key, str(move.student), standing(move.before), standing(move.after)) for move in moves]


def _strays(plan: Plan) -> list[str]:
    warning = f"Work with an unknown author counts for nobody, and may be a missing student's: {listed(plan.strays)}."
    return [warning] if plan.strays else []


def _left_out(plan: Plan) -> dict[str, list[str]]:
    return {reason: [str(grade.student) for grade in grades] for reason, grades in held_by_reason(plan).items()}


def _require_canvasapi() -> None:
    if not importlib.util.find_spec("canvasapi"):
        raise UserError("This needs the `canvas` extra of tokengrade, or just: pip install canvasapi")
