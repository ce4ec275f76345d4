"""The sheets that name people: the roster, the groups, and late days spent elsewhere."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import cache
from pathlib import Path

from grader.course.policy import parse_time
from grader.errors import UserError
from grader.gradebook import enrolment
from grader.gradebook.database import Database
from grader.gradebook.facts import Membership, Student
from grader.gradebook.roster import ID_FIELDS, Roster
from grader.gradebook.teams import APART, Teams
from grader.report.wording import counted
from grader.sheets import Row, Sheet, read_sheet

PERSON = {
    "Student": ["Name", "Full Name", "Student Name"],
    "LastName": ["Surname", "Family Name"],
    "FirstName": ["Given Name"],
    "ID": ["canvas_user_id", "Canvas ID"],
    "SIS User ID": ["user_id", "SID", "SIS ID", "Student ID", "Student Number", "ID number", "OrgDefinedId"],
    "SIS Login ID": ["login_id", "Login", "Username", "NetID"],
    "Email": ["Email Address"],
    "Section": ["sections"],
}
ID_COLUMNS = ("ID", "SIS User ID", "SIS Login ID", "Email")
NAME_COLUMNS = ("Student", "LastName")
ASSIGNMENT_HEADING = re.compile(r"(?P<title>.*\S)\s*[(（](?P<id>\d+)[)）]", re.DOTALL)
MAX_DAYS = 366


def read_roster(path: Path, encoding: str | None = None) -> tuple[Sheet, list[tuple[Row, Student]]]:
    """Canvas's gradebook export, or any sheet with names and ids."""
    sheet = read_sheet(path, {**PERSON, "Role": []}, [NAME_COLUMNS, ID_COLUMNS], encoding)
    people: list[tuple[Row, Student]] = []
    for row in sheet.rows:
        person = _person(row)
        if not person.id and _is_canvas_heading(row):
            continue
        if not person.id:
            raise row.error(f"{person.name or 'this student'} has no id")
        if not _is_test_student(person) and row["Role"].casefold() not in ("instructor", "ta", "reader", "teacher"):
            people.append((row, person))
    if not people:
        raise UserError(f"{path} lists no students.")
    return sheet, people


def import_groups(database: Database, assignment: str, path: Path, encoding: str | None = None) -> list[str]:
    """Puts those whom the sheet lists in their groups, and returns what is odd about the groups."""
    columns = {**PERSON, "Group": ["group_name", "Team", "Team Name"], "canvas_group_id": []}
    sheet = read_sheet(path, columns, ["Group", (*ID_COLUMNS, *NAME_COLUMNS)], encoding)
    roster = enrolment.everyone_ever(database)
    ids: dict[str, set[str]] = defaultdict(set)
    for row in sheet.rows:
        ids[row["Group"]] |= {row["canvas_group_id"]} - {""}
    members = []
    spellings: dict[tuple[str, ...], str] = {}
    for row in sheet.rows:
        team, person = row["Group"], _person(row)
        if not (person.id or person.name) or _is_test_student(person):
            continue
        if team and len(ids[team]) > 1:  # Canvas lets two groups have one name
            team = f"{team}{APART}{row['canvas_group_id']}"
        team = spellings.setdefault((team.casefold(), *ids[row["Group"]]), team)
        key = _find(roster, row)
        if key is None and not team:
            continue
        if key is None and not person.id:
            raise row.error(f"{person.name} is not on the roster{_suggestion(roster, person.name)}")
        if key is None or not roster[key].enrolled:  # they may still be the one who uploads for the group
            database.insert(absent := roster[key] if key else roster.put(replace(person, enrolled=False), None))
            key = absent.key
        members.append((key, team))
    if not any(team and roster[key].enrolled for key, team in members):
        raise UserError(f"{path} puts nobody on the roster in a group. Nothing was imported.")
    enrolment.set_groups(database, assignment, members)
    teams = Teams(database.select(Membership, assignment=assignment))
    return _group_remarks(assignment, roster, teams, listed={key for key, _ in members})


def _group_remarks(assignment: str, roster: Roster, teams: Teams, listed: set[int]) -> list[str]:
    remarks = [f"{counted(len(teams.members), 'group')} for {assignment}."]
    sections = {roster[key].section for key in listed}
    if kept := [student for student in roster.enrolled if student.key not in listed and teams.of(student.key)]:
        remarks.append(f"Not in this file, so in the groups that they had: {len(kept)} of the students.")
    for student in roster.everyone:
        groups = teams.of(student.key)
        if student.enrolled and not groups and student.section in sections:
            remarks.append(f"{student} is in no group.")
        elif len(groups) > 1:
            remarks.append(f"{student} is in {' and '.join(groups)}.")
        elif groups and not student.enrolled and student.key in listed:
            remarks.append(f"{student}, of {groups[0]}, is not on the roster.")
    return remarks


