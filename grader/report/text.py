"""A report in plain lines, shared by the terminal and results.json."""

from collections.abc import Iterator

from grader.report.difference import describe
from grader.report.invisible import spelled_out
from grader.report.points import out_of
from grader.report.wording import MEANINGS, counted, label
from grader.result import Diagnosis, Exhibit, Failure, Note, Outcome, Places, Result, Table

SHOWN_ROWS = 30


def failure_lines(test: Outcome) -> Iterator[str]:
    if failure := test.failure:
        yield f"{label(test)}. {failure.message or MEANINGS[failure.kind]}"
        yield from evidence_lines(failure)


def evidence_lines(failure: Failure) -> Iterator[str]:
    if failure.input:
        yield f"Input:    {spelled_out(failure.input)}"
    if failure.expected:
        yield f"Expected: {spelled_out(failure.expected.text)}"
    if failure.got:
        yield f"Yours:    {spelled_out(failure.got.text)}"
    if difference := describe(failure):
        yield spelled_out(difference)
    if failure.traceback:
        yield failure.traceback.rstrip()


def diagnosis_lines(diagnosis: Diagnosis) -> Iterator[str]:
    yield diagnosis.message
    if diagnosis.hint:
        yield f"Hint: {diagnosis.hint}"
    if example := diagnosis.example:
        yield from evidence_lines(example)
        if example.message:
            yield f"Why:      {example.message}"


def grade_lines(result: Result) -> Iterator[str]:
    """The grade that the student gets, where that is more than the score, and what staff said."""
    if not (final := result.final):
        return
    if final.score is not None:
        yield f"Grade: {out_of(final.score, final.out_of)}" + (f" ({final.caption})" if final.caption else "")
    elif final.caption:
        yield f"Grade: {final.caption}"
    for remark in final.remarks:
        points = f"{remark.points:+g}: " if remark.points else ""
        place = f"{remark.place}: " if remark.place else ""
        yield f"  {points}{place}{remark.text}"


def note_lines(note: Note) -> Iterator[str]:
    yield f"{note.place}: {note.message}" if note.place else note.message
    if note.source:
        yield f"    {note.source.strip()}"


def exhibit_lines(exhibit: Exhibit) -> Iterator[str]:
    """A plot has no lines: it is left to the page."""
    if isinstance(exhibit, Table):
        rows = [" | ".join(row) for row in (exhibit.header, *exhibit.rows)]
    elif isinstance(exhibit, Places):
        rows = [f"{before} [{exhibit.label}] {after}".replace("\n", "↵") for before, after in exhibit.contexts]
    else:
        return
    yield f"{exhibit.title}:"
    yield from (f"  {spelled_out(row)}" for row in rows[:SHOWN_ROWS])
    if len(rows) > SHOWN_ROWS:
        yield f"  and {counted(len(rows) - SHOWN_ROWS, 'more row')}"
