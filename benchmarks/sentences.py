"""Sentence F1 and speed beside the peers: ``python -m benchmarks.sentences CORPORA_DIR``."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path

from benchmarks.english import dev_split, megabytes_per_second
from benchmarks.timing import print_table
from reference.gold import Document, Paragraph, read_gold
from reference.metrics import Score, score_sentences
from reference.segmenter import split_sentences
from reference.segmenter.model import bundled_model

Segmenter = Callable[[str], Iterable[str]]

FIXTURES = Path(__file__).parent.parent / "fixtures" / "sentences"


def segmenters() -> dict[str, Segmenter]:
    import nupunkt
    import pysbd
    import sentencex
    from nltk.tokenize import PunktTokenizer

    try:
        punkt = {"NLTK Punkt": PunktTokenizer("english").tokenize}
    except LookupError:
        print("Punkt is left out. Fetch it: python -m nltk.downloader punkt_tab\n")
        punkt = {}
    return {
        "reference": split_sentences,
        **punkt,
        "nupunkt": nupunkt.sent_tokenize,
        "pysbd": pysbd.Segmenter(clean=False).segment,
        "sentencex": lambda text: sentencex.segment("en", text),
        "split after .?!": re.compile(r"(?<=[.?!])\s+").split,
    }


def f1(split: Segmenter, paragraphs: list[Paragraph]) -> float:
    scores = (score_sentences((sentence.text for sentence in each.sentences), split(each.text)) for each in paragraphs)
    return sum(scores, Score()).f1


def paragraphs_of(documents: Iterable[Document]) -> list[Paragraph]:
    return [paragraph for document in documents for paragraph in document.paragraphs]


def main() -> None:
    dev = paragraphs_of(dev_split(__doc__))
    texts = [paragraph.text for paragraph in dev]
    peers = segmenters()
    forget_words = bundled_model().lexicon.describe.cache_clear  # or every pass but the first would have a head start
    rows = [(name, f1(split, dev), megabytes_per_second(split, texts, forget_words)) for name, split in peers.items()]
    print_table(["sentences, EWT dev", "F1", "MB/s"], rows)

    genres = {path.stem: paragraphs_of(read_gold(path)) for path in sorted(FIXTURES.glob("hidden/*.txt"))}
    by_genre = [(name, *(f1(split, each) for each in genres.values())) for name, split in peers.items()]
    print_table(["F1, bundled hidden gold", *genres], by_genre)


if __name__ == "__main__":
    main()
