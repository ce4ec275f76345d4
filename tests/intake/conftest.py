import pytest

from grader.course.assignment import Assignment
from grader.intake import read_one
from tests.intake.hand_ins import QUESTIONS, STARTER, write

SETTINGS = """
title: Test
file: hw2.py
parts:
  tokens: {points: 5, functions: [tokenize]}
  stems: {points: 5, functions: [stem]}
  writeup: {points: 5, file: writeup.md}
"""


@pytest.fixture
def assignment(tmp_path):
    files = {"assignment.yaml": SETTINGS, "starter/hw2.py": STARTER, "starter/writeup.md": QUESTIONS}
    return Assignment.load(write(tmp_path / "assignment", files))


@pytest.fixture
def read(tmp_path_factory, assignment):
    """Reads a folder that holds these files as one submission."""
    return lambda files: read_one(write(tmp_path_factory.mktemp("work"), files), assignment)
