from pairs import count_pairs, replace_pair


def learn_bpe(word_counts, k):
    corpus = [(list(word) + ["_"], n) for word, n in word_counts.items()]
    merges = []
    for _ in range(k):
        counts = count_pairs(corpus)
        if not counts or max(counts.values()) < 2:
            break
        merges.append(max(counts, key=lambda pair: (counts[pair], pair)))
        corpus = [(replace_pair(word, merges[-1]), n) for word, n in corpus]
    return merges


def encode_bpe(word, merges):
    symbols = list(word) + ["_"]
    for merge in merges:
        symbols = replace_pair(symbols, merge)
    return symbols
