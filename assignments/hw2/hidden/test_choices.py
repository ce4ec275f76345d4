from itertools import cycle, product

import pytest

from grader.suite import generated, topics

PLAIN = ["garden", "River", "NASA", "window", "Yellow", "music", "Monday", "bread", "quietly"]
SPECIAL = ["doesn't", "Wouldn't", "it's", "They'd", "you've", "well-known", "Long-term", "Vice-chair's", "365"]
SWITCHES = ("lowercase", "split_clitics", "split_hyphens", "keep_punctuation")


def every_combination(keep_punctuation):
    """Eight calls in a row go through all the settings of the other three switches."""
    settings = cycle(product([False, True], [False, True], [False, True], [keep_punctuation]))

    def make(rng):
        words = [*rng.sample(SPECIAL, 6), *(word + rng.choice(["", *".,;:?!"]) for word in rng.choices(PLAIN, k=5))]
        rng.shuffle(words)
        return {"text": " ".join(words), **dict(zip(SWITCHES, next(settings), strict=True))}

    return make


@pytest.mark.parametrize(
    "topic",
    [
        *topics(),
        generated("every combination, with punctuation", every_combination(True), count=8),
        generated("every combination, without punctuation", every_combination(False), count=8),
    ],
)
def test_topic(student, topic):
    topic.check(student)
