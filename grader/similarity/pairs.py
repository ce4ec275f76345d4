"""The closest pairs of a class."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from grader.similarity.fingerprints import Fingerprints, is_among
from grader.similarity.index import Index

LEAST_SHARED = 40  # fingerprints: about three lines of code


@dataclass(frozen=True)
class Pair:
    student: int
    other: int
    other_is_staff: bool
    weight: float  # how much they share, rare code counting for more than what the whole class wrote


def closest_pairs(students: Sequence[Fingerprints], staff: Sequence[Fingerprints], most: int) -> list[Pair]:
    """Closest first. A pair that closer pairs already link is left out, so that one ring cannot fill the list."""
    ranked = sorted(_candidates(students, staff), key=lambda pair: (-pair.weight, not pair.other_is_staff))
    rings: dict[int, set[int]] = {}
    chosen: list[Pair] = []
    for pair in ranked:
        if len(chosen) == most:
            break
        if not pair.other_is_staff:
            ring = rings.setdefault(pair.student, {pair.student})
            if pair.other in ring:
                continue
            ring |= rings.get(pair.other, {pair.other})
            rings.update(dict.fromkeys(ring, ring))
        chosen.append(pair)
    return chosen


def _candidates(students: Sequence[Fingerprints], staff: Sequence[Fingerprints]) -> Iterator[Pair]:
    class_index, staff_index = Index(students), Index(staff)
    for number, own in enumerate(students):
        rarity = np.log1p(len(students) / class_index.holders(own))
        others = [(other, False) for other in class_index.candidates(own, number)]
        others += [(other, True) for other in staff_index.candidates(own)[:1]]
        for other, is_staff in others:
            shared = is_among(own, staff[other] if is_staff else students[other])
            if shared.sum() >= LEAST_SHARED:
                yield Pair(number, other, is_staff, round(float(rarity[shared].sum()), 6))
