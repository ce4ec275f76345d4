import json
from datetime import datetime, timedelta, timezone
from random import Random

import pytest

from grader.gradescope.runner.attempts import Attempts
from grader.gradescope.runner.earlier import History, our_failure

START = datetime(2031, 3, 4, tzinfo=timezone(timedelta(hours=-8)))


@pytest.fixture
def history(tmp_path):
    def history(now, previous):
        metadata = {"created_at": now.isoformat(), "previous_submissions": previous}
        (tmp_path / "submission_metadata.json").write_text(json.dumps(metadata))
        return History.read(tmp_path)

    return history


@pytest.fixture
def attempts(history):
    return lambda now, previous, limit: Attempts(history(now, previous), limit)


def results_of(scores, status):
    tests = [{"name": f"{part}: t", "score": score, "tags": None} for part, score in scores.items()]
    extra_data = {"status": status, "parts": dict.fromkeys(scores, {})}
    return {"output": "", "tests": tests, "leaderboard": [], "extra_data": extra_data}


def total(results):
    return results.get("score", sum(test["score"] for test in results["tests"]))


@pytest.mark.parametrize("seed", range(10))
def test_only_graded_attempts_of_the_last_day_count_and_no_failure_lowers_a_score(history, seed, tmp_path):
    """The platform hands back only the latest results, in a list of any order."""
    (tmp_path / "failed.json").write_text(json.dumps(results_of({}, "error") | {"score": 0}))
    (tmp_path / "autograder.json").write_text(json.dumps({"parts": ["a", "b", "c"]}))
    rng, now, previous, graded, standing = Random(seed), START, [], [], 0
    for _ in range(80):
        now += timedelta(hours=rng.choice([0.1, 1, 3, 12]))
        known = history(now, rng.sample(previous, len(previous)))
        found = Attempts(known, 3)
        assert found.exhausted == (sum(now - time < timedelta(days=1) for time in graded) >= 3)
        scores = {part: rng.randrange(11) for part in "abc"}
        if found.exhausted:
            results = found.refusal("abc")
            assert total(results) == standing
        elif rng.random() < 0.4:
            finished = dict(list(scores.items())[: rng.randrange(3)])
            results = our_failure(tmp_path, known, results_of(finished, "graded") if finished else None)
            assert max(standing, sum(finished.values())) <= total(results) <= 30
            assert results["extra_data"]["status"] == "error"
        else:
            results = results_of(scores, "graded")
            graded.append(now)
        standing = total(results)
        previous = [entry | {"results": None} for entry in previous]
        previous.append({"submission_time": now.isoformat(), "score": str(standing), "results": found.noted(results)})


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
    [test] = attempts(START, previous, 1).refusal(["a"])["tests"]
    assert (test["score"], test["visibility"]) == (7.5, "after_published")
