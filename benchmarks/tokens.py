"""Token F1 and speed beside the peers: ``python -m benchmarks.tokens CORPORA_DIR``."""

import re
from collections.abc import Callable, Iterable

from benchmarks.english import dev_split, megabytes_per_second
from benchmarks.timing import cpu_seconds, print_table
from reference.gold import Sentence
from reference.metrics import Score, score_tokens
from reference.tokenizer import TEXTBOOK, TREEBANK, tokenize

Tokenizer = Callable[[str], Iterable[object]]


def tokenizers() -> dict[str, Tokenizer]:
    from nltk import word_tokenize

    return {
        "reference, TREEBANK": lambda text: tokenize(text, TREEBANK),
        "reference, TEXTBOOK": lambda text: tokenize(text, TEXTBOOK),
        "NLTK": lambda text: word_tokenize(text, preserve_line=True),
        "runs of \\w, other marks alone": re.compile(r"\w+|\S").findall,
    }


def f1(cut: Tokenizer, sentences: list[Sentence]) -> float:
    return sum((score_tokens(each.tokens or (), map(str, cut(each.text))) for each in sentences), Score()).f1


def spacy_rows(sentences: list[Sentence]) -> list[tuple[str, float, float]]:
    """spaCy remembers every word it has cut, so a second pass over the same text is much faster than the first."""
    import spacy

    texts = [sentence.text for sentence in sentences]
    unused = [spacy.blank("en").tokenizer for _ in range(3)]
    used = unused[0]
    seconds = cpu_seconds(lambda: list(map(unused.pop(), texts)), repeats=len(unused))
    score = f1(used, sentences)
    return [
        ("spaCy", score, len("".join(texts).encode()) / seconds / 1e6),
        ("spaCy, same text again", score, megabytes_per_second(used, texts)),
    ]


def main() -> None:
    sentences = [sentence for document in dev_split(__doc__) for sentence in document.sentences]
    texts = [sentence.text for sentence in sentences]
    rows = [(name, f1(cut, sentences), megabytes_per_second(cut, texts)) for name, cut in tokenizers().items()]
    print_table(["tokens, EWT dev", "F1", "MB/s"], rows + spacy_rows(sentences))


if __name__ == "__main__":
    main()
