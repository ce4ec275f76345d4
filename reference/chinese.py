"""Chinese word segmentation with a dictionary: the most probable path, and maximum matching as the baseline."""

import math
import re
from collections.abc import Iterable, Mapping
from typing import Any

_WORD = ""  # no character is empty, so this key can mark the trie nodes at which a word ends
_NUMBER_OR_LATIN_OR_SPACE = re.compile(r"((?:[A-Za-zÀ-ÖØ-öø-ɏ\d]|(?<=\d)[.,](?=\d))+%?)|\s+")


class Dictionary:
    """Word counts prepared for segmenting. Build one to segment many texts with the same counts."""

    def __init__(self, word_counts: Mapping[str, int]) -> None:
        counts = {word: count for word, count in word_counts.items() if word and count > 0}
        log_total = math.log(sum(counts.values()) or 1)
        self.unknown = -log_total  # a character that is no word counts 1
        self.trie: dict[str, Any] = {}
        for word, count in counts.items():
            node = self.trie
            for character in word:
                node = node.setdefault(character, {})
            node[_WORD] = math.log(count) - log_total

    def words_at(self, text: str, start: int) -> list[tuple[int, float]]:
        """The end and log probability of each word that could start here, shortest first. One character always can."""
        node = self.trie.get(text[start], {})
        end = start + 1
        words = [(end, node.get(_WORD, self.unknown))]
        while end < len(text) and (node := node.get(text[end])):
            end += 1
            if _WORD in node:
                words.append((end, node[_WORD]))
        return words

    def log_probability(self, words: Iterable[str]) -> float:
        """The score of a segmentation: minus infinity if a piece is neither a word nor a single character."""
        return math.fsum(
            dict(self.words_at(word, 0)).get(len(word), -math.inf) if word else -math.inf for word in words
        )


def segment_chinese(text: str, word_counts: Mapping[str, int] | Dictionary) -> list[str]:
    """The words with the highest product of count / total. Of equally good paths, the longer first word wins."""
    words_at = _prepared(word_counts).words_at
    best_score = [0.0] * (len(text) + 1)  # of the best path from each position to the end of the text
    best_end = [0] * len(text)  # where that path's first word ends
    for start in reversed(range(len(text))):
        best = -math.inf
        for end, log_probability in words_at(text, start):
            if (score := log_probability + best_score[end]) >= best:
                best, best_end[start] = score, end
        best_score[start] = best

    words, start = [], 0
    while start < len(text):
        words.append(text[start : best_end[start]])
        start = best_end[start]
    return words


def segment_mixed(text: str, word_counts: Mapping[str, int] | Dictionary) -> list[str]:
    """For running text: numbers and Latin words stay whole, white space goes, and the rest takes the best path."""
    dictionary = _prepared(word_counts)
    words: list[str] = []
    for index, piece in enumerate(_NUMBER_OR_LATIN_OR_SPACE.split(text)):
        if piece:
            words += [piece] if index % 2 else segment_chinese(piece, dictionary)
    return words


def max_match(text: str, word_counts: Mapping[str, int] | Dictionary) -> list[str]:
    """The greedy baseline: from left to right, take the longest word, or else one character."""
    dictionary = _prepared(word_counts)
    words, start = [], 0
    while start < len(text):
        end, _ = dictionary.words_at(text, start)[-1]
        words.append(text[start:end])
        start = end
    return words


def _prepared(word_counts: Mapping[str, int] | Dictionary) -> Dictionary:
    return word_counts if isinstance(word_counts, Dictionary) else Dictionary(word_counts)
