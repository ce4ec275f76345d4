"""What the gradebook stores. Each class is a table, and each field a column."""

import getpass
from dataclasses import dataclass, field
from datetime import datetime, timezone
from typing import Literal

DecisionKind = Literal["extend", "late", "override", "excuse", "assign"]
EXCUSED, NOT_ASSIGNED = "EX", "N/A"  # as Canvas writes them


def now() -> str:
    return datetime.now(timezone.utc).isoformat(timespec="seconds")


def current_user() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # a container's user may have no name
        return "unknown"


@dataclass(frozen=True, slots=True)
class Student:
    key: int  # ours, and the same for the whole term
    name: str
    canvas_id: str = ""
    sid: str = ""
    login: str = ""
    email: str = ""
    section: str = ""
    enrolled: bool = True

    @property
    def id(self) -> str:
        return self.canvas_id or self.sid or self.login or self.email

    def __str__(self) -> str:
        return f"{self.name} ({self.id})" if self.name else self.id


@dataclass(frozen=True, slots=True)
class Membership:
    assignment: str
    student: int
    team: str


@dataclass(frozen=True, slots=True)
class HandIn:
    assignment: str
    id: str
    run: int  # which `grade` recorded it
    work: str  # the same for as long as the student's upload is
    digest: str  # of the files that were graded, which staff may have edited
    origin: str  # an Origin, as JSON
    summary: str  # its Result without the tests, as JSON
    versions: str  # a fingerprint of each write-up, as JSON
    aside: str = ""  # why it counts only if somebody says so
    failure: str = ""  # the grader's error in a later run, which left this result in place


@dataclass(frozen=True, slots=True)
class Detail:
    """The bulk of a hand-in, read only for feedback and marking."""

    assignment: str
    id: str
    result: bytes  # compressed JSON
    writeups: bytes  # likewise


@dataclass(frozen=True, slots=True)
class Move:
    """An automatic score that replaced another."""

    assignment: str
    id: str
    run: int
    before: float
    after: float
    new_work: bool
    at: str = field(default_factory=now)


@dataclass(frozen=True, slots=True)
class Decision:
    """Something that staff settled. The latest of its kind holds, and an empty value withdraws it."""

    assignment: str
    student: int
    kind: DecisionKind
    value: str
    why: str = ""
    work: str = ""  # the hand-in's, when it was made
    due: str = ""  # the deadline from which entered late days were counted
    by: str = field(default_factory=current_user)
    at: str = field(default_factory=now)


@dataclass(frozen=True, slots=True)
class Mark:
    """One cell of the marks sheet. The latest holds."""

    assignment: str
    student: int
    part: str
    criterion: str  # empty for the comment
    value: str
    version: str  # of the write-up that the marker read
    by: str = field(default_factory=current_user)
    at: str = field(default_factory=now)


@dataclass(frozen=True, slots=True)
class DaysElsewhere:
    student: int
    work: str
    days: int
    due: str = ""


@dataclass(frozen=True, slots=True)
class Receipt:
    """When Canvas took a student's latest attempt."""

    assignment: str
    student: int
    work: str
    submitted_at: str
    due: str  # that student's own
    late: bool


@dataclass(frozen=True, slots=True)
class Column:
    """An assignment in Canvas."""

    id: str
    title: str
    points: float | None


@dataclass(frozen=True, slots=True)
class Posted:
    """A grade that Canvas held when we last looked."""

    column: str
    student: int
    value: str  # a number, EX or N/A


@dataclass(frozen=True, slots=True)
class Sent:
    """A grade that Canvas may hold because of us."""

    column: str
    student: int
    value: str
    seen: bool = False  # Canvas is known to have taken it


@dataclass(frozen=True, slots=True)
class Link:
    """Which Canvas assignment a homework is."""

    assignment: str
    column: str


# Each table, with the columns by which its rows are looked up.
TABLES: dict[type, tuple[str, ...]] = {
    Student: ("key",),
    Membership: ("assignment",),
    HandIn: ("assignment", "id"),
    Detail: ("assignment", "id"),
    Move: ("assignment",),
    Decision: ("assignment",),
    Mark: ("assignment",),
    DaysElsewhere: ("student",),
    Receipt: ("assignment",),
    Column: ("id",),
    Posted: ("column", "student"),
    Sent: ("column", "student"),
    Link: ("assignment",),
}
