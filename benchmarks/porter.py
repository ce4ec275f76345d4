"""Check and time the Porter stemmer beside NLTK's: python -m benchmarks.porter CORPORA_DIR"""

import sys
from collections.abc import Callable
from pathlib import Path

from nltk.stem import PorterStemmer

from benchmarks.timing import cpu_seconds, print_table
from reference.porter import stem


def main(corpora: Path) -> None:
    words = (corpora / "porter-voc.txt").read_text(encoding="utf-8").splitlines()
    stems = (corpora / "porter-output.txt").read_text(encoding="utf-8").splitlines()

    def row(name: str, stemmer: Callable[[str], str]) -> tuple[object, ...]:
        right = sum(stemmer(word) == expected for word, expected in zip(words, stems, strict=True))
        return name, f"{right:,} of {len(words):,}", round(len(words) / cpu_seconds(lambda: list(map(stemmer, words))))

    nltk_stem = PorterStemmer(mode="ORIGINAL_ALGORITHM").stem
    print_table(["Porter stemmer", "right", "words a second"], [row("reference", stem), row("NLTK", nltk_stem)])


if __name__ == "__main__":
    main(Path(sys.argv[1]))
