"""Putting the autograder's zip together."""

import json
import platform
import subprocess
import sys
import tempfile
from importlib.resources import files as package_files
from pathlib import Path

from grader.course import Assignment
from grader.errors import UserError
from grader.files import write_atomically
from grader.gradescope.course_files import course_files
from grader.gradescope.pins import pinned_requirements
from grader.gradescope.runner import settings
from grader.judge import Judge
from grader.kit.engine import Files, engine_files, files_in
from grader.kit.imports import libraries_imported
from grader.kit.model import require_passing_model
from grader.kit.student.archive import refuse_foreign_zip, zipped
from grader.report.results_json import results_json
from grader.result import Result
from grader.sandbox.provided import find_libraries, find_nltk_data

_SCRIPTS = ("setup.sh", "run_autograder")
_RUNNER = ["gradescope/__init__.py", "gradescope/runner", "kit/__init__.py", "kit/model.py"]


def build_autograder(assignment: Assignment, target: Path) -> list[str]:
    """Writes the zip, and returns what staff should know of it."""
    root = assignment.course_root
    assert root
    if target.suffix.lower() != ".zip":
        raise UserError(f"{target}: the name must end in .zip.")
    refuse_foreign_zip(target, settings.NAME)
    find_libraries(assignment)  # names any that is missing
    needed = course_files(assignment, root)
    data_readers = ["nltk"] if assignment.settings.nltk_data else []
    pins, remarks = pinned_requirements({*assignment.settings.libraries, *libraries_imported(needed), *data_readers})
    ours = settings.RunnerSettings(assignment.name, list(assignment.parts), assignment.settings.attempts_per_day)
    static = package_files("grader.gradescope") / "static"
    files = {
        **{name: (static / name).read_bytes().replace(b"\r\n", b"\n") for name in _SCRIPTS},
        "requirements.txt": "".join(f"{pin}\n" for pin in pins).encode(),
        settings.NAME: ours.dump(),
        "failed.json": _failed(assignment),
        "python-version.txt": platform.python_version().encode(),
        "course/course.yaml": f"seed: {json.dumps(assignment.seed, ensure_ascii=False)}\n".encode(),
        **{f"course/{file.relative_to(root).as_posix()}": file.read_bytes() for file in needed},
        **{f"engine/{name}": content for name, content in engine_files(_RUNNER).items()},
        **_nltk_data(assignment),
    }
    folders = [f"course/fixtures/{folder}" for folder in assignment.settings.fixtures.values()]
    files |= {f"{folder}/.keep": b"" for folder in folders}  # a fixture may be empty, but must exist
    _rehearse(files, assignment)
    write_atomically(target, zipped(files, executable=_SCRIPTS))
    return remarks


def _failed(assignment: Assignment) -> bytes:
    """What a run on which the grader fails starts from."""
    results = results_json(Result("", assignment.name, assignment.settings.title, "error"), resubmittable=True)
    results["output"] += "\nYour files are stored. Tell the staff, who can grade them again."
    return json.dumps(results).encode()


def _nltk_data(assignment: Assignment) -> Files:
    """Carried and not downloaded, so that it is the very data that the batch grader uses."""
    files = {}
    for name in assignment.settings.nltk_data:
        source = find_nltk_data(name, assignment)
        for file in files_in(source):
            files[Path("nltk_data", Path(name).parent, file.relative_to(source.parent)).as_posix()] = file.read_bytes()
    return files


def _rehearse(files: Files, assignment: Assignment) -> None:
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder)
        for name, content in files.items():
            write_atomically(source / name, content)
        command = [sys.executable, "-X", "utf8", "-m", "grader.gradescope.runner.rehearsal", folder]
        done = subprocess.run(command, cwd=source / "engine", capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        with Judge(assignment, confine=False, diagnose="never") as judge:
            require_passing_model(judge)  # the likelier cause, in the course's own paths
        cause = done.stderr.strip().replace(str(source / "course"), "the zip's course")
        raise UserError(
            "The tests run here, but not with only what the zip holds: this assignment's folder, its `fixtures:` and "
            f"the course's code that it imports. Nothing was written.\n{cause}"
        )
