"""A course: any folder with course.yaml."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pydantic import model_validator

from grader.course.assignment import Assignment
from grader.course.policy import AssignmentPolicy, CanvasCourse, LatePolicy, Section, TimeZone
from grader.course.yaml_file import Settings, YamlFile
from grader.errors import UserError


class CourseSettings(Settings):
    title: str = ""
    seed: str  # hidden cases are generated from it
    commands: dict[str, str] = {}  # the course's own subcommands: name -> "module:typer_app"
    time_zone: TimeZone | None = None
    late: LatePolicy | None = None
    assignments: dict[str, AssignmentPolicy] = {}
    canvas: CanvasCourse | None = None
    canvas_policies: list[Literal["late", "missing"]] = []  # those that are on there, which its export does not show
    sections: dict[str, Section] = {}

    @model_validator(mode="after")
    def _deadlines_have_a_zone(self) -> "CourseSettings":
        dates = [policy.due for policy in self.assignments.values()]
        dates += [policy.due for section in self.sections.values() for policy in section.assignments.values()]
        if not self.time_zone and any(dates):
            raise ValueError("a due date needs a time_zone, such as Asia/Hong_Kong")
        return self

    @model_validator(mode="after")
    def _lateness_costs_once(self) -> "CourseSettings":
        if self.late and "late" in self.canvas_policies:
            raise ValueError("with `late:` and Canvas's own late policy, lateness would cost twice. Turn one off")
        return self


@dataclass(frozen=True)
class Course:
    root: Path
    settings: CourseSettings

    @classmethod
    def find(cls, folder: Path | None = None) -> "Course":
        """The course in `folder`, or else the nearest one upward from here."""
        for root in [folder.resolve()] if folder else [Path.cwd(), *Path.cwd().parents]:
            if (root / "course.yaml").is_file():
                return cls(root, YamlFile(root / "course.yaml").read(CourseSettings))
        if folder:
            raise UserError(f"{folder} is not a course: it has no course.yaml.")
        raise UserError("No course.yaml here or in a folder above. Pass --course DIR, or make one: grader init DIR")

    @property
    def seed(self) -> str:
        return self.settings.seed

    @property
    def assignment_names(self) -> list[str]:
        return sorted(path.parent.name for path in self.root.glob("assignments/*/assignment.yaml"))

    def assignment(self, name: str) -> Assignment:
        names = self.assignment_names
        matches = [name] if name in names else [known for known in names if known.lower() == name.lower()]
        if not matches:
            raise UserError(
                f"{self.root / 'assignments'} has no homework {name}. It has: {', '.join(names) or 'none'}."
            )
        return Assignment.load(self.root / "assignments" / matches[0], self.root, self.seed)
