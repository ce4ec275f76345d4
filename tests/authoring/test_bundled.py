"""The bundled homeworks, in a fresh copy with a fixed new seed."""

import re
import shutil

import pytest


@pytest.fixture
def course(grader, tmp_path):
    grader("init", tmp_path / "course")
    settings = tmp_path / "course/course.yaml"
    settings.write_text(re.sub("seed: .*", "seed: another", settings.read_text("utf-8")), "utf-8")
    return settings.parent


def keep_only(homework, part):
    """Turns the other parts off."""
    settings = homework / "assignment.yaml"
    settings.write_text(re.sub(rf"(?m)^  (?!{part}:)[\w-]+:$", r"\g<0>\n    mode: off", settings.read_text()))


@pytest.mark.parametrize("homework", ["hw1", "hw2", "hw3"])
def test_it_is_valid(grader, course, homework):
    output = grader("validate", homework, cwd=course).stdout
    assert f"{homework} is valid: 100 points" in output and not re.search(r"(?m)^skip", output)


@pytest.mark.parametrize("homework, part, mistake", [("hw1", "normalize", "norm-"), ("hw2", "choices", "")])
def test_without_its_assertions_it_is_not(grader, course, homework, part, mistake):
    keep_only(course / "assignments" / homework, part)
    for suite in course.glob("assignments/*/*/test_*.py"):
        suite.write_text(re.sub(r"\w+\.check\(student\)", "pass", suite.read_text("utf-8")), "utf-8")
    output = grader("validate", homework, cwd=course, status=1).stdout
    assert re.search(f"The known mistake {mistake}.* loses no points in {part}", output)
    assert "Does it assert anything?" in output


def test_a_bpe_test_that_demands_one_tie_break_is_named_even_with_no_variant(grader, course):
    homework = course / "assignments/hw1"
    keep_only(homework, "bpe-learn")
    shutil.rmtree(homework / "variants")
    (homework / "hidden/test_bpe_learn_exactly.py").write_text(
        "def test_first_seen(student):\n    assert student.learn_bpe({'xyz': 2}, 1) == [('x', 'y')]\n"
    )
    assert re.search("test_first_seen.* tie-break", grader("validate", "hw1", cwd=course, status=1).stdout)
