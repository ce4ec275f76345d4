"""Running tests on one piece of code, and turning each into an Outcome."""

import contextlib
import hashlib
import importlib
import io
import random
import signal
import sys
import threading
import traceback
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from typing import Any

from grader.boundary.blame import blame, explain
from grader.boundary.imports import FatalStatements
from grader.boundary.refusal import unsupported
from grader.boundary.session import Session, open_session
from grader.boundary.stand_ins import is_stand_in
from grader.boundary.student_side import InAProcess, InTheJudge, StudentSide
from grader.boundary.surroundings import MadeCall, Surroundings
from grader.judge.failures import describe
from grader.judge.scoring import measures_of, score_test
from grader.judge.test import Driver, Ending, Suite, Test
from grader.judge.trusted_code import TrustedCode
from grader.result import Failure, Kind, Outcome
from grader.sandbox import wire
from grader.sandbox.launcher import LaunchError
from grader.sandbox.process import Fault
from grader.sandbox.student_code import Packed, StudentCode, unpacked
from grader.suite.case import Wrong, check_answers
from grader.suite.student import Call, Code, Sitting, sittings
from grader.text import shorten

_OWN_TIME_FACTOR = 7.5  # a test's own code may take so many times `call_seconds`
_MIN_OWN_SECONDS = 10
_WORTH_SPARING_SECONDS = 0.1


@dataclass
class TestRun:
    """One test's outcome, with what lay behind it."""

    __test__ = False

    test: Test
    outcome: Outcome
    fault: Fault | None = None  # if student code gave no answer
    last_call: Call | None = None
    calls: list[tuple[Call, Any]] = field(default_factory=list)  # copies, with their answers, if they are recorded


