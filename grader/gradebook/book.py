"""A course's gradebook: opening it, and recording what `grade` found."""

from collections.abc import Iterable

from grader.course import Assignment, Course
from grader.errors import UserError
from grader.gradebook import handins
from grader.gradebook.database import Database
from grader.gradebook.facts import Detail, HandIn, Membership, Move, Student
from grader.gradebook.handins import NO_NEWER, TRIED_ALONE, Work
from grader.gradebook.homework import FAILED, REJECTED
from grader.gradebook.ownership import Teams, uploaders
from grader.gradebook.roster import Roster
from grader.gradebook.term import MAX_NAMES, Term
from grader.result import Result
from grader.submission import Cover

FILE_NAME = "gradebook.sqlite"


class Gradebook:
    def __init__(self, course: Course) -> None:
        """Makes the file if there is none."""
        _refuse_misspelt_policy(course)
        self.course = course
        self.database = Database(course.root / FILE_NAME)
        self.moves: list[Move] = []  # those of the latest `record`

    @classmethod
    def open_if_exists(cls, course: Course) -> "Gradebook | None":
        """None until the course has a roster."""
        book = cls(course) if (course.root / FILE_NAME).exists() else None
        return book if book and book.database.select(Student) else None

    @classmethod
    def open(cls, course: Course) -> "Gradebook":
        if not (book := cls.open_if_exists(course)):
            raise UserError("This course has no roster yet. Import one, then grade: grader roster FILE")
        return book

    def roster(self) -> Roster:
        return Roster(self.database.select(Student))

    def term(self) -> Term:
        return Term(self.database, self.course)

    def user_ids(self) -> set[str]:
        return {student.canvas_id for student in self.database.select(Student) if student.canvas_id}

    def record(
        self, assignment: Assignment, entries: Iterable[tuple[Cover, Result]], whole_class: bool
    ) -> list[tuple[str, str]]:
        """Stores results and says who needs a person. Hand-ins that are not among the entries stay as they are."""
        name, database = assignment.name, self.database
        with database.transaction():
            stored = [Work.of(row) for row in database.select(HandIn, assignment=name)]
            run = 1 + max((work.row.run for work in stored), default=0)
            batch = []
            for cover, result in entries:
                work = handins.unpack(cover, result, name, run)
                batch.append((work, handins.detail_of(work, cover, result)))
            roster, teams = self.roster(), Teams(database.select(Membership, assignment=name))
            owners = {work: uploaders(work, roster, teams)[0] for work in [*stored, *(work for work, _ in batch)]}
            if all(work.origin.platform == "folder" and not owners[work] for work, _ in batch):
                trial = "nothing here is named by the id of a student on the roster, so nothing was recorded"
                return [("The gradebook", trial)]
            has_work = teams.with_mates(set().union(*(owners[work] for work in stored if not work.row.aside)))
            by_id, new_ids = {work.id: work for work in stored}, {work.id for work, _ in batch}
            # A hand-in's id changes with the student's name, and on Gradescope with each attempt.
            renamed = {_sender(work): work for work in stored if work.id not in new_ids and not work.row.aside}
            renamed.pop("", None)
            for work, detail in batch:
                before = by_id.get(work.id) or renamed.pop(_sender(work), None)
                alone = not whole_class and bool(owners[work] & has_work)
                if reason := _reason_to_set_aside(work, before, alone):
                    work = work.set_aside(reason)
                    before = by_id.get(work.id)
                handins.store(database, work, detail, before)
            self.moves = [move for move in database.select(Move, assignment=name) if move.run == run]
        term = self.term()
        shown_anyway = (REJECTED, FAILED)  # by `grade`, from the results themselves
        attention = [item for item in term.attention(name) if not item[1].startswith(shown_anyway)]
        counting = {grade.work.row for grade in term.homeworks[name].grades.values() if grade.work}
        if whole_class and (left := sorted(row.id for row in counting if row.run != run and not row.failure)):
            who = ", ".join(left) if len(left) <= MAX_NAMES else f"{len(left)} hand-ins"
            attention.append((who, "not graded this time, so the earlier result stands"))
        return attention

    def forget(self, name: str) -> None:
        """Marks and decisions are kept by student, so they apply again once the same work is graded."""
        with self.database.transaction():
            for table in (HandIn, Detail, Move):
                self.database.delete(table, assignment=name)


def _refuse_misspelt_policy(course: Course) -> None:
    """A policy for homework that the course lacks is harmless, unless other homework has none."""
    named, present = set(course.settings.assignments), set(course.assignment_names)
    if named - present and present - named:
        raise UserError(
            f"{course.root / 'course.yaml'} has a policy for {min(named - present)}, which is not in assignments/, "
            f"and none for {min(present - named)}. Correct the name, or remove that line."
        )


def _reason_to_set_aside(new: Work, before: Work | None, alone: bool) -> str:
    """A TA's experiment on a student's file, or last week's download, must not take the place of the hand-in."""
    if before and before.content == new.content:
        return ""
    if alone and new.recency <= (before.recency if before else 0):
        return TRIED_ALONE
    if not before or before.row.work == new.row.work:
        return ""
    if before.origin.platform != new.origin.platform:
        return "came another way than the hand-in that was graded before"
    return NO_NEWER if before.recency and new.recency <= before.recency else ""


def _sender(work: Work) -> str:
    return work.origin.user_id or " ".join(sorted(person.email or person.sid for person in work.origin.people)).strip()
