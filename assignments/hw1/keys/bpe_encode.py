"""The key to `encode_bpe`: one encoder, with a switch for each step, and each choice of merge, that can go wrong."""

from collections import Counter
from collections.abc import Callable
from functools import reduce
from itertools import combinations, pairwise
from random import Random
from typing import Any

from grader.suite import Key, Mistake, makes, vary

from .merging import END, MARKER, Pair, encoding, is_plain_word, join, merge, random_word, spell


def encode_bpe(word: str, merges: list[tuple[str, str]]) -> list[str]:
    symbols = spell(word, "enc")
    if merges and not makes("enc-no-merges"):
        symbols = apply(symbols, [(left, right) for left, right in merges])
    if len(symbols) == 1 and makes("enc-runs-out"):
        raise Exception("no pair is left")
    if MARKER and (dropped := vary("enc-strips-marker", None, [MARKER], [])) is not None:
        symbols = [symbol.removesuffix(MARKER) for symbol in symbols if symbol not in dropped]
    joined: list[Any] = [["".join(symbols)], " ".join(symbols)]
    return vary("enc-joins-subwords", symbols, *joined)


def apply(symbols: list[str], merges: list[Pair]) -> list[str]:
    merges = vary("enc-skips-merge", merges, merges[:-1], merges[1:])
    order = vary("enc-wrong-order", merges, merges[::-1], sorted(merges), merges[::-1], sorted(merges))
    if order != merges and vary("enc-wrong-order", False, False, False, True, True):
        return choosing(symbols, lambda pairs: next((pair for pair in order if pair in pairs), None))
    if match := vary("enc-longest-match", None, longest_match, longest_anywhere):
        return match(symbols, merges)
    if len(merges) > 1 and makes("enc-one-pass"):
        return in_one_pass(symbols, merges)
    if makes("enc-leftmost-first"):
        return choosing(symbols, lambda pairs: next((pair for pair in pairs if pair in merges), None))
    if makes("enc-by-frequency"):
        return choosing(symbols, lambda pairs: next((p for p, _ in Counter(pairs).most_common(1) if p in merges), None))
    for pair in order:
        alike = [here for here in pairwise(symbols) if "".join(here) == "".join(pair)]
        if alike and alike[0] != pair and makes("enc-compares-joined"):
            pair = alike[0]
        if pair not in pairwise(symbols) and makes("enc-stops-early"):
            break
        if tuple(symbols[-2:]) == pair and makes("enc-misses-last-pair"):
            symbols = merge(symbols[:-1], pair, "enc") + symbols[-1:]
        else:
            symbols = merge(symbols, pair, "enc")
    return symbols


def choosing(symbols: list[str], choose: Callable[[list[Pair]], Pair | None]) -> list[str]:
    """Let the word, not the list, decide what is merged next."""
    while (pair := choose(list(pairwise(symbols)))) and (merged := merge(symbols, pair, "enc")) != symbols:
        symbols = merged
    return symbols


def longest_match(symbols: list[str], merges: list[Pair]) -> list[str]:
    known = {left + right for left, right in merges}
    subwords = []
    while symbols:
        length = max((n for n in range(2, len(symbols) + 1) if "".join(symbols[:n]) in known), default=1)
        subwords.append("".join(symbols[:length]))
        symbols = symbols[length:]
    return subwords


def longest_anywhere(symbols: list[str], merges: list[Pair]) -> list[str]:
    for subword in sorted(map("".join, merges), key=len, reverse=True):
        for start, end in combinations(range(len(symbols) + 1), 2):
            if "".join(symbols[start:end]) == subword:
                return [*longest_anywhere(symbols[:start], merges), subword, *longest_anywhere(symbols[end:], merges)]
    return symbols


def in_one_pass(symbols: list[str], merges: list[Pair]) -> list[str]:
    length = 2 if tuple(symbols[:2]) in merges else 1
    return ["".join(symbols[:length]), *in_one_pass(symbols[length:], merges)] if symbols else []


