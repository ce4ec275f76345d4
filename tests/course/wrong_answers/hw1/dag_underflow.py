def segment_chinese(text, word_counts):
    N = sum(word_counts.values())
    L = max(map(len, word_counts))
    n = len(text)
    p = [0] * n + [1.0]
    nxt = [0] * n
    for i in reversed(range(n)):
        p[i], nxt[i] = max(
            (word_counts.get(text[i:j], 1) / N * p[j], j)
            for j in range(i + 1, min(n, i + L) + 1)
            if j == i + 1 or text[i:j] in word_counts
        )
    i = 0
    r = []
    while i < n:
        r.append(text[i : nxt[i]])
        i = nxt[i]
    return r
