"""The class at a glance, similar work, and the term's table."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from flask import Blueprint, redirect, url_for
from werkzeug import Response

from grader import actions
from grader.gradebook.facts import Student
from grader.gradebook.feedback import Report, class_reports
from grader.gradebook.homework import Homework
from grader.gradebook.term import Term
from grader.report.class_page import Links, class_page_values
from grader.report.points import points
from grader.report.templating import static
from grader.sheets import Cell
from grader.site import tasks
from grader.site.context import book, homework, me, site, term, whole_class
from grader.site.jobs import BackgroundJob
from grader.site.pages.jobs import order_for
from grader.site.responses import download, nothing_yet, page
from grader.site.scratch import scratch_folder
from grader.site.wording import standing, without_command

TOTALS = ("Late days used", "Course penalty", "Subtotal", "Weighted subtotal", "Out of")  # of the term's sheet

routes = Blueprint("classes", __name__)


@dataclass(frozen=True)
class TermTable:
    homeworks: list[str]
    totals: list[str]
    rows: list[tuple[Student, list[tuple[str, str, str]], list[str]]]  # each grade: its page, its number, its words


@routes.get("/hw/<name>/class")
@whole_class()
def results(name: str) -> Response:
    hw = homework(name)
    if not hw.begun:
        return nothing_yet(name)
    reports = class_reports(term(), hw)
    job = tally_of(hw, reports)
    if not job.finished.is_set() or job.error:
        return redirect(url_for("jobs.show", id=job.id))
    overview = job.outcome.restated(report.summary() for report in reports)
    attention = [(each.who, without_command(each.text)) for each in term().attention(name)]
    keys = {report.id: report.students[0] for report in reports if report.students}
    base = url_for("homework.overview", name=name)
    links = {id: Links(f"{base}/code/{key}", f"{base}/student/{key}/report") for id, key in keys.items()}
    values = class_page_values(hw.assignment.settings.title, overview, attention, links)
    return page("class.html", layout="table_page.html", hw=hw, code_address=f"{base}/code", **values)


@routes.get("/hw/<name>/similar")
@whole_class()
def similar(name: str) -> Response:
    hw = homework(name)
    if not hw.begun:
        return nothing_yet(name)
    job = _kept_job(hw, "Looking for similar work", tasks.find_similar, "classes.similar", class_reports(term(), hw))
    if not job.finished.is_set() or job.error:
        return redirect(url_for("jobs.show", id=job.id))
    return page("similar.html", layout="site.html", hw=hw, title=hw.assignment.settings.title, findings=job.outcome)


@routes.get("/students")
@whole_class()
def term_table() -> Response:
    return page("term.html", table=_term_table(term()))


@routes.get("/term.xlsx")
def term_sheet() -> Response:
    with scratch_folder() as folder:
        actions.write_term(book(), folder / "term.xlsx")
        return download(folder / "term.xlsx")


@routes.get("/table.js")
def table_script() -> Response:
    return Response(str(static("class.js")), mimetype="text/javascript")


def tally_of(hw: Homework, reports: list[Report]) -> BackgroundJob:
    """Every test of every student, added up. Marks change none of that, so it is done once for each grading."""
    return _kept_job(hw, "Adding up the class's results", tasks.tally, "classes.results", reports)


def _kept_job(
    hw: Homework, title: str, task: Callable[..., Any], shown_at: str, reports: list[Report]
) -> BackgroundJob:
    job = BackgroundJob(task.__name__, title, hw.name, me(), exclusive=False, shown_at=shown_at)
    job.details["results"] = [(report.id, report.work and report.work.result_key) for report in reports]
    return site().jobs.start_once(job, partial(task, order_for(hw.name)))


def _term_table(term: Term) -> TermTable:
    begun = [each for each in term.homeworks.values() if each.begun]
    pages = [f"{url_for('homework.overview', name=each.name)}/student/" for each in begun]
    header, *sheet = term.rows()
    columns = [place for place, title in enumerate(header) if title in TOTALS]
    rows = []
    for student, cells in zip(term.roster.enrolled, sheet, strict=True):
        grades = [each.grade(student.key) for each in begun]
        shown = [(f"{at}{student.key}", _text(g.score), standing(g)) for at, g in zip(pages, grades, strict=True)]
        rows.append((student, shown, [_text(cells[place]) for place in columns]))
    return TermTable([each.name for each in begun], [str(header[place]) for place in columns], rows)


def _text(cell: Cell) -> str:
    return points(cell) if isinstance(cell, int | float) else cell or ""
