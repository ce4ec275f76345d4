"""What to show of a failed test: the call that went wrong, and both values."""

import traceback
from typing import Any

from grader.boundary.surroundings import MadeCall
from grader.judge.test import Ending
from grader.result import Failure, Kind
from grader.sandbox.process import Fault
from grader.suite.case import ABSENT, Wrong
from grader.suite.student import Call, Code, Sitting
from grader.suite.values import shown
from grader.text import shorten

# The assertions of unittest and numpy, with their names for the two values.
_COMPARING = dict.fromkeys(["assertEqual", "assertAlmostEqual", "assertCountEqual"], ("first", "second"))
_COMPARING |= {"assertListEqual": ("list1", "list2"), "assertDictEqual": ("d1", "d2")}
_COMPARING |= dict.fromkeys(["assert_allclose", "assert_array_equal", "assert_almost_equal"], ("actual", "desired"))


def describe(fault: Fault, ending: Ending, sitting: Sitting, code: Code) -> Failure:
    """`fault` says whose failure it is, and of what kind."""
    error = ending.error
    if fault.kind is Kind.SKIPPED:
        return Failure(Kind.SKIPPED, fault.message)
    if fault.kind is not Kind.WRONG or not isinstance(error, AssertionError):
        expected = shown(sitting.expected[0]) if sitting.expected else None
        call = _call_text(sitting, error)
        return Failure(fault.kind, fault.message, call, expected=expected, traceback=code.traceback(fault))
    message, got, expected = _comparison(fault.message, error, ending, sitting)
    if not isinstance(error, Wrong) and _maker(sitting, expected) and not _maker(sitting, got):
        got, expected = expected, got
    call = str(error.call) if isinstance(error, Wrong) and error.call else _call_text(sitting, error, got)
    got, expected = (None if value is ABSENT else shown(value) for value in (got, expected))
    return Failure(Kind.WRONG, message, call, got, expected)


def _comparison(message: str, error: AssertionError, ending: Ending, sitting: Sitting) -> tuple[str, Any, Any]:
    """The message, and the two values that differed."""
    if isinstance(error, Wrong):
        return message, error.got, error.expected
    pair = ending.compared or (sitting.compared if "same(" in message else None)
    if pair:
        return message.partition("assert ")[0].strip() or "The answer is not the expected one.", *pair
    for frame, _ in traceback.walk_tb(error.__traceback__):
        names = _COMPARING.get(frame.f_code.co_name, ())
        if names and all(name in frame.f_locals for name in names):
            return message, frame.f_locals[names[0]], frame.f_locals[names[1]]
    return "\n".join(message.splitlines()[:2]) if "\n +" in message else message, ABSENT, ABSENT


def _maker(sitting: Sitting, value: Any) -> MadeCall | None:
    """The latest call that gave this very value."""
    return next((made for made in reversed(sitting.calls) if made.answer is value), None)


def _call_text(sitting: Sitting, error: BaseException | None, got: Any = ABSENT) -> str:
    if sitting.last_call is None:
        return ""
    latest = sitting.calls[-1] if sitting.calls else None
    if latest is None or sitting.last_call.args is not latest.args:  # a case, or a call that the test has named
        return shorten(str(sitting.last_call), 1500)
    made = _maker(sitting, got) or latest
    name = made.function
    if made.owner is not None and (variable := _variable_for(made.owner, error)):
        name = f"{variable}.{name.rpartition('.')[2]}"
    return shorten(str(Call(name, made.args, made.kwargs)), 1500)


def _variable_for(owner: Any, error: BaseException | None) -> str | None:
    """What the test itself calls an object."""
    for frame, _ in traceback.walk_tb(error.__traceback__ if error else None):
        if not str(frame.f_globals.get("__name__")).startswith(("grader.", "_pytest", "pluggy", "unittest")):
            for name, value in frame.f_locals.items():
                if value is owner and name.isidentifier():
                    return name
    return None
