"""The gaps that need no statistics. Edited prose is settled here, so the habits of web text cannot spoil it."""

import re
from typing import NamedTuple

from reference import abbreviations
from reference.segmenter.words import CLOSERS, Lexicon, Word


class Gap(NamedTuple):
    first: Word
    before: Word
    left: Word
    right: Word
    after: Word
    later: Word
    length: int
    remaining: int
    at: int
    style: str


CAPITALIZED = ("Title", "UPPER")
ORDINARY = ("lower", "Title", "UPPER")
STOP = (".", "?", "!", "…")
DOTTED = re.compile(r"(?:[^\W\d]{1,2}\.-?)+[^\W\d]{1,2}")
LIST_LABEL = re.compile(r"\d{1,3}(?:\.\d{1,2})*|[IVX]{1,5}|[ivx]{1,5}|[A-Za-z]")
SPEECH_VERBS = frozenset(
    "said says asked asks cried shouted exclaimed replied answered whispered yelled called demanded muttered inquired screamed added snapped wondered repeated".split()
)
NAMES_WITH_MARKS = frozenset(["Yahoo", "Jeopardy", "Wham"])
GREETINGS = frozenset(
    "hi hello hey dear greetings thanks thank regards sincerely best cheers yours love kind warm good take".split()
)
LINKS = frozenset(
    "and or but nor that which of to in with for as like from on by through where when till whose than the a".split()
)


def style_of(words: list[str], lexicon: Lexicon) -> str:
    if words[0].islower() or "i" in words:
        return "careless"
    return "edited" if words[-1].rstrip(CLOSERS).endswith(STOP) else "open"


def is_trailer(left: Word, right: Word) -> bool:
    if right.shape in ORDINARY or not left.ending.rstrip('")*_').endswith(STOP):
        return False
    return right.shape in ("emoticon", "citation") or (
        not right.core and right.ending[:1] in (".", "?", "!", ")", ",", ";")
    )


def by_rule(gap: Gap) -> bool | None:
    stop = gap.left.ending.rstrip('")*_>')[-1:]
    if stop == ".":
        return _after_period(gap)
    if stop in ("?", "!"):
        return _after_question_or_exclamation(gap)
    if stop == "…":
        return None
    return _without_stop(gap)


def _after_period(gap: Gap) -> bool | None:
    left, right = gap.left, gap.right
    capital = right.shape in CAPITALIZED
    if left.ending[0] == "." and left.core:
        word = left.core
        if left.ending == ".":
            if word in abbreviations.LEADING:
                return False
            if gap.length == 1 and LIST_LABEL.fullmatch(word):
                return False
        if word in abbreviations.NUMBERING and right.core[:1].isdigit():
            return False
        if word in abbreviations.TRAILING or (len(word) == 1 and word.isupper()) or DOTTED.fullmatch(word):
            if left.ending != "." or word == "etc":
                return capital and (right.role != "name" or '"' in left.ending or word == "etc")
            is_initial = len(right.core) == 1 and right.ending == "."
            return capital and (right.role == "starter" or right.key in ("i", "i'm")) and not is_initial
        if word in abbreviations.DOUBTFUL and (not capital or right.core in abbreviations.TRAILING):
            return False
    return True if capital else None


def _after_question_or_exclamation(gap: Gap) -> bool | None:
    left, right = gap.left, gap.right
    if left.core in NAMES_WITH_MARKS and left.ending == "!":
        return right.role == "starter" and right.shape == "Title"
    if left.ending[-1] in '")' and not right.opening:
        if right.shape == "lower" or (gap.after.key in SPEECH_VERBS and right.role != "starter"):
            return False
    return True if right.shape in CAPITALIZED else None


def _without_stop(gap: Gap) -> bool | None:
    left, right = gap.left, gap.right
    if left.shape in ORDINARY and right.shape in ORDINARY:
        if left.finality == "never" and not left.ending:
            return False
        if right.shape == "lower" and gap.length > 3 and left.ending in ("", ","):
            return False
    return None
