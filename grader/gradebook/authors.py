"""Whose a hand-in is, by the platform's word or the folder's name."""

import re
from dataclasses import dataclass, field

from grader.gradebook.facts import Student
from grader.gradebook.handins import group_label, sender_label
from grader.gradebook.needs import Need, notice
from grader.gradebook.roster import ID_FIELDS, Roster, name_orders
from grader.gradebook.teams import Teams
from grader.submission import Origin, Person


@dataclass(slots=True)
class Authors:
    students: set[int]  # the work is theirs, and their groups'
    unknown: list[str] = field(default_factory=list)  # who else handed it in, as the platform names them
    by_group_name: bool = False  # only the group's name says so: the roster lacks whoever uploaded it
    disputed_by: str = ""  # a group that the platform credits, and that the uploader was never in


def authors_of(id: str, origin: Origin, roster: Roster, teams: Teams) -> Authors:
    if origin.platform == "folder":
        return _by_folder_name(id, roster, teams)
    known, unknown = _uploaders(origin, roster)
    credited = teams.named(group_label(id, origin))
    if not credited or any(known & teams.members[team] for team in credited):
        return Authors(known, unknown)
    left = [team for team in credited if known & teams.ever_in(team)]
    if len(left) == 1:  # the uploader has moved to another group, and the work stays
        return Authors(teams.members[left[0]])
    if any(map(roster.is_enrolled, known)):
        return Authors(known | teams.members[credited[0]], disputed_by=credited[0])
    if len(credited) == 1:
        return Authors(teams.members[credited[0]], by_group_name=origin.platform == "canvas")
    return Authors(known, unknown)


def labels_of(student: Student, platforms: set[str]) -> set[str]:
    """What `handins.senders` may have stored for this student's uploads to these platforms."""
    if platforms <= {"canvas"}:
        return {sender_label(student.canvas_id)}
    ids = (getattr(student, field) for field in ID_FIELDS)
    return {sender_label(id) for id in ids if id} | {key.lstrip("0") for key in name_orders(student.name)}


def check_members(members: list[str], group: set[int], roster: Roster) -> list[Need]:
    """Names inside a submission are the students' own word: they raise questions and settle nothing."""
    needs = []
    named: set[int] = set()
    for member in members:
        found = _people_in(member, roster)
        named |= found
        if not found:
            needs.append(notice(f"the work names “{member}”, who is not on the roster"))
        elif not found & group:
            needs.append(notice(f"the work names “{member}”, who is not in this group and gets no grade from it"))
    if members and not needs:
        left_out = filter(roster.is_enrolled, sorted(group - named))
        needs += [notice(f"the work does not name {roster[key]}") for key in left_out]
    return needs


def _by_folder_name(name: str, roster: Roster, teams: Teams) -> Authors:
    students, groups = roster.named(name), teams.named(name)
    if len(groups) == 1 and students <= teams.members[groups[0]]:
        return Authors(teams.members[groups[0]])
    if len(students) == 1 and not groups:
        return Authors(students)
    return Authors(set(), [f"“{name}”"])


def _uploaders(origin: Origin, roster: Roster) -> tuple[set[int], list[str]]:
    if origin.platform == "canvas":
        if len(found := roster.with_canvas_id(origin.user_id or "")) == 1:
            return found, []
        return set(), [f"Canvas user {origin.user_id}" if origin.user_id else "the file's name"]
    if origin.people:
        matches = [_match(person, roster) for person in origin.people]
    else:
        matches = [(f"“{origin.group}”" if origin.group else "its author", set())]
    known = {key for _, keys in matches if len(keys) == 1 for key in keys}
    return known, [label for label, keys in matches if len(keys) != 1]


def _match(person: Person, roster: Roster) -> tuple[str, set[int]]:
    """By name only where the platform gives no id that the roster could confirm or contradict."""
    student = Student(0, person.name, sid=person.sid, login=person.login, email=person.email)
    found = roster.identified(student)
    if not found:
        namesakes = roster.called(person.name)
        ids = [field for field in ID_FIELDS if getattr(student, field)]
        found = {key for key in namesakes if not any(getattr(roster[key], field) for field in ids)}
    return str(student) if student.id else f"“{person.name}”", found


def _people_in(member: str, roster: Roster) -> set[int]:
    """Reads “Mira Quillfeather (00412)” by its id, or else by its name."""
    words = re.findall(r"[^\s,()<>\[\]:;]+", member)
    ids = [word for word in words if re.search(r"[\d@]", word)]
    name = " ".join(word for word in words if word not in ids)
    return next((found for text in [*ids, member, name] if (found := roster.named(text))), set())
