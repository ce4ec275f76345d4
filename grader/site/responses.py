"""How a page is rendered, and how a form is answered."""

from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Any

from flask import flash, g, get_flashed_messages, redirect, request, send_file, session, url_for
from flask_wtf.csrf import generate_csrf
from jinja2 import Environment
from werkzeug import Response

from grader.actions import Done, Move
from grader.gradebook.term import course_zone
from grader.report.templating import environment
from grader.report.wording import listed
from grader.site.context import course
from grader.site.scratch import without_scratch_paths
from grader.site.wording import signed, standing, when, without_command, without_flags
from grader.text import printable, shorten

MAX_MESSAGE_LENGTH = 600  # it travels in the cookie


def page(template: str, status: int = 200, /, **values: Any) -> Response:
    html = _templates().get_template(template).render(here=request.endpoint, **values)
    return Response(html.encode(errors="backslashreplace"), status, mimetype="text/html")


def is_scripted() -> bool:
    """Whether the site's own script sent this form, and will show the answer in place."""
    return "X-Scripted" in request.headers


def go_to(address: str) -> Response:
    return Response(status=204, headers={"Location": address}) if is_scripted() else redirect(address, 303)


def go_back(anchor: str = "") -> Response:
    """To the page that the form was on."""
    path = request.form.get("back", "")
    is_ours = path.startswith("/") and not path.startswith("//") and "\\" not in path and path.isprintable()
    return go_to((path if is_ours else url_for("home.index")) + (f"#{anchor}" if anchor else ""))


def nothing_yet(name: str) -> Response:
    tell("That page has nothing to show until hand-ins are graded.")
    return redirect(url_for("homework.overview", name=name))


def download(path: Path) -> Response:
    return send_file(BytesIO(path.read_bytes()), as_attachment=True, download_name=path.name)


def tidied(message: str) -> str:
    """What an action says, for someone who is not at a terminal."""
    return without_flags(without_command(without_scratch_paths(message)))


def tell(message: str, done: Done | None = None) -> None:
    """Shows a message on the next page, with the grades that moved and a way to undo that."""
    sentences = [message]
    if done:
        sentences = [message if done.change else "Nothing changed.", *done.remarks]
        moves = [_moved(move) for move in done.moves if standing(move.before) != standing(move.after)]
        sentences += [listed(moves, 4, "; ") + "."] if moves else []
    change = done.change if done else None
    flash(
        shorten(printable(" ".join(map(tidied, sentences))), MAX_MESSAGE_LENGTH),
        category=str(change or ""),
    )


def names_hidden() -> bool:
    return bool(session.get("hide names"))


def _moved(move: Move) -> str:
    who = "A student" if names_hidden() else move.student.name or move.student.id
    return f"{who}: {standing(move.before)} → {standing(move.after)}"


@cache
def _templates() -> Environment:
    templates = environment("grader.site", "grader.similarity")
    templates.filters.update(signed=signed, when=lambda time: when(time, course_zone(course())), standing=standing)
    templates.filters.update(without_command=without_command, tidied=tidied)
    templates.globals.update(
        g=g,
        request=request,
        url_for=url_for,
        csrf_token=generate_csrf,
        messages=get_flashed_messages,
        course=course,
        names_hidden=names_hidden,
    )
    return templates
