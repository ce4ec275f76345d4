"""The cap on attempts, counted over the 24 hours before an upload was made, so that a regrade changes nothing."""

from collections.abc import Collection
from datetime import timedelta

from grader.gradescope.runner.earlier import UNCOUNTED, History, Json
from grader.report.results_json import FORMATS
from grader.report.wording import counted

DAY = timedelta(days=1)


class Attempts:
    def __init__(self, history: History, limit: int) -> None:
        self._history, self._limit = history, limit
        today = [attempt for attempt in history.attempts if history.now - attempt.time < DAY]
        self._used = [attempt.time for attempt in today if attempt.was_graded]
        self._uncounted = [attempt.stamp for attempt in today if not attempt.was_graded]
        self.exhausted = len(self._used) >= limit

    def noted(self, results: Json) -> Json:
        """The results, with how many attempts are left."""
        extra_data = results["extra_data"] | {UNCOUNTED: self._uncounted}
        if self.exhausted:
            return results | {"extra_data": extra_data}
        used = len(self._used) + (extra_data["status"] == "graded")
        line = f"You have used {used} of your {counted(self._limit, 'attempt')} in 24 hours."
        return results | {"extra_data": extra_data, "output": f"{results['output']}\n\n{line}"}

    def refusal(self, parts: Collection[str]) -> Json:
        """The results of an upload past the cap."""
        free_at = (self._used[-self._limit] + DAY + timedelta(seconds=59)).astimezone(self._history.now.tzinfo)
        output = (
            f"This upload was not graded: you have used your {counted(self._limit, 'attempt')} in 24 hours.\n"
            f"Upload it again from {free_at:%Y-%m-%d %H:%M %Z}. Until then, your last graded attempt's marks stand.\n"
            "The kit's check runs the public tests as often as you like."
        )
        extra_data = {"status": "rejected", "parts": {}, "unmarked": [], "diagnoses": []}
        results = {"score": 0, "output": output, **FORMATS, "tests": [], "extra_data": extra_data}
        return self._history.keeping_marks(results, parts)
