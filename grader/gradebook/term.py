"""The whole term, derived from the facts: every homework's grades, with late days spent across them."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime, timezone, tzinfo
from zoneinfo import ZoneInfo

from grader.course import Course
from grader.gradebook.database import Database
from grader.gradebook.facts import DaysElsewhere, NearCopy, Student
from grader.gradebook.grade import Grade, State
from grader.gradebook.grading_rules import late_days_of
from grader.gradebook.homework import Homework
from grader.gradebook.late_days import Account, in_zone
from grader.gradebook.needs import Attention, Need, NeedKind, near_copy
from grader.gradebook.roster import Roster, sections_in
from grader.gradebook.snapshot import Lookup
from grader.sheets import Cell
from grader.text import name_key

MAX_NAMES = 4  # shown for one item that needs a person
EARLIEST, LATEST = (datetime(year, 1, 1, tzinfo=timezone.utc) for year in (1970, 3000))
_LISTED_TOGETHER = (NeedKind.UNMARKED, NeedKind.NO_GROUPS, NeedKind.OUT_OF_DATE)


def course_zone(course: Course) -> tzinfo:
    return ZoneInfo(course.settings.time_zone) if course.settings.time_zone else timezone.utc


class Term:
    def __init__(
        self, database: Database, course: Course, revision: int | None = None, roster: Roster | None = None
    ) -> None:
        self.database, self.course = database, course
        self.snapshot = snapshot = database.snapshot(revision)
        self.policy, self.zone = course.settings.late, course_zone(course)
        self.roster = roster or Roster(snapshot.latest(Student, "key"))
        self._elsewhere = Lookup(snapshot, DaysElsewhere, "student")
        homeworks = [Homework(self, name) for name in course.assignment_names]
        homeworks.sort(key=lambda homework: in_zone(homework.policy.due or LATEST, self.zone))
        self.homeworks = {homework.name: homework for homework in homeworks}
        self.weighted = any(homework.policy.weight for homework in homeworks)

    def days_elsewhere(self, student: int) -> list[DaysElsewhere]:
        return list({spent.work: spent for spent in self._elsewhere[student]}.values())

    def account(self, student: int) -> Account | None:
        """The student's late days over the term, if the course counts them."""
        if not self.policy:
            return None
        account = Account(self.policy)
        for _, days in self._late_days(self.roster[student]):
            account.spend(days)
        return account

    def penalty_share(self, student: Student, name: str) -> float | None:
        """The share of a homework's points that its lateness costs, or None while that hangs on unknown days."""
        assert self.policy
        account = Account(self.policy)
        shares = ((work, account.spend(days)) for work, days in self._late_days(student))
        return next(share for work, share in shares if work is self.homeworks[name])

    def _late_days(self, student: Student) -> Iterator[tuple[DaysElsewhere | Homework, int | None]]:
        """In the order of the student's deadlines."""
        works: list[tuple[datetime, DaysElsewhere | Homework]] = []
        for spent in self.days_elsewhere(student.key):
            works.append((in_zone(spent.due, self.zone) if spent.due else EARLIEST, spent))
        works += [(homework.due(student) or LATEST, homework) for homework in self.homeworks.values()]
        for _, work in sorted(works, key=lambda pair: pair[0]):
            yield work, work.days if isinstance(work, DaysElsewhere) else late_days_of(work, student)

    def balance(self, student: Student) -> str:
        """A sentence for the student, or nothing if the course counts no late days."""
        if not (account := self.account(student.key)):
            return ""
        text = f"Late days used this term: {account.used}."
        if account.policy.free_days:
            text += f" Free days left: {account.free_left} of {account.policy.free_days}."
        if account.course_penalty:
            text += f" Points off the course percentage: {account.course_penalty:g}."
        return text if account.certain else f"{text} Some late work has not been counted yet."

    def attention(self, name: str) -> list[Attention]:
        """Who needs a person, and for what. A group's matter is listed once."""
        homework = self.homeworks[name]
        concerned: dict[tuple[str, Need], list[Grade]] = defaultdict(list)
        for grade in homework.grades.values():
            for need in dict.fromkeys(grade.needs):
                unit = grade.team or (grade.work.id if grade.work else grade.student.id)
                concerned["" if need.kind in _LISTED_TOGETHER else unit, need].append(grade)
        items = [*self._unknown_sections(), *_strays(homework)]
        for (unit, need), grades in concerned.items():
            many = len(grades) > MAX_NAMES
            names = f"{len(grades)} students" if many else "; ".join(str(grade.student) for grade in grades)
            who = f"{unit}: {names}" if unit in homework.teams.members else names
            submission = grades[0].work.id if unit and grades[0].work else ""
            items.append(Attention(who, need.text, need.kind, [grade.student.key for grade in grades], submission))
        return [*items, *_dropped(homework), *_near_copies(homework)]

    def _unknown_sections(self) -> Iterator[Attention]:
        cells = {student.section for student in self.roster.enrolled}
        known = {name_key(section) for cell in cells for section in sections_in(cell)}
        for section in self.course.settings.sections:
            if name_key(section) not in known:
                text = f"nobody on the roster is in the section {section}. The roster has: {', '.join(sorted(cells))}"
                yield Attention("course.yaml", text, NeedKind.NOTICE, [])

    def rows(self) -> Iterator[list[Cell]]:
        """The term's sheet. The subtotal stays empty while anything that goes into it is open."""
        graded = [homework for homework in self.homeworks.values() if homework.begun]
        header: list[Cell] = ["Student", "ID", "SIS User ID", "SIS Login ID", "Email", "Section"]
        for homework in graded:
            header += [homework.name, f"{homework.name} status"]
            header += [f"{homework.name} late days"] if self.policy else []
        if self.policy:
            header += ["Late days elsewhere", "Late days used", "Free days left", "Course penalty"]
        yield [*header, "Weighted subtotal" if self.weighted else "Subtotal", "Out of"]
        for student in self.roster.enrolled:
            yield self._row(student, [(homework, homework.grades[student.key]) for homework in graded])

    def _row(self, student: Student, grades: list[tuple[Homework, Grade]]) -> list[Cell]:
        row: list[Cell] = [student.name, student.canvas_id, student.sid, student.login, student.email, student.section]
        for _, grade in grades:
            row += [grade.score, f"conflict: Canvas has {grade.in_canvas}" if grade.in_canvas else grade.state.value]
            if self.policy:
                row.append("unknown" if grade.late_days is None else grade.late_days)
        earned, possible = _subtotal(grades, self.weighted)
        if account := self.account(student.key):
            row.append(sum(spent.days for spent in self.days_elsewhere(student.key)))
            row += [account.used, account.free_left, account.course_penalty] if account.certain else [None] * 3
            known = account.certain or account.policy.of == "assignment"
            in_percent = account.course_penalty * (1 if self.weighted else possible / 100)
            earned = earned - in_percent if known and earned is not None else None
        return [*row, None if earned is None else round(earned, 4), possible]


