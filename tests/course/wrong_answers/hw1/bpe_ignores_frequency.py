import collections


def learn_bpe(word_counts, k):
    words = [list(w) + ["_"] for w in word_counts]
    for _ in range(k):
        c = collections.Counter((w[i], w[i + 1]) for w in words for i in range(len(w) - 1))
        if len(c) == 0:
            return
        a, b = max(c.items(), key=lambda kv: (kv[1], kv[0]))[0]
        yield a, b
        for w in words:
            i = 0
            while i + 1 < len(w):
                if w[i] == a and w[i + 1] == b:
                    w[i] = a + b
                    del w[i + 1]
                i += 1
