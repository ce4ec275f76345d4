"""The sheet for marking offline: writing it, and merging a filled-in copy with what others have marked since."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from grader.errors import UserError
from grader.gradebook.facts import Comment, Mark
from grader.gradebook.grade import Paper, State
from grader.gradebook.homework import Homework
from grader.gradebook.needs import NeedKind
from grader.gradebook.written import Marks, PartMarks, criteria
from grader.sheets import Cell, Row, read_sheet

COMMENT = ""
_VERSION = re.compile(r"(?P<writeup>v[0-9a-f]{10})(?:-r(?P<revision>\d{1,9}))?")


@dataclass
class Merge:
    """What a sheet adds."""

    facts: list[Mark | Comment] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    undecided: bool = False  # a cell was left out that may have been meant


@dataclass(frozen=True)
class MarkedPart:
    """One written part of one row."""

    paper: Paper
    part: str
    version: str  # of the write-up
    seen: int  # the last change that the sheet knows of
    was: PartMarks | None  # what the sheet held when it was written; None if it does not say when that was
    now: PartMarks


def papers_to_mark(homework: Homework) -> list[Paper]:
    if not homework.marking.parts:
        raise UserError(f"{homework.name} has no written part.")
    if not homework.papers:
        raise UserError(f"There is nothing to mark yet. First: grader grade {homework.name} DOWNLOAD -o OUT")
    return [
        paper
        for paper in homework.papers
        if any(homework.grade(student.key).state is not State.EXCUSED for student in paper.students)
    ]


def sheet_rows(homework: Homework, papers: list[Paper]) -> list[list[Cell]]:
    """With the marks given so far."""
    parts = homework.marking.parts
    header = [heading for part in parts for heading in (*_headings(homework, part).values(), f"{part} version")]
    rows: list[list[Cell]] = [["submission", "students", *header, "note"]]
    for paper in papers:
        row: list[Cell] = [paper.work.id, paper.names]
        for part in parts:
            marks = homework.marks(paper, part)
            row += [criterion.score for criterion in marks.criteria.values()]
            row += [_comment_cell(marks), f"{paper.work.version(part)}-r{homework.term.snapshot.revision}"]
        rows.append([*row, "; ".join(filter(None, (note_on(homework, paper, part) for part in parts)))])
    return rows


def note_on(homework: Homework, paper: Paper, part: str) -> str:
    """What the marker should know before reading."""
    marks, history = homework.marks(paper, part), homework.marking.history(paper, part)
    if marks.problem and history:
        if marks.problem.kind is NeedKind.MARKS_DIFFER or any(m.version == paper.work.version(part) for m in history):
            return marks.problem.text
        earlier = homework.marking.of(paper, part, history[-1].version).criteria.values()
        had = ", ".join(f"{each.name} {each.score:g}" for each in earlier if each.score is not None)
        return f"{marks.problem.text} (it had {had})"
    if part not in paper.work.versions:
        return f"no text was found for {part}: look at the upload, and mark 0 if there is none"
    return ""


class SheetReader:
    """A cell counts if it differs from what the sheet held when it was written. An empty cell changes nothing."""

    def __init__(self, homework: Homework, path: Path, by: str, overwrite: bool) -> None:
        self._homework, self._path, self._by, self._overwrite = homework, path, by, overwrite
        self._sheet = path.resolve().as_posix()
        self._marks_at: dict[int, Marks] = {}
        self._by_id = {paper.work.id: paper for paper in homework.papers}
        self._merge = Merge()

    def merge(self, encoding: str | None) -> Merge:
        homework, parts = self._homework, self._homework.marking.parts
        required = ["submission"]
        for part in parts:
            required += [*_headings(homework, part).values(), f"{part} version"]
        sheet = read_sheet(self._path, {name: [] for name in [*required, "students", "note"]}, required, encoding)
        for index, heading in enumerate(sheet.header.cells):
            if index not in sheet.header.columns.values() and any(row.at(index) for row in sheet.rows):
                advice = "Points outside the rubric are given with `grader adjust`."
                self._merge.remarks.append(f"The column “{heading}” is not one of ours, and was not read. {advice}")
        rows_of: dict[Paper, int] = {}
        for row in sheet.rows:
            filled = [part for part in parts if any(row[heading] for heading in _headings(homework, part).values())]
            if not filled:
                continue
            paper = self._paper(row)
            if rows_of.setdefault(paper, row.number) != row.number:
                raise row.error(f"{paper.work.id} is marked in row {rows_of[paper]} too")
            for part in filled:
                self._take(row, self._answer(row, paper, part))
        return self._merge

    def _paper(self, row: Row) -> Paper:
        id, homework = row["submission"], self._homework
        if id in self._by_id:
            return self._by_id[id]
        # A spreadsheet may have taken an id's zeros, or another upload of the group's may count by now.
        meant = {work.id: work for work in homework.works.everything if id and id in (work.id, work.id.lstrip("0"))}
        group = {key for work in meant.values() for key in homework.ownership.sharing(work.row)}
        papers = {paper for key in group if (paper := homework.paper_of(key))}
        if len(meant) != 1 or len(papers) != 1:
            raise row.error(f"“{id}” is not a submission to {homework.name} that counts for anybody")
        return papers.pop()

    def _answer(self, row: Row, paper: Paper, part: str) -> MarkedPart:
        marking, snapshot = self._homework.marking, self._homework.term.snapshot
        if not (cell := _VERSION.fullmatch(row[f"{part} version"].lower())):
            raise row.error(f"{part} version says which text was marked, so it must be left as it was")
        version, was = cell["writeup"], None
        if cell["revision"]:
            seen = min(int(cell["revision"]), snapshot.revision)
            if seen not in self._marks_at:
                self._marks_at[seen] = Marks(self._homework.term.database.snapshot(seen), self._homework.assignment)
            was = self._marks_at[seen].of(paper, part, version)
        else:  # a sheet of format 1 can know only of marks from that time
            seen = max((mark.change for mark in marking.history(paper, part) if mark.student), default=0)
        return MarkedPart(paper, part, version, seen, was, marking.of(paper, part, version))

    def _take(self, row: Row, answer: MarkedPart) -> None:
        headings, count = _headings(self._homework, answer.part), len(self._merge.facts)
        typed = []
        for name, marks in answer.now.criteria.items():
            if (score := row.amount(headings[name])) is None:
                continue
            if not 0 <= score <= marks.out_of:
                raise row.error(f"{name} is {row[headings[name]]}, and must be from 0 to {marks.out_of:g}")
            if not answer.was or answer.was.criteria[name].score != score:
                typed.append(name)
            self._take_mark(answer, name, score, is_typed=name in typed)
        if text := row[headings[COMMENT]]:
            self._take_comment(answer, text, typed if len(typed) < len(answer.now.criteria) else [])
        if len(self._merge.facts) > count and answer.version != answer.paper.work.version(answer.part):
            self._say(answer, f"these marks are for another version of {answer.part}, and do not count")

    def _take_mark(self, answer: MarkedPart, name: str, score: float, is_typed: bool) -> None:
        now, marking = answer.now.criteria[name], self._homework.marking
        if now.score == score:
            return
        marks = marking.history(answer.paper, answer.part)
        history = [mark for mark in marks if (mark.criterion, mark.version) == (name, answer.version)]
        if not self._overwrite:
            given = [marking.score(mark, now.out_of) for mark in history if mark.change > answer.seen or not answer.was]
            if not is_typed or score in given:  # each marker's copy still holds what others have corrected since
                if now.score is not None:
                    self._say(
                        answer,
                        f"{name} stays {now.score:g}, as the sheet has an earlier value. To go back: --overwrite",
                    )
                    self._merge.undecided |= not answer.was
                return
        seen = self._homework.term.snapshot.revision if self._overwrite else answer.seen
        is_contested = any(mark.change > seen and (mark.by, mark.sheet) != (self._by, self._sheet) for mark in history)
        where = self._homework.name, answer.part, name, answer.version
        self._merge.facts.append(Mark(*where, score, "", self._by, self._sheet, seen, hand_in=answer.paper.work.key))
        if now.score is not None and not is_contested:
            self._say(answer, f"{name} goes from {now.score:g} to {score:g}")

    def _take_comment(self, answer: MarkedPart, cell: str, typed: list[str]) -> None:
        """The comment is on the criteria that the row marks, and replaces only this marker's own on those."""
        standing = answer.now.all_comments
        known = [*standing, *(answer.was.all_comments if answer.was else [])]
        if not self._overwrite:
            history = self._homework.marking.comment_history(answer.paper, answer.part, answer.version)
            known += [old for old in history if old.text == cell and (old.change > answer.seen or not answer.was)]
        text, kept = _without(cell, known)
        own = [
            old for old in standing if old.by == self._by and (old.sheet == self._sheet or old.change <= answer.seen)
        ]
        gone = [old for old in own if old not in kept and (not typed or _concerns(old, typed))]
        if not text:
            gone = [old for old in gone if old.change <= answer.seen and answer.was]
        texts = dict.fromkeys((old.criterion for old in gone), "")
        if text:
            texts[gone[0].criterion if gone else " ".join(typed)] = text
        for criterion, new in texts.items():
            staying = [old.text for old in own if old.criterion == criterion and old not in gone]
            where = self._homework.name, answer.part, criterion, answer.version
            words = "\n".join(filter(None, [*staying, new]))
            key = answer.paper.work.key
            self._merge.facts.append(Comment(*where, words, self._by, self._sheet, answer.seen, hand_in=key))
        for old in gone:
            self._say(answer, f"your comment “{old.text}” is replaced")

    def _say(self, answer: MarkedPart, remark: str) -> None:
        self._merge.remarks.append(f"{answer.paper.work.id}: {remark}")


def _headings(homework: Homework, part: str) -> dict[str, str]:
    parts = homework.marking.parts
    prefix = f"{part} " if len(parts) > 1 else ""
    marks = {name: f"{prefix}{name} (of {points:g})" for name, points in criteria(parts[part]).items()}
    return {**marks, COMMENT: f"{prefix}comment"}


def _comment_cell(marks: PartMarks) -> str:
    return "\n".join(comment.text for comment in marks.all_comments)


def _concerns(comment: Comment, criteria: list[str]) -> bool:
    return not comment.criterion or bool(set(comment.criterion.split()) & set(criteria))


def _without(cell: str, comments: list[Comment]) -> tuple[str, list[Comment]]:
    """What a cell holds besides comments that stand in it as whole lines, and those comments."""
    lines, found = f"\n{cell}\n", set()
    for text in sorted({comment.text for comment in comments}, key=len, reverse=True):
        if f"\n{text}\n" in lines:
            lines = lines.replace(f"\n{text}\n", "\n", 1)
            found.add(text)
    return lines.strip(), [comment for comment in comments if comment.text in found]