def read_late_days(path: Path, roster: Roster, encoding: str | None) -> Iterator[tuple[Row, int, int]]:
    """Each row that gives days, with its student and those days."""
    columns = {**PERSON, "Work": ["Assignment"], "Days": ["Late Days", "Days Late"], "Due": ["Due Date", "Deadline"]}
    for row in read_sheet(path, columns, ["Work", "Days", (*ID_COLUMNS, *NAME_COLUMNS)], encoding).rows:
        if (days := row.amount("Days")) is None:
            continue
        if (key := _find(roster, row)) is None:
            raise row.error(f"{_person(row)} is not on the roster{_suggestion(roster, _person(row).name)}")
        if days != int(days) or not 0 <= days <= MAX_DAYS:
            raise row.error(f"Days is {row['Days']}, and must be a whole number from 0 to {MAX_DAYS}")
        if not row["Work"]:
            raise row.error("Work is empty, and must say what the days were spent on")
        yield row, key, int(days)


def due_date(row: Row) -> str:
    """Year first, or with the month's name: neither can be read in two ways."""
    text = row["Due"].replace("/", "-")
    for with_month_name in ("%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y"):
        with suppress(ValueError):
            return datetime.strptime(text.replace(",", "").replace("-", " "), with_month_name).isoformat()
    try:
        return parse_time(text if ":" in text else f"{text} 00:00").isoformat()
    except ValueError:
        raise row.error(
            f"Due is “{row['Due']}”; it must be a date such as 2031-03-07, to spend days in order"
        ) from None


def _suggestion(roster: Roster, name: str) -> str:
    near = roster.near(name)
    return f" (the nearest is {near[0]})" if near else ""


def _person(row: Row) -> Student:
    name = row["Student"] or ", ".join(filter(None, [row["LastName"], row["FirstName"]]))
    ids = {field: _id(row, column) for field, column in zip(ID_FIELDS, ID_COLUMNS, strict=True)}
    if ids["canvas_id"] and not ids["sid"] and not _is_from_canvas(row.headings):
        ids["canvas_id"], ids["sid"] = "", ids["canvas_id"]
    return Student(key=0, name=name, section=row["Section"], enrolled=True, change=0, **ids)


@cache
def _is_from_canvas(headings: tuple[str, ...]) -> bool:
    """In any other sheet, ID is the institution's number."""
    names = {heading.casefold() for heading in headings}
    marked = any(re.match(r"(sis|canvas)(\b|_)", name) or ASSIGNMENT_HEADING.fullmatch(name) for name in names)
    return marked or {"student", "id", "section"} <= names


def _id(row: Row, column: str) -> str:
    text = row[column].removeprefix("#")  # as Brightspace writes ids
    if re.fullmatch(r"\d([.,]\d+)?[eE]\+\d+", text):
        raise row.error(f"a spreadsheet has rounded {column} to {text}; export the file again, and do not re-save it")
    if column == "ID" and re.fullmatch(r"\d{1,3}([,. \u00a0\u202f']\d{3})+", text):
        return re.sub(r"\D", "", text)
    return text.removesuffix(".0") if re.fullmatch(r"\d+\.0", text) else text


def _find(roster: Roster, row: Row) -> int | None:
    person = _person(row)
    if row["ID"] and not any(row[column] for column in ID_COLUMNS[1:]):
        found = roster.named(person.id)  # a bare ID may be of any kind
        if len(found) > 1:
            found = found & roster.named(person.name) or found
    else:
        found = roster.identified(person) if person.id else roster.named(person.name)
    if len(found) > 1:
        raise row.error(f"this could be {' or '.join(str(roster[key]) for key in sorted(found))}")
    return next(iter(found), None)


def _is_canvas_heading(row: Row) -> bool:
    """The rows for posting and for Points Possible, whose name may be translated. A student has a section."""
    name = row["Student"] or row["LastName"]
    no_section = "Section" in row.columns and not row["Section"]
    return not name or name.casefold() == "points possible" or (no_section and _is_from_canvas(row.headings))


def _is_test_student(person: Student) -> bool:
    """Canvas's stand-in for "Student View" has no mark but its name, which may be translated, and a random login."""
    known = person.name in ("Student, Test", "Test Student") or re.fullmatch("[0-9a-f]{40}", person.login)
    return bool(known) and not person.sid
