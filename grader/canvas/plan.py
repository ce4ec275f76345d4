"""Which grades may go to Canvas. The CSV file and the API follow the same rules."""

from collections import defaultdict
from dataclasses import dataclass, field

from grader.canvas.columns import cell
from grader.errors import UserError
from grader.gradebook.facts import EXCUSED, NOT_ASSIGNED, Column, Sent
from grader.gradebook.grade import Grade
from grader.gradebook.homework import Homework


@dataclass(frozen=True)
class Choices:
    zeros: bool = False  # send missing and rejected work too
    overwrite: bool = False  # replace grades that somebody entered in Canvas
    scale: bool = False  # convert to Canvas's points
    individually: bool = False  # Canvas does not copy one member's grade to the group


@dataclass(frozen=True)
class Entry:
    grade: Grade
    old: str
    new: str


@dataclass
class Plan:
    entries: dict[int, Entry] = field(default_factory=dict)  # changed or not
    held: dict[int, tuple[Grade, str]] = field(default_factory=dict)
    strays: list[str] = field(default_factory=list)  # hand-ins that may be those of students who seem missing

    def hold(self, grade: Grade, reason: str) -> None:
        self.entries.pop(grade.student.key, None)
        self.held[grade.student.key] = grade, reason


def make_plan(
    homework: Homework, column: Column, posted: dict[int, str], sent: dict[int, list[Sent]], choices: Choices
) -> Plan:
    homework.require_begun()
    factor = _factor(homework, column, choices.scale)
    plan = Plan(strays=homework.stray_ids)
    for key, grade in homework.grades.items():
        old, ours = posted.get(key, ""), sent.get(key, [])
        new = EXCUSED if grade.state == "excused" else cell((grade.score or 0) * factor)
        touched = old not in [grade.value for grade in ours] if old else any(grade.seen for grade in ours)
        if grade.state == "excused" and (old == NOT_ASSIGNED or not grade.excused_here):
            continue  # an excuse that came from Canvas is not ours to send, or later to take back
        if grade.state == "incomplete":
            plan.hold(grade, f"incomplete: {'; '.join(grade.notes)}")
        elif grade.state in ("missing", "rejected") and not choices.zeros and old != new:
            plan.hold(grade, f"{grade.state}; --zeros sends that as a grade")
        elif not grade.student.canvas_id:
            plan.hold(grade, "has no Canvas id on the roster")
        elif touched and old not in (new, NOT_ASSIGNED, grade.overrules or None) and not choices.overwrite:
            plan.hold(
                grade, f"somebody set it to {old or 'nothing'} in Canvas, and ours is {new}; --overwrite sends ours"
            )
        else:
            plan.entries[key] = Entry(grade, old, new)
    return plan


def hold_split_groups(plan: Plan, groups: list[set[int]], homework: Homework) -> None:
    """Canvas gives a grade to every member who is not excused, so a group goes whole and alike, or not at all."""
    for group in groups:
        graded = {key for key in group if key in homework.grades and homework.grades[key].state != "excused"}
        values = {plan.entries[key].new if key in plan.entries else None for key in graded}
        if len(values) > 1:
            reason = (
                "the group's members do not all get this grade, and Canvas would copy it to them; "
                "there, tick “Assign grades to each student individually”"
            )
            for key in graded & plan.entries.keys():
                plan.hold(homework.grades[key], reason)


def held_by_reason(plan: Plan) -> dict[str, list[Grade]]:
    reasons = defaultdict(list)
    for grade, reason in plan.held.values():
        reasons[reason].append(grade)
    return reasons


def _factor(homework: Homework, column: Column, scale: bool) -> float:
    points = homework.assignment.points
    if column.points is None and scale:
        raise UserError(f"The roster has no Points Possible for “{column.title}” to scale to. Import Canvas's export.")
    if column.points is None or abs(column.points - points) < 0.005:
        return 1
    if not (scale and column.points and points):
        raise UserError(
            f"{homework.name} is out of {points:g}, but Canvas has “{column.title}” out of {column.points:g}. "
            "Make them equal, or pass --scale to convert the grades."
        )
    return column.points / points
