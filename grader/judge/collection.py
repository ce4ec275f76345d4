"""Collecting an assignment's suites, once, and sharing each part's points among its tests."""

import contextlib
import inspect
import os
import sys
import traceback
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, get_args

import pytest
from _pytest.config import _prepareconfig

from grader.course import Assignment
from grader.course.assignment import Portion
from grader.errors import UserError
from grader.judge.plugin import SuitePlugin
from grader.result import Visibility
from grader.suite.answers import RecordedAnswers

_UNUSED_PLUGINS = """cacheprovider capture debugging doctest faulthandler junitxml logging pastebin setuponly setupplan
    stepwise subtests terminalprogress threadexception unraisableexception warnings"""


@dataclass
class Test:
    item: pytest.Function
    part: str
    portion: Portion
    name: str
    visibility: Visibility
    weight: float
    max_score: float = 0

    @property
    def hidden(self) -> bool:
        return self.portion == "hidden" or self.visibility != "visible"


class _Strict:
    """Tests that vanish at collection would hand their points to the others."""

    def __init__(self, course_files: Path) -> None:
        self.course_files = course_files
        self.problems: list[str] = []

    def pytest_exception_interact(self, node: pytest.Collector, call: pytest.CallInfo[Any]) -> None:
        assert call.excinfo
        error = call.excinfo.value
        error = error.__cause__ or error if isinstance(error, pytest.Collector.CollectError) else error
        self.problems.append(explain(error, self.course_files, node.path))

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.skipped:
            self.problems.append(f"{report.nodeid} skips itself whole, so its tests cannot be counted.")


def explain(error: BaseException, course_files: Path, fallback: Path) -> str:
    """An exception in a course's own code, as one line that names the file."""
    if isinstance(error, UserError):
        return str(error)
    places = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
    places += [(error.filename or "", error.lineno)] if isinstance(error, SyntaxError) else []
    ours = [
        f"{file}, line {line}"
        for file, line in places
        if Path(file).is_relative_to(course_files)
        and not {"grader", "site-packages"}.intersection(Path(file).relative_to(course_files).parts)
    ]
    return f"{ours[-1] if ours else fallback}: {type(error).__name__}: {error}"


@contextlib.contextmanager
def collect(plugin: SuitePlugin, portions: Sequence[Portion]) -> Iterator[list[Test]]:
    assignment = plugin.assignment
    folders = [str(assignment.folder / portion) for portion in portions if (assignment.folder / portion).is_dir()]
    if not folders:
        raise UserError(f"{assignment.folder} has no suites: they belong in public/ and hidden/.")
    strict = _Strict(assignment.course_root or assignment.folder)
    with importable(assignment), contextlib.ExitStack() as stack:
        try:
            config = _configure(assignment.folder, folders, [plugin, strict])
        except pytest.UsageError as error:
            raise UserError(str(error)) from None
        except Exception as error:
            raise UserError(explain(error.__cause__ or error, strict.course_files, assignment.folder)) from None
        stack.callback(config._ensure_unconfigure)
        session = pytest.Session.from_config(config)
        config.hook.pytest_sessionstart(session=session)
        with contextlib.suppress(pytest.UsageError):  # a folder that failed is among the problems
            session.perform_collect()
        if strict.problems:
            raise UserError(strict.problems[0])
        tests = [_describe(item, plugin) for item in session.items if not _has_no_cases(item)]
        for part in plugin.parts:
            _share_points([test for test in tests if test.part == part], part, plugin)
        yield tests


@contextlib.contextmanager
def importable(assignment: Assignment) -> Iterator[None]:
    """Lets suites import the course's code. No bytecode is kept, since stale bytecode would be a stale test."""
    folders = [str(folder) for folder in (assignment.course_root, assignment.folder / "public") if folder]
    before = set(sys.modules), sys.path[:], sys.dont_write_bytecode
    sys.path[:0] = folders
    sys.dont_write_bytecode = True
    try:
        yield
    finally:
        new = {name: vars(sys.modules[name]) for name in set(sys.modules) - before[0]}
        ours = {
            name.partition(".")[0]
            for name, module in new.items()
            if Path(module.get("__file__") or "").is_relative_to(assignment.folder) and not name.startswith("grader")
        }
        for name in new:
            if name.partition(".")[0] in ours:
                del sys.modules[name]
        sys.path[:], sys.dont_write_bytecode = before[1:]


