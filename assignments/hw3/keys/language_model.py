"""The one NgramModel behind three parts, with the known mistakes as switches."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable
from random import Random
from typing import Any

from grader.suite import Arguments, any_of, makes, vary

from .counts import END, START, UNKNOWN, Sentences, count_ngrams

FEW_DRAWS = 3


class NgramModel:
    def __init__(self, n: int, vocabulary: set[str]) -> None:
        self.n = n
        self.vocabulary = vocabulary
        self._following: dict[tuple[str, ...], Counter[str]] = defaultdict(Counter)

    def train(self, sentences: Sentences) -> None:
        if self._following and makes("model-forgets"):
            self._following.clear()
        for order in range(1, self.n + 1):
            for ngram, count in count_ngrams(sentences, order, self.vocabulary).items():
                self._following[ngram[:-1]][ngram[-1]] += count

    def mle(self, word: str, context: list[str]) -> float:
        count, total = self._counts(word, context, self.n)
        if not total and makes("mle-unseen-context"):
            raise any_of([ZeroDivisionError(), KeyError()])
        return count / total if total else 0.0

    def add_k(self, word: str, context: list[str], k: float) -> float:
        count, total = self._counts(word, context, self.n)
        size = len(self.vocabulary) + vary("add-k-size", 2, 0, 1, 3)
        seen = len(self._following[()])  # three more forms take V from the training text
        size = vary("add-k-size", size, size, size, size, seen, seen + 1, seen + (self.n > 1))
        return (count + k) / (total + vary("add-k-unscaled", k, 1) * size)

    def interpolated(self, word: str, context: list[str], weights: list[float]) -> float:
        probability = estimate = 0.0
        for order, weight in enumerate(vary("mix-reversed", weights, weights[::-1]), start=1):
            count, total = self._counts(word, context, order)
            estimate = count / total if total else vary("mix-unseen-is-zero", estimate, 0.0)
            probability += weight * estimate
        return probability

    def perplexity(self, sentences: Sentences, k: float) -> float:
        if len(sentences) > 1 and makes("pp-mean-of-sentences"):
            return sum(self.perplexity([sentence], k) for sentence in sentences) / len(sentences)
        ending = vary("pp-skips-end", [END], [])
        predicted = [(word, words[:place]) for words in sentences for place, word in enumerate(words + ending)]
        probabilities = [self.add_k(*each, k) if k else self.mle(*each) for each in predicted]
        if 0 in probabilities:
            if makes("pp-zero-crashes"):
                raise any_of([ValueError(), ZeroDivisionError()])
            return math.inf
        if math.prod(probabilities) == 0 and makes("pp-underflow"):
            if any_of([True, False]):
                return math.inf
            raise any_of([ZeroDivisionError(), ValueError()])
        length = len(predicted) + len(sentences) * vary("pp-wrong-length", 0, -1, 1, self.n - 1)
        surprise = -sum(map(math.log, probabilities)) / length
        if makes("pp-entropy"):
            return any_of([surprise, surprise / math.log(2)])
        return math.exp(surprise * vary("pp-sign", 1, -1) * vary("pp-mixed-bases", 1, math.log(2), 1 / math.log(2)))

    def sample(self, count: int) -> Sentences:
        """For a few draws, any sentence that the model can make is right. Many are judged by public/draws.py."""
        rng = Random(0)
        return [self._sentence(_any_token if count <= FEW_DRAWS else rng.choice) for _ in range(count)]

    def _sentence(self, choose: Callable[[list[str]], str]) -> Any:
        words: list[str] = []
        while (word := choose(list(self._following[self._history(words, self.n)].elements()))) != END:
            words.append(word)
        words = vary("sample-keeps-start", [], [START] * (self.n - 1)) + words + vary("sample-keeps-end", [], [END])
        return " ".join(words) if makes("sample-joined") else words

    def _counts(self, word: str, context: list[str], order: int) -> tuple[int, int]:
        if word == END:
            word = vary("model-end-is-unknown", END, UNKNOWN)
        elif word not in self.vocabulary:
            word = vary("model-unknown-word", UNKNOWN, word)
        following = self._following.get(self._history(context, order), Counter())
        return following[word], following.total()

    def _history(self, context: list[str], order: int) -> tuple[str, ...]:
        known = [word if word in self.vocabulary else vary("model-unknown-context", UNKNOWN, word) for word in context]
        if order == 1:
            return tuple(vary("model-unigram-slice", [], known))
        if len(known) < order - 1:
            return tuple(vary("model-unpadded-context", [START] * (order - 1 - len(known)), []) + known)
        return tuple(vary("model-whole-context", known[1 - order :], known, known[: order - 1]))


def _any_token(tokens: list[str]) -> str:
    return any_of(sorted(set(tokens)))


def asking(n: int, training: Sentences, method: str, words: Any = "ab", **arguments: Any) -> Arguments:
    """A case's input: train a model, and call one method."""
    return {"n": n, "vocabulary": set(words), "then": [{"train": {"sentences": training}}, {method: arguments}]}


def is_decided(n: int, vocabulary: set[str], then: list[dict[str, Arguments]]) -> bool:
    """Whether the handout says what the last of these calls returns."""
    *training, last = then
    [(method, given)] = last.items()
    if n < 1 or method == "train" or not any(step.get("train", {}).get("sentences") for step in training):
        return False
    weights = given.get("weights", [1] + [0] * (n - 1))
    has_text = method != "perplexity" or bool(given["sentences"])
    return has_text and len(weights) == n and math.isclose(sum(weights), 1) and (method != "add_k" or given["k"] > 0)
