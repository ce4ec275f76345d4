"""The cases of bpe_learn.yaml, and corpora made from the course's seed. Every answer is verified by replay."""

import pytest
from gradescope_utils.autograder_utils.decorators import weight

from assignments.hw1.keys.bpe_replay import verify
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


@weight(3)
def test_choice_of_pairs(student):
    """the choice of pairs, however many are returned"""
    word_counts = {"grain": 11, "grand": 8, "brain": 5, "rind": 3}
    merges = student.learn_bpe(word_counts, 6)
    assert isinstance(merges, list | tuple) and len(merges) >= 5
    assert verify(merges[:5], word_counts, 5) is None
