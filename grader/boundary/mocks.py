"""The mocks that a test lends to student code."""

import contextlib
import sys
from collections.abc import Callable, Iterator
from types import FunctionType
from typing import Any

_CALLED_THROUGH = ("_mock_wraps", "side_effect")


def is_mock(value: Any) -> bool:
    mock = sys.modules.get("unittest.mock")
    return mock is not None and issubclass(type(value), mock.NonCallableMock)


@contextlib.contextmanager
def spying_on(lent: Any, substitute: Callable[[Any], Any]) -> Iterator[None]:
    """For a while, `Mock(wraps=open)` calls through to `substitute(open)`. It records each call as ever."""
    mock = vars(lent).get("mock") if type(lent) is FunctionType else lent  # autospec makes a function
    originals = {name: getattr(mock, name) for name in _CALLED_THROUGH} if is_mock(mock) else {}
    changed = {name: new for name, old in originals.items() if (new := substitute(old)) is not old}
    try:
        for name, new in changed.items():
            setattr(mock, name, new)
        yield
    finally:
        for name in changed:
            setattr(mock, name, originals[name])
