"""Sample: only mle so far, with the counts kept on the class, where every model finds them."""

from collections import Counter


class NgramModel:
    counts = Counter()
    totals = Counter()

    def __init__(self, n, vocabulary):
        self.n = n
        self.V = vocabulary | {"</s>"}

    def ngram(self, tokens):
        return tuple(["<s>"] * self.n + [t if t in self.V else "<unk>" for t in tokens])[-self.n :]

    def train(self, sentences):
        for s in sentences:
            for end in range(1, len(s) + 2):
                ngram = self.ngram((s + ["</s>"])[:end])
                self.counts[ngram] += 1
                self.totals[ngram[:-1]] += 1

    def mle(self, word, context):
        ngram = self.ngram(context + [word])
        return self.counts[ngram] / (self.totals[ngram[:-1]] or 1)

    def add_k(self, word, context, k):
        raise NotImplementedError
