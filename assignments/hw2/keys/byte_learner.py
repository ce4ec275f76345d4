"""Learning BPE over bytes. The merges are verified by replay, so every tie-break is right."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from grader.suite.key import Key, Mistake, any_of

from .byte_ids import (
    DROPS_LAST,
    FIRST_ID,
    FIRST_ONLY,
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
from .catalogue import RIGHT, catalogue

_BLIND_CHOICES: list[Callable[[Counter[Pair]], Pair]] = [max, min, lambda counts: next(iter(counts))]


def learn_byte_bpe(text: str, k: int) -> list[Pair]:
    return _learn(RIGHT, text, k)


def _learn(slip: str, text: str, k: int, memory: list[Pair] | None = None) -> list[Pair]:
    ids, first_id = starting_ids(slip, text), first_new_id(slip)
    overlapping = any_of([True, False])
    blind = any_of(_BLIND_CHOICES) if slip == "bpe-ignores-frequency" else None
    merges: list[Pair] = []
    counts: Counter[Pair] = Counter()
    for new_id in range(first_id, first_id + k + (any_of([-1, 1]) if slip == "bpe-off-by-one" else 0)):
        if slip == "bpe-stale-counts" and merges:
            del counts[merges[-1]]
        elif slip == "bpe-zero-count":
            counts = Counter(dict.fromkeys(counts, 0) | count_pairs(ids, overlapping))
        elif slip == "bpe-counts-pile-up":
            counts.update(count_pairs(ids, overlapping))
        elif slip == "bpe-alternate-pairs":
            counts = Counter(zip(ids[::2], ids[1::2], strict=False))
        else:
            counts = count_pairs(ids[: -1 if slip == "bpe-skips-last-pair" else None], overlapping)
        if not counts and slip != "bpe-runs-out":
            break
        best = (min if slip == "bpe-least-frequent" else max)(counts.values())
        if best == 1 and slip == "bpe-stops-early":
            break
        merges.append(blind(counts) if blind else any_of([pair for pair, count in counts.items() if count == best]))
        if slip != "bpe-forgets-merges":
            ids = merge(slip, ids, merges[-1], first_id if slip == "bpe-reuses-id" else new_id)
    if memory is not None:
        memory += merges
    return merges if memory is None else list(memory)


def _verify_merges(got: object, text: str, k: int) -> str | None:
    if not isinstance(got, list | tuple) or not all(map(_is_pair, got)):
        return "The answer should be a list of merges, each a pair of integer ids such as (97, 98)."
    if len(got) > k:
        return f"There are more merges than the {k} asked for."
    merges = [(left, right) for left, right in got]
    if usual := _replay(merges, text, k, overlapping=True):
        other = _replay(merges, text, k, overlapping=False)
        return other and max(usual, other, key=lambda fault: fault[0])[1]
    return None


def _is_pair(item: object) -> bool:
    return isinstance(item, list | tuple) and [type(value) for value in item] == [int, int]


def _replay(merges: list[Pair], text: str, k: int, overlapping: bool) -> tuple[int, str] | None:
    """The first step that is wrong under this way of counting, and why."""
    ids = starting_ids(RIGHT, text)
    for step, pair in enumerate(merges, start=1):
        counts = count_pairs(ids, overlapping)
        if not counts:
            return step, f"At step {step} you merge {pair}, but no pair is left."
        [(best, most)] = counts.most_common(1)
        if counts[pair] < most:
            return step, f"At step {step} you merge {pair}, whose count is {counts[pair]}, but {best} has count {most}."
        ids = merge(RIGHT, ids, pair, FIRST_ID + step - 1)
    if len(merges) < k and len(ids) > 1:
        return len(merges) + 1, f"You stop after {len(merges)} of {k} merges, but {(ids[0], ids[1])} is still a pair."
    return None


LEARN = Key(
    solve=learn_byte_bpe,
    verify=_verify_merges,
    generate=lambda rng: {"text": some_text(rng), "k": rng.randint(1, 3)},
    allows=lambda text, k: k >= 0,
    probes=[
        {"text": text, "k": k}
        for text, k in [
            *[("ab", 0), ("ab", 1), ("cd", 1), ("ab", 2), ("", 1), ("é", 1), ("\r\n", 1), ("a ", 1), (" A", 1)],
            *[("abab", 2), ("ababc", 3), ("cababd", 1), ("cabab", 1), ("ababab", 2), ("abcabcab", 2)],
            *[("zbcbca", 1), ("a\n1a\n2a\nad3ad", 2), ("a\na\nad", 3), ("ababcabc", 2), ("abcd", 3), ("ababcdcd", 4)],
        ]
    ],
    mistakes=[
        *catalogue(
            _learn,
            {
                **SHARED_ADVICE,
                "bpe-string-replace": STRING_REPLACE,
                "bpe-first-only": FIRST_ONLY,
                "bpe-drops-last": DROPS_LAST,
                "bpe-keeps-second": KEEPS_SECOND,
                "bpe-forgets-merges": (
                    "You start every round from the plain bytes again, so the same pair keeps winning.",
                    "Print the ids at the start of each round. Do they change?",
                ),
                "bpe-stale-counts": (
                    "You count the pairs once and take the top k.",
                    "A merge destroys some pairs and creates others. When do you count those?",
                ),
                "bpe-counts-pile-up": (
                    "You add each round's counts to those of the rounds before.",
                    "Where is your table of counts created: inside the loop or outside it?",
                ),
                "bpe-zero-count": (
                    "You go on merging when no pair is left, with pairs that no longer occur.",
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
                "bpe-alternate-pairs": (
                    "You count only every other pair, as if the text were cut into twos.",
                    "An id in the middle has two neighbours. How many pairs is it in?",
                ),
                "bpe-reuses-id": (
                    "You write the same new id for every merge.",
                    "What changes from one round to the next, apart from the counts?",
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
            "Your code keeps merges or counts from an earlier call, and they turn up in the next one.",
            "Look for a list that is made only once: at the top of the file, or as a default argument.",
            partial(_learn, RIGHT),
            remembers=True,
        ),
    ],
)
