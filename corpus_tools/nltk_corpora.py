"""Reading one of NLTK's corpora by name, category and file id."""

import shlex
import sys
import warnings
from collections.abc import Sequence
from difflib import get_close_matches
from importlib import import_module
from typing import Any

from nltk.corpus.reader import CorpusReader, PlaintextCorpusReader
from nltk.corpus.util import LazyCorpusLoader
from nltk.tokenize.treebank import TreebankWordDetokenizer

from grader.suite import UserError
from reference.gold import Document, Paragraph, Sentence

_TRACE = "-NONE-"  # the tag of the Penn Treebank's empty elements, which are not in the text


class NltkCorpus:
    def __init__(self, name: str, categories: Sequence[str], file_ids: Sequence[str]) -> None:
        self.name = name
        self._reader = _load(name)
        self._file_ids: list[str] = self._reader.fileids()
        if categories:
            _require_known("category", categories, getattr(self._reader, "categories", list)(), name)
            self._file_ids = self._reader.fileids(categories=list(categories))
        if file_ids:
            _require_known("file id", file_ids, self._file_ids, " ".join([name, *categories]))
            self._file_ids = list(dict.fromkeys(file_ids))

    @property
    def is_raw_text(self) -> bool:
        """NLTK offers sentences for these too, but they are a program's guesses and so cannot be gold."""
        return isinstance(self._reader, PlaintextCorpusReader)

    def documents(self) -> list[Document]:
        """A document for each file. NLTK keeps annotated text only as words, so the spacing here is a guess."""
        try:
            documents = [Document(file_id, self._paragraphs(file_id)) for file_id in self._file_ids]
        except (AttributeError, TypeError, NotImplementedError):
            raise UserError(f"NLTK's {self.name} is neither raw text nor sentences of words.") from None
        except (LookupError, OSError, ValueError) as error:
            raise UserError(f"NLTK could not read {self.name}: {error}") from None
        return [document for document in documents if document.paragraphs]

    def _paragraphs(self, file_id: str) -> tuple[Paragraph, ...]:
        if self.is_raw_text:
            paragraphs = [self._reader.raw(file_id).splitlines()]
        else:
            paragraphs = [list(map(_join, sentences)) for sentences in self._words(file_id)]
        kept = (tuple(Sentence(text) for line in lines if (text := " ".join(line.split()))) for lines in paragraphs)
        return tuple(Paragraph(sentences) for sentences in kept if sentences)

    def _words(self, file_id: str) -> list[list[list[str]]]:
        if hasattr(self._reader, "paras"):
            return list(self._reader.paras(file_id))
        if hasattr(self._reader, "tagged_sents"):
            return [[[word for word, tag in words if tag != _TRACE] for words in self._reader.tagged_sents(file_id)]]
        return [list(self._reader.sents(file_id))]


def _join(words: list[str]) -> str:
    if len(words) > 1 and words[-1] in (".", "?", "!", ";", ":") and words[-2].endswith(words[-1]):
        words = words[:-1]  # annotators' doubling, as in Brown's "Why ? ?" and "Allen Jr. ."
    return str(TreebankWordDetokenizer().detokenize(words, convert_parentheses=True))


def _load(name: str) -> Any:
    names = vars(import_module("nltk.corpus"))  # the attribute nltk.corpus is only a lazy stand-in
    corpora = {key: value for key, value in names.items() if isinstance(value, LazyCorpusLoader | CorpusReader)}
    _require_known("corpus", [name], sorted(corpora), "NLTK")
    reader = corpora[name]
    # What to download: treebank_raw, for one, lies in the package treebank.
    package = vars(reader).get("_LazyCorpusLoader__name", name).partition("/")[0]
    with warnings.catch_warnings(record=True) as refusals:
        warnings.simplefilter("always", RuntimeWarning)
        try:
            reader.ensure_loaded()
        except LookupError:
            fetch = shlex.join([sys.executable, "-m", "nltk.downloader", package])
            reason = f" {refusals[0].message}" if refusals else ""  # NLTK will not read data that others can write
            raise UserError(f"NLTK's data for {name} is not available.{reason} Fetch it with:\n  {fetch}") from None
    return reader


def _require_known(kind: str, wanted: Sequence[str], known: Sequence[str], owner: str) -> None:
    for name in wanted:
        if name not in known:
            examples = get_close_matches(name, known) or known[:15]
            raise UserError(f"{owner} has no {kind} {name!r}." + (f" Try {', '.join(examples)}." if known else ""))
