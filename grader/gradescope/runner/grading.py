"""Grading the one submission, with the same judge as `grader grade`."""

import os
import sys
from pathlib import Path

from grader.course import Assignment, Course
from grader.gradescope.runner.settings import Settings
from grader.intake import read_one
from grader.judge import Judge
from grader.report.results_json import Json, results_json


def load_assignment(source: Path) -> Assignment:
    os.environ["NLTK_DATA"] = str(source / "nltk_data")
    return Course.find(source / "course").assignment(Settings.read(source).assignment)


def grade(source: Path, root: Path) -> Json:
    assignment = load_assignment(source)
    submission = read_one(root / "submission", assignment)
    secrets = [source, root / "results", root / "submission", root / "submission_metadata.json"]
    with Judge(assignment, secrets=secrets, diagnose="public failures") as judge:
        result = judge.grade(submission)
    if result.status == "error":
        print(result.message, file=sys.stderr)
    return results_json(result, resubmittable=True)
