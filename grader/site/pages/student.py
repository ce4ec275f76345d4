"""One student's grade: how it came about, and the exceptions that staff can make."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from flask import Blueprint, abort
from werkzeug import Response

from grader import actions
from grader.actions import Done
from grader.errors import UserError
from grader.gradebook.feedback import report_for
from grader.gradebook.grade import Grade
from grader.gradebook.homework import Homework
from grader.gradebook.written import criteria, written_parts
from grader.report.outline import sections
from grader.report.page import render_report
from grader.site import forms
from grader.site.context import book, homework, me, term
from grader.site.responses import go_back, page, tell
from grader.submission import Submission

routes = Blueprint("student", __name__)


@routes.get("/hw/<name>/student/<int:key>")
def grade(name: str, key: int) -> Response:
    hw = homework(name)
    found = _grade(hw, key)
    return page(
        "student.html",
        hw=hw,
        grade=found,
        mates=[term().roster[other] for other in sorted(found.group - {key})],
        versions=hw.versions(key),
        history=hw.history(key)[::-1],
        balance=term().balance(found.student),
        others=[(other.name, other.grade(key)) for other in term().homeworks.values() if other.begun],
        criteria={part: list(criteria(settings)) for part, settings in written_parts(hw.assignment).items()},
        seen=last_change(hw, key),
    )


@routes.post("/hw/<name>/student/<int:key>/<any(adjust, extend, late, override, excuse, assign):decision>")
def decide(name: str, key: int, decision: str) -> Response:
    _grade(homework(name), key)
    with unless_stale(name, key):
        done = _decide(name, key, decision)
    tell("Saved.", done)
    return go_back()


@routes.get("/hw/<name>/student/<int:key>/report")
def report(name: str, key: int) -> Response:
    """Exactly what the student gets."""
    hw = homework(name)
    html = render_report(report_for(term(), hw, _grade_with_work(hw, key)))
    return Response(html.encode(errors="backslashreplace"), mimetype="text/html")


@routes.get("/hw/<name>/student/<int:key>/tests")
def tests(name: str, key: int) -> Response:
    hw = homework(name)
    found = _grade_with_work(hw, key)
    result = report_for(term(), hw, found)
    submission = Submission(result.id, origin=hw.paper(key).work.origin)
    return page(
        "tests.html",
        layout="site.html",
        hw=hw,
        key=key,
        result=result,
        outline=sections(result, for_staff=True),
        submission=submission,
    )


def last_change(hw: Homework, key: int) -> int:
    return max((line.change.number for line in hw.history(key)), default=0)


@contextmanager
def unless_stale(name: str, key: int) -> Iterator[None]:
    """Refuses a form whose page did not show all that had happened to this grade. That also stops a double click."""
    with book().database.transaction():
        hw = book().homework(name)
        if last_change(hw, key) != forms.whole_number("seen"):
            raise UserError("Not saved: this grade has changed since your page was loaded. Reload to see how.")
        yield


def _decide(name: str, key: int, decision: str) -> Done:
    note: dict[str, Any] = {"by": me(), "why": forms.text("why")}
    time = forms.text("time").replace("T", " ") or None
    if decision == "adjust":
        return actions.adjust(book(), name, key, by=me(), whole_group=bool(forms.text("group")), **forms.remark())
    if decision == "extend":
        return actions.extend(book(), name, key, days=forms.whole_number("days"), until=time, **note)
    if decision == "late":
        return actions.late(book(), name, [key], days=forms.whole_number("days"), at=time, **note)
    if decision == "override":
        return actions.override(book(), name, key, forms.text("grade"), **note)
    if decision == "assign":
        return actions.assign(book(), name, forms.text("submission"), key, **note)
    return actions.excuse(book(), name, key, **note)


def _grade(hw: Homework, key: int) -> Grade:
    if key not in hw.roster or not hw.roster.is_enrolled(key):
        abort(404, "No such student is on the roster.")
    return hw.grade(key)


def _grade_with_work(hw: Homework, key: int) -> Grade:
    found = _grade(hw, key)
    if not found.work:
        abort(404, "No work counts for this student.")
    return found
