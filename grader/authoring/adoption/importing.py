"""Making an assignment out of the source of a Gradescope autograder."""

import math
import posixpath
import re
import shutil
import tempfile
from importlib import metadata
from pathlib import Path, PurePosixPath
from typing import Any

import yaml

from grader.authoring.adoption import scripts
from grader.authoring.adoption.survey import Survey
from grader.boundary.source import FOLDER, list_files
from grader.course import Assignment
from grader.course.assignment import AssignmentSettings
from grader.errors import UserError
from grader.judge import Judge, list_tests
from grader.result import Kind
from grader.submission import Submission

_LIMITS = {"call_seconds": 10, "part_seconds": 60, "load_seconds": 10, "memory_mb": 768, "result_mb": 16}
_TRIAL_LIMITS = _LIMITS | {"call_seconds": 200, "part_seconds": 600, "load_seconds": 200, "wait_seconds": 200}
_HEADROOM = 10  # how many times slower than the solution a right answer may be
_HEADING = f"# Adopted from a Gradescope autograder, whose tests and data lie unchanged in {FOLDER}/.\n"


def adopt(source: Path, target: Path) -> list[str]:
    """Writes the assignment's folder, whole or not at all, and gives what its staff should be told."""
    if not source.is_dir():
        raise UserError(f"{source} is not a folder. Unzip the autograder, and give the folder that holds its tests/.")
    if target.exists():
        raise UserError(f"{target} exists already.")
    with tempfile.TemporaryDirectory() as staging:
        folder = Path(staging).resolve() / target.name
        try:
            remarks = _Adoption(source, folder).write()
        except UserError as error:
            raise UserError(str(error).replace(str(folder / FOLDER), str(source))) from None
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.move(folder, target)
    return remarks


