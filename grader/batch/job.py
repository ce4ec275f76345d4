"""What goes to a judge, here or on a cluster, and what comes back."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from grader.result import Result, Status
from grader.submission import Submission


class Job(NamedTuple):
    submission: Submission
    earlier: bytes = b""  # a stored result
    current_parts: Sequence[str] = ()  # those of it that need not be run again


class Graded(NamedTuple):
    id: str
    status: Status
    result: bytes
    reads: Sequence[str] = ()  # the files that the suite read


Publish = Callable[[Submission, Result], None]
