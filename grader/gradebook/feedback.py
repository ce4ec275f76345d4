"""A result as it goes back to students: with its marks, its adjustments and the grade that came of them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from grader.gradebook.database import Database
from grader.gradebook.facts import Adjustment, Student
from grader.gradebook.grade import Grade, Paper, State
from grader.gradebook.handins import Work
from grader.gradebook.homework import Homework
from grader.gradebook.needs import NeedKind
from grader.gradebook.storage import get_result
from grader.result import Final, Note, Remark, Result
from grader.sheets import number_text

if TYPE_CHECKING:
    from grader.gradebook.term import Term


@dataclass(frozen=True)
class Report:
    """One row of grades.csv and of the class page, and the report behind it."""

    id: str
    homework: Homework
    work: Work | None
    final: Final | None = None  # None for work that is nobody's
    marked: Result | None = None  # with its marks, without its tests
    lateness: str = ""
    students: tuple[int, ...] = ()  # the keys of those whose grade this work gives

    def summary(self) -> Result:
        """Without its tests, and so without reading them."""
        result = self.marked or (self.work.summary if self.work else _nothing_handed_in(self.homework))
        return replace(result, id=self.id, final=self.final)

    def result(self) -> Result:
        if self.work:
            result = _with_marks(get_result(self.homework.term.database, self.work.result_key), self.marked)
        else:
            result = _nothing_handed_in(self.homework)
        return _with_notes(replace(result, id=self.id, final=self.final), self.lateness)


def has_feedback(grade: Grade) -> bool:
    return bool(grade.result and grade.result.status != "error" and grade.state in (State.GRADED, State.REJECTED))


def marked_result(database: Database, homework: Homework, grade: Grade) -> Result:
    """Still with its hidden cases, which every renderer for students takes out."""
    assert grade.work
    return _with_marks(get_result(database, grade.work.result_key), grade.result)


def report_for(term: "Term", homework: Homework, grade: Grade) -> Result:
    """All that one student is told."""
    result = marked_result(term.database, homework, grade) if grade.work else _nothing_handed_in(homework)
    return for_one(result, term, homework, grade)


def for_one(result: Result, term: "Term", homework: Homework, grade: Grade) -> Result:
    """With what only this student is to be told."""
    final = final_of(homework, grade)
    return _with_notes(replace(result, final=final), lateness_sentence(grade), term.balance(grade.student))


def for_group(result: Result, homework: Homework, grades: list[Grade]) -> Result:
    """For a file that all members read. What is one member's own is left out, unless they all have the same."""
    finals = [final_of(homework, grade) for grade in grades]
    is_whole_group = len(grades) == len(list(filter(homework.roster.is_enrolled, grades[0].group))) > 1
    if is_whole_group and all(_as_told(final) == _as_told(finals[0]) for final in finals):
        return _with_notes(replace(result, final=_joined(finals)), lateness_sentence(grades[0]))
    shared = [adjustment for adjustment in grades[0].adjustments if adjustment.student is None]
    common = replace(grades[0], adjustments=shared, override=None, penalty=0)
    final = replace(final_of(homework, common), caption="the group's score", students=[])
    told = "This is the group's score. Your own grade is in Canvas."
    return _with_notes(replace(result, final=final), lateness_sentence(grades[0]), told)


def final_of(homework: Homework, grade: Grade) -> Final:
    result = grade.result
    remarks = [_remark(adjustment, counts=not grade.override) for adjustment in grade.adjustments]
    if grade.penalty:
        remarks.append(Remark(f"Late by {_days(grade)}", -grade.penalty))
    matters = [need.text for need in grade.needs if need.holds or need.kind is NeedKind.CANVAS_DIFFERS]
    final = Final(grade.so_far, round(homework.points, 2), "", remarks, [str(grade.student)], matters)
    if grade.state is State.EXCUSED:
        return replace(final, score=None, caption="excused")
    if grade.override:  # its reason is the staff's own note, and stays with them
        return replace(final, caption="set by staff")
    if not result or result.status == "error" or (result.status == "rejected" and not grade.so_far):
        return replace(final, score=None)
    if grade.state is State.INCOMPLETE:
        return replace(final, caption="so far", out_of=result.max_score if result.unmarked else final.out_of)
    return final


def grade_sentence(homework: Homework, grade: Grade) -> str:
    text = f"Grade: {number_text(grade.score or 0)} of {number_text(homework.points)}"
    if grade.override:
        return f"{text}, set by staff."
    return f"{text}, after {number_text(grade.penalty)} off for lateness." if grade.penalty else f"{text}."


def lateness_sentence(grade: Grade) -> str:
    return f"This work was {_days(grade)} late." if grade.late_days else ""