class Runner:
    def __init__(self, suite: Suite, code: Code, private: Path, record: bool = False) -> None:
        """`private` is a folder that student code cannot reach."""
        self._suite, self._code, self._private, self._record = suite, code, private, record
        self._assignment = suite.source.assignment
        self._fatal: FatalStatements = {}
        self._has_seen_hidden = False
        self._calls: list[tuple[Call, Any]] = []

    def run(self, tests: Sequence[Test], is_wanted: Callable[[Test], bool] = lambda test: True) -> Iterator[TestRun]:
        """The tests in turn. When the student process is lost, those that are left get a new session."""
        self._has_seen_hidden = False
        steps = deque(_steps(tests))
        while steps:
            if steps[0][0].cases is not None:
                yield from self._check_cases(steps.popleft(), is_wanted)
            elif is_wanted(steps[0][0]):
                yield from self._run_session(steps, is_wanted)
            else:
                steps.popleft()

    def _run_session(self, steps: deque[list[Test]], is_wanted: Callable[[Test], bool]) -> Iterator[TestRun]:
        suite, code = self._suite, self._code
        files = code.submission.files if isinstance(code, StudentCode) else {self._assignment.settings.file: b""}
        with (
            open_session(suite.source, files, self._private, self._student_side, self._fatal) as session,
            suite.driver(session, [step[0] for step in steps if step[0].cases is None]) as driver,
        ):
            random.seed(hashlib.sha256(self._assignment.seed.encode()).digest())  # its state may reach student code
            while steps and not session.student.is_lost:
                [test, *_] = step = steps[0]
                if test.cases is not None:
                    with session.surroundings.judges_turn():
                        yield from self._check_cases(step, is_wanted)
                elif is_wanted(test):
                    run = self._run_test(test, session, driver)
                    if run is None:
                        return
                    yield run
                steps.popleft()

    def _student_side(self, surroundings: Surroundings) -> StudentSide:
        if isinstance(self._code, TrustedCode):
            return InTheJudge(surroundings, self._code.module)
        assert isinstance(self._code, StudentCode)
        return InAProcess(surroundings, self._code)

    def _begin(self, test: Test) -> None:
        self._has_seen_hidden |= test.hidden
        self._code.forbid = self._assignment.settings.parts[test.part].forbid
        self._code.begin_test(self._has_seen_hidden)

    def _check_cases(self, tests: list[Test], is_wanted: Callable[[Test], bool]) -> Iterator[TestRun]:
        """Tests that only check cases need no session, and all their calls are sent together."""
        if not is_wanted(tests[0]):
            return
        code = self._code
        self._begin(tests[0])
        losses = code.losses
        replies = code.answer_tests([[case.call for case in test.cases or ()] for test in tests])
        for test, answers in zip(tests, replies, strict=False):
            sitting, ending, fault = Sitting(lambda: None, lambda tests: []), Ending(), None
            try:
                check_answers(test.cases or (), answers, sitting)
            except (Exception, Fault) as error:
                ending.error, fault = error, self._blame_for_case(error)
            if self._record:
                self._calls = _with_answers([case.call for case in test.cases or ()], answers)
            failure = describe(fault, ending, sitting, code) if fault else None
            yield self._finish(test, ending, sitting, fault, failure, code.printed)
            if code.losses > losses and not is_wanted(test):
                return

    def _blame_for_case(self, error: BaseException) -> Fault:
        if isinstance(error, Fault):
            return error
        if isinstance(error, AssertionError):
            return Fault(Kind.WRONG, shorten(str(error), 2000))
        course_files = self._assignment.course_root or self._assignment.folder
        return Fault(Kind.ERROR, shorten(explain(error, course_files, course_files), 2000))

    def _run_test(self, test: Test, session: Session, driver: Driver) -> TestRun | None:
        """None if the process was lost through no doing of this test's."""
        around, code = session.surroundings, self._code
        sitting = self._new_sitting(session)
        sittings.append(sitting)
        try:
            with self._alarm(session):
                driver.leave_for(test)
                if session.student.is_lost:
                    return None
                around.faults.clear()
                with around.judges_turn():
                    self._begin(test)
                printed = sys.stdout = sys.stderr = io.StringIO()
                ending = driver.run(test)
                session.student.finish_test()
                if isinstance(ending.error, LaunchError | KeyboardInterrupt):
                    raise ending.error
                if session.imports.has_found_a_fatal_statement:
                    return None
                fault = self._fault(ending, sitting, session)
        finally:
            sittings.pop()
        with around.judges_turn(), session.student.showing():
            failure = describe(fault, ending, sitting, code) if fault else None
            if self._record:
                self._calls += [(_copy_of_call(made), _copy(made.answer)) for made in sitting.calls]
        output = "" if printed.closed else printed.getvalue()
        return self._finish(test, ending, sitting, fault, failure, output + code.printed)

    def _new_sitting(self, session: Session) -> Sitting:
        def answer(tests: Sequence[Sequence[Call]]) -> list[list[Packed]]:
            code, replies = self._code, []
            printed = code.printed
            with session.surroundings.judges_turn():
                for calls, answers in zip(tests, code.answer_tests(tests), strict=False):
                    replies.append(answers)
                    printed = shorten(printed + code.printed, self._assignment.settings.limits.output_characters)
                    self._calls += _with_answers(calls, answers) if self._record else []
            code.printed = printed
            return replies

        def note(made: MadeCall) -> None:
            sitting.last_call, sitting.expected = Call(made.function, made.args, made.kwargs), []
            sitting.calls.append(made)

        budget, module = self._code.budget, self._assignment.module
        used_before = budget.used
        sitting = Sitting(lambda: importlib.import_module(module), answer, lambda: budget.used - used_before)
        if self._record:
            sitting.calls = deque()
        session.surroundings.on_call = note
        return sitting

    def _fault(self, ending: Ending, sitting: Sitting, session: Session) -> Fault | None:
        """Why a test failed. A hang, a crash or a refusal counts even if the test caught it."""
        around, error = session.surroundings, ending.error
        fault = None
        if error is not None and not around.faults:
            with contextlib.suppress(Fault):  # showing the error may need student code, which is then on record
                fault = _library_mismatch(error, session) or blame(error, around, self._may_blame(error, sitting))
        if around.faults:
            ending.earns_nothing = True
            return next((fault for fault in around.faults if fault.kind is Kind.ERROR), around.faults[0])
        if error is None and ending.skipped is not None:
            return Fault(Kind.SKIPPED, shorten(ending.skipped, 2000))
        if error is not None and fault is None:
            return Fault(Kind.WRONG, "The test could not use what your code gave it.")
        return fault

    def _may_blame(self, error: BaseException, sitting: Sitting) -> bool:
        files = (frame.f_code.co_filename for frame, _ in traceback.walk_tb(error.__traceback__))
        if not any(file.startswith(str(self._assignment.folder)) for file in files):  # it is the runner's, or ours
            return False
        if self._suite.source.is_on_gradescope:  # as under its own runner
            return True
        return self._suite.source.is_proven and (sitting.last_call is not None or not isinstance(error, OSError))

    def _finish(
        self, test: Test, ending: Ending, sitting: Sitting, fault: Fault | None, failure: Failure | None, printed: str
    ) -> TestRun:
        if ending.function is None:
            score, measures = (0 if failure else test.max_score), []
        else:
            score, failure = score_test(test, ending, failure, self._suite.scoring)
            measures = measures_of(ending.function)
        if failure and failure.kind is not Kind.ERROR and (hint := getattr(ending.function, "__hide_errors__", None)):
            failure, printed, fault, sitting.last_call = Failure(failure.kind, str(hint)), "", None, None
        if not failure and self._suite.has_independent_parts:
            printed = ""
        outcome = Outcome(
            test.id,
            test.name,
            score,
            test.max_score,
            test.hidden,
            test.visibility,
            failure,
            printed and shorten(printed, self._assignment.settings.limits.output_characters),
            sitting.exhibits,
            measures,
            test.number,
            test.tags,
        )
        calls, self._calls = self._calls, []
        gave_no_answer = fault is not None and fault.kind is not Kind.WRONG and not isinstance(ending.error, Wrong)
        return TestRun(test, outcome, fault if gave_no_answer else None, sitting.last_call, calls)

    @contextlib.contextmanager
    def _alarm(self, session: Session) -> Iterator[None]:
        """Ends a test that never does, such as one that draws from a student's endless generator."""

        def ring(*details: object) -> None:
            if (spared := session.student.take_seconds_on_large_values()) > _WORTH_SPARING_SECONDS:
                signal.setitimer(signal.ITIMER_VIRTUAL, spared, seconds)
                return
            self._code.budget.test_went_on(seconds)
            fault = Fault(Kind.TOO_SLOW, "The test went on and on with what your code gave it, and was stopped.")
            if not self._suite.source.is_proven:
                fault = Fault(Kind.ERROR, "The test's own code ran too long. Raise call_seconds, if it must.")
            session.surroundings.faults.append(fault)
            raise fault

        if not hasattr(signal, "setitimer") or threading.current_thread() is not threading.main_thread():
            yield
            return
        seconds = max(_MIN_OWN_SECONDS, _OWN_TIME_FACTOR * self._assignment.settings.limits.call_seconds)
        session.student.take_seconds_on_large_values()
        previous = signal.signal(signal.SIGVTALRM, ring)
        signal.setitimer(signal.ITIMER_VIRTUAL, seconds, seconds)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
            signal.signal(signal.SIGVTALRM, previous)


