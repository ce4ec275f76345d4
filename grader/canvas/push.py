"""Sending grades and reports to Canvas, so that doing it twice is the same as doing it once."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from grader.canvas import columns
from grader.canvas.api import Json, Refused
from grader.canvas.comments import ReportComment, group_comment, has_own_news, own_comment
from grader.canvas.plan import Choices, Entry, Plan, hold_split_groups, make_plan
from grader.canvas.remote import RemoteAssignment, attachment_ids, find_assignments, posted_grade
from grader.errors import UserError
from grader.gradebook import Gradebook
from grader.gradebook.facts import EXCUSED
from grader.gradebook.feedback import has_feedback
from grader.gradebook.grade import Grade, State
from grader.gradebook.handins import canvas_work
from grader.gradebook.homework import Homework
from grader.report.page import render_report

_MODERATED = "is moderated, and Canvas takes no grade for it until the moderator has released the grades. Push then."


@dataclass(frozen=True)
class Update:
    entry: Entry
    comments: list[ReportComment]  # those that Canvas lacks


class Push:
    """Works out what would change in Canvas. Nothing does until `send`."""

    def __init__(self, book: Gradebook, name: str, choices: Choices, canvas_id: str | None) -> None:
        book.homework(name).require_begun()
        remotes = find_assignments(book, name, canvas_id, "submission_comments", "submission_history")
        _observe(book, remotes)
        homework = book.homework(name)
        self.plan = make_plan(homework, [remote.column for remote in remotes], choices)
        self._courses = [_CoursePush(remote, homework, self.plan) for remote in remotes]
        self.updates = [update for course in self._courses for update in course.updates]
        self.titles = list(dict.fromkeys(remote.column.title for remote in remotes))
        self.posts_manually = all(remote.settings.get("post_manually") for remote in remotes)

    def send(self) -> Iterator[tuple[Grade, str]]:
        """Yields each student when done, with what went wrong if anything did."""
        for course in self._courses:
            yield from course.send()


def _observe(book: Gradebook, remotes: list[RemoteAssignment]) -> None:
    students = [student for student in book.roster().enrolled if student.canvas_id]
    with book.database.transaction():
        for remote in remotes:
            own = [student for student in students if student.course == remote.column.course]
            for student in own:
                is_listed = any(student.canvas_id in other.submissions for other in remotes)
                if is_listed and student.canvas_id not in remote.submissions:
                    raise UserError(f"{student} is in another Canvas course than the roster has. Pull first.")
            seen = [remote.posted(student.key, remote.submissions.get(student.canvas_id)) for student in own]
            columns.observe(book.database, remote.column.id, seen)


class _CoursePush:
    """The share of a push that goes to one Canvas course. It takes out of the plan what Canvas would get wrong."""

    def __init__(self, remote: RemoteAssignment, homework: Homework, plan: Plan) -> None:
        self._remote, self._homework, self._plan = remote, homework, plan
        self._database = homework.term.database
        self._deducts = self._has_late_policy()
        self._refuse_unsuitable()
        self._keys = {
            student.canvas_id: student.key
            for student in homework.roster.enrolled
            if student.canvas_id and student.course == remote.column.course
        }
        self._found = {key: remote.submissions[user] for user, key in self._keys.items() if user in remote.submissions}
        for entry in self._entries():
            if objection := self._objection(entry.grade):
                plan.hold(entry.grade, objection)
        self._mates: dict[int, list[int]] = {}  # to whom Canvas copies a student's grade, that student included
        self._group_comments: dict[int, ReportComment] = {}
        if remote.grades_groups_as_one:
            self._settle_groups()
        updates = [Update(entry, self._missing_comments(entry.grade)) for entry in self._entries()]
        self.updates = [update for update in updates if update.comments or update.entry.old != update.entry.new]

    def _entries(self) -> list[Entry]:
        return [self._plan.entries[key] for key in self._keys.values() if key in self._plan.entries]

    def _has_late_policy(self) -> bool:
        canvas = self._remote.canvas
        try:
            policy = canvas.get(f"{canvas.course}/late_policy").get("late_policy") or {}
        except Refused:  # there is none, or a TA may not see it; each submission's deduction is checked too
            return False
        return bool(policy.get("late_submission_deduction_enabled"))

    def _refuse_unsuitable(self) -> None:
        settings, title = self._remote.settings, self._remote.column.title
        if (kind := settings.get("grading_type")) in ("pass_fail", "not_graded"):
            raise UserError(f"“{title}” takes no points in Canvas: its grading type is {kind}.")
        # Canvas does not always say whether they are released. Then its first refusal tells.
        if settings.get("moderated_grading") and settings.get("grades_published") is False:
            raise UserError(f"“{title}” {_MODERATED}")
        if self._deducts and self._homework.term.policy:
            raise UserError("Both Canvas and course.yaml have a late policy, so lateness would cost twice. Remove one.")

    def _objection(self, grade: Grade) -> str:
        found = self._found.get(grade.student.key)
        if found is None:
            return "is not assigned this in Canvas"
        if grade.state is State.EXCUSED:
            return ""
        if found.get("points_deducted") and self._homework.term.policy:
            return "Canvas takes off points for lateness too, so it would cost twice"
        ungraded = attachment_ids(found) and canvas_work(attachment_ids(found)) not in self._homework.uploads
        from_elsewhere = grade.work and grade.work.origin.platform != "canvas"
        if ungraded and not (from_elsewhere or grade.override or grade.chosen):
            return "Canvas has an attempt that was not graded here: pull and grade again"
        return ""

    def _settle_groups(self) -> None:
        try:
            groups = self._remote.groups
        except Refused as refusal:
            raise UserError(
                "Canvas copies a grade to the whole group, and this token may not list the groups. Nothing was sent. "
                f"Use the token of somebody who may manage groups. ({refusal})"
            ) from None
        for group in groups:
            users = [user for user in group.users if user in self._remote.submissions]
            keys = [self._keys[user] for user in users if user in self._keys]
            strangers = [self._remote.submissions[user] for user in users if user not in self._keys]
            self._mates |= dict.fromkeys(keys, keys)
            if any(found.get("grader_id") and found.get("score") is not None for found in strangers):
                reason = "Canvas would copy it over the grade of a member who is not on the roster: pull again"
                self._plan.hold_all(keys, reason)
            hold_split_groups(self._plan, [set(keys)], self._homework)
            self._address_group(keys)

    def _address_group(self, keys: list[int]) -> None:
        """SpeedGrader shows only group comments here. One is made if all who would read it share the work."""
        grades = [self._homework.grade(key) for key in keys]
        grades = [grade for grade in grades if grade.state is not State.EXCUSED]
        are_sent = all(grade.student.key in self._plan.entries and has_feedback(grade) for grade in grades)
        if are_sent and len({grade.work and grade.work.key for grade in grades}) == 1:
            comment = group_comment(self._homework, grades)
            self._group_comments |= {grade.student.key: comment for grade in grades}

    def _missing_comments(self, grade: Grade) -> list[ReportComment]:
        if not has_feedback(grade):
            return []
        found, shared = self._found[grade.student.key], self._group_comments.get(grade.student.key)
        comments = [shared] if shared else []
        if not shared or has_own_news(self._homework, grade):
            comments.append(own_comment(self._homework, grade, self._deducts and bool(found.get("late"))))
        return [comment for comment in comments if not comment.is_on(found)]

    def send(self) -> Iterator[tuple[Grade, str]]:
        batches: dict[int, list[Update]] = defaultdict(list)
        # Excuses go first, so that the group's grade is not copied to an excused member.
        for update in sorted(self.updates, key=lambda update: update.entry.new != EXCUSED):
            key = update.entry.grade.student.key
            batches[min(self._mates.get(key, [key]))].append(update)
        is_proven = False  # that Canvas takes grades
        for first, batch in batches.items():
            left = list(batch)
            try:
                current = self._look_again(self._mates.get(first, [first]))
                with self._database.transaction():
                    grades = {update.entry.grade.student.key: update.entry.new for update in batch}
                    columns.note_sending(self._database, self._remote.column.id, grades)
                told_group: list[ReportComment] = []
                for update in batch:
                    self._send(update, current, told_group)
                    is_proven |= update.entry.new != EXCUSED
                    yield left.pop(0).entry.grade, ""
            except Refused as refusal:
                if refusal.is_forbidden and self._remote.settings.get("moderated_grading") and not is_proven:
                    raise UserError(f"“{self._remote.column.title}” {_MODERATED}") from None
                yield from ((update.entry.grade, str(refusal)) for update in left)

    def _look_again(self, students: list[int]) -> dict[int, Json]:
        """Minutes may have passed since the list was shown."""
        current = {}
        for key in students:
            current[key] = found = self._remote.canvas.get(self._path(key), ("include[]", "submission_comments"))
            before, entry = self._found[key], self._plan.entries.get(key)
            expected = posted_grade(before), entry and entry.new
            if posted_grade(found) not in expected or found.get("attempt") != before.get("attempt"):
                raise Refused("this has just changed in Canvas; push again to see how")
        return current

    def _send(self, update: Update, current: dict[int, Json], told_group: list[ReportComment]) -> None:
        """`current` has the submissions of the student's whole group. A comment sent to them all joins `told_group`."""
        entry, key = update.entry, update.entry.grade.student.key
        form: list[tuple[str, object]] = []
        if posted_grade(current[key]) != entry.new:
            excused = entry.new == EXCUSED
            form.append(("submission[excuse]", True) if excused else ("submission[posted_grade]", entry.new))
        answer = current[key]
        for comment in update.comments:
            if comment in told_group or comment.is_on(current[key]):
                continue
            # A member who joined late gets the group's comment alone, or the others would have it twice.
            to_group = comment.to_group and not any(map(comment.is_on, current.values()))
            form += self._comment_form(comment, entry.grade, to_group)
            answer, form = self._remote.canvas.put(self._path(key), *form), []
            if to_group:
                told_group.append(comment)
        if form:
            answer = self._remote.canvas.put(self._path(key), *form)
        with self._database.transaction():
            columns.observe(self._database, self._remote.column.id, [self._remote.posted(key, answer)])
        if posted_grade(answer) != entry.new:
            raise Refused(f"Canvas was sent {entry.new}, but now holds {posted_grade(answer) or 'no grade'}")
        if answer.get("points_deducted") and self._homework.term.policy:
            raise Refused("sent, but Canvas took off points for lateness too. Turn its late policy off")

    def _comment_form(self, comment: ReportComment, grade: Grade, to_group: bool) -> list[tuple[str, object]]:
        """Uploads the report, which the form then names."""
        key, name = grade.student.key, f"{self._homework.name}-report.html"
        page = render_report(comment.report()).encode()
        file = self._remote.canvas.upload(f"{self._path(key)}/comments/files", name, page)
        form: list[tuple[str, object]] = [("comment[text_comment]", f"{comment.text} {comment.stamp}")]
        form.append(("comment[file_ids][]", file))
        if to_group:
            form.append(("comment[group_comment]", True))
        if attempt := _attempt(grade, self._found[key]):
            form.append(("comment[attempt]", attempt))
        return form

    def _path(self, student: int) -> str:
        return f"{self._remote.path}/submissions/{self._homework.roster[student].canvas_id}"


def _attempt(grade: Grade, found: Json) -> int | None:
    """The attempt whose files were graded, or else the latest."""
    files = set(grade.work.attachments) if grade.work else set()
    attempts = [*(found.get("submission_history") or []), found]
    matching = [attempt["attempt"] for attempt in attempts if files & attachment_ids(attempt)]
    return max(matching) if matching else found.get("attempt")
