"""BPE with ties going to the pair seen last, on symbols separated by spaces. The merges are lists."""

import re
from collections import defaultdict

END_MARKER = "_"  # option: end_marker
END = [END_MARKER] if END_MARKER else []


def join(spaced, pair):
    return re.sub(rf"(?<!\S){re.escape(' '.join(pair))}(?!\S)", lambda _: "".join(pair), spaced)


def learn_bpe(word_counts, k):
    vocabulary = {" ".join([*word, *END]): count for word, count in word_counts.items()}
    merges = []
    while len(merges) < k:
        pairs = defaultdict(int)
        for spaced, count in vocabulary.items():
            symbols = spaced.split()
            for i in range(len(symbols) - 1):
                pairs[symbols[i], symbols[i + 1]] += count
        if not pairs:
            break
        merges.append(list(max(reversed(pairs), key=pairs.get)))
        vocabulary = {join(spaced, merges[-1]): count for spaced, count in vocabulary.items()}
    return merges


def encode_bpe(word, merges):
    spaced = " ".join([*word, *END])
    for pair in merges:
        spaced = join(spaced, pair)
    return tuple(spaced.split())
