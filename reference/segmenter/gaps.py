"""The walk through a paragraph, from one gap between words to the next."""

from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise

from reference.segmenter.lexicon import Lexicon
from reference.segmenter.style import Style, style_of
from reference.segmenter.words import EDGE, ORDINARY, Word

SHORT = 4  # words in a greeting, a signature or a label


class Gap:
    """A place where a sentence might end: ``first ... before left | right after later``."""

    def __init__(self, words: list[Word], start: int, index: int, left: Word, style: Style) -> None:
        self.words = words
        self.start = start  # of the sentence so far
        self.index = index  # of the right word
        self.length = index - start
        self.remaining = len(words) - 2 - index  # not counting the two edges
        self.style = style
        self.first = words[start]
        self.before = words[index - 2]
        self.left = left
        self.right, self.after, self.later = words[index : index + 3]


def sentence_starts(texts: list[str], lexicon: Lexicon, is_break: Callable[[Gap], bool]) -> list[int]:
    """The index of each word, after the first, that starts a sentence."""
    words = list(map(lexicon.describe, texts))
    places = _places(words)
    if not places:
        return []
    style = style_of(" ".join(texts), words)
    words += [EDGE, EDGE]
    starts = [0]
    postponed: dict[int, Word] = {}
    for index in places:
        left, right = postponed.pop(index, words[index - 1]), words[index]
        if left.stop and _is_trailer(right):
            spaced_dots = left.stop == "." == right.ending
            postponed[index + 1] = replace(left, ending="…", stop="…") if spaced_dots else left
        elif is_break(Gap(words, starts[-1], index, left, style)):
            starts.append(index)
    return starts[1:]


def _places(words: list[Word]) -> list[int]:
    """The gaps that are worth a look."""
    places = []
    for index, (left, right) in enumerate(pairwise(words), 1):
        if right.shape == "lower":
            if left.ending in ("", ",") and left.shape in ORDINARY and left.kind != "clock":
                continue  # red | door, but not 4:03 PM | hello
        elif not left.ending and left.shape == "lower" and left.finality == "never":
            continue  # of | London
        places.append(index)
    return places


def _is_trailer(word: Word) -> bool:
    """Does the word belong to a sentence whose stop has passed, as ``:)`` and ``[3]`` and a stray bracket do?"""
    return word.shape in ("emoticon", "citation") or (not word.core and word.ending.startswith(tuple(".?!),;")))
