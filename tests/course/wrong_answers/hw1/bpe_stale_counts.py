from collections import defaultdict


def learn_bpe(word_counts, k):
    d = defaultdict(int)
    for w in word_counts:
        s = w + "_"
        for i in range(len(w)):
            d[s[i], s[i + 1]] += word_counts[w]
    return sorted(d, key=lambda p: (d[p], p), reverse=True)[:k]
