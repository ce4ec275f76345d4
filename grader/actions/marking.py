"""Marking written answers, one criterion at a time or through a sheet."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from grader.actions.adjusting import checked_comment
from grader.actions.done import Done
from grader.errors import UserError
from grader.files import refuse_to_replace
from grader.gradebook import Gradebook
from grader.gradebook.facts import ChangeKind, Comment, Event, Mark, RubricItem
from grader.gradebook.grade import Paper
from grader.gradebook.homework import Homework, Who
from grader.gradebook.marks_sheet import SheetReader, papers_to_mark, sheet_rows
from grader.gradebook.written import CriterionMarks, criteria
from grader.sheets import write_sheet
from grader.text import shorten


class Stale(UserError):
    """The mark, or the write-up, has changed since the marker saw it."""


def mark(
    book: Gradebook,
    hw: str,
    who: Who,
    part: str,
    criterion: str,
    *,
    by: str,
    seen: str,
    points: float | None = None,
    items: Iterable[int] = (),
    comment: str | None = None,
) -> Done:
    """Sets a criterion's points and rubric items; with neither, it is unmarked. `seen` is the version on the form."""
    with book.database.transaction():
        homework = book.homework(hw)
        _out_of(homework, part, criterion)
        paper = homework.paper(who)
        now = homework.marks(paper, part).criteria[criterion]
        if seen != now.version:
            same_text = seen.partition("-")[0] == paper.work.version(part)
            cause = f"{now.by or 'Somebody'} has changed this mark" if same_text else "The write-up has changed"
            raise Stale(f"{cause} since you opened it. Nothing was saved.")
        facts: list[Mark | Comment] = [*_mark(homework, paper, part, now, points, sorted(set(items)), by)]
        facts += _comment(homework, paper, part, criterion, comment, by) if comment is not None else []
        return _store(homework, ChangeKind.MARK, facts, by, paper=paper)


def comment(book: Gradebook, hw: str, who: Who, part: str, text: str, *, by: str, criterion: str = "") -> Done:
    """Sets `by`'s own comment on a written part, or on one criterion of it."""
    with book.database.transaction():
        homework = book.homework(hw)
        _out_of(homework, part, criterion or None)
        paper = homework.paper(who)
        return _store(homework, ChangeKind.MARK, _comment(homework, paper, part, criterion, text, by), by, paper=paper)


def settle_marks(book: Gradebook, hw: str, who: Who, scores: Mapping[str, float], *, by: str) -> Done:
    """Gives marks that replace whatever stands. A criterion is named alone, or as PART/CRITERION."""
    with book.database.transaction():
        homework = book.homework(hw)
        paper = homework.paper(who)
        known = {
            f"{name}/{each}": (name, each) for name, part in homework.marking.parts.items() for each in criteria(part)
        }
        facts = []
        for name, score in scores.items():
            fitting = [place for path, place in known.items() if name in (path, place[1])]
            if len(fitting) != 1:
                raise UserError(f"Which criterion is “{name}”? {homework.name} has: {', '.join(known) or 'none'}.")
            part, criterion = fitting[0]
            facts += _mark(homework, paper, part, homework.marks(paper, part).criteria[criterion], score, [], by)
        return _store(homework, ChangeKind.MARK, facts, by, paper=paper)


def add_rubric_item(book: Gradebook, hw: str, part: str, criterion: str, text: str, points: float, *, by: str) -> Done:
    """The item's key is the change's number."""
    with book.database.transaction():
        homework = book.homework(hw)
        done = _store_item(homework, RubricItem(book.revision + 1, homework.name, part, criterion, text, points), by)
    done.students = set()
    return done


def change_rubric_item(
    book: Gradebook,
    hw: str,
    key: int,
    *,
    by: str,
    text: str | None = None,
    points: float | None = None,
    removed: bool = False,
) -> Done:
    """Changes it for every paper that has it."""
    with book.database.transaction():
        homework = book.homework(hw)
        if not (item := homework.marking.items.get(key)):
            raise UserError("That rubric item has been removed.")
        item = replace(item, text=item.text if text is None else text, removed=removed)
        return _store_item(homework, item if points is None else replace(item, points=points), by)


def marks_sheet(book: Gradebook, hw: str, path: Path) -> int:
    """Writes a sheet to mark in and, as PATH.html, the page to read. Returns the number of papers."""
    from grader.gradebook.marking_page import marking_page

    homework = book.homework(hw)
    papers = papers_to_mark(homework)
    page = path.with_name(f"{path.name}.html")
    refuse_to_replace(path, advice="It may hold marks: import it and delete it, or choose another name.")
    book.refuse_foreign(page)
    write_sheet(path, sheet_rows(homework, papers))
    content = marking_page(book, homework, papers, path.with_name(f"{path.name}.files"))
    book.write_file(page, content.encode(errors="backslashreplace"))
    return len(papers)


