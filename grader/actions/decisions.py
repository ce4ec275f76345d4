"""The exceptions that staff make."""

from collections.abc import Iterable, Sequence

from grader.actions.done import Done
from grader.course.policy import LatePolicy, parse_time
from grader.errors import UserError
from grader.gradebook import Gradebook
from grader.gradebook.facts import ChangeKind, Decision, DecisionKind, Event
from grader.gradebook.homework import Homework, Who
from grader.gradebook.imports import MAX_DAYS
from grader.gradebook.late_days import in_zone
from grader.sheets import number_text, parse_number

Facts = list[Decision | Event]


def late(
    book: Gradebook,
    hw: str,
    whos: Sequence[Who],
    *,
    by: str,
    days: int | None = None,
    at: str | None = None,
    why: str = "",
) -> Done:
    """Says how late these students' work was, before any extension."""
    late_policy(book)
    with book.database.transaction():
        homework = book.homework(hw)
        students = sorted({key for who in whos for key in homework.find(who)})
        facts = lateness_facts(homework, students, _days_or_time(homework, students, days, at, "--at"))
        return _store(homework, DecisionKind.LATE, facts, by, why)


def extend(
    book: Gradebook, hw: str, who: Who, *, by: str, days: int | None = None, until: str | None = None, why: str = ""
) -> Done:
    late_policy(book)
    with book.database.transaction():
        homework = book.homework(hw)
        students = homework.find(who)
        value = _days_or_time(homework, students, days, until, "--until")
        return _decide(homework, students, DecisionKind.EXTEND, value, by, why)


def override(book: Gradebook, hw: str, who: Who, grade: str, *, by: str, why: str) -> Done:
    with book.database.transaction():
        homework = book.homework(hw)
        most = sum(part.points for part in homework.assignment.parts.values())
        if (score := parse_number(grade)) is None or not 0 <= score <= most:
            raise UserError(f"A grade for {homework.name} is a number from 0 to {most:g}, and “{grade}” is not.")
        students = homework.find(who)
        done = _decide(homework, students, DecisionKind.OVERRIDE, number_text(round(score, 2)), by, why)
    if any(map(homework.paper_of, students)):
        done.remarks.append("No regrade, adjustment or late penalty changes an override. `grader adjust` keeps them.")
    return done


def excuse(book: Gradebook, hw: str, who: Who, *, by: str, why: str = "") -> Done:
    with book.database.transaction():
        homework = book.homework(hw)
        return _decide(homework, homework.find(who), DecisionKind.EXCUSE, "yes", by, why)


def assign(book: Gradebook, hw: str, submission: str, who: Who, *, by: str, why: str = "") -> Done:
    """Makes a submission, or one version of it, count for a student and their group."""
    with book.database.transaction():
        homework = book.homework(hw)
        if not homework.ownership.version(submission):
            raise UserError(f"The gradebook has no submission “{submission}” to {homework.name}.")
        return _decide(homework, homework.find(who), DecisionKind.ASSIGN, submission, by, why)


def settle_canvas(book: Gradebook, hw: str, who: Who | None, *, by: str, take_canvas: bool, why: str = "") -> Done:
    """Takes over grades that were typed into Canvas, or lets ours replace them. With no `who`, all of them."""
    with book.database.transaction():
        homework = book.homework(hw)
        grades = homework.grades.values() if who is None else map(homework.grade, homework.find(who))
        facts: Facts = []
        for grade in (grade for grade in grades if grade.in_canvas):
            student, typed = grade.student, homework.canvas.entered(grade.student)
            choice = "taken over" if take_canvas else "is to be replaced"
            facts.append(Decision(homework.name, student.key, DecisionKind.SETTLE, typed))
            facts.append(Event(homework.name, f"Canvas's {grade.in_canvas} {choice}", student.key))
            if not take_canvas:
                continue
            if (score := parse_number(typed)) is None:
                raise UserError(f"Canvas has “{typed}” for {student}, which is not in points. Use `grader override`.")
            score /= homework.canvas.factor(student, homework.points)
            facts += _facts(homework, [student.key], DecisionKind.OVERRIDE, number_text(round(score, 2)))
            facts += _facts(homework, [student.key], DecisionKind.EXCUSE, "") if grade.excused_here else []
        if not facts:
            raise UserError(f"No grade typed into Canvas differs from ours in {homework.name}.")
        return _store(homework, DecisionKind.SETTLE, facts, by, why)


