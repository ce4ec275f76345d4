"""What a grade needs a person for."""

from dataclasses import dataclass

from grader.gradebook.facts import Word


class NeedKind(Word):
    UNMARKED = "unmarked"
    MARKS_DIFFER = "marks-differ"
    CANVAS_DIFFERS = "canvas-differs"
    LATE_DAYS = "late-days"
    WHICH_WORK = "which-work"
    UNKNOWN_AUTHOR = "unknown-author"
    GROUPS = "groups"  # they contradict themselves or the download
    NO_GROUPS = "no-groups"
    FAILED = "failed"  # the grader did
    OUT_OF_DATE = "out-of-date"
    REJECTED = "rejected"
    MISSING = "missing"
    NOTICE = "notice"


@dataclass(frozen=True, slots=True)
class Need:
    kind: NeedKind
    text: str
    holds: bool = True  # the grade is incomplete until it is met


def notice(text: str) -> Need:
    return Need(NeedKind.NOTICE, text, holds=False)


@dataclass(frozen=True)
class Attention:
    """One need, with everyone who has it."""

    who: str
    text: str
    kind: NeedKind
    students: list[int]
    submission: str = ""


def near_copy(answer: str) -> str:
    return f"is a near copy of {answer}, wholly or in part. Compare them with `grader similar`."
