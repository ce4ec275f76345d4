"""What a suite asks for while it is being collected. The suite's folder and file name say whose cases it gets."""

from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from grader.course.assignment import Portion
from grader.errors import UserError
from grader.suite.answers import RecordedAnswers
from grader.suite.case import Case, Topic
from grader.suite.course_answers import CourseAnswers
from grader.suite.key import Arguments


class SuiteFile(NamedTuple):
    answers: CourseAnswers | RecordedAnswers
    part: str
    portion: Portion


being_collected: list[SuiteFile] = []


def cases() -> list[Case]:
    """The cases of the part's YAML file beside this suite."""
    answers, part, portion = _current()
    return answers.cases(part, portion)


def topics() -> list[Topic]:
    """Those cases, grouped by topic."""
    grouped: dict[str, list[Case]] = {}
    for case in cases():
        grouped.setdefault(case.topic, []).append(case)
    return [Topic(topic, members) for topic, members in grouped.items()]


def generated(topic: str, make: Callable[[Random], Arguments], count: int = 20, function: str | None = None) -> Topic:
    """A topic of inputs made from the course's seed."""
    return Topic(topic, _hidden_answers("generated").generated(_current().part, topic, make, count, function))


def seeded(purpose: str) -> Random:
    """Random numbers from the course's seed, for a test that makes its own inputs. Each purpose gets other numbers."""
    return _hidden_answers("seeded").seeded(_current().part, purpose)


def prepared(name: str) -> Any:
    """What `name(files)` in the part's key returns. A kit gets the public value, and not the code."""
    answers, part, portion = _current()
    return answers.prepared(part, portion, name)


def fixture_files(name: str) -> list[Path]:
    """The hidden files of one of the assignment's fixtures."""
    return _hidden_answers("fixture_files").assignment.fixture_files(name, "hidden")


def _current() -> SuiteFile:
    if not being_collected:
        raise UserError("Cases can be asked for only at the top level of a suite that `grader` is collecting.")
    return being_collected[-1]


def _hidden_answers(asked: str) -> CourseAnswers:
    answers, _, portion = _current()
    if portion != "hidden" or not isinstance(answers, CourseAnswers):
        raise UserError(f"{asked}() is for hidden suites, since a kit has neither the seed nor the fixtures.")
    return answers
