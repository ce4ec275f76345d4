"""The assignment's `options`, for its keys and suites."""

from pathlib import Path
from types import SimpleNamespace

from grader.course import Assignment
from grader.errors import UserError


def options(file: str) -> SimpleNamespace:
    """The options of the assignment that this file belongs to: `options(__file__).end_marker`."""
    for folder in Path(file).absolute().parents:
        if (folder / "assignment.yaml").is_file():
            return SimpleNamespace(**Assignment.load(folder).settings.options)
    raise UserError(f"{file} asks for options, but lies in no assignment's folder.")
