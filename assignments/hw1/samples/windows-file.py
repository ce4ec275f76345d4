# Saved with a byte order mark and Windows line ends.
merges = []


def normalize(tokens):
    return [t.lower() for t in tokens if any(c.isalnum() for c in t)]


def learn_bpe(word_counts, k):
    words = {" " + "  ".join(w + "_") + " ": n for w, n in word_counts.items()}
    for _ in range(k):
        table = {}
        for w, n in words.items():
            for pair in zip(w.split(), w.split()[1:]):
                table[pair] = table.get(pair, 0) + n
        if table:
            a, b = max(table, key=table.get)
            merges.append((a, b))
            words = {w.replace(f" {a}  {b} ", f" {a}{b} "): n for w, n in words.items()}
    return merges
