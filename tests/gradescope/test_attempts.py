import json
from datetime import datetime, timedelta, timezone
from random import Random

import pytest

from grader.gradescope.runner.attempts import Attempts

START = datetime(2031, 3, 4, tzinfo=timezone(timedelta(hours=-8)))


@pytest.fixture
def attempts(tmp_path):
    def attempts(now, previous, limit):
        metadata = {"created_at": now.isoformat(), "previous_submissions": previous}
        (tmp_path / "metadata.json").write_text(json.dumps(metadata))
        return Attempts.read(tmp_path / "metadata.json", limit)

    return attempts


@pytest.mark.parametrize("seed", range(10))
def test_only_graded_attempts_of_the_last_day_count(attempts, seed):
    """The platform hands back only the latest results, in a list of any order."""
    rng, now, previous, graded = Random(seed), START, [], []
    for number in range(60):
        now += timedelta(hours=rng.choice([0.1, 1, 3, 12]))
        found = attempts(now, rng.sample(previous, len(previous)), 3)
        assert found.exhausted == (sum(now - time < timedelta(days=1) for time, _ in graded) >= 3)
        status = rng.choice(["graded", "graded", "error", "rejected"])
        results = {"output": "", "tests": [{"score": number}], "extra_data": {"status": status}}
        if found.exhausted:
            results = found.refusal()
            assert results["tests"] == [{"score": graded[-1][1]}]
        elif status == "graded":
            graded.append((now, number))
        previous = [{"submission_time": entry["submission_time"], "results": None} for entry in previous]
        previous.append({"submission_time": now.isoformat(), "results": found.noted(results)})


def test_the_platforms_errors_and_later_uploads_do_not_count(attempts):
    previous = [
        {"submission_time": (START - timedelta(hours=1)).isoformat(), "autograder_error": True},
        {"submission_time": (START + timedelta(hours=1)).isoformat()},
    ]
    assert not attempts(START, previous, 1).exhausted


def test_without_the_last_results_their_score_is_kept_and_held_back(attempts):
    previous = [{"submission_time": (START - timedelta(hours=1)).isoformat(), "score": "7.5", "results": {}}]
    previous.append(
        {"submission_time": (START - timedelta(minutes=1)).isoformat(), "score": 0, "autograder_error": True}
    )
    [test] = attempts(START, previous, 1).refusal()["tests"]
    assert (test["score"], test["visibility"]) == (7.5, "after_published")
