"""Grade sheets that Moodle, Blackboard and Brightspace import. Each has one column of ids and one of grades."""

import codecs
import re
from collections.abc import Callable
from dataclasses import dataclass

from grader.canvas.columns import cell
from grader.canvas.plan import Choices, Entry, Plan, factor_for, reason_to_wait
from grader.gradebook.grade import State
from grader.gradebook.homework import Homework
from grader.sheets import Cell, parse_number, write_csv

# As the platforms' own exports state a column's points: "HW 1 [Total Pts: 10 Score] |664", "<Numeric MaxPoints:10>".
_POINTS = re.compile(r"(?:Total Pts|MaxPoints): ?(?:up to )?([\d.,]+)")


@dataclass(frozen=True)
class Platform:
    name: str
    id_headings: dict[str, str]  # for each field of a Student that the platform matches by, the best first
    grade_heading: Callable[[str], str]  # from the title of the platform's column
    advice: str
    line_end: tuple[str, str] | None = None  # a last column: its heading, and what each row has there
    quotes_all: bool = False


def _points_grade(title: str) -> str:
    return title if "Points Grade" in title else f"{title} Points Grade"


PLATFORMS = {
    "moodle": Platform(
        "Moodle",
        {"email": "Email address", "sid": "ID number", "login": "Username"},
        str,
        "In Moodle: Grades > Import > CSV file. Map the first column to the user, and the second to the grade item.",
    ),
    "blackboard": Platform(
        "Blackboard",
        {"login": "Username"},
        str,
        "In Blackboard: Work Offline > Upload. A heading with no “|number” makes a new column: pass --column HEADING "
        "to fill one that is there.",
        quotes_all=True,
    ),
    "brightspace": Platform(
        "Brightspace",
        {"sid": "OrgDefinedId", "login": "Username"},
        _points_grade,
        "In Brightspace: Grades > Enter Grades > Import. If the grade item has another name, pass --column NAME.",
        line_end=("End-of-Line Indicator", "#"),
    ),
}


def grade_sheet(homework: Homework, platform: Platform, title: str, choices: Choices) -> tuple[Plan, bytes]:
    """Only settled grades have a row, since an empty cell would remove a grade there."""
    students = homework.roster.enrolled
    field = max(platform.id_headings, key=lambda field: sum(bool(getattr(student, field)) for student in students))
    stated = _POINTS.search(title)
    points = parse_number(stated[1]) if stated else None
    factor = factor_for(homework, platform.name, title, points, choices.scale)

    plan = Plan(strays=homework.stray_ids)
    for key, grade in homework.grades.items():
        if grade.state is State.EXCUSED:
            plan.hold(grade, f"excused, which a sheet cannot tell {platform.name}; enter that there")
        elif reason := reason_to_wait(grade, choices):
            plan.hold(grade, reason)
        elif not getattr(grade.student, field):
            plan.hold(grade, f"has no {platform.id_headings[field]} on the roster")
        else:
            plan.entries[key] = Entry(grade, "", cell((grade.score or 0) * factor))

    rows: list[list[Cell]] = [[platform.id_headings[field], platform.grade_heading(title)]]
    rows += [[getattr(entry.grade.student, field), entry.new] for entry in plan.entries.values()]
    if platform.line_end:
        heading, mark = platform.line_end
        rows = [[*rows[0], heading], *([*row, mark] for row in rows[1:])]
    return plan, write_csv(rows, quote_all=platform.quotes_all).removeprefix(codecs.BOM_UTF8)
