"""The report for a terminal. It is built of Text, so nothing in it is read as markup or as an escape code."""

from collections.abc import Iterable, Iterator

from rich.text import Text

from grader.report import wording
from grader.report.outline import PartOutline, first_to_fix, sections
from grader.report.points import out_of
from grader.report.text import diagnosis_lines, exhibit_lines, failure_lines, note_lines
from grader.result import Kind, Result
from grader.text import printable

SHOWN_PROBLEMS = 3  # in each part; the page has them all


def render_text(result: Result, *, public_only: bool = False) -> Text:
    return Text("\n").join(_report(result.for_student(), public_only))


def _report(result: Result, public_only: bool) -> Iterator[Text]:
    """The score comes last, where the eye rests when the output has scrolled by."""
    yield _line(result.title, "bold")
    if result.status != "graded":
        yield _line(f"{wording.no_grade_heading(result)}.", "bold red")
        yield _line(result.message)
    outline = sections(result) if result.status == "graded" else []
    for section in outline:
        if section.unwritten:
            yield from _unwritten(section)
        elif section.failed:
            yield from _details(section)
    if result.notes:
        yield _line("\nNotes", "bold")
        for note in result.notes:
            yield from _indented(note_lines(note))
    if result.status != "graded":
        return
    yield Text()
    width = max((len(section.part.name) for section in outline), default=0)
    yield from (_summary(section, width) for section in outline)
    yield _line(f"\n{'Public tests' if public_only else 'Score'}: {out_of(result.score, result.max_score)}", "bold")
    if result.unmarked:
        yield _line(wording.unmarked_notice(result.unmarked))
    if advice := first_to_fix(outline):
        yield _line(f"Fix this first, in {advice.part.name}: {advice.message}")
    if public_only:
        yield _line(wording.HIDDEN_TESTS_REMAIN, "dim")


def _summary(section: PartOutline, width: int) -> Text:
    part = section.part
    if section.score is None:
        return _line(f"  ...   {part.name:{width}}  {wording.NOT_MARKED}  {part.comment}".rstrip(), "dim")
    if section.unwritten:
        remark = section.problems[0].failure.kind.value
    else:
        remark = f"{section.failed} of {wording.counted(len(part.tests), 'test')} failed" if section.failed else ""
    remarks = "; ".join(filter(None, [remark, part.comment, "extra credit" if part.extra_credit else ""]))
    sign, style = ("ok", "green") if section.lost < 0.005 and not section.failed else ("FIX", "red")
    row = f"{part.name:{width}}  {out_of(section.score, part.max_score):>12}  {remarks}".rstrip()
    return Text.assemble((f"  {'' if part.written else sign:6}", style), _line(row))


def _unwritten(section: PartOutline) -> Iterator[Text]:
    """A stub needs no more than its row among the scores, but a function that was not found needs the reason."""
    for problem in section.problems[:SHOWN_PROBLEMS]:
        if problem.failure.kind is Kind.NOT_FOUND:
            yield _line(f"\n{section.part.name}: {problem.message}", "red")


def _details(section: PartOutline) -> Iterator[Text]:
    yield _line(f"\n{section.part.name}: {section.part.title}", "bold underline")
    for diagnosis in section.part.diagnoses:
        yield from _indented(diagnosis_lines(diagnosis), "bold yellow")
        yield Text()
    for problem in section.problems[:SHOWN_PROBLEMS]:
        yield _line(f"  Failed: {wording.listed(problem.names, 3)}", "red")
        yield from _indented(failure_lines(problem.tests[0]), depth=4)
        if printed := problem.tests[0].printed:
            yield from _indented(["Your code printed:", *printed.splitlines()[:10]], "dim", depth=4)
    if rest := sum(len(problem.tests) for problem in section.problems[SHOWN_PROBLEMS:]):
        yield _line(f"  And {wording.counted(rest, 'more failed test')}, in the full report.", "dim")
    for test in section.hidden:
        score = out_of(test.score, test.max_score)
        yield _line(f"  Hidden test: {test.name} ({wording.label(test).lower()}, {score})", "red")
    for exhibit in section.exhibits:
        yield from _indented(exhibit_lines(exhibit))


def _indented(lines: Iterable[str], first_style: str = "", depth: int = 2) -> Iterator[Text]:
    margin = " " * depth
    for index, line in enumerate(lines):
        yield _line(margin + line.replace("\n", "\n" + margin), "" if index else first_style)


def _line(text: str, style: str = "") -> Text:
    return Text(printable(text), style)
