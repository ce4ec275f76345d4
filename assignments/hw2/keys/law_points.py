"""The points of Zipf's and Heaps' laws."""

import re
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

from grader.suite.key import Key, any_of

from .catalogue import RIGHT, catalogue
from .counting import FOLDS_CASE, as_counted, real_tokens, some_tokens
from .law_fit import fit_power_law

Point = tuple[int, int]
TOKENS_PLOTTED = 2_000
STEP_PLOTTED = 50


def zipf_points(tokens: list[str]) -> list[Point]:
    return _zipf_points(RIGHT, tokens)


def heaps_points(tokens: list[str], step: int) -> list[Point]:
    return _heaps_points(RIGHT, tokens, step)


def laws(files: Callable[[str], list[Path]]) -> dict[str, Any] | None:
    """The opening of this portion's running text, with each law's points and line. None if there is no such text."""
    text = " ".join(path.read_text(encoding="utf-8-sig") for path in files("text"))
    tokens = re.findall(r"\w+", text.lower())[:TOKENS_PLOTTED]
    points = {"zipf": zipf_points(tokens), "heaps": heaps_points(tokens, STEP_PLOTTED)}
    if min(map(len, points.values())) < 2:
        return None
    return {"tokens": tokens, "step": STEP_PLOTTED} | {
        law: {"points": each, "fit": fit_power_law([*each])} for law, each in points.items()
    }


def _zipf_points(slip: str, tokens: list[str]) -> list[tuple[Any, Any]]:
    counts = Counter(as_counted(slip, tokens))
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
    tokens = as_counted(slip, tokens)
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


ZIPF_POINTS = Key(
    solve=zipf_points,
    generate=some_tokens,
    allows=real_tokens,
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
                "You give one rank to all types that have the same frequency.",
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
            "zipf-folds-case": FOLDS_CASE,
            "zipf-swapped": ("Your points are (frequency, rank).", "A point is (x, y). Which is on the x axis?"),
        },
    ),
)

HEAPS_POINTS = Key(
    solve=heaps_points,
    generate=lambda rng: some_tokens(rng) | {"step": rng.randint(1, 3)},
    allows=real_tokens,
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
                "You leave out the last point when its step ends exactly at the end of the text.",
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
            "heaps-folds-case": FOLDS_CASE,
            "heaps-swapped": ("Your points are (V, N).", "A point is (x, y). Which is on the x axis?"),
        },
    ),
)
