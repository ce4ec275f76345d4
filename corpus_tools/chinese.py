"""Putting spaces between the words of Chinese text, so that they can be counted."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

import regex

from corpus_tools.files import read_documents
from grader.suite import UserError
from reference.chinese import Dictionary, segment_chinese
from reference.gold import Document

_HAN_RUN = regex.compile(r"\p{Han}+")
_BETWEEN_HAN = regex.compile(r"(?<=\p{Han})\s?(?=\p{Han})")
_SPACED_SHARE = 0.2  # segmented text has a space in over half of the places between two characters


def is_unspaced(document: Document) -> bool:
    """Whether it has Chinese that nobody has cut into words."""
    gaps = [gap for sentence in document.sentences for gap in _BETWEEN_HAN.findall(sentence.text)]
    return sum(map(bool, gaps)) < _SPACED_SHARE * gaps.count("")


def spaced_sentences(documents: Iterable[Document], word_counts: Mapping[str, int]) -> Iterator[str]:
    """A document that has its own spaces keeps them."""
    dictionary = Dictionary(word_counts)

    def spaced(run: regex.Match[str]) -> str:
        return f" {' '.join(segment_chinese(run[0], dictionary))} "

    for document in documents:
        texts = [sentence.text for sentence in document.sentences]
        yield from (_HAN_RUN.sub(spaced, text) for text in texts) if is_unspaced(document) else texts


def read_dictionaries(paths: Iterable[Path]) -> dict[str, int]:
    """Each line has a word and its count. What follows, such as jieba's tags, is ignored."""
    word_counts = {}
    for path in paths:
        for line in (line.text for document in read_documents(path, None) for line in document.sentences):
            word, count, *_ = *line.split(), ""
            if not count.isdecimal():
                raise UserError(f"{path}: each line must have a word and its count, and {line[:40]!r} does not.")
            word_counts[word] = int(count)
    if not word_counts:
        raise UserError("This corpus has unspaced Chinese, and no fixture has a dictionary. Give --dictionary FILE.")
    return word_counts
