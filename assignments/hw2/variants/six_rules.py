"""A segmenter with the handout's six rules and little else. It marks the least that earns full marks."""

import re

GAP = re.compile(
    r"""(?:(?<=[.?!])|(?<=[.?!]["'”’)\]]))"""
    r"(?<!\bMr\.)(?<!\bMrs\.)(?<!\bMs\.)(?<!\bDr\.)(?<!\bProf\.)(?<!\bSt\.)(?<!\b[A-Z]\.)"
    r"\s+(?=[^\sa-z\d])"
)


def split_sentences(text):
    return GAP.split(text)