def _strays(homework: Homework) -> Iterator[Attention]:
    for work in homework.strays:
        for who in homework.ownership.authors(work.row).unknown:
            text = f"{who} fits nobody on the roster, or more than one: grader assign {homework.name} {work.id} STUDENT"
            yield Attention(work.id, text, NeedKind.UNKNOWN_AUTHOR, [], work.id)


def _near_copies(homework: Homework) -> Iterator[Attention]:
    answers = {copy.hand_in: copy.answer for copy in homework.term.database.select(NearCopy, assignment=homework.name)}
    for work in homework.latest_works if answers else []:
        if work.key in answers:
            students = sorted(filter(homework.roster.is_enrolled, homework.ownership.sharing(work.row)))
            yield Attention(work.id, near_copy(answers[work.key]), NeedKind.NOTICE, students, work.id)


def _dropped(homework: Homework) -> Iterator[Attention]:
    for student in homework.roster.everyone:
        if student.enrolled:
            continue
        if teams := homework.teams.of(student.key):
            yield Attention(str(student), f"in {teams[0]} but not on the roster, so gets no grade", NeedKind.NOTICE, [])
        elif homework.ownership.claim(student.key).work:
            yield Attention(
                str(student), "handed in work but is not on the roster, so gets no grade", NeedKind.NOTICE, []
            )


def _subtotal(grades: list[tuple[Homework, Grade]], weighted: bool) -> tuple[float | None, float]:
    """In points of the course percentage, or without weights in plain points. Excused work is in neither number."""
    earned = possible = 0.0
    for homework, grade in grades:
        if grade.state is not State.EXCUSED and homework.points:
            weight = (homework.policy.weight or 0) if weighted else homework.points
            earned += (grade.score or 0) / homework.points * weight
            possible += weight
    is_open = any(grade.state is State.INCOMPLETE or grade.in_canvas for _, grade in grades)
    return None if is_open else earned, possible
