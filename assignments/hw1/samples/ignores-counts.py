import re


def tokenize(text):
    return text.split()


def normalize(tokens):
    return [t.lower() for t in tokens if re.search("[A-Za-z0-9]", t)]


def learn_bpe(word_counts, k):
    words = [[*w, "_"] for w in word_counts]
    merges = []
    for _ in range(k):
        pairs = [(w[i], w[i + 1]) for w in words for i in range(len(w) - 1)]
        if pairs == []:
            return merges
        a, b = max(sorted(pairs), key=pairs.count)
        merges.append((a, b))
        for w in words:
            for i in range(len(w)):
                if w[i : i + 2] == [a, b]:
                    w[i : i + 2] = [a + b]
    return merges


def encode_bpe(word, merges):
    vocabulary = {a + b for a, b in merges}
    word, out = word + "_", []
    while word:
        end = len(word)
        while end > 1 and word[:end] not in vocabulary:
            end -= 1
        out.append(word[:end])
        word = word[end:]
    return out
