"""The wheel, unpacked into a new environment that borrows only its dependencies from this one."""

import json
import subprocess
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SNOOP = """
def normalize(tokens):
    try:
        print("read", len(open({path!r}).read()))
    except OSError:
        print("kept out")
"""


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=ROOT, check=True)
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as archive:
        yield archive


def test_it_installs_one_package_with_the_course_inside(wheel):
    names = wheel.namelist()
    assert {name.partition("/")[0] for name in names if ".dist-info/" not in name} == {"grader"}
    bundled = {name.split("/")[2] for name in names if name.startswith("grader/bundled/")}
    assert bundled == {"course.yaml", "assignments", "reference", "fixtures", "corpus_tools"}
    assert not [name for name in names if "__pycache__" in name]


def test_init_and_grade_work_and_student_code_cannot_read_the_bundled_course(wheel, tmp_path):
    venv.create(tmp_path / "env", symlinks=True)
    packages = next(tmp_path.glob("env/lib/python*/site-packages"))
    wheel.extractall(packages)
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))

    def grader(*arguments):
        command = [tmp_path / "env/bin/python", "-m", "grader", *arguments]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr

    model = packages / "grader/bundled/assignments/hw1/model/hw1.py"
    model.write_text(model.read_text("utf-8") + "# from the wheel\n", "utf-8")
    grader("init", "course")
    assert (tmp_path / "course/assignments/hw1/model/hw1.py").read_bytes() == model.read_bytes()
    (tmp_path / "class").mkdir()
    (tmp_path / "class/right.py").write_bytes(model.read_bytes())
    (tmp_path / "class/snoop.py").write_text(SNOOP.format(path=str(model.parents[1] / "keys/stem.py")))
    grader("grade", "hw1", "class", "-o", "out", "--course", "course")
    assert json.loads((tmp_path / "out/feedback/right/results.json").read_text())["score"] == 100
    assert "kept out" in (tmp_path / "out/feedback/snoop/report.html").read_text("utf-8")
