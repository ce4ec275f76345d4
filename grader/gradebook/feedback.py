"""A result as it goes back to students: with its written marks, its late days and the grade that came of them."""

from dataclasses import replace

from grader.gradebook.database import Database
from grader.gradebook.handins import full_result
from grader.gradebook.homework import Grade, Homework
from grader.gradebook.term import Term
from grader.result import Note, Result
from grader.sheets import number_text


def has_feedback(grade: Grade) -> bool:
    return bool(grade.result and grade.result.status != "error" and grade.state in ("graded", "rejected"))


def marked_result(database: Database, homework: Homework, grade: Grade) -> Result:
    assert grade.work
    return homework.marks.apply(full_result(database, grade.work), grade.work, grade.group).for_student()


def grade_sentence(homework: Homework, grade: Grade) -> str:
    """The reason for an override is the staff's own note, and stays with them."""
    text = f"Grade: {number_text(grade.score or 0)} of {number_text(homework.assignment.points)}"
    if grade.override:
        return f"{text}, set by staff."
    return f"{text}, after {number_text(grade.penalty)} off for lateness." if grade.penalty else f"{text}."


def lateness_sentence(grade: Grade) -> str:
    return f"This work was {grade.late_days} day{'s' * (grade.late_days != 1)} late." if grade.late_days else ""


def with_standing(result: Result, term: Term, homework: Homework, readers: list[Grade]) -> Result:
    """Adds what each reader is to be told. Where a group reads it, a grade that is one member's alone is left out."""
    lines = [lateness_sentence(readers[0])]
    sentences = {grade_sentence(homework, grade) for grade in readers}
    if len(sentences) > 1 or any(grade.score is None for grade in readers):
        lines.append("This is the score of the work. Your own grade for it is in Canvas.")
    elif readers[0].override or readers[0].penalty:
        lines += sentences
    for grade in readers:
        balance = term.balance(grade.student)
        lines.append(f"{grade.student.name}: {balance}" if balance and len(readers) > 1 else balance)
    return replace(result, notes=[*(Note(line) for line in lines if line), *result.notes])
