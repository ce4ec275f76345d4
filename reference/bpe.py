"""Byte-pair encoding: learn which neighbouring symbols to merge, then apply the merges to new words.

A symbol is a `str` here and a `bytes` in `reference.byte_bpe`; the algorithm only ever joins two with `+`.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from heapq import heapify, heappop, heappush
from typing import Generic, TypeVar

END_MARKER = "_"

Symbol = TypeVar("Symbol", str, bytes)


class Corpus(Generic[Symbol]):
    """Words laid end to end in a linked list, with an index from each pair of neighbours to where it occurs.

    A merge visits only the places where its pair is, so all merges together take time in proportion to the corpus.
    """

    def __init__(self, counted_words: Iterable[tuple[Sequence[Symbol], int]]) -> None:
        self._symbols: list[Symbol | None] = [None]  # None: the gap between words, or a symbol merged away
        self._weights = [0]  # how often the word at each position occurs
        self._starts: list[int] = []
        for word, count in counted_words:
            self._starts.append(len(self._symbols))
            self._symbols += (*word, None)
            self._weights += [count] * (len(word) + 1)
        self._before = list(range(-1, len(self._symbols) - 1))
        self._after = list(range(1, len(self._symbols) + 1))

        # Each pair's positions are a heap. Those that a merge spoils stay in it, and are skipped when met.
        self._positions: dict[tuple[Symbol, Symbol], list[int]] = defaultdict(list)
        for position, (left, right) in enumerate(zip(self._symbols, self._symbols[1:], strict=False)):
            if left and right:
                self._positions[left, right].append(position)
        self.counts: dict[tuple[Symbol, Symbol], int] = defaultdict(int)
        for pair, positions in self._positions.items():
            self.counts[pair] = sum(map(self._weights.__getitem__, positions))

    def merge(self, left: Symbol, right: Symbol) -> set[tuple[Symbol, Symbol]]:
        """Join every `left` to a `right` that follows it, from left to right. Return the pairs that this creates."""
        symbols, before, after, counts = self._symbols, self._before, self._after, self.counts
        merged = left + right
        created = set()
        for first in sorted(self._positions.pop((left, right), ())):
            second = after[first]
            if symbols[first] != left or symbols[second] != right:
                continue
            previous, following, weight = before[first], after[second], self._weights[first]
            symbols[first], symbols[second] = merged, None
            after[first], before[following] = following, first
            if neighbour := symbols[previous]:
                counts[neighbour, left] -= weight
                counts[pair := (neighbour, merged)] += weight
                heappush(self._positions[pair], previous)
                created.add(pair)
            if neighbour := symbols[following]:
                counts[right, neighbour] -= weight
                counts[pair := (merged, neighbour)] += weight
                heappush(self._positions[pair], first)
                created.add(pair)
        counts.pop((left, right), None)
        return created

    def first_position(self, left: Symbol, right: Symbol) -> int:
        """Where a reader of the corpus would first see this pair, which must occur in it."""
        positions = self._positions[left, right]
        while self._symbols[positions[0]] != left or self._symbols[self._after[positions[0]]] != right:
            heappop(positions)
        return positions[0]

    def words(self) -> list[list[Symbol]]:
        """Each word's symbols as they now stand."""
        ends = [*self._starts[1:], len(self._symbols)]
        return [list(filter(None, self._symbols[start:end])) for start, end in zip(self._starts, ends, strict=False)]


def learn_merges(counted_words: Iterable[tuple[Sequence[Symbol], int]], k: int) -> list[tuple[Symbol, Symbol]]:
    """Merge the most frequent pair `k` times, or until none is left. A tie goes to the pair seen first."""
    corpus = Corpus((word, count) for word, count in counted_words if count > 0)

    def priority(pair: tuple[Symbol, Symbol]) -> tuple[int, int, tuple[Symbol, Symbol]]:
        return -corpus.counts[pair], corpus.first_position(*pair), pair

    queue = [priority(pair) for pair in corpus.counts]
    heapify(queue)
    merges: list[tuple[Symbol, Symbol]] = []
    while queue and len(merges) < k:
        queued = heappop(queue)
        pair = queued[-1]
        if not corpus.counts[pair]:
            continue
        # A queued pair can only have become rarer, so its place needs checking only when it reaches the front.
        if (current := priority(pair)) != queued:
            heappush(queue, current)
            continue
        merges.append(pair)
        for created in corpus.merge(*pair):
            if corpus.counts[created]:
                heappush(queue, priority(created))
    return merges


def apply_merges(words: Iterable[Sequence[Symbol]], merges: Iterable[tuple[Symbol, Symbol]]) -> list[list[Symbol]]:
    """Apply the merges, in their order, to all the words at once."""
    corpus = Corpus((word, 1) for word in words)
    for left, right in merges:
        corpus.merge(left, right)
    return corpus.words()


def spell(word: str, end_marker: str | None = END_MARKER) -> list[str]:
    """A word's symbols before any merge: its characters, then the end marker if there is one."""
    return [*word, end_marker] if end_marker else list(word)


def learn_bpe(word_counts: Mapping[str, int], k: int, end_marker: str | None = END_MARKER) -> list[tuple[str, str]]:
    """The first `k` merges over characters. `aaa` counts as two `(a, a)` pairs, and merges to `aa a`."""
    return learn_merges(((spell(word, end_marker), count) for word, count in word_counts.items()), k)


def encode_bpe(word: str, merges: Iterable[tuple[str, str]], end_marker: str | None = END_MARKER) -> list[str]:
    """The subwords of one word. For many words, `apply_merges` is quicker."""
    return apply_merges([spell(word, end_marker)], merges)[0]
