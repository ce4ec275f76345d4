"""F1 over offsets, for sentences and for tokens.

Offsets count non-whitespace characters only, so spacing never matters and one slip does not shift what follows it.
Scores add up: ``sum(scores, Score()).f1`` is the F1 of a whole corpus.
"""

from collections.abc import Iterable, Set
from dataclasses import dataclass
from itertools import accumulate

Span = tuple[int, int]

TREEBANK_QUOTES = ("``", "''")


@dataclass(frozen=True)
class Score:
    """How many items matched, of how many in the gold and in the prediction. Rates are in percent."""

    matches: int = 0
    gold: int = 0
    predicted: int = 0

    def __add__(self, other: "Score") -> "Score":
        return Score(self.matches + other.matches, self.gold + other.gold, self.predicted + other.predicted)

    @property
    def precision(self) -> float:
        return _percent(self.matches, self.predicted)

    @property
    def recall(self) -> float:
        return _percent(self.matches, self.gold)

    @property
    def f1(self) -> float:
        return _percent(2 * self.matches, self.gold + self.predicted)


def compare(gold: Set[object], predicted: Set[object]) -> Score:
    return Score(len(gold & predicted), len(gold), len(predicted))


def score_sentences(gold: Iterable[str], predicted: Iterable[str]) -> Score:
    """Score one paragraph's sentences. The paragraph's own end is no decision, so it does not count."""
    gold_ends = sentence_ends(gold)
    paragraph_end = {max(gold_ends, default=0)}
    return compare(gold_ends - paragraph_end, sentence_ends(predicted) - paragraph_end)


def score_tokens(gold: Iterable[str], predicted: Iterable[str]) -> Score:
    """Score one sentence's tokens: a token matches if it starts and ends where a gold token does."""
    gold = list(gold)
    return compare(token_spans(gold), token_spans(predicted, "".join(gold)))


def sentence_ends(sentences: Iterable[str]) -> set[int]:
    """The offset at which each sentence ends, the last included. Blank sentences are ignored."""
    return set(accumulate(len(without_space(sentence)) for sentence in sentences)) - {0}


def token_spans(tokens: Iterable[str], text: str = "") -> set[Span]:
    """Each token's (start, end). Given the text, a double quote rewritten in the Penn Treebank's way is undone."""
    characters = without_space(text)
    spans = set()
    start = 0
    for token in filter(None, map(without_space, tokens)):
        rewritten = token in TREEBANK_QUOTES and characters.startswith('"', start)
        end = start + (1 if rewritten else len(token))
        spans.add((start, end))
        start = end
    return spans


def without_space(text: str) -> str:
    return "".join(text.split())


def _percent(part: int, whole: int) -> float:
    """Nothing to find and nothing found is a perfect score."""
    return 100 * part / whole if whole else 100.0
