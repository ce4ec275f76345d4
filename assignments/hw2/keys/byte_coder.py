"""From text to ids and back."""

from contextlib import suppress
from itertools import pairwise
from random import Random
from typing import cast

from grader.suite.key import Arguments, Key, any_of

from .byte_ids import (
    DROPS_LAST,
    FIRST_ID,
    FIRST_ONLY,
    GAP,
    KEEPS_SECOND,
    SHARED_ADVICE,
    STRING_REPLACE,
    Pair,
    count_pairs,
    first_new_id,
    merge,
    some_text,
    starting_ids,
)
from .byte_learner import learn_byte_bpe
from .catalogue import RIGHT, catalogue


def encode_bytes(text: str, merges: list[Pair]) -> list[int]:
    ids = _encode(RIGHT, text, merges)
    unmerged = cast(list[int], text.encode())  # a bytes object is a sequence of ids too
    return any_of([ids, unmerged]) if ids == list(unmerged) else ids


def decode_bytes(ids: list[int], merges: list[Pair]) -> str:
    return _decode(RIGHT, ids, merges)


def _vocabulary(merges: list[Pair]) -> list[bytes]:
    tokens = [bytes([value]) for value in range(FIRST_ID)]
    for left, right in merges:
        tokens.append(tokens[left] + tokens[right])
    return tokens


def _encode(slip: str, text: str, merges: list[Pair]) -> list[int]:
    ids = starting_ids(slip, text + "_" if slip == "byte-end-marker" else text)
    new_ids = {pair: new_id for new_id, pair in enumerate(merges, start=first_new_id(slip))}
    if slip == "enc-longest-match":
        return _longest_matches(text.encode(), _vocabulary(merges))
    if slip in ("enc-by-frequency", "enc-leftmost-first"):
        while counts := count_pairs(ids, overlapping=True):
            leftmost = next((pair for pair in counts if pair in new_ids), None)
            pair = leftmost if slip == "enc-leftmost-first" else counts.most_common(1)[0][0]
            if pair not in new_ids:
                break
            ids = merge(slip, ids, pair, new_ids[pair])
        return ids
    for pair in reversed(merges) if slip == "enc-reverse-order" else merges:
        if slip == "enc-stops-at-unused" and pair not in pairwise(ids):
            break
        ids = merge(slip, ids, pair, new_ids[pair])
    return [value for value in ids if value != GAP]


def _longest_matches(rest: bytes, tokens: list[bytes]) -> list[int]:
    ids = []
    while rest:
        longest = max(filter(rest.startswith, tokens), key=len)
        ids.append(tokens.index(longest))
        rest = rest.removeprefix(longest)
    return ids


def _decode(slip: str, ids: list[int], merges: list[Pair]) -> str:
    tokens = _vocabulary(merges)
    if slip == "dec-one-level":
        pieces = [bytes(merges[index - FIRST_ID] if index >= FIRST_ID else [index]) for index in ids]
    else:
        pieces = [tokens[index] for index in ids]
    data = b"".join(pieces)
    if slip == "byte-bad-decode":
        apart, errors = any_of([(pieces, "replace"), ([data], "strict"), (pieces, "strict")])
        return "".join(piece.decode(errors=errors) for piece in apart)
    if slip == "dec-hides-errors":
        with suppress(UnicodeDecodeError):
            return data.decode()
        return any_of([data.decode(errors="ignore"), "\ufffd", "", data.decode(errors="backslashreplace")])
    text = data.decode("latin-1" if slip == "dec-code-points" else "utf-8", errors="replace")
    return any_of([text.strip(), text.replace("_", " "), text.replace("_", "")]) if slip == "dec-tidies-text" else text


def _well_formed(merges: list[Pair]) -> bool:
    return len(set(map(tuple, merges))) == len(merges) and all(
        len(pair) == 2 and 0 <= min(pair) <= max(pair) < new_id for new_id, pair in enumerate(merges, start=FIRST_ID)
    )


