"""The key to `learn_bpe`: one learner, with a switch for each step that can go wrong."""

import re
from itertools import pairwise
from random import Random
from typing import Any

from grader.suite import Endless, Key, Mistake, any_of, makes, vary

from .bpe_replay import Corpus, Counts, count_pairs, verify
from .merging import END, MARKER, Pair, corpus, is_plain_word, join, merge, random_word, spell


def learn_bpe(word_counts: dict[str, int], k: int) -> list[tuple[str, str]]:
    words = [(spell(word, "bpe"), vary("bpe-ignores-frequency", n, 1)) for word, n in word_counts.items()]
    if makes("bpe-crosses-words"):
        words = [([symbol for symbols, n in words for symbol in symbols * n], 1)]
    overlaps = any_of([True, False]) if any(re.search(r"(.{1,8})\1\1", word) for word in word_counts) else True
    rounds = vary("bpe-one-too-many", k, k + 1, max(k, 1))
    rounds = vary("bpe-one-too-few", rounds, rounds - 1)
    rounds -= vary("bpe-k-is-vocabulary", 0, len({symbol for symbols, _ in words for symbol in symbols}))
    counts = count(words, overlaps)
    ever_counted = dict(counts)
    merges: list[Any] = []
    while len(merges) < rounds:
        if not counts:
            merges += when_no_pair_is_left(rounds - len(merges), list(ever_counted))
            break
        top = vary("bpe-least-frequent", max(counts.values()), min(counts.values()))
        if vary("bpe-stops-at-one", False, top < 2, top < 3):
            break
        best = [pair for pair in counts if counts[pair] == top]
        pair = any_of(vary("bpe-chooses-by-spelling", best, [max(counts)]))
        merges.append(pair)
        if len(merges) < rounds:
            words = [(merged(symbols, pair), n) for symbols, n in words]
            counts = recount(counts, count(words, overlaps), pair)
            ever_counted |= counts
    glue = vary("bpe-joined-pairs", None, "", " ")
    if glue is not None:
        merges = [glue.join(pair) for pair in merges]
    return merges


def count(words: Corpus, overlaps: bool) -> Counts:
    if vary("bpe-no-marker" if MARKER else "bpe-misses-last-pair", False, not MARKER, True):
        words = [(symbols[:-1], n) for symbols, n in words]
    if makes("bpe-overwrites-count"):
        return {pair: n for symbols, n in words for pair in pairwise(symbols)}
    if any(len(set(symbols)) < len(symbols) for symbols, _ in words) and makes("bpe-once-per-word"):
        words = [(list(pair), n) for symbols, n in words for pair in dict.fromkeys(pairwise(symbols))]
    return count_pairs(words, overlaps)


def merged(symbols: list[str], pair: Pair) -> list[str]:
    if makes("bpe-forgets-merges"):
        return symbols
    symbols = merge(symbols, pair, "bpe")
    return list(symbols[0]) if len(symbols) == 1 and makes("bpe-resplits-whole-word") else symbols


def recount(old: Counts, new: Counts, chosen: Pair) -> Counts:
    if makes("bpe-stale-counts"):
        return {pair: old[pair] for pair in old if pair != chosen}
    if makes("bpe-counts-pile-up"):
        return {pair: old.get(pair, 0) + new.get(pair, 0) for pair in old | new}
    return new


def when_no_pair_is_left(rounds_left: int, dead: list[Pair]) -> list[Any]:
    if makes("bpe-runs-out"):
        raise any_of([Exception("no pair is left"), Endless()])
    if dead and makes("bpe-zero-count"):  # any pair that ever existed may win; two such steps are enough to show it
        if rounds_left > 2:
            return any_of([*([pair] * rounds_left for pair in dead), dead[:rounds_left]])
        return [any_of(dead) for _ in range(rounds_left)]
    padding: list[Any] = vary("bpe-pads-list", [], [None], [()], [("", "")])
    return padding * rounds_left


def ignore_k(word_counts: dict[str, int], k: int) -> list[Pair]:
    """It takes no other mistake along: with so many rounds, their ties would be too many to try."""
    words, merges = [([*word, *END], n) for word, n in word_counts.items()], []
    while counts := count_pairs(words, overlaps=True):
        top = max(counts.values())
        merges.append(any_of([pair for pair in counts if counts[pair] == top]))
        words = [(join(symbols, merges[-1]), n) for symbols, n in words]
    return merges


