"""How far each homework has come, and the next thing to do for it."""

import hashlib
from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from grader.gradebook.grade import Grade
from grader.gradebook.homework import Homework
from grader.gradebook.needs import Attention, NeedKind
from grader.gradebook.term import Term
from grader.site.staff import Staff

Step = Literal["groups", "grade", "settle", "mark", "send", "done"]

_HAVE_OWN_STEP = (NeedKind.UNMARKED, NeedKind.NO_GROUPS)
_HOLD_NOTHING_UP = (NeedKind.MISSING, NeedKind.REJECTED, NeedKind.NOTICE)


@dataclass(frozen=True)
class Week:
    name: str
    title: str
    due: datetime | None
    begun: bool
    lacks_groups: bool
    states: Counter[str]  # how many students' grades are in each
    to_settle: list[Attention]
    to_know: list[Attention]
    unmarked: int  # students
    sent: bool

    @property
    def students(self) -> int:
        return self.states.total()

    @property
    def settled(self) -> int:
        return self.students - self.states["incomplete"]

    @property
    def step(self) -> Step:
        if self.lacks_groups:
            return "groups"
        if not self.begun:
            return "grade"
        # Work whose author is unknown cannot be dismissed, so it comes first only while it may be a missing student's.
        may_be_missed = self.states["missing"] and not self.sent
        if any(may_be_missed or each.kind is not NeedKind.UNKNOWN_AUTHOR for each in self.to_settle):
            return "settle"
        if self.unmarked:
            return "mark"
        return "done" if self.sent else "send"

    @property
    def advice(self) -> str:
        return {
            "groups": "Import the groups",
            "grade": "Upload the hand-ins",
            "settle": "Settle what needs a person",
            "mark": "Mark the write-ups",
            "send": "Send the grades",
            "done": "Open",
        }[self.step]

    @property
    def summary(self) -> str:
        if not self.begun:
            return "nothing is graded yet"
        return ", ".join(f"{count:,} {state}" for state, count in self.states.most_common())


def week_of(term: Term, name: str, staff: Staff) -> Week:
    homework = term.homeworks[name]
    grades = list(homework.grades.values()) if homework.begun else []
    attention = [each for each in term.attention(name) if each.kind not in _HAVE_OWN_STEP] if homework.begun else []
    return Week(
        name,
        homework.assignment.settings.title,
        homework.policy.due,
        homework.begun,
        any(map(homework.lacks_groups_of, term.roster.enrolled)),
        Counter(grade.state.value for grade in grades),
        [each for each in attention if each.kind not in _HOLD_NOTHING_UP],
        [each for each in attention if each.kind in _HOLD_NOTHING_UP],
        sum(any(need.kind is NeedKind.UNMARKED for need in grade.needs) for grade in grades),
        staff.setting(f"sent {name}") == _stamp(grades),
    )


def note_sent(homework: Homework, staff: Staff) -> None:
    """The week is done for as long as the grades stay as they are now."""
    staff.remember(f"sent {homework.name}", _stamp(list(homework.grades.values())))


def _stamp(grades: list[Grade]) -> str:
    return hashlib.sha256(repr([(grade.student.key, grade.score) for grade in grades]).encode()).hexdigest()
