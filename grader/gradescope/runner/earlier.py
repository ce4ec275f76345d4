"""A student's earlier attempts, and results that keep their marks: Gradescope counts the newest upload, even one
that we failed to grade.

`python3 earlier.py SOURCE ROOT` writes such results before grading starts. It imports nothing of the engine's, so
that they stand whatever else is broken.
"""

import json
import math
import re
import sys
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime, timezone
from pathlib import Path
from typing import Any

Json = dict[str, Any]

UNCOUNTED = "uncounted_attempts"  # in extra_data: only the latest results come back, so each run hands the list on
KEPT = "Marks kept from your earlier attempt"


@dataclass(frozen=True)
class Attempt:
    stamp: str  # its time, as Gradescope wrote it
    time: datetime
    was_graded: bool  # unlike one that was refused, or on which the grader failed
    score: float
    # Gradescope hands these back only for the latest attempt.
    tests: list[Json]
    leaderboard: dict[str, Json]
    parts: Json

    @classmethod
    def of(cls, entry: Json, uncounted: Collection[str]) -> "Attempt":
        stamp, results = entry["submission_time"], entry.get("results") or {}
        failed = entry.get("autograder_error") or _extra(results).get("status") in ("error", "rejected")
        tests = [_without_nulls(test) for test in results.get("tests") or ()]
        tests = [test | {"score": _number(test["score"])} for test in tests if "score" in test]
        total = _sum(tests) if results.get("score") is None else _number(results["score"])
        return cls(
            stamp,
            _time(stamp),
            was_graded=not failed and stamp not in uncounted,
            score=max(_number(entry.get("score")), total),
            tests=tests,
            leaderboard=_leaderboard(results),
            parts=dict(_extra(results).get("parts") or {}),
        )


@dataclass(frozen=True)
class History:
    now: datetime  # when this upload was made, which a regrade does not change
    attempts: list[Attempt]  # those before it, oldest first

    @classmethod
    def read(cls, root: Path) -> "History":
        """Empty if Gradescope's file cannot be read, which is no reason to leave work ungraded."""
        try:
            return cls._of(json.loads((root / "submission_metadata.json").read_bytes()))
        except Exception as error:
            print(f"Earlier attempts are not known: cannot read submission_metadata.json ({error!r}).", file=sys.stderr)
            return cls(datetime.now(timezone.utc), [])

    @classmethod
    def _of(cls, metadata: Json) -> "History":
        now = _time(metadata["created_at"]) if "created_at" in metadata else datetime.max.replace(tzinfo=timezone.utc)
        entries = metadata.get("previous_submissions") or []
        uncounted = {stamp for entry in entries for stamp in _extra(entry.get("results")).get(UNCOUNTED) or ()}
        attempts = sorted((Attempt.of(entry, uncounted) for entry in entries), key=lambda attempt: attempt.time)
        return cls(now, [attempt for attempt in attempts if attempt.time < now])

    def keeping_marks(self, results: Json, unfinished: Collection[str]) -> Json:
        """The results, with the earlier tests of the parts that they lack, and never a lower total than before."""
        standing = self._since_last_graded()
        tests, leaderboard, parts = list(results["tests"]), _leaderboard(results), results["extra_data"]["parts"]
        if earlier := next((attempt for attempt in reversed(standing) if attempt.tests), None):
            prefixes = tuple(f"{part}: " for part in unfinished)
            tests += [test for test in earlier.tests if str(test.get("name")).startswith(prefixes)]
            leaderboard = earlier.leaderboard | leaderboard
            parts = {part: score for part, score in earlier.parts.items() if part in unfinished} | parts
        before = max((attempt.score for attempt in standing), default=0)
        if (shortfall := round(before - _sum(tests), 2)) > 0:
            # It tells of hidden tests, so it waits with them.
            tests.append({"name": KEPT, "score": shortfall, "visibility": "after_published"})
        if not tests:
            return results
        extra_data = results["extra_data"] | {"parts": parts}
        kept = results | {"tests": tests, "leaderboard": list(leaderboard.values()), "extra_data": extra_data}
        kept.pop("score", None)  # Gradescope adds up the tests
        return kept

    def _since_last_graded(self) -> list[Attempt]:
        graded = [index for index, attempt in enumerate(self.attempts) if attempt.was_graded]
        return self.attempts[max(graded, default=0) :]


def our_failure(source: Path, history: History, finished: Json | None = None) -> Json:
    """The results of a run that failed. `finished` has the results of the parts that were graded by then."""
    results: Json = json.loads((source / "failed.json").read_bytes())
    parts: Sequence[str] = json.loads((source / "autograder.json").read_bytes())["parts"]
    if finished:
        results |= {key: finished[key] for key in ("tests", "leaderboard")}
        results["extra_data"] = finished["extra_data"] | {"status": "error"}
    graded = list(results["extra_data"]["parts"])
    if graded:
        results["output"] += f"\nThese parts were graded: {', '.join(graded)}."
    if history.attempts:
        results["output"] += "\nThe marks of your earlier attempt are kept, so this has not lowered your score."
    return history.keeping_marks(results, [part for part in parts if part not in graded])


def _sum(tests: list[Json]) -> float:
    return round(math.fsum(test["score"] for test in tests), 2)


def _leaderboard(results: Json) -> dict[str, Json]:
    return {measure["name"]: _without_nulls(measure) for measure in results.get("leaderboard") or ()}


def _without_nulls(fields: Json) -> Json:
    """Gradescope hands results back with null for each key that was not set."""
    return {key: value for key, value in fields.items() if value is not None}


def _extra(results: Json | None) -> Json:
    return (results or {}).get("extra_data") or {}


def _number(value: Any) -> float:
    number = float(value or 0)
    return number if math.isfinite(number) else 0


def _time(text: str) -> datetime:
    """Python 3.10 reads neither a final Z nor most fractions of a second."""
    text = re.sub(r"\.(\d+)", lambda fraction: f".{fraction[1][:6]:0<6}", text.replace("Z", "+00:00"))
    time = datetime.fromisoformat(text)
    return time if time.tzinfo else time.replace(tzinfo=timezone.utc)


if __name__ == "__main__":
    source_folder, root_folder = map(Path, sys.argv[1:])
    failure = our_failure(source_folder, History.read(root_folder))
    (root_folder / "results/results.json").write_text(json.dumps(failure))
