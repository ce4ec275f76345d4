"""The sheets that name people: the roster, the groups, and late days spent elsewhere."""

import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import cache
from pathlib import Path

from grader.course.policy import LatePolicy, parse_time
from grader.errors import UserError
from grader.gradebook import enrolment
from grader.gradebook.database import Database
from grader.gradebook.facts import DaysElsewhere, Student
from grader.gradebook.roster import ID_FIELDS, Roster
from grader.sheets import Row, Sheet, read_sheet

PERSON = {
    "Student": ["Name", "Full Name", "Student Name"],
    "LastName": ["Surname", "Family Name"],
    "FirstName": ["Given Name"],
    "ID": ["canvas_user_id", "Canvas ID"],
    "SIS User ID": ["user_id", "SID", "SIS ID", "Student ID", "Student Number"],
    "SIS Login ID": ["login_id", "Login", "Username", "NetID"],
    "Email": ["Email Address"],
    "Section": ["sections"],
}
ID_COLUMNS = ("ID", "SIS User ID", "SIS Login ID", "Email")
NAME_COLUMNS = ("Student", "LastName")
ASSIGNMENT_HEADING = re.compile(r"(?P<title>.*\S)\s*[(（](?P<id>\d+)[)）]", re.DOTALL)
MAX_DAYS = 366


def read_roster(path: Path) -> tuple[Sheet, list[tuple[Row, Student]]]:
    """Canvas's gradebook export, or any sheet with names and ids."""
    sheet = read_sheet(path, {**PERSON, "Role": []}, [NAME_COLUMNS, ID_COLUMNS])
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


def import_groups(database: Database, assignment: str, path: Path) -> list[str]:
    """Replaces the assignment's groups, and returns what is odd about them."""
    columns = {**PERSON, "Group": ["group_name", "Team", "Team Name"], "canvas_group_id": []}
    sheet = read_sheet(path, columns, ["Group", (*ID_COLUMNS, "Student")])
    roster = Roster(database.select(Student))
    ids: dict[str, set[str]] = defaultdict(set)
    for row in sheet.rows:
        ids[row["Group"]] |= {row["canvas_group_id"]} - {""}
    members = []
    spellings: dict[tuple[str, ...], str] = {}
    for row in sheet.rows:
        team, person = row["Group"], _person(row)
        if not team or not (person.id or person.name) or _is_test_student(person):
            continue
        if len(ids[team]) > 1:  # Canvas lets two groups have one name
            team = f"{team} #{row['canvas_group_id']}"
        team = spellings.setdefault((team.casefold(), *ids[row["Group"]]), team)
        key = _find(roster, row)
        if key is None and not person.id:
            raise row.error(f"{person.name} is not on the roster")
        # Somebody whom the roster lacks may still be the one who uploads for the group.
        members.append((roster.put(replace(person, enrolled=False), None).key if key is None else key, team))
    if not any(roster[key].enrolled for key, _ in members):
        raise UserError(f"{path} puts nobody on the roster in a group. Nothing was imported.")
    enrolment.save(database, roster)
    enrolment.set_groups(database, assignment, members)
    teams: dict[int, list[str]] = defaultdict(list)
    for key, team in dict.fromkeys(members):
        teams[key].append(team)
    return [
        f"{len({team for _, team in members})} groups for {assignment}.",
        *(f"{student} is in no group." for student in roster.enrolled if student.key not in teams),
        *(f"{roster[key]} is in {' and '.join(names)}." for key, names in teams.items() if len(names) > 1),
        *(
            f"{roster[key]}, of {names[0]}, is not on the roster."
            for key, names in teams.items()
            if not roster[key].enrolled
        ),
    ]


def import_days(database: Database, path: Path, policy: LatePolicy, homeworks: list[str]) -> int:
    """A row replaces the same student's earlier row for the same work, so a sheet can be imported twice."""
    columns = {**PERSON, "Work": ["Assignment"], "Days": ["Late Days", "Days Late"], "Due": ["Due Date", "Deadline"]}
    sheet = read_sheet(path, columns, ["Work", "Days", (*ID_COLUMNS, "Student")])
    roster = Roster(database.select(Student))
    spent: dict[tuple[int, str], DaysElsewhere] = {}
    for row in sheet.rows:
        if (days := row.amount("Days")) is None:
            continue
        work = " ".join(row["Work"].casefold().split())
        if (key := _find(roster, row)) is None:
            raise row.error(f"{_person(row)} is not on the roster")
        if days != int(days) or not 0 <= days <= MAX_DAYS:
            raise row.error(f"Days is {row['Days']}, and must be a whole number from 0 to {MAX_DAYS}")
        if not work or work in map(str.casefold, homeworks):
            raise row.error(f"Work must name something that is graded elsewhere, and “{row['Work']}” does not")
        if (key, work) in spent:
            raise row.error(f"{roster[key]} already has a row for {row['Work']}")
        spent[key, work] = DaysElsewhere(key, work, int(days), _due(row) if policy.of == "assignment" else "")
    for key, work in spent:
        database.delete(DaysElsewhere, student=key, work=work)
    database.insert(*spent.values())
    return len(spent)


def _due(row: Row) -> str:
    """Needed only where it matters which work got the free days."""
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


def _person(row: Row) -> Student:
    name = row["Student"] or ", ".join(filter(None, [row["LastName"], row["FirstName"]]))
    ids = {field: _id(row, column) for field, column in zip(ID_FIELDS, ID_COLUMNS, strict=True)}
    if ids["canvas_id"] and not ids["sid"] and not _is_from_canvas(row.headings):
        ids["canvas_id"], ids["sid"] = "", ids["canvas_id"]
    return Student(key=0, name=name, section=row["Section"], enrolled=True, **ids)


@cache
def _is_from_canvas(headings: tuple[str, ...]) -> bool:
    """In any other sheet, ID is the institution's number."""
    names = {heading.casefold() for heading in headings}
    marked = any(re.match(r"(sis|canvas)(\b|_)", name) or ASSIGNMENT_HEADING.fullmatch(name) for name in names)
    return marked or {"student", "id", "section"} <= names


def _id(row: Row, column: str) -> str:
    text = row[column]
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
