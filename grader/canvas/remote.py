"""One assignment in Canvas, as pull and push both see it."""

from grader.canvas import columns
from grader.canvas.api import Canvas, Json
from grader.errors import UserError
from grader.gradebook import Gradebook
from grader.gradebook.facts import EXCUSED, NOT_ASSIGNED, Column
from grader.intake.junk import is_junk


class RemoteAssignment:
    def __init__(self, book: Gradebook, name: str, canvas_id: str | None) -> None:
        if not (settings := book.course.settings.canvas):
            raise UserError("course.yaml must say where the course is: canvas: {url: https://..., course_id: N}")
        self.canvas = Canvas(settings.url, settings.course_id)
        listed = {str(assignment["id"]): assignment for assignment in self.canvas.pages("assignments")}
        known = [Column(id, found["name"], found.get("points_possible") or 0) for id, found in listed.items()]
        with book.database.transaction():
            self.column = columns.link(book.database, book.term().homeworks[name], known, canvas_id)
            columns.save_column(book.database, self.column)
        self.path = f"assignments/{self.column.id}"
        # Without that parameter, due_at may be the date of somebody's extension.
        self.settings: Json = self.canvas.get(self.path, ("override_assignment_dates", False))
        if self.settings.get("anonymize_students"):
            raise UserError(f"“{self.column.title}” is graded anonymously, so Canvas does not say whose work is whose.")

    @property
    def grades_groups_alike(self) -> bool:
        return bool(
            self.settings.get("group_category_id") and not self.settings.get("grade_group_students_individually")
        )

    def submissions(self, *includes: str) -> dict[str, Json]:
        """By user id. Those who handed in nothing are there too."""
        listed = self.canvas.pages(f"{self.path}/submissions", *(("include[]", name) for name in includes))
        return {str(submission["user_id"]): submission for submission in listed}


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


def group_id(submission: Json) -> int | None:
    return (submission.get("group") or {}).get("id")