MISTAKES = [
    Mistake(
        "enc-string-replace",
        "Your merge also joins parts of longer symbols, as `str.replace` does on symbols separated by spaces.",
        'The text "b c" is found inside "ab c" too. Compare whole symbols.',
    ),
    Mistake(
        "enc-longest-match",
        "You take the longest known subwords, whatever the order of the merges.",
        "That is how WordPiece encodes. BPE repeats its training, one merge after another.",
    ),
    Mistake(
        "enc-compares-joined",
        "You join two symbols because together they spell a merge's result, though they are not that merge's pair.",
        "`a` `bc` and `ab` `c` spell the same, but they are different pairs.",
    ),
    Mistake(
        "enc-leftmost-first",
        "You first join the leftmost pair that has a merge, whatever the order of the merges.",
        "Which should the outer loop run over: the word, or the merges?",
    ),
    Mistake(
        "enc-by-frequency",
        "You choose the next pair by its count in the word, and stop if that pair has no merge.",
        "The counting was done in training. The list already says what comes next.",
    ),
    Mistake(
        "enc-wrong-order",
        "You apply the merges backwards, or sorted.",
        "A later merge may need the symbol that an earlier one makes. Leave the list as it is.",
    ),
    Mistake(
        "enc-no-merges",
        "Your merges have no effect.",
        "A list never equals a tuple: check how you compare a pair, and that you keep each merge's result.",
    ),
    Mistake(
        "enc-stops-early",
        "You stop at the first merge that the word has no use for.",
        "Most merges do not occur in a given word. What about the ones after them?",
    ),
    Mistake(
        "enc-skips-merge",
        "You never apply the first or the last merge of the list.",
        "Check the bounds of your loop over the merges.",
    ),
    Mistake(
        "enc-drops-last",
        "You lose the last symbol unless it is merged.",
        "A loop over pairs stops one short of the end. Who copies the last symbol?",
    ),
    Mistake(
        "enc-misses-last-pair",
        "You never merge the last two symbols.",
        "Check the bounds of your loop over the symbols, and when the marker is added.",
    ),
    Mistake(
        "enc-first-only",
        "Your merge misses some occurrences of its pair when the word has several.",
        "Follow one merge through a word such as `abab`.",
    ),
    Mistake("enc-right-to-left", "You merge overlapping occurrences from the right.", "What should `a a a` become?"),
    Mistake(
        "enc-unescaped",
        "Your code reads a symbol such as `.` as a regular expression.",
        "Words may hold punctuation. See `re.escape`, or do without patterns.",
    ),
    Mistake("enc-no-marker", "Your result has no end marker.", "It is added before the first merge, and stays."),
    Mistake(
        "enc-marker-glued",
        "You start with the end marker glued to the word's last character.",
        "The marker is a symbol of its own until a merge joins it to something.",
    ),
    Mistake(
        "enc-wrong-marker",
        (f"Your end marker is not `{MARKER}`." if MARKER else "You add an end marker, and this homework has none."),
        "Texts differ on the marker. See how the handout spells a word.",
    ),
    Mistake("enc-lowercases", "You lower-case the word.", "BPE takes the word as it is."),
    Mistake(
        "enc-strips-marker",
        "You take the end marker out of the result.",
        "It stays, as a symbol of its own or as the end of the last subword.",
    ),
    Mistake(
        "enc-marker-split",
        "You take the end marker apart into its characters.",
        f"`{MARKER}` is one symbol. Add it after you have cut the word into characters.",
    ),
    Mistake(
        "enc-keeps-second",
        "You merge a pair but leave its second symbol in place.",
        "A merge uses up two symbols. How far does your loop move on?",
    ),
    Mistake(
        "enc-one-pass",
        "You go over the word only once, so a merged symbol never merges again.",
        "A merge may need the symbol that an earlier one has made.",
    ),
    Mistake(
        "enc-runs-out",
        "You crash when the word is down to a single symbol.",
        "One symbol has no pairs. What is the best of no pairs?",
    ),
    Mistake(
        "enc-joins-subwords",
        "You join the subwords into one string again.",
        "The answer is a list with one item for each subword.",
    ),
]


def is_decided(word: str, merges: list[Pair]) -> bool:
    """Each merge makes a new symbol from known ones. Then merging by rank, as GPT-2 does, is right as well."""
    made = set(END)
    for pair in merges:
        if len(pair) != 2 or not all(len(symbol) == 1 or symbol in made for symbol in pair):
            return False
        symbol = "".join(pair)
        if symbol in made or not is_plain_word(symbol.removesuffix(MARKER)):
            return False
        made.add(symbol)
    return is_plain_word(word)


def random_encoding(rng: Random, alphabet: str = "abc", longest: int = 5, most_merges: int = 4) -> dict[str, Any]:
    """A word, with merges made on it and on another word so that they compete."""
    words = [random_word(rng, alphabet, longest) for _ in range(2)]
    merges: list[Pair] = []
    for _ in range(most_merges):
        if pairs := list(pairwise(reduce(join, merges, [*rng.choice(words), *END]))):
            pair = rng.choice(pairs)
            if is_decided(words[0], [*merges, pair]):
                merges.append(pair)
    return {"word": words[0], "merges": merges}


# Each probe is a word and its merges.
RULES = {
    "Spell the word as the handout says, and keep every symbol.": [
        *[("a", ""), ("ab", ""), ("A", ""), ("Ab", ""), ("aB", ""), ("abc", "a b"), ("abc", "b c")],
        *[("a", "a _"), ("ab", "b _"), ("ab", "a b, ab _"), ("b", "b _")],
    ],
    "Take the merges in the order in which they were learned.": [
        *[("abc", "b c, a b"), ("abc", "b c, a b, ab c"), ("abc", "b c, a bc"), ("abcd", "c d, b c")],
        *[
            ("abcd", "b c, a b, ab c"),
            ("bcd", "c d, b c, bc d"),
            ("ab", "x y, a b"),
            ("abc", "a c, b c"),
            ("abcd", "a b, b a, c d"),
            *[
                ("abcd", "c d, a b, b c, a bc"),
                ("abc", "b c, a b, c _, ab c_"),
                ("xyz", "y z, x y"),
                ("ab", "b _, a b"),
            ],
        ],
    ],
    "A merge joins two whole symbols, never a part of one.": [
        *[
            ("abc", "a b, b c"),
            ("abc", "a b, b c, a bc"),
            ("bcd", "c d, b c"),
            *[("ab", "b _, a b, ab _"), ("xyz", "x y, y z, x yz")],
            ("ab", "a ."),
            ("ab", ". b"),
            ("a+", "a +"),
        ],
    ],
    "Join every occurrence of the pair, from left to right.": [
        *[("abab", "a b"), ("ababab", "a b"), ("abcab", "a b"), ("aaa", "a a"), ("baaa", "a a"), ("aaaaa", "a a")],
    ],
}

KEY = Key(
    encode_bpe,
    MISTAKES,
    generate=random_encoding,
    allows=is_decided,
    rules={rule: [encoding(*probe) for probe in probes] for rule, probes in RULES.items()},
)
