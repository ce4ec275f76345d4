"""Examples that the seed disguises, weighted by how common they are in real text, and the cases of counts.yaml."""

import pytest
from gradescope_utils.autograder_utils.decorators import weight

from assignments.hw2.keys.disguises import filled
from grader.suite import disguised, topics

SENTENCE = "{A} saw the {a} , the {b} and The {a} ; the {c} saw {A} ."
POSTS = "@{B} the {a} #{b} {n} :) the {a} #{b} !"


def short_text(template, rng):
    return {"tokens": filled(template, rng).split()}


def long_text(types, rng):
    """Made-up words whose frequencies follow Zipf's law, the rare ones spread evenly."""
    stem = filled("{a}", rng)
    counts = {rank: 1 + 150 // rank for rank in range(1, types + 1)}
    places = sorted(((turn + rank / types) / count, rank) for rank, count in counts.items() for turn in range(count))
    return {"tokens": [f"{stem}{rank}" for _, rank in places]}


def in_steps(make, step):
    return lambda example, rng: make(example, rng) | {"step": step}


def sized(template, rng):
    return {"text": filled(template, rng)}


def scaled(points, rng):
    """Another `a`, and the same `b`."""
    factor = rng.randint(2, 999)
    return {"points": [(x, y * factor) for x, y in points]}


COMMON = [
    disguised("types and tokens", [SENTENCE, "{a} {a} {a}"], short_text, "count_words"),
    disguised("code points and bytes", ["{A}’s café sells {a}s, {b}s and 茶."], sized, "text_size"),
    disguised("ranks and frequencies", [SENTENCE, "{a} {a} {a}"], short_text, "zipf_points"),
    disguised("a growing vocabulary", [SENTENCE, f"{SENTENCE} Now"], in_steps(short_text, 3), "heaps_points"),
    disguised(
        "fitting a line",
        [[(1, 410), (2, 170), (3, 160), (4, 75), (5, 75), (6, 31)], [(250, 141), (500, 233), (750, 320), (1000, 371)]],
        scaled,
        "fit_power_law",
    ),
]
OCCASIONAL = [
    disguised("white space has a size", [" {a}  {b}\r\n", "{a} {b}"], sized, "text_size"),
    disguised("Zipf's points in a long text", [1200], long_text, "zipf_points"),
    disguised("Heaps' points in a long text", [1200], in_steps(long_text, 250), "heaps_points"),
]
RARE = [
    disguised("types of every kind", [POSTS], short_text, "count_words"),
    disguised("ranks of every kind of token", [POSTS], short_text, "zipf_points"),
    disguised("a vocabulary of every kind of token", [POSTS], in_steps(short_text, 1), "heaps_points"),
]


@weight(8)
@pytest.mark.parametrize("topic", COMMON)
def test_common(student, topic):
    topic.check(student)


@weight(2)
@pytest.mark.parametrize("topic", OCCASIONAL)
def test_occasional(student, topic):
    topic.check(student)


@pytest.mark.parametrize("topic", [*RARE, *topics()])
def test_topic(student, topic):
    topic.check(student)
