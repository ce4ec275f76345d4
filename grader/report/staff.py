"""One submission as staff see it: with the hidden cases, the cause of an error, and the code."""

import html
from dataclasses import dataclass

from markupsafe import Markup

from grader.report.outline import sections
from grader.report.templating import environment
from grader.result import Result
from grader.submission import Submission
from grader.text import printable

LISTED_BYTES = 200_000  # of all files together


@dataclass(frozen=True, slots=True)
class ShownSource:
    name: str
    size: int
    lines: Markup | None  # None for a file that is not code, or that there was no room for


def render_staff_view(result: Result, submission: Submission) -> str:
    template = environment().get_template("staff.html")
    outline = sections(result, for_staff=True)
    return template.render(result=result, outline=outline, submission=submission, listings=_listings(submission))


def _listings(submission: Submission) -> list[ShownSource]:
    listings = []
    room = LISTED_BYTES
    for name, content in sorted(submission.files.items(), key=lambda file: (file[0].count("/"), len(file[1]))):
        fits = name.endswith(".py") and len(content) <= room
        room -= len(content) if fits else 0
        listings.append(ShownSource(name, len(content), _numbered(content) if fits else None))
    return listings


def _numbered(code: bytes) -> Markup:
    text = b"\n".join(code.splitlines()).decode("utf-8-sig", errors="backslashreplace")
    return Markup("<li>" + html.escape(printable(text)).replace("\n", "<li>"))
