"""The walk through a paragraph, from one gap between words to the next."""

from collections.abc import Callable
from itertools import pairwise

from reference.segmenter.rules import Gap, by_rule, is_trailer, style_of
from reference.segmenter.words import Lexicon


def sentence_starts(words: list[str], lexicon: Lexicon, judge: Callable[[Gap], bool]) -> list[int]:
    """The index of each word, after the first, that starts a sentence. ``judge`` gets the gaps that no rule settles."""
    describe = lexicon.describe
    starts = []
    start = 0
    style = None
    carried = None
    padded = [*words, ".", "."]
    for at in [
        i for i, (a, b) in enumerate(pairwise(words), 1) if not (b.islower() and b[0].isalpha() and a.isalpha())
    ]:
        left, right = describe(words[at - 1]), describe(words[at])
        if carried and carried[0] == at:
            left = carried[1]
        if is_trailer(left, right):
            carried = (at + 1, left._replace(ending="…") if left.ending == "." == right.ending else left)
            continue
        style = style or style_of(words, lexicon)
        gap = Gap(
            describe(words[start]),
            describe(padded[at - 2]),
            left,
            right,
            describe(padded[at + 1]),
            describe(padded[at + 2]),
            at - start,
            len(words) - at,
            at,
            style,
        )
        verdict = by_rule(gap)
        if judge(gap) if verdict is None else verdict:
            starts.append(at)
            start = at
    return starts