def _configure(root: Path, folders: list[str], plugins: list[object]) -> pytest.Config:
    """With none of the machine's own settings or plugins, which could change a grade."""
    arguments = [*folders, "-c", os.devnull, f"--rootdir={root}", f"--confcutdir={root}", "--import-mode=importlib"]
    arguments += ["--disable-plugin-autoload", "-o", "python_files=test_*.py"]
    arguments += [f"-pno:{name}" for name in _UNUSED_PLUGINS.split()]
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("PYTEST_ADDOPTS", raising=False)
        patch.delenv("PYTEST_PLUGINS", raising=False)
        config = _prepareconfig(arguments, plugins)
    config._do_configure()
    config.pluginmanager.unregister(name="terminalreporter")
    return config


def _has_no_cases(item: pytest.Item) -> bool:
    """pytest keeps a skipped stand-in for a test with an empty case list, which nobody could pass."""
    return any(mark.kwargs.get("reason", "").startswith("got empty parameter set") for mark in item.iter_markers())


def _describe(item: pytest.Item, plugin: SuitePlugin) -> Test:
    if type(item) is not pytest.Function or inspect.iscoroutinefunction(item.function):
        raise UserError(
            f"{item.path}: {item.name} is no plain pytest function. Adopt unittest suites: grader new --from"
        )
    function, portion = item.function, plugin.portion_of(item.path)
    parameters = item.callspec.params if hasattr(item, "callspec") else {}
    topics = [parameters.get("topic"), *(getattr(value, "topic", None) for value in parameters.values())]
    summary = (inspect.getdoc(function) or item.originalname.removeprefix("test_").replace("_", " ")).partition("\n")[0]
    name = next((topic for topic in topics if topic and isinstance(topic, str)), summary)
    weight = getattr(function, "__weight__", 0 if hasattr(function, "__leaderboard_column__") else 1)
    visibility = getattr(function, "__visibility__", "visible" if portion == "public" else "after_published")
    if not isinstance(weight, int | float) or not 0 <= weight < float("inf"):
        raise UserError(f"{item.path}: the weight of {item.originalname} must be a number, 0 or more.")
    if visibility not in get_args(Visibility):
        raise UserError(f"{item.path}: the visibility of {item.originalname} must be one of {get_args(Visibility)}.")
    return Test(item, plugin.part_of(item.path), portion, name, visibility, weight)  # type: ignore[arg-type]


def _share_points(tests: list[Test], part: str, plugin: SuitePlugin) -> None:
    settings = plugin.assignment.settings
    weights = {portion: sum(test.weight for test in tests if test.portion == portion) for portion in get_args(Portion)}
    if isinstance(plugin.answers, RecordedAnswers):
        for test in tests:
            test.max_score = plugin.answers.max_scores.get(test.item.nodeid, 0)
    elif not any(weights.values()) and settings.parts[part].points:
        raise UserError(f"{plugin.assignment.folder}: the part {part} has points, but no test that carries any.")
    else:
        share = settings.public_share
        if share is None or not all(weights.values()):
            share = weights["public"] / (sum(weights.values()) or 1)
        for test in tests:
            points = settings.parts[part].points * (share if test.portion == "public" else 1 - share)
            test.max_score = points * test.weight / (weights[test.portion] or 1)
    totals, seen = Counter((test.portion, test.name) for test in tests), Counter[tuple[str, str]]()
    for test in tests:
        if totals[key := (test.portion, test.name)] > 1:
            seen[key] += 1
            test.name += f" ({seen[key]})"
