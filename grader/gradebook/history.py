"""Who did what, and when."""

from dataclasses import dataclass

from grader.gradebook.facts import Change, ChangeKind, Event
from grader.gradebook.snapshot import Snapshot
from grader.gradebook.tables import table_of


@dataclass(frozen=True)
class HistoryLine:
    change: Change
    text: str
    undone: bool


def described(change: Change) -> str:
    """Begins with the command that makes such a change."""
    command = ChangeKind.GRADE if change.kind is ChangeKind.GRADE_ONE else change.kind
    return " ".join(
        filter(None, [command, change.assignment if command is not ChangeKind.UNDO else "", change.summary])
    )


def of_course(snapshot: Snapshot, assignment: str | None, after: int) -> list[HistoryLine]:
    """Every change, oldest first; or those to one homework, with those to the whole course."""
    changes = snapshot.select(Change, f"number BETWEEN {after + 1} AND {snapshot.revision}")
    return [
        HistoryLine(change, described(change), change.number in snapshot.undone)
        for change in changes
        if assignment is None or change.assignment in ("", assignment)
    ]


def of_student(snapshot: Snapshot, assignment: str, student: int, hand_ins: list[int]) -> list[HistoryLine]:
    """Oldest first, with what has been undone since."""
    table = table_of(Event)
    rows = snapshot.query(f"{table.select} WHERE student = ? AND assignment = ?", [student, assignment])
    for key in hand_ins:
        rows += snapshot.query(f"{table.select} WHERE hand_in = ?", [key])
    events = sorted(table.facts(rows), key=lambda event: event.change)
    return [
        HistoryLine(snapshot.select(Change, number=event.change)[0], event.text, event.change in snapshot.undone)
        for event in events
    ]
