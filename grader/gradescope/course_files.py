"""The share of a course that grading one assignment needs."""

from pathlib import Path

from grader.course import Assignment
from grader.kit.engine import files_in
from grader.kit.imports import course_modules

_NOT_FOR_GRADING = {"samples", "variants", "handout.md"}


def course_files(assignment: Assignment, root: Path) -> list[Path]:
    """The assignment, its fixtures, and what its code imports. Of another assignment, only the modules imported."""
    own = files_in(assignment.folder)
    found = [file for file in own if file.relative_to(assignment.folder).parts[0] not in _NOT_FOR_GRADING]
    for name in assignment.settings.fixtures:
        found += assignment.fixture_files(name, "public") + assignment.fixture_files(name, "hidden")
    seen = set(found)
    for file in found:  # grows as imports turn up
        for module in course_modules(file, root):
            if module not in seen and module.is_relative_to(root):
                top = root / module.relative_to(root).parts[0]
                new = {module} if top.name == "assignments" else {module, *files_in(top)}  # a package has data too
                found += sorted(new - seen)
                seen |= new
    return sorted(seen)
