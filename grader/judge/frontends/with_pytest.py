"""Collecting and running tests with pytest, inside the judge."""

import contextlib
import tempfile
from collections.abc import Callable, Generator, Sequence
from pathlib import Path
from typing import Any

import pytest
from _pytest import fixtures, runner
from _pytest.assertion import util as assertions
from _pytest.config import _prepareconfig

from grader.boundary.patches import patched
from grader.boundary.refusal import unsupported
from grader.boundary.session import Session
from grader.boundary.source import SuiteSource
from grader.boundary.stand_ins import is_stand_in
from grader.judge.scoring import forget_last_run
from grader.judge.test import Ending, Test
from grader.sandbox.launcher import LaunchError
from grader.sandbox.process import Fault
from grader.suite.values import python_text

_UNUSED_PLUGINS = """cacheprovider doctest faulthandler junitxml pastebin setuponly setupplan stepwise
    terminalprogress threadexception unraisableexception warnings"""
# Each with the sign that a suite needs it. pytest's support for unittest reads the debugger's options.
_PLUGINS_ON_DEMAND = {"logging": "caplog", "subtests": "sub[tT]est", "debugging": "unittest|TestCase"}
# pytest takes a Fault or an exit in a fixture for the end of the run, and would leave fixtures set up for the next one.
_SURVIVING_ANY_FAILURE = [(module, "TEST_OUTCOME", BaseException) for module in (fixtures, runner)]


class Collection:
    """The tests that pytest finds in some files, with none of the machine's own settings or plugins."""

    def __init__(self, source: SuiteSource, root: Path, options: Sequence[str], plugins: Sequence[object] = ()) -> None:
        self.problems: dict[str, BaseException] = {}  # by the node that could not be collected
        self.skipped: dict[str, str] = {}  # likewise, with the reason
        self.items: dict[str, Any] = {}
        self._ending = Ending()
        unused = [name for name, sign in _PLUGINS_ON_DEMAND.items() if not source.mentions(sign)]
        arguments = ["-c", str(Path(__file__).with_name("pytest.ini")), f"--rootdir={root}", f"--confcutdir={root}"]
        arguments += ["--capture=no", "--tb=no", "--disable-plugin-autoload", *options]
        arguments += [f"-pno:{name}" for name in [*_UNUSED_PLUGINS.split(), *unused]]
        with pytest.MonkeyPatch.context() as patch:
            patch.delenv("PYTEST_ADDOPTS", raising=False)
            patch.delenv("PYTEST_PLUGINS", raising=False)
            self._config = _prepareconfig(arguments, [*plugins, self])
        try:
            self._collect()
        except BaseException:
            self.close()
            raise

    def _collect(self) -> None:
        config = self._config
        config._do_configure()
        config.pluginmanager.unregister(name="terminalreporter")
        self._session = pytest.Session.from_config(config)
        config.hook.pytest_sessionstart(session=self._session)
        with contextlib.suppress(pytest.UsageError):  # a folder that failed is among the problems
            self._session.perform_collect()
        self.items = {item.nodeid: item for item in self._session.items if not _has_no_cases(item)}

    def close(self) -> None:
        self._config._ensure_unconfigure()

    def leave_for(self, test_id: str | None) -> None:
        """What goes wrong in tearing down a module's or a class's fixtures belongs to no test."""
        try:
            with patched(_SURVIVING_ANY_FAILURE):
                self._session._setupstate.teardown_exact(self.items.get(test_id or ""))
        except (KeyboardInterrupt, LaunchError):
            raise
        except BaseException:
            return

    def run(self, test_id: str) -> Ending:
        item = self.items[test_id]
        ending = self._ending = Ending(getattr(item, "function", None))
        forget_last_run(ending.function)
        with patched(_SURVIVING_ANY_FAILURE):
            item.ihook.pytest_runtest_protocol(item=item, nextitem=item.parent)
        self._ending = Ending()
        return ending

    def pytest_pycollect_makeitem(self, obj: object) -> list[Any] | None:
        return [] if is_stand_in(obj) else None  # a student's function is no test, whatever it is called

    def pytest_exception_interact(self, node: pytest.Item | pytest.Collector, call: pytest.CallInfo[Any]) -> None:
        if call.excinfo and call.when == "collect":
            error = call.excinfo.value
            is_wrapped = isinstance(error, pytest.Collector.CollectError)
            self.problems[node.nodeid] = error.__cause__ or error if is_wrapped else error

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.skipped:
            self.skipped[report.nodeid] = str(report.longrepr[-1])  # type: ignore[index]

    @pytest.hookimpl(wrapper=True, trylast=True)
    def pytest_runtest_protocol(self) -> Generator[None, Any, Any]:
        """pytest's own account of a failed comparison can take minutes, and we show the two values anyway."""

        def note_comparison(operator: str, left: object, right: object) -> str:
            self._ending.compared = (left, right) if operator == "==" else None
            return f"{python_text(left)} {operator} {python_text(right)}"

        assertions._reprcompare = note_comparison  # which pytest's own wrapper puts back
        return (yield)

    def pytest_runtest_makereport(self, item: pytest.Item, call: pytest.CallInfo[None]) -> pytest.TestReport:
        """Without the traceback, which would cost more to format than the test did to run."""
        error = call.excinfo.value if call.excinfo else None
        outcome: Any = (
            "passed" if error is None else "skipped" if isinstance(error, pytest.skip.Exception) else "failed"
        )
        if outcome == "skipped":
            self._ending.skipped = str(error)
        elif error is not None and self._ending.error is None:
            self._ending.error = _as_assertion(error)
        return pytest.TestReport(item.nodeid, ("", 0, ""), {}, outcome, None, call.when)  # type: ignore[arg-type]

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if report.skipped and hasattr(report, "wasxfail"):
            self._ending.error, self._ending.skipped = None, "This test is marked as an expected failure."
        elif report.failed and self._ending.error is None:
            self._ending.error = AssertionError(str(report.longrepr))

    @pytest.fixture(scope="session")
    @staticmethod
    def tmp_path_factory(request: pytest.FixtureRequest) -> pytest.TempPathFactory:
        """In the working folder of the session under way, which student code shares."""
        request.config.option.basetemp = tempfile.mkdtemp()
        return pytest.TempPathFactory.from_config(request.config, _ispytest=True)


