"""The secret seed decides most hidden points, and one seed is as hard as another."""

from dataclasses import replace
from pathlib import Path

import pytest

from benchmarks.seeds import mistake_scores, seeded_shares
from grader.authoring.answers import open_bench
from grader.course import Course

COURSE = Course.find(Path(__file__).parents[2])


@pytest.mark.parametrize("name", ["hw1", "hw2"])
def test_the_seed_decides_half_of_each_parts_hidden_points(name):
    shares = seeded_shares(COURSE.assignment(name))
    assert len(shares) >= 4 and min(shares.values()) >= 0.5, shares


def test_a_mistake_costs_the_same_under_any_seed():
    runs = []
    for seed in ("one", "another"):
        homework = replace(COURSE.assignment("hw1"), seed=seed)
        with open_bench(homework, parts=["tokenize", "stem", "bpe-encode"], diagnose="never") as bench:
            runs.append(mistake_scores(bench))
    assert len(runs[0]) > 100
    assert runs[0] == pytest.approx(runs[1], abs=0.5)
