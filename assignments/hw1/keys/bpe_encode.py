"""The key to `encode_bpe`. Each mistake changes one step of the encoder, or the order of its merges."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial, reduce
from itertools import pairwise, takewhile
from random import Random
from typing import Any

from grader.suite.key import Key, Mistake, any_of

from . import merging
from .merging import Merge, Pair, Spell, is_plain_word, random_word


def encode(word: str, merges: Iterable[Pair], spell: Spell = merging.spell, merge: Merge = merging.merge) -> list[str]:
    return reduce(merge, [(left, right) for left, right in merges], spell(word))


def encode_bpe(word: str, merges: list[tuple[str, str]]) -> list[str]:
    return encode(word, merges)


def encode_choosing(word: str, choose: Callable[[list[Pair]], Pair | None]) -> list[str]:
    """Let the word, not the list, decide what is merged next."""
    symbols = merging.spell(word)
    while pair := choose(list(pairwise(symbols))):
        symbols = merging.merge(symbols, pair)
    return symbols


def leftmost_first(word: str, merges: list[Pair]) -> list[str]:
    return encode_choosing(word, lambda pairs: next((pair for pair in pairs if pair in merges), None))


def wrong_order(word: str, merges: list[Pair]) -> list[str]:
    """In one pass over the list, or by looking for the best rank again after each merge."""
    order = any_of([merges[::-1], sorted(merges)])
    if any_of([True, False]):
        return encode(word, order)
    return encode_choosing(word, lambda pairs: next((pair for pair in order if pair in pairs), None))


def by_frequency(word: str, merges: list[Pair]) -> list[str]:
    def choose(pairs: list[Pair]) -> Pair | None:
        counts = Counter(pairs)
        tied = [pair for pair in counts if counts[pair] == max(counts.values())]
        return tied[0] if tied and tied[0] in merges else None

    return encode_choosing(word, choose)


def longest_match(word: str, merges: list[Pair]) -> list[str]:
    rest, symbols = word + "_", []
    while rest:
        symbols.append(max([rest[0], *filter(rest.startswith, map("".join, merges))], key=len))
        rest = rest.removeprefix(symbols[-1])
    return symbols


def stop_at_unused(word: str, merges: list[Pair]) -> list[str]:
    used = takewhile(lambda step: merges[step] in pairwise(encode(word, merges[:step])), range(len(merges)))
    return encode(word, merges[: len(list(used))])


def without_marker(word: str, merges: list[Pair]) -> list[str]:
    if any_of([True, False]):
        return encode(word, merges, spell=list)
    return [symbol.rstrip("_") for symbol in encode(word, merges) if symbol != "_"]


def drop_last(word: str, merges: list[Pair]) -> list[str]:
    """In every pass, or only in the passes whose pair occurs."""
    always = any_of([True, False])

    def merge(symbols: list[str], pair: Pair) -> list[str]:
        return merging.merge_dropping_last(symbols, pair) if always or pair in pairwise(symbols) else symbols

    return encode(word, merges, merge=merge)


def merge_but_last_pair(symbols: list[str], pair: Pair) -> list[str]:
    return merging.merge(symbols[:-1], pair) + symbols[-1:]


MISTAKES = [
    Mistake(
        "enc-string-replace",
        "Your merge also joins parts of longer symbols, as `str.replace` does on symbols separated by spaces.",
        'The text "b c" is found inside "ab c" too. Compare whole symbols.',
        partial(encode, merge=merging.merge_by_replace),
    ),
    Mistake(
        "enc-longest-match",
        "You take the longest known subword at each place, whatever the order of the merges.",
        "That is how WordPiece encodes. BPE repeats its training, one merge after another.",
        longest_match,
    ),
    Mistake(
        "enc-leftmost-first",
        "You first join the leftmost pair that has a merge, whatever the order of the merges.",
        "Which should the outer loop run over: the word, or the merges?",
        leftmost_first,
    ),
    Mistake(
        "enc-by-frequency",
        "You choose the next pair by its count in the word, and stop if that pair has no merge.",
        "The counting was done in training. The list already says what comes next.",
        by_frequency,
    ),
    Mistake(
        "enc-wrong-order",
        "You apply the merges backwards, or sorted.",
        "A later merge may need the symbol that an earlier one makes. Leave the list as it is.",
        wrong_order,
    ),
    Mistake(
        "enc-no-merges",
        "Your merges have no effect.",
        "A list never equals a tuple: check how you compare a pair, and that you keep each merge's result.",
        lambda word, merges: encode(word, []),
    ),
    Mistake(
        "enc-stops-early",
        "You stop at the first merge that the word has no use for.",
        "Most merges do not occur in a given word. What about the ones after them?",
        stop_at_unused,
    ),
    Mistake(
        "enc-skips-merge",
        "You never apply the first or the last merge of the list.",
        "Check the bounds of your loop over the merges.",
        lambda word, merges: encode(word, any_of([merges[:-1], merges[1:]])),
    ),
    Mistake(
        "enc-drops-last",
        "You lose the last symbol unless it is merged.",
        "A loop over pairs stops one short of the end. Who copies the last symbol?",
        drop_last,
    ),
    Mistake(
        "enc-misses-last-pair",
        "You never merge the last two symbols.",
        "Check the bounds of your loop over the symbols, and when the marker is added.",
        partial(encode, merge=merge_but_last_pair),
    ),
    Mistake(
        "enc-first-only",
        "Your merge misses some occurrences of its pair when the word has several.",
        "Follow one merge through a word such as `abab`.",
        lambda word, merges: encode(word, merges, merge=any_of([merging.merge_first, merging.merge_by_padded_replace])),
    ),
    Mistake(
        "enc-right-to-left",
        "You merge overlapping occurrences from the right.",
        "What should `a a a` become?",
        partial(encode, merge=merging.merge_from_right),
    ),
    Mistake(
        "enc-unescaped",
        "Your code reads a symbol such as `.` as a regular expression.",
        "Words may hold punctuation. See `re.escape`, or do without patterns.",
        partial(encode, merge=merging.merge_unescaped),
    ),
    Mistake(
        "enc-no-marker",
        "Your result lacks the end marker `_`.",
        "The marker is added before the first merge, and is never taken away.",
        without_marker,
    ),
    Mistake(
        "enc-marker-glued",
        "You start with the end marker glued to the word's last character.",
        "`_` is a symbol of its own until a merge joins it to something.",
        partial(encode, spell=merging.spell_glued),
    ),
    Mistake(
        "enc-wrong-marker",
        "Your end marker is `</w>`, which the merges know nothing about.",
        "Texts differ on the marker. See which one the handout uses.",
        partial(encode, spell=lambda word: [*word, "</w>"]),
    ),
    Mistake(
        "enc-lowercases",
        "You lower-case the word.",
        "BPE takes the word as it is.",
        lambda word, merges: encode(word.lower(), merges),
    ),
]


def is_decided(word: str, merges: list[Pair]) -> bool:
    """Each merge makes a new symbol from known ones. Then merging by rank, as GPT-2 does, is right as well."""
    made: set[str] = set()
    for pair in merges:
        if len(pair) != 2 or not all(len(symbol) == 1 or symbol in made for symbol in pair):
            return False
        symbol = "".join(pair)
        if symbol in made or not is_plain_word(symbol.removesuffix("_")):
            return False
        made.add(symbol)
    return is_plain_word(word)


def random_encoding(rng: Random, alphabet: str = "abc", longest: int = 5, most_merges: int = 4) -> dict[str, Any]:
    """A word, with merges made on it and on another word so that they compete."""
    words = [random_word(rng, alphabet, longest) for _ in range(2)]
    merges: list[Pair] = []
    for _ in range(most_merges):
        if pairs := list(pairwise(encode(rng.choice(words), merges))):
            pair = rng.choice(pairs)
            if is_decided(words[0], [*merges, pair]):
                merges.append(pair)
    return {"word": words[0], "merges": merges}


PROBES = [
    ("a", ""),
    ("A", ""),
    ("a", "a+_"),
    ("abc", "a+b"),
    ("abc", "b+c"),
    ("abc", "a+b b+c"),
    ("abc", "b+c a+b"),
    ("abc", "b+c a+b ab+c"),
    ("abc", "a+b b+c a+bc"),
    ("abc", "b+c a+bc"),
    ("ab", "x+y a+b"),
    ("ab", "a+b ab+_"),
    ("ab", "a+."),
    ("abab", "a+b"),
    ("ababab", "a+b"),
    ("aaa", "a+a"),
]

KEY = Key(
    encode_bpe,
    MISTAKES,
    generate=random_encoding,
    probes=[{"word": word, "merges": [tuple(pair.split("+")) for pair in merges.split()]} for word, merges in PROBES],
    allows=is_decided,
)
