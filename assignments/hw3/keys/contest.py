"""The contest's text, and the two perplexities between which its marks rise.

Both are measured on the text in use, so another novel or another seed needs no change here.
"""

import re
import string
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import Any

from grader.suite import UserError
from reference.ngrams import AddK, KneserNey

LETTERS = string.ascii_lowercase + " "
TRAINING_CHARACTERS = 40_000
HELD_OUT_CHARACTERS = 1_500  # each is one call of the student's code, so the public test has half as many
LONGEST_SENTENCE = 150  # of those held out, so that they come from many places
MARGIN = 1.15  # times a Kneser-Ney 5-gram model's perplexity, which lets a well-tuned interpolation earn full marks


def public_text(files: Callable[[str], list[Path]]) -> dict[str, Any]:
    return text(files("text"), Random(0), HELD_OUT_CHARACTERS // 2)


def text(paths: list[Path], rng: Random, characters: int = HELD_OUT_CHARACTERS) -> dict[str, Any]:
    whole = " ".join(path.read_text("utf-8", "replace") for path in paths).lower()
    pieces = (" ".join(re.findall("[a-z]+", piece)) for piece in re.split("[.?!;]", whole))
    sentences = [piece for piece in dict.fromkeys(pieces) if " " in piece]
    rng.shuffle(sentences)
    held_out = _first([each for each in sentences if len(each) <= LONGEST_SENTENCE], characters)
    training = _first([each for each in sentences if each not in held_out], TRAINING_CHARACTERS)
    floor = AddK(training, 2, set(LETTERS)).perplexity(held_out)
    target = MARGIN * KneserNey(training, 5, set(LETTERS)).perplexity(held_out)
    scale = {"floor": floor, "floor_share": 0.1, "target": target}
    return {"letters": LETTERS, "training": training, "held_out": held_out, "scale": scale}


def _first(sentences: list[str], characters: int) -> list[str]:
    for count, sentence in enumerate(sentences, start=1):
        characters -= len(sentence)
        if characters <= 0:
            return sentences[:count]
    raise UserError("The contest's fixture needs about 50,000 characters of English in each of public/ and hidden/.")
