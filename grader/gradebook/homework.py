"""One assignment's facts, and where each student stands by them before any late penalty."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import tzinfo
from typing import Literal

from grader.course import Assignment, Course
from grader.course.policy import AssignmentPolicy
from grader.errors import UserError
from grader.gradebook.database import Database
from grader.gradebook.facts import (
    EXCUSED,
    NOT_ASSIGNED,
    Column,
    Decision,
    HandIn,
    Link,
    Mark,
    Membership,
    Posted,
    Receipt,
    Sent,
    Student,
)
from grader.gradebook.handins import Work, attachment_ids_of
from grader.gradebook.late_days import in_zone
from grader.gradebook.lateness import Deadline
from grader.gradebook.ownership import Ownership, Teams
from grader.gradebook.roster import Roster
from grader.gradebook.titles import columns_called
from grader.gradebook.written import Marks
from grader.result import Result

State = Literal["graded", "incomplete", "rejected", "missing", "excused"]
REJECTED, FAILED = "rejected: ", "the grader failed: "


@dataclass
class Grade:
    student: Student
    team: str = ""
    state: State = "missing"
    work: Work | None = None
    group: set[int] = field(default_factory=set)  # everyone for whom that work counts
    result: Result | None = None  # with its marks, without its tests
    override: Decision | None = None
    chosen: bool = False
    late_days: int | None = 0  # None while unknown
    penalty: float = 0  # in this assignment's points
    notes: list[str] = field(default_factory=list)

    @property
    def score(self) -> float | None:
        """What the student gets. Missing and rejected work has what it earned, which is usually nothing."""
        if self.state in ("incomplete", "excused"):
            return None
        if self.override:
            return float(self.override.value)
        return round(self.result.score - self.penalty, 2) if self.result else 0

    def hold(self, reason: str) -> None:
        self.notes.append(reason)
        if not self.override:
            self.state = "incomplete"


class Homework:
    def __init__(self, database: Database, course: Course, assignment: Assignment, roster: Roster, zone: tzinfo):
        self.assignment, self.name, self._roster = assignment, assignment.name, roster
        self.policy = course.settings.assignments.get(self.name, AssignmentPolicy())
        self._counts_days = course.settings.late is not None
        self.decisions: dict[str, dict[int, Decision]] = defaultdict(dict)
        for decision in database.select(Decision, assignment=self.name):
            self.decisions[decision.kind].pop(decision.student, None)
            if decision.value:
                self.decisions[decision.kind][decision.student] = decision
        self.works = [Work.of(row) for row in database.select(HandIn, assignment=self.name)]
        self.teams = Teams(database.select(Membership, assignment=self.name))
        self.ownership = Ownership(self.works, roster, self.teams, self.decisions["assign"])
        self.marks = Marks(assignment, database.select(Mark, assignment=self.name))
        self.deadline = Deadline(
            self.name,
            in_zone(self.policy.due, zone) if self.policy.due else None,
            zone,
            course.settings.late.grace_minutes if course.settings.late else 0,
            self.decisions["extend"],
            self.decisions["late"],
            {receipt.student: receipt for receipt in database.select(Receipt, assignment=self.name)},
        )
        links = [link.column for link in database.select(Link, assignment=self.name)]
        self.linked = str(self.policy.canvas_id) if self.policy.canvas_id else next(iter(links), None)
        alike = columns_called(assignment, database.select(Column))
        self.column = self.linked or (alike[0].id if len(alike) == 1 else None)
        self._posted = {posted.student: posted.value for posted in database.select(Posted, column=self.column)}
        for sent in database.select(Sent, column=self.column, value=EXCUSED):
            self._posted.pop(sent.student, None)  # an excuse that came from here ends when it is undone here
        named_by_platform = any(work.origin.people for work in self.works)
        self.lacks_groups = self.policy.groups and not self.teams.members and not named_by_platform
        self.grades = {student.key: self._grade(student) for student in roster.enrolled}

    @property
    def begun(self) -> bool:
        """Until anything is graded, nobody is missing."""
        return bool(self.works or self.decisions["override"])

    def require_begun(self) -> None:
        if not self.begun:
            raise UserError(f"Nothing is recorded for {self.name}. First: grader grade {self.name} DOWNLOAD -o OUT")

    def find(self, who: str) -> list[int]:
        """The students whom staff mean by an id, a full name, a group or a submission."""
        meanings = {frozenset({key}): str(self._roster[key]) for key in sorted(self._roster.named(who))}
        meanings |= {frozenset(self.teams.members[team]): f"the group {team}" for team in self.teams.named(who)}
        if not meanings:
            meanings = {frozenset(self.ownership.sharing(work)): who for work in self.works if work.id == who}
        if len(meanings) > 1:
            raise UserError(f"“{who}” could be {' or '.join(meanings.values())}. Give a login or an e-mail address.")
        if not any(meanings):
            raise UserError(f"“{who}” is no student's id, login, e-mail address or full name, and no group.")
        if not (enrolled := sorted(next(iter(meanings)) & self.grades.keys())):
            raise UserError(f"“{who}” is no longer on the roster.")
        return enrolled

    def _grade(self, student: Student) -> Grade:
        key = student.key
        claim = self.ownership.claim(key)
        grade = Grade(student, " + ".join(self.teams.of(key)), work=claim.work, chosen=claim.chosen, notes=claim.notes)
        grade.override = self.decisions["override"].get(key)
        excused = self._posted.get(key) == EXCUSED or (self._posted.get(key) == NOT_ASSIGNED and not claim.work)
        if key in self.decisions["excuse"] or (excused and not grade.override):
            return Grade(student, grade.team, "excused")
        if claim.work:
            self._judge(grade, claim.work)
            self._time(grade, claim.work)
        if claim.doubt:
            grade.hold(claim.doubt)
        elif claim.work and not claim.chosen and self._is_superseded(claim.work, key):
            grade.hold("Canvas has a later attempt: grade what was pulled")
        elif not claim.work and not grade.override:
            self._explain_absence(grade)
        if self.teams.members and not grade.team:
            grade.notes.append("in no group")
        if grade.override:
            grade.state = "graded"
            if claim.work and claim.work.row.work != grade.override.work:
                grade.notes.append(f"the override of {grade.override.value} stands, but new work has come in since")
        return grade

    def _is_superseded(self, work: Work, student: int) -> bool:
        receipt = self.deadline.receipts.get(student)
        pulled = attachment_ids_of(receipt.work) if receipt and work.origin.platform == "canvas" else []
        return max(pulled, default=0) > work.recency

    def _explain_absence(self, grade: Grade) -> None:
        receipt = self.deadline.receipts.get(grade.student.key)
        if receipt and receipt.submitted_at:
            grade.hold("Canvas has a hand-in that has not been graded here")
        elif self.lacks_groups:
            grade.hold(f"no hand-in of their own, and no groups are known: grader groups {self.name} FILE")
        else:
            grade.notes.append("missing")

    def _judge(self, grade: Grade, work: Work) -> None:
        grade.group = self.ownership.sharing(work)
        grade.result = result = self.marks.apply(work.summary, work, grade.group)
        grade.state = "graded"
        if result.status == "error":
            grade.hold(FAILED + result.message)
        elif work.row.failure:
            grade.hold(f"the grader failed ({work.row.failure}); the earlier {result.score:g} is kept back")
        elif result.status == "graded" and not self._fits(result):
            grade.hold("the parts or their points have changed: grade it again")
        elif not grade.override:
            if result.status == "rejected":
                grade.state = "rejected"
                grade.notes.append(REJECTED + result.message)
            for part in result.unmarked:
                grade.hold(self.marks.problem(work, grade.group, part.name) or f"{part.name} is not marked yet")

    def _fits(self, result: Result) -> bool:
        then = {part.name: (round(part.max_score, 2), part.extra_credit) for part in result.parts}
        parts = self.assignment.parts
        return then == {name: (round(part.points, 2), part.mode == "extra-credit") for name, part in parts.items()}

    def _time(self, grade: Grade, work: Work) -> None:
        if not self._counts_days:
            return
        grade.late_days, note = self.deadline.days(work, grade.group)
        grade.notes += [note] if note else []
        extended = sorted(grade.group & self.deadline.extensions.keys())
        if 0 < len(extended) < len(grade.group):
            grade.notes.append(f"the extension for {self._roster[extended[0]]} covers the whole group")
