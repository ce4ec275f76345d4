"""Sending grades and reports to Canvas, so that doing it twice is the same as doing it once."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from grader.canvas import columns
from grader.canvas.api import Json, Refused
from grader.canvas.plan import Choices, Entry, hold_split_groups, make_plan
from grader.canvas.remote import RemoteAssignment, attachment_ids, group_id, posted_grade
from grader.errors import UserError
from grader.gradebook import Gradebook
from grader.gradebook.facts import EXCUSED, Adjustment
from grader.gradebook.feedback import for_one, grade_sentence, has_feedback, lateness_sentence, marked_result
from grader.gradebook.grade import Grade
from grader.gradebook.handins import canvas_work
from grader.report.page import render_report
from grader.report.results_json import results_json

_STAMP = re.compile(r"\[report ([0-9a-f]{8})\]")


@dataclass(frozen=True)
class Update:
    entry: Entry
    stamp: str  # of a report that Canvas lacks; else empty


class Push:
    """Works out what would change. Nothing does until `send`."""

    def __init__(self, book: Gradebook, name: str, choices: Choices, canvas_id: str | None) -> None:
        self._database = book.database
        self.remote = remote = RemoteAssignment(book, name, canvas_id)
        self._refuse_unsuitable(counts_late_days=book.course.settings.late is not None)
        listed = remote.submissions("group", "submission_comments", "submission_history")
        with book.database.transaction():
            self._found = {s.key: listed.get(s.canvas_id) for s in book.roster().enrolled if s.canvas_id}
            posted = {key: posted_grade(found) for key, found in self._found.items()}
            columns.observe(book.database, remote.column.id, posted)
            self._term = book.term()
            sent = columns.sent_grades(book.database, remote.column.id)
        self._homework = homework = self._term.homeworks[name]
        self._graded = homework.uploads
        self.plan = make_plan(homework, remote.column, posted, sent, choices)
        for entry in list(self.plan.entries.values()):
            if objection := self._objection(entry.grade, self._found[entry.grade.student.key]):
                self.plan.hold(entry.grade, objection)
        groups = defaultdict(set)
        for key, found in self._found.items():
            if remote.grades_groups_alike and found and group_id(found):
                groups[group_id(found)].add(key)
        self._groups = {key: group for group in groups.values() for key in group}
        hold_split_groups(self.plan, list(groups.values()), homework)
        updates = [Update(entry, self._missing_stamp(entry.grade)) for entry in self.plan.entries.values()]
        self.updates = [update for update in updates if update.stamp or update.entry.old != update.entry.new]

    def send(self) -> Iterator[tuple[Grade, str]]:
        """Yields each student when done, with what went wrong if anything did."""
        batches: dict[int, list[Update]] = defaultdict(list)
        # Excuses go first, so that the group's grade is not copied to an excused member.
        for update in sorted(self.updates, key=lambda update: update.entry.new != EXCUSED):
            key = update.entry.grade.student.key
            batches[min(self._groups.get(key, {key}))].append(update)
        for batch in batches.values():
            left = list(batch)
            try:
                current = self._look_again(batch[0].entry.grade.student.key)
                with self._database.transaction():
                    grades = {update.entry.grade.student.key: update.entry.new for update in batch}
                    columns.note_sending(self._database, self.remote.column.id, grades)
                for update in batch:
                    self._send(update, current[update.entry.grade.student.key])
                    yield left.pop(0).entry.grade, ""
            except Refused as refusal:
                yield from ((update.entry.grade, str(refusal)) for update in left)

    def _refuse_unsuitable(self, counts_late_days: bool) -> None:
        if (kind := self.remote.settings.get("grading_type")) in ("pass_fail", "not_graded"):
            raise UserError(f"“{self.remote.column.title}” takes no points in Canvas: its grading type is {kind}.")
        try:
            policy = self.remote.canvas.get("late_policy").get("late_policy") or {}
        except Refused:  # there is none, or a TA may not see it; each submission's deduction is checked too
            policy = {}
        if counts_late_days and policy.get("late_submission_deduction_enabled"):
            raise UserError("Both Canvas and course.yaml have a late policy, so lateness would cost twice. Remove one.")

    def _objection(self, grade: Grade, found: Json | None) -> str:
        if found is None:
            return "is not assigned this in Canvas"
        if grade.state == "excused":
            return ""
        if found.get("points_deducted") and self._term.policy:
            return "Canvas takes off points for lateness too, so it would cost twice"
        ungraded = attachment_ids(found) and canvas_work(attachment_ids(found)) not in self._graded
        from_elsewhere = grade.work and grade.work.origin.platform != "canvas"
        if ungraded and not (from_elsewhere or grade.override or grade.chosen):
            return "Canvas has an attempt that was not graded here: pull and grade again"
        return ""

    def _missing_stamp(self, grade: Grade) -> str:
        """The stamp covers the report and the grade, but not the balance, which later homework changes."""
        if not has_feedback(grade):
            return ""
        result = replace(marked_result(self._database, self._homework, grade).for_student(), id="")
        report = results_json(result), [part.comment for part in result.parts], *map(_told, grade.adjustments)
        work = grade.work and grade.work.upload
        stamp = hashlib.sha256(ascii((report, work, grade.score, grade.late_days)).encode()).hexdigest()[:8]
        return "" if stamp == _last_stamp(self._found[grade.student.key] or {}) else stamp

    def _look_again(self, student: int) -> dict[int, Json]:
        """Minutes may have passed since the list was shown."""
        current = {}
        for key in sorted(self._groups.get(student, {student})):
            current[key] = found = self.remote.canvas.get(self._path(key), ("include[]", "submission_comments"))
            before = self._found[key] or {}
            expected = posted_grade(before), self.plan.entries[key].new if key in self.plan.entries else None
            if posted_grade(found) not in expected or found.get("attempt") != before.get("attempt"):
                raise Refused("this has just changed in Canvas; push again to see how")
        return current

    def _send(self, update: Update, found: Json) -> None:
        entry, grade = update.entry, update.entry.grade
        key, path = grade.student.key, self._path(grade.student.key)
        form: list[tuple[str, object]] = []
        if posted_grade(found) != entry.new:
            excused = entry.new == EXCUSED
            form.append(("submission[excuse]", True) if excused else ("submission[posted_grade]", entry.new))
        if update.stamp and update.stamp != _last_stamp(found):
            result = for_one(marked_result(self._database, self._homework, grade), self._term, self._homework, grade)
            page = render_report(result).encode()
            file = self.remote.canvas.upload(f"{path}/comments/files", f"{self._homework.name}-report.html", page)
            sentences = (
                grade_sentence(self._homework, grade),
                lateness_sentence(grade),
                self._term.balance(grade.student),
            )
            text = " ".join(filter(None, [*sentences, f"Your report is attached. [report {update.stamp}]"]))
            form += [("comment[text_comment]", text), ("comment[file_ids][]", file)]
            if attempt := _attempt(grade, self._found[key] or {}):
                form.append(("comment[attempt]", attempt))
        answer = self.remote.canvas.put(path, *form) if form else found
        with self._database.transaction():
            columns.observe(self._database, self.remote.column.id, {key: posted_grade(answer)})
        if posted_grade(answer) != entry.new:
            raise Refused(f"Canvas was sent {entry.new}, but now holds {posted_grade(answer) or 'no grade'}")
        if answer.get("points_deducted") and self._term.policy:
            raise Refused("sent, but Canvas took off points for lateness too. Turn its late policy off")

    def _path(self, student: int) -> str:
        return f"{self.remote.path}/submissions/{self._term.roster[student].canvas_id}"


def _told(adjustment: Adjustment) -> tuple[float, str, str]:
    return adjustment.points, adjustment.comment, adjustment.place


def _attempt(grade: Grade, found: Json) -> int | None:
    """The attempt whose files were graded, or else the latest."""
    files = set(grade.work.attachments) if grade.work else set()
    attempts = [*(found.get("submission_history") or []), found]
    matching = [attempt["attempt"] for attempt in attempts if files & attachment_ids(attempt)]
    return max(matching) if matching else found.get("attempt")


def _last_stamp(found: Json) -> str:
    comments = sorted(found.get("submission_comments") or [], key=lambda comment: int(comment["id"]))
    by_staff = [comment for comment in comments if comment.get("author_id") != found["user_id"]]
    return next((match[1] for comment in reversed(by_staff) if (match := _STAMP.search(comment["comment"] or ""))), "")
