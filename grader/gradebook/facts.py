"""What the gradebook stores: a dataclass for each table of schema.sql.

A fact's `change` is filled in as it is stored. Where facts of one kind disagree, the latest holds. No fact is
ever altered, but those that are read by the thousand are not frozen, which would make them slow to build.
"""

import getpass
from dataclasses import dataclass, field
from datetime import datetime, timezone
from enum import Enum

EXCUSED, NOT_ASSIGNED = "EX", "N/A"  # as Canvas writes them


def now() -> str:
    return datetime.now(timezone.utc).isoformat(timespec="seconds")


def current_user() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # a container's user may have no name
        return "unknown"


class Word(str, Enum):
    """An enum that is stored and shown as its value."""

    def __str__(self) -> str:
        return str(self.value)


class ChangeKind(Word):
    ROSTER = "roster"
    GROUPS = "groups"
    PULL = "pull"
    LATE_DAYS = "late-days"
    GRADE = "grade"  # a class, or part of one
    GRADE_ONE = "grade-one"
    REGRADE = "regrade"
    CORRECT = "correct"
    MARKS = "marks"  # a sheet
    MARK = "mark"
    RUBRIC = "rubric"
    ADJUST = "adjust"
    EXTEND = "extend"
    LATE = "late"
    OVERRIDE = "override"
    EXCUSE = "excuse"
    ASSIGN = "assign"
    SETTLE = "settle"
    UNDO = "undo"
    MIGRATE = "migrate"


class DecisionKind(Word):
    EXTEND = "extend"
    LATE = "late"
    OVERRIDE = "override"
    EXCUSE = "excuse"
    ASSIGN = "assign"
    SETTLE = "settle"  # its value is a grade that was typed into Canvas, and may now be replaced


class Role(Word):
    """How a hand-in came to be graded."""

    HANDED_IN = "handed-in"
    TRIAL = "trial"  # graded on its own, for a student who had work already; it counts only if it is assigned
    CORRECTION = "correction"
    REGRADE = "regrade"  # it was there already


@dataclass(frozen=True, slots=True)
class Change:
    """One action, which is stored whole or not at all, and can be undone as a whole."""

    number: int
    kind: ChangeKind
    assignment: str  # empty if it concerns the whole course
    summary: str
    by: str
    why: str = ""
    at: str = field(default_factory=now)


@dataclass(frozen=True, slots=True)
class Undo:
    target: int
    change: int = 0


@dataclass(frozen=True, slots=True)
class Event:
    """A line in the history of a student or of a hand-in. No grade depends on it."""

    assignment: str
    text: str
    student: int | None = None
    hand_in: int | None = None
    change: int = 0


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
    course: str = ""  # tells Canvas courses apart; empty for the first
    change: int = field(default=0, compare=False)

    @property
    def id(self) -> str:
        return self.canvas_id or self.sid or self.login or self.email

    def __str__(self) -> str:
        return f"{self.name} ({self.id})" if self.name else self.id


@dataclass(frozen=True, slots=True)
class Membership:
    assignment: str
    student: int
    team: str  # empty for none
    change: int = 0


@dataclass(frozen=True, slots=True)
class Blob:
    sha256: str
    compressed: bytes


@dataclass(slots=True)
class HandIn:
    """One version of a submission."""

    key: int
    assignment: str
    id: str
    tag: str  # tells the versions of one id apart
    platform: str
    upload: str  # the same for as long as the student's upload is
    content: str  # a hash of the files, which staff may have edited
    digest: str  # Submission.digest()
    origin: str  # an Origin, as JSON
    versions: str  # a fingerprint of each write-up, as JSON
    manifest: str  # the blob that lists the files
    has_files: bool = True  # format 1 kept only the text of the write-ups
    corrects: str = ""  # for a corrected copy, the `content` of the original


@dataclass(slots=True)
class Sender:
    """An index from a name or an id to the submissions that may be that person's."""

    assignment: str
    label: str
    id: str


