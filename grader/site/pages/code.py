"""A student's code: reading it, commenting on it, and trying a corrected copy."""

import difflib
from dataclasses import dataclass
from functools import partial

from flask import Blueprint, redirect, request, url_for
from werkzeug import Response

from grader import actions
from grader.errors import UserError
from grader.gradebook.facts import Adjustment
from grader.gradebook.grade import Paper
from grader.gradebook.homework import Homework
from grader.report.outline import sections
from grader.result import Diagnosis, Result
from grader.site import forms, tasks
from grader.site.context import book, homework, me, site
from grader.site.jobs import BackgroundJob
from grader.site.listings import anchor, code_paths, listings_of
from grader.site.pages.files import files_of
from grader.site.pages.jobs import order_for, outcome_of, start
from grader.site.pages.marking import neighbours, pile_of
from grader.site.pages.student import last_change, unless_stale
from grader.site.responses import go_back, go_to, nothing_yet, page, tell
from grader.submission import Submission
from grader.text import decode

routes = Blueprint("code", __name__)


@dataclass(frozen=True)
class SharedMistake:
    part: str
    diagnosis: Diagnosis
    count: int  # of papers that have it
    comments: list[Adjustment]


@routes.get("/hw/<name>/code")
def first(name: str) -> Response:
    mistake = request.args.get("mistake")
    slips = pile_of(homework(name)).with_mistake(mistake)
    if not slips:
        return nothing_yet(name)
    return redirect(url_for(".listing", name=name, key=slips[0].key, mistake=mistake))


@routes.get("/hw/<name>/code/<int:key>")
def listing(name: str, key: int) -> Response:
    hw = homework(name)
    paper, grade, pile = hw.paper(key), hw.grade(key), pile_of(hw)
    slip, mistake = pile.slips[paper.key], request.args.get("mistake")
    mistake = mistake if mistake in slip.mistakes else None
    walk = pile.with_mistake(mistake)
    submission, result = _submission(paper), book().result(paper.work)
    listings = listings_of(submission, _paths(hw, submission), result, grade.adjustments, site().viewer)
    beside_code = {each.change for listing in listings for line in listing.lines for each in line.comments}
    return page(
        "code.html",
        hw=hw,
        paper=paper,
        slip=slip,
        grade=grade,
        result=result,
        outline=sections(result, for_staff=True),
        listings=listings,
        files=files_of(hw, key, paper.work),
        general=[each for each in grade.adjustments if each.change not in beside_code and not each.diagnosis],
        mistakes=_shared_mistakes(hw, result),
        mistake=mistake,
        count=len(walk),
        around=neighbours(walk, slip),
        seen=last_change(hw, key),
    )


@routes.post("/hw/<name>/code/<int:key>")
def comment(name: str, key: int) -> Response:
    hw = homework(name)
    paths = _paths(hw, _submission(hw.paper(key)))
    file, line = request.form.get("file") or None, forms.whole_number("line")
    with unless_stale(name, key):
        done = actions.adjust(book(), name, key, by=me(), file=file, line=line, whole_group=True, **forms.remark())
    tell("The comment is saved.", done)
    return go_back(anchor(paths, file, line) if file in paths and line else "")


@routes.post("/hw/<name>/mistakes")
def comment_on_mistake(name: str) -> Response:
    part, diagnosis = forms.text("part"), forms.text("diagnosis")
    with book().database.transaction():
        if len(_comments_on(homework(name), part, diagnosis)) != forms.whole_number("seen"):
            raise UserError("Someone has commented on this mistake since your page was loaded. Reload to see it.")
        done = actions.comment_on_diagnosis(book(), name, part, diagnosis, by=me(), **forms.remark())
    tell("Everyone who made this mistake gets the comment.", done)
    return go_back()


@routes.get("/hw/<name>/code/<int:key>/copy")
def edit(name: str, key: int) -> Response:
    hw = homework(name)
    paper = hw.paper(key)
    values = {"sources": _sources(hw, paper), "version": paper.work.key, "differences": {}, "trial": None}
    return page("correction.html", hw=hw, slip=pile_of(hw).slips[paper.key], **values)


@routes.post("/hw/<name>/code/<int:key>/copy")
def run_copy(name: str, key: int) -> Response:
    hw = homework(name)
    paper = hw.paper(key)
    _require_version(paper, forms.whole_number("version"))
    before = _sources(hw, paper)
    after = {path: request.form[f"source {number}"].replace("\r\n", "\n") for number, path in enumerate(before)}
    changed = {path: text.encode() for path, text in after.items() if text != before[path]}
    if not changed:
        raise UserError("The copy is the same as the hand-in. Change something first.")
    job = BackgroundJob("copy", "Running the corrected copy", name, me(), exclusive=False, shown_at="code.trial")
    job.details = {"key": key, "version": paper.work.key, "before": before, "after": after}
    return start(job, partial(tasks.try_correction, order_for(name), key, _submission(paper).files | changed))


@routes.get("/hw/<name>/copies/<id>")
def trial(name: str, id: str) -> Response:
    job = outcome_of(id, "copy")
    hw, before, after = homework(job.homework), job.details["before"], job.details["after"]
    differences = {path: _difference(before[path], after[path]) for path in before if before[path] != after[path]}
    slip = pile_of(hw).slips[hw.paper(job.details["key"]).key]
    values = {"sources": after, "version": job.details["version"], "differences": differences, "trial": job.outcome}
    return page("correction.html", hw=hw, slip=slip, job=job, **values)


@routes.post("/hw/<name>/copies/<id>")
def accept_copy(name: str, id: str) -> Response:
    job = outcome_of(id, "copy")
    name, key, tried = job.homework, job.details["key"], job.outcome
    with book().database.transaction():
        _require_version(homework(name).paper(key), job.details["version"])
        done = actions.accept_correction(book(), name, key, tried.hand_in, tried.result_key, by=me(), **forms.remark())
    tell("The corrected copy now counts.", done)
    return go_to(url_for(".listing", name=name, key=key))


def _submission(paper: Paper) -> Submission:
    return book().submission(paper.work) or Submission(paper.work.id)


def _paths(hw: Homework, submission: Submission) -> list[str]:
    return code_paths(submission, hw.assignment.settings.file)


def _sources(hw: Homework, paper: Paper) -> dict[str, str]:
    submission = _submission(paper)
    return {path: decode(submission.files[path]) for path in _paths(hw, submission)}


def _require_version(paper: Paper, version: int | None) -> None:
    if paper.work.key != version:
        raise UserError("Other work counts for this student now, so this copy is out of date. Open the code again.")


def _difference(before: str, after: str) -> list[str]:
    return list(difflib.unified_diff(before.split("\n"), after.split("\n"), lineterm=""))[2:]


def _comments_on(hw: Homework, part: str, diagnosis: str) -> list[Adjustment]:
    return [each for each in hw.diagnosis_comments if (each.part, each.diagnosis) == (part, diagnosis)]


def _shared_mistakes(hw: Homework, result: Result) -> list[SharedMistake]:
    pile = pile_of(hw)
    return [
        SharedMistake(
            part.name,
            diagnosis,
            len(pile.with_mistake(f"{part.name}/{diagnosis.id}")),
            _comments_on(hw, part.name, diagnosis.id),
        )
        for part in result.parts
        for diagnosis in part.diagnoses
        if diagnosis.id
    ]
