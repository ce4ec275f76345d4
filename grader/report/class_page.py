"""The class at a glance, for staff."""

from collections.abc import Sequence
from statistics import fmean, median

from grader.report.overview import Overview, Row
from grader.report.templating import environment

BANDS = 10


def render_class_page(title: str, overview: Overview, attention: Sequence[tuple[str, str]] = ()) -> str:
    """`attention` holds who needs a person and why, beyond what the results themselves tell."""
    scores = [row.score for row in overview.rows if row.score is not None]
    needs: dict[str, list[str]] = {}
    ungraded = {row.id for row in overview.rows if row.score is None}
    for who, what in sorted(dict.fromkeys([*attention, *overview.attention]), key=lambda need: need[0] not in ungraded):
        needs.setdefault(what, []).append(who)
    template = environment().get_template("class.html")
    return template.render(
        title=title,
        overview=overview,
        needs=needs,
        known={row.id for row in overview.rows},
        graded=len(scores),
        figures={"Mean": fmean, "Median": median, "Lowest": min, "Highest": max} if scores else {},
        scores=scores,
        bands=_bands(overview.rows),
    )


def _bands(rows: list[Row]) -> list[list[int]]:
    """The rows in each tenth of the points on offer. Full marks and extra credit join the last."""
    bands: list[list[int]] = [[] for _ in range(BANDS)]
    for index, row in enumerate(rows):
        if row.score is not None and row.max_score:
            bands[max(0, min(BANDS - 1, int(round(BANDS * row.score / row.max_score, 6))))].append(index)
    return bands
