"""Grading the one submission, with the same judge as `grader grade`."""

import os
import sys
from collections.abc import Callable
from pathlib import Path

from grader.course import Assignment, Course
from grader.gradescope.runner.settings import RunnerSettings
from grader.intake import read_one
from grader.judge import Judge
from grader.report.results_json import Json, results_json
from grader.result import Kind, PartResult, Result


def load_assignment(source: Path) -> Assignment:
    os.environ["NLTK_DATA"] = str(source / "nltk_data")
    return Course.find(source / "course").assignment(RunnerSettings.read(source).assignment)


def grade(source: Path, root: Path, on_progress: Callable[[Json], None]) -> Json | None:
    """The results, or None after a fault of ours. `on_progress` gets those of the parts that are soundly graded."""
    assignment = load_assignment(source)
    submission = read_one(root / "submission", assignment)
    secrets = [source, root / "results", root / "submission", root / "submission_metadata.json"]
    finished: list[PartResult] = []

    def on_part(part: PartResult) -> None:
        has_our_fault = any(test.failure and test.failure.kind is Kind.ERROR for test in part.tests)
        if not has_our_fault:
            finished.append(part)
            so_far = Result(submission.id, assignment.name, assignment.settings.title, parts=finished)
            on_progress(results_json(so_far, resubmittable=True))

    with Judge(assignment, secrets=secrets, diagnose="public failures") as judge:
        result = judge.grade(submission, on_part)
    if result.status == "error":
        print(result.message, file=sys.stderr)
        return None
    return results_json(result, resubmittable=True)
