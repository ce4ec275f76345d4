"""Running a suite on one hand-in, unconfined, in a temporary copy of Gradescope's /autograder."""

import contextlib
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import psutil

from grader.files import write_atomically
from grader.own_runner import recorder

MAX_SECONDS = 900
_RECORDER = "tokengrade_recorder"
_GRADESCOPE_ROOT = re.compile(rb"(?<![\w./])/autograder\b")


class Command(NamedTuple):
    arguments: Sequence[str]  # of `python`
    folder: str = "."  # where it starts, within the suite
    python_path: Sequence[str] = ()  # folders of the suite


class OwnOutcome(NamedTuple):
    passed: bool
    score: float | None  # where the suite states one
    error: str  # a traceback, if it raised something other than a failed assertion
    seconds: float


@dataclass
class OwnRun:
    """What was seen of one run. Files are named relative to the suite's folder."""

    verdicts: dict[str, OwnOutcome] = field(default_factory=dict)  # by the judge's id of each test
    lost: list[str] = field(default_factory=list)  # the error of each test file that could not be imported
    runner: str | None = None  # "gradescope", "pytest" or "unittest"
    options: list[str] = field(default_factory=list)  # of JSONTestRunner, that can change scores
    visibility: str | None = None
    discoveries: list[tuple[str, str]] = field(default_factory=list)  # unittest's, as folder and pattern
    collected: list[str] = field(default_factory=list)  # pytest's test files
    read: set[str] = field(default_factory=set)
    read_by_student: set[str] = field(default_factory=set)
    written_by_student: set[str] = field(default_factory=set)
    total: float | None = None  # in its results.json
    output: str = ""
    seconds: float = 0
    timed_out: bool = False

    def trouble(self) -> str:
        """The end of the first error, or else of what the run printed."""
        errors = [*self.lost, *(verdict.error for verdict in self.verdicts.values() if verdict.error), self.output]
        return "\n".join(f"    {line}" for line in errors[0].strip().splitlines()[-6:])


def standard_command(runner: str, folder: str, pattern: str, files: Sequence[str] = ()) -> Command:
    """How a suite with no script of its own is run: all its tests, or only those of `files`.

    What is printed is buffered, as it is here and on Gradescope, so that a test can read `sys.stdout.getvalue()`.
    """
    if runner == "pytest":
        options = ["--continue-on-collection-errors", "-o", f"python_files={pattern}"]
        return Command(["-m", "pytest", *options, *(files or [folder])])
    if files:
        return Command(["-m", "unittest", "-b", *files], python_path=[folder])
    return Command(["-m", "unittest", "discover", "-b", "-s", folder, "-p", pattern])


def run_suite(
    suite: Path, command: Command, hand_in: Mapping[str, bytes], places: Mapping[str, str], seconds: float = MAX_SECONDS
) -> OwnRun:
    """`places` says where, within the suite, the files of a hand-in go. Others go where their names say."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as temporary:
        root = Path(temporary).resolve() / "autograder"
        student_files = _lay_out(root, suite, hand_in, places)
        log, output = root.with_name("log"), root.with_name("output")
        environment = _environment(root, command, {"root": str(root), "log": str(log), "hand_in": student_files})
        started = time.monotonic()
        finished = _execute(command, root / "source", environment, output, seconds)
        run = OwnRun(seconds=time.monotonic() - started, timed_out=not finished)
        run.output = output.read_text("utf-8", "replace").replace(str(root), "/autograder")
        lines = log.read_text("utf-8").replace(str(root), "/autograder").split("\n")[:-1] if log.exists() else []
        _read_events(run, [json.loads(line) for line in lines])
        run.total = _total(root / "results/results.json")
    return run


def _lay_out(root: Path, suite: Path, hand_in: Mapping[str, bytes], places: Mapping[str, str]) -> list[str]:
    """Gives the paths of the student's files."""
    source = root / "source"
    shutil.copytree(suite, source)
    for place in places.values():
        (source / place).unlink(missing_ok=True)
    for folder in ("submission", "results"):
        (root / folder).mkdir()
    student_files = []
    for name, content in hand_in.items():
        for path in (root / "submission" / name, source / places.get(name, name)):
            if not path.exists():
                write_atomically(path, content)
                student_files.append(str(path))
    for file in root.rglob("*.py"):  # only root could make the real /autograder
        file.write_bytes(_GRADESCOPE_ROOT.sub(lambda _: root.as_posix().encode(), file.read_bytes()))
    return student_files


def _environment(root: Path, command: Command, settings: dict[str, Any]) -> dict[str, str]:
    hooks = root.with_name("hooks")
    write_atomically(hooks / f"{_RECORDER}.py", Path(recorder.__file__).read_bytes())
    write_atomically(hooks / "sitecustomize.py", f"import {_RECORDER}\n{_RECORDER}.start()\n")
    python_path = [str(hooks), *(str(root / "source" / folder) for folder in command.python_path)]
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST")}
    return inherited | {
        recorder.SETTINGS_VARIABLE: json.dumps(settings),
        "PYTEST_PLUGINS": _RECORDER,
        "PYTHONPATH": os.pathsep.join([*python_path, *filter(None, [os.environ.get("PYTHONPATH")])]),
        "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")]),
        "PYTHONHASHSEED": "0",
        "PYTHONUTF8": "1",
        "MPLBACKEND": "agg",
    }


def _execute(command: Command, source: Path, environment: dict[str, str], output: Path, seconds: float) -> bool:
    """Whether it finished in time."""
    with output.open("wb") as printed:
        process = psutil.Popen(
            [sys.executable, *command.arguments],
            cwd=source / command.folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=printed,
            stderr=printed,
        )
    try:
        process.wait(seconds)
    except psutil.TimeoutExpired:
        return False
    finally:
        _kill(process)
    return True


def _kill(process: psutil.Process) -> None:
    with contextlib.suppress(psutil.NoSuchProcess):
        for each in [*process.children(recursive=True), process]:
            with contextlib.suppress(psutil.NoSuchProcess):
                each.kill()
        process.wait()


def _read_events(run: OwnRun, events: list[dict[str, Any]]) -> None:
    times_run = Counter[str]()
    for event in events:
        match event:
            case {"event": "test", "id": id}:
                times_run[id] += 1
                id += f" ({times_run[id]})" if times_run[id] > 1 else ""
                run.verdicts[id] = OwnOutcome(event["passed"], event["score"], event["error"], event["seconds"])
                run.runner = run.runner or "unittest"
            case {"event": "lost", "error": error}:
                run.lost.append(error)
            case {"event": "discover", "folder": folder, "pattern": pattern}:
                run.discoveries.append((folder, pattern))
                run.runner = run.runner or "unittest"
            case {"event": "gradescope"}:
                run.runner, run.options, run.visibility = "gradescope", event["options"], event["visibility"]
            case {"event": "pytest", "file": file}:
                run.collected.append(file)
                run.runner = "pytest"
            case {"event": "open", "file": file, "writes": True, "by_student": True}:
                run.written_by_student.add(file)
            case {"event": "open", "file": file, "writes": False} if file not in run.written_by_student:
                run.read.add(file)
                if event["by_student"]:
                    run.read_by_student.add(file)


def _total(results: Path) -> float | None:
    """The score as Gradescope reads it."""
    try:
        stated = json.loads(results.read_bytes())
        if stated.get("score") is not None:
            return float(stated["score"])
        return float(sum(test.get("score") or 0 for test in stated["tests"]))
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        return None
