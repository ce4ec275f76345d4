"""Fetching from Canvas: the files as a zip like its own, and the roster, groups and times into the gradebook."""

import re
import zipfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import datetime, timedelta
from pathlib import Path

from grader.canvas import columns
from grader.canvas.api import Canvas, Json
from grader.canvas.remote import RemoteAssignment, attachment_ids, group_id, posted_grade
from grader.course.policy import parse_time
from grader.errors import UserError
from grader.files import PARTIAL_SUFFIX
from grader.gradebook import Gradebook, enrolment
from grader.gradebook.facts import Receipt, Student
from grader.gradebook.handins import canvas_work
from grader.gradebook.late_days import in_zone
from grader.gradebook.term import course_zone


def pull(book: Gradebook, name: str, path: Path, canvas_id: str | None, absent: enrolment.Absent | None) -> list[str]:
    """Returns what to tell the TA."""
    if path.suffix.lower() != ".zip":
        raise UserError(f"{path}: the name must end in .zip.")
    remote = RemoteAssignment(book, name, canvas_id)
    users = remote.canvas.pages("users", ("enrollment_type[]", "student"), ("include[]", "email"))
    people = {str(user["id"]): _student(user) for user in users}
    submissions = {user: found for user, found in remote.submissions("group").items() if user in people}
    hand_ins: dict[object, list[Json]] = defaultdict(list)  # every member of a group has a copy of its hand-in
    for user, found in submissions.items():
        if found.get("submitted_at"):
            hand_ins[group_id(found) or user, frozenset(attachment_ids(found))].append(found)
    messages = _write_zip(remote.canvas, path, list(hand_ins.values()), people)
    with book.database.transaction():
        change = enrolment.update_roster(book.database, [("Canvas", person) for person in people.values()], absent)
        keys = dict(zip(people, change.keys, strict=True))
        if remote.settings.get("group_category_id"):
            enrolment.set_groups(book.database, name, [(keys[user], team) for user, team in _teams(submissions)])
        book.database.delete(Receipt, assignment=name)
        book.database.insert(*(_receipt(name, keys[user], found) for user, found in submissions.items()))
        grades = {key: posted_grade(submissions.get(user)) for user, key in keys.items()}
        columns.observe(book.database, remote.column.id, grades)
    return [
        f"{len(hand_ins)} hand-ins to “{remote.column.title}”, from {len(people)} students, are in {path}.",
        *messages,
        *(f"Dropped: {student}" for student in change.dropped),
        *_deadline_remarks(book, name, remote.settings.get("due_at")),
    ]


def _write_zip(canvas: Canvas, path: Path, hand_ins: list[list[Json]], people: dict[str, Student]) -> list[str]:
    messages = []
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}{PARTIAL_SUFFIX}")
    try:
        with zipfile.ZipFile(partial, "w", zipfile.ZIP_DEFLATED) as archive:
            for copies in hand_ins:
                found = min(copies, key=lambda copy: int(copy["user_id"]))
                student = people[str(found["user_id"])]
                owner = re.sub(r"\W", "", (found["group"]["name"] if group_id(found) else student.name).lower())
                late = "_LATE" if all(copy.get("late") for copy in copies) else ""
                prefix = f"{owner[:60] or 'student'}{late}_{student.canvas_id}"
                if not found.get("attachments"):
                    archive.writestr(f"{prefix}_text.html", found.get("body") or "")
                files = {_file_name(file): canvas.download(file["url"]) for file in found.get("attachments") or []}
                if None in files.values():
                    messages.append(f"Left out, as a file is too large: the hand-in of {student}")
                    continue
                for file_name, content in files.items():
                    archive.writestr(f"{prefix}_{file_name}", content or b"")
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
    return messages


def _file_name(file: Json) -> str:
    return f"{int(file['id'])}_" + re.sub(r'[\x00-\x1f/\\:*?"<>|]+', "_", file["display_name"])[-120:]


def _student(user: Json) -> Student:
    sid, login, email = (str(user.get(field) or "") for field in ("sis_user_id", "login_id", "email"))
    return Student(0, user.get("sortable_name") or user["name"], str(user["id"]), sid, login, email)


def _teams(submissions: dict[str, Json]) -> Iterator[tuple[str, str]]:
    names = {id: found["group"]["name"] for found in submissions.values() if (id := group_id(found))}
    uses = Counter(names.values())
    for user, found in submissions.items():
        if id := group_id(found):
            yield user, names[id] if uses[names[id]] == 1 else f"{names[id]} #{id}"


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


def _deadline_remarks(book: Gradebook, name: str, due_at: str | None) -> list[str]:
    policy, theirs, zone = book.course.settings.assignments.get(name), _time(due_at), course_zone(book.course)
    if not (policy and policy.due and theirs) or abs(in_zone(policy.due, zone) - theirs) < timedelta(minutes=1):
        return []
    ours, theirs = in_zone(policy.due, zone), in_zone(theirs, zone)
    return [
        f"{name} is due {ours:%Y-%m-%d %H:%M} in course.yaml and {theirs:%Y-%m-%d %H:%M} in Canvas. The later counts."
    ]
