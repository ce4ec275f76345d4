"""The reports that `export` writes, and those that it need not write again."""

import re
from collections import defaultdict
from dataclasses import replace

from grader.canvas import reupload
from grader.canvas.comments import report_digest
from grader.canvas.plan import Plan
from grader.gradebook.facts import Change, ChangeKind, Exported
from grader.gradebook.feedback import for_group, for_one, has_feedback, marked_result
from grader.gradebook.grade import Grade, State
from grader.gradebook.handins import Work
from grader.gradebook.homework import Homework
from grader.report.page import render_report
from grader.result import Result


class ReportFiles:
    """A file that Canvas can hand back for each hand-in, and a page for each student whom that cannot reach."""

    def __init__(self, homework: Homework, skipped: set[int]) -> None:
        """The `skipped` students get nothing, unless it is their group's file and another member needs it."""
        self._homework = homework
        self.feedback: dict[str, dict[str, bytes]] = defaultdict(dict)  # for each Canvas course
        self.pages: dict[str, bytes] = {}
        self.readers: dict[int, str] = {}  # the digest of each one's report
        sharing: dict[Work, list[Grade]] = defaultdict(list)
        for grade in homework.grades.values():
            if grade.work and has_feedback(grade):
                sharing[grade.work].append(grade)
        for work, grades in sharing.items():
            if any(grade.student.key not in skipped for grade in grades):
                result = marked_result(homework.term.database, homework, grades[0])
                reached = self._hand_back(work, grades, result)
                for grade in grades:
                    if grade.student.key not in reached and grade.student.key not in skipped:
                        self._add_page(grade, result)
                        reached.add(grade.student.key)
                self.readers |= {key: report_digest(homework, homework.grade(key), result) for key in reached}

    def _hand_back(self, work: Work, grades: list[Grade], result: Result) -> set[int]:
        """Returns those whom the file reaches."""
        homework = self._homework
        group = homework.audience(work)
        audience = {key for key in group if key in homework.grades and homework.grade(key).state is not State.EXCUSED}
        # A file for the whole group waits until it can speak for all of them.
        if not audience or not audience <= {grade.student.key for grade in grades}:
            return set()
        reader = homework.grade(min(audience))
        alone = len(group) == 1 and not homework.lacks_groups_of(reader.student)
        shown = for_one(result, homework.term, homework, reader) if alone else for_group(result, homework, grades)
        if not (file := reupload.file_for(work, shown)):
            return set()
        self.feedback[reader.student.course][file[0]] = file[1]
        return audience

    def _add_page(self, grade: Grade, result: Result) -> None:
        student = grade.student
        label = re.sub(r"[^\w@.-]", "", student.login or student.email or student.id)
        name = f"{label}.html" if f"{label}.html" not in self.pages else f"{label}_{student.key}.html"
        own = replace(for_one(result, self._homework.term, self._homework, grade), id=str(student))
        self.pages[name] = render_report(own).encode()


def delivered(homework: Homework, plan: Plan) -> set[int]:
    """The students whose present report went out in an earlier export.

    An export may never have been uploaded. So it counts only once a later look at Canvas has shown their grade there.
    """
    database = homework.term.database
    looks = [database.select(Change, kind=kind) for kind in (ChangeKind.ROSTER, ChangeKind.PULL)]
    last_look = max((changes[-1].number for changes in looks if changes), default=0)
    students = set()
    for exported in database.select(Exported, assignment=homework.name):
        entry = plan.entries.get(exported.student)
        has_arrived = entry and entry.old == entry.new and exported.revision < last_look
        if (
            entry
            and has_arrived
            and has_feedback(entry.grade)
            and exported.stamp == report_digest(homework, entry.grade)
        ):
            students.add(exported.student)
    return students


def note_exported(homework: Homework, stamps: dict[int, str]) -> None:
    database = homework.term.database
    earlier = {each.student: each.stamp for each in database.select(Exported, assignment=homework.name)}
    for key, stamp in stamps.items():
        if stamp != earlier.get(key):
            database.delete(Exported, assignment=homework.name, student=key)
            database.insert(Exported(homework.name, key, stamp, database.revision))
