"""The comments that `push` leaves. Each ends in a stamp, by which a later push knows that it is there."""

import hashlib
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from grader.gradebook.feedback import for_group, grade_sentence, lateness_sentence, marked_result, report_for
from grader.gradebook.grade import Grade
from grader.gradebook.homework import Homework
from grader.report.results_json import results_json
from grader.result import Result

_STAMP = re.compile(r"\[(?:group )?report [0-9a-f]{8}\]")


@dataclass(frozen=True)
class ReportComment:
    text: str
    stamp: str
    report: Callable[[], Result]  # to attach
    to_group: bool = False

    def is_on(self, submission: dict[str, Any]) -> bool:
        """Whether it is the latest of its kind there."""
        comments = sorted(submission.get("submission_comments") or [], key=lambda comment: int(comment["id"]))
        by_staff = [each["comment"] or "" for each in comments if each.get("author_id") != submission["user_id"]]
        stamps = [found[0] for text in by_staff if (found := _STAMP.search(text))]
        kind = self.stamp.rpartition(" ")[0]
        return [stamp for stamp in stamps if stamp.startswith(kind)][-1:] == [self.stamp]


def report_digest(homework: Homework, grade: Grade, marked: Result | None = None) -> str:
    """It changes with the report and the grade, but not with the late-day balance, which later homework moves.

    `marked` is the grade's `marked_result`, from a caller that has read it already.
    """
    result = replace((marked or marked_result(homework.term.database, homework, grade)).for_student(), id="")
    adjustments = [(each.points, each.comment, each.place) for each in grade.adjustments]
    report = results_json(result), [part.comment for part in result.parts], *adjustments
    return _digest(report, grade.work and grade.work.upload, grade.score, grade.late_days)


def own_comment(homework: Homework, grade: Grade, canvas_deducts: bool) -> ReportComment:
    """A student's grade, late-day balance and report."""
    sentences = [grade_sentence(homework, grade), lateness_sentence(grade), homework.term.balance(grade.student)]
    if canvas_deducts:
        sentences.append("That is before Canvas's own deduction for lateness.")
    text = " ".join(filter(None, [*sentences, "Your report is attached."]))
    stamp = f"[report {report_digest(homework, grade)}]"
    return ReportComment(text, stamp, partial(report_for, homework.term, homework, grade))


def group_comment(homework: Homework, grades: list[Grade]) -> ReportComment:
    """The report on a group's work, with nothing that is one member's own."""

    def report() -> Result:
        return for_group(marked_result(homework.term.database, homework, grades[0]), homework, grades)

    text = " ".join(filter(None, [lateness_sentence(grades[0]), "The report on your group's work is attached."]))
    digests = sorted({report_digest(homework, grade) for grade in grades})
    return ReportComment(text, f"[group report {_digest(digests)}]", report, to_group=True)


def has_own_news(homework: Homework, grade: Grade) -> bool:
    """Whether a member of a group is to be told anything that the others are not."""
    own_adjustment = any(adjustment.student is not None for adjustment in grade.adjustments)
    return bool(own_adjustment or grade.override or grade.penalty or homework.term.balance(grade.student))


def _digest(*values: object) -> str:
    return hashlib.sha256(ascii(values).encode()).hexdigest()[:8]
