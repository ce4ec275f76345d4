"""Which grades may go to Canvas. The CSV file and the API follow the same rules."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from grader.canvas.columns import cell, sent_grades
from grader.errors import UserError
from grader.gradebook.facts import EXCUSED, NOT_ASSIGNED, Column, Posted, Sent
from grader.gradebook.grade import Grade, State
from grader.gradebook.homework import Homework


@dataclass(frozen=True)
class Choices:
    zeros: bool = False  # send missing and rejected work too
    overwrite: bool = False  # replace grades that somebody entered in Canvas
    scale: bool = False  # convert to Canvas's points
    individually: bool = False  # Canvas does not copy one member's grade to the group
    all_reports: bool = False  # export also those that went out before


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

    def hold_all(self, students: Iterable[int], reason: str) -> None:
        for key in self.entries.keys() & set(students):
            self.hold(self.entries[key].grade, reason)


def make_plan(homework: Homework, columns: list[Column], choices: Choices) -> Plan:
    """`columns` has the homework's assignment in each Canvas course."""
    factors = {each.course: factor_for(homework, "Canvas", each.title, each.points, choices.scale) for each in columns}
    sent = {column.course: sent_grades(homework.term.database, column.id) for column in columns}
    plan = Plan(strays=homework.stray_ids)
    for key, grade in homework.grades.items():
        course = grade.student.course
        if course not in factors:
            plan.hold(grade, "is in a Canvas course that course.yaml does not name; give it under `sections:`")
            continue
        posted = homework.canvas.of(grade.student)
        old = posted.value if posted else ""
        new = EXCUSED if grade.state is State.EXCUSED else cell((grade.score or 0) * factors[course])
        if grade.state is State.EXCUSED and (old == NOT_ASSIGNED or not grade.excused_here):
            continue  # an excuse that came from Canvas is not ours to send, or later to take back
        may_replace = choices.overwrite or old in (new, NOT_ASSIGNED, grade.overrules or None)
        if (reason := reason_to_wait(grade, choices)) and (old != new or grade.state is State.INCOMPLETE):
            plan.hold(grade, reason)
        elif not grade.student.canvas_id:
            plan.hold(grade, "has no Canvas id on the roster")
        elif _was_changed_by_hand(posted, sent[course].get(key, [])) and not may_replace:
            plan.hold(grade, _conflict(homework, grade, old, new))
        else:
            plan.entries[key] = Entry(grade, old, new)
    return plan


def reason_to_wait(grade: Grade, choices: Choices) -> str:
    """Why a grade is not ready for any platform."""
    if grade.state is State.INCOMPLETE:
        return f"incomplete: {'; '.join(grade.notes)}"
    if grade.state in (State.MISSING, State.REJECTED) and not choices.zeros:
        return f"{grade.state.value}; --zeros sends that as a grade"
    return ""


def _was_changed_by_hand(posted: Posted | None, ours: list[Sent]) -> bool:
    if posted and posted.value:
        return not posted.automatic and posted.value not in [grade.value for grade in ours]
    return any(grade.seen for grade in ours)  # and has been deleted since


def _conflict(homework: Homework, grade: Grade, old: str, new: str) -> str:
    text = f"somebody set it to {old or 'nothing'} in Canvas, and ours is {new}; --overwrite sends ours"
    if policies := ", ".join(sorted(homework.canvas.likely_policies(grade.student, grade.work))):
        return f"{text}. If Canvas's own policy did that, put `canvas_policies: [{policies}]` in course.yaml"
    return text


def hold_split_groups(plan: Plan, groups: list[set[int]], homework: Homework) -> None:
    """Canvas gives a grade to every member who is not excused, so a group goes whole and alike, or not at all."""
    for group in groups:
        graded = {key for key in group if key in homework.grades and homework.grade(key).state is not State.EXCUSED}
        if len({plan.entries[key].new if key in plan.entries else None for key in graded}) < 2:
            continue
        is_known_here = graded <= homework.teams.with_mates({min(graded)})
        advice = "there, tick “Assign grades to each student individually”"
        if not is_known_here:
            advice = "the group has other members there than here, so pull again"
        plan.hold_all(
            graded, f"the group's members do not all get this grade, and Canvas would copy it to them; {advice}"
        )


def held_by_reason(plan: Plan) -> dict[str, list[Grade]]:
    reasons = defaultdict(list)
    for grade, reason in plan.held.values():
        reasons[reason].append(grade)
    return reasons


def factor_for(homework: Homework, platform: str, title: str, theirs: float | None, scale: bool) -> float:
    """From the homework's points to those that the platform has for its column."""
    points = homework.points
    if theirs is None and scale:
        raise UserError(
            f"The points that {platform} has for “{title}” are not known, so --scale cannot convert to them."
        )
    if theirs is None or abs(theirs - points) < 0.005:
        return 1
    if not (scale and theirs and points):
        raise UserError(
            f"{homework.name} is out of {points:g}, but {platform} has “{title}” out of {theirs:g}. "
            "Make them equal, or pass --scale to convert the grades."
        )
    return theirs / points
