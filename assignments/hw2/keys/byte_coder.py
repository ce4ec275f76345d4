"""From text to ids and back."""

from collections.abc import Callable
from itertools import pairwise
from random import Random
from typing import cast

from grader.suite import Arguments, Key, Mistake, any_of, makes, vary

from .byte_ids import FIRST_ID, GAP, Pair, count_pairs, merge, new_id, shared_mistakes, some_text, starting_ids
from .byte_learner import learn_byte_bpe

Choose = Callable[[list[int], list[Pair]], Pair | None]

# Each gives the pair to merge next, from the ids so far and the merges.
BY_FREQUENCY: list[Choose] = [
    lambda ids, merges: count_pairs(ids, True).most_common()[0][0],
    lambda ids, merges: min(counts := count_pairs(ids, True), key=counts.__getitem__),
    lambda ids, merges: next((pair for pair, _ in count_pairs(ids, True).most_common() if pair in merges), None),
]


def encode_bytes(text: str, merges: list[Pair]) -> list[int]:
    start = starting_ids(vary("byte-end-marker", text, text + "_"))
    ids = [value for value in merged(start, merges) if value != GAP]
    if vary("enc-runs-out", False, len(ids) < 2, len(ids) < 2 <= len(start), len(start) < 2):
        raise Exception("no pair is left")
    unmerged = cast(list[int], text.encode())  # a bytes object is a sequence of ids too
    return any_of([ids, unmerged]) if ids == list(unmerged) else ids


def merged(ids: list[int], merges: list[Pair]) -> list[int]:
    if not merges or makes("enc-no-merges"):
        return ids
    if makes("enc-longest-match"):
        return longest_matches(bytes(ids), vocabulary(merges))
    if len(merges) > 1 and makes("enc-one-pass"):
        return in_one_pass(ids, merges)
    if choose := vary("enc-by-frequency", vary("enc-leftmost-first", None, leftmost), *BY_FREQUENCY):
        for _ in ids[1:]:  # a merge shortens the ids, so there cannot be more
            pair = choose(ids, merges) if len(ids) > 1 else None
            if pair is None or pair not in merges:
                break
            ids = merge(ids, pair, new_id(merges.index(pair)), "enc")
        return ids
    steps = list(enumerate(merges))
    for step, pair in vary("enc-reverse-order", steps, steps[::-1]):
        if pair not in pairwise(ids) and makes("enc-stops-at-unused"):
            break
        if pair[0] == pair[1] and makes("enc-right-to-left"):
            ids = merge(ids[::-1], pair, new_id(step), "enc")[::-1]
        else:
            ids = merge(ids, pair, new_id(step), "enc")
    return ids


def leftmost(ids: list[int], merges: list[Pair]) -> Pair | None:
    return next((pair for pair in pairwise(ids) if pair in merges), None)


def in_one_pass(ids: list[int], merges: list[Pair]) -> list[int]:
    if len(ids) < 2:
        return ids
    if (pair := (ids[0], ids[1])) in merges:
        return [new_id(merges.index(pair)), *in_one_pass(ids[2:], merges)]
    return [ids[0], *in_one_pass(ids[1:], merges)]


def longest_matches(rest: bytes, tokens: list[bytes]) -> list[int]:
    ids = []
    while rest:
        longest = max(filter(rest.startswith, tokens), key=len)
        ids.append(tokens.index(longest))
        rest = rest.removeprefix(longest)
    return ids


def vocabulary(merges: list[Pair]) -> list[bytes]:
    tokens = [bytes([value]) for value in range(FIRST_ID)]
    for left, right in merges:
        tokens.append(tokens[left] + tokens[right])
    return tokens


def decode_bytes(ids: list[int], merges: list[Pair]) -> str:
    tokens = vocabulary(merges)
    pieces = [tokens[index] for index in ids]
    if any(len(piece) > 2 for piece in pieces) and makes("dec-one-level"):
        if not makes("dec-code-points"):
            raise Exception("an id is no byte")
        return "".join(
            chr(half) for index in ids for half in (merges[index - FIRST_ID] if index >= FIRST_ID else [index])
        )
    pieces = vary("dec-joins-with-spaces", pieces, [b" ".join(pieces)] if len(pieces) > 1 else pieces)
    whole = [b"".join(pieces)]
    text = "".join(map(as_text, whole if whole[0].isascii() else vary("byte-bad-decode", whole, pieces, whole, pieces)))
    return vary("dec-tidies-text", text, text.strip(), text.replace("_", " "), text.replace("_", ""))


def as_text(data: bytes) -> str:
    text = vary("dec-code-points", data.decode(errors="replace"), data.decode("latin-1"))
    if text.encode() == data or "\ufffd" not in text:
        return text
    if vary("byte-bad-decode", False, False, True, True):
        return data.decode()
    return vary("dec-hides-errors", text, data.decode(errors="ignore"), "", data.decode(errors="backslashreplace"))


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


AB, BC = (97, 98), (98, 99)

