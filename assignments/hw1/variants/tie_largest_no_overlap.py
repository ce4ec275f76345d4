"""BPE with ties going to the largest pair, and `a a a` counted as one pair: as many as merging would join."""

END_MARKER = "_"  # option: end_marker
END = [END_MARKER] if END_MARKER else []


def joined(symbols, left, right):
    symbols = list(symbols)
    for i in range(len(symbols)):
        if symbols[i : i + 2] == [left, right]:
            symbols[i : i + 2] = [left + right]
    return symbols


def learn_bpe(word_counts, k):
    words = {word: [*word, *END] for word in word_counts}
    merges = ()
    while len(merges) < k and any(len(symbols) > 1 for symbols in words.values()):
        counts = {}
        for word, symbols in words.items():
            for pair in {(symbols[i - 1], symbols[i]) for i in range(1, len(symbols))}:
                counts[pair] = counts.get(pair, 0) + word_counts[word] * (len(symbols) - len(joined(symbols, *pair)))
        merges += (max(counts, key=lambda pair: (counts[pair], pair)),)
        words = {word: joined(symbols, *merges[-1]) for word, symbols in words.items()}
    return merges
