"""The key to `segment_chinese`: any path as probable as the best is right. Each mistake changes one part."""

import math
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import takewhile
from operator import truediv
from random import Random
from typing import Any

from grader.suite.key import Key, Mistake, any_of
from reference.chinese import max_match

Counts = dict[str, int]
Segment = Callable[[str, Counts], list[str]]
TOLERANCE = 1e-9  # in log probability: a tie, give or take rounding
RECURSION_LIMIT = 1_000


def pieces_at(text: str, start: int, word_counts: Counts, longest: int) -> list[str]:
    pieces = (text[start:end] for end in range(start + 1, min(start + longest, len(text)) + 1))
    return [piece for piece in pieces if len(piece) == 1 or piece in word_counts]


def jieba_pieces_at(text: str, start: int, word_counts: Counts, longest: int) -> list[str]:
    """An unknown character is offered only where no word starts."""
    return [piece for piece in pieces_at(text, start, word_counts, longest) if piece in word_counts] or [text[start]]


def log_probability(count: int, total: int) -> float:
    return math.log(count) - math.log(total)


@dataclass(frozen=True)
class Segmenter:
    """Right as it stands. Each field is a part of the search that can go wrong."""

    pieces: Callable[[str, int, Counts, int], list[str]] = pieces_at
    window: Callable[[int], int] = lambda longest: longest
    total: Callable[[Counts], int] = lambda word_counts: sum(word_counts.values())
    score: Callable[[int, int], float] = log_probability
    unknown: Callable[[int], float] | None = None  # an unknown piece's score, from the total
    multiplies: bool = False

    def __call__(self, text: str, word_counts: Counts) -> list[str]:
        first_words = self.search(text, word_counts)[1]
        words, start = [], 0
        while start < len(text):
            words.append(any_of(first_words[start]))
            start += len(words[-1])
        return words

    def search(self, text: str, word_counts: Counts) -> tuple[float, dict[int, list[str]]]:
        """The best score, and at each position the words with which a best path from there can start."""
        total, window = self.total(word_counts), max(1, self.window(max(map(len, word_counts))))
        best, first_words = {len(text): 1.0 if self.multiplies else 0.0}, {}
        for start in reversed(range(len(text))):
            scores = {}
            for piece in self.pieces(text, start, word_counts, window):
                is_unknown = piece not in word_counts
                own = (
                    self.unknown(total) if self.unknown and is_unknown else self.score(word_counts.get(piece, 1), total)
                )
                rest = best[start + len(piece)]
                scores[piece] = own * rest if self.multiplies else own + rest
            best[start] = max(scores.values())
            first_words[start] = [piece for piece in scores if math.isclose(scores[piece], best[start], rel_tol=1e-13)]
        return best[0], first_words


def segment_chinese(text: str, word_counts: dict[str, int]) -> list[str]:
    return Segmenter()(text, word_counts)


def verify(got: Any, text: str, word_counts: Counts) -> str | None:
    if not isinstance(got, list | tuple) or not all(isinstance(piece, str) for piece in got):
        return "The answer should be a list of strings."
    if "".join(got) != text:
        return "Joined in order, the pieces should give back the text, and they do not."
    for piece in got:
        if len(piece) != 1 and piece not in word_counts:
            return f"The piece {piece[:20]!r} is neither a word of the dictionary nor a single character."
    total = sum(word_counts.values())
    score = math.fsum(log_probability(word_counts.get(piece, 1), total) for piece in got)
    best = Segmenter().search(text, word_counts)[0]
    if score < best - TOLERANCE:
        return f"This path's probability is {scientific(score)}, but the best path's is {scientific(best)}."
    return None


def scientific(log: float) -> str:
    """A probability that may be too small for a float."""
    return f"{Decimal(log).exp():.3g}"


def is_decided(text: str, word_counts: Counts) -> bool:
    if not word_counts or "" in word_counts or min(word_counts.values()) < 1:
        return False
    if not re.fullmatch("[\u4e00-\u9fff]*", text + "".join(word_counts)):
        return False
    plain, jieba = (Segmenter(pieces).search(text, word_counts)[0] for pieces in (pieces_at, jieba_pieces_at))
    return plain - jieba < TOLERANCE / 10


def one_of(*ways: Segment) -> Segment:
    return lambda text, word_counts: any_of(ways)(text, word_counts)


