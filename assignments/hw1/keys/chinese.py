"""The key to `segment_chinese`: any path as probable as the best is right."""

import math
import re
from collections.abc import Callable
from decimal import Decimal
from itertools import takewhile
from random import Random
from typing import Any

from grader.suite import Endless, Key, Mistake, any_of, makes, vary

Counts = dict[str, int]
Score = Callable[[float, int], float]  # of a piece, from its count and the total
TOLERANCE = 1e-9  # in log probability: a tie, give or take rounding
LONG_TEXT = 20
RECURSION_LIMIT = 1_000
MANY_WORDS = 30  # each doubles the number of paths


def segment_chinese(text: str, word_counts: dict[str, int]) -> list[str]:
    if len(text) >= RECURSION_LIMIT and makes("mm-recursion"):
        raise RecursionError
    if len(text) >= MANY_WORDS and makes("dag-too-slow") and places_of_words(text, word_counts) >= MANY_WORDS:
        raise Endless
    if not word_counts.keys() >= set(text) and makes("dag-unknown-crash"):
        is_covered = not text.translate(dict.fromkeys(map(ord, "".join(word_counts))))
        if not is_covered or any_of([True, False]):
            raise Exception(text)
    if makes("dag-single-characters"):
        return list(text)
    greedy = [longest_first, longest_last, longest_either_way, most_frequent_first]
    segment = vary("dag-greedy", vary("mm-shortest-first", best_path, shortest_first), *greedy)
    if len(text) > LONG_TEXT and vary("dag-underflow", False, False, True):  # it strikes where the search ends
        words = from_the_other_end(segment, text, word_counts)
    else:
        words = segment(text, word_counts)
    words = vary("mm-drops-unknown", words, [word for word in words if word in word_counts])
    return vary("mm-backward-unreversed", words, words[::-1])


def places_of_words(text: str, word_counts: Counts) -> int:
    return sum(text.count(word) for word in word_counts if len(word) > 1)


def best_path(text: str, word_counts: Counts) -> list[str]:
    first_words = search(text, word_counts)[1]
    words, start = [], 0
    while start < len(text):
        words.append(any_of(first_words[start]))
        start += len(words[-1])
    return words


def search(text: str, word_counts: Counts, as_jieba: bool = False) -> tuple[float, dict[int, list[str]]]:
    """The best score, and at each position the words with which a best path from there can start."""
    score = vary("dag-bad-score", vary("dag-fewest-words", log_probability, lambda count, total: -1), *WRONG_SCORES)
    multiplies = len(text) > LONG_TEXT and makes("dag-underflow")
    total = sum(word_counts.values())
    unknown_count = 1.0
    if not word_counts.keys() >= set(text):
        unknown_count = vary("dag-unknown-score", 1, total, total * 1e-20, total * 1e-8, 0.5)
        if score is not log_probability or unknown_count != 1:  # then jieba's reading may part from the handout's
            as_jieba = any_of([False, True])
    # What an unknown piece costs for each further character, and once.
    penalty, floor = vary("dag-flat-unknown", (0, 1), (1, 1), (1e-3, 1), (1e-4, 1), (1, 1e-20))
    longest = window(word_counts) if not penalty else 20
    best, first_words = {len(text): 0.0}, {}
    for start in reversed(range(len(text))):
        pieces = pieces_at(text, start, word_counts, longest, with_unknown_runs=bool(penalty))
        if as_jieba:
            pieces = [piece for piece in pieces if piece in word_counts] or pieces
        scores = {}
        for piece in pieces:
            count = word_counts.get(piece) or unknown_count * floor * penalty ** (len(piece) - 1)
            scores[piece] = score(count, total) + best[start + len(piece)]
            if multiplies and math.exp(scores[piece]) == 0:
                scores[piece] = -math.inf
        best[start] = max(scores.values())
        first_words[start] = [piece for piece in scores if math.isclose(scores[piece], best[start], rel_tol=1e-13)]
    return best[0], first_words


def log_probability(count: float, total: int) -> float:
    return math.log(count) - math.log(total)


WRONG_SCORES: list[Score] = [
    lambda count, total: math.log(count),
    lambda count, total: count,
    lambda count, total: -log_probability(count, total),
    lambda count, total: log_probability(count + 1, total + 4),
    lambda count, total: -math.log(abs(math.log10(total / (count + 1))) + 1e-9),
]


