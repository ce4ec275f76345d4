"""A suite's working folder, made anew for each run. What either side writes there, the other side can read."""

import os
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from grader.boundary.redirection import Redirection
from grader.boundary.refusal import unsupported
from grader.boundary.source import ANSWER_LIKE, FOLDER, SuiteSource
from grader.sandbox.inside.paths import TEMPORARY
from grader.sandbox.inside.shared_state import FileChanges

GRADESCOPE_SOURCE, GRADESCOPE_SUBMISSION = "/autograder/source", "/autograder/submission"
_RUNNABLE = (".pyc", ".pyd", ".so", ".pth")  # the import system would run these without asking
_MAX_PATH = 500


class Workspace:
    def __init__(self, source: SuiteSource, handed_in: dict[str, bytes], parent: Path) -> None:
        self.top = tempfile.mkdtemp(dir=parent)
        self.folder, self.submission = f"{self.top}{os.sep}source", f"{self.top}{os.sep}submission"
        self.changes: list[tuple[str, bytes | bool]] = []  # that a student process should be told of, in order
        self.files = FileChanges(self.folder)
        self.current_folder = ""
        self.fetch: Callable[[], None] | None = None  # what student code has written, once a test looks at any file
        self._source, self._handed_in = source, handed_in
        self._withheld = {name for name in source.files if not name.endswith(".py")}  # until a test passes its path
        self._withheld_steps = {step for name in self._withheld for step in name.split("/")}
        self._data = source.assignment.folder / "data"
        self._has_data = not source.is_on_gradescope and self._data.is_dir()
        self._course = f"{source.assignment.course_root or source.folder}{os.sep}"
        data = {name: name for name in handed_in if not name.endswith(".py") and name not in source.files}
        self._copies = data | {place: name for name, place in source.student_files.items() if name in handed_in}
        self.aliases = [self.folder, self.submission, str(source.assignment.folder)]  # of the student's own folder
        moved = {}
        if source.is_on_gradescope:
            self.aliases[2:] = [GRADESCOPE_SOURCE, GRADESCOPE_SUBMISSION]
            moved = {GRADESCOPE_SOURCE: self.folder, GRADESCOPE_SUBMISSION: self.submission, "/autograder": self.top}
            moved["/tmp"] = f"{self.folder}{os.sep}{TEMPORARY}"
            unmoved = [str(parent.parent), str(source.folder), sys.prefix, *filter(os.path.isabs, sys.path)]
            moved = {path: path for path in unmoved} | moved
        self.redirect = Redirection(moved, self.catch_up)

    def fill(self) -> None:
        for folder in (self.folder, self.submission, f"{self.folder}/{TEMPORARY}"):
            os.mkdir(folder)  # noqa: PTH102
        if "/results" in self._source.text:
            os.mkdir(f"{self.top}/results")  # noqa: PTH102
        if self._has_data:
            provide = os.symlink if os.name == "posix" else shutil.copytree
            provide(self._data, f"{self.folder}/data")
        for name in self._source.files:
            shutil.copyfile(self._source.folder / name, _with_folder(self.folder, name))
        copies = {place: name for place, name in self._copies.items() if not self._is_course_data(place)}
        for top, names in ((self.folder, copies), (self.submission, {name: name for name in self._handed_in})):
            for place, name in names.items():
                try:
                    with open(_with_folder(top, place), "wb") as file:  # noqa: PTH123
                        file.write(b"" if name.lower().endswith(_RUNNABLE) else self._handed_in[name])
                except (FileExistsError, NotADirectoryError, IsADirectoryError):
                    continue  # a student's file is named like one of the suite's folders

    def remove(self) -> None:
        shutil.rmtree(self.top, ignore_errors=True)

    def student_files(self) -> dict[str, bytes]:
        """What a student process starts with."""
        copies = {place: self._handed_in[name] for place, name in self._copies.items()}
        files = self._handed_in | copies | self._source.shared
        folders = {str(parent) for name in self._source.shared for parent in Path(name).parents}
        return {name: content for name, content in files.items() if name not in folders}

    def whose(self, path: str) -> tuple[str, str] | None:
        """Whether a file is the "suite"'s or the "student"'s, and its name among their files."""
        path = self.redirect(os.path.abspath(path))  # noqa: PTH100
        if name := self.files.relative(path):
            return "suite" if name in self._source.files else "student", name
        if path.startswith(self.submission + os.sep):
            name = path.removeprefix(self.submission + os.sep).replace(os.sep, "/")
            return "student", self._source.student_files.get(name, name)
        return None

    def catch_up(self) -> None:
        """Fetches what student code has written. Most tests never look, and a student's cache may be large."""
        if self.fetch:
            self.fetch()

    def update(self, mentioned: Iterable[Any]) -> None:
        """Notes what the test has written, and hands over any of the suite's files whose path it passes on."""
        for name, content in self.files.take() if self.files else ():
            self._withheld.discard(name)
            self.changes.append((name, content))
        if self._withheld or not self._source.is_on_gradescope:
            self._hand_over_all(mentioned, depth=3)

    def accept(self, name: str, content: bytes | bool) -> None:
        """A file that student code has written. It never replaces one of the suite's that it was not given."""
        is_inside = self.files.relative(f"{self.folder}/{name}") == name and isinstance(content, bytes | bool)
        if not is_inside or name.lower().endswith((".py", *_RUNNABLE)) or self._is_course_data(name):
            return
        if name not in self._withheld:
            self.files.apply(name, content)
            self.changes.append((name, content))
        elif not ANSWER_LIKE.search(name.lower()):
            raise unsupported(f"student code writes over {name}. If it should, take that file out of {FOLDER}/")

    def _is_course_data(self, name: str) -> bool:
        return self._has_data and name.partition("/")[0].lower() == "data"

    def _hand_over_all(self, values: Iterable[Any], depth: int) -> None:
        for value in values:
            kind = type(value)
            if kind is str:
                if len(value) < _MAX_PATH and "\0" not in value:
                    self._hand_over(value)
            elif kind is list or kind is tuple:
                if depth and len(value) < _MAX_PATH:
                    self._hand_over_all(value, depth - 1)
            elif issubclass(kind, Path):
                self._hand_over(str(value))

    def _hand_over(self, path: str) -> None:
        if not self._source.is_on_gradescope:
            if path.startswith(self._course):
                self._hand_over_public(Path(os.path.normpath(path)))
            return
        if self._withheld_steps.isdisjoint(path.replace("\\", "/").split("/")):  # most texts are no path at all
            return
        name = self.files.relative(self.redirect(path))
        within = f"{name}/" if name not in self._source.import_path else None
        for file in sorted(self._withheld) if name else ():
            if file == name or (within and file.startswith(within) and not ANSWER_LIKE.search(file.lower())):
                self._withheld.remove(file)
                self.files.watch(f"{self.folder}/{file}")
                self.changes += self.files.take()

    def _hand_over_public(self, path: Path) -> None:
        """No other of the course's files, since the path may be a text that student code made up."""
        folder = self._source.assignment.folder
        if path.is_relative_to(folder / "public"):
            files = [file for file in [path, *path.rglob("*")] if file.is_file()]
            self.changes += [(file.relative_to(folder).as_posix(), file.read_bytes()) for file in files]
        elif path.is_file() and not path.is_relative_to(self._data):
            raise unsupported(f"giving student code the path {path}. Copy the file into tmp_path, and pass that")


def _with_folder(top: str, name: str) -> str:
    if "/" in name:
        os.makedirs(f"{top}/{name.rpartition('/')[0]}", exist_ok=True)  # noqa: PTH103
    return f"{top}/{name}"
