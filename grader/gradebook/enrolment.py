"""Bringing the roster and the groups up to date, from a sheet or from Canvas."""

from dataclasses import dataclass, field, replace
from typing import Literal

from grader.errors import UserError
from grader.gradebook.database import Database
from grader.gradebook.facts import Membership, Student
from grader.gradebook.roster import Roster

Absent = Literal["drop", "keep"]
Listed = tuple[str, Student]  # where a person is listed, and what it says of them

BELIEVABLE_DROP = 0.2  # of the class; more is likelier an export of one section
FEW = 3


@dataclass
class RosterChange:
    keys: list[int] = field(default_factory=list)  # of the people listed, in their order
    added: list[Student] = field(default_factory=list)
    dropped: list[Student] = field(default_factory=list)


def update_roster(database: Database, people: list[Listed], absent: Absent | None) -> RosterChange:
    """Nothing of a dropped student is deleted, so a later roster can bring them back."""
    roster, change = Roster(database.select(Student)), RosterChange()
    before = {student.key: student for student in roster.enrolled}
    places: dict[int, str] = {}
    for place, person in people:
        key = identify(roster, place, person)
        if key in places:
            if name_and_id(roster[key]) != name_and_id(person):
                raise UserError(f"{place}: {person} has an id that is also in {places[key]}. Nothing was imported.")
            change.keys.append(key)  # listed once for each of two sections
            continue
        student = roster.put(person, key)
        places[student.key] = place
        change.keys.append(student.key)
        change.added += [] if student.key in before else [student]
    if absent != "keep":
        change.dropped = [student for key, student in before.items() if key not in places]
    if not absent and len(change.dropped) > max(FEW, BELIEVABLE_DROP * len(before)):
        raise UserError(
            f"This roster lacks {len(change.dropped)} of the {len(before)} students. Nothing was imported. "
            "If it is only part of the class, pass --absent keep; if they have left, pass --absent drop."
        )
    for student in change.dropped:
        roster.put(replace(student, enrolled=False), student.key)
    save(database, roster)
    return change


def set_groups(database: Database, assignment: str, members: list[tuple[int, str]]) -> None:
    database.delete(Membership, assignment=assignment)
    database.insert(*(Membership(assignment, student, team) for student, team in dict.fromkeys(members)))


def identify(roster: Roster, place: str, person: Student) -> int | None:
    found = roster.identified(person)
    if len(found) > 1:
        names = " and ".join(str(roster[key]) for key in sorted(found))
        raise UserError(f"{place}: these ids fit both {names}. Nothing was imported.")
    return next(iter(found), None)


def save(database: Database, roster: Roster) -> None:
    database.delete(Student)
    database.insert(*roster.everyone)


def name_and_id(student: Student) -> tuple[str, str]:
    return student.name, student.id