def keep_state(word_counts: dict[str, int], k: int, memory: list[Pair]) -> list[Pair]:
    memory.extend(learn_bpe(word_counts, any_of([k, max(k - len(memory), 0)])))
    return list(memory)


MISTAKES = [
    Mistake(
        "bpe-string-replace",
        "Your merge also joins parts of longer symbols, as `str.replace` does on symbols separated by spaces.",
        'The text "a b" is found inside "a bc" too. Compare whole symbols.',
    ),
    Mistake(
        "bpe-forgets-merges",
        "Your merge does not change the words that you count next, so the same pair wins again and again.",
        "What do the words look like after the first round? Print them.",
    ),
    Mistake(
        "bpe-runs-out",
        "Your code crashes or never stops when no pair is left.",
        "`k` may be more than the corpus has merges. What is in your table of counts by then?",
    ),
    Mistake(
        "bpe-zero-count",
        "You go on merging when no pair is left, with pairs that no longer occur.",
        "A pair whose count has fallen to 0 is not a candidate.",
    ),
    Mistake(
        "bpe-pads-list",
        "You fill the list up to `k` with things that are not merges when no pair is left.",
        "The list may be shorter than `k`.",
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
    ),
    Mistake(
        "bpe-once-per-word",
        "You count a pair once although it occurs twice in a word.",
        "Every place counts. Is a set or a dictionary swallowing the repeats?",
    ),
    Mistake(
        "bpe-overwrites-count",
        "You do not add up a pair's counts: the last word that has the pair sets its count.",
        "Look at the line that updates the table of counts.",
    ),
    Mistake(
        "bpe-stale-counts",
        "You count the pairs once and take the top `k`.",
        "A merge destroys some pairs and creates others. When do you count?",
    ),
    Mistake(
        "bpe-counts-pile-up",
        "You add each round's counts to those of the rounds before.",
        "Where is the table of counts created: inside the loop, or before it?",
    ),
    Mistake(
        "bpe-crosses-words",
        "You count pairs across the gap between two words.",
        "Keep each word as a sequence of its own.",
    ),
    Mistake(
        "bpe-stops-at-one",
        "You stop while pairs are left, because the best of them is rare.",
        "Some libraries do stop there. When does the handout say to stop?",
    ),
    Mistake("bpe-one-too-few", "You make one merge fewer than `k`.", "Count the rounds of your loop when `k` is 1."),
    Mistake("bpe-one-too-many", "You make one merge more than `k`.", "Count the rounds of your loop when `k` is 0."),
    Mistake(
        "bpe-ignores-k", "You merge until no pair is left, whatever `k` is.", "There are two reasons to stop.", ignore_k
    ),
    Mistake(
        "bpe-no-marker",
        "Your code never lets the end marker take part in a pair.",
        "Is the marker added to each word, and does your counting loop reach the last pair?",
    ),
    Mistake(
        "bpe-marker-glued",
        "You start with the end marker glued to the word's last character.",
        "The marker is a symbol of its own until a merge joins it to something.",
    ),
    Mistake(
        "bpe-wrong-marker",
        (f"Your end marker is not `{MARKER}`." if MARKER else "You add an end marker, and this homework has none."),
        "Texts differ on the marker. See how the handout spells `low`.",
    ),
    Mistake(
        "bpe-first-only",
        "Your merge misses some occurrences of its pair when a word has several.",
        "Follow one merge through a word such as `abab`.",
    ),
    Mistake("bpe-right-to-left", "You merge overlapping occurrences from the right.", "What should `a a a` become?"),
    Mistake(
        "bpe-drops-last",
        "You lose a word's last symbol when you apply a merge.",
        "A loop over pairs stops one short of the end. Who copies the last symbol?",
    ),
    Mistake(
        "bpe-unescaped",
        "Your code reads a symbol such as `.` as a regular expression.",
        "Words may hold punctuation. See `re.escape`, or do without patterns.",
    ),
    Mistake("bpe-least-frequent", "You choose the least frequent pair.", "Which end of the sorted pairs do you take?"),
    Mistake("bpe-lowercases", "You lower-case the words.", "BPE takes the words as they are."),
    Mistake(
        "bpe-joined-pairs",
        "You return each merge as one string, not as a pair.",
        "`abc` does not say whether `a` met `bc` or `ab` met `c`. Keep the two halves.",
    ),
    Mistake(
        "bpe-marker-split",
        "You take the end marker apart into its characters.",
        f"`{MARKER}` is one symbol. Add it after you have cut the word into characters.",
    ),
    Mistake(
        "bpe-misses-last-pair", "You never count the last pair of a word.", "Check the bounds of your counting loop."
    ),
    Mistake(
        "bpe-resplits-whole-word",
        "You take a word apart again once it has become a single symbol.",
        "How does your code tell a word that is not yet cut up from one that is wholly merged?",
    ),
    Mistake(
        "bpe-keeps-second",
        "You merge a pair but leave its second symbol in place.",
        "A merge uses up two symbols. How far does your loop move on?",
    ),
    Mistake(
        "bpe-chooses-by-spelling",
        "You choose a pair by its spelling, not by its count.",
        "When you take the largest entry of a dictionary, are its keys compared, or its values?",
    ),
    Mistake(
        "bpe-k-is-vocabulary",
        "You take `k` for the size of the vocabulary, characters included.",
        "Other tokenizers are told that. What does the handout's `k` count?",
    ),
]


