"""Dividing a corpus into a public and a hidden portion, so that no document is in both."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from hashlib import sha256

from grader.suite import UserError
from reference.gold import Document, Paragraph

PASSAGE_SENTENCES = 10
LONGEST_PARAGRAPH = 100  # sentences; a longer one means that the corpus marks no paragraphs


@dataclass(frozen=True)
class Split:
    public: list[Document]
    hidden: list[Document]
    notes: list[str]  # what was done to the corpus, for the terminal and the datasheet


def split_corpus(documents: Sequence[Document], hidden_share: float, seed: object) -> Split:
    """Hide a share of the documents. Which ones depends on the seed and their text alone, not on their order."""
    notes = []
    must_divide = len(documents) == 1 and 0 < hidden_share < 1
    longest = PASSAGE_SENTENCES if must_divide and len(documents[0].paragraphs) == 1 else LONGEST_PARAGRAPH
    units = [_cut_paragraphs(document, longest) for document in documents]
    if units != list(documents):
        notes.append(f"Text with no paragraph marks was cut into paragraphs of {PASSAGE_SENTENCES} sentences.")
    if must_divide:
        units = [Document(units[0].id, (paragraph,)) for paragraph in units[0].paragraphs]
        notes.append("The corpus is one document, so it was split by paragraph.")

    draw = sorted(range(len(units)), key=lambda index: _lot(units[index], seed))
    chosen = set(draw[: _hidden_count(len(units), hidden_share)])
    hidden = [unit for index, unit in enumerate(units) if index in chosen]
    public = [unit for index, unit in enumerate(units) if index not in chosen]

    secret = {paragraph.text for document in hidden for paragraph in document.paragraphs}
    if repeats := sum(paragraph.text in secret for document in public for paragraph in document.paragraphs):
        notes.append(f"Public paragraphs left out because they are also in the hidden portion: {repeats:,}.")
    public = [replace(unit, paragraphs=tuple(p for p in unit.paragraphs if p.text not in secret)) for unit in public]
    return Split([document for document in public if document.paragraphs], hidden, notes)


def _lot(document: Document, seed: object) -> bytes:
    return sha256("\n".join([str(seed), *(sentence.text for sentence in document.sentences)]).encode()).digest()


def _hidden_count(total: int, share: float) -> int:
    if share in (0, 1):
        return round(total * share)
    if total < 2:
        raise UserError("The corpus is too small to split. Add text, or hide it all with --hidden 100.")
    return min(max(round(total * share), 1), total - 1)


def _cut_paragraphs(document: Document, longest: int) -> Document:
    paragraphs = []
    for paragraph in document.paragraphs:
        sentences = paragraph.sentences
        size = PASSAGE_SENTENCES if len(sentences) > longest else len(sentences)
        paragraphs += [Paragraph(sentences[start : start + size]) for start in range(0, len(sentences), size)]
    return replace(document, paragraphs=tuple(paragraphs))
