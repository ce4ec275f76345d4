"""The steps that the byte learner and the byte encoder share, with the mistakes that either may make."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise
from random import Random

from grader.suite import Mistake, makes, vary

Pair = tuple[int, int]
FIRST_ID = 256
GAP = -1  # where a mistake keeps words apart
WORD_PATTERNS = [r"\S+", r"\s*\S+|\s+", r"\S+|\s+", r" ?[^\W\d]+| ?\d+| ?[^\w\s]+|\s+"]


def starting_ids(text: str) -> list[int]:
    """The ids before any merge."""
    text = vary("byte-text-mode", text, re.sub(r"\r\n?", "\n", text))
    text = vary("byte-cleans-text", text, text.strip(), text.lower(), " ".join(text.split()))
    pieces = [text]
    if not text.isalpha():
        pieces = vary("byte-splits-words", pieces, *(re.findall(pattern, text) for pattern in WORD_PATTERNS))
    ids: list[int] = []
    for piece in pieces:
        ids += [*vary("byte-code-points", list(piece.encode()), list(map(ord, piece))), GAP]
    return ids[:-1]


def new_id(step: int) -> int:
    return vary("byte-wrong-ids", FIRST_ID, FIRST_ID - 1, FIRST_ID + 1) + step


def merge(ids: list[int], pair: Pair, joined: int, prefix: str = "bpe") -> list[int]:
    """`prefix` starts the ids of the mistakes: they are counted apart for the learner and for the encoder."""
    merged: list[int] = []
    position = 0
    while position < len(ids):
        if tuple(ids[position : position + 2]) == pair and not (joined in merged and makes(f"{prefix}-first-only")):
            merged.append(joined)
            position += 1 if makes(f"{prefix}-keeps-second") else 2
            continue
        if position < len(ids) - 1 or not makes(f"{prefix}-drops-last"):
            merged.append(ids[position])
        position += 1
    spelt, sought = " ".join(map(str, ids)), f"{pair[0]} {pair[1]}"
    if spelt.count(sought) > merged.count(joined) and makes(f"{prefix}-string-replace"):
        return list(map(int, spelt.replace(sought, str(joined)).split()))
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


def shared_mistakes(prefix: str) -> list[Mistake]:
    return [
        Mistake(
            "byte-code-points",
            "You start from the text's code points, not from its UTF-8 bytes.",
            "The two agree only in ASCII. How many bytes does é take?",
        ),
        Mistake(
            "byte-text-mode",
            "You rewrite line endings, so a carriage return is lost.",
            "Decoding could never bring it back. Does the text pass through anything that splits or reads lines?",
        ),
        Mistake(
            "byte-cleans-text",
            "You change the text's case or white space before you take its bytes.",
            "Whatever you tidy away can never be decoded again.",
        ),
        Mistake(
            "byte-splits-words",
            "You cut the text into words first, so some neighbouring bytes can never merge.",
            "That was Homework 1, and GPT's tokenizers do it too. How many sequences are there here?",
        ),
        Mistake(
            "byte-wrong-ids",
            "Your new ids are off by one.",
            "What is the largest byte, and so what is the first free id?",
        ),
        Mistake(
            f"{prefix}-string-replace",
            "You merge by replacing text, so a pair also matches the digits of a longer id.",
            "The string '97 10' occurs in '97 100'. Compare ids, not their spellings.",
        ),
        Mistake(
            f"{prefix}-first-only",
            "You apply a merge only where its pair first occurs.",
            "What does your loop do after it has found the pair once?",
        ),
        Mistake(
            f"{prefix}-drops-last",
            "You lose the last id when you apply a merge, unless it is part of the pair.",
            "A loop over pairs stops one short of the end. Who copies what is left?",
        ),
        Mistake(
            f"{prefix}-keeps-second",
            "You merge a pair but leave its second id in place.",
            "A merge uses up two ids. How far does your loop move on?",
        ),
    ]
