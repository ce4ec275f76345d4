from collections import Counter


def squash(word, pair):
    if len(word) < 2:
        return word
    if word[:2] == pair:
        return ("".join(pair),) + squash(word[2:], pair)
    return word[:1] + squash(word[1:], pair)


def learn_bpe(word_counts, k):
    corpus = {tuple(word + "_"): n for word, n in word_counts.items()}
    merges = []
    while len(merges) < k:
        counts = Counter()
        for word, n in corpus.items():
            for pair in zip(word, word[1:]):
                counts[pair] += n
        for pair, _ in counts.most_common(1):
            merges.append(pair)
            corpus = {squash(word, pair): n for word, n in corpus.items()}
    return merges


def encode_bpe(word, merges):
    word = tuple(word + "_")
    for pair in merges:
        word = squash(word, tuple(pair))
    return list(word)
