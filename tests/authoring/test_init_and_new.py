from pathlib import Path

import pytest

from grader.course import Course

ROOT = Path(__file__).parents[2]


def test_init_makes_a_private_copy_with_a_seed_of_its_own(grader, tmp_path):
    (tmp_path / "b/.git").mkdir(parents=True)
    output = grader("init", tmp_path / "a").output
    grader("init", ".", cwd=tmp_path / "b")
    assert "answers and gold are public" in output and "fixtures/*/hidden/" in output
    courses = [Course.find(folder) for folder in (ROOT, tmp_path / "a", tmp_path / "b")]
    assert len({course.seed for course in courses}) == 3
    assert courses[1].settings.model_copy(update={"seed": courses[0].seed}) == courses[0].settings
    assert courses[1].assignment_names == ["hw1", "hw2", "hw3"]
    assert "gradebook.sqlite*" in (tmp_path / "a/.gitignore").read_text().split()
    assert not list((tmp_path / "a").rglob("__pycache__")) and not (tmp_path / "a").stat().st_mode & 0o077


def test_nothing_is_overwritten(grader, homework):
    course = homework.parents[1]
    before = {path: path.read_bytes() for path in course.rglob("*") if path.is_file()}
    assert "not an empty folder" in grader("init", course, status=2).output
    assert "not an empty folder" in grader("init", course / "course.yaml", status=2).output
    assert "nothing is overwritten" in grader("new", "HW", cwd=course, status=2).output
    assert "cannot name a homework" in grader("new", "../up", cwd=course, status=2).output
    assert before == {path: path.read_bytes() for path in course.rglob("*") if path.is_file()}


@pytest.mark.parametrize("name, file", [("n-grams", "n_grams.py"), ("tokenize", "hw_tokenize.py")])
def test_a_name_that_is_no_good_as_a_module(grader, homework, name, file):
    grader("new", name, cwd=homework)
    model = homework.with_name(name) / "model" / file
    assert "Median 10 of 10" in grader("grade", name, model, "-o", "out", cwd=homework).output
