"""The key to `learn_bpe`. Each mistake changes one step of a learner."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from random import Random
from typing import Any

from grader.suite.key import Endless, Key, Mistake, any_of

from . import merging
from .bpe_replay import Corpus, count_pairs, verify
from .merging import Merge, Pair, Spell, is_plain_word, random_word


@dataclass(frozen=True)
class Learner:
    """Right as it stands. Each field is a step that can go wrong."""

    prepare: Callable[[dict[str, int]], dict[str, int]] = dict
    spell: Spell = merging.spell
    count: Callable[[Corpus, bool], Counter[Pair]] = count_pairs
    recount: Callable[[Counter[Pair], Counter[Pair], Pair], Counter[Pair]] = lambda old, new, merged: new
    best: Callable[..., int] = max
    merge: Merge = merging.merge
    rounds: Callable[[int], int] = lambda k: k
    least_count: int = 0
    when_empty: Callable[[list[Pair], int], list[Any]] = lambda merges, rounds_left: merges

    def __call__(self, word_counts: dict[str, int], k: int) -> list[Pair]:
        corpus = [(self.spell(word), count) for word, count in self.prepare(word_counts).items()]
        overlaps = any_of([True, False]) if any(re.search(r"(.{1,8})\1\1", word) for word in word_counts) else True
        counts = self.count(corpus, overlaps)
        merges: list[Pair] = []
        for rounds_left in range(self.rounds(k), 0, -1):
            if not counts:
                return self.when_empty(merges, rounds_left)
            top = self.best(counts.values())
            if top < self.least_count:
                break
            pair = any_of([pair for pair, count in counts.items() if count == top])
            merges.append(pair)
            corpus = [(self.merge(symbols, pair), count) for symbols, count in corpus]
            counts = self.recount(counts, self.count(corpus, overlaps), pair)
        return merges


def learn_bpe(word_counts: dict[str, int], k: int) -> list[tuple[str, str]]:
    return Learner()(word_counts, k)


def one_of(*ways: Learner) -> Callable[[dict[str, int], int], list[Pair]]:
    return lambda word_counts, k: any_of(ways)(word_counts, k)


def cross_words(word_counts: dict[str, int], k: int) -> list[Pair]:
    running_text = "".join(f"{word}_" * count for word, count in word_counts.items())
    return Learner(spell=list)({running_text: 1}, k)


def count_without_last(corpus: Corpus, overlaps: bool) -> Counter[Pair]:
    return count_pairs([(symbols[:-1], count) for symbols, count in corpus], overlaps)


def count_once_a_word(corpus: Corpus, overlaps: bool) -> Counter[Pair]:
    counts: Counter[Pair] = Counter()
    for symbols, count in corpus:
        counts.update(dict.fromkeys(pairwise(symbols), count))
    return counts


def count_last_word_only(corpus: Corpus, overlaps: bool) -> Counter[Pair]:
    return Counter({pair: count for symbols, count in corpus for pair in pairwise(symbols)})


def run_out(merges: list[Pair], rounds_left: int) -> list[Pair]:
    raise any_of([ValueError("max() of an empty sequence"), IndexError("list index out of range"), Endless()])


def pad(merges: list[Pair], rounds_left: int) -> list[Any]:
    return merges + [any_of([None, (), ("", "")])] * rounds_left


def zero_count(word_counts: dict[str, int], k: int) -> list[Pair]:
    """Right until the pairs run out; then any pair that ever existed may win. Two such steps are enough to show it."""
    dead: dict[Pair, None] = {}

    def remember(old: Counter[Pair], new: Counter[Pair], merged: Pair) -> Counter[Pair]:
        dead.update(dict.fromkeys(old))
        return new

    merges = Learner(recount=remember)(word_counts, k)
    spare = k - len(merges) if dead else 0
    if spare > 2:
        return merges + any_of([*([pair] * spare for pair in dead), list(dead)[:spare]])
    return merges + [any_of(list(dead)) for _ in range(spare)]


def keep_state(word_counts: dict[str, int], k: int, memory: list[Pair]) -> list[Pair]:
    memory.extend(learn_bpe(word_counts, any_of([k, max(k - len(memory), 0)])))
    return list(memory)


MISTAKES = [
    Mistake(
        "bpe-string-replace",
        "Your merge also joins parts of longer symbols, as `str.replace` does on symbols separated by spaces.",
        'The text "a b" is found inside "a bc" too. Compare whole symbols.',
        Learner(merge=merging.merge_by_replace),
    ),
    Mistake(
        "bpe-forgets-merges",
        "You start each round from single characters again, so the same pair wins again and again.",
        "What do the words look like after the first round? Print them.",
        Learner(merge=lambda symbols, pair: symbols),
    ),
    Mistake(
        "bpe-runs-out",
        "Your code crashes or never stops when no pair is left.",
        "`k` may be more than the corpus has merges. What is in your table of counts by then?",
        Learner(when_empty=run_out),
    ),
    Mistake(
        "bpe-zero-count",
        "You go on merging when no pair is left, with pairs that no longer occur.",
        "A pair whose count has fallen to 0 is not a candidate.",
        zero_count,
    ),
    Mistake(
        "bpe-pads-list",
        "You fill the list up to `k` with things that are not merges when no pair is left.",
        "The list may be shorter than `k`.",
        Learner(when_empty=pad),
    ),
    Mistake(
        "bpe-keeps-state",
        "Your code keeps merges or counts from an earlier call, and they turn up in the next one.",
        "Look for a list that is made only once: a global, or a default argument such as `merges=[]`.",
        keep_state,
        remembers=True,
    ),
    Mistake(
        "bpe-ignores-frequency",
        "You count each distinct word once, however often it occurs.",
        "What should a pair in a word that occurs five times add to the table?",
        Learner(prepare=lambda word_counts: dict.fromkeys(word_counts, 1)),
    ),
    Mistake(
        "bpe-once-per-word",
        "You count a pair once although it occurs twice in a word.",
        "Every place counts. Is a set or a dictionary swallowing the repeats?",
        Learner(count=count_once_a_word),
    ),
    Mistake(
        "bpe-overwrites-count",
        "You do not add up a pair's counts: the last word that has the pair sets its count.",
        "Look at the line that updates the table of counts.",
        Learner(count=count_last_word_only),
    ),
    Mistake(
        "bpe-stale-counts",
        "You count the pairs once and take the top `k`.",
        "A merge destroys some pairs and creates others. When do you count?",
        Learner(recount=lambda old, new, merged: Counter({pair: old[pair] for pair in old if pair != merged})),
    ),
    Mistake(
        "bpe-counts-pile-up",
        "You add each round's counts to those of the rounds before.",
        "Where is the table of counts created: inside the loop, or before it?",
        Learner(recount=lambda old, new, merged: old + new),
    ),
    Mistake(
        "bpe-crosses-words",
        "You count pairs across the gap between two words.",
        "Keep each word as a sequence of its own.",
        cross_words,
    ),
    Mistake(
        "bpe-stops-at-one",
        "You stop when the best pair occurs only once.",
        "Some libraries do stop there. When does the handout say to stop?",
        Learner(least_count=2),
    ),
    Mistake(
        "bpe-one-too-few",
        "You make one merge fewer than `k`.",
        "Count the rounds of your loop when `k` is 1.",
        Learner(rounds=lambda k: k - 1),
    ),
    Mistake(
        "bpe-one-too-many",
        "You make one merge more than `k`.",
        "Count the rounds of your loop when `k` is 0.",
        one_of(Learner(rounds=lambda k: k + 1), Learner(rounds=lambda k: max(k, 1))),
    ),
    Mistake(
        "bpe-ignores-k",
        "You merge until no pair is left, whatever `k` is.",
        "There are two reasons to stop.",
        Learner(rounds=lambda k: 10_000),
    ),
    Mistake(
        "bpe-no-marker",
        "Your code never lets the end marker `_` take part in a pair.",
        "Is the marker added to each word, and does your counting loop reach the last pair?",
        one_of(Learner(spell=list), Learner(count=count_without_last)),
    ),
    Mistake(
        "bpe-marker-glued",
        "You start with the end marker glued to the word's last character.",
        "`_` is a symbol of its own until a merge joins it to something.",
        Learner(spell=merging.spell_glued),
    ),
    Mistake(
        "bpe-wrong-marker",
        "Your end marker is not a `_` after the word.",
        "Other texts use `</w>`, or mark the start of a word. See how the handout spells `low`.",
        one_of(Learner(spell=lambda word: [*word, "</w>"]), Learner(spell=lambda word: ["_", *word])),
    ),
    Mistake(
        "bpe-first-only",
        "Your merge misses some occurrences of its pair when a word has several.",
        "Follow one merge through a word such as `abab`.",
        one_of(Learner(merge=merging.merge_first), Learner(merge=merging.merge_by_padded_replace)),
    ),
    Mistake(
        "bpe-right-to-left",
        "You merge overlapping occurrences from the right.",
        "What should `a a a` become?",
        Learner(merge=merging.merge_from_right),
    ),
    Mistake(
        "bpe-drops-last",
        "You lose a word's last symbol when you apply a merge.",
        "A loop over pairs stops one short of the end. Who copies the last symbol?",
        Learner(merge=merging.merge_dropping_last),
    ),
    Mistake(
        "bpe-unescaped",
        "Your code reads a symbol such as `.` as a regular expression.",
        "Words may hold punctuation. See `re.escape`, or do without patterns.",
        Learner(merge=merging.merge_unescaped),
    ),
    Mistake(
        "bpe-least-frequent",
        "You choose the least frequent pair.",
        "Which end of the sorted pairs do you take?",
        Learner(best=min),
    ),
    Mistake(
        "bpe-lowercases",
        "You lower-case the words.",
        "BPE takes the words as they are.",
        Learner(spell=lambda word: merging.spell(word.lower())),
    ),
    Mistake(
        "bpe-joined-pairs",
        "You return each merge as one string, not as a pair.",
        "`abc` does not say whether `a` met `bc` or `ab` met `c`. Keep the two halves.",
        lambda word_counts, k: list(map(any_of(["", " "]).join, learn_bpe(word_counts, k))),
    ),
]


def is_decided(word_counts: dict[str, int], k: int) -> bool:
    return k >= 0 and all(is_plain_word(word) and count > 0 for word, count in word_counts.items())


def small_corpus(rng: Random) -> dict[str, Any]:
    """Few words and few rounds, so that all the tie-breaks can be listed."""
    words = {random_word(rng, "abc", 3): count for count in rng.sample(range(1, 8), rng.randint(2, 3))}
    return {"word_counts": words, "k": rng.randint(1, 3)}


PROBES = [
    ({}, 1),
    ({"a": 1}, 1),
    ({"a": 2}, 2),
    ({"ab": 2}, 0),
    ({"ab": 2}, 1),
    ({"ab": 1}, 3),
    ({"A": 2}, 1),
    ({"a": 3, "b": 2}, 2),
    ({"ab": 5, "cd": 1, "cde": 1}, 1),
    ({"abab": 2, "c": 3}, 1),
    ({"ab": 2, "cb": 2, "d": 3}, 1),
    ({"abab": 3, "abc": 2}, 3),
    ({"aaa": 3, "aab": 2}, 3),
    ({"a.": 5, "a.b": 1, "ac": 2}, 3),
    ({"a+": 3, "a+b": 1}, 2),
    ({"abc": 2, "bcd": 4, "bce": 3, "abd": 3}, 4),
    ({"ab": 4, "b": 5, "abc": 2, "abd": 1}, 3),
    ({"abc": 2, "ab": 1, "cabd": 4}, 3),
    ({"abx": 3, "aby": 3, "abc": 1, "bcx": 2, "bcy": 2}, 3),
    ({"b": 9, "ab": 2, "abb": 3}, 5),
    ({"ab": 9, "b": 1, "cb": 4, "cbd": 5}, 5),
    ({"a": 9, "ca": 3, "cad": 2}, 3),
    ({"b": 9, "ab": 3, "abc": 2, "abd": 2}, 3),
    ({"ab": 9, "bc": 3, "abc": 2}, 4),
    ({"ab": 5, "b": 2, "abc": 4}, 5),
]

KEY = Key(
    learn_bpe,
    MISTAKES,
    generate=small_corpus,
    probes=[{"word_counts": word_counts, "k": k} for word_counts, k in PROBES],
    allows=is_decided,
    verify=verify,
)
