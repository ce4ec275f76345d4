"""Learning BPE over bytes. The merges are verified by replay, so every tie-break is right."""

from collections import Counter
from typing import Any

from grader.suite import Key, Mistake, any_of, makes, vary

from .byte_ids import FIRST_ID, Pair, count_pairs, merge, new_id, shared_mistakes, some_text, starting_ids


def learn_byte_bpe(text: str, k: int) -> list[Pair]:
    ids = starting_ids(text)
    overlapping = any_of([True, False]) if k > 1 or count_pairs(ids, True) != count_pairs(ids, False) else True
    merges: list[Pair] = []
    counts: Counter[Pair] = Counter()
    for step in range(vary("bpe-no-merges", vary("bpe-off-by-one", k, k - 1, k + 1), 0)):
        counts = recounted(ids, counts, merges, overlapping)
        if not counts and makes("bpe-runs-out"):
            raise Exception("no pair is left")
        if not counts or vary(
            "bpe-stops-early", False, counts.most_common(1)[0][1] < 2, counts.most_common(1)[0][1] < 3
        ):
            break
        merges.append(any_of(best_pairs(counts)))
        if step < k and not makes("bpe-forgets-merges"):
            ids = merge(ids, merges[-1], new_id(vary("bpe-reuses-id", step, 0)))
    numbered: Any = {pair: FIRST_ID + step for step, pair in enumerate(merges)}
    return vary("bpe-returns-dict", merges, numbered)


def recounted(ids: list[int], before: Counter[Pair], merges: list[Pair], overlapping: bool) -> Counter[Pair]:
    counts = count_pairs(vary("bpe-skips-last-pair", ids, ids[:-1]), overlapping)
    if len(ids) > 2 and makes("bpe-alternate-pairs"):
        counts = Counter(zip(ids[::2], ids[1::2], strict=False))
    if merges and makes("bpe-stale-counts"):
        return Counter({pair: count for pair, count in before.items() if pair != merges[-1]})
    if merges and makes("bpe-counts-pile-up"):
        return before + counts
    if merges and not counts and makes("bpe-zero-count"):
        return Counter(dict.fromkeys([*before, *merges], 0))
    return counts


def best_pairs(counts: Counter[Pair]) -> list[Pair]:
    top = vary("bpe-least-frequent", max(counts.values()), min(counts.values()))
    best = [pair for pair, count in counts.items() if count == top]
    return vary("bpe-ignores-frequency", best, [max(counts)], [min(counts)], [next(iter(counts))])


def keep_merges(text: str, k: int, memory: list[Pair]) -> list[Pair]:
    memory += learn_byte_bpe(text, k)
    return list(memory)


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
    ids = starting_ids(text)
    for step, pair in enumerate(merges, start=1):
        counts = count_pairs(ids, overlapping)
        if not counts:
            return step, f"At step {step} you merge {pair}, but no pair is left."
        [(best, most)] = counts.most_common(1)
        if counts[pair] < most:
            return step, f"At step {step} you merge {pair}, whose count is {counts[pair]}, but {best} has count {most}."
        ids = merge(ids, pair, FIRST_ID + step - 1)
    if len(merges) < k and len(ids) > 1:
        return len(merges) + 1, f"You stop after {len(merges)} of {k} merges, but {(ids[0], ids[1])} is still a pair."
    return None