def window(word_counts: Counts) -> int:
    longest = max(map(len, word_counts))
    longest = vary("mm-fixed-window", longest, *(min(longest, fixed) for fixed in (4, 3, 5, 6, 2, 7, 8, 10)))
    return vary("dag-window-short", longest, max(1, longest - 1), longest)


def pieces_at(text: str, start: int, word_counts: Counts, longest: int, with_unknown_runs: bool = False) -> list[str]:
    """The pieces that may start here, the shortest first."""
    longer = [text[start:end] for end in range(start + 2, min(start + longest, len(text)) + 1)]
    words = [piece for piece in longer if piece in word_counts]
    if words:
        words = vary("dag-window-short", words, words, [word for word in words if start + len(word) < len(text)])
        grown = list(takewhile(word_counts.__contains__, longer))
        from_known = grown if text[start] in word_counts else []
        grown_leftwards = [word for word in words if all(word[at:] in word_counts for at in range(len(word) - 1))]
        to_known = [word for word in grown_leftwards if word[-1] in word_counts]
        words = vary("dag-prefix-gap", words, grown, from_known, grown_leftwards, to_known)
    return [text[start], *(longer if with_unknown_runs else words)]


def take_each(text: str, word_counts: Counts, choose: Callable[[list[str]], str]) -> list[str]:
    words, start, longest = [], 0, window(word_counts)
    while start < len(text):
        pieces = pieces_at(text, start, word_counts, longest)
        words.append(choose([piece for piece in pieces if piece in word_counts] or pieces))
        start += len(words[-1])
    return words


def shortest_first(text: str, word_counts: Counts) -> list[str]:
    return take_each(text, word_counts, lambda pieces: pieces[0])


def longest_first(text: str, word_counts: Counts) -> list[str]:
    return take_each(text, word_counts, lambda pieces: pieces[-1])


def longest_last(text: str, word_counts: Counts) -> list[str]:
    return from_the_other_end(longest_first, text, word_counts)


def from_the_other_end(segment: Callable[[str, Counts], list[str]], text: str, word_counts: Counts) -> list[str]:
    words = segment(text[::-1], {word[::-1]: count for word, count in word_counts.items()})
    return [word[::-1] for word in reversed(words)]


def longest_either_way(text: str, word_counts: Counts) -> list[str]:
    both = [longest_first(text, word_counts), longest_last(text, word_counts)]
    return any_of([words for words in both if len(words) == min(map(len, both))])


def most_frequent_first(text: str, word_counts: Counts) -> list[str]:
    return take_each(text, word_counts, lambda pieces: max(pieces, key=lambda piece: word_counts.get(piece, 0)))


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
    best = search(text, word_counts)[0]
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
    plain, jieba = (search(text, word_counts, as_jieba)[0] for as_jieba in (False, True))
    return plain - jieba < TOLERANCE / 10


