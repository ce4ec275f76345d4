"""Types and tokens, code points and bytes, the points of Zipf's and Heaps' laws, and the line through them."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from random import Random
from statistics import linear_regression
from typing import Any

from grader.suite.key import Arguments, Key, any_of

from .catalogue import RIGHT, catalogue

Point = tuple[int, int]

TOKENS_PLOTTED = 2_000
STEP_PLOTTED = 50


def count_words(tokens: list[str]) -> tuple[int, int, float]:
    return _count_words(RIGHT, tokens)


def text_size(text: str) -> tuple[int, int]:
    return _text_size(RIGHT, text)


def zipf_points(tokens: list[str]) -> list[Point]:
    return _zipf_points(RIGHT, tokens)


def heaps_points(tokens: list[str], step: int) -> list[Point]:
    return _heaps_points(RIGHT, tokens, step)


def fit_power_law(points: list[tuple[float, float]]) -> tuple[float, float]:
    return _fit_power_law(RIGHT, points)


def laws(files: Callable[[str], list[Path]]) -> dict[str, Any] | None:
    """The opening of this portion's running text, with each law's points and line. None if there is no such text."""
    text = " ".join(path.read_text(encoding="utf-8-sig") for path in files("text"))
    tokens = re.findall(r"\w+", text.lower())[:TOKENS_PLOTTED]
    points = {"zipf": zipf_points(tokens), "heaps": heaps_points(tokens, STEP_PLOTTED)}
    if min(map(len, points.values())) < 2:
        return None
    return {"tokens": tokens, "step": STEP_PLOTTED} | {
        law: {"points": each, "fit": fit_power_law(each)} for law, each in points.items()
    }


def _as_counted(slip: str, tokens: list[str]) -> list[str]:
    if slip.endswith("-folds-case"):
        return [token.lower() for token in tokens]
    if slip == "count-drops-punctuation":
        return [token for token in tokens if any(map(str.isalnum, token))]
    return tokens


def _count_words(slip: str, tokens: list[str]) -> tuple[int, int, float]:
    counts = Counter(_as_counted(slip, tokens))
    total, types = counts.total(), len(counts)
    if slip == "count-characters":
        types = len(set(any_of([" ", ""]).join(tokens)))
    if slip == "count-hapaxes":
        types = sum(count == 1 for count in counts.values())
    if not total and slip != "count-empty":
        return 0, 0, 0.0
    ratio = types / total
    if slip == "count-bad-ratio":
        ratio = any_of([total / types, 100 * ratio, types // total])
    if slip == "count-rounded":
        ratio = round(ratio, any_of([2, 3, 4]))
    return (types, total, ratio) if slip == "count-swapped" else (total, types, ratio)


def _text_size(slip: str, text: str) -> tuple[int, int]:
    if slip == "size-skips-space":
        text = any_of([text.strip(), text.replace(" ", ""), "".join(text.split())])
    if slip == "size-normalizes":
        text = unicodedata.normalize(any_of(["NFC", "NFD", "NFKC"]), text)
    code_points, size = len(text), len(text.encode())
    if slip == "size-distinct":
        code_points = len(set(text))
    if slip == "size-one-byte-each":
        size = code_points
    if slip == "size-wrong-encoding":
        size = len(text.encode(any_of(["utf-16", "utf-16-le", "utf-32", "utf-8-sig"])))
    return (size, code_points) if slip == "size-swapped" else (code_points, size)


def _zipf_points(slip: str, tokens: list[str]) -> list[tuple[int, Any]]:
    counts = Counter(_as_counted(slip, tokens))
    frequencies: list[float] = sorted(counts.values(), reverse=slip != "zipf-ascending")
    if slip == "zipf-unsorted":
        frequencies = [counts[word] for word in any_of([list(counts), sorted(counts), sorted(counts, reverse=True)])]
    if slip == "zipf-relative":
        frequencies = [frequency / len(tokens) for frequency in frequencies]
    if slip == "zipf-drops-rare":
        frequencies = [frequency for frequency in frequencies if frequency > 1]
    points = list(enumerate(frequencies, start=0 if slip == "zipf-rank-zero" else 1))
    if slip == "zipf-shared-ranks":
        distinct = list(dict.fromkeys(frequencies))
        ranked, listed = any_of([(frequencies, frequencies), (distinct, frequencies), (distinct, distinct)])
        points = [(ranked.index(frequency) + 1, frequency) for frequency in listed]
    return [point[::-1] for point in points] if slip == "zipf-swapped" else points


def _heaps_points(slip: str, tokens: list[str], step: int) -> list[Point]:
    tokens = _as_counted(slip, tokens)
    if slip == "heaps-ignores-step":
        step = 1
    lengths = list(range(step, len(tokens) + (slip != "heaps-loses-last"), step))
    if slip == "heaps-starts-early":
        starts = range(0, len(tokens), step)
        lengths = any_of([[0, *lengths], list(starts), [start + 1 for start in starts]])
    if slip == "heaps-keeps-leftover" and len(tokens) % step:
        lengths.append(len(tokens))
    late = any_of([-1, 1]) if slip == "heaps-off-by-one" else 0
    points = []
    for length in lengths:
        types = len(set(tokens[length - step if slip == "heaps-forgets-types" else 0 : length + late]))
        points.append((length // step if slip == "heaps-counts-lines" else length, types))
    return [point[::-1] for point in points] if slip == "heaps-swapped" else points


def _fit_power_law(slip: str, points: list[tuple[float, float]]) -> tuple[float, float]:
    log_x = log_y = math.log
    undo: Callable[[float], float] = math.exp
    if slip == "zipf-bad-logs":
        log_x, log_y = any_of(
            [(float, float), (float, math.log), (math.log, float), (math.log, math.log10), (math.log10, math.log)]
        )
        undo = any_of([math.exp, float, _ten_to])
    if slip == "heaps-bad-line":
        log_x, undo = any_of(
            [(math.log, float), (math.log10, float), (math.log, _ten_to), (math.log10, math.exp), (math.log2, math.exp)]
        )
        log_y = log_x
    if slip == "fit-axes-swapped":
        points = [(y, x) for x, y in points]
    if slip == "fit-two-points":
        points = [points[0], points[any_of([-1, 1])]]
    slope, intercept = linear_regression([log_x(x) for x, _ in points], [log_y(y) for _, y in points])
    a, b = undo(intercept), slope
    if slip == "heaps-not-fitted":
        (first_x, first_y), (last_x, last_y) = points[0], points[-1]
        guesses = [(10, 0.5), (10, 0.7), (10, 0.75), (44, 0.49), (last_y / last_x**0.5, 0.5), (first_x * first_y, -1)]
        a, b = any_of(guesses)
    if slip == "fit-loses-sign":
        b = any_of([abs(b), -b])
    if slip == "fit-rounded":
        digits = any_of([2, 3, 4])
        a, b = round(a, digits), round(b, digits)
    return (b, a) if slip == "fit-returns-swapped" else (a, b)


def _ten_to(power: float) -> float:
    return math.pow(10, power)


def _tokens(rng: Random) -> Arguments:
    return {"tokens": rng.choices(["ox", "Ox", "we", "go", "up", ","], [5, 1, 3, 2, 1, 1], k=rng.randint(1, 8))}


def _points(rng: Random) -> Arguments:
    xs = sorted(rng.sample(range(1, 13), rng.randint(2, 4)))
    return {"points": list(zip(xs, rng.sample(range(1, 20), len(xs)), strict=True))}


def _real_tokens(tokens: list[str], step: int = 1) -> bool:
    return step >= 1 and all(token.split() == [token] for token in tokens)


def _fits(points: list[tuple[float, float]]) -> bool:
    """A flat line is left out: its slope is rounding noise, which no two methods share."""
    return (
        all(len(point) == 2 and min(point) > 0 for point in points)
        and len({x for x, _ in points}) == len(points) > 1
        and 1e-3 < abs(linear_regression(*zip(*(map(math.log, point) for point in points), strict=True)).slope) < 9
    )


_FOLDS_CASE = (
    "You count words that differ only in case as one type.",
    "Case is the tokenizer's decision. By the time you count, it has been made.",
)

COUNT_WORDS = Key(
    solve=count_words,
    generate=_tokens,
    allows=_real_tokens,
    probes=[{"tokens": text.split()} for text in ["", "to be to", "Go go", "go , go", "ox ox ox ox we go up"]],
    mistakes=catalogue(
        _count_words,
        {
            "count-empty": ("With no tokens, you divide by zero.", "The handout says what the ratio is in that case."),
            "count-characters": (
                "You count distinct characters, not distinct tokens.",
                "What are the items of a set that is made from a string?",
            ),
            "count-hapaxes": (
                "You count only the words that occur once as types.",
                "A word that is repeated is still one of the text's distinct words.",
            ),
            "count-folds-case": _FOLDS_CASE,
            "count-drops-punctuation": (
                "You leave punctuation tokens out of the count.",
                "What is a token was decided before your function was called.",
            ),
            "count-bad-ratio": (
                "Your counts are right, but the ratio is not types divided by tokens.",
                "It is a fraction between 0 and 1, and it is 1 only when no word is repeated.",
            ),
            "count-rounded": ("You round the ratio.", "Round when you print a number, not when you return it."),
            "count-swapped": (
                "Your numbers of tokens and of types have changed places.",
                "Which of the two can never be the larger?",
            ),
        },
    ),
)

TEXT_SIZE = Key(
    solve=text_size,
    generate=lambda rng: {"text": "".join(rng.choices("aab é中🙂\n", k=rng.randint(1, 5)))},
    probes=[{"text": text} for text in ["", "aa", "é", "e\u0301", "中", "🙂", " a b\n", "ﬁ"]],
    mistakes=catalogue(
        _text_size,
        {
            "size-one-byte-each": (
                "You count one byte for each code point.",
                "That holds only in ASCII. A string has no bytes until it is encoded.",
            ),
            "size-wrong-encoding": (
                "You count the bytes of another encoding than plain UTF-8.",
                "In UTF-8, a single English letter takes exactly one byte.",
            ),
            "size-skips-space": (
                "You leave some white space out of the count.",
                "Spaces and line breaks are code points too, wherever they stand.",
            ),
            "size-normalizes": (
                "You normalize the text before you measure it.",
                "Two spellings that look alike may differ in size. Measure the one that you were given.",
            ),
            "size-distinct": (
                "You count each distinct code point once.",
                "This function measures how long a text is, not how large its alphabet is.",
            ),
            "size-swapped": (
                "Your numbers of code points and of bytes have changed places.",
                "Which of the two can never be the larger?",
            ),
        },
    ),
)

ZIPF_POINTS = Key(
    solve=zipf_points,
    generate=_tokens,
    allows=_real_tokens,
    probes=[{"tokens": text.split()} for text in ["", "a a", "a b b", "A a a", "a a b b c", "a a c c c c b b b"]],
    mistakes=catalogue(
        _zipf_points,
        {
            "zipf-rank-zero": (
                "Your ranks start at 0.",
                "These points will go on logarithmic axes. Where would rank 0 be?",
            ),
            "zipf-unsorted": (
                "Your ranks follow the order or the spelling of the words, not their frequencies.",
                "Going down your list, can a frequency ever rise?",
            ),
            "zipf-ascending": ("You give rank 1 to the rarest type.", "Which way does a sort go by default?"),
            "zipf-shared-ranks": (
                "Types with the same frequency share a rank.",
                "With four types there are four ranks, however the counts fall.",
            ),
            "zipf-relative": (
                "Your frequencies are shares of the text, not counts.",
                "The frequencies should add up to the number of tokens.",
            ),
            "zipf-drops-rare": (
                "You leave out the types that occur once.",
                "They are about half of a real vocabulary, and every type gets a point.",
            ),
            "zipf-folds-case": _FOLDS_CASE,
            "zipf-swapped": ("Your points are (frequency, rank).", "A point is (x, y). Which is on the x axis?"),
        },
    ),
)

HEAPS_POINTS = Key(
    solve=heaps_points,
    generate=lambda rng: _tokens(rng) | {"step": rng.randint(1, 3)},
    allows=_real_tokens,
    probes=[
        {"tokens": text.split(), "step": step}
        for text, step in [("", 1), ("a a b", 1), ("A a", 1), ("a b c d", 2), ("a b a c d", 2), ("a", 2)]
    ],
    mistakes=catalogue(
        _heaps_points,
        {
            "heaps-counts-lines": (
                "Your N counts steps, not tokens.",
                "At the first point, how many tokens have been read?",
            ),
            "heaps-forgets-types": (
                "Your V counts only the types of the latest step.",
                "A vocabulary never shrinks as you read on. What do you carry from one step to the next?",
            ),
            "heaps-starts-early": (
                "Your first point comes before a full step has been read.",
                "An index starts at 0, but a count of the tokens read so far does not.",
            ),
            "heaps-loses-last": (
                "When the last step ends exactly at the end of the text, its point is missing.",
                "Does your range ever reach its upper bound?",
            ),
            "heaps-keeps-leftover": (
                "You add a point for the tokens left over after the last full step.",
                "Every N in your answer should be a multiple of the step.",
            ),
            "heaps-off-by-one": (
                "Your V is measured one token earlier or later than your N says.",
                "When you record a point, exactly which tokens are in your vocabulary?",
            ),
            "heaps-ignores-step": (
                "You give a point after every token, whatever the step.",
                "Follow `step` through your code.",
            ),
            "heaps-folds-case": _FOLDS_CASE,
            "heaps-swapped": ("Your points are (V, N).", "A point is (x, y). Which is on the x axis?"),
        },
    ),
)

FIT_POWER_LAW = Key(
    solve=fit_power_law,
    generate=_points,
    allows=_fits,
    probes=[
        {"points": points}
        for points in [[(1, 3), (2, 12)], [(1, 8), (2, 2)], [(1, 9), (2, 3), (3, 4)], [(2, 2), (4, 3), (6, 7)]]
    ],
    mistakes=catalogue(
        _fit_power_law,
        {
            "zipf-bad-logs": (
                "Your line is not fitted to logarithms of both x and y in one base.",
                "A power law is straight only on log-log axes. What exactly do you pass to the fit?",
            ),
            "heaps-bad-line": (
                "Your b is right, but your a is the line's intercept, or undoes it in the wrong base.",
                "Set x to 1 in both forms of the law. How are the intercept and a related?",
            ),
            "heaps-not-fitted": (
                "You return a textbook's exponent in place of a fitted one.",
                "Those values describe somebody else's corpus. Both of yours must come from the points.",
            ),
            "fit-axes-swapped": (
                "You fit x as a function of y.",
                "Check the order in which your fitting code takes its two lists.",
            ),
            "fit-two-points": (
                "Your line goes through two of the points and ignores the others.",
                "Real points do not lie on a line. Least squares gives every one of them a say.",
            ),
            "fit-loses-sign": (
                "Your b has the wrong sign.",
                "Books often write Zipf's law with a minus sign built in. The handout's form has none.",
            ),
            "fit-returns-swapped": (
                "You return (b, a).",
                "Fitting functions give the slope first. Which of a and b is the slope?",
            ),
            "fit-rounded": ("You round a and b.", "Round when you print a number, not when you return it."),
        },
    ),
)
