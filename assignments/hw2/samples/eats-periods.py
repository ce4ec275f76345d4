"""Sample: the split takes the final marks with it, and the learner crashes when pairs run out."""

import re
from collections import Counter


def tokenize(text, *, lowercase, split_clitics, split_hyphens, keep_punctuation):
    if lowercase:
        text = text.lower()
    if split_hyphens:
        text = text.replace("-", " - ")
    if split_clitics:
        text = re.sub(r"(n't|'(?:s|m|d|re|ve|ll))\b", r" \1", text)
    tokens = re.findall(r"[\w'-]+|\S", text)
    return [t for t in tokens if keep_punctuation or re.search(r"\w", t)]


def merge(ids, pair, new):
    out, i = [], 0
    while i < len(ids):
        hit = tuple(ids[i : i + 2]) == pair
        out.append(new if hit else ids[i])
        i += 2 if hit else 1
    return out


def learn_byte_bpe(text, k):
    ids, merges = list(text.encode()), []
    while len(merges) < k:
        stats = Counter(zip(ids, ids[1:], strict=False))
        merges.append(max(stats, key=stats.get))
        ids = merge(ids, merges[-1], 255 + len(merges))
    return merges


def encode_bytes(text, merges):
    ids = list(text.encode())
    for i, pair in enumerate(merges):
        ids = merge(ids, pair, 256 + i)
    return ids


def decode_bytes(ids, merges):
    vocab = {i: bytes([i]) for i in range(256)}
    for a, b in merges:
        vocab[len(vocab)] = vocab[a] + vocab[b]
    return b"".join(vocab[i] for i in ids).decode(errors="replace")


def split_sentences(text):
    return re.split(r"[.?!]\s+", text)
