"""Score the lemmatizer beside simplemma: python -m benchmarks.lemmas CORPORA_DIR"""

import sys
from collections.abc import Callable
from pathlib import Path

import simplemma

from benchmarks.timing import print_table
from reference.gold import read_gold
from reference.lemmatizer import lemmatize


def main(corpora: Path) -> None:
    gold = [
        (word, lemma)
        for document in read_gold(corpora / "en_ewt-dev.conllu.gz")
        for sentence in document.sentences
        for word, lemma in zip(sentence.tokens or (), sentence.lemmas or (), strict=True)
        if lemma != "_" and any(map(str.isalpha, word))
    ]
    lemmatizers: dict[str, Callable[[str], str]] = {
        "reference": lemmatize,
        "simplemma": lambda word: simplemma.lemmatize(word, lang="en"),
        "the word itself": str,
    }
    rows = [
        (name, 100 * sum(lemmatizer(word).lower() == lemma.lower() for word, lemma in gold) / len(gold))
        for name, lemmatizer in lemmatizers.items()
    ]
    print_table(["lemmatizer", f"accuracy on {len(gold):,} words of EWT dev"], rows)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
