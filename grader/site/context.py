"""What the pages of one running site share, and what one request works with."""

import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from flask import abort, current_app, g

from grader.actions import Options
from grader.course import Course
from grader.gradebook import Gradebook
from grader.gradebook.homework import Homework
from grader.gradebook.term import Term
from grader.site.address import Address
from grader.site.claims import Claims
from grader.site.class_view import ClassView
from grader.site.documents.viewer import Viewer
from grader.site.jobs import Jobs
from grader.site.out_folders import OutFolders
from grader.site.piles import Piles
from grader.site.staff import Staff


class Site:
    def __init__(self, root: Path, address: Address, cores: int, confine: bool) -> None:
        self.root = root
        self.address = address
        self.options = Options(jobs=cores, confine=confine)
        self.staff = Staff(root)
        self.claims = Claims()
        self.jobs = Jobs()
        self.out_folders = OutFolders(root, self.jobs)
        self.class_view = ClassView(root)
        self.piles = Piles()
        self.viewer = Viewer()
        self.ahead = ThreadPoolExecutor(2)  # prepares what a marker will ask for next

    def start(self) -> None:
        # The process from which children are forked imports from its working folder, where no student's file may lie.
        os.chdir(self.root.anchor)
        self.ahead.submit(self.viewer.code_lines, b"pass")  # starts that process before a marker needs it
        self.ahead.submit(self.class_view.warm_up)
        self.out_folders.start()

    def stop(self) -> None:
        self.ahead.shutdown(wait=False, cancel_futures=True)
        self.jobs.stop_all()
        self.out_folders.finish()


def site() -> Site:
    found: Site = current_app.extensions["site"]
    return found


def me() -> str:
    return str(g.member.name)


def course() -> Course:
    """Read for each request, so that an edit of course.yaml needs no restart."""
    if "course" not in g:
        g.course = Course.find(site().root)
    found: Course = g.course
    return found


def book() -> Gradebook:
    if "book" not in g:
        g.book = Gradebook(course())
    found: Gradebook = g.book
    return found


def term() -> Term:
    """As it was when this request first asked. After an action, take a new one from the book."""
    if "term" not in g:
        g.term = book().term()
    found: Term = g.term
    return found


@contextmanager
def whole_class() -> Iterator[None]:
    """Around a page that reads every grade, which then finds most of them worked out already."""
    with site().class_view.term(course()) as g.term:
        yield


def homework(name: str) -> Homework:
    if name not in term().homeworks:
        abort(404, f"This course has no homework called {name}.")
    return term().homeworks[name]
