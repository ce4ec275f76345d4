"""A segmenter with the handout's six rules and little else. It marks the least that earns full marks."""

import re

GAP = re.compile(
    r"""(?:(?<=[.?!])|(?<=[.?!]["'”’)\]]))"""
    r"(?<!\bMr\.)(?<!\bMrs\.)(?<!\bMs\.)(?<!\bDr\.)(?<!\bProf\.)(?<!\bSt\.)(?<!\b[A-Z]\.)"
    r"\s+(?=[^\sa-z\d])"
    r"|(?:(?<=[?!])|(?<=[a-z]{2}\.))(?<!\b[A-Z][a-z]{2}\.)(?<!\b[A-Z][a-z]{3}\.)"
    r"(?<!\b(?:etc|inc)\.)\s+(?=[a-z])"  # an informal sentence may start in lower case
)


def split_sentences(text):
    return GAP.split(text)