def class_reports(term: "Term", homework: Homework) -> list[Report]:
    """A report for every grade, and for all other work that has come in."""
    reports = reports_of(homework, homework.roster.enrolled)
    shown = {(report.work.id, report.work.original_content) for report in reports if report.work}
    others = [work for work in homework.latest_works if (work.id, work.original_content) not in shown]
    return with_others(reports, homework, others)


def reports_of(homework: Homework, students: Iterable[Student]) -> list[Report]:
    """The reports of these students, and of those who share their work."""
    reports = []
    papers: dict[Paper, None] = {}
    for student in students:
        if paper := homework.paper_of(student.key):
            papers[paper] = None
        elif (grade := homework.grade(student.key)).override:
            reports.append(Report(id_without_work(student), homework, None, final_of(homework, grade)))
    for paper in papers:
        name = paper.work.id if _has_its_id(homework, paper) else paper.work.label
        reports += _paper_reports(homework, paper, name)
    return reports


def id_without_work(student: Student) -> str:
    return f"nothing-handed-in_{student.key}"


def with_others(reports: list[Report], homework: Homework, works: Iterable[Work], tried: bool = False) -> list[Report]:
    """Adds the automatic results of work that counts for nobody. What staff `tried` keeps its score in sight."""
    by_id = {report.id: report for report in reports}
    for work in works:
        id = work.label if work.id in by_id else work.id
        final = Final(work.summary.grade if tried else None, work.summary.max_score, "does not count")
        by_id[id] = Report(id, homework, work, final if homework.ownership.sharing(work.row) else None)
    return list(by_id.values())


def _has_its_id(homework: Homework, paper: Paper) -> bool:
    """Two versions under one id can both count, if one is assigned to somebody else."""
    latest = homework.ownership.version(paper.work.id)
    if not latest or latest.original_content == paper.work.original_content:
        return True
    return bool(homework.ownership.sharing(latest.row) & {student.key for student in paper.students})


def _paper_reports(homework: Homework, paper: Paper, name: str) -> list[Report]:
    """Members with the same grade share a report. Each of the others has one of their own."""
    alike: dict[str, list[Grade]] = {}
    finals = {student.key: final_of(homework, homework.grade(student.key)) for student in paper.students}
    for key, final in finals.items():
        alike.setdefault(_as_told(final), []).append(homework.grade(key))
    reports: list[Report] = []
    for grades in sorted(alike.values(), key=lambda grades: (-len(grades), _is_special(grades[0]))):
        first = grades[0]
        id = f"{name}~{first.student.key}" if reports else name
        final = _joined([finals[grade.student.key] for grade in grades])
        keys = tuple(grade.student.key for grade in grades)
        reports.append(Report(id, homework, paper.work, final, first.result, lateness_sentence(first), keys))
    return reports


def _is_special(grade: Grade) -> bool:
    own_adjustment = any(adjustment.student is not None for adjustment in grade.adjustments)
    return bool(grade.override or grade.penalty or own_adjustment or grade.state is State.EXCUSED)


def _as_told(final: Final) -> str:
    return repr((final.score, final.out_of, final.caption, final.remarks))


def _joined(finals: list[Final]) -> Final:
    if len(finals) == 1:
        return finals[0]
    students = [student for final in finals for student in final.students]
    matters = list(dict.fromkeys(matter for final in finals for matter in final.open_matters))
    return replace(finals[0], students=students, open_matters=matters)


def _remark(adjustment: Adjustment, counts: bool) -> Remark:
    return Remark(adjustment.comment, adjustment.points if counts else 0, adjustment.place, adjustment.source)


def _days(grade: Grade) -> str:
    return "1 day" if grade.late_days == 1 else f"{grade.late_days} days"


def _nothing_handed_in(homework: Homework) -> Result:
    return Result("", homework.name, homework.assignment.settings.title, "rejected", "Nothing was handed in.")


def _with_marks(result: Result, marked: Result | None) -> Result:
    if not marked:
        return result
    if not result.parts:
        return replace(result, parts=marked.parts)
    written = {part.name: part for part in marked.parts if part.written}
    return replace(result, parts=[written.get(part.name, part) for part in result.parts])


def _with_notes(result: Result, *lines: str) -> Result:
    notes = [Note(line) for line in lines if line]
    if result.status == "rejected":  # its report shows no parts, but its write-up may have been marked
        notes += [
            Note(f"{part.score:g} / {part.max_score:g}. {part.comment}".strip(), part.title)
            for part in result.parts
            if part.score is not None
        ]
    return replace(result, notes=[*notes, *result.notes])
