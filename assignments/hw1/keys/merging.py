"""What the two BPE keys share: spelling a word and applying one merge. `key` starts the ids of that key's mistakes."""

import re
from itertools import pairwise
from random import Random

from grader.suite import Arguments, makes, options, vary

Pair = tuple[str, str]

MARKER: str = options(__file__).end_marker or ""
END = [MARKER] if MARKER else []


def spell(word: str, key: str) -> list[str]:
    word = vary(f"{key}-lowercases", word, word.lower())
    if marker := vary(f"{key}-wrong-marker", "", *(other for other in ("_", "</w>") if other != MARKER)):
        return [*word, marker]
    if not MARKER or makes(f"{key}-no-marker"):
        return list(word)
    if makes(f"{key}-marker-glued"):
        return [*word[:-1], word[-1] + MARKER]
    return [*word, *vary(f"{key}-marker-split", END, list(MARKER))]


def merge(symbols: list[str], pair: Pair, key: str) -> list[str]:
    merged = join(symbols, pair)
    spaced, wanted, joined = " ".join(symbols), " ".join(pair), "".join(pair)
    if wanted in spaced:
        merged = vary(f"{key}-string-replace", merged, spaced.replace(wanted, joined).split())
    if symbols.count(pair[0]) > 1:
        # With the spaces around it, a pair that occurs twice in a row shares one, so the second is missed.
        padded = f" {spaced} ".replace(f" {wanted} ", f" {joined} ").split()
        merged = vary(f"{key}-first-only", merged, join(symbols, pair, most=1), padded)
        merged = vary(f"{key}-right-to-left", merged, mirrored(join(mirrored(symbols), (pair[1][::-1], pair[0][::-1]))))
    if pair in pairwise(symbols):
        # Every place is merged, and the loop moves on by one symbol where it should move on by two.
        starts = [joined if here == pair else here[0] for here in pairwise([*symbols, ""])]
        merged = vary(f"{key}-keeps-second", merged, starts)
    if re.escape(joined) != joined and makes(f"{key}-unescaped"):
        merged = re.sub(rf"(?<!\S){wanted}(?!\S)", joined, spaced).split()
    # A loop that stops one short keeps the last symbol only by merging it: in every word, or where the pair occurs.
    if merged[-1:] == symbols[-1:] and vary(f"{key}-drops-last", False, True, merged != symbols):
        return merged[:-1]
    return merged


def join(symbols: list[str], pair: Pair, most: int = -1) -> list[str]:
    """Join the pair's occurrences from left to right: all of them, or the first `most`."""
    merged: list[str] = []
    for symbol in symbols:
        if most and merged and (merged[-1], symbol) == pair:
            merged[-1] += symbol
            most -= 1
        else:
            merged.append(symbol)
    return merged


def mirrored(symbols: list[str]) -> list[str]:
    return [symbol[::-1] for symbol in reversed(symbols)]


def is_plain_word(word: str) -> bool:
    """No backslash, on which the BPE paper's own code fails."""
    return bool(re.fullmatch(r"[^\s_\\]+", word)) and word.isprintable() and "</w>" not in word


def random_word(rng: Random, alphabet: str, longest: int) -> str:
    return "".join(rng.choices(alphabet, k=rng.randint(2, longest)))


def corpus(written: str, k: int) -> Arguments:
    """The arguments of `learn_bpe`, from "ab:2 c:1". With no marker a letter stands in, so that the pairs stay."""
    entries = (entry.rpartition(":") for entry in written.split())
    return {"word_counts": {word + ("" if MARKER else "z"): int(count) for word, _, count in entries}, "k": k}


def encoding(word: str, written: str) -> Arguments:
    """The arguments of `encode_bpe`, from "a b, ab _". With no marker a letter stands in for `_`, and ends the word."""
    merges = [tuple(pair.split()) for pair in written.replace("_", MARKER or "z").split(", ") if pair]
    return {"word": word + ("" if MARKER else "z"), "merges": merges}
