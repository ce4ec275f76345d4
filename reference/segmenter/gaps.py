"""The walk through a paragraph, from one gap between words to the next."""

from collections.abc import Callable
from itertools import pairwise

from reference.segmenter.lexicon import Lexicon
from reference.segmenter.style import Style, style_of
from reference.segmenter.words import EDGE, Word

SHORT = 4  # words in a greeting, a signature or a label


class Gap:
    """A place where a sentence might end: ``first ... before left | right after later``."""

    def __init__(self, words: list[Word], start: int, index: int, left: Word, style: Style) -> None:
        self.words = words
        self.start = start  # of the sentence so far
        self.index = index  # of the right word
        self.length = index - start
        self.style = style
        self.first = words[start]
        self.before = words[index - 2]
        self.left = left
        self.right, self.after, self.later = words[index : index + 3]


def sentence_starts(texts: list[str], lexicon: Lexicon, is_break: Callable[[Gap], bool]) -> list[int]:
    """The index of each word, after the first, that starts a sentence."""
    words = list(map(lexicon.describe, texts))
    # Most gaps are before a lower-case word and after no mark. These are not worth a second look.
    places = [
        index
        for index, (left, right) in enumerate(pairwise(words), 1)
        if left.ending
        or (left.shape != "lower" and (right.shape != "lower" or left.kind != "name"))
        or (right.shape != "lower" and left.finality != "never")
    ]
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
            postponed[index + 1] = left._replace(ending="…", stop="…") if spaced_dots else left
        elif is_break(Gap(words, starts[-1], index, left, style)):
            starts.append(index)
    return starts[1:]


def _is_trailer(word: Word) -> bool:
    """Does the word belong to a sentence whose stop has passed, as ``:)`` and ``[3]`` and a stray bracket do?"""
    return word.shape in ("emoticon", "citation") or (not word.core and word.ending.startswith(tuple(".?!…),;")))
