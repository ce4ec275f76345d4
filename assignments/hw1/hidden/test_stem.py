"""The cases of stem.yaml, and made-up words from the course's seed."""

import pytest

from assignments.hw1.keys.stem import ENDINGS, is_decided
from grader.suite import generated, topics


def made_up_word(rng):
    while True:
        syllables = [
            rng.choice(["b", "cr", "d", "fl", "n", "sp"]) + rng.choice("aeiou") for _ in range(rng.randint(1, 2))
        ]
        word = "".join(syllables) + rng.choice(["m", "p", "t", "nd", "gg"]) + rng.choice(ENDINGS)
        if is_decided(word):
            return {"word": word}


@pytest.mark.parametrize("topic", [*topics(), generated("made-up words", made_up_word, count=40)])
def test_topic(student, topic):
    topic.check(student)
