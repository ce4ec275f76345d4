"""The cases of normalize.yaml, and token lists made from the course's seed."""

import pytest

from assignments.hw1.keys.normalize import random_tokens
from grader.suite import generated, topics

MIXED = generated("every kind of token together", lambda rng: random_tokens(rng, 20), count=5)


@pytest.mark.parametrize("topic", [*topics(), MIXED])
def test_topic(student, topic):
    topic.check(student)
