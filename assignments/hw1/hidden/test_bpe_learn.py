"""The cases of bpe_learn.yaml, and corpora made from the course's seed. Every answer is verified by replay."""

import pytest

from grader.suite import generated, topics

SYLLABLES = ["ka", "ri", "to", "an", "es", "mi", "lu", "st", "or", "ne", "t", "i"]


def three_letter_corpus(rng):
    """With so few letters, symbols keep turning up inside one another."""
    words = ["".join(rng.choices("rst", k=rng.randint(2, 7))) for _ in range(8)]
    return {"word_counts": {word: rng.randint(2, 30) for word in words}, "k": 10}


def larger_corpus(rng):
    words = ["".join(rng.choices(SYLLABLES, k=rng.randint(1, 4))) for _ in range(60)]
    return {"word_counts": {word: 2 + 40 // rank for rank, word in enumerate(words, start=1)}, "k": 40}


GENERATED = [
    generated("corpora of three letters", three_letter_corpus, count=8),
    generated("a larger corpus", larger_corpus, count=1),
]


@pytest.mark.parametrize("topic", [*topics(), *GENERATED])
def test_topic(student, topic):
    topic.check(student)
