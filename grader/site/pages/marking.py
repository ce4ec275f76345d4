"""Marking one question across the class."""

from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from flask import Blueprint, abort, redirect, request, session, url_for
from markupsafe import Markup
from werkzeug import Response

from grader import actions
from grader.gradebook.facts import ChangeKind, RubricItem
from grader.gradebook.grade import Paper
from grader.gradebook.homework import Homework
from grader.intake.names import suffix
from grader.site import forms
from grader.site.context import book, homework, me, site
from grader.site.documents.rendering import PICTURE_TYPES
from grader.site.documents.viewer import UNREADABLE
from grader.site.pages.files import ShownFile, files_of
from grader.site.piles import PaperInPile, Pile
from grader.site.questions import Question, questions_of
from grader.site.responses import go_back, is_scripted, page
from grader.site.staff import Share

QUESTION = "/hw/<name>/mark/<part>/<criterion>"
PAPER = f"{QUESTION}/<int:key>"

T = TypeVar("T")
routes = Blueprint("marking", __name__)


@dataclass(frozen=True)
class PlaceInPile:
    """Where a paper stands in this marker's share of the work."""

    questions: tuple[Question | None, Question | None]  # the one before, and the one after
    papers: tuple[PaperInPile | None, PaperInPile | None]
    sections: list[str]
    marked: int
    total: int


@routes.get("/hw/<name>/mark")
def overview(name: str) -> Response:
    hw, staff = homework(name), site().staff
    people = {"members": staff.members(), "shares": staff.shares(name)}
    return page("questions.html", hw=hw, pile=pile_of(hw), questions=questions_of(hw.assignment), **people)


@routes.get(QUESTION)
def papers(name: str, part: str, criterion: str) -> Response:
    hw = homework(name)
    question, pile = find_question(hw, part, criterion), pile_of(hw)
    rows = [(slip, slip.marks[question.id]) for slip in pile.slips.values()]
    groups = [("Not marked yet", 0.0, [index for index, (slip, _) in enumerate(rows) if not slip.is_marked(question)])]
    for item in hw.rubric_items(part, criterion):
        groups.append((item.text, item.points, [index for index, (_, marks) in enumerate(rows) if item in marks.items]))
    return page("papers.html", hw=hw, question=question, rows=rows, groups=groups)


@routes.get(f"{QUESTION}/next")
def next_unmarked(name: str, part: str, criterion: str) -> Response:
    """When this question has no paper left, the marker's next question follows."""
    hw = homework(name)
    asked, share, pile = find_question(hw, part, criterion), _my_share(hw), pile_of(hw)
    everything = questions_of(hw.assignment)
    place = everything.index(asked)
    others = [*everything[place + 1 :], *everything[:place]]
    for question in [asked, *(each for each in others if not share.questions or each.id in share.questions)]:
        after = request.args.get("after", 0, type=int) if question == asked else 0
        waiting = [slip.key for slip in _unmarked(pile, share, question, after)]
        free = site().claims.take_first_free(_claim_name(hw, question), me(), waiting)
        if free is not None:
            return redirect(_address(hw, question, pile.slips[free], fresh=1 if question != asked else None))
    return redirect(url_for(".overview", name=name, finished=1))


@routes.get(PAPER)
def paper(name: str, part: str, criterion: str, key: int) -> Response:
    hw = homework(name)
    question, paper = find_question(hw, part, criterion), hw.paper(key)
    values = _panel_values(hw, question, paper)
    files = files_of(hw, key, paper.work)
    chosen = request.args.get("file", type=int)
    to_show = [file for file in files if file.number == chosen] or _writeups(paper, part, files)
    shown = _without_repeated_pictures([(file, _html(paper, file)) for file in to_show])
    lacks_document = not shown or (chosen is None and any(html == UNREADABLE for _, html in shown))
    text = book().writeups(paper.work).get(part, "") if lacks_document else ""
    next_pictures = _prepare_next(hw, question, values["slip"])
    return page(
        "marking.html", **values, files=files, chosen=chosen, shown=shown, text=text, next_pictures=next_pictures
    )


@routes.post(PAPER)
def save(name: str, part: str, criterion: str, key: int) -> Response:
    question = find_question(homework(name), part, criterion)
    points, items = forms.number("points"), request.form.getlist("item", type=int)
    # A comment that was not edited here is left alone, since the marker may have changed it in another tab.
    comment = forms.text("comment") if forms.text("comment") != forms.text("saved comment") else None
    try:
        mark: dict[str, Any] = {"points": points, "items": items, "comment": comment}
        done = actions.mark(book(), name, key, part, criterion, by=me(), seen=forms.text("seen"), **mark)
    except actions.Stale as error:
        if _is_saved(name, question, key, points, items, comment):  # by this same form, whose answer was lost
            last = book().homework(name).history(key)[-1].change
            return panel(name, question, key, last.number if last.by == me() and last.kind is ChangeKind.MARK else None)
        if not is_scripted():
            raise
        return panel(name, question, key, stale=str(error))
    return panel(name, question, key, done.change)


