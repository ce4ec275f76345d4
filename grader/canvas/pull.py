"""Fetching from Canvas: the files as a zip like its own, and the roster, groups and times into the gradebook."""

import re
import zipfile
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from pathlib import Path

from grader.canvas import columns
from grader.canvas.api import Json, Refused
from grader.canvas.remote import Group, RemoteAssignment, attachment_ids, find_assignments
from grader.course.policy import parse_time
from grader.errors import UserError
from grader.files import PARTIAL_SUFFIX, refuse_to_replace
from grader.gradebook import Gradebook, enrolment
from grader.gradebook.facts import ChangeKind, Receipt, Student, current_user
from grader.gradebook.handins import canvas_work
from grader.gradebook.homework import Homework
from grader.gradebook.late_days import in_zone


@dataclass
class _CoursePull:
    """What one Canvas course holds."""

    remote: RemoteAssignment
    people: dict[str, Student]  # by user id
    groups: list[Group] | None = None  # None if they are not known
    remarks: list[str] = field(default_factory=list)

    @classmethod
    def fetch(cls, remote: RemoteAssignment) -> "_CoursePull":
        canvas = remote.canvas
        users = canvas.pages(f"{canvas.course}/users", ("enrollment_type[]", "student"), ("include[]", "email"))
        found = cls(remote, {str(user["id"]): replace(_student(user), section=remote.section) for user in users})
        try:
            found.groups = remote.groups if remote.has_groups else None
        except Refused:
            found.remarks.append("This token may not list the groups, so they are as they were: grader groups HW FILE")
        return found

    def hand_ins(self) -> list[list[Json]]:
        """The submissions that hold each hand-in: every member of a group has a copy."""
        copies: dict[object, list[Json]] = defaultdict(list)
        for user, found in self.remote.submissions.items():
            if user in self.people and found.get("submitted_at"):
                copies[frozenset(attachment_ids(found)) or _stamped_group(found) or user].append(found)
        return list(copies.values())


def pull(
    book: Gradebook, name: str, path: Path, canvas_id: str | None, absent: enrolment.Absent | None, by: str = ""
) -> list[str]:
    """Writes the hand-ins of all the class's Canvas courses into one zip. Returns what to tell the TA."""
    if path.suffix.lower() != ".zip":
        raise UserError(f"{path}: the name must end in .zip.")
    label = f"grader pull {name}".encode()
    book.refuse_foreign(path)
    refuse_to_replace(
        path, ours=_label_of(path) == label, advice="It is no pull of this homework. Choose another name."
    )
    courses = [_CoursePull.fetch(remote) for remote in find_assignments(book, name, canvas_id, "group")]
    _enrol_each_once(courses)

    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}{PARTIAL_SUFFIX}")
    try:
        with zipfile.ZipFile(partial, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.comment = label
            for course in courses:
                _download(course, archive)
        with book.database.change(ChangeKind.PULL, name, path.name, by or current_user()):
            dropped = _record(book, name, courses, absent)
            book.note_written(partial)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)

    remarks = []
    for course in courses:
        counts = (
            f"{len(course.hand_ins())} hand-ins to “{course.remote.column.title}”, from {len(course.people)} students"
        )
        remarks += [f"{counts}, are in {path}.", *course.remarks, *_deadline_remarks(book.homework(name), course)]
    return remarks + [f"Dropped: {student}" for student in dropped]


