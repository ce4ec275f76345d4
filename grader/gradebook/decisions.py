"""What staff settle by hand, and the record of it."""

from collections.abc import Iterator

from grader.course.policy import parse_time
from grader.errors import UserError
from grader.gradebook.database import Database
from grader.gradebook.facts import DaysElsewhere, Decision, DecisionKind, Mark, Move
from grader.gradebook.homework import Homework
from grader.gradebook.late_days import in_zone
from grader.sheets import number_text, parse_number


def decide(
    database: Database, homework: Homework, students: list[int], kind: DecisionKind, value: str, why: str
) -> None:
    due = homework.deadline.due.isoformat() if homework.deadline.due else ""
    for key in students:
        work = homework.grades[key].work
        if kind == "late" and value and not work:
            raise UserError(f"No hand-in counts for {homework.grades[key].student} in {homework.name}. Grade it first.")
        database.insert(Decision(homework.name, key, kind, value, why, work.row.work if work else "", due))


def withdraw(database: Database, homework: Homework, students: list[int], kind: DecisionKind, why: str) -> None:
    concerned = set(students)
    if kind not in ("override", "excuse"):
        concerned = homework.teams.with_mates(concerned).union(*(homework.grades[key].group for key in students))
    if not (holders := sorted(concerned & homework.decisions[kind].keys())):
        raise UserError(f"There is no “{kind}” to undo for {homework.grades[students[0]].student} in {homework.name}.")
    database.insert(*(Decision(homework.name, key, kind, "", why) for key in holders))


def days_or_time(homework: Homework, days: int | None, time: str | None, option: str) -> str:
    if (days is None) == (time is None):
        raise UserError(f"Give either --days or {option}.")
    if time is None:
        return str(days)
    if not homework.deadline.due:
        raise UserError(
            f"course.yaml gives {homework.name} no due date to compare a time with. Add one, or use --days."
        )
    try:
        return in_zone(parse_time(time), homework.deadline.zone).isoformat()
    except ValueError as error:
        raise UserError(f"{option}: {error}.") from None


def score_within(homework: Homework, text: str) -> str:
    most = sum(part.points for part in homework.assignment.parts.values())
    if (score := parse_number(text)) is None or not 0 <= score <= most:
        raise UserError(f"A grade for {homework.name} is a number from 0 to {most:g}, and “{text}” is not.")
    return number_text(round(score, 2))


def history(database: Database, homework: Homework, student: int) -> Iterator[str]:
    """Every decision, mark and change of score, oldest first."""
    events = []
    for decision in database.select(Decision, assignment=homework.name, student=student):
        what = f"{decision.kind} {decision.value or 'undone'}"
        events.append((decision.at, f"{what}, by {decision.by}" + f": {decision.why}" * bool(decision.why)))
    for mark in database.select(Mark, assignment=homework.name, student=student):
        events.append((mark.at, f"{mark.part} {mark.criterion or 'comment'} {mark.value}, by {mark.by}"))
    if work := homework.grades[student].work:
        events += [(move.at, moved(move)) for move in database.select(Move, assignment=homework.name, id=work.id)]
    for at, what in sorted(events, key=lambda event: event[0]):
        yield f"{in_zone(at, homework.deadline.zone):%Y-%m-%d %H:%M}  {what}"


def days_elsewhere(database: Database, student: int) -> list[str]:
    return [f"{spent.work}: {spent.days} late days" for spent in database.select(DaysElsewhere, student=student)]


def moved(move: Move) -> str:
    cause = ", with new work" if move.new_work else ""
    return f"{move.before:g} -> {move.after:g} ({round(move.after - move.before, 2):+g}{cause})"
