"""The assignment while it is being made: its folder and settings, and a judge to try it with."""

import contextlib
import math
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath
from typing import Any

import yaml

from grader.authoring.adoption import libraries
from grader.authoring.adoption.broken import Files
from grader.authoring.adoption.layout import SuiteLayout
from grader.authoring.adoption.test_files import stated_points
from grader.authoring.answers import open_bench
from grader.boundary.source import FOLDER
from grader.course import Assignment
from grader.course.assignment import AssignmentSettings
from grader.errors import UserError
from grader.files import write_atomically
from grader.imports import with_imported_files
from grader.intake import read_one
from grader.judge import Judge, list_tests
from grader.own_runner import OwnRun
from grader.submission import Submission

_LIMITS = {"call_seconds": 10, "part_seconds": 30, "load_seconds": 10, "memory_mb": 768, "result_mb": 16}


class Draft:
    def __init__(self, folder: Path, layout: SuiteLayout) -> None:
        """`folder` lies in the assignments/ of an otherwise empty course."""
        self.folder, self._layout = folder, layout
        main = PurePosixPath(next(name for name in layout.places if name.endswith(".py")))
        if not main.stem.isidentifier():
            raise UserError(f"Unsupported: the file name {main.name}, which is no name for a Python module.")
        shutil.copytree(layout.suite, folder / FOLDER)
        for place in layout.places.values():
            (folder / FOLDER / place).unlink(missing_ok=True)
        self.adopted: dict[str, Any] = {
            "files": layout.places,
            "folder": "/".join(main.parts[:-1]),
            "runner": layout.runner,
            "tests": layout.tests.folder,
            "pattern": layout.tests.pattern,
            "visibility": layout.visibility,
            "hidden": layout.tests.hidden,
            "shared": [],
        }
        self.settings: dict[str, Any] = {"title": folder.name, "file": main.name, "parts": {"tests": {"points": 0}}}
        self.settings |= {"libraries": [], "nltk_data": [], "limits": dict(_LIMITS)}

    def assignment(self) -> Assignment:
        settings = AssignmentSettings.model_validate(self._plain())
        return Assignment(self.folder.name, self.folder, settings, self.folder.parents[1], "adoption")

    def write(self, heading: str) -> None:
        text = yaml.safe_dump(self._plain(), sort_keys=False, width=120, allow_unicode=True)
        write_atomically(self.folder / "assignment.yaml", heading + text)

    def provide_for(self, answers: Iterable[tuple[Files, OwnRun]]) -> list[str]:
        """Gives student code the libraries and files that these answers used.

        A file that they read but never name came by a path that a test passed, and the judge hands those over one at a
        time. They are returned, in case that proves not to be enough.
        """
        suite, roots = self.folder / FOLDER, [self.folder / FOLDER, self.folder / FOLDER / self._layout.tests.folder]
        read, own_names, code = set[str](), set[str](), list[Path]()
        with tempfile.TemporaryDirectory() as temporary:
            for number, (files, run) in enumerate(answers):
                read |= {name for name in run.read_by_student - files.keys() if self._can_share(name)}
                for name in filter(self._can_share, run.written_by_student - run.read):
                    (suite / name).unlink()  # an old output, which must never pass for a student's
                own_names |= files.keys()
                code += _written(Path(temporary, str(number)), files)
            code = with_imported_files([*code, *(suite / name for name in read if name.endswith(".py"))], roots)
            modules = {file.relative_to(suite).as_posix() for file in code if file.is_relative_to(suite)}
            text = b"\n".join(file.read_bytes() for file in code if file.suffix == ".py")
            named = {name for name in read if PurePosixPath(name).name.encode() in text}
            shared = (modules - own_names) | named
            self.adopted["shared"] = sorted(filter(self._can_share, shared))

            tests = with_imported_files([suite / name for name in self._layout.tests.names], roots)
            listed = libraries.listed_libraries(suite)
            self.settings["libraries"] = libraries.provided_libraries(listed, [*code, *tests])
            self.settings["nltk_data"] = libraries.nltk_data(
                suite, [file for file in code + tests if file.suffix == ".py"]
            )
        return sorted(read - shared)

    def allow(self, seconds: float) -> None:
        """Sets the limits so that one call may take this long."""
        limits, allowed = self.settings["limits"], math.ceil(seconds)
        limits["call_seconds"] = limits["load_seconds"] = max(_LIMITS["call_seconds"], allowed)
        limits["part_seconds"] = max(_LIMITS["part_seconds"], 3 * allowed)

    def count_points(self) -> int:
        """Makes a part of each test file, and gives the number of tests."""
        tests = list_tests(self.assignment())
        if self.adopted["runner"] == "gradescope" and not any(test.max_score for test in tests):
            self.adopted["runner"] = "unittest"  # with no weights at all, Gradescope's runner would give no points
        stated = stated_points(self.folder / FOLDER, [test.id for test in tests])
        tests = list_tests(self.assignment())
        if self.adopted["runner"] != "gradescope" and any(
            stated.get(test.id) not in (None, test.max_score) for test in tests
        ):
            self.adopted["weights"] = {id: _plain_number(points) for id, points in stated.items()}
            tests = list_tests(self.assignment())
        points: dict[str, float] = {}
        for test in tests:
            points[test.part] = points.get(test.part, 0) + test.max_score
        self.settings["parts"] = {part: {"points": _plain_number(total)} for part, total in points.items()}
        return len(tests)

    @contextlib.contextmanager
    def judging(self) -> Iterator[Judge]:
        with open_bench(self.assignment(), diagnose="never") as bench:
            yield bench.judge

    def keep(self, folder: str, files: Files) -> None:
        """Saves an answer as model/, starter/ or one of samples/."""
        _written(self.folder / folder, self.taken_in(files).files)

    def taken_in(self, files: Files) -> Submission:
        """Read as `grader grade` reads a hand-in."""
        with tempfile.TemporaryDirectory() as temporary:
            _written(Path(temporary, "hand-in"), files)
            return read_one(Path(temporary, "hand-in"), self.assignment())

    def _can_share(self, name: str) -> bool:
        is_inside = not name.startswith("../") and (self.folder / FOLDER / name).is_file()
        return is_inside and name not in self._layout.tests.names

    def _plain(self) -> dict[str, Any]:
        adopted = {name: value for name, value in self.adopted.items() if value or name == "model_fails"}
        return {name: value for name, value in self.settings.items() if value} | {"adopted": adopted}


def _written(folder: Path, files: Files) -> list[Path]:
    for name, content in files.items():
        write_atomically(folder / name, content)
    return [folder / name for name in files]


def _plain_number(points: float) -> float:
    return int(points) if points % 1 == 0 else round(points, 6)
