"""What the boundary knows of a suite's files. It is read once, for all submissions."""

import os
import re
import sys
from collections.abc import Collection, Mapping
from functools import cached_property
from importlib.util import decode_source
from pathlib import Path, PurePosixPath

from grader.boundary.statements import SuiteStatement, compile_statements
from grader.course import Assignment
from grader.course.assignment import Adopted
from grader.errors import UserError
from grader.sandbox.inside.paths import module_name

FOLDER = "autograder"
ANSWER_LIKE = re.compile(r"expect|answer|solution|soln|gold|secret|hidden|correct|\bkeys?\b|\bref(erence)?\b|\.out$")


class SuiteSource:
    """A suite that runs where it lies, in a working folder that holds only the submission and the homework's data."""

    is_on_gradescope = False  # whether it knows its folders as /autograder/source and /autograder/submission

    def __init__(self, assignment: Assignment, text: str, student_files: dict[str, str], libraries: list[str]) -> None:
        self.assignment = assignment
        self.folder = assignment.folder
        self._mentions: dict[str, bool] = {}
        self.text = text  # all of its code, in which we look for the features that it uses
        self.student_files = student_files  # what students hand in -> where the suite expects it
        self.libraries = [name for name in libraries if self.mentions(rf"\b{name}\b")]
        model = assignment.model_answer
        self.model_text = model.read_text("utf-8", "replace") if model.exists() else None
        self.listed_functions: Collection[str] = ()  # those with case lists, for which a generator counts as a list
        self.files: list[str] = []  # copied into the working folder, but kept from student code
        self.texts: dict[str, str] = {}  # those of them that are Python
        self.shared: dict[str, bytes] = {}  # those that student code gets too
        self.perhaps_needed: list[str] = []  # student code that looks for one of these gets an error, not a zero
        self.import_path: list[str] = []  # within the working folder
        self.module_names: set[str] = set()  # under which `texts` have been imported
        self._statements: dict[str, list[SuiteStatement]] = {}

    def mentions(self, pattern: str) -> bool:
        if pattern not in self._mentions:
            self._mentions[pattern] = re.search(pattern, self.text) is not None
        return self._mentions[pattern]

    @property
    def is_proven(self) -> bool:
        """Whether a model answer has been through the tests. In a kit it has, though it is not there."""
        return self.model_text is not None or self.assignment.course_root is None

    @cached_property
    def seeds(self) -> bool:
        """Whether a test may seed the random numbers that student code draws."""
        return self.mentions(r"\bseed\(|\bset_?state\(")

    @cached_property
    def catches_faults(self) -> bool:
        """A suite that names `Fault` may catch any failure of student code as one, and go on."""
        return not self.is_on_gradescope and self.mentions(r"\bFault\b")

    @cached_property
    def listens_for(self) -> list[str]:
        signs = {"warnings": r"[wW]arns|recwarn|catch_warnings|deprecated_call", "logs": r"caplog|assert(No)?Logs"}
        return [subject for subject, pattern in signs.items() if self.mentions(pattern)]

    @cached_property
    def assigned(self) -> set[tuple[str, str]]:
        """The attributes, such as time.sleep, that it may replace by plain assignment."""
        return set(re.findall(r"(?m)(?:^|,)\s*(\w+(?:\.\w+)*)\.(\w+) *= ", self.text))

    @cached_property
    def provided(self) -> list[str]:
        """The suite's modules of which both sides have a copy. The same package may hold the student's modules too."""
        return [module_name(name) for name in self.shared if name in self.texts]

    @cached_property
    def student_names(self) -> set[str]:
        """The names of the student's modules and packages."""
        return {name for place in self.student_files.values() for name in PurePosixPath(place).with_suffix("").parts}

    @cached_property
    def top_names(self) -> set[str]:
        """The names by which `texts` may be imported."""
        names = [name.removeprefix(f"{folder}/") for name in self.texts for folder in self.import_path]
        return {name.partition("/")[0].removesuffix(".py") for name in names}

    def has_module(self, name: str) -> bool:
        """Whether this is a module of the suite's, of which student code has no copy."""
        if name in self.module_names:
            return name not in self.provided
        return str(getattr(sys.modules.get(name), "__file__", "")).startswith(self._suite_folders)

    def is_known_to_both(self, module: str) -> bool:
        """Whether the student process has its own copy of a module."""
        package = module.partition(".")[0]
        is_known = package in sys.stdlib_module_names or package in self.libraries or module in self.provided
        return is_known and not self.has_module(module)

    def statements(self, name: str) -> list[SuiteStatement]:
        if name not in self._statements:
            self._statements[name] = compile_statements(self.texts[name], self.folder / name, self.is_for_pytest)
        return self._statements[name]

    @property
    def is_for_pytest(self) -> bool:
        return True

    @cached_property
    def _suite_folders(self) -> tuple[str, ...]:
        return tuple(f"{self.assignment.folder / portion}{os.sep}" for portion in ("public", "hidden"))


