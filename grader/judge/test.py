"""The one record of a test, and what the judge needs of any kind of suite."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from typing import Any, Protocol

from grader.boundary.session import Session
from grader.boundary.source import SuiteSource
from grader.course.assignment import Portion
from grader.result import Visibility
from grader.submission import Submission
from grader.suite.case import Case


@dataclass(eq=False)
class Test:
    __test__ = False  # for pytest, which would collect it by its name

    id: str
    file: str
    part: str
    portion: Portion
    name: str
    visibility: Visibility
    weight: float
    max_score: float = 0
    cases: list[Case] | None = None  # if checking these is all that it does, its code need not run
    number: str | None = None
    tags: list[str] = field(default_factory=list)
    model_may_fail: bool | None = False  # None if nobody knows what an adopted suite's solution once passed

    @property
    def hidden(self) -> bool:
        return self.portion == "hidden" or self.visibility != "visible"


@dataclass
class Ending:
    """How a test's code ended."""

    function: Any = None  # on which gradescope-utils' decorators leave a score
    error: BaseException | None = None
    skipped: str | None = None  # the reason
    compared: tuple[Any, Any] | None = None  # the two sides of the `==` that failed
    earns_nothing: bool = False  # whatever score it has set


@dataclass(frozen=True)
class Scoring:
    """The few ways in which runners turn the same ending into different points."""

    default_weight: float = 1
    weighs_leaderboards: bool = True  # whether a leaderboard test keeps a weight that it is given
    failure_voids_score: bool = True  # whether a score from `set_score` is lost if the test goes on to fail
    decimals: int = 2  # of a part's score


class Driver(Protocol):
    """Runs tests within one session."""

    def leave_for(self, test: Test | None) -> None:
        """Tears down whatever this test does not share with the one before."""

    def run(self, test: Test) -> Ending: ...


class Suite(Protocol):
    """A homework's tests, ready for any number of submissions."""

    tests: list[Test]  # in the suite's own order
    scoring: Scoring
    has_independent_parts: bool  # or else its tests may build on one another, across parts

    @property
    def source(self) -> SuiteSource: ...

    def arrange(self, submission: Submission) -> tuple[Submission, list[str]]:
        """The submission as the suite expects it, and the modules to load before any test."""

    def driver(self, session: Session, tests: Sequence[Test]) -> AbstractContextManager[Driver]: ...

    def is_pristine(self) -> bool:
        """Whether running tests has left nothing in this process that the next submission could meet."""
