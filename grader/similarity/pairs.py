"""The closest pairs of a class, and its rings: sets of students who hand in much the same code."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from grader.similarity.index import Hashes, Index

LEAST_SHARED = 30  # fingerprints: about four lines of code
RING_SHARE = 0.5  # of each one's code


@dataclass(frozen=True)
class Pair:
    student: int
    other: int
    other_is_staff: bool
    weight: float  # how much they share, rare code counting for more than what the whole class wrote
    share: float  # of the longer one's code


class _Sets:
    """Students, joined into ever larger sets."""

    def __init__(self, count: int) -> None:
        self.of = [[student] for student in range(count)]

    def join(self, one: int, other: int) -> bool:
        """False if they were in one set already."""
        smaller, larger = sorted((self.of[one], self.of[other]), key=len)
        if smaller is larger:
            return False
        larger += smaller
        for student in smaller:
            self.of[student] = larger
        return True


def pairs_and_rings(students: Sequence[Hashes], staff: Sequence[Hashes]) -> tuple[list[Pair], list[list[int]]]:
    """The pairs, closest first, and the rings of three or more, largest first. One pair stands for a whole ring."""
    ranked = sorted(_candidates(students, staff), key=lambda pair: (-pair.weight, not pair.other_is_staff))
    rings, linked = _Sets(len(students)), _Sets(len(students))
    for pair in ranked:
        if not pair.other_is_staff and pair.share >= RING_SHARE:
            rings.join(pair.student, pair.other)
    ring_of = [members[0] for members in rings.of]

    chosen, seen = [], set()
    for pair in ranked:
        if pair.other_is_staff:
            sides = {ring_of[pair.student], -1 - pair.other}
        elif linked.join(pair.student, pair.other):
            sides = {ring_of[pair.student], ring_of[pair.other]}
        else:
            continue  # closer pairs already link them
        if frozenset(sides) not in seen:
            seen.add(frozenset(sides))
            chosen.append(pair)
    large = [sorted(rings.of[first]) for first in sorted(set(ring_of)) if len(rings.of[first]) > 2]
    return chosen, sorted(large, key=len, reverse=True)


def _candidates(students: Sequence[Hashes], staff: Sequence[Hashes]) -> Iterator[Pair]:
    class_index, staff_index = Index(students), Index(staff)
    for number, own in enumerate(students):
        rarity = np.log1p(len(students) / class_index.holders(own))
        others = [(other, False) for other in class_index.candidates(own, number)]
        others += [(other, True) for other in staff_index.candidates(own)[:1]]
        for other, is_staff in others:
            theirs = staff[other] if is_staff else students[other]
            shared = theirs.take(theirs.searchsorted(own), mode="clip") == own
            if (count := int(shared.sum())) >= LEAST_SHARED:
                weight = round(float(rarity[shared].sum()), 6)
                yield Pair(number, other, is_staff, weight, count / max(len(own), len(theirs)))