class Reusing:
    """Drives tests that were collected once, for all submissions."""

    def __init__(self, collection: Collection) -> None:
        self._collection = collection

    def leave_for(self, test: Test | None) -> None:
        self._collection.leave_for(test.id if test else None)

    def run(self, test: Test) -> Ending:
        return self._collection.run(test.id)


class Recollecting:
    """Drives tests whose files use student code as they are imported, and so are collected in every session.

    A file with only hidden tests is not imported until the visible tests are over.
    """

    def __init__(
        self, session: Session, tests: Sequence[Test], known: set[str], collect: Callable[[list[str]], Collection]
    ) -> None:
        self._session, self._tests, self._known, self._collect = session, tests, known, collect
        self._collection: Collection | None = None
        self._files: list[str] = []

    def leave_for(self, test: Test | None) -> None:
        if self._collection:
            self._collection.leave_for(test.id if test else None)
            if test is None or test.file not in self._files:
                self._collection.close()
                self._collection = None

    def run(self, test: Test) -> Ending:
        if not self._collection:
            self._files = list(dict.fromkeys(each.file for each in self._tests if test.hidden or not each.hidden))
            try:
                self._collection = self._collect(self._files)
            except (Exception, Fault) as error:  # in a conftest.py
                return Ending(error=getattr(error, "cause", error))
            if not self._session.student.is_lost:
                self._session.surroundings.faults[:] = []  # those of one file must not cost another file's test
        collection = self._collection
        if test.id in collection.items:
            new = [id for id in collection.items if id.startswith(f"{test.file}::") and id not in self._known]
            return Ending(error=_changing(test)) if new else collection.run(test.id)
        for node, reason in collection.skipped.items():
            if test.id.startswith(node):
                return Ending(skipped=reason)
        problems = [error for node, error in collection.problems.items() if test.id.startswith(node.lstrip("."))]
        first_fault = self._session.imports.first_faults.get(test.file)
        return Ending(error=first_fault or next(iter(problems), _changing(test)))


def _changing(test: Test) -> Fault:
    return unsupported(f"which tests {test.file} has depends on student code")


def _as_assertion(error: BaseException) -> BaseException:
    if isinstance(error, pytest.FixtureLookupError):
        return unsupported(f"the fixture {error.argname}, which neither the suite nor pytest defines")
    if isinstance(error, pytest.fail.Exception):
        return AssertionError(str(error)).with_traceback(error.__traceback__)
    return error


def _has_no_cases(item: pytest.Item) -> bool:
    """pytest keeps a skipped stand-in for a test with an empty case list, which nobody could pass."""
    return any(mark.kwargs.get("reason", "").startswith("got empty parameter set") for mark in item.iter_markers())
