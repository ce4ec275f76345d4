import json
import math
import random
from dataclasses import replace

import pytest

from grader.report.results_json import results_json
from grader.result import Diagnosis, Failure, Kind, Measure, PartResult

both_ways = pytest.mark.parametrize("resubmittable", [False, True])


def before_publishing(document):
    return document | {"tests": [test for test in document["tests"] if test.get("visibility", "visible") == "visible"]}


def test_it_has_the_score_the_parts_and_the_diagnoses(build):
    document = results_json(build.varied())
    extra = document["extra_data"]
    assert (document["score"], document["output_format"], extra["status"]) == (24, "text", "graded")
    assert extra["parts"]["tokenize"] == {"score": 9, "max_score": 16}
    assert list(extra["parts"]) == ["tokenize", "counts", "stem", "chinese"] and extra["unmarked"] == ["writeup"]
    [diagnosis] = extra["diagnoses"]
    wanted = {"part": "tokenize", "id": "splits-prices", "input": "tokenize('$4.30')", "got": "['$', '4.30']"}
    assert wanted.items() <= diagnosis.items()
    assert all(diagnosis[key] in document["output"] for key in ("message", "hint", "input", "got", "expected"))
    assert document["leaderboard"] == [{"name": "F1", "value": 0.9, "order": "desc"}]


@both_ways
def test_every_test_has_a_score_as_gradescopes_specification_asks(build, resubmittable):
    document = results_json(build.varied(), resubmittable=resubmittable)
    assert all(0 <= test["score"] <= test["max_score"] for test in document["tests"])
    assert "writeup: not marked yet" in document["output"]


@both_ways
def test_no_hidden_data_is_in_it(build, resubmittable):
    assert build.SECRET not in json.dumps(results_json(build.varied(), resubmittable=resubmittable))


@both_ways
def test_a_test_that_is_never_shown_counts_but_says_nothing(build, resubmittable):
    quiet = build.test(build.SECRET, worth=3, visibility="hidden", printed=build.SECRET, tags=[build.SECRET])
    document = results_json(build.result(build.part("web", [quiet])), resubmittable=resubmittable)
    assert [(test["score"], test["visibility"]) for test in document["tests"]] == [(3, "hidden")]
    assert build.SECRET not in json.dumps(document)


@pytest.mark.parametrize(("resubmittable", "round_parts"), [(False, False), (False, True), (True, True)])
def test_rounded_scores_add_up(build, resubmittable, round_parts):
    rng = random.Random(3)
    for _ in range(200):
        parts = [PartResult("writeup", "Essay", None if resubmittable else 7.5, 10, written=True)]
        for name in "abc":
            count = rng.randrange(1, 20)
            tests = [
                build.test(str(n), rng.choice([None, Failure(Kind.WRONG)]), 10 / count, hidden=rng.random() < 0.5)
                for n in range(count)
            ]
            part = build.part(name, tests)
            parts.append(part if round_parts else replace(part, score=sum(test.score for test in tests)))
        result = build.result(*parts)
        document = results_json(result, resubmittable=resubmittable)
        assert round(sum(test["score"] for test in document["tests"]), 2) == result.score
        for test in document["tests"][1:]:
            assert test["score"] == (test["max_score"] if test["status"] == "passed" else 0)
        if not resubmittable:
            assert round(sum(part["score"] for part in document["extra_data"]["parts"].values()), 2) == result.score


def test_nothing_that_a_resubmitter_sees_depends_on_a_hidden_outcome(build):
    def result(rng):
        parts = []
        for name, failure in [("right", None), ("wrong", Failure(Kind.WRONG))]:
            tests = [
                build.hidden("unseen", rng.random() < 0.5, 10 / 7),
                build.test("later", rng.choice([None, Failure(Kind.CRASHED)]), 10 / 7, visibility="after_due_date"),
                build.test("never", rng.choice([None, Failure(Kind.WRONG)]), 10 / 7, visibility="hidden"),
                build.test("open", worth=10 / 7),
                build.test("open too", failure, 30 / 7),
            ]
            diagnoses = [Diagnosis("slip", f"A slip in {name}.")] if any(test.failure for test in tests) else []
            parts.append(replace(build.part(name, tests, diagnoses=diagnoses), score=sum(t.score for t in tests)))
        return build.result(*parts)

    documents = [results_json(result(random.Random(seed)), resubmittable=True) for seed in range(100)]
    [seen] = {json.dumps(before_publishing(document)) for document in documents}
    assert "A slip in wrong." in seen and "A slip in right." not in seen
    assert any("A slip in right." in json.dumps(document) for document in documents)


@both_ways
def test_any_text_gives_valid_json_within_the_limits(build, resubmittable):
    document = results_json(build.saying("\x00\ud800\x1b</w>" * 30_000), resubmittable=resubmittable)
    written = json.dumps(document, ensure_ascii=False, allow_nan=False).encode()
    assert b"\\u0000" not in written and b"\\u001b" not in written
    assert max(len(item.get("output", "")) for item in [document, *document["tests"]]) < 100_000


def test_a_measure_that_is_no_number_stays_off_the_leaderboard(build):
    test = build.test("t", measures=[Measure("a", math.nan), Measure("b", math.inf), Measure("c", 2, "asc")])
    leaderboard = results_json(build.result(build.part("p", [test])))["leaderboard"]
    assert leaderboard == [{"name": "c", "value": 2, "order": "asc"}]


def test_an_error_has_no_score_unless_the_platform_needs_one(build):
    error = build.result(status="error", message=build.SECRET)
    assert "score" not in results_json(error)
    document = results_json(error, resubmittable=True)
    assert document["score"] == 0 and document["extra_data"]["status"] == "error"
    assert "this is not your grade" in document["output"] and build.SECRET not in json.dumps(document)


def test_a_rejection_says_why(build):
    document = results_json(build.result(status="rejected", message="The zip is empty."))
    assert document["extra_data"]["status"] == "rejected" and "The zip is empty." in document["output"]
