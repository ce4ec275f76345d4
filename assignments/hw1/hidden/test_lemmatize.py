"""The cases of lemmatize.yaml, and made-up words from the course's seed."""

import pytest

from assignments.hw1.keys.lemmatize import random_call
from grader.suite import generated, topics

MADE_UP = generated("made-up words", lambda rng: random_call(rng, 10), count=5)


@pytest.mark.parametrize("topic", [*topics(), MADE_UP])
def test_topic(student, topic):
    topic.check(student)
