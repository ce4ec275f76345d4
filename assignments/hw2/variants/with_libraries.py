"""NLTK's helpers and numpy, with generators, numpy's own numbers, and random ties."""

import random

import nltk
import numpy as np


def tokenize(text, *, lowercase, split_clitics, split_hyphens, keep_punctuation):
    letters = r"(?:(?!n't\b)\w)+" if split_clitics else r"\w+(?:'\w+)?"
    kinds = [r"n't|'\w+", letters if split_hyphens else f"{letters}(?:-{letters})*"]
    for token in nltk.regexp_tokenize(text, "|".join(kinds + [r"\S"] * keep_punctuation)):
        yield token.casefold() if lowercase else token


def count_words(tokens):
    counts = nltk.FreqDist(tokens)
    return np.int64(counts.N()), np.int64(counts.B()), np.float64(counts.B() / max(counts.N(), 1))


def text_size(text):
    return len(text), np.frombuffer(text.encode(), np.uint8).size


def zipf_points(tokens):
    return ((rank + 1, count) for rank, (_, count) in enumerate(nltk.FreqDist(tokens).most_common()))


def heaps_points(tokens, step):
    firsts = np.sort(np.unique(tokens, return_index=True)[1])
    return [(n, np.searchsorted(firsts, n)) for n in np.arange(step, len(tokens) + 1, step)]


def fit_power_law(points):
    b, log_a = np.polyfit(*np.log2(points).T, deg=1)
    return np.array([2**log_a, b])


def learn_byte_bpe(text, k):
    symbols, table = text.encode().decode("latin-1"), {}  # one character for each id
    while len(table) < k and (counts := nltk.FreqDist(nltk.bigrams(symbols))):
        left, right = random.choice([pair for pair in counts if counts[pair] == counts[counts.max()]])
        symbols = symbols.replace(left + right, chr(256 + len(table)))
        table[ord(left), ord(right)] = 256 + len(table)
    return iter(table)


def encode_bytes(text, merges):
    symbols = text.encode().decode("latin-1")
    for new, (left, right) in enumerate(merges, 256):
        symbols = symbols.replace(chr(left) + chr(right), chr(new))
    return map(ord, symbols)


def decode_bytes(ids, merges):
    symbols = "".join(map(chr, ids))
    for new, (left, right) in reversed(list(enumerate(merges, 256))):
        symbols = symbols.replace(chr(new), chr(left) + chr(right))
    return symbols.encode("latin-1").decode(errors="replace")
