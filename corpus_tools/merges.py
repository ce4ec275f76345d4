"""A text under a learned BPE, merge by merge."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from reference import bpe, byte_bpe
from reference.bpe import Corpus, Symbol


@dataclass(frozen=True)
class Step:
    """The text after a merge. Step 0 is the text before any."""

    number: int
    pair: tuple[str, str]
    merged: str
    count: int  # of the pair in the training text, when it was merged
    words: list[list[str]]

    @property
    def length(self) -> int:
        return sum(map(len, self.words))


@dataclass(frozen=True)
class Trace:
    learned: int
    steps: list[Step]  # only those that change the text


def trace_characters(text: str, training_text: str, k: int, end_marker: str) -> Trace:
    return _trace(text.split(), Counter(training_text.split()), k, partial(bpe.spell, end_marker=end_marker))


def trace_bytes(text: str, training_text: str, k: int) -> Trace:
    return _trace(byte_bpe.split_chunks(text), Counter(byte_bpe.split_chunks(training_text)), k, byte_bpe.spell)


def _trace(words: Sequence[str], counts: Counter[str], k: int, spell: Callable[[str], list[Symbol]]) -> Trace:
    counted_words = [(spell(word), count) for word, count in counts.items()]
    merges = bpe.learn_merges(counted_words, k)
    training, shown = Corpus(counted_words), Corpus((spell(word), 1) for word in words)

    def snapshot() -> list[list[str]]:
        return [list(map(_readable, word)) for word in shown.words()]

    steps = [Step(0, ("", ""), "", 0, snapshot())]
    for number, (left, right) in enumerate(merges, start=1):
        if shown.counts[left, right]:
            shown.merge(left, right)
            pair = _readable(left), _readable(right)
            steps.append(Step(number, pair, _readable(left + right), training.counts[left, right], snapshot()))
        training.merge(left, right)
    return Trace(len(merges), steps)


def _readable(symbol: str | bytes) -> str:
    """A byte that is not a whole character is shown as `\\xc3`."""
    return symbol if isinstance(symbol, str) else symbol.decode(errors="backslashreplace")
