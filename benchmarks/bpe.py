"""Time the BPE learner beside subword-nmt and Hugging Face tokenizers: python -m benchmarks.bpe CORPORA_DIR

The text is the first 10 MB of NLTK's Gutenberg corpus, or of `bpe.txt` if CORPORA_DIR has one.
"""

import contextlib
import io
import os
import sys
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise
from pathlib import Path

from benchmarks.timing import cpu_seconds, print_table
from reference.bpe import END_MARKER, learn_bpe

MERGES = 10_000
TEXT_BYTES = 10_000_000


def read_lines(corpora: Path) -> list[str]:
    from nltk.corpus import gutenberg

    own = corpora / "bpe.txt"
    try:
        data = own.read_bytes() if own.exists() else gutenberg.raw().encode()
    except LookupError as error:
        sys.exit(f"{error}\nBPE needs 10 MB of text: run `python -m nltk.downloader gutenberg`, or provide {own}")
    return data[:TEXT_BYTES].decode(errors="ignore").splitlines()


def count_words(lines: list[str]) -> Counter[str]:
    return Counter(" ".join(lines).split())


def learn_subword_nmt(lines: list[str]) -> None:
    from subword_nmt.learn_bpe import learn_bpe as learn

    with contextlib.redirect_stderr(io.StringIO()):  # its progress bar
        learn(lines, io.StringIO(), MERGES)


def learn_hugging_face(lines: list[str], alphabet: int) -> None:
    os.environ.update(TOKENIZERS_PARALLELISM="false", RAYON_NUM_THREADS="1")
    from tokenizers import Tokenizer, models, pre_tokenizers, trainers

    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    trainer = trainers.BpeTrainer(vocab_size=MERGES + alphabet, end_of_word_suffix=END_MARKER, show_progress=False)
    tokenizer.train_from_iterator(lines, trainer)


def count_valid(word_counts: Mapping[str, int], merges: Sequence[tuple[str, str]]) -> int:
    """How many merges join a most frequent pair, by a replay that shares no code with the learner."""
    spellings = {word: [*word, END_MARKER] for word in word_counts}
    counts: Counter[tuple[str, str]] = Counter()
    words_with: dict[tuple[str, str], set[str]] = defaultdict(set)

    def tally(word: str, sign: int) -> None:
        for pair in pairwise(spellings[word]):
            counts[pair] += sign * word_counts[word]
            words_with[pair].add(word)

    for word in spellings:
        tally(word, +1)
    valid = 0
    for left, right in merges:
        valid += counts[left, right] == max(counts.values()) > 0
        for word in words_with.pop((left, right), ()):
            tally(word, -1)
            merged: list[str] = []
            for symbol in spellings[word]:
                if symbol == right and merged[-1:] == [left]:
                    merged[-1] += right
                else:
                    merged.append(symbol)
            spellings[word] = merged
            tally(word, +1)
    return valid


def main(corpora: Path) -> None:
    lines = read_lines(corpora)
    word_counts = count_words(lines)
    alphabet = len(set("".join(word_counts))) + len({word[-1] for word in word_counts})  # plain, and with the marker
    seconds = {
        "reference": cpu_seconds(lambda: learn_bpe(count_words(lines), MERGES)),
        "Hugging Face tokenizers, one thread": cpu_seconds(lambda: learn_hugging_face(lines, alphabet)),
        "subword-nmt": cpu_seconds(lambda: learn_subword_nmt(lines), repeats=1),
    }
    merges = learn_bpe(word_counts, MERGES)
    valid = count_valid(word_counts, merges)
    print(f"BPE: {len(word_counts):,} word types; {valid:,} of {len(merges):,} merges valid on replay\n")
    print_table(
        ["learner, from text to merges", "CPU seconds", "times the reference's"],
        [(name, time, time / seconds["reference"]) for name, time in seconds.items()],
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
