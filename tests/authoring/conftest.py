import shutil

import pytest


@pytest.fixture(scope="session")
def _template(tmp_path_factory, grader):
    course = tmp_path_factory.mktemp("template")
    (course / "course.yaml").write_text("seed: s\n")
    grader("new", "hw", "--course", course)
    return course


@pytest.fixture
def homework(_template, tmp_path):
    """The folder of a homework fresh from `grader new`, in a course of its own."""
    return shutil.copytree(_template, tmp_path / "course") / "assignments/hw"


@pytest.fixture(scope="session")
def edit():
    def replace(path, old, new):
        text = path.read_text("utf-8")
        assert old in text
        path.write_text(text.replace(old, new), "utf-8")

    return replace
