"""Sample: cuts after every final mark, and keeps only alphanumeric tokens."""

import math
import re
import statistics
from collections import Counter


def tokenize(text, *, lowercase, split_clitics, split_hyphens, keep_punctuation):
    if lowercase:
        text = text.lower()
    if split_hyphens:
        text = text.replace("-", " - ")
    if split_clitics:
        text = re.sub(r"(n't|'(?:s|m|d|re|ve|ll))\b", r" \1", text)
    tokens = re.findall(r"[\w'-]+|\S", text)
    return [t for t in tokens if keep_punctuation or t.isalnum()]


def count_words(tokens):
    n, v = len(tokens), len(set(tokens))
    return n, v, v / n if n else 0.0


def text_size(text):
    return len(text), len(bytes(text, "utf8"))


def zipf_points(tokens):
    return [(i + 1, c) for i, (_, c) in enumerate(Counter(tokens).most_common())]


def heaps_points(tokens, step):
    return [(n, len(set(tokens[:n]))) for n in range(step, len(tokens) + 1, step)]


def fit_power_law(points):
    line = statistics.linear_regression([math.log(p[0]) for p in points], [math.log(p[1]) for p in points])
    return math.exp(line.intercept), line.slope


def split_sentences(text):
    return re.split(r"(?<=[.?!])\s+", text)
