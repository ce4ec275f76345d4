"""Puts the pages together, and answers for those that fail."""

from flask import Flask, g, request
from flask_wtf.csrf import CSRFError
from werkzeug import Response
from werkzeug.exceptions import HTTPException
from werkzeug.routing import IntegerConverter

from grader.errors import UserError
from grader.intake.limits import MB
from grader.site import access
from grader.site.context import Site, site
from grader.site.pages import classes, code, files, home, homework, jobs, marking, rubric, sending, staff, student
from grader.site.responses import is_scripted, page, tidied

MAX_UPLOAD_BYTES = 2_000 * MB
MAX_FIELD_BYTES = 12 * MB  # a corrected file, as a browser sends it

_PAGES = [classes, code, files, home, homework, jobs, marking, rubric, sending, staff, student]


class _Key(IntegerConverter):
    regex = r"[0-9]{1,15}"  # SQLite holds no number of any length


def set_up(app: Flask, shared: Site) -> None:
    app.extensions["site"] = shared
    app.config.update(MAX_CONTENT_LENGTH=MAX_UPLOAD_BYTES, MAX_FORM_MEMORY_SIZE=MAX_FIELD_BYTES)
    app.config.update(MAX_FORM_PARTS=10_000)
    access.guard(app, shared.staff, shared.address)
    app.url_map.converters["int"] = _Key
    for module in _PAGES:
        app.register_blueprint(module.routes)
    app.register_error_handler(UserError, lambda error: _refusal(tidied(str(error)), 400))
    app.register_error_handler(
        CSRFError, lambda _: _refusal("This form is not from your sign-in. Reload the page.", 400)
    )
    app.register_error_handler(HTTPException, lambda error: _refusal(error.description, error.code))
    app.teardown_request(_tidy_up)


def _refusal(message: str, status: int) -> Response:
    if is_scripted() or request.routing_exception and status == 400:
        return Response(message, status, mimetype="text/plain")
    return page("refusal.html", status, message=message)


def _tidy_up(_: BaseException | None) -> None:
    if request.method == "POST" and "member" in g and request.endpoint != "marking.claim":
        site().out_folders.may_be_stale()
    if "book" in g:
        g.book.close()
