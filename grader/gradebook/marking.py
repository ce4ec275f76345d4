"""Marking written answers: the page to read them on, and the sheet that goes out and comes back."""

from dataclasses import dataclass
from pathlib import Path

from grader.errors import UserError
from grader.gradebook.database import Database
from grader.gradebook.facts import Mark
from grader.gradebook.handins import Work, writeups
from grader.gradebook.homework import Homework
from grader.gradebook.written import COMMENT, criteria, written_parts
from grader.sheets import Cell, Row, number_text, parse_number, read_sheet


@dataclass(frozen=True)
class Paper:
    """A hand-in that counts, and so is to be marked."""

    work: Work
    group: set[int]
    names: str


class Marking:
    def __init__(self, database: Database, homework: Homework) -> None:
        self._database, self._homework = database, homework
        self._parts = written_parts(homework.assignment)
        if not self._parts:
            raise UserError(f"{homework.name} has no written part.")
        names: dict[Work, list[str]] = {}
        for grade in homework.grades.values():
            if grade.work:
                names.setdefault(grade.work, []).append(grade.student.name)
        if not names:
            raise UserError(f"There is nothing to mark yet. First: grader grade {homework.name} DOWNLOAD -o OUT")
        papers = [Paper(work, homework.ownership.sharing(work), "; ".join(names[work])) for work in names]
        self.papers = sorted(papers, key=lambda paper: paper.work.id)

    def rows(self) -> list[list[Cell]]:
        """The sheet, with the marks given so far."""
        header: list[Cell] = ["submission", "students"]
        for part in self._parts:
            header += [*self._headings(part).values(), f"{part} version"]
        rows = [[*header, "note"]]
        for paper in self.papers:
            row: list[Cell] = [paper.work.id, paper.names]
            for part in self._parts:
                given = self._current(paper, part)
                row += [parse_number(given.get(name, "")) for name in criteria(self._parts[part])]
                row += [given.get(COMMENT, ""), paper.work.version(part)]
            rows.append([*row, "; ".join(filter(None, (self._note(paper, part) for part in self._parts)))])
        return rows

    def page(self) -> str:
        from grader.report.templating import environment

        papers = []
        for paper in self.papers:
            texts = writeups(self._database, paper.work)
            answers = {
                part: (texts.get(part, ""), self._current(paper, part), self._note(paper, part)) for part in self._parts
            }
            papers.append((paper, answers))
        template = environment("grader.gradebook").get_template("marking.html")
        return template.render(title=self._homework.assignment.settings.title, parts=self._parts, papers=papers)

    def take(self, path: Path, overwrite: bool) -> tuple[int, list[str]]:
        """Imports a sheet: how many cells were new, and what to tell. An empty cell changes nothing."""
        columns: dict[str, list[str]] = {"submission": []}
        for part in self._parts:
            columns |= {heading: [] for heading in (*self._headings(part).values(), f"{part} version")}
        sheet = read_sheet(path, columns, list(columns))
        new: list[Mark] = []
        seen: dict[str, int] = {}
        messages, cells = [], 0
        by_id = {paper.work.id: paper for paper in self.papers}
        for row in sheet.rows:
            values = {part: self._values(row, part) for part in self._parts}
            if not any(values.values()):
                continue
            paper = self._paper(row, by_id)
            if seen.setdefault(paper.work.id, row.number) != row.number:
                raise row.error(f"{paper.work.id} is marked in row {seen[paper.work.id]} too")
            for part, given in values.items():
                version = row[f"{part} version"].lower()
                if given and not version:
                    raise row.error(f"{part} version is empty; it says which text was marked, so leave it as it was")
                changes, remarks = self._changes(paper, part, version, given, overwrite)
                messages += [f"{paper.work.id}: {remark}" for remark in remarks]
                cells += len(changes)
                for name, value in changes.items():
                    new += [Mark(self._homework.name, key, part, name, value, version) for key in paper.group]
        self._database.insert(*new)
        return cells, messages

    def _changes(
        self, paper: Paper, part: str, version: str, given: dict[str, str], overwrite: bool
    ) -> tuple[dict[str, str], list[str]]:
        history = [mark for mark in self._homework.marks.history(paper.group, part) if mark.version == version]
        current = {mark.criterion: mark.value for mark in history}
        changes, remarks = {}, []
        for name, value in given.items():
            label, now = (name, current.get(name)) if name else ("the comment", "a newer one")
            if current.get(name) == value:
                continue
            # Each marker's copy of the sheet still holds what the others have corrected since.
            if not overwrite and any((mark.criterion, mark.value) == (name, value) for mark in history):
                remarks.append(f"{label} stays {now}, as the sheet has an earlier value. To go back: --overwrite")
                continue
            changes[name] = value
            remarks += [f"{name} goes from {now} to {value}"] if name and now else []
        if changes and version != paper.work.version(part):
            remarks.append(f"these marks are for another version of {part}, and do not count. Mark the present one")
        return changes, remarks

    def _paper(self, row: Row, by_id: dict[str, Paper]) -> Paper:
        id = row["submission"]
        if id in by_id:
            return by_id[id]
        # A spreadsheet may have taken an id's zeros, or another upload of the group's may count by now.
        ownership, works = self._homework.ownership, self._homework.works
        meant = [work for work in works if id and id in (work.id, work.id.lstrip("0"))]
        group = ownership.sharing(meant[0]) if len(meant) == 1 else set()
        papers = [paper for paper in self.papers if paper.group & group]
        if not group or len(papers) > 1:
            raise row.error(f"“{id}” is not a submission to {self._homework.name} that counts for anybody")
        return papers[0] if papers else Paper(meant[0], group, "")  # excused or dropped since, which may be undone

    def _values(self, row: Row, part: str) -> dict[str, str]:
        headings = self._headings(part)
        values = {COMMENT: row[headings[COMMENT]]} if row[headings[COMMENT]] else {}
        for name, points in criteria(self._parts[part]).items():
            if (mark := row.amount(headings[name])) is not None:
                if not 0 <= mark <= points:
                    raise row.error(f"{name} is {row[headings[name]]}, and must be from 0 to {points:g}")
                values[name] = number_text(mark)
        return values

    def _headings(self, part: str) -> dict[str, str]:
        prefix = f"{part} " * (len(self._parts) > 1)
        marks = {name: f"{prefix}{name} (of {points:g})" for name, points in criteria(self._parts[part]).items()}
        return {**marks, COMMENT: f"{prefix}comment"}

    def _current(self, paper: Paper, part: str) -> dict[str, str]:
        return self._homework.marks.current(paper.group, part, paper.work.version(part))

    def _note(self, paper: Paper, part: str) -> str:
        marks = self._homework.marks
        problem = marks.problem(paper.work, paper.group, part)
        if problem and not self._current(paper, part):
            earlier = {mark.criterion: mark.value for mark in marks.history(paper.group, part) if mark.criterion}
            return f"{problem} (it had {', '.join(f'{name} {value}' for name, value in earlier.items())})"
        return problem or (
            ""
            if part in paper.work.versions
            else f"no text was found for {part}: look at the upload, and mark 0 if there is none"
        )
