"""Checking a list of merges against the definition of BPE, so that any tie-break and either overlap count passes."""

from itertools import pairwise
from typing import Any

from .merging import END, Pair, join

Corpus = list[tuple[list[str], int]]
Counts = dict[Pair, int]


def count_pairs(corpus: Corpus, overlaps: bool) -> Counts:
    """With `overlaps`, a a a holds two pairs; without, one."""
    counts: Counts = {}
    for symbols, count in corpus:
        counted = None
        for pair in pairwise(symbols):
            counted = pair if overlaps or pair != counted else None
            if counted:
                counts[pair] = counts.get(pair, 0) + count
    return counts


def verify(got: Any, word_counts: dict[str, int], k: int) -> str | None:
    if not isinstance(got, list | tuple) or not all(map(is_pair, got)):
        return "The answer should be a list of pairs of strings, such as [('e', 'r'), ('n', 'er')]."
    merges = [(left, right) for left, right in got]
    faults = []
    for overlaps in (True, False):
        if not (fault := replay(merges, word_counts, k, overlaps)):
            return None
        faults.append(fault)
    return max(faults, key=lambda fault: fault[0])[1]  # by the way of counting that gets further


def is_pair(item: Any) -> bool:
    return isinstance(item, list | tuple) and len(item) == 2 and all(isinstance(symbol, str) for symbol in item)


def replay(merges: list[Pair], word_counts: dict[str, int], k: int, overlaps: bool) -> tuple[int, str] | None:
    """The first step that goes wrong, and how."""
    corpus = [([*word, *END], count) for word, count in word_counts.items()]
    for step, pair in enumerate([*merges, None], start=1):
        counts = count_pairs(corpus, overlaps)
        if step > k or not counts:
            reason = f"k is {k}" if step > k else "no pair is left"
            return (step, f"Step {step} merges {pair}, but {reason}.") if pair else None
        best, best_count = max(counts.items(), key=lambda item: item[1])
        if pair is None:
            return step, f"The list stops before step {step}, but k is {k} and {best} is left, with count {best_count}."
        if counts.get(pair, 0) < best_count:
            return step, (
                f"Step {step} merges {pair}, whose count is {counts.get(pair, 0)}, "
                f"but the best count is {best_count}, which {best} has."
            )
        corpus = [(join(symbols, pair), count) for symbols, count in corpus]
    return None
