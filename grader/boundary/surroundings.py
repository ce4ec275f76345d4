"""What all of a session's student processes share with the test under way: its folder, patches and failures."""

import builtins
import contextlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from grader.boundary.patches import Replacements, patched
from grader.boundary.source import SuiteSource
from grader.boundary.workspace import Workspace
from grader.result import Kind
from grader.sandbox import wire
from grader.sandbox.process import Fault


@dataclass(slots=True, eq=False)
class MadeCall:
    """One call of student code by a test."""

    function: str  # such as "tokenize", or "Model.prob"
    owner: Any  # the object whose method it is
    args: Any
    kwargs: dict[str, Any]
    answer: Any = None


class Surroundings:
    def __init__(self, source: SuiteSource, workspace: Workspace) -> None:
        self.source = source
        self.workspace = workspace
        self.replacements = Replacements(source)
        self.reseeds = not source.is_on_gradescope  # under its own runner, random numbers run on from test to test
        self.is_judges_turn = False
        self.faults: list[Fault] = []  # of the test under way, which cannot undo them by catching them
        self.on_call: Callable[[MadeCall], None] = lambda call: None
        self._raised: dict[int, tuple[BaseException, Fault]] = {}

    def judges_turn(self) -> "_JudgesTurn":
        """A context in which the test's patches are undone, and the guards on it are off."""
        return _JudgesTurn(self)

    def note_call(self, function: str, owner: Any, args: Any, kwargs: dict[str, Any]) -> MadeCall:
        call = MadeCall(function, owner, args, kwargs)
        self.on_call(call)
        return call

    def fail(self, fault: Fault) -> Fault:
        if fault.kind is Kind.ERROR or not self.source.catches_faults:
            self.faults.append(fault)
        return fault

    def as_raised(self, error: BaseException, fault: Fault) -> BaseException:
        """What a test gets in place of an exception of student code."""
        if self.source.catches_faults and not isinstance(error, StopIteration):
            error = catchable(fault, error)
        self._raised[id(error)] = error, fault
        return error

    def fault_behind(self, error: BaseException) -> Fault | None:
        """If student code raised this exception: where, and with what message."""
        return self._raised.get(id(error), (error, None))[1]


class _JudgesTurn:
    """A class, since this is entered on every call, and a generator's context manager is slow."""

    def __init__(self, surroundings: Surroundings) -> None:
        self._around = surroundings

    def __enter__(self) -> None:
        around = self._around
        self._was_already, around.is_judges_turn = around.is_judges_turn, True
        undone = around.replacements.undone()
        self._undoing = patched(undone) if undone else None
        if self._undoing:
            self._undoing.__enter__()

    def __exit__(self, *exception: Any) -> None:
        if self._undoing:
            self._undoing.__exit__(None, None, None)
        self._around.is_judges_turn = self._was_already


def catchable(fault: Fault, error: BaseException) -> Fault:
    """The fault, made an instance of the student's built-in exception, so that `pytest.raises(ValueError)` sees it."""
    base = getattr(builtins, wire.builtin_class(error), None)
    if isinstance(base, type) and issubclass(base, Exception):
        with contextlib.suppress(TypeError):
            both: type[Fault] = type(base.__name__, (Fault, base), {"__str__": lambda self: str(error)})
            return both(fault.kind, fault.message, fault.frames, fault.exception, fault.values)
    return fault
