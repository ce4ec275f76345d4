"""BPE with ties going to the smallest pair, as a generator, and an encoder that merges by rank as GPT-2's does."""

from collections import Counter
from itertools import pairwise

END_MARKER = "_"  # option: end_marker
END = [END_MARKER] if END_MARKER else []


def join(symbols, pair):
    if len(symbols) < 2:
        return symbols
    if symbols[:2] == pair:
        return (pair[0] + pair[1], *join(symbols[2:], pair))
    return (symbols[0], *join(symbols[1:], pair))


def learn_bpe(word_counts, k):
    words = [(*word, *END) for word in Counter(word_counts).elements()]
    for _ in range(k):
        counts = Counter(pair for word in words for pair in pairwise(word))
        if not counts:
            return
        yield (best := min(counts, key=lambda pair: (-counts[pair], pair)))
        words = [join(word, best) for word in words]


def encode_bpe(word, merges):
    ranks = {pair: rank for rank, pair in enumerate(merges)}
    symbols = (*word, *END)
    while known := ranks.keys() & pairwise(symbols):
        symbols = join(symbols, min(known, key=ranks.get))
    yield from symbols