class _Adoption:
    def __init__(self, source: Path, folder: Path) -> None:
        self.source, self.folder = source, folder
        top = [name for name in list_files(source) if "/" not in name and name.endswith(".py")]
        self.runners = [name for name in top if b"JSONTestRunner" in (source / name).read_bytes()]
        self.runners.sort(key=lambda name: name != "run_tests.py")
        self.options = scripts.read_runner(source / self.runners[0]) if self.runners else {}
        self.copies, self.libraries = scripts.read_copies(source), scripts.read_libraries(source)
        self.tests, pattern = self.options.get("tests", "tests"), self.options.get("pattern", "test*.py")
        self.survey = Survey(source, self.tests, pattern, self.copies, self.libraries)
        self.handed_in = self.survey.handed_in
        self.main = PurePosixPath(next(name for name in self.handed_in if name.endswith(".py")))
        self.remarks = [f"Students hand in: {', '.join(self.handed_in)}"]

    def write(self) -> list[str]:
        self._refuse_a_chosen_few()
        settings = self._copy_files()
        self._try_out(settings)
        text = yaml.safe_dump({key: value for key, value in settings.items() if value}, sort_keys=False, width=120)
        (self.folder / "assignment.yaml").write_text(_HEADING + text, "utf-8")
        return self.remarks + [f"Not run, from run_autograder: {command}" for command in self.copies.ignored]

    def _refuse_a_chosen_few(self) -> None:
        runner = self.survey.text(self.runners[0]) if self.runners else "discover"
        unnamed = [
            name for name in self.survey.test_files if PurePosixPath(name).stem not in runner + str(self.runners)
        ]
        if "discover" not in runner and unnamed:
            raise UserError(
                f"{self.source / self.runners[0]}: Unsupported: choosing tests by hand, which leaves out {unnamed[0]}."
            )

    def _copy_files(self) -> dict[str, Any]:
        survey = self.survey
        left_out = {*scripts.SCRIPTS, *self.runners, "autograder.zip"} - {*survey.suite_files}
        solutions = []
        for name in self.handed_in:
            for file, role in survey.versions_of(name).items():
                room = f"samples/{posixpath.dirname(file).replace('/', '-') or 'other'}" if role == "sample" else role
                self._copy(file, f"{room}/{posixpath.relpath(name, self.main.parent).lstrip('./')}")
                left_out |= {file}.difference(survey.suite_files)
                solutions += [file] if role != "sample" and file.endswith(".py") else []
        for name in solutions:  # a solution's own helpers, in a folder of its own
            is_apart = "/" in name and name not in (*self.handed_in.values(), *survey.suite_files)
            for file in survey.files if is_apart and not name.startswith(f"{self.tests}/") else ():
                if posixpath.dirname(file) == posixpath.dirname(name) and file not in (*left_out, *survey.suite_files):
                    self._copy(file, f"model/{posixpath.basename(file)}")
                    left_out.add(file)
        for name in survey.files:
            if name not in left_out:
                self._copy(name, f"{FOLDER}/{name}")
        shared = survey.shared(solutions, left_out)
        for name, place in self.copies.within:
            if name not in left_out:
                self._copy(name, f"{FOLDER}/{place}")
                shared += [place] if name in shared or any(place in survey.text(file) for file in solutions) else []
        self.remarks.append(f"Of the autograder's files, student code can read: {', '.join(shared) or 'none'}")
        imported = {module.partition(".")[0] for name in solutions for module in survey.imports(name)}
        needed = [survey.distributions[module][0] for module in sorted(imported) if module in survey.distributions]
        adopted = {"files": self.handed_in, "folder": "/".join(self.main.parts[:-1]), **self.options, "shared": shared}
        code = "\n".join(map(survey.text, [*solutions, *survey.suite_files]))
        return {
            "title": self.folder.name,
            "file": self.main.name,
            "parts": {"tests": {"points": 0}},
            "libraries": list(dict.fromkeys([*self.libraries, *(name.lower() for name in needed)])),
            "nltk_data": scripts.read_nltk_data(self.source, code),
            "limits": dict(_LIMITS),
            "adopted": {key: value for key, value in adopted.items() if value},
        }

    def _try_out(self, settings: dict[str, Any]) -> None:
        """Lists the tests, which gives the parts, and runs any solution, which gives the time limits."""
        if not re.fullmatch(r"\w+\.py", settings["file"]):
            raise UserError(f"Unsupported: the file name {settings['file']}, which is no name for a Python module.")
        absent = [name for name in settings["libraries"] if not _is_installed(name)]
        if absent:
            self.remarks.append(f"Before grading: python -m pip install {' '.join(absent)}")
        installed = [name for name in settings["libraries"] if name not in absent]
        trial = AssignmentSettings.model_validate(settings | {"libraries": installed, "limits": _TRIAL_LIMITS})
        assignment = Assignment(self.folder.name, self.folder, trial)
        tests = list_tests(assignment)
        points = {test.part: round(sum(t.max_score for t in tests if t.part == test.part), 6) for test in tests}
        settings["parts"] = {
            name: {"points": int(total) if total % 1 == 0 else total} for name, total in points.items()
        }
        self.remarks.append(f"{len(tests)} tests, worth {sum(points.values()):g} points.")
        if not assignment.model_answer.exists():
            self.remarks.append(f"No solution was found. To check the tests, put one in model/{settings['file']}.")
            return
        trial = AssignmentSettings.model_validate(settings | {"libraries": installed, "limits": _TRIAL_LIMITS})
        with Judge(Assignment(self.folder.name, self.folder, trial), confine=False) as judge:
            self._run_solution(judge, settings["limits"])

    def _run_solution(self, judge: Judge, limits: dict[str, int]) -> None:
        model = self.folder / "model"
        files = {name: (model / name).read_bytes() for name in list_files(model)}
        outcomes = {test.id: test for part in judge.grade(Submission("model", files)).parts for test in part.tests}
        score = sum(outcome.score for outcome in outcomes.values())
        failures = [(outcome.id, outcome.failure) for outcome in outcomes.values() if outcome.failure]
        errors = [failure.message for _, failure in failures if failure.kind is Kind.ERROR]
        may_be_a_stub = self.survey.versions_of(str(self.main)).get(self.handed_in[str(self.main)]) == "model"
        if may_be_a_stub and failures and not score and not errors and not (self.folder / "starter").exists():
            model.rename(self.folder / "starter")
            self.remarks.append(f"The {self.main.name} that came with it earns nothing, so it is kept as the starter.")
            return
        self.remarks.append(f"The solution, now in model/, earns {score:g}.")
        self.remarks += [f"Submissions will get an error, not a grade: {message}" for message in errors]
        self.remarks += [
            f"It fails {id}: {why.message[:200]}" for id, why in failures[:5] if why.kind is not Kind.ERROR
        ]
        seconds = math.ceil(_HEADROOM * judge.slowest_seconds)
        limits["call_seconds"] = limits["load_seconds"] = max(limits["call_seconds"], seconds)
        limits["part_seconds"] = max(limits["part_seconds"], 6 * seconds)

    def _copy(self, name: str, place: str) -> None:
        (self.folder / place).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(self.source / name, self.folder / place)


def _is_installed(name: str) -> bool:
    try:
        metadata.version(name)
    except metadata.PackageNotFoundError:
        return False
    return True
