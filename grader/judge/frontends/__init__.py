"""The kinds of suite that the judge can run. Nothing outside this package asks which kind a homework has."""

import contextlib
from collections.abc import Collection

from grader.course import Assignment
from grader.course.assignment import Portion
from grader.judge.test import Suite
from grader.sandbox.launcher import Launcher
from grader.suite.answers import RecordedAnswers
from grader.suite.course_answers import CourseAnswers

Answers = CourseAnswers | RecordedAnswers


def open_suite(
    assignment: Assignment,
    launcher: Launcher,
    parts: Collection[str],
    portions: Collection[Portion],
    stack: contextlib.ExitStack,
) -> tuple[Suite, Answers | None]:
    """These tests of a homework, and its cases and keys if it has any. They last as long as `stack`."""
    # Imported here, since a unittest suite needs no pytest.
    if assignment.settings.adopted:
        from grader.judge.frontends.adopted import AdoptedSuite

        adopted = AdoptedSuite(assignment, launcher)
        adopted.keep_only(parts, portions)
        return adopted, None
    from grader.judge.frontends.own import OwnSuite

    own = OwnSuite(assignment, launcher, parts, portions, stack)
    return own, own.answers
