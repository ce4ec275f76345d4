"""Sample: ranks start at 0, and the intercept is returned as it is."""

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
    return [t for t in tokens if keep_punctuation or re.search(r"\w", t)]


def count_words(tokens):
    n, v = len(tokens), len(set(tokens))
    return n, v, v / n if n else 0.0


def text_size(text):
    return len(text), len(bytes(text, "utf8"))


def zipf_points(tokens):
    return [(i, c) for i, (_, c) in enumerate(Counter(tokens).most_common())]


def heaps_points(tokens, step):
    return [(n, len(set(tokens[:n]))) for n in range(step, len(tokens) + 1, step)]


def fit_power_law(points):
    line = statistics.linear_regression([math.log(p[0]) for p in points], [math.log(p[1]) for p in points])
    return line.intercept, line.slope


SHORT = {"mr.", "mrs.", "ms.", "dr.", "prof.", "st.", "sen.", "gen.", "capt.", "sgt."}


def split_sentences(text):
    sentences, start = [], 0
    for m in re.finditer(r"""[.?!]+["”’)]*(?=\s+[^\sa-z\d])""", text):
        last = text[: m.end()].split()[-1]
        if last.lower() not in SHORT and not re.fullmatch(r"[A-Z]\.", last):
            sentences.append(text[start : m.end()].strip())
            start = m.end()
    return sentences + [text[start:].strip()]