def is_decided(word_counts: dict[str, int], k: int) -> bool:
    return k >= 0 and all(is_plain_word(word) and n > 0 for word, n in word_counts.items())


def small_corpus(rng: Random) -> dict[str, Any]:
    """Few words and few rounds, so that all the tie-breaks can be listed."""
    words = {random_word(rng, "abc", 3): n for n in rng.sample(range(1, 8), rng.randint(2, 3))}
    return {"word_counts": words, "k": rng.randint(1, 3)}


# Each probe is a corpus and its k.
RULES = {
    "Spell each word as the handout says, and change no character.": [
        ("a:2", 1),
        ("A:2", 1),
        ("B:3 b:2", 1),
        ("C:3", 1),
    ],
    "A pair counts at every place where it occurs, times the word's count.": [
        *[("ab:5 cd:1 cde:1", 1), ("a:9 bc:2 dc:2", 1), ("ab:2 cb:2 d:3", 1), ("ab:3 ac:2 d:4", 1)],
        *[("abab:2 c:3", 1), ("abcab:3 d:4", 1), ("baba:4 c:5", 1)],
    ],
    "Pairs never cross from one word to the next.": [("a:3 b:2", 2), ("a:5 b:4 c:2", 3)],
    "In every word, from left to right, join each occurrence of the pair, and only whole symbols.": [
        *[("abab:3 abc:2", 3), ("aaa:3 aab:2", 3), ("a.:5 a.b:1 ac:2", 3), ("a+:3 a+b:1", 2)],
        *[("abc:2 bcd:4 bce:3 abd:3", 4), ("ab:4 b:5 abc:2 abd:1", 3), ("abc:2 ab:1 cabd:4", 3)],
        *[("abx:3 aby:3 abc:1 bcx:2 bcy:2", 3), ("b:9 ab:2 abb:3", 5), ("ab:9 b:1 cb:4 cbd:5", 5)],
        *[("a:9 ca:3 cad:2", 3), ("b:9 ab:3 abc:2 abd:2", 3), ("ab:9 bc:3 abc:2", 4), ("ab:5 b:2 abc:4", 5)],
    ],
    "Return `k` merges, in the order chosen.": [
        ("ab:2", 0),
        ("ab:2", 1),
        ("ab:3 ac:2", 2),
        ("abc:2", 2),
        ("a:3", 3),
        ("aa:3", 3),
    ],
    "Stop early only when no pair is left: a pair that occurs once is still a pair.": [
        *[("", 1), ("a:2", 2), ("ab:2", 3), ("ab:1", 3), ("a:1", 1), ("ab:1", 1), ("a:2 b:1", 2)],
    ],
}

KEY = Key(
    learn_bpe,
    MISTAKES,
    generate=small_corpus,
    allows=is_decided,
    verify=verify,
    rules={rule: [corpus(*probe) for probe in probes] for rule, probes in RULES.items()},
)
