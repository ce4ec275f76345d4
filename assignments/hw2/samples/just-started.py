"""Sample: one function begun, with a switch forgotten."""

import re


def tokenize(text, *, lowercase, split_clitics, split_hyphens, keep_punctuation):
    if lowercase:
        text.lower()
    if split_hyphens:
        text = text.replace("-", " - ")
    if split_clitics:
        text = re.sub(r"(n't|'(?:s|m|d|re|ve|ll))\b", r" \1", text)
    tokens = re.findall(r"[\w'-]+|\S", text)
    return [t for t in tokens if keep_punctuation or re.search(r"\w", t)]


def split_sentences(text):
    raise NotImplementedError
