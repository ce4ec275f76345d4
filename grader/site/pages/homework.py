"""One homework's week: groups, grading, what needs a person, and a regrade."""

from functools import partial

from flask import Blueprint, request, url_for
from werkzeug import Response

from grader import actions
from grader.errors import UserError
from grader.gradebook.feedback import class_reports
from grader.site import forms, tasks
from grader.site.context import book, homework, me, site, term, whole_class
from grader.site.jobs import BackgroundJob
from grader.site.pages.classes import tally_of
from grader.site.pages.jobs import order_for, outcome_of, start
from grader.site.responses import go_back, go_to, page, tell
from grader.site.scratch import scratch_folder
from grader.site.weeks import week_of

routes = Blueprint("homework", __name__)


@routes.get("/hw/<name>")
@whole_class()
def overview(name: str) -> Response:
    hw = homework(name)
    if hw.begun and not site().jobs.running(name):
        tally_of(hw, class_reports(term(), hw))  # so that the class page is ready when it is wanted
    values = {
        "week": week_of(term(), name, site().staff),
        "running": site().jobs.running(name),
        "roster": term().roster,
    }
    return page("homework.html", hw=hw, **values)


@routes.post("/hw/<name>/groups")
def import_groups(name: str) -> Response:
    with forms.upload("file") as path:
        done = actions.import_groups(
            book(), homework(name).name, path, by=me(), encoding=forms.text("encoding") or None
        )
    tell("The groups are imported.", done)
    return go_back()


@routes.post("/hw/<name>/grade")
def grade(name: str) -> Response:
    order = order_for(name)
    job = BackgroundJob("grade", "Grading", name, me(), exclusive=True)
    layout = forms.choice("layout", "", "one", "class") or None
    duplicates = forms.choice("duplicates", "refuse", "newest", "both")
    path = job.files.enter_context(forms.upload("file"))
    return start(job, partial(tasks.grade, order, path, layout, duplicates))


@routes.post("/hw/<name>/pull")
def pull(name: str) -> Response:
    order = order_for(name)
    job = BackgroundJob("grade", "Fetching from Canvas, and grading", name, me(), exclusive=True)
    folder = job.files.enter_context(scratch_folder())
    return start(job, partial(tasks.pull_and_grade, order, folder, forms.text("canvas_id") or None))


@routes.post("/hw/<name>/regrade")
def preview_regrade(name: str) -> Response:
    task = partial(tasks.preview_regrade, order_for(name))
    return start(BackgroundJob("regrade", "What a regrade would do", name, me(), exclusive=True), task)


@routes.post("/hw/<name>/regrade/<id>")
def apply_regrade(name: str, id: str) -> Response:
    job = outcome_of(id, "regrade")
    tell("The regrade is applied.", actions.apply_regrade(book(), job.homework, job.outcome.more, by=me()))
    return go_to(url_for(".overview", name=job.homework))


@routes.post("/hw/<name>/late")
def late(name: str) -> Response:
    """For one student or group, or for all whose days are unknown."""
    days, keys = forms.whole_number("days"), request.form.getlist("student", type=int)
    if days is None:
        raise UserError("Type the number of days.")
    with book().database.transaction():
        hw = homework(name)
        if any(hw.grade(key).late_days is not None for key in keys if key in hw.roster):
            raise UserError("Someone has entered these days since your page was loaded. Reload to see them.")
        done = actions.late(book(), name, list(keys), by=me(), days=days)
    tell("The late days are entered.", done)
    return go_back("settle")


@routes.post("/hw/<name>/assign")
def assign(name: str) -> Response:
    done = actions.assign(book(), homework(name).name, forms.text("submission"), forms.text("who"), by=me())
    tell("The work is assigned.", done)
    return go_back("settle")


@routes.post("/hw/<name>/canvas-grade")
def settle_canvas(name: str) -> Response:
    take = bool(forms.text("take"))
    with book().database.transaction():
        for key in request.form.getlist("student", type=int):
            actions.settle_canvas(book(), homework(name).name, key, by=me(), take_canvas=take)
    tell("Canvas's grade is taken over." if take else "Ours will replace Canvas's grade.")
    return go_back("settle")
