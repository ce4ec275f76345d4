"""The cap on attempts, counted over the 24 hours before a submission was made, so that a regrade changes nothing."""

import json
import math
import re
from dataclasses import dataclass
from datetime import datetime, timedelta, timezone
from pathlib import Path
from typing import Any

from grader.report.results_json import FORMATS, Json
from grader.report.wording import counted

DAY = timedelta(days=1)
UNCOUNTED = "uncounted_attempts"  # in extra_data: only the latest results come back, so each run hands the list on


@dataclass(frozen=True)
class Attempts:
    limit: int
    now: datetime
    used: list[datetime]  # oldest first
    uncounted: list[str]
    latest: Json  # the metadata's entry for the last submission that has marks

    @classmethod
    def read(cls, metadata: Path, limit: int) -> "Attempts":
        fields = json.loads(metadata.read_bytes())
        now = _time(fields["created_at"])
        entries = sorted(fields.get("previous_submissions") or [], key=_submitted)
        today = [entry for entry in entries if now - DAY < _submitted(entry) < now]
        uncounted = {time for entry in entries for time in _extra_data(entry).get(UNCOUNTED) or ()}
        uncounted |= {
            entry["submission_time"]
            for entry in today
            if entry.get("autograder_error") or _extra_data(entry).get("status") in ("error", "rejected")
        }
        uncounted &= {entry["submission_time"] for entry in today}
        used = [_submitted(entry) for entry in today if entry["submission_time"] not in uncounted]
        marked = [entry for entry in today if entry["submission_time"] not in uncounted or _results(entry).get("tests")]
        return cls(limit, now, used, sorted(uncounted), marked[-1] if marked else {})

    @property
    def exhausted(self) -> bool:
        return len(self.used) >= self.limit

    def noted(self, results: Json) -> Json:
        """The results, with how many attempts are left."""
        extra_data = results["extra_data"] | {UNCOUNTED: self.uncounted}
        if self.exhausted:
            return results | {"extra_data": extra_data}
        used = len(self.used) + (extra_data["status"] == "graded")
        line = f"You have used {used} of your {counted(self.limit, 'attempt')} in 24 hours."
        return results | {"extra_data": extra_data, "output": f"{results['output']}\n\n{line}"}

    def refusal(self) -> Json:
        """Gradescope counts the newest submission, so this one carries the marks of the one before."""
        free_at = (self.used[-self.limit] + DAY + timedelta(seconds=59)).astimezone(self.now.tzinfo)
        output = (
            f"This upload was not graded: you have used your {counted(self.limit, 'attempt')} in 24 hours.\n"
            f"Upload it again from {free_at:%Y-%m-%d %H:%M %Z}. Until then, your last graded attempt's marks stand.\n"
            "The kit's check runs the public tests as often as you like."
        )
        earlier = _results(self.latest)
        kept = {key: earlier[key] for key in ("tests", "leaderboard") if earlier.get(key)}
        if "tests" not in kept:  # the total tells of hidden tests, so it waits with them
            test = {"name": "Your last graded attempt", "score": _score(self.latest), "visibility": "after_published"}
            kept["tests"] = [test]
        extra_data = {"status": "rejected", "parts": {}, "unmarked": [], "diagnoses": []}
        return {"output": output, **FORMATS, **kept, "extra_data": extra_data}


def _results(entry: Json) -> Json:
    return entry.get("results") or {}


def _extra_data(entry: Json) -> Json:
    return _results(entry).get("extra_data") or {}


def _score(entry: Json) -> float:
    score = float(entry.get("score") or 0)
    return score if math.isfinite(score) else 0


def _submitted(entry: Json) -> datetime:
    return _time(entry["submission_time"])


def _time(text: Any) -> datetime:
    """Python 3.10 reads neither a final Z nor most fractions of a second."""
    text = re.sub(r"\.(\d+)", lambda fraction: f".{fraction[1][:6]:0<6}", text.replace("Z", "+00:00"))
    time = datetime.fromisoformat(text)
    return time if time.tzinfo else time.replace(tzinfo=timezone.utc)