@routes.post(f"{PAPER}/claim")
def claim(name: str, part: str, criterion: str, key: int) -> Response:
    hw = homework(name)
    site().claims.take(_claim_name(hw, find_question(hw, part, criterion)), me(), hw.paper(key).key)
    return Response(status=204)


@routes.post("/names")
def hide_names() -> Response:
    session["hide names"] = bool(forms.text("hide"))
    return go_back()


def pile_of(hw: Homework) -> Pile:
    return site().piles.get(hw)


def find_question(hw: Homework, part: str, criterion: str) -> Question:
    by_id = {question.id: question for question in questions_of(hw.assignment)}
    return by_id.get(f"{part}/{criterion}") or abort(404, f"{hw.name} has no such question.")


def panel(name: str, question: Question, key: int, change: int | None = None, stale: str = "") -> Response:
    """The answer to a form of the marking page: its panel, as things now stand."""
    if not is_scripted():
        return go_back()
    hw = book().homework(name)
    response = page("rubric.html", 409 if stale else 200, **_panel_values(hw, question, hw.paper(key), stale))
    if change:
        response.headers["X-Change"] = str(change)
    return response


def item_version(item: RubricItem) -> str:
    return f"{item.points:g} {' '.join(item.text.split())}"


def neighbours(things: list[T], thing: T) -> tuple[T | None, T | None]:
    place = things.index(thing)
    return things[place - 1] if place else None, things[place + 1] if place + 1 < len(things) else None


def _panel_values(hw: Homework, question: Question, paper: Paper, stale: str = "") -> dict[str, Any]:
    pile, share = pile_of(hw), _my_share(hw)
    slip = pile.slips[paper.key]
    mine = pile.within(share.sections)
    around = PlaceInPile(
        neighbours(questions_of(hw.assignment), question),
        neighbours(mine if slip in mine else pile.within([]), slip),
        share.sections,
        sum(each.is_marked(question) for each in mine),
        len(mine),
    )
    marks = hw.marks(paper, question.part)
    return {
        "hw": hw,
        "question": question,
        "slip": slip,
        "around": around,
        "marks": marks.criteria[question.criterion],
        "part_comments": marks.comments,
        "items": hw.rubric_items(question.part, question.criterion),
        "item_version": item_version,
        "rival_marker": site().claims.take(_claim_name(hw, question), me(), slip.key),
        "stale": stale,
        "address": partial(_address, hw),
    }


def _is_saved(
    name: str, question: Question, key: int, points: float | None, items: list[int], comment: str | None
) -> bool:
    hw = book().homework(name)
    marks = hw.marks(hw.paper(key), question.part).criteria[question.criterion]
    mine = "\n".join(each.text for each in marks.comments if each.by == me())
    return (marks.points, {item.key for item in marks.items}) == (points, set(items)) and comment in (None, mine)


def _my_share(hw: Homework) -> Share:
    return site().staff.shares(hw.name).get(me(), Share([], []))


def _unmarked(pile: Pile, share: Share, question: Question, after: int) -> list[PaperInPile]:
    """From the paper after that position, round to the one at it."""
    waiting = [slip for slip in pile.within(share.sections) if not slip.is_marked(question)]
    return sorted(waiting, key=lambda slip: slip.position <= after)


def _claim_name(hw: Homework, question: Question) -> str:
    return f"{hw.name}/{question.id}"


def _address(hw: Homework, question: Question, slip: PaperInPile, **query: Any) -> str:
    query.update(name=hw.name, part=question.part, criterion=question.criterion, key=slip.key)
    return url_for("marking.paper", **query)


def _writeups(paper: Paper, part: str, files: list[ShownFile]) -> list[ShownFile]:
    paths = book().documents(paper.work).get(part, [])
    writeups = [file for file in files if file.path in paths]
    return sorted(writeups, key=lambda file: suffix(file.path) in PICTURE_TYPES)


def _html(paper: Paper, file: ShownFile) -> Markup:
    return site().viewer.html(book().file(paper.work, file.path) or b"", file.document)


def _without_repeated_pictures(shown: list[tuple[ShownFile, Markup]]) -> list[tuple[ShownFile, Markup]]:
    def is_inside_another(file: ShownFile) -> bool:
        return any(f'src="{file.address}"' in html for other, html in shown if other is not file)

    return [(file, html) for file, html in shown if not is_inside_another(file)]


def _prepare_next(hw: Homework, question: Question, slip: PaperInPile) -> list[str]:
    """Starts to render the paper that will probably come next. Returns the pictures that a browser should fetch."""
    taken = site().claims.others(_claim_name(hw, question), me())
    waiting = _unmarked(pile_of(hw), _my_share(hw), question, slip.position)
    following = next((each for each in waiting if each is not slip and each.key not in taken), None)
    if not following:
        return []
    paper = hw.paper(following.key)
    files = _writeups(paper, question.part, files_of(hw, following.key, paper.work))
    for file in files:
        site().ahead.submit(site().viewer.html, book().file(paper.work, file.path) or b"", file.document)
    return [f"{file.address}?page=1" for file in files if suffix(file.path) == ".pdf"]
