"""The cases of tokenize.yaml, and texts made from the course's seed."""

import pytest

from assignments.hw1.keys.token_texts import random_text
from grader.suite import generated, topics

MIXED = generated("every kind of token together", lambda rng: {"text": random_text(rng, 12)}, count=10)


@pytest.mark.parametrize("topic", [*topics(), MIXED])
def test_topic(student, topic):
    topic.check(student)
