"""N-gram language models: maximum likelihood, add-k, linear interpolation and interpolated Kneser-Ney.

A sentence is a sequence of tokens. It is padded with n - 1 START and one END, and a token outside the vocabulary is
read as UNKNOWN. END is predicted like any word. START never is, so it is not in the vocabulary.
"""

import math
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence, Set
from itertools import chain
from random import Random

START, END, UNKNOWN = "<s>", "</s>", "<unk>"

Ngram = tuple[str, ...]
Sentences = Iterable[Sequence[str]]


def build_vocabulary(sentences: Sentences, min_count: int = 1) -> set[str]:
    """The words that occur at least `min_count` times. A model adds END and UNKNOWN to them."""
    counts = Counter(chain.from_iterable(sentences))
    return {word for word, count in counts.items() if count >= min_count}


def ngrams(sentences: Sentences, n: int, vocabulary: Set[str]) -> Iterator[Ngram]:
    """One n-gram for each token that a model predicts: the token, after the n - 1 before it."""
    padding = [START] * (n - 1)
    tokens: list[str] = []
    for sentence in sentences:
        tokens += padding
        tokens += [word if word in vocabulary else UNKNOWN for word in sentence]
        tokens.append(END)
    windows = zip(*(tokens[start:] for start in range(n)), strict=False)
    return (window for window in windows if window[-1] != START)  # the others span two sentences


class LanguageModel(ABC):
    """What the models share. Each adds its own estimate of P(word | context)."""

    def __init__(self, sentences: Sentences, n: int, vocabulary: Set[str]) -> None:
        if n < 1:
            raise ValueError("n must be at least 1")
        self.n = n
        self.vocabulary = (set(vocabulary) | {END, UNKNOWN}) - {START}
        self.counts: dict[Ngram, int] = {}  # C(context word), of every order up to n
        self.totals: dict[Ngram, int] = {}  # C(context): the sum of those over all words
        order = Counter(ngrams(sentences, n, self.vocabulary))
        for _ in range(n):
            for ngram, count in order.items():
                self.counts[ngram] = count
                self.totals[ngram[:-1]] = self.totals.get(ngram[:-1], 0) + count
            order = self._next_lower(order)

    def probability(self, word: str, context: Sequence[str] = ()) -> float:
        """P(word | context), where the context is the sentence so far."""
        return self._estimate(self._history(context) + (self._known(word),))

    def perplexity(self, sentences: Sentences) -> float:
        """The inverse probability of the text, per predicted token. Infinite if any of them has no probability."""
        probabilities = list(map(self._estimate, ngrams(sentences, self.n, self.vocabulary)))
        if not probabilities:
            raise ValueError("perplexity needs at least one sentence")
        if 0 in probabilities:
            return math.inf
        return 2 ** (-sum(map(math.log2, probabilities)) / len(probabilities))

    def sample(self, rng: Random, max_words: int = 100) -> list[str]:
        """A sentence drawn word by word, until END is drawn or it has `max_words`."""
        words = sorted(self.vocabulary)
        sentence: list[str] = []
        while len(sentence) < max_words:
            history = self._history(sentence)
            [drawn] = rng.choices(words, [self._estimate((*history, word)) for word in words])
            if drawn == END:
                break
            sentence.append(drawn)
        return sentence

    @abstractmethod
    def _estimate(self, ngram: Ngram) -> float:
        """The probability of the n-gram's last token after the others."""

    def _next_lower(self, order: Counter[Ngram]) -> Counter[Ngram]:
        """The counts of the n-grams that are one token shorter."""
        lower: Counter[Ngram] = Counter()
        for ngram, count in order.items():
            lower[ngram[1:]] += count
        return lower

    def _history(self, context: Sequence[str]) -> Ngram:
        padded = [START] * (self.n - 1) + list(context)
        return tuple(word if word == START else self._known(word) for word in padded[len(context) :])

    def _known(self, word: str) -> str:
        return word if word in self.vocabulary else UNKNOWN


class MaximumLikelihood(LanguageModel):
    """C(context word) / C(context), and 0 after a context that was never seen."""

    def _estimate(self, ngram: Ngram) -> float:
        count = self.counts.get(ngram)
        return count / self.totals[ngram[:-1]] if count else 0.0


class AddK(LanguageModel):
    """(C(context word) + k) / (C(context) + k|V|). With k = 1 it is Laplace's estimate."""

    def __init__(self, sentences: Sentences, n: int, vocabulary: Set[str], k: float = 1) -> None:
        if k <= 0:
            raise ValueError("k must be above 0")
        super().__init__(sentences, n, vocabulary)
        self.k = k
        self._added = k * len(self.vocabulary)

    def _estimate(self, ngram: Ngram) -> float:
        return (self.counts.get(ngram, 0) + self.k) / (self.totals.get(ngram[:-1], 0) + self._added)


class Interpolated(LanguageModel):
    """A weighted sum of the maximum-likelihood estimates of every order. The first weight is the unigram's.

    An order whose context was never seen uses the estimate of the order below, so the probabilities sum to 1.
    """

    def __init__(self, sentences: Sentences, n: int, vocabulary: Set[str], weights: Sequence[float]) -> None:
        if len(weights) != n or min(weights) < 0 or not math.isclose(sum(weights), 1):
            raise ValueError(f"there must be {n} weights, none below 0, that sum to 1")
        super().__init__(sentences, n, vocabulary)
        self.weights = weights

    def _estimate(self, ngram: Ngram) -> float:
        probability = estimate = 0.0
        for length, weight in enumerate(self.weights, start=1):
            ending = ngram[-length:]
            if total := self.totals.get(ending[:-1]):
                estimate = self.counts.get(ending, 0) / total
            probability += weight * estimate
        return probability


class KneserNey(LanguageModel):
    """P(word | context) = max(c(context word) - d, 0) / c(context) + λ(context) P(word | shorter context)

    λ(context) is the probability that the discount d took away. Below the unigrams lies the uniform distribution.
    At the highest order c is the plain count. At the others it is the continuation count: the number of different
    tokens that the n-gram was seen to follow.
    """

    def __init__(self, sentences: Sentences, n: int, vocabulary: Set[str], discount: float = 0.75) -> None:
        if not 0 < discount <= 1:
            raise ValueError("the discount must be above 0, and at most 1")
        super().__init__(sentences, n, vocabulary)
        self.discount = discount
        self.followers = Counter(ngram[:-1] for ngram in self.counts)  # how many different words follow each context

    def _next_lower(self, order: Counter[Ngram]) -> Counter[Ngram]:
        return Counter(ngram[1:] for ngram in order)

    def _estimate(self, ngram: Ngram) -> float:
        probability = 1 / len(self.vocabulary)
        for length in range(1, self.n + 1):
            ending = ngram[-length:]
            context = ending[:-1]
            if total := self.totals.get(context):
                discounted = max(self.counts.get(ending, 0) - self.discount, 0) / total
                left_over = self.discount * self.followers[context] / total
                probability = discounted + left_over * probability
        return probability
