"""Flat tables of counts, logarithms to base 2, numpy's numbers and draws, and a train that returns the model."""

from collections import defaultdict

import numpy as np


def build_vocabulary(sentences, min_count):
    words, counts = np.unique([word for sentence in sentences for word in sentence], return_counts=True)
    return frozenset(words[counts >= min_count].tolist())


def count_ngrams(sentences, n, vocabulary):
    counts = defaultdict(int)
    for sentence in sentences:
        window = ("<s>",) * n
        for word in [word if word in vocabulary else "<unk>" for word in sentence] + ["</s>"]:
            window = (*window[1:], word)
            counts[window] += 1
    return counts


class NgramModel:
    def __init__(self, order, words):
        self.n, self.words = order, sorted({*words, "</s>", "<unk>"})
        self.ids = {word: index for index, word in enumerate(self.words)}
        self.rows = defaultdict(lambda: np.zeros(len(self.words)))
        self.rng = np.random.default_rng()

    def train(self, text):
        for ngram, count in count_ngrams(text, self.n, self.ids).items():
            for start in range(self.n):
                self.rows[ngram[start:-1]][self.ids[ngram[-1]]] += count
        return self

    def row(self, context, n):
        tokens = ["<s>"] * n + [word if word in self.ids else "<unk>" for word in context]
        return self.rows[tuple(tokens[len(tokens) - n + 1 :])]

    def add_k(self, word, context, k):
        row = self.row(context, self.n) + k
        return row[self.ids.get(word, self.ids["<unk>"])] / (row.sum() or 1)

    def mle(self, word, context):
        return self.add_k(word, context, 0)

    def interpolated(self, word, context, weights):
        rows = [self.row(context, n) for n in range(1, self.n + 1)]
        seen = [row / row.sum() for row in rows if row.any()]
        return np.dot(weights, seen + seen[-1:] * (self.n - len(seen)))[self.ids.get(word, self.ids["<unk>"])]

    def perplexity(self, text, k):
        ps = [self.add_k(word, words[:at], k) for words in text for at, word in enumerate([*words, "</s>"])]
        with np.errstate(divide="ignore"):
            return 2 ** -np.log2(ps).mean()

    def sample(self, count):
        for _ in range(count):
            sentence = []
            while sentence[-1:] != ["</s>"]:
                ends = self.row(sentence, self.n).cumsum()
                sentence.append(self.words[ends.searchsorted(self.rng.random() * ends[-1], side="right")])
            yield tuple(sentence[:-1])
