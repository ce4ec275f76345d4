"""Where an answer departs from the expected one."""

import unicodedata
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import NamedTuple

from grader.result import Failure, Shown
from grader.text import shorten

CONTEXT = 6  # items kept on each side of a difference
ALIGNED = 60  # items aligned from the first difference on; aligning is quadratic
COLUMN_WIDTH = 22  # characters, so that a column fits on a phone


class ItemPair(NamedTuple):
    """Expected items above the student's. A column with neither stands for items left out."""

    expected: Sequence[str] = ()
    got: Sequence[str] = ()
    differs: bool = False
    first: bool = False


def first_difference(expected: Sequence[str], got: Sequence[str]) -> int | None:
    return next((index for index, (one, other) in enumerate(zip_longest(expected, got)) if one != other), None)


def is_nested(shown: Shown) -> bool:
    """Whether its items are themselves sequences, written as Python, rather than tokens."""
    return shown.text.startswith(("[", "("), 1)


def align(expected: Shown | None, got: Shown | None) -> list[ItemPair]:
    """Two sequences side by side; empty if they are not sequences, or if their items do not show the difference."""
    wanted, given = _items(expected), _items(got)
    if wanted is None or given is None:
        return []
    start = first_difference(wanted, given)
    if start is None:
        return []
    end = start + ALIGNED
    above, below = wanted[start:end], given[start:end]
    # Tokens shift when one is split. Numbers and pairs, if there are as many as expected, are each in their place.
    in_place = expected is not None and len(wanted) == len(given) and not expected.text.startswith(("'", '"'), 1)
    upper, lower = ([(index * in_place, item) for index, item in enumerate(side)] for side in (above, below))
    blocks = SequenceMatcher(None, upper, lower, autojunk=False).get_opcodes()
    cut = max(len(wanted), len(given)) > end
    if cut and len(blocks) > 1 and blocks[-1][0] != "equal":
        blocks.pop()  # the cut itself may have made this difference
    columns = [ItemPair()] if start > CONTEXT else []
    columns += _alike(wanted[max(0, start - CONTEXT) : start])
    first = len(columns)
    for tag, i, i_end, j, j_end in blocks:
        if tag == "equal":
            columns += _alike(above[i:i_end])
        else:
            sides = above[i:i_end], below[j:j_end]
            room = max(COLUMN_WIDTH, *(len(item) + 6 for side in sides for item in side))
            pairs = zip_longest(*(_runs(side, room) for side in sides), fillvalue=())
            columns += [ItemPair(one, other, differs=True) for one, other in pairs]
    columns[first] = columns[first]._replace(first=True)
    return [*columns, ItemPair()] if cut else columns


def describe(failure: Failure) -> str:
    """The first difference in words. If the failure has a message of its own, only what the eye would miss."""
    expected, got = failure.expected, failure.got
    if not expected or not got:
        return ""
    above, below = _items(expected), _items(got)
    if above is not None and below is not None:
        index = first_difference(above, below)
        if index is not None:
            wanted, given = (items[index] if index < len(items) else None for items in (above, below))
            named = _lookalikes(wanted, given) if wanted and given else ""
            where = f"First difference at item {index + 1}: expected {_quoted(wanted)}, got {_quoted(given)}."
            return named if failure.message else f"{where} {named}".rstrip()
    return _lookalikes(expected.text, got.text)


def _items(shown: Shown | None) -> list[str] | None:
    """A list and a tuple of the same items are the same answer, so their brackets must not count as a difference."""
    if shown and shown.items and is_nested(shown):
        return [f"({item[1:-1].rstrip(',')})" if item.endswith(("]", ")")) else item for item in shown.items]
    return shown.items if shown else None


def _alike(items: Sequence[str]) -> list[ItemPair]:
    if len(items) > 2 * CONTEXT + 1:
        return [*_alike(items[:CONTEXT]), ItemPair(), *_alike(items[-CONTEXT:])]
    return [ItemPair((item,), (item,)) for item in items]


def _runs(items: Sequence[str], room: int) -> Iterator[Sequence[str]]:
    start = width = 0
    for index, item in enumerate(items):
        width += len(item) + 2
        if width > room and index > start:
            yield items[start:index]
            start, width = index, len(item) + 2
    if items:
        yield items[start:]


def _quoted(item: str | None) -> str:
    return "nothing more" if item is None else f"“{shorten(item, 60)}”"


def _lookalikes(expected: str, got: str) -> str:
    """Names the characters that differ, if the eye might take one text for the other."""
    if expected.isascii() and got.isascii():
        return ""
    index = first_difference(expected, got)
    if index is None or index >= min(len(expected), len(got)):
        return ""
    pair = expected[index], got[index]
    if all(character.isascii() or unicodedata.category(character) == "Lo" for character in pair):
        return ""
    wanted, given = (f"U+{ord(character):04X} {unicodedata.name(character, '')}".strip() for character in pair)
    return f"The first character that differs should be {wanted}, and is {given}."
