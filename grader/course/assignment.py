"""One homework: its assignment.yaml and where its files are."""

import re
import sys
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, NonNegativeFloat, PositiveFloat, PositiveInt, model_validator

from grader.course.filling import fill
from grader.course.options import chosen_options
from grader.course.yaml_file import Settings, YamlFile
from grader.errors import UserError

Portion = Literal["public", "hidden"]
Name = Annotated[str, Field(pattern=r"^[A-Za-z0-9][\w-]*$")]
_LEFTOVER = re.compile(r"(^|/)(\.|__pycache__/)")


class Limits(Settings):
    call_seconds: PositiveFloat = 2  # CPU time of one call
    part_seconds: PositiveFloat = 10  # what a part may lose to hangs before the function that hangs is hurried
    load_seconds: PositiveFloat = 4  # CPU time of one top-level statement
    wait_seconds: PositiveFloat = 5  # time asleep in one call
    diagnosis_seconds: PositiveFloat = 3
    memory_mb: PositiveInt = 512
    result_mb: PositiveFloat = 4  # of an answer. A larger value stays in the student process.
    output_characters: PositiveInt = 2_000  # kept of what one call prints


class Criterion(Settings):
    name: Name
    points: PositiveFloat
    description: str


class Part(Settings):
    title: str = ""
    points: NonNegativeFloat
    mode: Literal["on", "off", "extra-credit"] = "on"
    functions: list[str] = []  # and classes
    script: Annotated[str, Field(pattern=r"^\w+\.py$")] | None = None  # one that the cases run, with input on stdin
    forbid: list[str] = []  # dotted names of library functions, such as nltk.stem.PorterStemmer.stem
    file: str | None = None  # a written part's file
    rubric: list[Criterion] = []

    @property
    def written(self) -> bool:
        return self.file is not None

    @model_validator(mode="after")
    def _rubric_adds_up(self) -> "Part":
        total = sum(criterion.points for criterion in self.rubric)
        if self.rubric and abs(total - self.points) > 1e-9:
            raise ValueError(f"the rubric adds up to {total:g} points, but the part has {self.points:g}")
        return self


class Adopted(Settings):
    """An existing suite, whose source lies in the assignment's autograder/ folder."""

    files: dict[str, str]  # what students hand in -> where run_autograder copies it, within the source
    folder: str = ""  # the folder of the submission that holds the assignment's `file`, if it is not the top
    runner: Literal["gradescope", "unittest", "pytest"] = "gradescope"
    tests: str = "tests"
    pattern: str = "test*.py"
    visibility: Literal["visible", "hidden", "after_due_date", "after_published"] = "visible"
    hidden: list[str] = []  # test files whose tests are shown only once grades are published
    weights: dict[str, NonNegativeFloat] = {}  # by a test's id, in place of its own
    model_fails: list[str] | None = None  # the ids of the tests that the solution failed when adopted, if known
    shared: list[str] = []  # files of the source that student code may open or import


class AssignmentSettings(Settings):
    title: str
    file: Annotated[str, Field(pattern=r"^\w+\.py$")]
    parts: Annotated[dict[Name, Part], Field(min_length=1)]
    public_share: Annotated[float, Field(ge=0, le=1)] | None = None  # of each part; else weights alone decide
    libraries: list[str] = []  # by their names on PyPI
    nltk_data: list[str] = []  # such as corpora/wordnet
    fixtures: dict[str, str] = {}  # the name that suites use -> a folder of the course's fixtures/
    options: Annotated[dict[str, Any], BeforeValidator(lambda given: given or {})] = {}  # house rules
    limits: Limits = Limits()
    adopted: Adopted | None = None
    attempts_per_day: PositiveInt | None = None


@dataclass(frozen=True)
class Assignment:
    name: str
    folder: Path
    settings: AssignmentSettings
    course_root: Path | None = None  # a kit has no course
    seed: str = ""

    @classmethod
    def load(cls, folder: Path, course_root: Path | None = None, seed: str = "") -> "Assignment":
        file = YamlFile(folder / "assignment.yaml")
        settings = file.read(AssignmentSettings)
        options = chosen_options(file, settings.options, in_course=course_root is not None)
        settings = settings.model_copy(update={"options": options})
        name = folder.name if course_root else Path(settings.file).stem
        return cls(name, folder, settings, course_root, seed)

    @property
    def parts(self) -> dict[str, Part]:
        """The parts that are not turned off."""
        return {name: part for name, part in self.settings.parts.items() if part.mode != "off"}

    @property
    def points(self) -> float:
        return sum(part.points for part in self.parts.values() if part.mode == "on")

    @property
    def module(self) -> str:
        return Path(self.settings.file).stem

    @property
    def model_answer(self) -> Path:
        return self.folder / "model" / self.settings.file

    def read(self, path: Path) -> bytes:
        """One of the assignment's files, with its options and limits filled in. Data is left as it is."""
        content = path.read_bytes()
        if path.suffix not in (".py", ".md", ".yaml") or path.is_relative_to(self.folder / "data"):
            return content
        return fill(path, content, self.settings.options, self.settings.limits.model_dump())

    def model_files(self) -> dict[str, bytes]:
        """The model answer as a student would hand it in."""
        folder = self.model_answer.parent
        paths = {path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*")) if path.is_file()}
        return {name: self.read(path) for name, path in paths.items() if not _LEFTOVER.search(name)}

    def load_model(self) -> ModuleType:
        """The model answer, run in this process."""
        path = self.model_answer
        model = ModuleType(f"assignments.{self.name}.model.{self.module}")
        model.__file__, model.__package__ = str(path), model.__name__.rpartition(".")[0]
        sys.modules[model.__name__] = model  # dataclasses and annotations look their module up
        exec(compile(self.read(path), path, "exec"), vars(model))
        return model

    def part_of(self, file: str) -> str | None:
        """By its name: bpe_learn.yaml, test_bpe_learn.py and test_bpe_learn_more.py belong to bpe-learn."""
        stems = {name: name.replace("-", "_") for name, part in self.settings.parts.items() if not part.written}
        owners = [
            name
            for name, stem in stems.items()
            if file in (f"{stem}.yaml", f"test_{stem}.py")
            or (file.startswith(f"test_{stem}_") and file.endswith(".py"))
        ]
        return max(owners, key=len, default=None)

    def secrets(self) -> list[Path]:
        """What student code must not reach."""
        beside = [self.course_root, self.course_root / "course.yaml"] if self.course_root else []
        gold = [path for name in self.settings.fixtures for path in self.fixture_files(name, "hidden")[:1]]
        gold += [self.folder / "autograder"] if self.settings.adopted else []
        return [self.folder / "hidden", self.folder / "keys", self.model_answer, *beside, *gold]

    def fixture_files(self, name: str, portion: Portion) -> list[Path]:
        if self.course_root is None or name not in self.settings.fixtures:
            raise UserError(f"{self.folder / 'assignment.yaml'}: no fixture is called {name}.")
        folder = self.course_root / "fixtures" / self.settings.fixtures[name]
        if not folder.is_dir():
            raise UserError(f"{self.folder / 'assignment.yaml'}: the fixture {folder} does not exist.")
        return sorted(path for path in (folder / portion).glob("*") if path.is_file() and path.name[0] != ".")
