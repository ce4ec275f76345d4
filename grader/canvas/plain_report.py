"""The whole report as plain lines, for a student who gets no page."""

from collections.abc import Iterable, Iterator

from grader.report import wording
from grader.report.outline import PartOutline, first_to_fix, sections
from grader.report.points import out_of
from grader.report.text import diagnosis_lines, exhibit_lines, failure_lines, grade_lines, note_lines
from grader.result import Result
from grader.text import printable


def plain_lines(result: Result) -> list[str]:
    """No line holds a line break of any kind, so each can be made a comment."""
    return printable("\n".join(_report(result.for_student()))).splitlines()


def _report(result: Result) -> Iterator[str]:
    yield f"Feedback on your submission: {result.title}\n"
    yield from grade_lines(result)
    outline = sections(result) if result.status == "graded" else []
    if result.status == "graded":
        yield f"Score: {out_of(result.score, result.max_score)}"
        yield from _indented(map(_heading, outline))
    else:
        yield f"{wording.no_grade_heading(result)}. {result.message}"
    if advice := first_to_fix(outline):
        yield f"\nFix this first, in {advice.part.name}: {advice.message}"
    if result.notes:
        yield "\nNotes"
        yield from _indented(line for note in result.notes for line in note_lines(note))
    for section in outline:
        if paragraphs := ["\n".join(_indented(lines)) for lines in _paragraphs(section)]:
            yield f"\n== {_heading(section)}\n"
            yield "\n\n".join(paragraphs)


def _heading(section: PartOutline) -> str:
    part = section.part
    score = wording.NOT_MARKED if section.score is None else out_of(section.score, part.max_score)
    return f"{part.title}{' (extra credit)' * part.extra_credit}: {score}"


def _paragraphs(section: PartOutline) -> Iterator[Iterable[str]]:
    if section.part.comment:
        yield [section.part.comment]
    yield from map(diagnosis_lines, section.part.diagnoses)
    for problem in section.problems:
        test = problem.tests[0]
        printed = ["Your code printed:", *_indented([test.printed.rstrip()])] if test.printed else []
        yield [f"Failed: {wording.listed(problem.names, 8)}", *_indented([*failure_lines(test), *printed])]
    if section.hidden and not section.unwritten:
        yield [
            f"Hidden test: {test.name} ({wording.label(test).lower()}, {out_of(test.score, test.max_score)})"
            for test in section.hidden
        ]
    yield from filter(None, (list(exhibit_lines(exhibit)) for exhibit in section.exhibits))


def _indented(lines: Iterable[str]) -> Iterator[str]:
    return ("  " + line.replace("\n", "\n  ") for line in lines)
