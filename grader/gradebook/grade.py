"""Where one student stands in one homework."""

from dataclasses import dataclass, field

from grader.gradebook.facts import Adjustment, Decision, Student, Word
from grader.gradebook.handins import Work
from grader.gradebook.needs import Need
from grader.result import Result


class State(Word):
    GRADED = "graded"
    INCOMPLETE = "incomplete"
    REJECTED = "rejected"
    MISSING = "missing"
    EXCUSED = "excused"


@dataclass(frozen=True, eq=False, slots=True)
class Paper:
    """A hand-in that counts, and so is to be marked."""

    work: Work
    group: set[int]  # everyone who shares it
    students: list[Student]  # those of them who are enrolled, and for whom it counts
    hand_ins: list[int]  # the keys of all their versions, to any of which marks may have been given

    @property
    def key(self) -> int:
        return self.students[0].key

    @property
    def names(self) -> str:
        return "; ".join(student.name for student in self.students)


@dataclass(slots=True)
class Grade:
    student: Student
    team: str = ""
    state: State = State.MISSING
    paper: Paper | None = None
    chosen: bool = False  # staff have assigned that work
    result: Result | None = None  # with its marks, without its tests
    adjustments: list[Adjustment] = field(default_factory=list)
    late_days: int | None = 0  # None while unknown
    penalty: float = 0  # in this homework's points
    override: Decision | None = None
    excused_here: bool = False  # and not only in Canvas
    in_canvas: str = ""  # a grade that was typed there, differs from this one, and is not settled
    overrules: str = ""  # one that staff have chosen to replace
    needs: list[Need] = field(default_factory=list)

    @property
    def work(self) -> Work | None:
        return self.paper.work if self.paper else None

    @property
    def group(self) -> set[int]:
        return self.paper.group if self.paper else set()

    @property
    def notes(self) -> list[str]:
        return [need.text for need in self.needs]

    @property
    def earned(self) -> float:
        """The tests, the marks and the adjustments."""
        if not self.result:
            return 0
        adjusted = self.result.score + sum(adjustment.points for adjustment in self.adjustments)
        return round(max(adjusted, min(self.result.score, 0)), 2)

    @property
    def so_far(self) -> float:
        """What the grade comes to, with anything that is still open left out."""
        return float(self.override.value) if self.override else round(self.earned - self.penalty, 2)

    @property
    def score(self) -> float | None:
        """What the student gets. Missing and rejected work has what it earned, which is usually nothing."""
        return None if self.state in (State.INCOMPLETE, State.EXCUSED) else self.so_far
