"""Sample: the one-week core and no more."""

import re


def tokenize(text, *, lowercase, split_clitics, split_hyphens, keep_punctuation):
    if lowercase:
        text = text.lower()
    if split_hyphens:
        text = text.replace("-", " - ")
    if split_clitics:
        text = re.sub(r"(n't|'(?:s|m|d|re|ve|ll))\b", r" \1", text)
    tokens = re.findall(r"[\w'-]+|\S", text)
    return [t for t in tokens if keep_punctuation or re.search(r"\w", t)]


SHORT = {"mr.", "mrs.", "ms.", "dr.", "prof.", "st.", "sen.", "gen.", "capt.", "sgt."}


def split_sentences(text):
    sentences, start = [], 0
    for m in re.finditer(r"""[.?!]+["”’)]*(?=\s+[^\sa-z\d])""", text):
        last = text[: m.end()].split()[-1]
        if last.lower() not in SHORT and not re.fullmatch(r"[A-Z]\.", last):
            sentences.append(text[start : m.end()].strip())
            start = m.end()
    return sentences + [text[start:].strip()]
