"""Check and time the n-gram models beside nltk.lm: python -m benchmarks.ngrams CORPORA_DIR"""

import sys
from collections.abc import Sequence, Set
from pathlib import Path
from typing import Any

from nltk import lm

from benchmarks.timing import cpu_seconds, print_table
from reference.gold import read_gold
from reference.ngrams import (
    END,
    START,
    UNKNOWN,
    AddK,
    KneserNey,
    LanguageModel,
    MaximumLikelihood,
    Ngram,
    Sentences,
    build_vocabulary,
    ngrams,
)

N = 3
FEW_SENTENCES = 5  # all that NLTK's Kneser-Ney can score in some seconds


def nltk_ngrams(sentences: Sentences, n: int, vocabulary: Set[str]) -> list[Ngram]:
    """NLTK counts START as a word of the vocabulary. With END for both markers, it defines the textbook's model."""
    return [tuple(END if word == START else word for word in ngram) for ngram in ngrams(sentences, n, vocabulary)]


def nltk_model(kind: Any, sentences: Sentences, n: int, vocabulary: Set[str], **settings: float) -> Any:
    model = kind(order=n, vocabulary=lm.Vocabulary({*vocabulary, END}, unk_label=UNKNOWN), **settings)
    model.fit([[ngram[start:] for ngram in nltk_ngrams(sentences, n, vocabulary) for start in range(n)]])
    return model


def read_sentences(path: Path) -> list[list[str]]:
    sentences = (sentence for document in read_gold(path) for sentence in document.sentences)
    return [[token.lower() for token in sentence.tokens or ()] for sentence in sentences]


def compare(name: str, ours: LanguageModel, theirs: Any, text: Sequence[Sequence[str]]) -> tuple[object, ...]:
    prepared = nltk_ngrams(text, N, ours.vocabulary)  # NLTK is not charged for padding the text
    return (
        name,
        f"{len(prepared):,}",
        f"{ours.perplexity(text):.6f}",
        f"{theirs.perplexity(prepared):.6f}",
        our_speed := round(len(prepared) / cpu_seconds(lambda: ours.perplexity(text), repeats=5)),
        their_speed := round(len(prepared) / cpu_seconds(lambda: theirs.perplexity(prepared))),
        round(our_speed / their_speed),
    )


def main(corpora: Path) -> None:
    train, dev = (read_sentences(corpora / f"en_ewt-{split}.conllu.gz") for split in ("train", "dev"))
    data = train, N, build_vocabulary(train, min_count=2)
    kneser_ney = nltk_model(lm.KneserNeyInterpolated, *data, discount=0.75)
    rows = [
        compare(
            "maximum likelihood, on training text", MaximumLikelihood(*data), nltk_model(lm.MLE, *data), train[:2000]
        ),
        compare("add-0.01", AddK(*data, k=0.01), nltk_model(lm.Lidstone, *data, gamma=0.01), dev),
        compare("Kneser-Ney", KneserNey(*data), kneser_ney, dev[:FEW_SENTENCES]),
    ]
    print_table(["trigram model", "tokens", "perplexity", "NLTK's", "tokens a second", "NLTK's", "times as fast"], rows)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
