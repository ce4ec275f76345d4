"""The steps that the byte learner and the byte encoder share, with the slips that either may make."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise
from random import Random

from grader.suite.key import any_of

from .catalogue import RIGHT

Pair = tuple[int, int]
FIRST_ID = 256
GAP = -1  # where a mistake keeps words apart


def starting_ids(slip: str, text: str) -> list[int]:
    """The ids before any merge."""
    if slip == "byte-text-mode":
        text = re.sub(r"\r\n?", "\n", text)
    if slip == "byte-cleans-text":
        text = any_of([text.strip(), text.lower(), " ".join(text.split())])
    if slip == "byte-splits-words":
        words = any_of([text.split(), re.findall(r"\s*\S+|\s+", text), re.findall(r"\S+|\s+", text)])
        return [value for word in words for value in (*word.encode(), GAP)]
    return list(map(ord, text) if slip == "byte-code-points" else text.encode())


def first_new_id(slip: str) -> int:
    return any_of([FIRST_ID - 1, FIRST_ID + 1]) if slip == "byte-wrong-ids" else FIRST_ID


def merge(slip: str, ids: list[int], pair: Pair, new_id: int) -> list[int]:
    if slip.endswith("-string-replace"):
        return list(map(int, " ".join(map(str, ids)).replace("{} {}".format(*pair), str(new_id)).split()))
    if slip == "enc-right-to-left":
        return merge(RIGHT, ids[::-1], pair[::-1], new_id)[::-1]
    merged: list[int] = []
    position = 0
    while position < len(ids) - slip.endswith("-drops-last"):
        found = tuple(ids[position : position + 2]) == pair and not (slip.endswith("-first-only") and new_id in merged)
        merged.append(new_id if found else ids[position])
        position += 2 if found and not slip.endswith("-keeps-second") else 1
    return merged


def count_pairs(ids: Sequence[int], overlapping: bool) -> Counter[Pair]:
    counts = Counter(pair for pair in pairwise(ids) if GAP not in pair)
    if not overlapping:
        for value, run in groupby(ids):
            if (length := len(list(run))) > 2:
                counts[value, value] -= length - 1 - length // 2
    return counts


def some_text(rng: Random) -> str:
    return "".join(rng.choices(rng.choice(["ab", "abc", "ab ", "aé"]), k=rng.randint(2, 6)))


SHARED_ADVICE = {
    "byte-code-points": (
        "You start from the text's code points, not from its UTF-8 bytes.",
        "The two agree only in ASCII. How many bytes does é take?",
    ),
    "byte-text-mode": (
        "You rewrite line endings, so a carriage return is lost.",
        "Decoding could never bring it back. Does the text pass through anything that splits or reads lines?",
    ),
    "byte-cleans-text": (
        "You change the text's case or white space before you take its bytes.",
        "Whatever you tidy away can never be decoded again.",
    ),
    "byte-splits-words": (
        "You cut the text into words, so white space does not merge as other bytes do.",
        "That was Homework 1. How many sequences are there here?",
    ),
    "byte-wrong-ids": (
        "Your new ids are off by one.",
        "What is the largest byte, and so what is the first free id?",
    ),
}

STRING_REPLACE = (
    "You merge by replacing text, so a pair also matches the digits of a longer id.",
    "The string '97 10' occurs in '97 100'. Compare ids, not their spellings.",
)

FIRST_ONLY = (
    "You apply a merge only where its pair first occurs.",
    "What does your loop do after it has found the pair once?",
)

DROPS_LAST = (
    "You lose the last id when you apply a merge, unless it is part of the pair.",
    "A loop over pairs stops one short of the end. Who copies what is left?",
)

KEEPS_SECOND = (
    "You merge a pair but leave its second id in place.",
    "A merge uses up two ids. How far does your loop move on?",
)
