"""A homework's papers in order, and which questions of each are marked. It is kept between requests, for speed."""

import re
import threading
from dataclasses import dataclass

from grader.course import Assignment
from grader.gradebook.following import reach_since
from grader.gradebook.grade import Paper
from grader.gradebook.homework import Homework
from grader.gradebook.written import CriterionMarks, written_parts
from grader.site.questions import Question


@dataclass(eq=False)
class PaperInPile:
    """What the pile knows of one paper."""

    paper: Paper
    key: int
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
    slips: dict[int, PaperInPile]  # by key

    @property
    def sections(self) -> list[str]:
        return sorted({section for slip in self.slips.values() for section in slip.sections} - {""})

    def within(self, sections: list[str]) -> list[PaperInPile]:
        return [slip for slip in self.slips.values() if not sections or not slip.sections.isdisjoint(sections)]

    def with_mistake(self, mistake: str | None) -> list[PaperInPile]:
        return [slip for slip in self.slips.values() if not mistake or mistake in slip.mistakes]

    def count_marked(self, question: Question) -> int:
        return sum(slip.is_marked(question) for slip in self.slips.values())


class Piles:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._piles: dict[str, Pile] = {}

    def get(self, homework: Homework) -> Pile:
        revision = homework.term.snapshot.revision
        with self._lock:
            pile = self._piles.get(homework.name)
            if pile and pile.assignment == homework.assignment and _caught_up(pile, homework):
                return pile
            self._piles[homework.name] = Pile(revision, homework.assignment, _slips(homework))
            return self._piles[homework.name]


def _caught_up(pile: Pile, homework: Homework) -> bool:
    """Reads again the marks that may have changed, unless more than marks has."""
    term = homework.term
    if pile.revision >= term.snapshot.revision:  # another request may have seen a later state
        return pile.revision <= term.database.revision
    reach = reach_since(term, pile.revision)
    if not reach:
        return False
    for slip in pile.slips.values():
        if homework.name in reach.homeworks or slip.key in reach.students:
            slip.marks = _marks(homework, slip.paper)
    pile.revision = term.snapshot.revision
    return True


def _slips(homework: Homework) -> dict[int, PaperInPile]:
    slips = {}
    for position, paper in enumerate(sorted(homework.papers, key=_order), start=1):
        sections = {student.section for student in paper.students}
        mistakes = {f"{part}/{diagnosis}" for part, diagnosis in paper.work.diagnoses}
        marks = _marks(homework, paper)
        slips[paper.key] = PaperInPile(paper, paper.key, position, paper.names, sections, mistakes, marks)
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