class AdoptedSource(SuiteSource):
    """A suite that was written to lie in one folder with the submission, of which each run gets a copy."""

    is_on_gradescope = True

    def __init__(self, assignment: Assignment, libraries: list[str]) -> None:
        assert assignment.settings.adopted
        self.settings = settings = assignment.settings.adopted
        folder = assignment.folder / FOLDER
        if not (folder / settings.tests).is_dir():
            raise UserError(f"{folder / settings.tests} is missing: it should hold the adopted tests.")
        files = [name for name in list_files(folder) if name not in settings.files.values()]
        if missing := [name for name in settings.shared if name not in files]:
            raise UserError(f"{folder.parent / 'assignment.yaml'} shares {missing[0]}, which is not in {folder}.")
        texts = {name: read_python(folder / name) for name in files if name.endswith(".py")}
        super().__init__(assignment, "\n".join(texts.values()), settings.files, libraries)
        self.folder, self.files, self.texts = folder, files, texts
        self.shared = {name: (folder / name).read_bytes() for name in settings.shared}
        self.import_path = [settings.tests, "."]
        loose = [name for name in texts if "/" not in name]
        if self.model_text is None:  # a solution would have shown what data is needed
            loose += [name for name in files if name not in texts]
        self.perhaps_needed = [
            name for name in loose if name not in self.shared and not ANSWER_LIKE.search(name.lower())
        ]

    @property
    def is_for_pytest(self) -> bool:
        return self.settings.runner == "pytest"


def as_handed_in(files: Mapping[str, bytes], adopted: Adopted) -> dict[str, bytes]:
    """Intake makes the main file's folder the top, and brings in what lay beside or above it. This undoes that."""
    folder, homes = PurePosixPath(adopted.folder), {}
    for path in map(PurePosixPath, adopted.files):
        if not path.is_relative_to(folder):
            home = next(parent for parent in folder.parents if path.is_relative_to(parent))
            homes[path.relative_to(home).parts[0]] = home
    placed = {}
    for name, content in files.items():
        home = folder if str(folder / name) in adopted.files else homes.get(name.partition("/")[0], folder)
        placed[str(home / name)] = content
    return placed


def own_source(assignment: Assignment, libraries: list[str]) -> SuiteSource:
    """For the suites in a homework's public/ and hidden/."""
    paths = [path for portion in ("public", "hidden") for path in sorted((assignment.folder / portion).rglob("*.py"))]
    helpers = {path.name for path in (assignment.folder / "starter").glob("*.py")} - {path.name for path in paths}
    text = "\n".join(path.read_text("utf-8", "replace") for path in paths)
    return SuiteSource(
        assignment, text, {name: name for name in (assignment.settings.file, *sorted(helpers))}, libraries
    )


def list_files(folder: Path) -> list[str]:
    names = []
    for parent, children, files in os.walk(folder):
        children[:] = [child for child in children if not _is_junk(child) and not _is_environment(Path(parent, child))]
        names += [Path(parent, file).relative_to(folder).as_posix() for file in files if not _is_junk(file)]
    return sorted(name for name in names if (folder / name).is_file())


def _is_junk(name: str) -> bool:
    return name.startswith(".") or name in ("__pycache__", "__MACOSX") or name.endswith(".pyc")


def _is_environment(folder: Path) -> bool:
    return (folder / "pyvenv.cfg").exists()


def read_python(path: Path) -> str:
    try:
        return decode_source(path.read_bytes())
    except (SyntaxError, UnicodeError):
        raise UserError(f"{path} is not UTF-8, so Python cannot run it.") from None
