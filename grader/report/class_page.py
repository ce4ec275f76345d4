"""The class at a glance, for staff."""

from collections.abc import Sequence
from statistics import fmean, median
from typing import Any, NamedTuple
from urllib.parse import quote

from grader.report.overview import Overview, SubmissionRow
from grader.report.templating import environment

BANDS = 10


class Links(NamedTuple):
    """Where one submission's pages are."""

    staff_view: str
    report: str


def render_class_page(title: str, overview: Overview, attention: Sequence[tuple[str, str]] = ()) -> str:
    """`attention` holds who needs a person and why, beyond what the results themselves tell."""
    folders = {row.id: quote(row.id, safe="", errors="surrogateescape") for row in overview.rows}
    links = {id: Links(f"submissions/{name}.html", f"../feedback/{name}/report.html") for id, name in folders.items()}
    return environment().get_template("class.html").render(class_page_values(title, overview, attention, links))


def class_page_values(
    title: str, overview: Overview, attention: Sequence[tuple[str, str]], links: dict[str, Links]
) -> dict[str, Any]:
    """What class.html shows, as a file or in the staff site."""
    scores = [row.score for row in overview.rows if row.score is not None]
    needs: dict[str, list[str]] = {}
    ungraded = {row.id for row in overview.rows if row.score is None}
    for who, what in sorted(dict.fromkeys([*attention, *overview.attention]), key=lambda need: need[0] not in ungraded):
        needs.setdefault(what, []).append(who)
    return {
        "title": title,
        "overview": overview,
        "needs": needs,
        "links": links,
        "scores": scores,
        "figures": {"Mean": fmean, "Median": median, "Lowest": min, "Highest": max},
        "bands": _bands(overview.rows),
    }


def _bands(rows: list[SubmissionRow]) -> list[list[int]]:
    """The rows in each tenth of the points on offer. Full marks and extra credit join the last."""
    bands: list[list[int]] = [[] for _ in range(BANDS)]
    for index, row in enumerate(rows):
        if row.score is not None and row.max_score:
            bands[max(0, min(BANDS - 1, int(round(BANDS * row.score / row.max_score, 6))))].append(index)
    return bands