def in_either_reading(*ways: Segmenter) -> Segment:
    """Under a wrong score, jieba's reading and the plain one may part even where they agree under the right one."""
    return one_of(*ways, *(replace(way, pieces=jieba_pieces_at) for way in ways))


def mirrored(segment: Segment) -> Segment:
    """The same search, from the other end of the text."""

    def segment_backwards(text: str, word_counts: Counts) -> list[str]:
        words = segment(text[::-1], {word[::-1]: count for word, count in word_counts.items()})
        return [word[::-1] for word in reversed(words)]

    return segment_backwards


def pieces_until_gap(text: str, start: int, word_counts: Counts, longest: int) -> list[str]:
    """Growth stops at the first piece that is no word; a single character is always a piece."""
    ends = range(start + 2, min(start + longest, len(text)) + 1)
    return [text[start], *takewhile(word_counts.__contains__, (text[start:end] for end in ends))]


def pieces_from_known_character(text: str, start: int, word_counts: Counts, longest: int) -> list[str]:
    return pieces_until_gap(text, start, word_counts, longest) if text[start] in word_counts else [text[start]]


def any_piece(text: str, start: int, word_counts: Counts, longest: int) -> list[str]:
    return [text[start:end] for end in range(start + 1, min(start + longest, len(text)) + 1)]


def pieces_short_of_end(text: str, start: int, word_counts: Counts, longest: int) -> list[str]:
    return pieces_at(text[:-1], start, word_counts, longest) or [text[start]]


def most_frequent_first(text: str, word_counts: Counts) -> list[str]:
    return list(take_each(text, word_counts, lambda pieces: max(pieces, key=lambda piece: word_counts.get(piece, 0))))


def take_each(text: str, word_counts: Counts, choose: Callable[[list[str]], str]) -> Iterator[str]:
    start = 0
    while start < len(text):
        yield (word := choose(jieba_pieces_at(text, start, word_counts, max(map(len, word_counts)))))
        start += len(word)


def fail_on_unknown(text: str, word_counts: Counts) -> list[str]:
    if not word_counts.keys() >= set(text) and any_of([True, False]):
        raise any_of([KeyError(text), ValueError("math domain error")])
    return segment_chinese(text, word_counts)


def recurse(text: str, word_counts: Counts) -> list[str]:
    if len(text) >= RECURSION_LIMIT:
        raise RecursionError
    return segment_chinese(text, word_counts)


MULTIPLIER = Segmenter(score=truediv, multiplies=True)

