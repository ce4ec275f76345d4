"""Writes down what a suite's own runner does, one JSON object to a line.

It is copied beside the suite, and started by `sitecustomize` in every Python process of the run. So it imports nothing
of the grader's. It is also a pytest plugin.
"""

import functools
import json
import os
import sys
import time
from pathlib import Path
from types import FrameType
from typing import Any

SETTINGS_VARIABLE = "TOKENGRADE_RECORDER"
MEMORY_BYTES = 4 << 30  # a broken copy of the solution may allocate for ever

_settings: dict[str, Any] = {}
# What is under way. A run within a run is a test's own business, as when a file of tests ends with `pytest.main()`.
_cases: list[Any] = []
_sessions: list[Any] = []


def start() -> None:
    _settings.update(json.loads(os.environ[SETTINGS_VARIABLE]))
    _settings["log"] = os.open(_settings["log"], os.O_WRONLY | os.O_APPEND | os.O_CREAT)
    if sys.platform == "linux":
        import resource

        hard = resource.getrlimit(resource.RLIMIT_DATA)[1]
        if hard == resource.RLIM_INFINITY:
            resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, hard))
    sys.path.append(str(Path(_settings["root"], "source", "src")))  # as if the project were installed
    script = next((word for word in sys.orig_argv[1:] if not word.startswith("-")), "")
    if str(Path(script).absolute()) not in _settings["hand_in"]:  # a test may give a student's script little time
        _watch_unittest()
        _watch_gradescope_utils()
    _watch_files()


def _record(event: str, **fields: Any) -> None:
    os.write(_settings["log"], json.dumps({"event": event, **fields}, default=float).encode() + b"\n")


def _in_source(path: Any) -> str:
    return Path(os.path.relpath(path, Path(_settings["root"], "source"))).as_posix()


def _watch_files() -> None:
    seen = set()
    students = set(_settings["hand_in"])

    def audit(event: str, arguments: tuple[Any, ...]) -> None:
        if event != "open" or not isinstance(arguments[0], str | os.PathLike):
            return
        path = os.path.abspath(arguments[0])  # noqa: PTH100
        if not path.startswith(_settings["root"]):
            return
        frame: FrameType | None = sys._getframe()
        while frame and os.path.abspath(frame.f_code.co_filename) not in students:  # noqa: PTH100
            frame = frame.f_back
        opening = (path, frame is not None, bool(arguments[2] & (os.O_TRUNC | os.O_WRONLY)))
        if opening not in seen:
            seen.add(opening)
            _record("open", file=_in_source(path), by_student=opening[1], writes=opening[2])

    sys.addaudithook(audit)


def _watch_unittest() -> None:
    import unittest

    loader: Any = unittest.TestLoader
    case: Any = unittest.TestCase
    discover, load, run = loader.discover, loader.loadTestsFromModule, case.run

    def discovering(self: Any, start_dir: Any, pattern: str = "test*.py", top_level_dir: Any = None) -> Any:
        _record("discover", folder=_in_source(start_dir), pattern=pattern)
        return discover(self, start_dir, pattern, top_level_dir)

    def loading(self: Any, module: Any, *args: Any, **kwargs: Any) -> Any:
        suites = [load(self, module, *args, **kwargs)]
        for each in suites:  # grows: suites nest
            if isinstance(each, unittest.TestSuite):
                suites += each
            else:
                vars(each).setdefault("_loaded_from", module)
        return suites[0]

    def running(self: Any, result: Any = None) -> Any:
        if _cases or not isinstance(result, unittest.TestResult):  # pytest reports its own runs below
            return run(self, result)
        entries = getattr(result, "results", [])
        troubles_before, entries_before, started = len(_troubles(result)), len(entries), time.process_time()
        errors_before = len(result.errors)
        _cases.append(self)
        try:
            returned = run(self, result)
        finally:
            _cases.pop()
        errors = [text for _, text in result.errors[errors_before:]]
        passed = len(_troubles(result)) == troubles_before
        _record_case(self, passed, entries[entries_before:], errors, time.process_time() - started)
        return returned

    loader.discover, loader.loadTestsFromModule, case.run = discovering, loading, running


def _troubles(result: Any) -> list[Any]:
    return [*result.errors, *result.failures, *result.skipped, *result.expectedFailures, *result.unexpectedSuccesses]


def _record_case(case: Any, passed: bool, entries: list[Any], errors: list[str], seconds: float) -> None:
    """`entries` are what gradescope-utils reported of it."""
    error = "".join(errors)
    if type(case).__module__ == "unittest.loader":  # it stands for a file that could not be imported
        _record("lost", error=error)
        return
    module = getattr(case, "_loaded_from", None) or sys.modules[type(case).__module__]
    id = f"{_in_source(module.__file__)}::{type(case).__name__}.{case._testMethodName}"
    scores = [entry["score"] for entry in entries if "score" in entry]
    score = sum(scores) if scores else getattr(getattr(case, case._testMethodName), "__score__", None)
    _record("test", id=id, passed=passed, score=score, error=error, seconds=seconds)


def _watch_gradescope_utils() -> None:
    from gradescope_utils.autograder_utils import files
    from gradescope_utils.autograder_utils.json_test_runner import JSONTestRunner

    files.SUBMISSION_BASE = str(Path(_settings["root"], "submission"))
    files.check_submitted_files = functools.partial(files.check_submitted_files, base=files.SUBMISSION_BASE)
    run = JSONTestRunner.run

    def running(self: Any, suite: Any) -> Any:
        options = [name for name in ("post_processor", "failfast") if getattr(self, name)]
        _record("gradescope", options=options, visibility=self.json_data.get("visibility"))
        self.post_processor, self.failfast = None, False  # the judge has neither, and adoption says so
        return run(self, suite)

    JSONTestRunner.run = running


def pytest_sessionstart(session: Any) -> None:
    _sessions.append(session)


def pytest_sessionfinish() -> None:
    _sessions.pop()


def pytest_collectstart(collector: Any) -> None:
    if collector.path.suffix == ".py":
        _record("pytest", file=_in_source(collector.path))


def pytest_collectreport(report: Any) -> None:
    if report.failed:
        _record("lost", error=report.longreprtext)


_reports: list[Any] = []


def pytest_runtest_logreport(report: Any) -> None:
    if len(_sessions) == 1:
        _reports.append(report)


def pytest_runtest_teardown(item: Any) -> None:
    _settings["item"] = item


def pytest_runtest_logfinish() -> None:
    """A test passes if its set-up, its call and its teardown all do."""
    if len(_sessions) > 1:
        return
    item = _settings.pop("item")
    _record(
        "test",
        id=f"{_in_source(item.path)}::{item.nodeid.partition('::')[2]}",
        passed=all(report.passed for report in _reports),
        score=getattr(getattr(item, "function", None), "__score__", None),
        error="".join(report.longreprtext for report in _reports if _is_crash(report)),
        seconds=sum(report.duration for report in _reports),
    )
    _reports.clear()


def _is_crash(report: Any) -> bool:
    message = getattr(getattr(report.longrepr, "reprcrash", None), "message", "")
    return report.failed and not message.startswith(("assert", "AssertionError", "Failed"))
