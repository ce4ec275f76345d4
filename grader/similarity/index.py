"""An inverted index: which documents have each fingerprint. A look-up costs the same in a class of any size."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from grader.similarity.fingerprints import Fingerprints

Hashes = NDArray[np.int64]  # of fingerprints, sorted and distinct: a whole class's fit in memory

SPARE_BITS = 20  # left clear in each hash, for a document's number
NUMBER_MASK = (1 << SPARE_BITS) - 1
HOLDERS_READ = 10
CANDIDATES = 5


def hashed(prints: Fingerprints) -> Hashes:
    hashes = np.fromiter(map(hash, prints), np.int64, len(prints))
    return np.unique(hashes >> SPARE_BITS << SPARE_BITS)


class Index:
    def __init__(self, documents: Sequence[Hashes]) -> None:
        # A document's number goes in the spare bits, so that one sorted array is the whole index.
        self._entries = np.concatenate([hashed(set()), *documents])
        start = 0
        for number, document in enumerate(documents):
            self._entries[start : start + len(document)] |= number
            start += len(document)
        self._entries.sort()

    def holders(self, query: Hashes) -> NDArray[np.intp]:
        """How many documents have each fingerprint."""
        return self._entries.searchsorted(query | NUMBER_MASK, "right") - self._entries.searchsorted(query)

    def candidates(self, query: Hashes, own_number: int | None = None) -> list[int]:
        """The few documents that share the most of the query's rare fingerprints."""
        first, holders = self._entries.searchsorted(query), self.holders(query)
        # Of a common fingerprint's holders only those next to the query are read, which still chains up a large ring.
        own = self._entries.searchsorted(query | (own_number or 0)) - first
        skipped = np.clip(own - HOLDERS_READ // 2, 0, np.maximum(holders - HOLDERS_READ, 0))
        rows, steps = np.nonzero(np.arange(HOLDERS_READ) < holders[:, None])
        numbers, slots = np.unique(self._entries[(first + skipped)[rows] + steps] & NUMBER_MASK, return_inverse=True)
        votes = np.bincount(slots, 1 / holders[rows])
        best = numbers[np.argsort(-votes.round(6), kind="stable")[: CANDIDATES + 1]].tolist()
        return [number for number in best if number != own_number]
