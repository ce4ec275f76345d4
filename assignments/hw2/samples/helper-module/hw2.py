"""Sample: keeps its segmenter in a module of its own, and cuts negations at the apostrophe."""

import re

from sentences import split_sentences  # noqa: F401


def tokenize(text, *, lowercase, split_clitics, split_hyphens, keep_punctuation):
    if lowercase:
        text = text.lower()
    if split_hyphens:
        text = text.replace("-", " - ")
    if split_clitics:
        text = re.sub(r"('(?:t|s|m|d|re|ve|ll))\b", r" \1", text)
    tokens = re.findall(r"[\w'-]+|\S", text)
    return [t for t in tokens if keep_punctuation or re.search(r"\w", t)]
