"""What an action did."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property

from grader.errors import UserError
from grader.gradebook.facts import Student
from grader.gradebook.grade import Grade
from grader.gradebook.homework import Homework
from grader.gradebook.term import Term


@dataclass(frozen=True)
class Move:
    homework: str
    student: Student
    before: Grade
    after: Grade


@dataclass
class Done:
    change: int | None  # its number; None if nothing had to change
    before: Term
    homeworks: list[str] = field(default_factory=list)  # where grades may have moved
    students: set[int] | None = None  # whose may have; None for anybody's
    remarks: list[str] = field(default_factory=list)
    compared: set[int] | None = None  # where `students` is None, those whose grades are worth comparing
    undecided: bool = False  # part of the input was left out, as the remarks say

    @classmethod
    def to(
        cls, homework: Homework, change: int | None, students: Iterable[int] | None = None, lateness: bool = False
    ) -> "Done":
        """A change to one homework. Late days that it spends or frees can move the penalties of the others."""
        term = homework.term
        spreads = lateness and term.policy and term.policy.of == "assignment" and len(term.homeworks) > 1
        others = [name for name in term.homeworks if name != homework.name] if spreads else []
        return cls(change, term, [homework.name, *others], None if students is None else set(students))

    @cached_property
    def after(self) -> Term:
        before = self.before
        if self.change is None:
            return before
        same_roster = not before.database.query("SELECT 1 FROM student WHERE change = ? LIMIT 1", [self.change])
        reused = before.roster if same_roster and self.students is not None else None
        return Term(before.database, before.course, self.change, reused)

    @cached_property
    def moves(self) -> list[Move]:
        """The grades that differ. They are worked out when first asked for, so ask before closing the gradebook."""
        moves: list[Move] = []
        for name in self.homeworks if self.change else []:
            with suppress(UserError):  # a homework whose assignment.yaml is broken has no grades to show
                moves += self._moves_in(self.before.homeworks[name], self.after.homeworks[name])
        return moves

    def _moves_in(self, old: Homework, new: Homework) -> Iterator[Move]:
        if not (old.begun or new.begun) and self.students is None:
            return
        keys = self.compared if self.students is None else self.students
        for student in new.roster.enrolled:
            if (keys is None or student.key in keys) and old.roster.is_enrolled(student.key):
                before, after = old.grade(student.key), new.grade(student.key)
                if _standing(before) != _standing(after):
                    yield Move(new.name, student, before, after)


def _standing(grade: Grade) -> tuple[object, ...]:
    return grade.state, grade.so_far, grade.late_days, grade.penalty, bool(grade.override), grade.in_canvas
