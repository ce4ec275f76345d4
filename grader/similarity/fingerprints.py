"""copydetect's fingerprints: a hash of each stretch of code, once names, strings, comments and spaces are levelled."""

from collections.abc import Iterable

import numpy as np
from copydetect.utils import filter_code, hashed_kgrams
from numpy.typing import NDArray

# Every stretch is kept. Winnowing would pick by hash value, which Python changes from one run to the next.
STRETCH = 25
SPARE_BITS = 20  # left clear in each fingerprint, for the index to use

Fingerprints = NDArray[np.int64]  # sorted and distinct
NONE: Fingerprints = np.zeros(0, np.int64)


def fingerprints(texts: Iterable[str], without: Fingerprints = NONE) -> Fingerprints:
    found = np.unique(np.concatenate([NONE, *(_hashes(_levelled(text)[0]) for text in texts)]))
    return found[~is_among(found, without)]


def is_among(values: NDArray[np.int64], known: Fingerprints) -> NDArray[np.bool_]:
    if not len(known):
        return np.zeros(len(values), bool)
    return np.asarray(known.take(known.searchsorted(values), mode="clip") == values)


def matching_lines(text: str, shared: Fingerprints) -> set[int]:
    """The lines, counted from 0, that lie mostly within shared stretches."""
    code, removed = _levelled(text)
    starts = is_among(_hashes(code), shared)
    if not starts.any():
        return set()
    covered = np.convolve(starts, np.ones(STRETCH)) > 0
    places = np.arange(len(code))
    # copydetect lists how much it had removed before each place, but gives too little at a class's name.
    shifts = np.maximum.accumulate(removed[:, 1]).take(removed[:, 0].searchsorted(places), mode="clip")
    breaks = np.array([place for place, character in enumerate(text) if character == "\n"])
    lines = breaks.searchsorted(places + shifts + len(text) - len(text.lstrip("\n")))
    return set(np.flatnonzero(2 * np.bincount(lines, covered) > np.bincount(lines)).tolist())


def _levelled(text: str) -> tuple[str, NDArray[np.int64]]:
    code, removed = filter_code(text, "", language="python")
    return code, removed


def _hashes(code: str) -> NDArray[np.int64]:
    return np.asarray(hashed_kgrams(code, STRETCH), np.int64) >> SPARE_BITS << SPARE_BITS
