import numpy as np


def segment_chinese(text, word_counts):
    n = len(text)
    sc = np.full(n + 1, -np.inf)
    sc[0] = 0
    bp = [0] * (n + 1)
    L = max(len(w) for w in word_counts)
    for i in range(n):
        for j in range(i + 1, min(n, i + L) + 1):
            c = word_counts.get(text[i:j], 1 if j == i + 1 else 0)
            if c and sc[i] + np.log(c) >= sc[j]:
                sc[j] = sc[i] + np.log(c)
                bp[j] = i
    r = []
    while n:
        r.append(text[bp[n] : n])
        n = bp[n]
    return r[::-1]
