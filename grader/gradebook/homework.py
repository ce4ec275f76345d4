"""One homework's facts, and each student's grade by them. Nothing is read until it is asked for."""

from collections import defaultdict
from datetime import datetime
from functools import cached_property
from typing import TYPE_CHECKING

from grader.course import Assignment
from grader.course.policy import AssignmentPolicy
from grader.errors import UserError
from grader.gradebook import grading_rules, history
from grader.gradebook.facts import (
    Adjustment,
    Decision,
    DecisionKind,
    Grading,
    Membership,
    Receipt,
    RubricItem,
    Student,
)
from grader.gradebook.grade import Grade, Paper
from grader.gradebook.handins import Work
from grader.gradebook.late_days import in_zone
from grader.gradebook.lateness import Deadline
from grader.gradebook.ownership import Ownership, replay
from grader.gradebook.posted import PostedGrades
from grader.gradebook.roster import sections_in
from grader.gradebook.snapshot import About, Lookup
from grader.gradebook.teams import Teams
from grader.gradebook.works import Works
from grader.gradebook.written import Marks, PartMarks
from grader.text import name_key

if TYPE_CHECKING:
    from grader.gradebook.term import Term

FEWEST_IN_A_SECTION = 3  # for it to be unlikely that all of them handed in nothing
STUDENT_VIEW = ("studenttest_", "teststudent_")  # how Canvas names what staff upload as its Test Student
Who = str | int  # as staff type it, or a student's key