def _to_encode(rng: Random) -> Arguments:
    text = some_text(rng)
    return {"text": text, "merges": learn_byte_bpe(text[rng.randint(0, 2) :] + some_text(rng), rng.randint(1, 3))}


def _to_decode(rng: Random) -> Arguments:
    arguments = _to_encode(rng)
    return {"ids": encode_bytes(**arguments)[: rng.randint(1, 6)], "merges": arguments["merges"]}


ENCODE = Key(
    solve=encode_bytes,
    generate=_to_encode,
    allows=lambda text, merges: _well_formed(merges),
    probes=[
        {"text": text, "merges": merges}
        for text, merges in [
            *[(text, []) for text in ["", "é", "a\r\n", " A  b"]],
            *[(text, [(97, 98)]) for text in ["ab", "abc", "abab", "cab"]],
            ("aaa", [(97, 97)]),
            ("a b", [(97, 32), (256, 98)]),
            ("ad", [(97, 10)]),
            ("abc", [(98, 99), (97, 98)]),
            ("abc", [(97, 98), (256, 99)]),
            ("abc", [(97, 98), (98, 99), (97, 257)]),
            ("ab", [(120, 121), (97, 98)]),
        ]
    ],
    mistakes=catalogue(
        _encode,
        {
            **SHARED_ADVICE,
            "enc-string-replace": STRING_REPLACE,
            "enc-first-only": FIRST_ONLY,
            "enc-drops-last": DROPS_LAST,
            "enc-keeps-second": KEEPS_SECOND,
            "byte-end-marker": (
                "You add an end marker to the text.",
                "That was Homework 1. Here the spaces are kept, so nothing needs to mark an end.",
            ),
            "enc-longest-match": (
                "You take the longest token that fits, whatever the order of the merges.",
                "Encoding replays learning. An early merge can take an id that a later one would have needed.",
            ),
            "enc-leftmost-first": (
                "You merge whichever pair stands first in the text, not first in the list.",
                "When two merges want the same id, which of them was learned first?",
            ),
            "enc-by-frequency": (
                "You pick a pair by its count in this text, and stop if it has no merge.",
                "Counting belongs to learning. The list of merges has already settled the order.",
            ),
            "enc-reverse-order": (
                "You apply the merges from last to first.",
                "A late merge may need an id that only an earlier one can make.",
            ),
            "enc-stops-at-unused": (
                "You stop at the first merge whose pair is not in the text.",
                "The merges were learned on another text. Later ones may still apply to this one.",
            ),
            "enc-right-to-left": (
                "You apply a merge from right to left.",
                "The direction shows when a pair overlaps itself. Try three equal bytes by hand.",
            ),
        },
    ),
)

DECODE = Key(
    solve=decode_bytes,
    generate=_to_decode,
    allows=lambda ids, merges: _well_formed(merges) and all(0 <= index < FIRST_ID + len(merges) for index in ids),
    probes=[
        *({"ids": ids, "merges": []} for ids in [[], [195, 169], [195], [97, 195, 98], [32, 97, 95, 10]]),
        {"ids": [256], "merges": [(195, 169)]},
        {"ids": [257], "merges": [(97, 98), (256, 99)]},
    ],
    mistakes=catalogue(
        _decode,
        {
            "byte-bad-decode": (
                "You decode each id's bytes on their own, or you let bytes that are not UTF-8 raise an error.",
                "One id can be half a character. When is it safe to turn bytes into text, and what if even that fails?",
            ),
            "dec-hides-errors": (
                "You do not put U+FFFD in the place of bytes that are not UTF-8.",
                "The good text around them should survive, and a reader should see where something was lost.",
            ),
            "dec-code-points": (
                "You turn each byte into the character with that number.",
                "That works only in ASCII. How did the text become bytes in the first place?",
            ),
            "dec-one-level": (
                "You expand a merged id only once, and crash when its halves are merged ids too.",
                "How deep can merges nest? Work out what id 257 stands for by hand.",
            ),
            "dec-tidies-text": (
                "You strip the decoded text, or treat an underscore as an end marker.",
                "Every byte that went in must come out.",
            ),
        },
    ),
)
