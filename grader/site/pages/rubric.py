"""Rubric items, which are made and changed while marking, and the sheet for markers who are offline."""

import shutil
from pathlib import Path

from flask import Blueprint
from werkzeug import Response

from grader import actions
from grader.errors import UserError
from grader.site import forms
from grader.site.context import book, homework, me
from grader.site.pages.marking import PAPER, find_question, item_version, panel
from grader.site.responses import download, go_back, tell
from grader.site.scratch import scratch_folder

routes = Blueprint("rubric", __name__)


@routes.post(f"{PAPER}/items")
def add(name: str, part: str, criterion: str, key: int) -> Response:
    """An item that is there already is used again, so that a form which is sent twice makes one."""
    hw = homework(name)
    question = find_question(hw, part, criterion)
    text, points = forms.text("text"), forms.adjustment("points")
    alike = [item.key for item in hw.rubric_items(part, criterion) if (item.text, item.points) == (text, points)]
    change = None
    if not alike:
        change = actions.add_rubric_item(book(), name, part, criterion, text, points, by=me()).change
    response = panel(name, question, key, change)
    response.headers["X-Item"] = str(change or alike[0])
    return response


@routes.post(f"{PAPER}/items/<int:item>")
def change(name: str, part: str, criterion: str, key: int, item: int) -> Response:
    question = find_question(homework(name), part, criterion)
    text, points, removed = forms.text("text"), forms.adjustment("points"), bool(forms.text("remove"))
    with book().database.transaction():
        now = next((each for each in book().homework(name).rubric_items(part, criterion) if each.key == item), None)
        if not now or item_version(now) != forms.text("seen"):
            raise UserError("This item has changed since your page was loaded. Reload to see it.")
        done = actions.change_rubric_item(book(), name, item, by=me(), text=text, points=points, removed=removed)
    return panel(name, question, key, done.change)


@routes.get("/hw/<name>/marks.xlsx")
def sheet(name: str) -> Response:
    with scratch_folder() as folder:
        path = folder / f"{homework(name).name}-marks.xlsx"
        actions.marks_sheet(book(), name, path)
        return download(path)


@routes.get("/hw/<name>/marking.zip")
def sheet_with_writeups(name: str) -> Response:
    with scratch_folder() as folder:
        name = homework(name).name
        actions.marks_sheet(book(), name, folder / "all" / f"{name}-marks.xlsx")
        return download(Path(shutil.make_archive(str(folder / f"{name}-marking"), "zip", folder / "all")))


@routes.post("/hw/<name>/marks")
def import_sheet(name: str) -> Response:
    with forms.upload("file") as path:
        done = actions.import_marks(book(), homework(name).name, path, by=me(), encoding=forms.text("encoding") or None)
    tell("The marks are imported.", done)
    return go_back()