@dataclass(slots=True)
class StoredResult:
    key: int
    assignment: str
    id: str
    digest: str  # of the submission
    reuse_key: str | None  # what it was graded under; None if it is never to be reused
    summary: str  # the blob of its scores
    detail: str  # the blob of the whole Result, which names a blob for each part


@dataclass(slots=True)
class Grading:
    """A hand-in got a result."""

    assignment: str
    hand_in: int
    result: int
    role: Role
    change: int = 0


@dataclass(frozen=True, slots=True)
class Decision:
    """An exception that staff made. An empty value withdraws it."""

    assignment: str
    student: int
    kind: DecisionKind
    value: str
    upload: str = ""  # of the work that counted when it was made
    due: str = ""  # the deadline from which entered late days were counted
    change: int = 0


@dataclass(slots=True)
class Mark:
    """One marker's score for one criterion. With neither points nor items, it takes the mark away."""

    assignment: str
    part: str
    criterion: str
    version: str  # of the write-up that the marker read
    points: float | None
    items: str  # the keys of rubric items, separated by spaces
    by: str
    sheet: str  # the file that it came in, if any: two copies of a sheet are two markers
    seen: int  # the last change that the marker could know of
    student: int | None = None
    hand_in: int | None = None
    change: int = 0


@dataclass(frozen=True, slots=True)
class Comment:
    """One marker's words on a written part. Empty text takes them back."""

    assignment: str
    part: str
    criterion: str  # empty for the whole part; several are separated by spaces
    version: str
    text: str
    by: str
    sheet: str
    seen: int
    student: int | None = None
    hand_in: int | None = None
    change: int = 0


@dataclass(frozen=True, slots=True)
class RubricItem:
    """A remark with points, which markers give to many papers."""

    key: int
    assignment: str
    part: str
    criterion: str
    text: str
    points: float
    removed: bool = False
    change: int = 0


@dataclass(frozen=True, slots=True)
class Adjustment:
    """Points given or taken, or only a comment: for a student, for a hand-in, or for everyone with a diagnosis."""

    assignment: str
    points: float
    comment: str
    student: int | None = None
    hand_in: int | None = None
    part: str = ""
    diagnosis: str | None = None
    file: str = ""
    line: int | None = None
    place: str = ""  # that line, as the student knows it
    source: str = ""  # and its text
    corrects: str = ""  # if set, it applies only while a corrected copy of that content counts
    change: int = 0


@dataclass(frozen=True, slots=True)
class DaysElsewhere:
    student: int
    work: str
    days: int
    due: str = ""
    change: int = 0


@dataclass(frozen=True, slots=True)
class Column:
    """An assignment in Canvas."""

    id: str
    title: str
    points: float | None
    course: str = ""


@dataclass(frozen=True, slots=True)
class Link:
    """Which Canvas assignment a homework is. There is one for each Canvas course."""

    assignment: str
    column: str


@dataclass(frozen=True, slots=True)
class Posted:
    """What Canvas held for a student when we looked."""

    column: str
    student: int
    value: str  # a number, EX, N/A, or empty
    automatic: bool = False  # Canvas's own policy set it, and no person
    deducted: float = 0  # what Canvas's late policy takes off the value
    change: int = 0


@dataclass(frozen=True, slots=True)
class Sent:
    """A grade that Canvas may hold because of us."""

    column: str
    student: int
    value: str
    seen: bool = False  # Canvas is known to have taken it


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
class Exported:
    """A report that `export` has written for somebody."""

    assignment: str
    student: int
    stamp: str
    revision: int  # of the gradebook, when it was first written


@dataclass(frozen=True, slots=True)
class NearCopy:
    """A hand-in that is much like one of the course's own answers. No grade depends on it."""

    assignment: str
    hand_in: int
    answer: str  # its path in the course


@dataclass(frozen=True, slots=True)
class WrittenFile:
    """The content of a sheet or zip that a command wrote, and so may replace."""

    sha256: str


@dataclass(frozen=True, slots=True)
class ReportFolder:
    """An OUT that shows a homework's grades, and is kept up to date."""

    assignment: str
    path: str  # from the course's folder
