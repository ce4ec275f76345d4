"""Which of the student's lines a call runs. Lines that only a failing input reaches are a lead to its cause."""

import contextlib
import sys
from collections.abc import Callable
from types import FrameType
from typing import Any

MAX_LINES = 2_000


def lines_run(action: Callable[[], object], own_name: Callable[[str], str | None]) -> list[list[Any]]:
    """[file, line] for each line, whether or not the action raises. `own_name` names the student's files only."""
    lines: set[tuple[str, int]] = set()

    def trace(frame: FrameType, event: str, argument: object) -> Any:
        file = own_name(frame.f_code.co_filename)
        if file and event == "line":
            lines.add((file, frame.f_lineno))
        return trace if file else None

    sys.settrace(trace)
    try:
        with contextlib.suppress(BaseException):
            action()
    finally:
        sys.settrace(None)
    return [list(line) for line in sorted(lines)[:MAX_LINES]]
