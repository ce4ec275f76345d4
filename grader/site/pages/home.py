"""The course as a whole: what to do next, the roster, and the history."""

from typing import Any

from flask import Blueprint, request
from werkzeug import Response

from grader import actions
from grader.errors import UserError
from grader.site import forms
from grader.site.context import book, me, site, term, whole_class
from grader.site.responses import go_back, page, tell
from grader.site.weeks import week_of

HISTORY_PAGE = 100

routes = Blueprint("home", __name__)


@routes.get("/")
@whole_class()
def index() -> Response:
    weeks = [week_of(term(), name, site().staff) for name in term().homeworks]
    return page("home.html", weeks=weeks, students=len(term().roster.enrolled))


@routes.post("/roster")
def import_roster() -> Response:
    absent: Any = forms.choice("absent", "", "keep", "drop") or None
    with forms.upload("file") as path:
        done = actions.import_roster(book(), path, by=me(), absent=absent, encoding=forms.text("encoding") or None)
    tell("The roster is imported.", done)
    return go_back()


@routes.get("/history")
def history() -> Response:
    lines = book().changes(request.args.get("homework") or None)[::-1]
    people = sorted({line.change.by for line in lines})
    if by := request.args.get("by"):
        lines = [line for line in lines if line.change.by == by]
    if before := request.args.get("before", type=int):
        lines = [line for line in lines if line.change.number < before]
    return page("history.html", lines=lines[:HISTORY_PAGE], older=len(lines) > HISTORY_PAGE, people=people)


@routes.post("/undo")
def undo() -> Response:
    change = request.form.get("change", type=int)
    if change is None or not 0 < change <= book().revision:
        raise UserError("There is no such change.")
    done = actions.undo(book(), change, by=me())
    if "back" in request.form:  # the marking page says so itself
        tell("Undone.", done)
    return go_back()