def _label_of(path: Path) -> bytes:
    with suppress(OSError, zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
        return archive.comment
    return b""


def _enrol_each_once(courses: list[_CoursePull]) -> None:
    """A student who is in two of the courses belongs to the one in which they last handed in."""
    for user, count in Counter(user for course in courses for user in course.people).items():
        if count > 1:
            theirs = [course for course in courses if user in course.people]
            theirs.sort(key=lambda course: course.remote.submissions.get(user, {}).get("submitted_at") or "")
            for course in theirs[:-1]:
                del course.people[user]


def _record(book: Gradebook, name: str, courses: list[_CoursePull], absent: enrolment.Absent | None) -> list[Student]:
    """Returns the students who have left."""
    database, dropped = book.database, []
    # The unnamed course comes last: the roster has every student in it until another course claims them.
    for course in sorted(courses, key=lambda course: not course.remote.column.course):
        remote = course.remote
        listed = [("Canvas", person) for person in course.people.values()]
        change = enrolment.update_roster(database, listed, absent, remote.column.course)
        dropped += change.dropped
        keys = dict(zip(course.people, change.keys, strict=True))
        if course.groups:
            names = _group_names(course.groups)
            enrolment.set_groups(database, name, [(key, names.get(user, "")) for user, key in keys.items()])
        for user, key in keys.items():
            database.delete(Receipt, assignment=name, student=key)
            if user in remote.submissions:
                database.insert(_receipt(name, key, remote.submissions[user]))
        seen = [remote.posted(key, remote.submissions.get(user)) for user, key in keys.items()]
        columns.observe(database, remote.column.id, seen)
    roster = book.roster()
    return [student for student in dropped if not roster.is_enrolled(student.key)]


def _download(course: _CoursePull, archive: zipfile.ZipFile) -> None:
    group_of = {user: group.id for group in course.groups or () for user in group.users}

    def has_moved(copy: Json) -> bool:
        return group_of.get(str(copy["user_id"])) != _stamped_group(copy)

    for copies in course.hand_ins():
        # The work goes to the group of the member whose id it has, so that must not be one who has left it.
        found = min(copies, key=lambda copy: (has_moved(copy), int(copy["user_id"])))
        student = course.people[str(found["user_id"])]
        owner = re.sub(r"\W", "", ((found.get("group") or {}).get("name") or student.name).lower())
        late = "_LATE" if all(copy.get("late") for copy in copies) else ""
        prefix = f"{owner[:60] or 'student'}{late}_{student.canvas_id}"
        if not found.get("attachments"):
            archive.writestr(f"{prefix}_text.html", found.get("body") or "")
        files = {
            _file_name(file): course.remote.canvas.download(file["url"]) for file in found.get("attachments") or []
        }
        if None in files.values():
            course.remarks.append(f"Left out, as a file is too large: the hand-in of {student}")
            continue
        for file_name, content in files.items():
            archive.writestr(f"{prefix}_{file_name}", content or b"")


def _stamped_group(submission: Json) -> int | None:
    return (submission.get("group") or {}).get("id")


def _file_name(file: Json) -> str:
    return f"{int(file['id'])}_" + re.sub(r'[\x00-\x1f/\\:*?"<>|]+', "_", file["display_name"])[-120:]


def _student(user: Json) -> Student:
    sid, login, email = (str(user.get(field) or "") for field in ("sis_user_id", "login_id", "email"))
    return Student(0, user.get("sortable_name") or user["name"], str(user["id"]), sid, login, email)


def _group_names(groups: list[Group]) -> dict[str, str]:
    """By user id. Canvas lets two groups have one name."""
    uses = Counter(group.name for group in groups)
    return {
        user: group.name if uses[group.name] == 1 else f"{group.name} #{group.id}"
        for group in groups
        for user in group.users
    }


def _receipt(name: str, student: int, found: Json) -> Receipt:
    submitted, due = (_time(found.get(field)) for field in ("submitted_at", "cached_due_date"))
    if submitted and found.get("late_policy_status") == "late":  # staff have said how late, or only that it is
        seconds = found.get("seconds_late")
        submitted = due + timedelta(seconds=seconds) if due and seconds else None
    times = [time.isoformat() if time else "" for time in (submitted, due)]
    late = bool(found.get("late") and submitted)
    return Receipt(name, student, canvas_work(attachment_ids(found)), times[0], times[1], late)


def _time(text: str | None) -> datetime | None:
    return parse_time(re.sub(r"\.\d+", "", text)) if text else None


def _deadline_remarks(homework: Homework, course: _CoursePull) -> list[str]:
    ours = homework.due(Student(0, "", section=course.remote.section))
    theirs = _time(course.remote.settings.get("due_at"))
    if not (ours and theirs) or abs(ours - theirs) < timedelta(minutes=1):
        return []
    dates = f"{ours:%Y-%m-%d %H:%M} in course.yaml and {in_zone(theirs, homework.term.zone):%Y-%m-%d %H:%M} in Canvas"
    return [f"{homework.name} is due {dates}. The later counts."]
