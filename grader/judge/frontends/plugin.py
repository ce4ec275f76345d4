"""The pytest plugin that ties suites to parts, for the judge and for plain pytest in a kit."""

from collections.abc import Collection, Generator
from pathlib import Path
from typing import Any

import pytest

from grader.course import Assignment
from grader.course.assignment import Portion
from grader.errors import UserError
from grader.suite import Case, Topic
from grader.suite.answers import RecordedAnswers
from grader.suite.collecting import SuiteFile, being_collected
from grader.suite.course_answers import CourseAnswers, file_stem
from grader.suite.student import sittings


class SuitePlugin:
    def __init__(self, assignment: Assignment, answers: CourseAnswers | RecordedAnswers, parts: Collection[str]):
        self.assignment = assignment
        self.answers = answers
        self.parts = parts

    def part_of(self, path: Path) -> str:
        names = [name for name, part in self.assignment.settings.parts.items() if not part.written]
        owner = self.assignment.part_of(path.name)
        if not owner and len(names) > 1:
            choices = ", ".join(f"test_{file_stem(name)}.py" for name in names)
            raise UserError(f"{path} belongs to no part. Its name must start as one of these does: {choices}")
        return owner or names[0]

    def portion_of(self, path: Path) -> Portion:
        return "public" if path.is_relative_to(self.assignment.folder / "public") else "hidden"

    def pytest_ignore_collect(self, collection_path: Path) -> bool | None:
        is_suite = collection_path.match("test_*.py")
        return True if is_suite and self.part_of(collection_path) not in self.parts else None

    @pytest.hookimpl(wrapper=True)
    def pytest_make_collect_report(self, collector: pytest.Collector) -> Generator[None, Any, Any]:
        if not isinstance(collector, pytest.Module):
            return (yield)
        being_collected.append(SuiteFile(self.answers, self.part_of(collector.path), self.portion_of(collector.path)))
        try:
            return (yield)
        finally:
            being_collected.pop()

    def pytest_make_parametrize_id(self, val: object) -> str | None:
        """In ASCII, since pytest puts the id into the environment, which has the locale's encoding."""
        return val.topic.encode("unicode_escape").decode() or None if isinstance(val, Case | Topic) else None

    @pytest.fixture(scope="session")
    @staticmethod
    def student() -> Any:
        return sittings[-1].student()

    # gradescope-utils passes these two in itself; pytest would otherwise call them missing fixtures.
    @pytest.fixture(scope="session")
    @staticmethod
    def set_score() -> None:
        return None

    @pytest.fixture(scope="session")
    @staticmethod
    def set_leaderboard_value() -> None:
        return None
