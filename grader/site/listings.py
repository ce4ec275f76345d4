"""A hand-in's code as numbered lines, each with the failures that name it and the comments on it."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from markupsafe import Markup

from grader.actions.adjusting import MAX_QUOTED
from grader.gradebook.facts import Adjustment
from grader.result import Result
from grader.site.documents.viewer import Viewer
from grader.submission import Submission
from grader.text import decode, shorten

MAX_LINES = 20_000  # of all files together


@dataclass(frozen=True, slots=True)
class ListingLine:
    anchor: str
    html: Markup
    failures: list[str]
    comments: list[Adjustment]


@dataclass(frozen=True)
class Listing:
    path: str
    lines: list[ListingLine]


def code_paths(submission: Submission, homework_file: str) -> list[str]:
    paths = (path for path in submission.files if path.endswith(".py"))
    return sorted(paths, key=lambda path: (path != homework_file, path))


def anchor(paths: list[str], path: str, line: int) -> str:
    return f"line-{paths.index(path) + 1}-{line}"


def listings_of(
    submission: Submission, paths: list[str], result: Result, comments: Iterable[Adjustment], viewer: Viewer
) -> list[Listing]:
    failures = _failures_by_place(result)
    by_line = defaultdict(list)
    for comment in comments:
        by_line[comment.file, _line_now(comment, submission)].append(comment)
    listings, room = [], MAX_LINES
    for path in paths:
        if room <= 0:
            break
        lines = []
        for number, html in enumerate(viewer.code_lines(submission.files[path])[:room], start=1):
            here = list(failures.get(submission.place(path, number), ()))
            lines.append(ListingLine(anchor(paths, path, number), html, here, by_line.get((path, number), [])))
        listings.append(Listing(path, lines))
        room -= len(lines)
    return listings


def _line_now(comment: Adjustment, submission: Submission) -> int | None:
    """In a corrected copy or a later hand-in, the line that was commented on may have moved, or be gone."""
    if not (line := comment.line):
        return None
    lines = decode(submission.files.get(comment.file or "", b"")).split("\n")
    quoted = comment.source.strip()
    same = [number for number, text in enumerate(lines, start=1) if shorten(text, MAX_QUOTED).strip() == quoted]
    return min(same, key=lambda number: abs(number - line), default=None)


def _failures_by_place(result: Result) -> dict[str, dict[str, None]]:
    """Each message once, at the last of the student's lines that its traceback names."""
    messages: dict[str, dict[str, None]] = defaultdict(dict)
    for note in result.notes:
        messages[note.place][note.message] = None
    for failure in (test.failure for part in result.parts for test in part.tests if test.failure):
        frames = [line for line in failure.traceback.splitlines() if ", in " in line and not line.startswith(" ")]
        if frames:
            here = messages[frames[-1].rpartition(", in ")[0]]
            if not any(said in failure.message for said in here):
                here[failure.message] = None
    return messages
