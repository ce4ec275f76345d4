"""A gold fixture as the plain data that public/boundaries.py scores against."""

import re
import runpy
from collections.abc import Callable
from pathlib import Path
from typing import Any

from grader.suite import UserError
from reference import abbreviations
from reference.gold import Paragraph, read_gold
from reference.metrics import Score, score_sentences, sentence_ends

from .thresholds import NAIVE_SHARE, thresholds

MODEL_ANSWER = Path(__file__).parents[1] / "model" / "hw2.py"

_LISTED = abbreviations.TITLES | abbreviations.CONNECTIVES | abbreviations.TRAILING
_BY_FORM = {
    "quotes and brackets": re.compile(r"""[.?!…]["'”’)\]]+$"""),
    "ellipses": re.compile(r"(\.\.|…)$"),
    "question and exclamation marks": re.compile(r"[?!]$"),
    "addresses and file names": re.compile(r"\w@\w|://|[a-z]{3}\.[a-z]{2}"),
    "numbers": re.compile(r"\d\.$|\.\d"),
    "initials": re.compile(r"^\W*[A-HJ-Z]\.$"),
    "abbreviations": re.compile(r"^\W*(\w{1,2}\.){2}"),
}


def gold(files: Callable[[str], list[Path]]) -> dict[str, Any] | None:
    """This portion's paragraphs and thresholds, or None if it has no gold. A file's name is its genre."""
    try:
        paragraphs = [
            (path.name.partition(".")[0], paragraph)
            for path in files("gold")
            if path.name.lower().removesuffix(".gz").endswith((".txt", ".conllu"))
            for document in read_gold(path)
            for paragraph in document.paragraphs
        ]
    except ValueError as error:
        raise UserError(str(error)) from None
    if not paragraphs:
        return None

    def f1(split: Callable[[str], list[str]]) -> float:
        return sum((score_sentences(_texts(each), split(each.text)) for _, each in paragraphs), Score()).f1

    naive, full = thresholds(
        f1(re.compile(r"(?<=[.?!])\s+").split), f1(runpy.run_path(str(MODEL_ANSWER))["split_sentences"])
    )
    return {
        "paragraphs": [_described(genre, paragraph) for genre, paragraph in paragraphs],
        "scale": {"floor": naive, "floor_share": NAIVE_SHARE, "target": full},
    }


def _texts(paragraph: Paragraph) -> list[str]:
    return [sentence.text for sentence in paragraph.sentences]


def _described(genre: str, paragraph: Paragraph) -> dict[str, Any]:
    words = paragraph.text.split()
    return {
        "genre": genre,
        "text": paragraph.text,
        "breaks": sorted(sentence_ends(_texts(paragraph)))[:-1],
        "phenomena": list(map(_phenomenon, words, [*words[1:], ""])),  # of a break in or after each word
    }


def _phenomenon(word: str, following: str) -> str:
    if word.isalpha():
        return "no final mark"
    for name, form in _BY_FORM.items():
        if form.search(word):
            return name
    if not word.endswith("."):
        return "no final mark"
    stem = word[:-1].lstrip("\"'“‘([")
    if stem in _LISTED or (stem in abbreviations.NUMBERING and following[:1].isdigit()):
        return "abbreviations"
    return "lower-case starts" if following[:1].islower() else "plain periods"
