"""Sample: one <s> for any n, a V without its markers, an N without </s>, and a sampler that ignores the counts."""

import math
import random
from collections import Counter, defaultdict


def build_vocabulary(sentences, min_count):
    return {w for w, c in Counter(w for s in sentences for w in s).items() if c > min_count}


def count_ngrams(sentences, n, vocabulary):
    padded = [["<s>"] + [w if w in vocabulary else "<unk>" for w in s] + ["</s>"] for s in sentences]
    return Counter(tuple(s[i : i + n]) for s in padded for i in range(len(s) - n + 1))


class NgramModel:
    def __init__(self, n, vocabulary):
        self.n, self.vocabulary, self.after = n, vocabulary, defaultdict(Counter)

    def known(self, w):
        return w if w in self.vocabulary or w == "</s>" else "<unk>"

    def row(self, context, n):
        return self.after[tuple((["<s>"] * (n - 1) + list(map(self.known, context)))[len(context) :])]

    def train(self, sentences):
        for s in sentences:
            for i, w in enumerate(s + ["</s>"]):
                for n in range(1, self.n + 1):
                    self.row(s[:i], n)[self.known(w)] += 1

    def mle(self, word, context, n=None):
        row = self.row(context, n or self.n)
        return row[self.known(word)] / max(row.total(), 1)

    def add_k(self, word, context, k):
        row = self.row(context, self.n)
        return (row[self.known(word)] + k) / (row.total() + k * len(self.vocabulary))

    def interpolated(self, word, context, weights):
        return sum(weight * self.mle(word, context, n) for n, weight in enumerate(weights, 1))

    def perplexity(self, sentences, k):
        asked = [(w, s[:i]) for s in sentences for i, w in enumerate(s + ["</s>"])]
        ps = [self.add_k(w, c, k) if k else self.mle(w, c) for w, c in asked]
        return math.exp(-sum(map(math.log, ps)) / sum(map(len, sentences))) if all(ps) else math.inf

    def sample(self, count):
        sentences = [[] for _ in range(count)]
        for s in sentences:
            while (w := random.choice(list(self.row(s, self.n)))) != "</s>":
                s.append(w)
        return sentences


class Predictor:
    def __init__(self, vocabulary):
        self.V = vocabulary | {"</s>"}
        self.after = defaultdict(Counter)

    def train(self, sentences):
        for s in sentences:
            for i, c in enumerate([*s, "</s>"]):
                self.after[s[:i][-2:]][c] += 1

    def predict(self, context):
        row = self.after[context[-2:]]
        return {c: (row[c] + 1) / (row.total() + len(self.V)) for c in self.V}
