"""The cases of bpe_encode.yaml, and words and merges made from the course's seed."""

import pytest
from gradescope_utils.autograder_utils.decorators import weight

from assignments.hw1.keys.bpe_encode import random_encoding
from grader.suite import generated, topics

COMPETING = generated("many competing merges", lambda rng: random_encoding(rng, "rst", 14, 9), count=20)


@pytest.mark.parametrize("topic", [*topics(), COMPETING])
def test_topic(student, topic):
    topic.check(student)


@weight(2)
def test_merging(student):
    """merging, whatever becomes of the end marker"""
    subwords = student.encode_bpe("thinkers", [("i", "n"), ("t", "h"), ("th", "in"), ("e", "r")])
    assert isinstance(subwords, list | tuple) and subwords[:3] in (["thin", "k", "er"], ("thin", "k", "er"))
