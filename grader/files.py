"""Writing files so that none of the user's is lost, and no reader or crash ever sees half of one."""

import os
from pathlib import Path

from grader.errors import UserError

PARTIAL_SUFFIX = ".grader-partial"


def refuse_to_replace(path: Path, *, ours: bool = False, advice: str = "Move it, or choose another name.") -> None:
    """Stops a command that would write over something. What is `ours` we wrote, and nobody has changed since."""
    if path.exists() and not ours:
        raise UserError(f"{path} exists, and what it holds would be lost. {advice}")


def write_atomically(path: Path, content: str | bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{os.getpid()}{PARTIAL_SUFFIX}")
    try:
        partial.write_bytes(content.encode(errors="backslashreplace") if isinstance(content, str) else content)
        partial.replace(path)
    except BaseException as error:
        partial.unlink(missing_ok=True)
        if isinstance(error, OSError) and error.errno and not error.filename:  # a full disk names no file
            error.filename = str(path)
        raise
