import re


def encode_bpe(word, merges):
    s = " ".join(word) + " _"
    for a, b in merges:
        s = re.sub(r"(?<!\S)" + a + " " + b + r"(?!\S)", a + b, s)
    return s.split(" ")
