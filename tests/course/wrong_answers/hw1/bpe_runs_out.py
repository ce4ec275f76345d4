import collections
import re


def learn_bpe(word_counts, k):
    vocab = {" ".join(list(w) + ["_"]): f for w, f in word_counts.items()}
    res = []
    for _i in range(k):
        pairs = collections.Counter()
        for w, f in vocab.items():
            s = w.split()
            for j in range(len(s) - 1):
                pairs[s[j], s[j + 1]] += f
        best = pairs.most_common(1)[0][0]
        p = re.compile(r"(?<!\S)" + re.escape(" ".join(best)) + r"(?!\S)")
        vocab = {p.sub("".join(best), w): f for w, f in vocab.items()}
        res.append(best)
    return res
