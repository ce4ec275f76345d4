from collections import Counter


def learn_byte_bpe(text, k):
    s = [ord(c) for c in text]
    ms = []
    for n in range(256, 256 + k):
        c = Counter(zip(s, s[1:], strict=False))
        if not c:
            break
        p = max(c, key=lambda q: (c[q], q))
        ms.append(p)
        t = []
        for x in s:
            if t and (t[-1], x) == p:
                t[-1] = n
            else:
                t.append(x)
        s = t
    return ms
