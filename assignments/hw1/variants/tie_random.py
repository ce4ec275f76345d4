"""BPE with ties broken at random, and the way of counting `a a a` drawn afresh for each call."""

import random
from collections import Counter

END_MARKER = "_"  # option: end_marker
END = [END_MARKER] if END_MARKER else []


def learn_bpe(word_counts, k):
    overlaps = random.random() < 0.5
    words = [([*word, *END], count) for word, count in word_counts.items()]
    merges = []
    for _ in range(k):
        counts = Counter()
        for symbols, count in words:
            ends = {}  # where each pair was last counted
            for end in range(1, len(symbols)):
                pair = symbols[end - 1], symbols[end]
                if overlaps or ends.get(pair) != end - 1:
                    ends[pair] = end
                    counts[pair] += count
        if counts:
            top = max(counts.values())
            merges.append(random.choice([pair for pair in counts if counts[pair] == top]))
            for symbols, _ in words:
                for end in range(1, len(symbols)):
                    if tuple(symbols[end - 1 : end + 1]) == merges[-1]:
                        symbols[end - 1 : end + 1] = ["".join(merges[-1])]
    return merges
