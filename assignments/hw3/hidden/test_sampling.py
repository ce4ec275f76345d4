import pytest
from draws import check_draws
from gradescope_utils.autograder_utils.decorators import weight

from assignments.hw3.keys.language_model import asking
from grader.suite import generated, seeded, topics

PLACES = [["cats", "dogs", "we", "owls"], ["like", "see", "chase"], ["rain", "mice", "you", "boats"]]


def lopsided_text(rng):
    """Its words come from the seed. Its shape does not, so that every seed tells the same samplers apart."""
    (a, b), (verb, other), (x, y) = (rng.sample(words, 2) for words in PLACES)
    return [[a, verb, x]] * rng.randint(4, 5) + [[b, verb, y]] * 3 + [[a, verb, y], [a, other], [b]]


def two_draws(rng):
    text = lopsided_text(rng)
    return asking(rng.randint(2, 3), text, "sample", {word for sentence in text for word in sentence[:2]}, count=2)


@pytest.mark.parametrize("topic", [*topics(), generated("unknown words", two_draws, count=10)])
def test_topic(student, topic):
    topic.check(student)


@weight(3)
@pytest.mark.parametrize("n, text", [(n, lopsided_text(seeded(f"{n}-grams"))) for n in (2, 3)], ids=["2", "3"])
def test_distribution(student, n, text):
    """Each sentence comes as often as it should"""
    check_draws(n, text)
