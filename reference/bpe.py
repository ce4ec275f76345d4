"""Byte-pair encoding: learn which neighbouring symbols to merge, then apply the merges to new words.

A symbol is a `str` here and a `bytes` in `reference.byte_bpe`; the algorithm only ever joins two with `+`.
"""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from heapq import heapify, heappop, heappush
from itertools import pairwise
from typing import Generic, TypeVar

END_MARKER = "_"

Symbol = TypeVar("Symbol", str, bytes)

_no_joints = partial(array, "l")  # quicker than a list, since the numbers lie side by side in memory


class Corpus(Generic[Symbol]):
    """Words laid end to end, a cell for each character, and an index from each pair of symbols to where they meet.

    A symbol is written in its first cell and in its last, so the pair at joint j is cells[j - 1] and cells[j]:

        cell     1    2    3    4    5    6
        symbol   low  ...  low  er   er   None      the pair (low, er) is at joint 4; None ends the word

    A merge visits only its own pair's joints, so all merges together take time in proportion to the corpus.
    """

    def __init__(self, counted_words: Iterable[tuple[Sequence[Symbol], int]]) -> None:
        """Each word's symbols are single characters, except that its last may be a longer end marker."""
        self._cells: list[Symbol | None] = [None]
        self._weights: list[int] = [0]  # how often the word at each cell occurs
        self._starts: list[int] = []
        for word, count in counted_words:
            self._starts.append(len(self._cells))
            self._cells.extend(word)
            self._cells += [None] * (len(word[-1]) if word else 1)
            self._weights += [count] * (len(self._cells) - len(self._weights))

        self.counts: dict[tuple[Symbol, Symbol], int] = defaultdict(int)
        self._joints: dict[tuple[Symbol, Symbol], array[int]] = {}  # in order; spoilt ones are skipped when met
        found: dict[tuple[Symbol | None, Symbol | None], array[int]] = defaultdict(_no_joints)
        for joint, pair in enumerate(pairwise(self._cells), start=1):
            found[pair].append(joint)
        for (left, right), joints in found.items():
            if left and right:
                self._add((left, right), joints)

    def merge(self, left: Symbol, right: Symbol) -> list[tuple[Symbol, Symbol]]:
        """Join every `left` to a `right` that follows it, from left to right. Return the pairs that this creates."""
        cells, merged, left_width, right_width = self._cells, left + right, len(left), len(right)
        preceded_by: dict[Symbol | None, array[int]] = defaultdict(_no_joints)
        followed_by: dict[Symbol | None, array[int]] = defaultdict(_no_joints)
        for joint in self._joints.pop((left, right), ()):
            if cells[joint - 1] == left and cells[joint] == right:
                start, end = joint - left_width, joint + right_width
                cells[joint] = None
                cells[start] = cells[end - 1] = merged
                preceded_by[cells[start - 1]].append(start)
                followed_by[cells[end]].append(end)

        created = []
        for neighbour, joints in preceded_by.items():
            if neighbour:
                created.append(pair := (neighbour, merged))
                self.counts[neighbour, left] -= self._add(pair, joints)
        for neighbour, joints in followed_by.items():
            if neighbour:
                created.append(pair := (merged, neighbour))
                self.counts[right, neighbour] -= self._add(pair, joints)
        self.counts.pop((left, right), None)
        return created

    def first_joint(self, pair: tuple[Symbol, Symbol]) -> int:
        """Where a reader of the corpus would first see this pair, which must occur in it."""
        return next(joint for joint in self._joints[pair] if (self._cells[joint - 1], self._cells[joint]) == pair)

    def words(self) -> list[list[Symbol]]:
        """Each word's symbols as they now stand."""
        words: list[list[Symbol]] = []
        for cell in self._starts:
            words.append([])
            while symbol := self._cells[cell]:
                words[-1].append(symbol)
                cell += len(symbol)
        return words

    def _add(self, pair: tuple[Symbol, Symbol], joints: "array[int]") -> int:
        """Record that the pair is at these joints, and return how many occurrences that makes."""
        count = sum(map(self._weights.__getitem__, joints))
        self.counts[pair] += count
        self._joints[pair] = _no_joints(sorted(self._joints[pair] + joints)) if pair in self._joints else joints
        return count


def learn_merges(counted_words: Iterable[tuple[Sequence[Symbol], int]], k: int) -> list[tuple[Symbol, Symbol]]:
    """Merge the most frequent pair `k` times, or until none is left. A tie goes to the pair seen first."""
    corpus = Corpus((word, count) for word, count in counted_words if count > 0)
    # The queue is ordered by (-count, first joint). Its entries may flatter a pair, since merges only ever take a
    # pair's occurrences away and its first joint starts as 0, so each is checked when it reaches the front.
    queue = [(-count, 0, pair) for pair, count in corpus.counts.items()]
    heapify(queue)
    merges: list[tuple[Symbol, Symbol]] = []
    while queue and len(merges) < k:
        queued = heappop(queue)
        pair = queued[-1]
        if not corpus.counts[pair]:
            continue
        current = (-corpus.counts[pair], corpus.first_joint(pair), pair)
        if current != queued:
            heappush(queue, current)
            continue
        merges.append(pair)
        for created in corpus.merge(*pair):
            heappush(queue, (-corpus.counts[created], 0, created))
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
