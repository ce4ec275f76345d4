import pytest

from assignments.hw3.keys.language_model import asking
from assignments.hw3.keys.texts import KNOWN, random_text
from grader.suite import generated, topics


def scoring(orders, ks, sentences, unknown=False):
    """With no smoothing the text is part of the training text, or the answer would mostly be infinity."""

    def make(rng):
        k, training = rng.choice(ks), random_text(rng, 8, unknown)
        text = random_text(rng, sentences, unknown) if k else rng.choices(training, k=sentences)
        return asking(rng.choice(orders), training, "perplexity", KNOWN, sentences=text, k=k)

    return make


GENERATED = [
    generated("one sentence", scoring([2], [0], 1), count=5),
    generated("several sentences", scoring([2, 3], [0], 4), count=5),
    generated("a long text", scoring([2], [0], 400), count=1),
    generated("smoothing", scoring([2, 3], [0.1, 1, 2], 3), count=10),
    generated("unknown words", scoring([1, 2, 3], [0, 0.5], 4, unknown=True), count=20),
]


@pytest.mark.parametrize("topic", [*topics(), *GENERATED])
def test_topic(student, topic):
    topic.check(student)
