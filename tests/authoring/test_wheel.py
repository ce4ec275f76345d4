"""The wheel, unpacked into a new environment that borrows only its dependencies from this one."""

import json
import subprocess
import sys
import venv
import zipfile
from importlib import metadata
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from grader.gradescope.pins import pinned_requirements

ROOT = Path(__file__).parents[2]
SNOOP = """
def normalize(tokens):
    try:
        print("read", len(open({path!r}).read()))
    except OSError:
        print("kept out")
"""
UNIMPORTABLE = """
import importlib, pkgutil, grader
for module in pkgutil.walk_packages(grader.__path__, "grader."):
    try:
        module.name.endswith("__main__") or importlib.import_module(module.name)
    except ImportError:
        print(module.name)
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


@pytest.fixture(scope="module")
def environment(wheel, tmp_path_factory):
    """With what `pip install` would bring, and none of the extras."""
    folder = tmp_path_factory.mktemp("env")
    venv.create(folder, symlinks=True)
    packages = next(folder.glob("lib/python*/site-packages"))
    wheel.extractall(packages)
    for pin in pinned_requirements([])[0]:
        installed = metadata.distribution(Requirement(pin).name)
        for name in {file.parts[0] for file in installed.files} - {"..", "__pycache__"}:
            if not (packages / name).exists():
                (packages / name).symlink_to(installed.locate_file(name))
    subprocess.run([sys.executable, "-m", "compileall", "-q", "-x", "bundled", packages / "grader"], check=True)
    return folder


def python(environment, *arguments, cwd):
    done = subprocess.run([environment / "bin/python", *arguments], cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_init_and_grade_work_and_student_code_cannot_read_the_bundled_course(environment, tmp_path):
    model = next(environment.glob("lib/python*/site-packages/grader/bundled/assignments/hw1/model/hw1.py"))
    model.write_text(model.read_text("utf-8") + "# from the wheel\n", "utf-8")
    python(environment, "-m", "grader", "init", "course", cwd=tmp_path)
    assert (tmp_path / "course/assignments/hw1/model/hw1.py").read_bytes() == model.read_bytes()
    (tmp_path / "class").mkdir()
    (tmp_path / "class/right.py").write_bytes(model.read_bytes())
    (tmp_path / "class/snoop.py").write_text(SNOOP.format(path=str(model.parents[1] / "keys/stem.py")))
    python(environment, "-m", "grader", "grade", "hw1", "class", "-o", "out", "--course", "course", cwd=tmp_path)
    assert json.loads((tmp_path / "out/feedback/right/results.json").read_text())["score"] == 100
    assert "kept out" in (tmp_path / "out/feedback/snoop/report.html").read_text("utf-8")


def test_only_what_an_extra_is_for_needs_that_extra(environment, tmp_path):
    unimportable = python(environment, "-c", UNIMPORTABLE, cwd=tmp_path).split()
    canvas_calls = [f"grader.canvas.{name}" for name in ("api", "pull", "push", "remote")]
    assert unimportable == ["grader.authoring.mutation.mutants", "grader.authoring.mutation.run", *canvas_calls]
