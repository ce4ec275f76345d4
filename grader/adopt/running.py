"""Running an adopted suite's tests as unittest would, and scoring each as gradescope-utils would."""

import contextlib
import io
import math
import random
import signal
import sys
import threading
import traceback
import unittest
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from grader.adopt.inventory import Test, load
from grader.adopt.refusal import unsupported
from grader.adopt.sitting import Sitting
from grader.course.assignment import Limits
from grader.result import Failure, Kind, Measure, Outcome
from grader.sandbox.launcher import LaunchError
from grader.sandbox.process import Budget, Fault
from grader.text import shorten

MIN_SECONDS = 0.5
_JUDGE_TIME_FACTOR = 5  # the test's own code may take so many times what student code may


class Clock:
    """Each test may take `call_seconds`, or a third of what is left of `part_seconds`: slow tests never starve one."""

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.slowest = 0.0
        self._cpu, self._wait = limits.part_seconds, 3 * limits.wait_seconds

    @contextlib.contextmanager
    def timing(self) -> Iterator[Budget]:
        limits = self.limits
        cpu = min(limits.call_seconds, max(round(self._cpu / 3, 1), MIN_SECONDS))
        wait = min(limits.wait_seconds, max(self._wait / 3, MIN_SECONDS))
        budget = Budget(cpu, wait, cpu)
        yield budget
        self.slowest = max(self.slowest, cpu - budget.cpu)
        self._cpu -= cpu - budget.cpu
        self._wait -= wait - budget.wait


class _Events(unittest.TestResult):
    """Keeps exceptions as they are: formatting a traceback would cost more than the test."""

    def __init__(self) -> None:
        super().__init__()
        self.raised: list[BaseException] = []
        self.is_reported = False  # gradescope-utils reports only these three events
        self.skip_reason = ""

    def addSuccess(self, test: Any) -> None:
        self.is_reported = True

    def addError(self, test: Any, err: Any) -> None:
        self.is_reported = True
        self.raised.append(err[1])

    addFailure = addError

    def addSubTest(self, test: Any, subtest: Any, err: Any) -> None:
        self.raised += [err[1]] if err else []

    def addSkip(self, test: Any, reason: str) -> None:
        self.skip_reason = reason

    def addExpectedFailure(self, test: Any, err: Any = None) -> None:
        self.skip_reason = "This test is marked as an expected failure."

    addUnexpectedSuccess = addExpectedFailure


