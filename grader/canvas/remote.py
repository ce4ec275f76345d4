"""One homework's assignment in each of the class's Canvas courses, as pull and push both see it."""

from dataclasses import dataclass, replace
from functools import cached_property
from urllib.parse import urlsplit

from grader.canvas import columns
from grader.canvas.api import Canvas, Json
from grader.course import Course
from grader.course.policy import CanvasCourse
from grader.errors import UserError
from grader.gradebook import Gradebook, enrolment
from grader.gradebook.facts import EXCUSED, NOT_ASSIGNED, Column, Posted, Student
from grader.intake.junk import is_junk


@dataclass(frozen=True)
class Group:
    id: int
    name: str
    users: list[str]


class RemoteAssignment:
    def __init__(self, canvas: Canvas, column: Column, section: str, includes: tuple[str, ...]) -> None:
        """`section` is the one that has this Canvas course to itself. `includes` are wanted of each submission."""
        self.canvas, self.column, self.section = canvas, column, section
        self.path = f"{canvas.course}/assignments/{column.id}"
        # Without that parameter, due_at may be the date of somebody's extension.
        self.settings: Json = canvas.get(self.path, ("override_assignment_dates", False))
        if self.settings.get("anonymize_students"):
            raise UserError(f"“{column.title}” is graded anonymously, so Canvas does not say whose work is whose.")
        listed = canvas.pages(f"{self.path}/submissions", *(("include[]", name) for name in includes))
        self.submissions = {str(found["user_id"]): found for found in listed}  # of non-submitters too

    @property
    def has_groups(self) -> bool:
        return bool(self.settings.get("group_category_id"))

    @property
    def grades_groups_as_one(self) -> bool:
        return self.has_groups and not self.settings.get("grade_group_students_individually")

    @cached_property
    def groups(self) -> list[Group]:
        """As they are now. A submission's own `group` is only that of its last hand-in, grade or comment."""
        groups = []
        for group in self.canvas.pages(f"group_categories/{self.settings['group_category_id']}/groups"):
            users = [str(user["id"]) for user in self.canvas.pages(f"groups/{group['id']}/users")]
            groups.append(Group(group["id"], group["name"], users))
        return groups

    def posted(self, student: int, submission: Json | None) -> Posted:
        found = submission or {}
        # The policy for missing work sets a score with no grader, and that stays when the work comes in late.
        automatic = found.get("score") is not None and found.get("grader_id", "unknown") is None
        return Posted(self.column.id, student, posted_grade(submission), automatic, found.get("points_deducted") or 0)


def find_assignments(book: Gradebook, name: str, canvas_id: str | None, *includes: str) -> list[RemoteAssignment]:
    """The homework's assignment in each Canvas course that course.yaml names."""
    courses = _canvas_courses(book.course)
    clients = [Canvas(course.url, course.course_id) for course in courses]
    offered = [list(map(_column, canvas.pages(f"{canvas.course}/assignments"))) for canvas in clients]
    chosen = columns.choose(book.homework(name), offered, canvas_id)
    remotes = [
        RemoteAssignment(canvas, column, section, includes)
        for canvas, column, section in zip(clients, chosen, courses.values(), strict=True)
    ]
    with book.database.transaction():
        taken = set()
        for remote, its_columns in zip(remotes, offered, strict=True):
            ids = [column.id for column in its_columns]
            course = enrolment.canvas_course(book.database, ids, [Student(0, "", user) for user in remote.submissions])
            course = min(ids) if course in taken else course  # one sheet may have listed the students of both
            taken.add(course)
            remote.column = replace(remote.column, course=course)
            columns.save_column(book.database, remote.column)
        columns.link(book.database, name, [remote.column for remote in remotes])
    return remotes


def posted_grade(submission: Json | None) -> str:
    """As it was entered, before any deduction of Canvas's."""
    if submission is None:
        return NOT_ASSIGNED
    if submission.get("excused"):
        return EXCUSED
    entered = submission.get("entered_score")
    return columns.cell(submission.get("score") if entered is None else entered)


def attachment_ids(submission: Json) -> set[int]:
    """Without junk, which `grade` never sees. In a download each name has a prefix, so only its ending tells."""
    files = submission.get("attachments") or []
    return {int(file["id"]) for file in files if not is_junk(f"x_{file['display_name']}")}


def _canvas_courses(course: Course) -> dict[CanvasCourse, str]:
    """Each Canvas course, with the section that has it to itself."""
    places = [("", course.settings.canvas), *((name, its.canvas) for name, its in course.settings.sections.items())]
    by_id: dict[int, list[tuple[str, CanvasCourse]]] = {}
    for section, place in places:
        if place:
            by_id.setdefault(place.course_id, []).append((section, place))
    if not by_id:
        raise UserError("course.yaml must say where the course is: canvas: {url: https://..., course_id: N}")
    if len({urlsplit(place.url).netloc.lower() for _, place in places if place}) > 1:
        raise UserError("course.yaml gives more than one canvas.url. A token is for one Canvas, so use one address.")
    return {users[0][1]: users[0][0] if len(users) == 1 else "" for users in by_id.values()}


def _column(assignment: Json) -> Column:
    return Column(str(assignment["id"]), assignment["name"], assignment.get("points_possible") or 0)
