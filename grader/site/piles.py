"""A homework's papers in order, and which questions of each are marked. It is kept between requests, for speed."""

import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from grader.course import Assignment
from grader.gradebook import Gradebook
from grader.gradebook.grade import Paper
from grader.gradebook.homework import Homework
from grader.gradebook.written import CriterionMarks, written_parts
from grader.site.questions import Question


@dataclass(eq=False)
class Slip:
    """What the pile knows of one paper."""

    key: int
    work: int  # two papers share one when staff have assigned it to both
    position: int  # from 1; it stands for the names while they are hidden
    names: str
    sections: set[str]
    mistakes: set[str]  # each as part/diagnosis
    marks: dict[str, CriterionMarks]  # by the question's id

    def is_marked(self, question: Question) -> bool:
        marks = self.marks[question.id]
        return marks.score is not None and not marks.rivals


@dataclass
class Pile:
    revision: int
    assignment: Assignment
    slips: dict[int, Slip]  # by key

    @property
    def sections(self) -> list[str]:
        return sorted({section for slip in self.slips.values() for section in slip.sections} - {""})

    def within(self, sections: list[str]) -> list[Slip]:
        return [slip for slip in self.slips.values() if not sections or not slip.sections.isdisjoint(sections)]

    def with_mistake(self, mistake: str | None) -> list[Slip]:
        return [slip for slip in self.slips.values() if not mistake or mistake in slip.mistakes]

    def count_marked(self, question: Question) -> int:
        return sum(slip.is_marked(question) for slip in self.slips.values())


class Piles:
    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._piles: dict[str, Pile] = {}

    def get(self, book: Gradebook, assignment: Assignment) -> Pile:
        with self._lock:
            pile, revision = self._piles.get(assignment.name), book.revision
            if not pile or pile.revision != revision or pile.assignment != assignment:
                pile = Pile(revision, assignment, _slips(book.homework(assignment.name)))
                self._piles[assignment.name] = pile
            return pile

    @contextmanager
    def changing(self, book: Gradebook, name: str, key: int | None) -> Iterator[None]:
        """Around an action that marks this paper alone, or none, so that the rest need not be read again."""
        with self._lock:
            with book.database.transaction():
                before = book.revision
                yield
                after = book.revision
            for pile in self._piles.values():
                if pile.revision != before:
                    continue
                if key is not None and pile.assignment.name == name:
                    homework = book.homework(name)
                    work = homework.paper(key).work.key
                    for slip in (slip for slip in pile.slips.values() if slip.work == work):
                        slip.marks = _marks(homework, homework.paper(slip.key))
                pile.revision = after


def _slips(homework: Homework) -> dict[int, Slip]:
    slips = {}
    for position, paper in enumerate(sorted(homework.papers, key=_order), start=1):
        sections = {student.section for student in paper.students}
        mistakes = {f"{part}/{diagnosis}" for part, diagnosis in paper.work.diagnoses}
        marks = _marks(homework, paper)
        slips[paper.key] = Slip(paper.key, paper.work.key, position, paper.names, sections, mistakes, marks)
    return slips


def _order(paper: Paper) -> str:
    """Team 2 comes before Team 10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), paper.work.id)


def _marks(homework: Homework, paper: Paper) -> dict[str, CriterionMarks]:
    return {
        f"{part}/{criterion}": marks
        for part in written_parts(homework.assignment)
        for criterion, marks in homework.marks(paper, part).criteria.items()
    }
