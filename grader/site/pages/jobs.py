"""Starting a job, watching it, and seeing what came of it."""

from flask import Blueprint, abort, jsonify, url_for
from werkzeug import Response

from grader.site.context import homework, me, site
from grader.site.jobs import BackgroundJob, Task
from grader.site.responses import go_to, page
from grader.site.tasks import Order

QUICK_SECONDS = 2  # a job that ends this soon goes straight to its outcome

routes = Blueprint("jobs", __name__)


def order_for(name: str) -> Order:
    return Order(site().root, homework(name).name, me(), site().options)


def start(job: BackgroundJob, task: Task) -> Response:
    site().jobs.start(job, task)
    if not job.exclusive:
        job.finished.wait(QUICK_SECONDS)
    return go_to(url_for("jobs.show", id=job.id))


def find_job(id: str) -> BackgroundJob:
    return site().jobs.get(id) or abort(404, "The site has restarted since, or this is long past. Start it again.")


def outcome_of(id: str, kind: str) -> BackgroundJob:
    job = find_job(id)
    if job.kind != kind or job.outcome is None:
        abort(404, "This has no outcome to act on.")
    return job


@routes.get("/jobs/<id>")
def show(id: str) -> Response:
    job = find_job(id)
    finished = job.finished.wait(QUICK_SECONDS if job.shown_at else 0)
    if finished and job.exclusive:
        site().ahead.submit(site().class_view.warm_up)
    if finished and not job.error and job.shown_at:
        return go_to(url_for(job.shown_at, name=job.homework, id=id))
    return page("job.html", job=job, finished=finished, hw=homework(job.homework))


@routes.get("/jobs/<id>/progress")
def progress(id: str) -> Response:
    job = site().jobs.get(id)
    return jsonify(finished=not job or job.finished.is_set(), done=job and job.done, total=job and job.total)


@routes.post("/jobs/<id>/stop")
def stop(id: str) -> Response:
    site().jobs.stop(find_job(id).id)
    return go_to(url_for(".show", id=id))