def _steps(tests: Sequence[Test]) -> Iterator[list[Test]]:
    """Each hand-written test alone, and neighbouring case lists together."""
    for (has_cases, *_), group in groupby(tests, lambda test: (test.cases is not None, test.part, test.hidden)):
        neighbours = list(group)
        yield from [neighbours] if has_cases else ([test] for test in neighbours)


def _library_mismatch(error: BaseException, session: Session) -> Fault | None:
    """A library that trips over a stand-in for one of its own objects says nothing about the student."""
    foreign = session.student.foreign_packages.intersection(session.surroundings.source.libraries)
    if not foreign or isinstance(error, Fault) or session.surroundings.fault_behind(error):
        return None
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    if isinstance(error, AssertionError):  # its verdict on copied values stands, whatever else the test has held
        frames = [frame for frame in frames if any(map(is_stand_in, frame.f_locals.values()))]
    packages = {str(frame.f_globals.get("__package__")) for frame in frames}
    tripped = foreign.intersection(package.partition(".")[0] for package in packages)
    return unsupported(f"giving {min(tripped)} an object of its own that student code made") if tripped else None


def _with_answers(calls: Sequence[Call], answers: Sequence[Packed]) -> list[tuple[Call, Any]]:
    return list(zip(calls, map(unpacked, answers), strict=False))


def _copy_of_call(made: MadeCall) -> Call:
    return Call(made.function, list(map(_copy, made.args)), {name: _copy(item) for name, item in made.kwargs.items()})


def _copy(value: Any) -> Any:
    """As plain data. None if it holds a stand-in, or cannot be copied without being used up."""
    try:
        return None if isinstance(value, Iterator) else wire.unpack(wire.pack(value))
    except Exception:
        return None