MISTAKES = [
    Mistake(
        "bpe-forgets-merges",
        "Your merge does not change the ids that you count next, so the same pair keeps winning.",
        "Print the ids at the start of each round. Do they change?",
    ),
    Mistake(
        "bpe-stale-counts",
        "You count the pairs once and take the top k.",
        "A merge destroys some pairs and creates others. When do you count those?",
    ),
    Mistake(
        "bpe-counts-pile-up",
        "You add each round's counts to those of the rounds before.",
        "Where is your table of counts created: inside the loop or outside it?",
    ),
    Mistake(
        "bpe-zero-count",
        "You go on merging when no pair is left, with pairs that no longer occur.",
        "A table can have entries and still have nothing to merge.",
    ),
    Mistake(
        "bpe-runs-out",
        "You crash when no pair is left.",
        "A short text can run out of pairs before k merges. What is the best pair of an empty table?",
    ),
    Mistake(
        "bpe-stops-early",
        "You stop while pairs are left, because the best of them is rare.",
        "Some libraries do. Read again when the handout lets you stop.",
    ),
    Mistake(
        "bpe-off-by-one",
        "You learn one merge too many or too few.",
        "Count the turns of your loop when k is 0 and when it is 1.",
    ),
    Mistake(
        "bpe-skips-last-pair",
        "You never count the last pair of the text.",
        "A sequence of n ids has how many neighbouring pairs?",
    ),
    Mistake(
        "bpe-alternate-pairs",
        "You count only every other pair, as if the text were cut into twos.",
        "An id in the middle has two neighbours. How many pairs is it in?",
    ),
    Mistake(
        "bpe-reuses-id",
        "You write the same new id for every merge.",
        "What changes from one round to the next, apart from the counts?",
    ),
    Mistake(
        "bpe-ignores-frequency",
        "You choose a pair by its ids or its place, not by its count.",
        "When you take the best entry of a dictionary, are its keys compared, or its values?",
    ),
    Mistake("bpe-least-frequent", "You merge a least frequent pair.", "Which end of your sorted counts do you take?"),
    Mistake(
        "bpe-no-merges",
        "You learn no merge at all.",
        "Does your loop ever run? Here `k` counts the merges, and is not the size of the vocabulary.",
    ),
    Mistake(
        "bpe-returns-dict",
        "You return a dictionary of merges, not a list.",
        "The new ids follow from the order, so the pairs are all that is asked for.",
    ),
    Mistake(
        "bpe-keeps-state",
        "Your code keeps merges or counts from an earlier call, and they turn up in the next one.",
        "Look for a list that is made only once: at the top of the file, or as a default argument.",
        keep_merges,
        remembers=True,
    ),
    *shared_mistakes("bpe"),
]

RULES = {
    "Each time, count the pairs of neighbouring ids and take a most frequent pair.": [
        *[("abab", 1), ("ababab", 1), ("cababd", 1), ("cabab", 1), ("zbcbca", 1), ("acbcbcb", 1), ("zxababab", 1)],
    ],
    "Apply the merge: from left to right, replace every occurrence of the pair by the next id, from 256 on.": [
        *[("abab", 2), ("ababab", 2), ("abcabcab", 2), ("abcabcabc", 2), ("ababcabc", 2), ("abababab", 3)],
        *[("ababcdcd", 3), ("ababc", 3), ("a\n1a\n2a\nad3ad", 2), ("a\na\nad", 3)],
    ],
    "A pair that occurs once is still a pair: stop early only when none is left.": [
        *[("ab", 1), ("cd", 1), ("abc", 2), ("abcd", 3), ("ab", 2), ("a", 1), ("abab", 3), ("abc", 3)],
    ],
    "`k` may be 0, and the text may be empty.": [("ab", 0), ("abab", 0), ("", 1)],
    "The text is one sequence of UTF-8 bytes, exactly as given.": [
        *[("é", 1), ("ééé", 1), ("中中", 1), ("a ", 1), ("a a a ", 1), (" A A A", 1), ("AB", 1), ("a.a.a.", 1)],
        *[("a b", 2), ("a    b", 1), ("\r\n", 1), ("\r\n\r\n\r\n", 1)],
    ],
}

LEARN = Key(
    learn_byte_bpe,
    MISTAKES,
    verify=_verify_merges,
    generate=lambda rng: {"text": some_text(rng), "k": rng.randint(1, 2)},
    allows=lambda text, k: k >= 0,
    rules=RULES,
)
