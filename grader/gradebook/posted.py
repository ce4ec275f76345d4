"""What Canvas holds for one homework, as far as we have seen."""

import re
from contextlib import suppress
from functools import cached_property

from grader.course import Course
from grader.errors import UserError
from grader.gradebook.facts import EXCUSED, NOT_ASSIGNED, Column, Link, Posted, Sent, Student
from grader.gradebook.handins import Work
from grader.gradebook.snapshot import Lookup, Snapshot
from grader.gradebook.titles import columns_called
from grader.sheets import parse_number


class PostedGrades:
    def __init__(self, snapshot: Snapshot, course: Course, name: str) -> None:
        self._snapshot, self._course, self._name = snapshot, course, name
        self._posted: dict[str, Lookup[Posted]] = {}
        self._sent: dict[str, Lookup[Sent]] = {}

    @cached_property
    def settled(self) -> list[str]:
        """The ids of the columns that course.yaml gives the homework."""
        settings = self._course.settings
        policies = [section.assignments.get(self._name) for section in settings.sections.values()]
        ids = [str(policy.canvas_id) for policy in policies if policy and policy.canvas_id]
        if (policy := settings.assignments.get(self._name)) and policy.canvas_id:
            ids.append(str(policy.canvas_id))
        return ids

    @cached_property
    def linked(self) -> list[str]:
        """The ids of the columns that staff have named or used, those of course.yaml first."""
        return self.settled + [link.column for link in self._snapshot.select(Link, assignment=self._name)]

    @cached_property
    def columns(self) -> dict[str, Column]:
        """The homework's column in each Canvas course where that is known."""
        known = self._snapshot.select(Column)
        found = {}
        for course in {column.course for column in known}:
            its = {column.id: column for column in known if column.course == course}
            fitting = [its[id] for id in self.linked if id in its][:1] or self._by_title(list(its.values()))
            if len(fitting) == 1:
                found[course] = fitting[0]
        return found

    def of(self, student: Student) -> Posted | None:
        if not (column := self.columns.get(student.course)):
            return None
        if column.id not in self._posted:
            self._posted[column.id] = Lookup(self._snapshot, Posted, "student", column=column.id)
            self._sent[column.id] = Lookup(self._snapshot, Sent, "student", column=column.id)
        seen = self._posted[column.id][student.key]
        return seen[-1] if seen else None

    def entered(self, student: Student) -> str:
        """What a person put there, and we did not."""
        posted = self.of(student)
        if not posted or not posted.value or posted.automatic:
            return ""
        is_ours = any(sent.value == posted.value for sent in self._sent[posted.column][student.key])
        return "" if is_ours else posted.value

    def excuses(self, student: Student, has_work: bool) -> bool:
        entered = self.entered(student)
        return entered == EXCUSED or (entered == NOT_ASSIGNED and not has_work)

    def differing(self, student: Student, score: float | None, points: float) -> str:
        """A grade that was typed into Canvas, if it is not this score."""
        entered = self.entered(student)
        if entered in ("", EXCUSED, NOT_ASSIGNED):
            return ""
        typed = parse_number(entered)
        agrees = score is not None and typed is not None and abs(typed - score * self.factor(student, points)) < 0.0051
        return "" if agrees else re.sub(r"\.?0+$", "", entered) if "." in entered else entered

    def likely_policies(self, student: Student, work: Work | None) -> set[str]:
        """Which of Canvas's own policies would explain what a gradebook export shows: `missing` or `late`.

        Unlike the API, an export does not say who set a score, or what it was before a deduction.
        """
        posted, shown = self.of(student), parse_number(self.entered(student))
        if not posted or shown is None or (work and not work.origin.late):
            return set()
        sent = [parse_number(sent.value) or 0 for sent in self._sent[posted.column][student.key]]
        fits = {"missing": shown == 0, "late": work and shown < max(sent, default=0)}
        return {policy for policy, does_fit in fits.items() if does_fit}

    def factor(self, student: Student, points: float) -> float:
        """From the homework's points to Canvas's."""
        theirs = self.columns[student.course].points
        return theirs / points if theirs and points else 1

    def _by_title(self, columns: list[Column]) -> list[Column]:
        title = ""
        with suppress(UserError):  # a broken assignment.yaml must not stop the late days of other homework
            title = self._course.assignment(self._name).settings.title
        return columns_called(self._name, title, columns)
