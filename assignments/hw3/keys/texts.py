"""Random text for the hidden suites."""

from random import Random

from .counts import Sentences

KNOWN = ["the", "The", "cat", "sat", "down", ","]
RARE = ["gnu", "yak"]


def random_text(rng: Random, sentences: int = 12, unknown: bool = False) -> Sentences:
    """The words are as unequal as real ones, so that some n-grams repeat and many never occur."""
    words = KNOWN + RARE * unknown
    weights = [6, 1, 4, 3, 2, 1, 2, 2][: len(words)]
    return [rng.choices(words, weights, k=rng.randint(1, 7)) for _ in range(sentences)]
