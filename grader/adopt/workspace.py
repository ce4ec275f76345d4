"""The folders that a suite knows as /autograder/source and /autograder/submission, made anew for each run."""

import os
import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

from grader.adopt.refusal import unsupported
from grader.adopt.source import ANSWER_LIKE, FOLDER, GRADESCOPE_SOURCE, GRADESCOPE_SUBMISSION, Source
from grader.sandbox.inside.shared_state import TEMPORARY, FileChanges, Redirection

_RUNNABLE = (".pyc", ".pyd", ".so", ".pth")  # the import system would run these without asking
_MAX_PATH = 500


class Workspace:
    def __init__(self, source: Source, handed_in: dict[str, bytes], parent: Path) -> None:
        self.top = tempfile.mkdtemp(dir=parent)
        self.source, self.submission = f"{self.top}{os.sep}source", f"{self.top}{os.sep}submission"
        self.changes: list[tuple[str, bytes | bool]] = []  # that a student process should be told of, in order
        self.files = FileChanges(self.source)
        self.current_folder = ""
        self._suite, self._handed_in = source, handed_in
        self._withheld = {name for name in source.files if not name.endswith(".py")}  # until a test passes its path
        data = {name: name for name in handed_in if not name.endswith(".py") and name not in source.files}
        self._copies = data | {place: name for name, place in source.settings.files.items() if name in handed_in}
        moved = {GRADESCOPE_SOURCE: self.source, GRADESCOPE_SUBMISSION: self.submission, "/autograder": self.top}
        moved["/tmp"] = f"{self.source}{os.sep}{TEMPORARY}"
        unmoved = [str(parent.parent), str(source.folder), sys.prefix, *filter(os.path.isabs, sys.path)]
        self.redirect = Redirection({path: path for path in unmoved} | moved)

    def fill(self) -> None:
        for folder in (self.source, self.submission, f"{self.source}/{TEMPORARY}"):
            os.mkdir(folder)  # noqa: PTH102
        if "/results" in self._suite.text:
            os.mkdir(f"{self.top}/results")  # noqa: PTH102
        for name in self._suite.files:
            shutil.copyfile(self._suite.folder / name, _with_folder(self.source, name))
        for top, names in ((self.source, self._copies), (self.submission, {name: name for name in self._handed_in})):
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
        files = self._handed_in | copies | self._suite.shared
        folders = {str(parent) for name in self._suite.shared for parent in Path(name).parents}
        return {name: content for name, content in files.items() if name not in folders}

    def whose(self, path: str) -> tuple[str, str] | None:
        """Whether a file is the "suite"'s or the "student"'s, and its name among their files."""
        path = self.redirect(os.path.abspath(path))  # noqa: PTH100
        if name := self.files.relative(path):
            return "suite" if name in self._suite.files else "student", name
        if path.startswith(self.submission + os.sep):
            name = path.removeprefix(self.submission + os.sep).replace(os.sep, "/")
            return "student", self._suite.settings.files.get(name, name)
        return None

    def update(self, mentioned: Any) -> None:
        """Notes what the test has written, and hands over any data file whose path it passes to student code."""
        for name, content in self.files.take():
            self._withheld.discard(name)
            self.changes.append((name, content))
        if self._withheld:
            self._hand_over(mentioned, depth=5)

    def accept(self, name: str, content: bytes | bool) -> None:
        """A file that student code has written. It never replaces one of the suite's that it was not given."""
        is_inside = self.files.relative(f"{self.source}/{name}") == name and isinstance(content, bytes | bool)
        if not is_inside or name.lower().endswith((".py", *_RUNNABLE)):
            return
        if name not in self._withheld:
            self.files.apply(name, content)
            self.changes.append((name, content))
        elif not ANSWER_LIKE.search(name.lower()):
            raise unsupported(f"student code writes over {name}. If it should, take that file out of {FOLDER}/")

    def _hand_over(self, value: Any, depth: int) -> None:
        if type(value) in (tuple, list) and depth and len(value) < _MAX_PATH:
            for item in value:
                self._hand_over(item, depth - 1)
        elif (type(value) is str and len(value) < _MAX_PATH and "\0" not in value) or issubclass(type(value), Path):
            name = self.files.relative(self.redirect(str(value)))
            within = f"{name}/" if name != self._suite.settings.tests else None
            for file in sorted(self._withheld) if name else ():
                if file == name or (within and file.startswith(within) and not ANSWER_LIKE.search(file.lower())):
                    self._withheld.remove(file)
                    self.files.watch(f"{self.source}/{file}")
            self.changes += self.files.take()


def _with_folder(top: str, name: str) -> str:
    if "/" in name:
        os.makedirs(f"{top}/{name.rpartition('/')[0]}", exist_ok=True)  # noqa: PTH103
    return f"{top}/{name}"
