"""What kind of paragraph this is, and so how far its punctuation and its capitals can be trusted."""

import re
from itertools import pairwise
from typing import Literal

from reference.segmenter.words import EDGE, Word

Style = Literal["mail", "tweet", "careless", "verse", "edited", "title", "unfinished"]

MAIL_SHAPES = frozenset({"email", "phone", "ruler"})
TIME_STAMP = re.compile(r"/\d{2,4} \d\d?:\d\d")
# A capital on a small linking word in mid-sentence shows where lines of verse were joined.
VERSE_LINE = re.compile(
    r"""[ ](?=[A-Z])
    (?: (?<=[a-z][,;][ ]) (?:The|An?|But|For|As|In|On|So|Yet|When|While|My|His|Her|Their|Thy)
      | (?<=[a-z,;][ ]) (?:And|Or|Nor|Of|To|That|Which|With|Like|From|By|Through|Where|Till|Whose|Than|Upon|Into)
    ) [ ][a-zI]""",
    re.VERBOSE,
)
# Edited paragraphs without a stop: the lead-in to a list, an item of one, or a last word with a note.
FINISHED = re.compile(r"(?:[:;—]|; and|; or|\d\])$")


def style_of(text: str, words: list[Word]) -> Style:
    shapes = {word.shape for word in words}
    if (shapes & MAIL_SHAPES and _has_signature(words)) or "<<" in text or TIME_STAMP.search(text):
        return "mail"
    if "tag" in shapes:
        return "tweet"
    finished = FINISHED.search(text[-5:])
    if (text[0].islower() and not finished) or " i " in text:
        return "careless"
    if _is_verse(text, words):
        return "verse"
    if words[-1].stop or finished:
        return "edited"
    return "unfinished" if any(word.stop for word in words[1:]) else "title"


def _is_verse(text: str, words: list[Word]) -> bool:
    """Verse has one sure sign in sixty words, or else needless capitals about as often as lines would start."""
    if len(words) > 6 and 60 * len(VERSE_LINE.findall(text)) > len(words):
        return True
    capitals = [b for a, b in pairwise(words) if b.kind == "Title-starter" and a.shape == "lower" and not a.stop]
    return len(capitals) > 1 and 12 * len(capitals) > len(words)


def _has_signature(words: list[Word]) -> bool:
    """Is there an address or a number that no sentence leads up to, as "write to" would?"""
    return any(
        word.shape in MAIL_SHAPES and (previous.shape != "lower" or previous.ending)
        for previous, word in pairwise([EDGE, *words])
    )
