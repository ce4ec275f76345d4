"""A result as it goes back to students: with its written marks, its late days and the grade that came of them."""

from dataclasses import replace

from grader.gradebook.database import Database
from grader.gradebook.handins import full_result
from grader.gradebook.homework import Grade, Homework
from grader.gradebook.term import Term
from grader.report.points import out_of
from grader.result import Note, Result
from grader.sheets import number_text


def has_feedback(grade: Grade) -> bool:
    return bool(grade.result and grade.result.status != "error" and grade.state in ("graded", "rejected"))


def marked_result(database: Database, homework: Homework, grade: Grade) -> Result:
    """Still with its hidden cases, which every renderer for students takes out."""
    assert grade.work
    return homework.marks.apply(full_result(database, grade.work), grade.work, grade.group)


def grade_sentence(homework: Homework, grade: Grade) -> str:
    """The reason for an override is the staff's own note, and stays with them."""
    text = f"Grade: {number_text(grade.score or 0)} of {number_text(homework.assignment.points)}"
    if grade.override:
        return f"{text}, set by staff."
    return f"{text}, after {number_text(grade.penalty)} off for lateness." if grade.penalty else f"{text}."


def lateness_sentence(grade: Grade) -> str:
    return f"This work was {grade.late_days} day{'s' * (grade.late_days != 1)} late." if grade.late_days else ""


def for_one(result: Result, term: Term, homework: Homework, grade: Grade) -> Result:
    """With what only this student is to be told."""
    sentence = grade_sentence(homework, grade) if grade.override or grade.penalty else ""
    return _with_notes(result, lateness_sentence(grade), sentence, term.balance(grade.student))


def for_group(result: Result, grade: Grade) -> Result:
    """Late days left, a penalty and an override are each member's own, and so is having one."""
    return _with_notes(result, lateness_sentence(grade), "This is the group's score. Your own grade is in Canvas.")


def _with_notes(result: Result, *lines: str) -> Result:
    notes = [Note(line) for line in lines if line]
    if result.status == "rejected":  # its report shows no parts, but its write-up may have been marked
        notes += [
            Note(f"{out_of(part.score, part.max_score)}. {part.comment}".strip(), part.title)
            for part in result.parts
            if part.score is not None
        ]
    return replace(result, notes=[*notes, *result.notes])
