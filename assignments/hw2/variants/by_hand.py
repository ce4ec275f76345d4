"""No regular expressions or libraries. Hyphens vanish, `aaa` is one pair, and ties go to the greatest pair."""

from math import log10


def tokenize(text, *, lowercase, split_clitics, split_hyphens, keep_punctuation):
    if lowercase:
        text = text.lower()
    if split_hyphens:
        text = text.replace("-", " ")
    tokens = []
    for chunk in text.split():
        word = chunk.rstrip(".,;:?!")
        pieces = [word]
        for clitic in ["n't", "'s", "'m", "'d", "'re", "'ve", "'ll"] if split_clitics else []:
            if word.endswith(clitic):
                pieces = [word[: -len(clitic)], clitic]
        tokens += pieces + list(chunk[len(word) :] if keep_punctuation else "")
    return tuple(token for token in tokens if token)


def count_words(tokens):
    if not tokens:
        return [0, 0, 0]
    return [len(tokens), len(set(tokens)), len(set(tokens)) / len(tokens)]


def text_size(text):
    return len(text), sum(1 + (ord(c) > 0x7F) + (ord(c) > 0x7FF) + (ord(c) > 0xFFFF) for c in text)


def zipf_points(tokens):
    frequencies = sorted(tokens.count(word) for word in set(tokens))
    return [[rank, frequencies[-rank]] for rank in range(1, len(frequencies) + 1)]


def heaps_points(tokens, step):
    return [[n, len(set(tokens[:n]))] for n in range(step, len(tokens) + 1, step)]


def fit_power_law(points):
    xs, ys, n = [log10(x) for x, _ in points], [log10(y) for _, y in points], len(points)
    b = (n * sum(map(float.__mul__, xs, ys)) - sum(xs) * sum(ys)) / (n * sum(x * x for x in xs) - sum(xs) ** 2)
    return 10 ** ((sum(ys) - b * sum(xs)) / n), b


def replaced(ids, pair, new):
    ids, i = list(ids), 0
    while i < len(ids):
        if tuple(ids[i : i + 2]) == pair:
            ids[i : i + 2] = [new]
        i += 1
    return ids


def learn_byte_bpe(text, k):
    ids, merges = text.encode(), []
    while len(merges) < k and len(ids) > 1:
        pairs = {(ids[i], ids[i + 1]) for i in range(len(ids) - 1)}
        merges.append(max(pairs, key=lambda pair: (replaced(ids, pair, -1).count(-1), pair)))
        ids = replaced(ids, merges[-1], 255 + len(merges))
    return merges


def encode_bytes(text, merges):
    ids = list(text.encode())
    while ranks := [merges.index(pair) for i in range(len(ids)) if (pair := tuple(ids[i : i + 2])) in merges]:
        ids = replaced(ids, merges[min(ranks)], 256 + min(ranks))
    return ids


def decode_bytes(ids, merges):
    def expand(i):
        return [i] if i < 256 else expand(merges[i - 256][0]) + expand(merges[i - 256][1])

    return str(bytes(value for i in ids for value in expand(i)), "utf-8", "replace")


SHORT = "mr mrs ms dr prof st jr sr vs etc inc ltd co corp no fig gen sen rep gov mt jan feb aug sept oct nov dec"


def split_sentences(text):
    sentences, start = [], 0
    for i, character in enumerate(text):
        if not character.isspace() or not text[start:i].strip() or text[i - 1].isspace():
            continue
        word = text[start:i].split()[-1].lower()
        is_short = word[-1] == "." and (word[:-1] in SHORT.split() or (word[-3:-2] in "." and word[-2:-1].isalpha()))
        goes_on = text[i:].lstrip()[:1].islower() and (word[-1] not in ".?!" or word.endswith(".."))
        if word.rstrip("\"'”’)]").endswith((".", "?", "!")) and not is_short and not goes_on:
            sentences.append(text[start:i])
            start = i
    return [*sentences, text[start:]]
