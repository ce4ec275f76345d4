"""Grades and feedback on their way out: as files, or straight to Canvas."""

from dataclasses import fields
from functools import partial

from flask import Blueprint, abort, send_file
from werkzeug import Response

from grader.canvas.plan import Choices
from grader.site import forms, tasks
from grader.site.context import me
from grader.site.jobs import BackgroundJob
from grader.site.pages.jobs import order_for, outcome_of, start
from grader.site.scratch import scratch_folder

routes = Blueprint("sending", __name__)


@routes.post("/hw/<name>/export")
def export(name: str) -> Response:
    order = order_for(name)
    job = BackgroundJob("export", "Files to upload", name, me(), exclusive=False)
    folder = job.files.enter_context(scratch_folder())
    return start(job, partial(tasks.export, order, folder, _choices(), _canvas_id(), forms.text("platform") or None))


@routes.get("/hw/<name>/export/<id>/<int:number>")
def exported_file(name: str, id: str, number: int) -> Response:
    files = outcome_of(id, "export").outcome.more
    if number >= len(files):
        abort(404)
    return send_file(files[number].path, as_attachment=True)


@routes.post("/hw/<name>/push")
def preview_push(name: str) -> Response:
    task = partial(tasks.push, order_for(name), _choices(), _canvas_id())
    job = BackgroundJob("preview push", "What would go to Canvas", name, me(), exclusive=False)
    job.details = {"choices": _choices(), "canvas_id": _canvas_id()}
    return start(job, partial(task, None))


@routes.post("/hw/<name>/push/<id>")
def push(name: str, id: str) -> Response:
    preview = outcome_of(id, "preview push")
    order, details = order_for(preview.homework), preview.details
    task = partial(tasks.push, order, details["choices"], details["canvas_id"], preview.outcome.shifts)
    return start(BackgroundJob("push", "Sending to Canvas", preview.homework, me(), exclusive=True), task)


def _choices() -> Choices:
    return Choices(**{choice.name: bool(forms.text(choice.name)) for choice in fields(Choices)})


def _canvas_id() -> str | None:
    return forms.text("canvas_id") or None