class Runner:
    def __init__(self, sitting: Sitting, clock: Clock, known: set[str], seed: str) -> None:
        self._sitting, self._clock, self._known, self._seed = sitting, clock, known, seed
        self._cases: dict[str, dict[str, unittest.TestCase] | Fault] = {}
        self._with_new_tests: set[str] = set()  # files
        self._open: list[tuple[Any, Fault | None]] = []  # the module and the class that are set up, or failed to be
        self._has_seen_hidden = False
        self._seeds_each_test = "random" in sitting.source.text and not sitting.source.seeds

    def run(self, tests: Sequence[Test]) -> Iterator[Outcome]:
        """Stops early if the student process is lost. The rest of the tests then need a new sitting."""
        sitting = self._sitting
        random.seed(self._seed)
        with _alarm(sitting):
            for test in tests:
                outcome = self._run(test)
                if not sitting.broke_between_tests:
                    yield outcome
                if sitting.connection.broken:
                    return
            with self._clock.timing() as budget:
                sitting.begin_test(self._has_seen_hidden, budget)
                self._tear_down(0)

    def _run(self, test: Test) -> Outcome:
        sitting, events = self._sitting, _Events()
        self._has_seen_hidden |= test.hidden
        method = None
        with self._clock.timing() as budget:
            sitting.begin_test(self._has_seen_hidden, budget)
            _set_alarm(_JUDGE_TIME_FACTOR * self._clock.limits.call_seconds)
            sys.stdout = sys.stderr = io.StringIO()
            case = self._prepare(test)
            printed = sys.stdout = sys.stderr = io.StringIO()
            if isinstance(case, Fault):
                sitting.fail(case)
            else:
                method = getattr(case, case._testMethodName)
                for name in ("__score__", "__leaderboard_value__"):  # a subclass's run may have left them
                    _take(method, name)
                if self._seeds_each_test:
                    random.seed(self._seed + test.id)
                case.run(events)
                sitting.connection.finish_test()
            score, failure = self._mark(test, method, events)
            measures = _measures(method)
        hides = getattr(method, "__hide_errors__", None)
        if failure and hides and failure.kind is not Kind.ERROR:
            failure = Failure(failure.kind, str(hides))
        output = "" if hides or printed.closed else shorten(printed.getvalue(), self._clock.limits.output_characters)
        tags = [str(tag) for tag in getattr(method, "__tags__", ())]
        return Outcome(
            test.id, test.name, score, test.max_score, test.hidden, test.visibility, failure, output,
            measures=measures, number=getattr(method, "__number__", None), tags=tags,
        )  # fmt: skip

    def _prepare(self, test: Test) -> unittest.TestCase | Fault:
        """Imports the test's file and sets up its module and class, unless that is done."""
        sitting = self._sitting
        if test.file not in self._cases:
            self._cases[test.file] = self._attempt(lambda: load(sitting.source, test.file))
            if isinstance(loaded := self._cases[test.file], dict) and not self._known.issuperset(loaded):
                self._with_new_tests.add(test.file)
        cases = self._cases[test.file]
        if isinstance(cases, Fault):
            return cases
        if test.id not in cases or test.file in self._with_new_tests:
            changing = unsupported(f"which tests {test.file} has depends on student code")
            return sitting.modules.first_faults.get(test.file, changing) if test.id not in cases else changing
        cls = type(cases[test.id])
        for depth, owner in enumerate((sys.modules.get(cls.__module__), cls)):
            if len(self._open) <= depth or self._open[depth][0] is not owner:
                self._tear_down(depth)
                is_skipped = getattr(owner, "__unittest_skip__", False)
                set_up = None if is_skipped else getattr(owner, "setUpClass" if depth else "setUpModule", None)
                self._open.append((owner, set_up and self._attempt(set_up)))
            if isinstance(fault := self._open[depth][1], Fault):
                return fault
        return cases[test.id]

    def _tear_down(self, depth: int) -> None:
        """What goes wrong here belongs to no test."""
        while len(self._open) > depth:
            owner, fault = self._open.pop()
            is_class = isinstance(owner, type)
            if not isinstance(fault, Fault) and not getattr(owner, "__unittest_skip__", False):
                self._attempt(getattr(owner, "tearDownClass" if is_class else "tearDownModule", lambda: None))
            self._attempt(owner.doClassCleanups if is_class else unittest.case.doModuleCleanups)
            self._sitting.faults.clear()
            self._sitting.broke_between_tests |= self._sitting.connection.broken is not None

    def _attempt(self, action: Callable[[], Any]) -> Any:
        try:
            value = action()
        except unittest.SkipTest as reason:
            return Fault(Kind.SKIPPED, str(reason))
        except (KeyboardInterrupt, LaunchError):
            raise
        except BaseException as error:
            return self._sitting.as_fault(error)
        return self._sitting.faults[0] if self._sitting.faults else value

    def _mark(self, test: Test, method: Any, events: _Events) -> tuple[float, Failure | None]:
        sitting, score = self._sitting, _take(method, "__score__")
        for error in events.raised:
            if isinstance(error, LaunchError):
                raise error
        fault = next((fault for fault in sitting.faults if fault.kind is Kind.ERROR), next(iter(sitting.faults), None))
        if fault or not events.is_reported:
            score = 0
        if not fault and events.raised:
            fault = self._attempt(lambda: self._blame(events.raised[0]))
        if not fault and not events.is_reported:
            fault = Fault(Kind.SKIPPED, shorten(str(events.skip_reason), 2000))
        if score is None:
            score = 0 if fault else test.max_score
        elif math.isnan(score := _number(score)):
            fault = Fault(Kind.ERROR, "set_score was given something that is not a number.")
        score = 0 if fault and fault.kind is Kind.ERROR else min(max(score, 0), test.max_score)
        if not fault and score < test.max_score:
            fault = Fault(Kind.WRONG, f"This earned {score:g} of the test's {test.max_score:g} points.")
        if not fault:
            return score, None
        message = f"{test.id}: {fault.message}" if fault.kind is Kind.ERROR else fault.message
        connection = sitting.connection
        return score, Failure(fault.kind, message, connection.last_call(), traceback=connection.code.traceback(fault))

    def _blame(self, error: BaseException) -> Fault:
        """A library that trips over a stand-in for one of its own objects says nothing about the student."""
        connection = self._sitting.connection
        if id(error) not in connection.raised:
            packages = {frame.f_globals.get("__package__") for frame, _ in traceback.walk_tb(error.__traceback__)}
            for package in {str(name).partition(".")[0] for name in packages} & {*self._sitting.source.libraries}:
                if package in connection.exchange.foreign_packages:
                    return unsupported(f"giving {package} an object of its own that student code made")
        return self._sitting.as_fault(error)


def _take(method: Any, name: str) -> Any:
    return vars(method.__func__).pop(name, None) if hasattr(method, "__func__") else None


def _number(value: Any) -> float:
    is_number = type(value) in (int, float, bool) or type(value).__module__ in ("numpy", "fractions", "decimal")
    try:
        return float(value) if is_number else math.nan
    except (TypeError, ValueError, OverflowError):
        return math.nan


def _measures(method: Any) -> list[Measure]:
    value = _take(method, "__leaderboard_value__")
    value = shorten(value, 200) if type(value) is str else _number(value)
    if isinstance(value, float) and not math.isfinite(value):
        return []
    order = method.__leaderboard_sort_order__
    return [Measure(str(method.__leaderboard_column__), value, "asc" if order == "asc" else "desc")]


def _can_time() -> bool:
    return hasattr(signal, "setitimer") and threading.current_thread() is threading.main_thread()


def _set_alarm(seconds: float) -> None:
    if _can_time():
        signal.setitimer(signal.ITIMER_VIRTUAL, seconds, seconds)


@contextlib.contextmanager
def _alarm(sitting: Sitting) -> Iterator[None]:
    def ring(*details: object) -> None:
        raise sitting.fail(Fault(Kind.ERROR, "The test's own code ran too long. Raise call_seconds, if it must."))

    previous = signal.signal(signal.SIGVTALRM, ring) if _can_time() else None
    try:
        yield
    finally:
        _set_alarm(0)
        if previous is not None:
            signal.signal(signal.SIGVTALRM, previous)