def withdraw(book: Gradebook, hw: str, who: Who, kind: DecisionKind, *, by: str, why: str = "") -> Done:
    """Takes back an exception. An extension, late days or an assignment may have been entered for a mate."""
    with book.database.transaction():
        homework = book.homework(hw)
        students = homework.find(who)
        concerned = (
            set(students) if kind in (DecisionKind.OVERRIDE, DecisionKind.EXCUSE) else _mates(homework, students)
        )
        if not (holders := sorted(concerned & homework.decisions[kind].keys())):
            raise UserError(f"There is no “{kind}” to undo for {homework.roster[students[0]]} in {homework.name}.")
        return _decide(homework, holders, kind, "", by, why)


def late_policy(book: Gradebook) -> LatePolicy:
    if not book.course.settings.late:
        raise UserError("course.yaml has no `late` policy, so this course counts no late days.")
    return book.course.settings.late


def lateness_facts(homework: Homework, students: list[int], value: str) -> Facts:
    for key in students:
        if not homework.paper_of(key):
            raise UserError(f"No hand-in counts for {homework.roster[key]} in {homework.name}. Grade it first.")
    return _facts(homework, sorted(_mates(homework, students)), DecisionKind.LATE, value)  # any of them may leave


def _decide(homework: Homework, students: list[int], kind: DecisionKind, value: str, by: str, why: str) -> Done:
    return _store(homework, kind, _facts(homework, students, kind, value), by, why)


def _facts(homework: Homework, students: list[int], kind: DecisionKind, value: str) -> Facts:
    facts: Facts = []
    for key in students:
        paper = homework.paper_of(key)
        due = homework.deadline(paper.group if paper else {key}).due
        upload = paper.work.upload if paper else ""
        facts.append(Decision(homework.name, key, kind, value, upload, due.isoformat() if due else ""))
        facts.append(Event(homework.name, f"{kind} {value or 'undone'}", key))
    return facts


def _store(homework: Homework, kind: DecisionKind, facts: Facts, by: str, why: str) -> Done:
    if not facts:
        raise UserError("Say whose work is meant.")
    students = list(dict.fromkeys(fact.student for fact in facts if fact.student))
    who = str(homework.roster[students[0]]) + (f" and {len(students) - 1} more" if len(students) > 1 else "")
    text = next(fact.text for fact in facts if isinstance(fact, Event))
    database = homework.term.database
    with database.change(
        ChangeKind(kind.value), homework.name, f"{who}: {text.removeprefix(f'{kind} ')}", by, why
    ) as change:
        database.insert(*facts)
    # Assigning a hand-in also brings its authors under the extensions of whoever gets it.
    concerned = None if kind is DecisionKind.ASSIGN else _mates(homework, students)
    return Done.to(homework, change, concerned, lateness=kind is not DecisionKind.SETTLE)


def _mates(homework: Homework, students: Iterable[int]) -> set[int]:
    papers = filter(None, map(homework.paper_of, students))
    return homework.teams.with_mates(set(students)).union(*(paper.group for paper in papers))


def _days_or_time(homework: Homework, students: list[int], days: int | None, time: str | None, option: str) -> str:
    if (days is None) == (time is None):
        raise UserError(f"Give either --days or {option}.")
    if days is not None:
        if not 0 <= days <= MAX_DAYS:
            raise UserError(f"Days are a whole number from 0 to {MAX_DAYS}.")
        return str(days)
    if not all(homework.due(homework.roster[key]) for key in students):
        raise UserError(
            f"course.yaml gives {homework.name} no due date to compare a time with. Add one, or use --days."
        )
    try:
        return in_zone(parse_time(time), homework.term.zone).isoformat()
    except ValueError as error:
        raise UserError(f"{option}: {error}.") from None
