"""What the two BPE keys share: spelling a word and applying one merge, rightly and wrongly."""

import re
from collections.abc import Callable
from random import Random

Pair = tuple[str, str]
Spell = Callable[[str], list[str]]
Merge = Callable[[list[str], Pair], list[str]]


def spell(word: str) -> list[str]:
    return [*word, "_"]


def spell_glued(word: str) -> list[str]:
    return [*word[:-1], word[-1] + "_"]


def merge(symbols: list[str], pair: Pair, most: int = -1) -> list[str]:
    """Join the pair's occurrences from left to right: all of them, or the first `most`."""
    merged: list[str] = []
    for symbol in symbols:
        if most and merged and (merged[-1], symbol) == pair:
            merged[-1] += symbol
            most -= 1
        else:
            merged.append(symbol)
    return merged


def merge_first(symbols: list[str], pair: Pair) -> list[str]:
    return merge(symbols, pair, most=1)


def merge_from_right(symbols: list[str], pair: Pair) -> list[str]:
    backwards = merge([symbol[::-1] for symbol in reversed(symbols)], (pair[1][::-1], pair[0][::-1]))
    return [symbol[::-1] for symbol in reversed(backwards)]


def merge_by_replace(symbols: list[str], pair: Pair) -> list[str]:
    return " ".join(symbols).replace(" ".join(pair), "".join(pair)).split()


def merge_by_padded_replace(symbols: list[str], pair: Pair) -> list[str]:
    """Back-to-back occurrences share a space, so every second one is missed."""
    return f" {' '.join(symbols)} ".replace(f" {' '.join(pair)} ", f" {''.join(pair)} ").split()


def merge_unescaped(symbols: list[str], pair: Pair) -> list[str]:
    return re.sub(rf"(?<!\S){' '.join(pair)}(?!\S)", "".join(pair), " ".join(symbols)).split()


def merge_dropping_last(symbols: list[str], pair: Pair) -> list[str]:
    """The loop stops one short, so the last symbol survives only by being merged."""
    merged = merge(symbols, pair)
    return merged[:-1] if merged[-1:] == symbols[-1:] else merged


def is_plain_word(word: str) -> bool:
    """No backslash, on which the BPE paper's own code fails."""
    return bool(re.fullmatch(r"[^\s_\\]+", word)) and word.isprintable()


def random_word(rng: Random, alphabet: str, longest: int) -> str:
    return "".join(rng.choices(alphabet, k=rng.randint(2, longest)))
