"""What grading one submission came to. Reports, CSV files and the terminal are views of this one value."""

from dataclasses import dataclass, field, replace
from enum import Enum
from typing import Literal

Status = Literal["graded", "rejected", "error"]
Visibility = Literal["visible", "hidden", "after_due_date", "after_published"]


class Kind(str, Enum):
    """The ways to fail a test. Of a hidden test, a student learns this and no more."""

    WRONG = "wrong"
    NOT_ATTEMPTED = "not attempted"
    NOT_FOUND = "not found"
    CRASHED = "crashed"
    TOO_SLOW = "too slow"
    FORBIDDEN = "forbidden call"
    SKIPPED = "skipped"
    ERROR = "grader error"


@dataclass(frozen=True, slots=True)
class Shown:
    """A value as a person reads it, cut to a readable length."""

    text: str
    items: list[str] | None = None  # when the value is a flat sequence, for aligning with another


@dataclass(frozen=True, slots=True)
class Failure:
    kind: Kind
    message: str = ""
    input: str = ""  # the call, as Python
    got: Shown | None = None
    expected: Shown | None = None
    traceback: str = ""  # the student's frames only


@dataclass(frozen=True, slots=True)
class Diagnosis:
    """Why a part fails, on a small input that is not hidden."""

    id: str | None  # None when no known mistake explains it
    message: str
    hint: str = ""
    example: Failure | None = None


@dataclass(frozen=True, slots=True)
class Table:
    title: str
    header: list[str]
    rows: list[list[str]]
    type: Literal["table"] = "table"


@dataclass(frozen=True, slots=True)
class Series:
    label: str
    points: list[tuple[float, float]]
    line: bool = False


@dataclass(frozen=True, slots=True)
class Plot:
    title: str
    x_label: str
    y_label: str
    series: list[Series]
    log_log: bool = True
    type: Literal["plot"] = "plot"


@dataclass(frozen=True, slots=True)
class Places:
    """Places in a text, each as what stands before it and after it."""

    title: str
    label: str  # what is at each place, such as "missed break"
    contexts: list[tuple[str, str]]
    type: Literal["places"] = "places"


Exhibit = Table | Plot | Places


@dataclass(frozen=True, slots=True)
class Measure:
    """A leaderboard value."""

    name: str
    value: float | str
    order: Literal["asc", "desc"] = "desc"


@dataclass(frozen=True, slots=True)
class Outcome:
    """How one test went."""

    id: str  # the same for every submission; a hidden test's may hold its data
    name: str  # a hidden test's topic
    score: float
    max_score: float
    hidden: bool = False
    visibility: Visibility = "visible"
    failure: Failure | None = None
    printed: str = ""
    exhibits: list[Exhibit] = field(default_factory=list)
    measures: list[Measure] = field(default_factory=list)
    number: str | None = None
    tags: list[str] = field(default_factory=list)

    @property
    def passed(self) -> bool:
        return self.failure is None

    def for_student(self) -> "Outcome":
        if self.failure and self.failure.kind is Kind.ERROR:
            return replace(self, failure=Failure(Kind.ERROR), id="", printed="", exhibits=[], measures=[])
        if not self.hidden:
            return self
        failure = self.failure and Failure(self.failure.kind)
        shown = self.name, self.score, self.max_score, self.hidden, self.visibility
        return Outcome("", *shown, failure, number=self.number, tags=self.tags)


@dataclass(frozen=True, slots=True)
class PartResult:
    name: str
    title: str
    score: float | None  # None for written work that nobody has marked yet
    max_score: float
    tests: list[Outcome] = field(default_factory=list)
    diagnoses: list[Diagnosis] = field(default_factory=list)
    extra_credit: bool = False
    written: bool = False
    comment: str = ""  # on written work: the marker's words, or that none was handed in


@dataclass(frozen=True, slots=True)
class Note:
    """Something that the student should know and that cost no points by itself."""

    message: str
    place: str = ""  # such as "hw1.py, line 12"
    source: str = ""  # that line


@dataclass(frozen=True, slots=True)
class Remark:
    """What staff added to a result: points given or taken with their reason, or only a comment."""

    text: str
    points: float = 0
    place: str = ""  # such as "hw1.py, line 12"
    source: str = ""  # that line


@dataclass(frozen=True, slots=True)
class Final:
    """The grade that the gradebook makes of a result, after adjustments, lateness and overrides."""

    score: float | None  # None where there is no grade, as for an excused student
    out_of: float
    caption: str = ""  # such as "so far" or "set by staff"
    remarks: list[Remark] = field(default_factory=list)
    students: list[str] = field(default_factory=list)  # who gets this grade
    open_matters: list[str] = field(default_factory=list)  # for staff only


@dataclass(frozen=True, slots=True)
class Result:
    id: str
    assignment: str
    title: str
    status: Status = "graded"
    message: str = ""  # why it was rejected; after an error, the cause, for staff
    parts: list[PartResult] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    members: list[str] = field(default_factory=list)  # as named inside the submission
    final: Final | None = None  # only on a result that comes from the gradebook

    @property
    def grade(self) -> float | None:
        """What the student gets. Without a gradebook, that is the score."""
        if self.final:
            return self.final.score
        return self.score if self.status == "graded" else None

    @property
    def out_of(self) -> float:
        return self.final.out_of if self.final else self.max_score

    @property
    def score(self) -> float:
        return round(sum(part.score or 0 for part in self.parts), 2)

    @property
    def max_score(self) -> float:
        """The points on offer so far: without extra credit, and without written work until it is marked."""
        return round(sum(part.max_score for part in self.parts if part.score is not None and not part.extra_credit), 2)

    @property
    def unmarked(self) -> list[PartResult]:
        return [part for part in self.parts if part.score is None]

    def for_student(self) -> "Result":
        """All that a student may be shown. Every view that is not for staff starts from this."""
        parts = [
            replace(part, tests=[test.for_student() for test in part.tests if test.visibility != "hidden"])
            for part in self.parts
        ]
        ours = "The grader failed on this submission. That is not your fault, and this is not your grade."
        final = self.final and replace(self.final, open_matters=[])
        return replace(self, parts=parts, final=final, message=ours if self.status == "error" else self.message)
