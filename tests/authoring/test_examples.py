"""The manual's four small homeworks: the kit, `grade` and the Gradescope zip must agree on right and wrong answers."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.gradescope.conftest import Platform

EXAMPLES = sorted((Path(__file__).parents[2] / "docs/examples").iterdir())
# The commands would each validate the homework first, which takes most of the time.
BUILD = """
from pathlib import Path
from grader.course import Course
from grader.gradescope.build import build_autograder
from grader.kit.build import build_kit
build_kit(Course.find().assignment("hw"), Path("kit").absolute())
build_autograder(Course.find().assignment("hw"), Path("hw.zip").absolute())
"""


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.name)
def test_every_way_of_grading_agrees(example, tmp_path, grader, write_files, read_results):
    (tmp_path / "course.yaml").write_text("seed: s\n")
    homework = shutil.copytree(example, tmp_path / "assignments/hw")
    [model] = homework.glob("model/*.py")
    subprocess.run([sys.executable, "-c", BUILD], cwd=tmp_path, check=True)
    grader("grade", "hw", homework / "samples", "-o", "out", "--jobs", "1", cwd=tmp_path)
    graded = read_results(tmp_path / "out")
    assert graded["right"]["score"] == 10 and graded["wrong"]["score"] < 5

    platform = Platform(tmp_path / "hw.zip", tmp_path / "autograder", write_files)
    laptop = os.environ | {"PYTHONPATH": str(tmp_path / "kit/engine")}
    for name, status in ("right", 0), ("wrong", 1):
        answer = (homework / f"samples/{name}.py").read_bytes()
        assert graded[name]["extra_data"]["status"] == "graded"
        tests = platform.run({model.name: answer})["tests"]
        assert sum(test.get("score", 0) for test in tests) == pytest.approx(graded[name]["score"])
        (tmp_path / "kit" / model.name).write_bytes(answer)
        grader("check", cwd=tmp_path / "kit", env=laptop, status=status)


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.name)
def test_it_is_short(example):
    counted = [
        example / "assignment.yaml",
        *(path for name in ("starter", "keys", "public", "hidden") for path in example.glob(f"{name}/*.*")),
    ]
    assert sum(len(path.read_text("utf-8").splitlines()) for path in counted) < 60
