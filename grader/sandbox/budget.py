"""How long the next call may take.

Every call gets the whole time limit, however many calls there are. Only a function that has hung or ended its process
is hurried, and then only once that has cost much time. So a hang loses the tests that raising would lose, and is cheap.
"""

import math
from collections import defaultdict
from dataclasses import dataclass, field

SHORT_SECONDS = 0.1  # for a function that keeps hanging
ROOM = 10  # such a function may still take so many times as long as its slowest answer
# A function that has never answered gets these shares of the limit, then SHORT_SECONDS, and at last no more calls.
_FIRST_TRIES = (1, 1, 0.25, 0.25)
_MAX_TRIES = 16
_LAST_RESORT = 1.6  # times `for_hangs`, after which no function that has hung is called


@dataclass
class _Record:
    slowest: float | None = None  # of its answers
    losses: int = 0  # of the process


@dataclass
class Budget:
    per_call: float  # CPU seconds
    for_hangs: float = math.inf  # CPU seconds that may go on hangs and on starting again, before any call is hurried
    total: float = math.inf  # CPU seconds left for all calls together. Only diagnosis, which earns no points, has this.
    hurried: bool = False  # whether a process that is started for these calls leaves out slow demo code
    used: float = 0  # seconds so far, at work or asleep
    _lost: float = 0
    _last_to_answer: str = ""
    _records: dict[str, _Record] = field(default_factory=lambda: defaultdict(_Record))

    @property
    def spent(self) -> bool:
        return self.total <= 0

    def limit(self, function: str) -> float:
        """The CPU seconds for the next call of a function, or 0 if it is not to be called."""
        record = self._records[function]
        if self.spent:
            return 0
        if not record.losses:
            return self.per_call
        if self._lost >= _LAST_RESORT * self.for_hangs:
            return 0
        if record.slowest is not None:
            is_affordable = self._lost + self.per_call <= self.for_hangs
            return self.per_call if is_affordable else self._short(ROOM * record.slowest)
        if record.losses < len(_FIRST_TRIES):
            return self._short(self.per_call * _FIRST_TRIES[record.losses])
        return self._short(0) if record.losses < _MAX_TRIES else 0

    @property
    def slowest(self) -> float:
        """The CPU seconds of the slowest answer so far."""
        return max((record.slowest or 0 for record in self._records.values()), default=0)

    def answered(self, function: str, seconds: float, asleep: float = 0, before: float = 0) -> None:
        """The call returned or raised. `before` is what a generator's earlier items took."""
        record = self._records[function]
        record.slowest = max(record.slowest or 0, before + seconds)
        self.total -= seconds + asleep
        self.used += seconds + asleep
        self._last_to_answer = function

    def test_went_on(self, seconds: float) -> None:
        """A test was stopped while it kept asking for more, as of an endless generator. That counts as a hang."""
        self.lost_process(self._last_to_answer, seconds, hung=True)

    def lost_process(self, function: str, seconds: float, hung: bool) -> None:
        """The call hung or crashed. `seconds` includes the time that loading the code again will take."""
        record = self._records[function]
        record.losses += 1
        if not hung:  # a crash is as quick an answer as an exception is
            record.slowest = record.slowest or 0
        self._lost += seconds
        self.used += seconds
        self.total -= seconds

    def slower_than(self, seconds: float) -> dict[str, float]:
        """The functions that took longer than this for an answer, each with its slowest."""
        return {name: record.slowest or 0 for name, record in self._records.items() if (record.slowest or 0) > seconds}

    def _short(self, seconds: float) -> float:
        return min(self.per_call, max(seconds, SHORT_SECONDS))
