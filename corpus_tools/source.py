"""A corpus as the command line names it: files and folders, or one of NLTK's."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from corpus_tools.files import find_files, read_documents
from corpus_tools.inspection import spacing_is_lost
from grader.suite import UserError
from reference.gold import Document, Paragraph, Sentence


@dataclass(frozen=True)
class Source:
    description: str
    documents: list[Document]
    spacing_lost: bool = False  # in some part of it; that part has no gold tokens
    raw_text: bool = False  # known to have no sentence annotation

    @property
    def sentences(self) -> list[Sentence]:
        return [sentence for document in self.documents for sentence in document.sentences]

    @property
    def text(self) -> str:
        return "\n".join(sentence.text for sentence in self.sentences)


def read_source(
    paths: Sequence[Path],
    encoding: str | None = None,
    nltk_name: str | None = None,
    categories: Sequence[str] = (),
    file_ids: Sequence[str] = (),
) -> Source:
    if bool(paths) == bool(nltk_name):
        raise UserError("Name one corpus: either files and folders, or one of NLTK's with --nltk NAME.")
    if not nltk_name:
        if categories or file_ids:
            raise UserError("--category and --file-id choose from a corpus of NLTK's, so they need --nltk NAME.")
        return _from_files(paths, encoding)
    if encoding:
        raise UserError("NLTK knows the encodings of its own corpora. Leave out --encoding.")

    from corpus_tools.nltk_corpora import NltkCorpus  # importing NLTK is slow

    corpus = NltkCorpus(nltk_name, categories, file_ids)
    description = ", ".join([f"NLTK's {nltk_name}", *categories, *file_ids])
    return Source(description, corpus.documents(), spacing_lost=not corpus.is_raw_text, raw_text=corpus.is_raw_text)


def _from_files(paths: Sequence[Path], encoding: str | None) -> Source:
    documents, any_lost = [], False
    for file in find_files(paths):
        found = read_documents(file, encoding)
        if spacing_is_lost(found):
            found, any_lost = list(map(_without_tokens, found)), True
        documents += found
    return Source(", ".join(path.resolve().name for path in paths), documents, any_lost)


def _without_tokens(document: Document) -> Document:
    paragraphs = (Paragraph(tuple(Sentence(s.text) for s in paragraph.sentences)) for paragraph in document.paragraphs)
    return replace(document, paragraphs=tuple(paragraphs))