MISTAKES = [
    Mistake(
        "dag-single-characters",
        "You never join characters into a word.",
        "Are longer pieces looked up in the dictionary, and can one of them ever win?",
    ),
    Mistake(
        "dag-greedy",
        "You end up with the longest or the most frequent word at each place, though another path is more probable.",
        "A good first word can force a bad second one.",
    ),
    Mistake(
        "mm-shortest-first",
        "You take the shortest word that matches at each place.",
        "Every word that starts at a position is a candidate, not only the first that you find.",
    ),
    Mistake(
        "mm-fixed-window",
        "You never find words beyond a certain length.",
        "How long is the dictionary's longest word, and does your loop reach that length?",
    ),
    Mistake(
        "dag-window-short",
        "You never find the dictionary's longest words, or words that end the text.",
        "`range` and slices both stop one short of their end.",
    ),
    Mistake(
        "mm-backward-unreversed",
        "You return the words last one first.",
        "Following a path from its end collects it backwards.",
    ),
    Mistake(
        "mm-drops-unknown",
        "You lose the characters that are not in the dictionary.",
        "Joined together, your pieces must be the text.",
    ),
    Mistake(
        "dag-unknown-crash",
        "Your code crashes on a character that is not in the dictionary.",
        "What does the handout say that such a character counts?",
    ),
    Mistake(
        "dag-prefix-gap",
        "You stop looking for longer words at the first piece that is no word.",
        "图书馆 can be in a dictionary that lacks 图书. Is it safe to stop at the first miss?",
    ),
    Mistake(
        "dag-flat-unknown",
        "You let a run of several characters that is no word be one piece.",
        "Only a single character may be a piece without being in the dictionary.",
    ),
    Mistake(
        "dag-bad-score",
        "You compare paths by something other than the product of count / total.",
        "Score two paths by hand. Do you divide every count by the total, add only logarithms, and keep the highest?",
    ),
    Mistake(
        "dag-fewest-words",
        "You take the path with the fewest words, whatever the counts.",
        "Two common words can be more probable than one rare word.",
    ),
    Mistake(
        "dag-unknown-score",
        "You give the wrong probability, or none, to a character that is not in the dictionary.",
        "It counts 1, and a count is not yet a probability.",
    ),
    Mistake(
        "dag-underflow",
        "You multiply probabilities until the product rounds to 0.0, and then all paths tie.",
        "Try `1e-200 * 1e-200` in Python. What turns a product into a sum?",
    ),
    Mistake(
        "mm-recursion",
        "Your search calls itself for each word or character, so a long text runs into Python's recursion limit.",
        "A cache does not make the calls less deep. In what order could a loop fill in the same table?",
    ),
    Mistake(
        "dag-too-slow",
        "Your search takes too long on a text with many paths.",
        "The number of paths doubles again and again. How many of them need you keep for each position?",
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


RULES = {
    "A path cuts the whole text into pieces, each a word of the dictionary or a single character.": [
        ("大", {"大": 1}),
        ("大学的", {"大": 1, "学": 1, "大学": 5, "的": 2, "图书馆": 1}),
        ("的大学", {"大": 1, "学": 1, "大学": 5, "的": 2, "图书馆": 1}),
        ("大学", {"大学": 5, "图书馆": 1}),
        ("大生", {"大": 1, "生": 2}),
    ],
    "The text may be empty.": [("", {"大": 1})],
    "A word may be of any length.": [
        ("图书馆", {"图书馆": 1}),
        ("图书馆的", {"图": 1, "馆": 1, "图书馆": 5, "的": 2, "中华人民": 1}),
        ("图书馆的", {"图书": 1, "书馆": 1, "图": 1, "书": 1, "馆": 1, "图书馆": 5, "的": 1}),
        *(
            (text + "的", {text: 2, "的": 1})
            for text in ["中华人民", "中华人民共", "中华人民共和国", "中华人民共和国国家图书馆"]
        ),
    ],
    "A single character that is no word counts 1, and does not add to the total.": [
        ("我", {"学": 5}),
        ("我学你", {"学": 5}),
        ("我你", {"学": 5, "图书馆": 1}),
        ("他我你", {"学": 9000}),
        ("他我", {"学": 900_000}),
        ("大学生", {"大": 1, "大学": 9, "学生": 2}),
        ("大学生", {"大": 2, "大学": 3, "学生": 1}),
        ("大学生", {"大": 5, "大学": 2, "学生": 1}),
        ("大学生", {"大": 3, "大学": 5, "学生": 2}),
    ],
    "Return the path with the highest product of probabilities.": [
        ("大学", {"大": 3, "学": 3, "大学": 4}),
        ("大学", {"大": 9, "学": 9, "大学": 1}),
        ("大学", {"大": 6, "学": 6, "大学": 2}),
        ("大学", {"大": 4, "学": 3, "大学": 1}),
        ("大学", {"大": 5, "学": 5, "大学": 4, "的": 90}),
        ("大学生", {"大": 1, "生": 1, "大学": 1, "学生": 9}),
        ("大学生", {"大": 1, "生": 1, "大学": 9, "学生": 1}),
        ("大学生", {"大": 1, "学": 1, "生": 1, "大学": 2, "学生": 9}),
        ("大学生", {"大": 8, "学": 8, "生": 8, "学生": 1}),
        ("大学生活动人", {"大学": 1, "学生活动": 9, "动人": 1, "大": 2, "生": 1, "活": 1, "人": 2}),
        ("大学生活动人", {"大学": 9, "生": 9, "活": 9, "动人": 9, "学生活动": 5, "大": 1, "人": 1}),
    ],
    "Expect texts of up to 1,500 characters.": [
        ("学生大人" + "我" * 19 + "学生大人", {"学生": 2, "大": 10**18, "人": 10**18, "大人": 1}),
        ("好" * 2 * MANY_WORDS, {"好": 9, "好好": 1}),
        ("好" * RECURSION_LIMIT, {"好": 99, "的": 1}),
    ],
}

KEY = Key(segment_chinese, MISTAKES, generate=random_call, rules=RULES, allows=is_decided, verify=verify)
