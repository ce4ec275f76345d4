"""Homework 3: the model answer."""

import math
import random
from collections import Counter, defaultdict

START, END, UNKNOWN = "<s>", "</s>", "<unk>"


def build_vocabulary(sentences: list[list[str]], min_count: int) -> set[str]:
    counts = Counter(word for sentence in sentences for word in sentence)
    return {word for word, count in counts.items() if count >= min_count}


def padded(tokens, n, vocabulary):
    return [START] * (n - 1) + [token if token in vocabulary else UNKNOWN for token in tokens]


def history(context, n, vocabulary):
    """The last n - 1 tokens of the sentence so far."""
    return tuple(padded(context, n, vocabulary)[len(context) :])


def count_ngrams(sentences: list[list[str]], n: int, vocabulary: set[str]) -> dict[tuple[str, ...], int]:
    counts = Counter()
    for sentence in sentences:
        tokens = [*padded(sentence, n, vocabulary), END]
        counts.update(tuple(tokens[start : start + n]) for start in range(len(sentence) + 1))
    return counts


class NgramModel:
    def __init__(self, n: int, vocabulary: set[str]) -> None:
        self.n = n
        self.vocabulary = vocabulary | {END, UNKNOWN}
        self.following = defaultdict(Counter)  # a history of any length -> the counts of the words after it

    def train(self, sentences: list[list[str]]) -> None:
        for order in range(1, self.n + 1):
            for ngram, count in count_ngrams(sentences, order, self.vocabulary).items():
                self.following[ngram[:-1]][ngram[-1]] += count

    def counts(self, word, context, order):
        """C(h w) and C(h)."""
        following = self.following[history(context, order, self.vocabulary)]
        return following[word if word in self.vocabulary else UNKNOWN], following.total()

    def mle(self, word: str, context: list[str]) -> float:
        count, total = self.counts(word, context, self.n)
        return count / total if total else 0.0

    def add_k(self, word: str, context: list[str], k: float) -> float:
        count, total = self.counts(word, context, self.n)
        return (count + k) / (total + k * len(self.vocabulary))

    def interpolated(self, word: str, context: list[str], weights: list[float]) -> float:
        probability = estimate = 0.0
        for order, weight in enumerate(weights, start=1):
            count, total = self.counts(word, context, order)
            if total:
                estimate = count / total
            probability += weight * estimate
        return probability

    def perplexity(self, sentences: list[list[str]], k: float) -> float:
        logs = []
        for sentence in sentences:
            for place, word in enumerate([*sentence, END]):
                probability = self.add_k(word, sentence[:place], k) if k else self.mle(word, sentence[:place])
                if probability == 0:
                    return math.inf
                logs.append(math.log(probability))
        return math.exp(-sum(logs) / len(logs))

    def sample(self, count: int) -> list[list[str]]:
        return [self.sample_sentence() for _ in range(count)]

    def sample_sentence(self):
        sentence = []
        while True:
            following = self.following[history(sentence, self.n, self.vocabulary)]
            [word] = random.choices(list(following), list(following.values()))
            if word == END:
                return sentence
            sentence.append(word)


class Predictor:
    """Interpolated Kneser-Ney: each order gives up a little of every count to the order below."""

    N, DISCOUNT = 6, 0.85

    def __init__(self, vocabulary: set[str]) -> None:
        self.vocabulary = vocabulary | {END, UNKNOWN}
        self.following = defaultdict(dict)

    def train(self, sentences: list[str]) -> None:
        counts = count_ngrams(sentences, self.N, self.vocabulary)
        for _ in range(self.N):
            for ngram, count in counts.items():
                self.following[ngram[:-1]][ngram[-1]] = count
            counts = Counter(ngram[1:] for ngram in counts)  # how many different tokens come before

    def predict(self, context: str) -> dict[str, float]:
        recent = history(context[-self.N :], self.N, self.vocabulary)
        guesses = dict.fromkeys(self.vocabulary, 0.0)
        left_over = 1.0
        for start in range(self.N):
            if following := self.following.get(recent[start:]):
                total = sum(following.values())
                for token, count in following.items():
                    guesses[token] += left_over * (count - self.DISCOUNT) / total
                left_over *= self.DISCOUNT * len(following) / total
        return {token: guess + left_over / len(guesses) for token, guess in guesses.items()}
