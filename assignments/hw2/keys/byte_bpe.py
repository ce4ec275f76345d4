"""BPE over UTF-8 bytes. A learner is verified by replaying its merges, so every tie-break is right."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from itertools import groupby, pairwise
from random import Random

from grader.suite.key import Arguments, Key, Mistake, any_of

from .catalogue import RIGHT, catalogue

Pair = tuple[int, int]

FIRST_ID = 256
GAP = -1  # where a mistake keeps words apart


def learn_byte_bpe(text: str, k: int) -> list[Pair]:
    return _learn(RIGHT, text, k)


def encode_bytes(text: str, merges: list[Pair]) -> list[int]:
    return _encode(RIGHT, text, merges)


def decode_bytes(ids: list[int], merges: list[Pair]) -> str:
    return _decode(RIGHT, ids, merges)


def _start(slip: str, text: str) -> list[int]:
    """The ids before any merge."""
    if slip == "byte-text-mode":
        text = re.sub(r"\r\n?", "\n", text)
    if slip == "byte-cleans-text":
        text = any_of([text.strip(), text.lower(), " ".join(text.split())])
    if slip == "byte-splits-words":
        words = any_of([text.split(), re.findall(r"\s*\S+|\s+", text), re.findall(r"\S+|\s+", text)])
        return [value for word in words for value in (*word.encode(), GAP)]
    return list(map(ord, text) if slip == "byte-code-points" else text.encode())


def _first_id(slip: str) -> int:
    return any_of([FIRST_ID - 1, FIRST_ID + 1]) if slip == "byte-wrong-ids" else FIRST_ID


def _merge(slip: str, ids: list[int], pair: Pair, new_id: int) -> list[int]:
    if slip.endswith("-string-replace"):
        return list(map(int, " ".join(map(str, ids)).replace("{} {}".format(*pair), str(new_id)).split()))
    if slip == "enc-right-to-left":
        return _merge(RIGHT, ids[::-1], pair[::-1], new_id)[::-1]
    merged: list[int] = []
    position = 0
    while position < len(ids) - slip.endswith("-drops-last"):
        found = tuple(ids[position : position + 2]) == pair and not (slip.endswith("-first-only") and new_id in merged)
        merged.append(new_id if found else ids[position])
        position += 2 if found and not slip.endswith("-keeps-second") else 1
    return merged


def _count_pairs(ids: Sequence[int], overlapping: bool) -> Counter[Pair]:
    counts = Counter(pair for pair in pairwise(ids) if GAP not in pair)
    if not overlapping:
        for value, run in groupby(ids):
            if (length := len(list(run))) > 2:
                counts[value, value] -= length - 1 - length // 2
    return counts


def _learn(slip: str, text: str, k: int, memory: list[Pair] | None = None) -> list[Pair]:
    ids, first_id = _start(slip, text), _first_id(slip)
    overlapping = any_of([True, False])
    choose = any_of([max, min, lambda pairs: next(iter(pairs))]) if slip == "bpe-ignores-frequency" else None
    merges: list[Pair] = []
    counts: Counter[Pair] = Counter()
    for new_id in range(first_id, first_id + k + (any_of([-1, 1]) if slip == "bpe-off-by-one" else 0)):
        if slip == "bpe-stale-counts" and merges:
            del counts[merges[-1]]
        elif slip == "bpe-zero-count":
            counts = Counter(dict.fromkeys(counts, 0) | _count_pairs(ids, overlapping))
        elif slip == "bpe-counts-pile-up":
            counts.update(_count_pairs(ids, overlapping))
        else:
            counts = _count_pairs(ids[: -1 if slip == "bpe-skips-last-pair" else None], overlapping)
        if not counts and slip != "bpe-runs-out":
            break
        best = (min if slip == "bpe-least-frequent" else max)(counts.values())
        if best == 1 and slip == "bpe-stops-early":
            break
        merges.append(choose(counts) if choose else any_of([pair for pair, count in counts.items() if count == best]))
        if slip != "bpe-forgets-merges":
            ids = _merge(slip, ids, merges[-1], new_id)
    if memory is not None:
        memory += merges
    return merges if memory is None else list(memory)


def _verify_merges(got: object, text: str, k: int) -> str | None:
    if isinstance(got, dict) and list(got.values()) == list(range(FIRST_ID, FIRST_ID + len(got))):
        got = list(got)  # a table from each pair to its id says the same as the list
    if not isinstance(got, list | tuple) or not all(map(_is_pair, got)):
        return "The answer should be a list of merges, each a pair of integer ids such as (97, 98)."
    if len(got) > k:
        return f"There are more merges than the {k} asked for."
    merges = [(left, right) for left, right in got]
    if usual := _replay(merges, text, k, overlapping=True):
        other = _replay(merges, text, k, overlapping=False)
        return other and max(usual, other, key=lambda fault: fault[0])[1]
    return None


def _is_pair(merge: object) -> bool:
    return isinstance(merge, list | tuple) and [type(value) for value in merge] == [int, int]


def _replay(merges: list[Pair], text: str, k: int, overlapping: bool) -> tuple[int, str] | None:
    """The first step that is wrong under this way of counting, and why."""
    ids = _start(RIGHT, text)
    for step, pair in enumerate(merges, start=1):
        counts = _count_pairs(ids, overlapping)
        if not counts:
            return step, f"At step {step} you merge {pair}, but no pair is left."
        [(best, most)] = counts.most_common(1)
        if counts[pair] < most:
            return step, f"At step {step} you merge {pair}, whose count is {counts[pair]}, but {best} has count {most}."
        ids = _merge(RIGHT, ids, pair, FIRST_ID + step - 1)
    if len(merges) < k and len(ids) > 1:
        return len(merges) + 1, f"You stop after {len(merges)} of {k} merges, but {(ids[0], ids[1])} is still a pair."
    return None


def _vocabulary(merges: list[Pair]) -> list[bytes]:
    tokens = [bytes([value]) for value in range(FIRST_ID)]
    for left, right in merges:
        tokens.append(tokens[left] + tokens[right])
    return tokens


def _encode(slip: str, text: str, merges: list[Pair]) -> list[int]:
    ids = _start(slip, text + "_" if slip == "byte-end-marker" else text)
    new_ids = {pair: new_id for new_id, pair in enumerate(merges, start=_first_id(slip))}
    if slip == "enc-longest-match":
        return _longest_matches(text.encode(), _vocabulary(merges))
    if slip in ("enc-by-frequency", "enc-leftmost-first"):
        while counts := _count_pairs(ids, overlapping=True):
            leftmost = next((pair for pair in counts if pair in new_ids), None)
            pair = leftmost if slip == "enc-leftmost-first" else counts.most_common(1)[0][0]
            if pair not in new_ids:
                break
            ids = _merge(slip, ids, pair, new_ids[pair])
        return ids
    for pair in reversed(merges) if slip == "enc-reverse-order" else merges:
        if slip == "enc-stops-at-unused" and pair not in pairwise(ids):
            break
        ids = _merge(slip, ids, pair, new_ids[pair])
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


def _text(rng: Random) -> str:
    return "".join(rng.choices(rng.choice(["ab", "abc", "ab ", "aé"]), k=rng.randint(2, 6)))


def _to_encode(rng: Random) -> Arguments:
    text = _text(rng)
    return {"text": text, "merges": learn_byte_bpe(text[rng.randint(0, 2) :] + _text(rng), rng.randint(1, 3))}


def _to_decode(rng: Random) -> Arguments:
    arguments = _to_encode(rng)
    return {"ids": encode_bytes(**arguments)[: rng.randint(1, 6)], "merges": arguments["merges"]}


_SHARED_ADVICE = {
    "byte-code-points": (
        "You start from the text's code points, not from its UTF-8 bytes.",
        "The two agree only in ASCII. How many bytes does é take?",
    ),
    "byte-text-mode": (
        "You rewrite line endings, so a carriage return is lost.",
        "Decoding could never bring it back. Does the text pass through anything that splits or reads lines?",
    ),
    "byte-cleans-text": (
        "You change the text's case or white space before you take its bytes.",
        "Whatever you tidy away can never be decoded again.",
    ),
    "byte-splits-words": (
        "You cut the text into words, so white space does not merge as other bytes do.",
        "That was Homework 1. How many sequences are there here?",
    ),
    "byte-wrong-ids": (
        "Your new ids are off by one.",
        "What is the largest byte, and so what is the first free id?",
    ),
}
_STRING_REPLACE = (
    "You merge by replacing text, so a pair also matches the digits of a longer id.",
    "The string '97 10' occurs in '97 100'. Compare ids, not their spellings.",
)
_FIRST_ONLY = (
    "You apply a merge only where its pair first occurs.",
    "What does your loop do after it has found the pair once?",
)
_DROPS_LAST = (
    "Applying a merge loses the last id, unless it is part of the pair.",
    "A loop over pairs stops one short of the end. Who copies what is left?",
)
_KEEPS_SECOND = (
    "After you merge a pair, its second id is still there.",
    "A merge uses up two ids. How far does your loop move on?",
)

LEARN = Key(
    solve=learn_byte_bpe,
    verify=_verify_merges,
    generate=lambda rng: {"text": _text(rng), "k": rng.randint(1, 3)},
    allows=lambda text, k: k >= 0,
    probes=[
        {"text": text, "k": k}
        for text, k in [
            *[("ab", 0), ("ab", 1), ("cd", 1), ("ab", 2), ("", 1), ("é", 1), ("\r\n", 1), ("a ", 1), (" A", 1)],
            *[("abab", 2), ("ababc", 3), ("cababd", 1), ("cabab", 1), ("ababab", 2), ("abcabcab", 2)],
            *[("zbcbca", 1), ("a\na\na\nadad", 2), ("a\na\nad", 3), ("ababcabc", 2)],
        ]
    ],
    mistakes=[
        *catalogue(
            _learn,
            {
                **_SHARED_ADVICE,
                "bpe-string-replace": _STRING_REPLACE,
                "bpe-first-only": _FIRST_ONLY,
                "bpe-drops-last": _DROPS_LAST,
                "bpe-keeps-second": _KEEPS_SECOND,
                "bpe-forgets-merges": (
                    "Every round starts again from the plain bytes, so the same pair keeps winning.",
                    "Print the ids at the start of each round. Do they change?",
                ),
                "bpe-stale-counts": (
                    "You count the pairs once and take the top k.",
                    "A merge destroys some pairs and creates others. When do you count those?",
                ),
                "bpe-counts-pile-up": (
                    "Each round's counts are added to those of the rounds before.",
                    "Where is your table of counts created: inside the loop or outside it?",
                ),
                "bpe-zero-count": (
                    "When no pair is left, you go on merging pairs that no longer occur.",
                    "A table can have entries and still have nothing to merge.",
                ),
                "bpe-runs-out": (
                    "You crash when no pair is left.",
                    "A short text can run out of pairs before k merges. What is the best pair of an empty table?",
                ),
                "bpe-stops-early": (
                    "You stop when the best pair occurs only once.",
                    "Some libraries do. Read again when the handout lets you stop.",
                ),
                "bpe-off-by-one": (
                    "You learn one merge too many or too few.",
                    "Count the turns of your loop when k is 0 and when it is 1.",
                ),
                "bpe-skips-last-pair": (
                    "You never count the last pair of the text.",
                    "A sequence of n ids has how many neighbouring pairs?",
                ),
                "bpe-ignores-frequency": (
                    "You choose a pair by its ids or its place, not by its count.",
                    "When you take the best entry of a dictionary, are its keys compared, or its values?",
                ),
                "bpe-least-frequent": (
                    "You merge a least frequent pair.",
                    "Which end of your sorted counts do you take?",
                ),
            },
        ),
        Mistake(
            "bpe-keeps-state",
            "Merges from an earlier call turn up in the next one.",
            "Look for a list that is made only once: at the top of the file, or as a default argument.",
            partial(_learn, RIGHT),
            remembers=True,
        ),
    ],
)

ENCODE = Key(
    solve=encode_bytes,
    generate=_to_encode,
    allows=lambda text, merges: _well_formed(merges),
    probes=[
        {"text": text, "merges": merges}
        for text, merges in [
            *[(text, [(120, 121)]) for text in ["", "é", "a\r\n", " A  b"]],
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
            **_SHARED_ADVICE,
            "enc-string-replace": _STRING_REPLACE,
            "enc-first-only": _FIRST_ONLY,
            "enc-drops-last": _DROPS_LAST,
            "enc-keeps-second": _KEEPS_SECOND,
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
                "Bytes that are not UTF-8 do not each turn into U+FFFD in their place.",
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
