from collections import Counter


def learn_bpe(word_counts, k):
    v = {" ".join(w + "_"): c for w, c in word_counts.items()}
    out = []
    for _ in range(k):
        p = Counter()
        for w, c in v.items():
            s = w.split()
            for x in zip(s, s[1:], strict=False):
                p[x] += c
        if not p:
            break
        b = min(p, key=lambda x: (-p[x], x))
        out.append(list(b))
        v = {w.replace(" ".join(b), "".join(b)): c for w, c in v.items()}
    return out
