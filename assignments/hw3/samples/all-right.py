"""Sample: everything right, with a tuned interpolation in the contest."""

import math
import random
from collections import Counter


def build_vocabulary(sentences, min_count):
    counts = Counter(sum(sentences, []))
    return {w for w in counts if counts[w] >= min_count}


def count_ngrams(sentences, n, vocabulary):
    counts = {}
    for s in sentences:
        s = ["<s>"] * (n - 1) + [w if w in vocabulary else "<unk>" for w in s] + ["</s>"]
        for gram in zip(*(s[i:] for i in range(n))):
            counts[gram] = counts.get(gram, 0) + 1
    return counts


class NgramModel:
    def __init__(self, n, vocabulary):
        self.n, self.V = n, set(vocabulary) | {"<unk>", "</s>"}
        self.grams, self.contexts = Counter(), Counter()

    def train(self, sentences):
        for n in range(1, self.n + 1):
            for gram, c in count_ngrams(sentences, n, self.V).items():
                self.grams[gram] += c
                self.contexts[gram[:-1]] += c

    def gram(self, word, context):
        tokens = ["<s>"] * self.n + [w if w in self.V else "<unk>" for w in [*context, word]]
        return tuple(tokens[-self.n :])

    def mle(self, word, context):
        g = self.gram(word, context)
        return self.grams[g] / self.contexts[g[:-1]] if self.contexts[g[:-1]] else 0.0

    def add_k(self, word, context, k):
        g = self.gram(word, context)
        return (self.grams[g] + k) / (self.contexts[g[:-1]] + k * len(self.V))

    def interpolated(self, word, context, weights):
        g, p, last = self.gram(word, context), 0, 0
        for n, weight in enumerate(weights, 1):
            if self.contexts[g[-n:-1]]:
                last = self.grams[g[-n:]] / self.contexts[g[-n:-1]]
            p += weight * last
        return p

    def perplexity(self, sentences, k):
        total = N = 0
        for s in sentences:
            for i, w in enumerate(s + ["</s>"]):
                p = self.add_k(w, s[:i], k) if k > 0 else self.mle(w, s[:i])
                if p == 0:
                    return math.inf
                total, N = total + math.log2(p), N + 1
        return 2 ** (-total / N)

    def sample(self, count):
        V, out = sorted(self.V), []
        for _ in range(count):
            s = []
            while (w := random.choices(V, [self.mle(v, s) for v in V])[0]) != "</s>":
                s.append(w)
            out.append(s)
        return out


class Predictor:
    def __init__(self, vocabulary):
        self.model = NgramModel(5, vocabulary)

    def train(self, sentences):
        self.model.train([list(s) for s in sentences])

    def predict(self, context):
        weights = [0.03, 0.1, 0.25, 0.27, 0.35]
        return {w: self.model.interpolated(w, list(context[-4:]), weights) for w in self.model.V}