MISTAKES = [
    Mistake(
        "dag-greedy",
        "You choose each word on the spot, as the longest or the most frequent, without regard to what follows.",
        "A good first word can force a bad second one. Compare whole paths.",
        one_of(max_match, mirrored(max_match), most_frequent_first),
    ),
    Mistake(
        "mm-shortest-first",
        "You take the shortest word that matches at each place.",
        "Every word that starts at a position is a candidate, not only the first that you find.",
        lambda text, word_counts: list(take_each(text, word_counts, lambda pieces: pieces[0])),
    ),
    Mistake(
        "mm-fixed-window",
        "You never find words beyond a certain length.",
        "How long is the dictionary's longest word, and does your loop reach that length?",
        one_of(*(Segmenter(window=window) for window in [lambda n: 4, lambda n: 3, lambda n: 5, lambda n: 6])),
    ),
    Mistake(
        "dag-window-short",
        "You never find the dictionary's longest words, or words that end the text.",
        "`range` and slices both stop one short of their end.",
        one_of(Segmenter(window=lambda longest: longest - 1), Segmenter(pieces_short_of_end)),
    ),
    Mistake(
        "mm-backward-unreversed",
        "You return the words last one first.",
        "Following a path from its end collects it backwards.",
        lambda text, word_counts: segment_chinese(text, word_counts)[::-1],
    ),
    Mistake(
        "mm-drops-unknown",
        "You lose the characters that are not in the dictionary.",
        "Joined together, your pieces must be the text.",
        lambda text, word_counts: [word for word in segment_chinese(text, word_counts) if word in word_counts],
    ),
    Mistake(
        "dag-unknown-crash",
        "Your code crashes on a character that is not in the dictionary.",
        "What does the handout say that such a character counts?",
        fail_on_unknown,
    ),
    Mistake(
        "dag-prefix-gap",
        "You find a word only if its beginnings are words too.",
        "图书馆 can be in a dictionary that lacks 图书. Is it safe to stop at the first miss?",
        one_of(Segmenter(pieces_until_gap), Segmenter(pieces_from_known_character)),
    ),
    Mistake(
        "dag-flat-unknown",
        "You treat a run of several characters that is no word as one unknown word.",
        "Only a single character may be a piece without being in the dictionary.",
        one_of(Segmenter(any_piece, window=lambda longest: 20), Segmenter(any_piece)),
    ),
    Mistake(
        "dag-bad-score",
        "You compare paths by something other than the product of count / total.",
        "Score two paths by hand. Do you divide every count by the total, add only logarithms, and keep the highest?",
        in_either_reading(
            Segmenter(score=lambda count, total: math.log(count)),
            Segmenter(score=truediv),
            Segmenter(score=lambda count, total: -log_probability(count, total)),
            Segmenter(total=len),
        ),
    ),
    Mistake(
        "dag-fewest-words",
        "You take the path with the fewest words, whatever the counts.",
        "Two common words can be more probable than one rare word.",
        in_either_reading(Segmenter(score=lambda count, total: -1)),
    ),
    Mistake(
        "dag-unknown-score",
        "You give the wrong probability to a character that is not in the dictionary.",
        "It counts 1, and a count is not yet a probability.",
        in_either_reading(Segmenter(unknown=lambda total: 0), Segmenter(unknown=lambda total: -1e3)),
    ),
    Mistake(
        "dag-underflow",
        "You multiply probabilities until the product rounds to 0.0, and then all paths tie.",
        "Try `1e-200 * 1e-200` in Python. What turns a product into a sum?",
        one_of(MULTIPLIER, mirrored(MULTIPLIER)),
    ),
    Mistake(
        "mm-recursion",
        "Your search calls itself for each word or character, so a long text runs into Python's recursion limit.",
        "A cache does not make the calls less deep. In what order could a loop fill in the same table?",
        recurse,
    ),
]


def random_call(rng: Random, characters: str = "大学生活", length: int = 4) -> dict[str, Any]:
    """A text, and a dictionary of overlapping pieces of it."""
    while True:
        text = "".join(rng.choices(characters, k=length))
        starts = rng.choices(range(length), k=length)
        word_counts = {text[start : start + rng.randint(1, 3)]: rng.choice([1, 2, 5, 9, 30]) for start in starts}
        if is_decided(text, word_counts):
            return {"text": text, "word_counts": word_counts}


PROBES = [
    ("", {"大": 1}),
    ("大学", {"大": 3, "学": 3, "大学": 4}),
    ("大学", {"大": 9, "学": 9, "大学": 1}),
    ("大学", {"大": 5, "学": 5, "大学": 4, "的": 90}),
    ("大学生", {"大": 1, "生": 1, "大学": 1, "学生": 9}),
    ("大学生", {"大": 1, "生": 1, "大学": 9, "学生": 1}),
    ("大学生", {"大": 5, "大学": 2, "学生": 1}),
    ("大学生", {"大": 1, "大学": 9, "学生": 2}),
    ("大学生", {"大": 1, "学": 1, "生": 1, "大学": 2, "学生": 9}),
    ("大学生", {"大": 8, "学": 8, "生": 8, "学生": 1}),
    ("我学你", {"学": 5}),
    ("我学你", {"学": 5, "图书馆": 1}),
    ("图书馆", {"图书馆": 1}),
    ("图书馆学", {"图": 1, "图书馆": 5, "学": 2, "中华人民": 1}),
    ("大学的", {"大学": 5, "的": 2, "图书馆": 1}),
    ("中华人民共和国的", {"中华人民共和国": 2, "的": 1}),
    ("学生大人" + "我" * 19 + "学生大人", {"学生": 2, "大": 10**18, "人": 10**18, "大人": 1}),
    ("好" * RECURSION_LIMIT, {"好": 99, "的": 1}),
]

KEY = Key(
    segment_chinese,
    MISTAKES,
    generate=random_call,
    probes=[{"text": text, "word_counts": word_counts} for text, word_counts in PROBES],
    allows=is_decided,
    verify=verify,
)
