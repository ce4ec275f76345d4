"""What kind of paragraph this is, and so how far its punctuation and its capitals can be trusted."""

import re
from itertools import pairwise
from typing import Literal

from reference.segmenter.words import EDGE, Word, word_set

Style = Literal["mail", "tweet", "careless", "verse", "edited", "title", "unfinished"]

MAIL_SHAPES = word_set("email phone ruler")
TIME_STAMP = re.compile(r"/\d{2,4} \d\d?:\d\d")
# Edited paragraphs without a stop: the lead-in to a list, an item of one, or a last word with a note.
FINISHED = re.compile(r"(?:[:;—–]|; and|; or|\d\])$")
# A capital on these in mid-sentence shows where lines of verse were joined. The second set needs a comma before it.
LINKS = word_set("And Or Nor Of To That Which With Like From By Through Where Till Whose Than Upon Into")
CLAUSE_OPENERS = word_set("The A An But For As In On So Yet When While My His Her Their Thy")


def style_of(text: str, words: list[Word]) -> Style:
    shapes = {word.shape for word in words}
    if (shapes & MAIL_SHAPES and _has_signature(words)) or "<<" in text or TIME_STAMP.search(text):
        return "mail"
    if "tag" in shapes:
        return "tweet"
    finished = FINISHED.search(text[-5:])
    if (text[0].islower() and not finished) or " i " in text:
        return "careless"
    if _is_verse(words):
        return "verse"
    if words[-1].stop or finished:
        return "edited"
    return "unfinished" if any(word.stop for word in words[1:]) else "title"


def _has_signature(words: list[Word]) -> bool:
    """Is there an address or a number that no sentence leads up to, as "write to" would?"""
    return any(
        word.shape in MAIL_SHAPES and (previous.shape != "lower" or previous.ending)
        for previous, word in pairwise([EDGE, *words])
    )


def _is_verse(words: list[Word]) -> bool:
    """Verse has a sure sign in every sixty words, or else needless capitals about as often as lines would start."""
    sure = needless = 0
    for previous, word, following in zip(words, words[1:], words[2:], strict=False):
        if word.shape == "Title" and previous.shape == "lower" and not previous.stop and not word.opening:
            needless += word.role == "starter"
            if previous.ending in ("", ",", ";") and (following.shape == "lower" or following.is_first_person):
                sure += word.core in LINKS or (previous.ending != "" and word.core in CLAUSE_OPENERS)
    return 6 < len(words) < 60 * sure or (needless > 1 and len(words) < 12 * needless)
