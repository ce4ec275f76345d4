import pytest

from assignments.hw3.keys.texts import KNOWN, random_text
from grader.suite import generated, topics


def vocabulary(rng):
    return {"sentences": random_text(rng, 4, unknown=True), "min_count": rng.randint(1, 4)}


def counting(orders, unknown=False):
    return lambda rng: {"sentences": random_text(rng, 4, unknown), "n": rng.choice(orders), "vocabulary": set(KNOWN)}


GENERATED = [
    generated("vocabularies", vocabulary, count=15, function="build_vocabulary"),
    generated("unigrams", counting([1]), count=4, function="count_ngrams"),
    generated("bigrams", counting([2]), count=4, function="count_ngrams"),
    generated("longer n-grams", counting([3, 4, 5]), count=6, function="count_ngrams"),
    generated("unknown words", counting([2], unknown=True), count=6, function="count_ngrams"),
]


@pytest.mark.parametrize("topic", [*topics(), *GENERATED])
def test_topic(student, topic):
    topic.check(student)