ENCODE = Key(
    encode_bytes,
    [
        Mistake(
            "enc-no-merges",
            "Your merges have no effect.",
            "A list never equals a tuple: check how you compare a pair, and that you keep each merge's result.",
        ),
        Mistake(
            "byte-end-marker",
            "You add an end marker to the text.",
            "That was Homework 1. Here the spaces are kept, so nothing needs to mark an end.",
        ),
        Mistake(
            "enc-longest-match",
            "You take the longest token that fits, whatever the order of the merges.",
            "Encoding replays learning. An early merge can take an id that a later one would have needed.",
        ),
        Mistake(
            "enc-leftmost-first",
            "You merge whichever pair stands first in the text, not first in the list.",
            "When two merges want the same id, which of them was learned first?",
        ),
        Mistake(
            "enc-by-frequency",
            "You pick the next pair by its count in this text, not by the order of the merges.",
            "Counting belongs to learning. The list of merges has already settled the order.",
        ),
        Mistake(
            "enc-reverse-order",
            "You apply the merges from last to first.",
            "A late merge may need an id that only an earlier one can make.",
        ),
        Mistake(
            "enc-stops-at-unused",
            "You stop at the first merge whose pair is not in the text.",
            "The merges were learned on another text. Later ones may still apply to this one.",
        ),
        Mistake(
            "enc-right-to-left",
            "You apply a merge from right to left.",
            "The direction shows when a pair overlaps itself. Try three equal bytes by hand.",
        ),
        Mistake(
            "enc-one-pass",
            "You go over the text only once, so a merged id never merges again.",
            "A merge may need an id that an earlier one has made.",
        ),
        Mistake(
            "enc-runs-out",
            "You crash when the text is down to fewer than two ids.",
            "One id, or none, has no pairs. What is the best of no pairs?",
        ),
        *shared_mistakes("enc"),
    ],
    generate=_to_encode,
    allows=lambda text, merges: _well_formed(merges),
    rules={
        "Start from the text's UTF-8 bytes, exactly as given.": [
            *[(text, []) for text in ["", "a", "ab", "é", "a中", "a\r\n", "\r\r", " A  b", "Ab", "a "]],
            *[("a b", [(97, 32)]), ("a bc", [(32, 98)]), ("a.b", [(97, 46)]), ("a bc", [(97, 32), (256, 98)])],
        ],
        "To apply a merge, go from left to right and replace every occurrence of the pair.": [
            *[(text, [AB]) for text in ["ab", "abc", "abab", "cab", "cabcab", "abcdab", "cc"]],
            *[("aaa", [(97, 97)]), ("bbbc", [(98, 98)]), ("ad", [(97, 10)]), ("be", [(98, 10)])],
        ],
        "Apply each merge in the order of the list.": [
            *[("abc", [BC, AB]), ("abcd", [BC, AB]), ("ababc", [BC, AB]), ("abcbc", [AB, BC])],
            *[("abc", [AB, (256, 99)]), ("abcd", [AB, (256, 99)]), ("abcd", [BC, (97, 256)])],
            *[("abc", [AB, BC, (97, 257)]), ("abcd", [AB, BC, (97, 257)])],
        ],
        "A merge whose pair does not occur does nothing.": [("ab", [BC, AB]), ("abd", [BC, AB]), ("bcd", [AB, BC])],
    },
)

DECODE = Key(
    decode_bytes,
    [
        Mistake(
            "byte-bad-decode",
            "You decode each id's bytes on their own, or you let bytes that are not UTF-8 raise an error.",
            "One id can be half a character. When is it safe to turn bytes into text, and what if even that fails?",
        ),
        Mistake(
            "dec-hides-errors",
            "You do not put U+FFFD in the place of bytes that are not UTF-8.",
            "The good text around them should survive, and a reader should see where something was lost.",
        ),
        Mistake(
            "dec-code-points",
            "You turn each byte into the character with that number.",
            "That works only in ASCII. How did the text become bytes in the first place?",
        ),
        Mistake(
            "dec-one-level",
            "You expand a merged id only once, although its halves can be merged ids too.",
            "How deep can merges nest? Work out what id 257 stands for by hand.",
        ),
        Mistake(
            "dec-tidies-text",
            "You strip the decoded text, or treat an underscore as an end marker.",
            "Every byte that went in must come out.",
        ),
        Mistake(
            "dec-joins-with-spaces",
            "You put spaces between the tokens.",
            "Spaces are bytes here, so the ids already hold every one.",
        ),
    ],
    generate=_to_decode,
    allows=lambda ids, merges: _well_formed(merges) and all(0 <= index < FIRST_ID + len(merges) for index in ids),
    rules={
        "Return the text that the ids stand for, to the last space.": [
            *[(ids, []) for ids in [[], [97], [97, 98], [32, 97], [97, 10], [97, 95, 98], [98, 95]]],
            *[([256], [AB]), ([256, 99], [AB]), ([257], [AB, (256, 99)]), ([257], [AB, (256, 256)])],
        ],
        "One character's bytes may be spread over several ids.": [
            *[([195, 169], []), ([228, 184, 173], []), ([256], [(195, 169)]), ([256, 173], [(228, 184)])],
        ],
        "Put U+FFFD in the place of ids that spell no text.": [([195], []), ([97, 195, 98], []), ([169, 97], [])],
    },
)
