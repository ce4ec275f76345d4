"""Everyone's grades, for the pages that show a whole class. Requests share them, and take turns."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from grader.course import Course
from grader.errors import UserError
from grader.gradebook.book import FILE_NAME
from grader.gradebook.database import Database
from grader.gradebook.following import FollowedTerm
from grader.gradebook.term import Term


class ClassView:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._lock = threading.Lock()
        self._followed = FollowedTerm(Database(root / FILE_NAME))

    @contextmanager
    def term(self, course: Course) -> Iterator[Term]:
        with self._lock:
            yield self._followed.now(course)

    def warm_up(self) -> None:
        with suppress(UserError), self.term(Course.find(self._root)) as term:  # a page will say what is wrong
            for name, homework in term.homeworks.items():
                if homework.begun:
                    term.attention(name)