class Homework:
    def __init__(self, term: "Term", name: str) -> None:
        self.term, self.name, self.roster = term, name, term.roster
        self._snapshot, self._settings = term.snapshot, term.course.settings
        self.policy = self._settings.assignments.get(name, AssignmentPolicy())
        self.works = Works(term.snapshot, name)
        self.canvas = PostedGrades(term.snapshot, term.course, name)
        self.receipts = Lookup(term.snapshot, Receipt, "student", assignment=name)
        self._adjustments = About(term.snapshot, Adjustment, name)
        self._grades: dict[int, Grade] = {}
        self._awaited: dict[tuple[str, str], bool] = {}
        self._papers: dict[int, Paper | None] = {}

    def carry_over(self, earlier: "Homework", moved: set[int] | None) -> None:
        """Keeps what an earlier term worked out, if the work is the same and only those students' grades may differ."""
        self.works, self._papers = earlier.works, earlier._papers
        for name in ("assignment", "teams", "ownership", "papers", "latest_works", "strays"):
            if name in vars(earlier):
                setattr(self, name, getattr(earlier, name))
        if moved is not None:
            self._grades = {key: grade for key, grade in earlier._grades.items() if key not in moved}

    # The facts

    @cached_property
    def assignment(self) -> Assignment:
        self._refuse_misspelt_policy()
        return self.term.course.assignment(self.name)

    @cached_property
    def points(self) -> float:
        return self.assignment.points

    @cached_property
    def parts_now(self) -> dict[str, tuple[float, bool]]:
        """Each part's points, and whether they are extra credit."""
        parts = self.assignment.parts
        return {name: (round(part.points, 2), part.mode == "extra-credit") for name, part in parts.items()}

    @cached_property
    def teams(self) -> Teams:
        memberships = self._snapshot.select(Membership, assignment=self.name)
        return Teams([membership for membership in memberships if membership.student in self.roster])

    @cached_property
    def decisions(self) -> dict[DecisionKind, dict[int, Decision]]:
        """Those in force, oldest first."""
        decisions: dict[DecisionKind, dict[int, Decision]] = defaultdict(dict)
        for decision in self._snapshot.select(Decision, assignment=self.name):
            decisions[decision.kind].pop(decision.student, None)
            if decision.value and decision.student in self.roster:
                decisions[decision.kind][decision.student] = decision
        return decisions

    @cached_property
    def ownership(self) -> Ownership:
        return Ownership(self.works, self.roster, self.teams, self.decisions[DecisionKind.ASSIGN])

    @cached_property
    def marking(self) -> Marks:
        return Marks(self._snapshot, self.assignment)

    @cached_property
    def diagnosis_comments(self) -> list[Adjustment]:
        return self._snapshot.select(Adjustment, "diagnosis IS NOT NULL", assignment=self.name)

    @cached_property
    def begun(self) -> bool:
        """Until anything is graded, nobody is missing."""
        return self._snapshot.has(Grading, assignment=self.name) or bool(self.decisions[DecisionKind.OVERRIDE])

    def require_begun(self) -> None:
        if not (self.assignment and self.begun):
            raise UserError(f"Nothing is recorded for {self.name}. First: grader grade {self.name} DOWNLOAD -o OUT")

    # One student or group

    def grade(self, student: int) -> Grade:
        if student not in self._grades:
            self._grades[student] = grading_rules.grade_of(self, self.roster[student])
        return self._grades[student]

    def find(self, who: Who) -> list[int]:
        """The students whom staff mean by an id, a full name, a group or a submission."""
        meanings = self._meanings(who)
        if len(meanings) > 1:
            raise UserError(f"“{who}” could be {' or '.join(meanings.values())}. Give a login or an e-mail address.")
        if not any(meanings):
            near = " or ".join(map(str, self.roster.near(str(who))))
            advice = f" Did you mean {near}?" if near else ""
            raise UserError(f"“{who}” is no student's id, login, e-mail address or full name, and no group.{advice}")
        if not (enrolled := sorted(filter(self.roster.is_enrolled, next(iter(meanings))))):
            raise UserError(f"“{who}” is no longer on the roster.")
        return enrolled

    def paper(self, who: Who) -> Paper:
        student = self.find(who)[0]
        if not (paper := self.paper_of(student)):
            raise UserError(f"No hand-in counts for {self.roster[student]} in {self.name}.")
        return paper

    def paper_of(self, student: int) -> Paper | None:
        if student not in self._papers:
            self._papers[student] = None
            claim = self.ownership.claim(student)
            if claim.work:
                group = self.ownership.sharing(claim.work.row)
                keys = [key for key in sorted(group) if self.ownership.claim(key).work is claim.work]
                students = [self.roster[key] for key in keys if self.roster.is_enrolled(key)]
                hand_ins = sorted({hand_in for key in keys for hand_in in self.ownership.claim(key).hand_ins})
                self._papers |= dict.fromkeys(keys, Paper(claim.work, group, students, hand_ins))
        return self._papers[student]

    def versions(self, who: Who) -> list[Work]:
        return self.ownership.claim(self.find(who)[0]).versions

    def marks(self, paper: Paper, part: str) -> PartMarks:
        return self.marking.of(paper, part)

    def rubric_items(self, part: str, criterion: str) -> list[RubricItem]:
        return [item for item in self.marking.items.values() if (item.part, item.criterion) == (part, criterion)]

    def adjustments(self, student: int, paper: Paper) -> list[Adjustment]:
        work = paper.work
        found = [
            each for each in self._adjustments.of([student], paper.hand_ins) if each.corrects in ("", work.row.corrects)
        ]
        return found + [each for each in self.diagnosis_comments if (each.part, each.diagnosis) in work.diagnoses]

    def history(self, student: int) -> list[history.HistoryLine]:
        return history.of_student(self._snapshot, self.name, student, self.ownership.claim(student).hand_ins)

    def due(self, student: Student) -> datetime | None:
        """The deadline of the student's section, or else the class's."""
        dates = []
        for name, section in self._settings.sections.items():
            own = section.assignments.get(self.name)
            if own and own.due and name_key(name) in map(name_key, sections_in(student.section)):
                dates.append(in_zone(own.due, self.term.zone))
        return max(dates, default=self.policy.due and in_zone(self.policy.due, self.term.zone))

    def deadline(self, group: set[int]) -> Deadline:
        """A group has the latest of its members' deadlines."""
        keys = sorted(group)
        extensions, entries = self.decisions[DecisionKind.EXTEND], self.decisions[DecisionKind.LATE]
        return Deadline(
            max(filter(None, (self.due(self.roster[key]) for key in keys)), default=None),
            self.term.zone,
            self._settings.late.grace_minutes if self._settings.late else 0,
            [extensions[key].value for key in keys if key in extensions],
            [entries[key] for key in keys if key in entries],
            [receipt for key in keys for receipt in self.receipts[key]],
        )

    def lacks_groups_of(self, student: Student) -> bool:
        """Whether the homework is done in groups, and none have been imported for the student's section."""
        return (
            self.policy.groups and not self._grouped_sections & sections_in(student.section) and not self._names_members
        )

    def awaits_download_of(self, student: Student) -> bool:
        """Whether nothing has come in from the student's whole section, which is then likelier ungraded than idle."""
        place = student.course, student.section
        if place not in self._awaited:
            enrolled = self.roster.enrolled
            section = [other.key for other in enrolled if (other.course, other.section) == place]
            is_large_part = FEWEST_IN_A_SECTION <= len(section) < len(enrolled)
            self._awaited[place] = is_large_part and not any(self.ownership.claim(key).versions for key in section)
        return self._awaited[place]

    def audience(self, work: Work) -> set[int]:
        """Those to whom the platform shows a hand-in."""
        return self.teams.with_mates(self.ownership.authors(work.row).students)

    # The class

    @cached_property
    def grades(self) -> dict[int, Grade]:
        self._snapshot.read_whole.add(self.name)
        return {student.key: self.grade(student.key) for student in self.roster.enrolled}

    @cached_property
    def papers(self) -> list[Paper]:
        self._snapshot.read_whole.add(self.name)
        papers = {self.paper_of(student.key) for student in self.roster.enrolled}
        return sorted(filter(None, papers), key=lambda paper: (paper.work.id, paper.key))

    @cached_property
    def latest_works(self) -> list[Work]:
        """The last version under each id, whether or not it counts for anybody."""
        by_sender = defaultdict(list)
        for work in self.works.everything:
            by_sender[work.sender or work.id].append(work)
        return [work for versions in by_sender.values() for work in replay(versions)[0]]

    @cached_property
    def strays(self) -> list[Work]:
        """Work that names somebody who is not on the roster, and is assigned to nobody."""
        unknown = [work for work in self.latest_works if self.ownership.authors(work.row).unknown]
        unassigned = [work for work in unknown if not self.ownership.given_to(work.row)]
        return [work for work in unassigned if not work.id.startswith(STUDENT_VIEW)]

    @property
    def stray_ids(self) -> list[str]:
        return [work.id for work in self.strays]

    @cached_property
    def uploads(self) -> set[str]:
        return {work.upload for work in self.latest_works}

    @property
    def posted(self) -> dict[int, str]:
        """What Canvas held for each student when we last looked."""
        return {seen.student: seen.value for seen in map(self.canvas.of, self.roster.enrolled) if seen and seen.value}

    @cached_property
    def _grouped_sections(self) -> set[str]:
        listed = {self.roster[key].section for key in self.teams.listed if self.roster.is_enrolled(key)}
        return set().union(*map(sections_in, listed))

    @cached_property
    def _names_members(self) -> bool:
        return "gradescope" in self.works.platforms

    def _meanings(self, who: Who) -> dict[frozenset[int], str]:
        if isinstance(who, int):
            return {frozenset({who}): str(who)} if who in self.roster else {}
        if work := self.ownership.version(who) if not self.roster.with_id(who) else None:
            sharing = self.ownership.sharing(work.row)
            if sharing and work.row.platform != "folder":
                return {frozenset(sharing): who}
        meanings = {frozenset({key}): str(self.roster[key]) for key in sorted(self.roster.named(who))}
        meanings |= {frozenset(self.teams.members[team]): f"the group {team}" for team in self.teams.named(who)}
        if work and not meanings:
            return {frozenset(self.ownership.sharing(work.row)): who}
        return meanings

    def _refuse_misspelt_policy(self) -> None:
        """A policy for homework that the course lacks is harmless, unless this homework has none."""
        unmatched = set(self._settings.assignments) - set(self.term.homeworks)
        if unmatched and self.name not in self._settings.assignments:
            raise UserError(
                f"{self.term.course.root / 'course.yaml'} has a policy for {min(unmatched)}, which is not in "
                f"assignments/, and none for {self.name}. Correct the name, or remove that line."
            )
