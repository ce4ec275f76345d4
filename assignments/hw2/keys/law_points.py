"""The points of Zipf's and Heaps' laws."""

import re
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

from grader.suite import Key, Mistake, makes, vary

from .counting import AS_THEY_COME, UNTIDY, as_counted, counting_mistakes, real_tokens, some_tokens
from .law_fit import fit_power_law

Point = tuple[int, int]
TOKENS_PLOTTED = 2_000
STEP_PLOTTED = 50


def zipf_points(tokens: list[str]) -> list[Point]:
    counts = Counter(as_counted("zipf", tokens))
    words = [word for word, _ in counts.most_common()]
    words = vary("zipf-unsorted", words, list(counts), sorted(counts), sorted(counts, reverse=True))
    words = vary("zipf-ascending", words, words[::-1])
    words = vary("zipf-drops-rare", words, [word for word in words if counts[word] > 1])
    frequencies: list[Any] = [counts[word] for word in words]
    frequencies = vary("zipf-relative", frequencies, [frequency / len(tokens) for frequency in frequencies])
    first = vary("zipf-rank-zero", 1, 0)
    points: list[Any] = list(enumerate(frequencies, start=first))
    distinct = list(dict.fromkeys(frequencies))
    shared = [(frequencies.index(each) + first, each) for each in frequencies]
    dense = [(distinct.index(each) + first, each) for each in frequencies]
    points = vary("zipf-shared-ranks", points, shared, dense, list(dict.fromkeys(dense)))
    points = vary("zipf-words-for-ranks", points, list(zip(words, frequencies, strict=True)))
    return vary("zipf-swapped", points, [point[::-1] for point in points])


def heaps_points(tokens: list[str], step: int) -> list[Point]:
    tokens = as_counted("heaps", tokens)
    step = vary("heaps-ignores-step", step, 1)
    lengths = list(range(step, len(tokens) + (not makes("heaps-loses-last")), step))
    starts = list(range(0, len(tokens), step))
    lengths = vary("heaps-starts-early", lengths, [0, *lengths], starts, [start + 1 for start in starts])
    if len(tokens) % step and makes("heaps-keeps-leftover"):
        lengths = [*lengths, len(tokens)]
    points = []
    for length in lengths:
        start = vary("heaps-forgets-types", 0, length - step)
        end = vary("heaps-off-by-one", length, length - 1, length + 1)
        points.append((vary("heaps-counts-lines", length, length // step), len(set(tokens[start:end]))))
    return vary("heaps-swapped", points, [point[::-1] for point in points])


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


ZIPF_POINTS = Key(
    zipf_points,
    [
        Mistake(
            "zipf-rank-zero",
            "Your ranks start at 0.",
            "These points will go on logarithmic axes. Where would rank 0 be?",
        ),
        Mistake(
            "zipf-unsorted",
            "Your ranks follow the order or the spelling of the words, not their frequencies.",
            "Going down your list, can a frequency ever rise?",
        ),
        Mistake("zipf-ascending", "You give rank 1 to the rarest type.", "Which way does a sort go by default?"),
        Mistake(
            "zipf-shared-ranks",
            "You give one rank to all types that have the same frequency.",
            "With four types there are four ranks, however the counts fall.",
        ),
        Mistake(
            "zipf-relative",
            "Your frequencies are shares of the text, not counts.",
            "The frequencies should add up to the number of tokens.",
        ),
        Mistake(
            "zipf-drops-rare",
            "You leave out the types that occur once.",
            "They are about half of a real vocabulary, and every type gets a point.",
        ),
        Mistake("zipf-swapped", "Your points are (frequency, rank).", "A point is (x, y). Which is on the x axis?"),
        Mistake(
            "zipf-words-for-ranks",
            "Your points hold the words, not their ranks.",
            "A rank is a type's place in the sorted list.",
        ),
        *counting_mistakes("zipf"),
    ],
    generate=some_tokens,
    allows=real_tokens,
    rules={
        "There is one (rank, frequency) point for every type, the most frequent first, and ranks start at 1.": [
            text.split() for text in ["a a", "a b b", "b a a", "a a c c c c b b b"]
        ],
        "Types that tie each get a rank of their own.": [text.split() for text in ["a b", "a a b b c"]],
        "With no points to give, return an empty list.": [[]],
        AS_THEY_COME: UNTIDY,
    },
)

HEAPS_POINTS = Key(
    heaps_points,
    [
        Mistake(
            "heaps-counts-lines",
            "Your N counts steps, not tokens.",
            "At the first point, how many tokens have been read?",
        ),
        Mistake(
            "heaps-forgets-types",
            "Your V counts only the types of the latest step.",
            "A vocabulary never shrinks as you read on. What do you carry from one step to the next?",
        ),
        Mistake(
            "heaps-starts-early",
            "Your first point comes before a full step has been read.",
            "An index starts at 0, but a count of the tokens read so far does not.",
        ),
        Mistake(
            "heaps-loses-last",
            "You leave out the last point when its step ends exactly at the end of the text.",
            "Does your range ever reach its upper bound?",
        ),
        Mistake(
            "heaps-keeps-leftover",
            "You add a point for the tokens left over after the last full step.",
            "Every N in your answer should be a multiple of the step.",
        ),
        Mistake(
            "heaps-off-by-one",
            "Your V is measured one token earlier or later than your N says.",
            "When you record a point, exactly which tokens are in your vocabulary?",
        ),
        Mistake(
            "heaps-ignores-step",
            "You give a point after every token, whatever the step.",
            "Follow `step` through your code.",
        ),
        Mistake("heaps-swapped", "Your points are (V, N).", "A point is (x, y). Which is on the x axis?"),
        *counting_mistakes("heaps"),
    ],
    generate=lambda rng: some_tokens(rng) | {"step": rng.randint(1, 3)},
    allows=real_tokens,
    rules={
        "There is an (N, V) point after every `step` tokens, and both count from the start of the text.": [
            *[(["a", "a", "b"], 1), (["a", "b", "c", "d"], 2), (["a", "b", "a", "a"], 2)],
        ],
        "There is no point for N = 0, and none for tokens left over after the last full step.": [
            *[([], 1), (["a"], 2), (["a", "b", "a", "c", "d"], 2)],
        ],
        AS_THEY_COME: [(tokens, 1) for tokens in UNTIDY],
    },
)
