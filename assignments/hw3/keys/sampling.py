from random import Random
from typing import Any

from grader.suite import Arguments, Key, Mistake

from .language_model import NgramModel, asking, is_decided


def small_draw(rng: Random) -> Arguments:
    sentences = [sorted(rng.sample("abx", rng.randint(1, 3))) for _ in range(rng.randint(1, 2))]
    return asking(rng.randint(2, 3), sentences, "sample", count=1)


def has_few_sentences(n: int, vocabulary: set[str], then: list[dict[str, Any]]) -> bool:
    """Words that keep to one order cannot form a loop, so all the sentences of the model can be listed."""
    sentences = [sentence for step in then[:-1] for sentence in step["train"]["sentences"]]
    places = [[word if word in vocabulary else "~" for word in sentence] for sentence in sentences]
    return n > 1 and is_decided(n, vocabulary, then) and all(words == sorted(set(words)) for words in places)


KEY = Key(
    NgramModel,
    [
        Mistake("sample-keeps-start", "Your sentences begin with `<s>`.", "The padding is only for looking up counts."),
        Mistake("sample-keeps-end", "Your sentences end with `</s>`.", "Test the token before you append it."),
        Mistake("sample-joined", "Each of your sentences is one string.", "A sentence is a list of tokens."),
    ],
    generate=small_draw,
    allows=has_few_sentences,
)
