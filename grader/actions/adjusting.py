"""Points given or taken beside the tests and the rubric, and comments on code. Students see them all."""

import math
from dataclasses import replace

from grader.actions.done import Done
from grader.errors import UserError
from grader.gradebook import Gradebook
from grader.gradebook.facts import Adjustment, ChangeKind, Event
from grader.gradebook.grade import Paper
from grader.gradebook.homework import Homework, Who
from grader.text import decode, shorten

MAX_COMMENT_CHARACTERS = 20_000
MAX_QUOTED = 300  # characters of a line that is commented on


def adjust(
    book: Gradebook,
    hw: str,
    who: Who,
    *,
    by: str,
    comment: str,
    points: float = 0,
    line: int | None = None,
    file: str | None = None,
    whole_group: bool = False,
) -> Done:
    """Adjusts one student; or the work, for all who share it, if `who` is a group or a line is given."""
    with book.database.transaction():
        homework = book.homework(hw)
        students, paper = homework.find(who), homework.paper(who)
        adjustment = Adjustment(homework.name, checked_points(homework, points), checked_comment(comment))
        if line is not None or file:
            adjustment = _on_a_line(book, homework, paper, adjustment, file, line)
        if whole_group or line is not None or len(students) > 1 or not _names_a_student(homework, who):
            adjustment, students = replace(adjustment, hand_in=paper.work.key), [each.key for each in paper.students]
        else:
            adjustment = replace(adjustment, student=students[0])
        overridden = [homework.roster[key] for key in students if homework.grade(key).override]
        if points and len(overridden) == len(students):
            raise UserError(
                f"The grade of {overridden[0]} is overridden, so points would not count. "
                f"Override it again, or undo that first: grader undo override {homework.name} {overridden[0].id}"
            )
        text = described(adjustment)
        subject = paper.work.id if adjustment.hand_in else homework.roster[students[0]]
        with book.database.change(ChangeKind.ADJUST, homework.name, f"{subject}: {text}", by) as change:
            book.database.insert(
                adjustment, Event(homework.name, f"adjust {text}", adjustment.student, adjustment.hand_in)
            )
    done = Done.to(homework, change, students)
    done.remarks += [f"The grade of {student} is overridden, and stays." for student in overridden if points]
    if len(students) < len(paper.students):
        done.remarks.append(f"This is for one member only. For the whole group, name it: {paper.work.id}")
    return done


def comment_on_diagnosis(
    book: Gradebook, hw: str, part: str, diagnosis: str, *, by: str, comment: str, points: float = 0
) -> Done:
    """For everyone whose result names that mistake, now or after a regrade."""
    with book.database.transaction():
        homework = book.homework(hw)
        count = sum((part, diagnosis) in paper.work.diagnoses for paper in homework.papers)
        if not count:
            known = sorted({f"{name}/{id}" for paper in homework.papers for name, id in paper.work.diagnoses})
            raise UserError(f"Nobody has the diagnosis {part}/{diagnosis}. There are: {', '.join(known) or 'none'}.")
        place = homework.assignment.parts[part].title or part if part in homework.assignment.parts else part
        values = checked_points(homework, points), checked_comment(comment)
        adjustment = Adjustment(homework.name, *values, part=part, diagnosis=diagnosis, place=place)
        summary = f"everyone with {diagnosis}: {described(adjustment)}"
        with book.database.change(ChangeKind.ADJUST, homework.name, summary, by) as change:
            book.database.insert(adjustment)
    done = Done.to(homework, change)
    done.remarks.append(f"Submissions with that diagnosis: {count}.")
    return done


def checked_points(homework: Homework, points: float) -> float:
    most = sum(part.points for part in homework.assignment.parts.values())
    if not math.isfinite(points) or abs(points) > most:
        raise UserError(f"Points in {homework.name} are from {-most:g} to {most:g}, and {points:g} is not.")
    return round(points, 2)


def checked_comment(comment: str, required: bool = True) -> str:
    comment = comment.replace("\r\n", "\n").strip()
    if required and not comment:
        raise UserError("Give a comment: the student is told the reason.")
    if len(comment) > MAX_COMMENT_CHARACTERS:
        raise UserError(f"A comment may have {MAX_COMMENT_CHARACTERS:,} characters at most.")
    return comment


def described(adjustment: Adjustment) -> str:
    points = f"{adjustment.points:+g} " if adjustment.points else ""
    place = f" ({adjustment.place})" if adjustment.line else ""
    return f"{points}“{shorten(adjustment.comment, 200)}”{place}"


def _names_a_student(homework: Homework, who: Who) -> bool:
    return isinstance(who, int) or bool(homework.roster.named(who))


def _on_a_line(
    book: Gradebook, homework: Homework, paper: Paper, adjustment: Adjustment, file: str | None, line: int | None
) -> Adjustment:
    if line is None:
        raise UserError("Give --line with --file.")
    if not (submission := book.submission(paper.work)):
        raise UserError(f"The files of {paper.work.id} are not in the gradebook yet. Grade its download again.")
    file = file or homework.assignment.settings.file
    if file not in submission.files:
        raise UserError(
            f"{paper.work.id} has no {file}. It has: {shorten(', '.join(submission.files), 300) or 'none'}."
        )
    lines = decode(submission.files[file]).removesuffix("\n").split("\n")
    if not 1 <= line <= len(lines):
        raise UserError(f"{file} of {paper.work.id} has lines 1 to {len(lines)}, and no line {line}.")
    source = shorten(lines[line - 1], MAX_QUOTED)
    return replace(adjustment, file=file, line=line, place=submission.place(file, line), source=source)
