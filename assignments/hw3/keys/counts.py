"""Vocabularies and n-gram counts. The other parts' keys count with this one, and so share its mistakes."""

from collections import Counter
from random import Random

from grader.suite import Arguments, Key, Mistake, makes, vary

START, END, UNKNOWN = "<s>", "</s>", "<unk>"
Sentences = list[list[str]]


def build_vocabulary(sentences: Sentences, min_count: int) -> set[str]:
    counts = Counter(word for words in sentences for word in vary("vocab-counts-sentences", words, sorted(set(words))))
    words = {word for word, count in counts.items() if count >= vary("vocab-strict", min_count, min_count + 1)}
    return words | vary("vocab-has-markers", set(), {UNKNOWN}, {UNKNOWN, END}, {UNKNOWN, END, START})


def count_ngrams(sentences: Sentences, n: int, vocabulary: set[str]) -> dict[tuple[str, ...], int]:
    texts = [_padded(sentence, n, vocabulary) for sentence in sentences]
    if len(texts) > 1 and makes("ngram-across-sentences"):
        texts = [[token for text in texts for token in text]]
    return dict(Counter(tuple(text[start : start + n]) for text in texts for start in range(len(text) - n + 1)))


def _padded(sentence: list[str], n: int, vocabulary: set[str]) -> list[str]:
    words = [word if word in vocabulary or makes("ngram-keeps-unknown") else UNKNOWN for word in sentence]
    words = vary("ngram-drops-unknown", words, [word for word in words if word != UNKNOWN])
    start, end = vary("ngram-unknown-markers", (START, END), (UNKNOWN, UNKNOWN))
    ends = 0 if makes("ngram-no-end") else vary("ngram-many-ends", 1, n - 1)
    return [start] * vary("ngram-start-count", n - 1, 1, n, 0) + words + [end] * ends


def small_text(rng: Random, words: str = "aabx") -> Sentences:
    """Short enough to count by hand. The vocabulary of the small examples is a and b."""
    return [rng.choices(words, k=rng.randint(1, 3)) for _ in range(rng.randint(1, 2))]


def _small_count(rng: Random) -> Arguments:
    return {"sentences": small_text(rng), "n": rng.randint(1, 3), "vocabulary": {"a", "b"}}


VOCABULARY = Key(
    build_vocabulary,
    [
        Mistake("vocab-strict", "A word that occurs exactly `min_count` times is left out.", "Is it `>` or `>=`?"),
        Mistake("vocab-counts-sentences", "A word is counted once for each sentence.", "Count every occurrence."),
        Mistake("vocab-has-markers", "Your vocabulary holds markers.", "The model adds those to make V."),
    ],
    generate=lambda rng: {"sentences": small_text(rng), "min_count": rng.randint(1, 2)},
    allows=lambda sentences, min_count: min_count >= 1,
)
COUNTS = Key(
    count_ngrams,
    [
        Mistake("ngram-start-count", "A sentence gets the wrong number of `<s>`.", "How many for n = 1? For n = 3?"),
        Mistake(
            "ngram-no-end", "The n-gram that ends in `</s>` is missing.", "Is `</s>` added? Where does the loop stop?"
        ),
        Mistake("ngram-many-ends", "A sentence gets n - 1 of `</s>`.", "The two ends are not padded alike."),
        Mistake(
            "ngram-keeps-unknown", "Words outside the vocabulary are counted as they are.", "See the rule on `<unk>`."
        ),
        Mistake(
            "ngram-drops-unknown", "Words outside the vocabulary are dropped.", "They keep their place, as `<unk>`."
        ),
        Mistake(
            "ngram-unknown-markers", "`<s>` and `</s>` become `<unk>`.", "Which comes first: replacing, or padding?"
        ),
        Mistake(
            "ngram-across-sentences", "N-grams reach from one sentence into the next.", "Count each sentence alone."
        ),
    ],
    generate=_small_count,
    allows=lambda sentences, n, vocabulary: n >= 1,
)
