"""Where a run finds earlier results and puts new ones: an output folder, or the gradebook."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from grader.result import Result
from grader.submission import Submission


class Stored(NamedTuple):
    key: str | None  # what it was graded under; None if it is never to be reused
    result: bytes


class ResultStore(ABC):
    @abstractmethod
    def earlier(self, submission: Submission) -> Stored | None:
        """The last result for it, which may be out of date."""

    @abstractmethod
    def keep(self, submission: Submission, stored: Stored) -> None:
        """Takes its result, which is new or else the earlier one."""

    def prepare(self) -> None:  # noqa: B027
        """Is called once, before any judge is forked."""

    def claim(self, submission: Submission) -> None:  # noqa: B027
        """Is called before it is graded."""

    def publish(self, submission: Submission, result: Result) -> None:  # noqa: B027
        """Is called in the judge's own process, so what it does is done in parallel."""