def import_marks(
    book: Gradebook, hw: str, path: Path, *, by: str, overwrite: bool = False, encoding: str | None = None
) -> Done:
    homework = book.homework(hw)
    papers_to_mark(homework)
    # No lock is held while a large sheet is read: a mark that is given meanwhile is one that the sheet has not seen.
    merge = SheetReader(homework, path, by, overwrite).merge(encoding)
    done = _store(homework, ChangeKind.MARKS, merge.facts, by, summary=f"{path.name}: {len(merge.facts)} cells")
    done.remarks = [*merge.remarks, f"New marks and comments: {len(merge.facts)}."]
    done.undecided = merge.undecided
    return done


def _out_of(homework: Homework, part: str, criterion: str | None) -> float:
    if part not in homework.marking.parts:
        raise UserError(f"{homework.name} has no written part {part}.")
    known = criteria(homework.marking.parts[part])
    if criterion is not None and criterion not in known:
        raise UserError(f"{part} has no criterion {criterion}. It has: {', '.join(known)}.")
    return known[criterion] if criterion else sum(known.values())


def _mark(
    homework: Homework, paper: Paper, part: str, now: CriterionMarks, points: float | None, items: list[int], by: str
) -> list[Mark]:
    if points is not None and not 0 <= points <= now.out_of:
        raise UserError(f"A mark for {now.name} is from 0 to {now.out_of:g}, and {points:g} is not.")
    if not set(items) <= {item.key for item in homework.rubric_items(part, now.name)}:
        raise Stale("One of these rubric items has been removed. Nothing was saved.")
    same = (points, items) == (now.points, sorted(item.key for item in now.items))
    if same and not now.rivals and (now.score is None) == (points is None and not items):
        return []
    where = homework.name, part, now.name, paper.work.version(part)
    keys, revision = " ".join(map(str, items)), homework.term.snapshot.revision
    return [Mark(*where, points, keys, by, "", revision, hand_in=paper.work.key)]


def _comment(homework: Homework, paper: Paper, part: str, criterion: str, text: str, by: str) -> list[Comment]:
    text = checked_comment(text, required=False)
    own = [old.text for old in homework.marks(paper, part).all_comments if (old.by, old.criterion) == (by, criterion)]
    if text == "\n".join(own):
        return []
    where = homework.name, part, criterion, paper.work.version(part)
    return [Comment(*where, text, by, "", homework.term.snapshot.revision, hand_in=paper.work.key)]


def _store(
    homework: Homework,
    kind: ChangeKind,
    facts: Sequence[Mark | Comment],
    by: str,
    paper: Paper | None = None,
    summary: str = "",
) -> Done:
    students = paper.group if paper else None
    if not facts:
        return Done.to(homework, None, students)
    told: dict[int | None, list[str]] = {}
    for fact in facts:
        told.setdefault(fact.hand_in, []).append(_described(homework, fact))
    events = [Event(homework.name, "; ".join(lines), hand_in=key) for key, lines in told.items()]
    summary = f"{paper.work.id}: {events[0].text}" if paper else summary
    with homework.term.database.change(kind, homework.name, summary, by) as change:
        homework.term.database.insert(*facts, *events)
    return Done.to(homework, change, students)


def _described(homework: Homework, fact: Mark | Comment) -> str:
    if isinstance(fact, Comment):
        return f"{fact.part} comment {shorten(fact.text, 200) or 'taken back'}"
    score = homework.marking.score(fact, _out_of(homework, fact.part, fact.criterion))
    return f"{fact.part} {fact.criterion} {'cleared' if score is None else format(score, 'g')}"


def _store_item(homework: Homework, item: RubricItem, by: str) -> Done:
    out_of = _out_of(homework, item.part, item.criterion)
    if not -out_of <= item.points <= out_of:
        raise UserError(f"An item for {item.criterion} is worth from {-out_of:g} to {out_of:g} points.")
    item = replace(item, text=checked_comment(item.text), points=round(item.points, 2))
    summary = (
        f"{item.criterion}: “{shorten(item.text, 200)}” {'removed' if item.removed else format(item.points, '+g')}"
    )
    with homework.term.database.change(ChangeKind.RUBRIC, homework.name, summary, by) as change:
        homework.term.database.insert(item)
    return Done.to(homework, change)
