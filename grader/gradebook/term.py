"""The whole term, derived from the facts: every assignment's grades, with late days spent across them."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime, timezone, tzinfo
from zoneinfo import ZoneInfo

from grader.course import Course
from grader.gradebook.database import Database
from grader.gradebook.facts import DaysElsewhere, Student
from grader.gradebook.homework import Grade, Homework
from grader.gradebook.late_days import Account, in_zone
from grader.gradebook.roster import Roster
from grader.sheets import Cell

MAX_NAMES = 4  # shown for one item that needs a person
EARLIEST, LATEST = (datetime(year, 1, 1, tzinfo=timezone.utc) for year in (1970, 3000))


def course_zone(course: Course) -> tzinfo:
    return ZoneInfo(course.settings.time_zone) if course.settings.time_zone else timezone.utc


class Term:
    def __init__(self, database: Database, course: Course) -> None:
        self.policy, self.zone = course.settings.late, course_zone(course)
        names = course.assignment_names
        self._elsewhere: dict[int, list[DaysElsewhere]] = defaultdict(list)
        with database.transaction(writing=False):
            self.roster = Roster(database.select(Student))
            homeworks = [Homework(database, course, course.assignment(name), self.roster, self.zone) for name in names]
            for spent in database.select(DaysElsewhere):
                self._elsewhere[spent.student].append(spent)
        homeworks.sort(key=lambda homework: homework.deadline.due or LATEST)
        self.homeworks = {homework.name: homework for homework in homeworks}
        self.weighted = any(homework.policy.weight for homework in homeworks)
        self.accounts: dict[int, Account] = {}
        if self.policy:
            self.accounts = {student.key: Account(self.policy) for student in self.roster.enrolled}
        for key, account in self.accounts.items():
            self._spend(key, account)

    def _spend(self, key: int, account: Account) -> None:
        """The one place where lateness costs anything."""
        works: list[tuple[datetime, DaysElsewhere | Homework]] = [
            *((in_zone(spent.due, self.zone) if spent.due else EARLIEST, spent) for spent in self._elsewhere[key]),
            *((homework.deadline.due or LATEST, homework) for homework in self.homeworks.values()),
        ]
        for _, work in sorted(works, key=lambda pair: pair[0]):
            if isinstance(work, DaysElsewhere):
                account.spend(work.days)
                continue
            grade = work.grades[key]
            share = account.spend(grade.late_days)
            if share is None and grade.late_days is not None:
                grade.hold("the penalty depends on the unknown late days of earlier work")
            elif share is None:
                grade.hold("the penalty depends on the late days")
            elif grade.result and not grade.override:
                grade.penalty = round(min(share * work.assignment.points, max(grade.result.score, 0)), 2)

    def attention(self, name: str) -> list[tuple[str, str]]:
        """Who needs a person, and for what. A group's matter is listed once."""
        homework = self.homeworks[name]
        concerned: dict[tuple[str, str], list[Student]] = defaultdict(list)
        for grade in homework.grades.values():
            for note in grade.notes:
                everyones = note.endswith("is not marked yet") or "no groups are known" in note
                unit = "" if everyones else grade.team or (grade.work.id if grade.work else grade.student.id)
                concerned[unit, note].append(grade.student)
        items = list(homework.ownership.strays)
        for (unit, note), students in concerned.items():
            names = "; ".join(map(str, students)) if len(students) <= MAX_NAMES else f"{len(students)} students"
            items.append((f"{unit}: {names}" if unit in homework.teams.members else names, note))
        for student in self.roster.everyone:
            if not student.enrolled and (teams := homework.teams.of(student.key)):
                items.append((str(student), f"in {teams[0]} but not on the roster, so gets no grade"))
            elif not student.enrolled and homework.ownership.claim(student.key).work:
                items.append((str(student), "handed in work but is not on the roster, so gets no grade"))
        return items

    def balance(self, student: Student) -> str:
        """A sentence for the student, or nothing if the course counts no late days."""
        if not (account := self.accounts.get(student.key)):
            return ""
        text = f"Late days used this term: {account.used}."
        if account.policy.free_days:
            text += f" Free days left: {account.free_left} of {account.policy.free_days}."
        if account.course_penalty:
            text += f" Points off the course percentage: {account.course_penalty:g}."
        return text if account.certain else f"{text} Some late work has not been counted yet."

    def rows(self) -> Iterator[list[Cell]]:
        """The term's sheet. The subtotal stays empty while anything that goes into it is open."""
        graded = [homework for homework in self.homeworks.values() if homework.begun]
        header: list[Cell] = ["Student", "ID", "SIS User ID", "SIS Login ID", "Email", "Section"]
        for homework in graded:
            header += [homework.name, f"{homework.name} status"] + [f"{homework.name} late days"] * bool(self.policy)
        header += ["Late days elsewhere", "Late days used", "Free days left", "Course penalty"] * bool(self.policy)
        yield [*header, "Weighted subtotal" if self.weighted else "Subtotal", "Out of"]
        for student in self.roster.enrolled:
            row: list[Cell] = [student.name, student.canvas_id, student.sid, student.login, student.email]
            row.append(student.section)
            grades = [(homework, homework.grades[student.key]) for homework in graded]
            for _, grade in grades:
                row += [grade.score, grade.state] + [_days(grade)] * bool(self.policy)
            earned, possible = _subtotal(grades, self.weighted)
            if account := self.accounts.get(student.key):
                row.append(sum(spent.days for spent in self._elsewhere[student.key]))
                row += [account.used, account.free_left, account.course_penalty] if account.certain else [None] * 3
                known = account.certain or account.policy.of == "assignment"
                in_percent = account.course_penalty * (1 if self.weighted else possible / 100)
                earned = earned - in_percent if known and earned is not None else None
            yield [*row, None if earned is None else round(earned, 4), possible]


def _days(grade: Grade) -> Cell:
    return "unknown" if grade.late_days is None else grade.late_days


def _subtotal(grades: list[tuple[Homework, Grade]], weighted: bool) -> tuple[float | None, float]:
    """In points of the course percentage, or without weights in plain points. Excused work is in neither number."""
    earned = possible = 0.0
    for homework, grade in grades:
        if grade.state != "excused" and (points := homework.assignment.points):
            weight = (homework.policy.weight or 0) if weighted else points
            earned += (grade.score or 0) / points * weight
            possible += weight
    return None if any(grade.state == "incomplete" for _, grade in grades) else earned, possible
