"""Bringing the roster and the groups up to date, from a sheet or from Canvas. Either may be of part of the class."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Literal

from grader.errors import UserError
from grader.gradebook.database import Database
from grader.gradebook.facts import Column, Membership, Student
from grader.gradebook.roster import Roster
from grader.gradebook.teams import APART, Teams

Absent = Literal["drop", "keep"]
Listed = tuple[str, Student]  # where a person is listed, and what it says of them

BELIEVABLE_DROP = 0.2  # of those whom a roster should list; more is likelier a filtered export
FEW = 3


@dataclass
class RosterChange:
    keys: list[int] = field(default_factory=list)  # of the people listed, in their order
    added: list[Student] = field(default_factory=list)
    dropped: list[Student] = field(default_factory=list)
    kept: list[Student] = field(default_factory=list)  # not listed, like everyone else in their sections


def update_roster(
    database: Database, people: list[Listed], absent: Absent | None, course: str | None = None
) -> RosterChange:
    """Nothing of a dropped student is deleted, so a later roster can bring them back.

    `course` is the Canvas course that these people are in, if the list comes from one.
    """
    roster, change = everyone_ever(database), RosterChange()
    live = Roster(database.snapshot().latest(Student, "key"))
    places: dict[int, str] = {}
    for place, person in people:
        key = identify(roster, place, person)
        if key in places:
            if (roster[key].name, roster[key].id) != (person.name, person.id):
                raise UserError(f"{place}: {person} has an id that is also in {places[key]}. Nothing was imported.")
            change.keys.append(key)  # listed once for each of two sections
            continue
        known_course = roster[key].course if key else ""
        student = roster.put(replace(person, course=known_course if course is None else course), key)
        places[student.key] = place
        change.keys.append(student.key)
        change.added += [] if live.is_enrolled(student.key) else [student]
    sections = {person.section for _, person in people}
    is_of_sections = not absent and sections != {""}
    unlisted = [student for student in live.everyone if student.key not in places and course in (None, student.course)]
    gone = []
    for student in unlisted if absent != "keep" else []:
        if is_of_sections and student.section and student.section not in sections:
            change.kept += [student] if student.enrolled else []
        else:
            gone.append(student)
    change.dropped = [student for student in gone if student.enrolled]
    expected = len(places) - len(change.added) + len(change.dropped)
    if not absent and len(change.dropped) > max(FEW, BELIEVABLE_DROP * expected):
        raise UserError(
            f"This roster lacks {len(change.dropped)} of the {expected} students. Nothing was imported. "
            "If it is only part of the class, pass --absent keep; if they have left, pass --absent drop."
        )
    # All that the list says is stored, even what was known, so that it still holds if an earlier list is undone.
    database.insert(*(roster[key] for key in places), *(replace(student, enrolled=False) for student in gone))
    return change


def canvas_course(database: Database, column_ids: Iterable[str], people: Iterable[Student]) -> str:
    """Which Canvas course has these assignments and students. Its export does not say, so we name it ourselves."""
    ids, columns = set(column_ids), database.select(Column)
    if shared := [column.course for column in columns if column.id in ids]:
        return shared[0]
    roster = Roster(database.snapshot().latest(Student, "key"))
    found = [roster.identified(person) for person in people]
    for course, count in Counter(roster[key].course for keys in found for key in keys).most_common(1):
        if 2 * count > len(found):
            return course
    return min(ids) if ids and columns else ""


def everyone_ever(database: Database) -> Roster:
    """With those whose import was undone, as not enrolled: a key stays one person's."""
    students = {student.key: student for student in database.snapshot().latest(Student, "key")}
    for (key,) in database.query("SELECT DISTINCT key FROM student"):
        if key not in students:
            students[key] = replace(database.select_with_undone(Student, key=key)[-1], enrolled=False)
    return Roster(students.values())


def set_groups(database: Database, assignment: str, members: list[tuple[int, str]]) -> None:
    """Puts each student in a group, or with an empty name in none.

    A group that is named loses its other members, but not those of a section that the list leaves out, nor those
    who have left the course: work that they uploaded is still the group's.
    """
    roster, teams = everyone_ever(database), Teams(database.select(Membership, assignment=assignment))
    listed = {key for key, _ in members}
    places = {_place(roster[key]) for key in listed}
    groups: dict[str, set[int]] = defaultdict(set)
    for key, team in members:
        groups[team].add(key)
    without = groups.pop("", set()) - set().union(*groups.values())
    memberships = []
    for given_name, keys in groups.items():
        name = _name_for(given_name, keys, listed, roster, teams)
        memberships += [Membership(assignment, key, name) for key in sorted(keys)]
        # Those who were taken out before are noted again, in case that import is undone.
        former = {key for key in teams.ever_in(name) if not teams.of(key) or name in teams.of(key)}
        without |= {key for key in former - listed if roster.is_enrolled(key) and _place(roster[key]) in places}
    database.insert(*memberships, *(Membership(assignment, key, "") for key in sorted(without)))


def identify(roster: Roster, place: str, person: Student) -> int | None:
    found = roster.identified(person)
    if len(found) > 1:
        names = " and ".join(str(roster[key]) for key in sorted(found))
        raise UserError(f"{place}: these ids fit both {names}. Nothing was imported.")
    return next(iter(found), None)


def _name_for(name: str, keys: set[int], listed: set[int], roster: Roster, teams: Teams) -> str:
    """Two sections may each have a “Group 1”."""
    places = {_place(roster[key]) for key in keys}
    for team in teams.named(name):
        if teams.members[team] & keys or any(_place(roster[key]) in places for key in teams.members[team]):
            return team
    if not any(map(roster.is_enrolled, teams.members.get(name, set()) - listed)):
        return name
    first = roster[min(keys)]
    candidates = [f"{name}{APART}{ending}" for ending in (first.section, f"{first.section} {first.key}".strip())]
    return next((each for each in candidates if first.section and each not in teams.members), candidates[-1])


def _place(student: Student) -> tuple[str, str]:
    return student.course, student.section
