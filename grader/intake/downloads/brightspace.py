"""Brightspace's download of an assignment: every attempt, beside an index.html.

    397063-25573 - Mira Quillfeather - Mar 4, 2031 926 PM/hw1.py
    397063-25573 - Mira Quillfeather - 4 March, 2031 926 PM - hw1.py

The numbers are the author's and the assignment's. The date is in the format of whoever downloaded it.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime

from grader.intake.downloads.attempts import Piece, author_id, person_in
from grader.intake.tree import Node
from grader.submission import Origin

INDEX = "index.html"
_NUMBERS = re.compile(r"(?P<author>\d{1,20})-\d{1,20}")
_YEAR_AND_CLOCK = re.compile(r"(?<!\d)(?P<year>20\d\d)(?!\d).{0,12}?(?<!\d)(?P<hour>\d\d?)[:_]?(?P<minute>\d\d)(?!\d)")
_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_MONTH_AND_DAY = re.compile(rf"(?=.*\b(?P<month>{'|'.join(_MONTHS)}))(?=.*\b(?P<day>\d\d?)\b)", re.IGNORECASE)


def pieces(children: Sequence[Node]) -> list[Piece]:
    return [piece for child in children if (piece := _piece(child))]


def _piece(node: Node) -> Piece | None:
    fields = node.name.split(" - ")
    numbers = _NUMBERS.fullmatch(fields[0])
    date_at = next((index for index in range(2, len(fields)) if _YEAR_AND_CLOCK.search(fields[index])), None)
    if not numbers or date_at is None:
        return None
    labels, stamp, file = fields[1:date_at], fields[date_at], " - ".join(fields[date_at + 1 :])
    if not (file or node.is_folder):
        return None
    # The uploader's name comes last. Before it may stand a group's name.
    origin = Origin(
        "brightspace",
        people=(person_in(labels[-1]),),
        group=labels[0],
        account=f"{numbers['author']} {labels[0]}",
        local_time=_time(stamp),
    )
    return Piece(author_id(labels[0], numbers["author"]), origin, node, file or None, stamp)


def _time(stamp: str) -> datetime | None:
    """Reads English dates, with the day before or after the month, on a clock of 12 or 24 hours."""
    clock = _YEAR_AND_CLOCK.search(stamp)
    date = clock and _MONTH_AND_DAY.match(stamp[: clock.start()])
    if not (clock and date):
        return None
    hour = int(clock["hour"])
    half = stamp[clock.end() :].replace(".", "").strip().upper()
    if half not in ("", "AM", "PM"):
        return None
    if half:
        hour = hour % 12 + (12 if half == "PM" else 0)
    month = _MONTHS.index(date["month"].lower()) + 1
    with suppress(ValueError):
        return datetime(int(clock["year"]), month, int(date["day"]), hour, int(clock["minute"]))
    return None
