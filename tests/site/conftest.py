"""A real `grader serve` over a small course, whose tests are quick and whose class hands in every form of write-up."""

import shutil

import pytest

from tests.site.serving import Served, make_course


@pytest.fixture(scope="session")
def blank_course(tmp_path_factory):
    return make_course(tmp_path_factory.mktemp("blank") / "course")


@pytest.fixture(scope="session")
def graded_course(blank_course, tmp_path_factory, grader):
    course = shutil.copytree(blank_course, tmp_path_factory.mktemp("graded") / "course")
    grader("roster", "downloads/Grades.csv", "--groups", "hw2", "downloads/groups.csv", cwd=course)
    grader("grade", "hw2", "downloads/hw2.zip", "-o", tmp_path_factory.mktemp("out"), "--jobs", 1, cwd=course)
    return course


@pytest.fixture(scope="session")
def running_site(graded_course, tmp_path_factory):
    with Served(shutil.copytree(graded_course, tmp_path_factory.mktemp("served") / "course")) as served:
        yield served


@pytest.fixture
def site(running_site, graded_course):
    """The shared site. Whatever a test changes is undone after it."""
    with running_site.book() as book:
        before = book.revision
    yield running_site
    running_site.undo_after(before)
