"""Corpus statistics: types and tokens, code points and bytes, and the laws of Zipf and Heaps.

Both laws are fitted by ordinary least squares on the logarithms of both axes, with every point weighted alike.
"""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

Point = tuple[int, int]


class WordCounts(NamedTuple):
    tokens: int
    types: int
    hapaxes: int  # types that occur once

    @property
    def type_token_ratio(self) -> float:
        return self.types / self.tokens if self.tokens else 0.0


class TextSize(NamedTuple):
    code_points: int
    utf8_bytes: int


class PowerLaw(NamedTuple):
    """y = coefficient * x ** exponent. Zipf's exponent is near -1; Heaps's K and beta are these two fields."""

    coefficient: float
    exponent: float

    def at(self, x: float) -> float:
        return self.coefficient * math.pow(x, self.exponent)


def count_words(tokens: Iterable[str]) -> WordCounts:
    counts = Counter(tokens)
    return WordCounts(counts.total(), len(counts), sum(count == 1 for count in counts.values()))


def text_size(text: str) -> TextSize:
    return TextSize(len(text), len(text.encode()))


def zipf_points(tokens: Iterable[str]) -> list[Point]:
    """(rank, frequency) of each type. Ranks start at 1, and equally frequent types each have their own."""
    return list(enumerate(sorted(Counter(tokens).values(), reverse=True), start=1))


def split_half_zipf_points(tokens: Sequence[str]) -> list[Point]:
    """(rank in the first half of the text, frequency in the second) of each type that is in both.

    Ranks and frequencies from the same counts fall on a smooth curve whatever the text; these show the real scatter.
    Equally frequent types are ranked in the order in which they first appear.
    """
    middle = len(tokens) // 2
    ranked, frequencies = Counter(tokens[:middle]).most_common(), Counter(tokens[middle:])
    return [(rank, frequencies[word]) for rank, (word, _) in enumerate(ranked, start=1) if word in frequencies]


def heaps_points(tokens: Iterable[str], step: int = 1) -> list[Point]:
    """(tokens so far, types so far) after every `step` tokens."""
    seen, points = set(), []
    for length, token in enumerate(tokens, start=1):
        seen.add(token)
        if length % step == 0:
            points.append((length, len(seen)))
    return points


def fit_power_law(points: Sequence[tuple[float, float]]) -> PowerLaw:
    """The straight line that best fits the points on log-log axes."""
    xy = np.array(points, dtype=float).reshape(-1, 2)
    if len(xy) < 2 or xy.min() <= 0 or np.ptp(xy[:, 0]) == 0:
        raise ValueError("a power law needs positive points at two or more different values of x")
    slope, intercept = np.polyfit(np.log(xy[:, 0]), np.log(xy[:, 1]), deg=1)
    return PowerLaw(math.exp(intercept), float(slope))


def fit_zipf(tokens: Iterable[str]) -> PowerLaw:
    """frequency = coefficient * rank ** exponent, over all types."""
    return fit_power_law(zipf_points(tokens))


def fit_heaps(tokens: Iterable[str], step: int = 1) -> PowerLaw:
    """types = coefficient * tokens ** exponent, measured after every `step` tokens."""
    return fit_power_law(heaps_points(tokens, step))
