"""Turning a corpus into a fixture: fixtures/NAME/ with public/, hidden/ and a datasheet to fill in."""

import re
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from corpus_tools.inspection import line_of_running_prose
from corpus_tools.source import Source
from corpus_tools.split import Split
from grader.suite import UserError
from reference.gold import Document, Sentence

DATASHEET = Path(__file__).parent / "templates" / "DATASHEET.md"
LOST_SPACING = (
    "The original spacing is lost, so this is sentence gold only: no gold tokens were kept. "
    "Read a few paragraphs before grading on it, since they may not be spaced as people write."
)


def new_fixture_folder(course_root: Path, name: str) -> Path:
    if not re.fullmatch(r"[A-Za-z][\w-]{0,99}", name, re.ASCII):
        raise UserError(f"{name!r} cannot name a fixture. Give a name such as ewt-dev first, and then the corpus.")
    folder = course_root / "fixtures" / name
    if folder.exists():
        raise UserError(f"{folder} already exists. Choose another name, or delete it first.")
    return folder


def require_gold(source: Source, trust_lines: bool) -> None:
    if source.raw_text:
        raise UserError(f"{source.description} is raw text: nobody has marked its sentences, so it cannot be gold.")
    if not source.documents:
        raise UserError(f"{source.description} has no sentences.")
    if not trust_lines and (line := line_of_running_prose(source.documents)):
        raise UserError(
            f"{source.description} looks like running prose, not a sentence a line: many lines hold several sentences "
            f"or part of one, such as {line[:100]!r}. If each line really is one sentence, add --trust-lines."
        )


def write_fixture(folder: Path, source: Source, split: Split, notes: Sequence[str]) -> None:
    """Write all of the fixture or none of it."""
    files = {"DATASHEET.md": _datasheet(folder.name, source, split, notes)}
    for portion, documents in (("public", split.public), ("hidden", split.hidden)):
        files |= {f"{portion}/{name}": text for name, text in _gold_files(documents).items()}
    try:
        folder.parent.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".") as scratch:
            draft = Path(scratch, folder.name)
            for name, text in files.items():
                (draft / name).parent.mkdir(parents=True, exist_ok=True)
                (draft / name).write_text(text, encoding="utf-8", newline="\n")
            draft.rename(folder)
    except OSError as error:
        raise UserError(f"Cannot write {folder}: {error.strerror}.") from None


def describe(documents: Sequence[Document]) -> str:
    paragraphs = [paragraph for document in documents for paragraph in document.paragraphs]
    sentences = [sentence for paragraph in paragraphs for sentence in paragraph.sentences]
    tokens = sum(len(sentence.tokens or ()) for sentence in sentences)
    return f"{len(paragraphs):,} paragraphs, {len(sentences):,} sentences, {tokens:,} gold tokens"


def _datasheet(name: str, source: Source, split: Split, notes: Sequence[str]) -> str:
    return DATASHEET.read_text(encoding="utf-8").format(
        name=name,
        source=source.description,
        public=describe(split.public),
        hidden=describe(split.hidden),
        notes="".join(f"- {note}\n" for note in notes),
    )


def _gold_files(documents: Sequence[Document]) -> dict[str, str]:
    """Documents with gold tokens share one CoNLL-U file; the others each keep their name, a sentence a line."""
    lines: dict[str, list[str]] = defaultdict(list)
    for document in documents:
        if document.sentences[0].tokens:
            lines["treebank.conllu"] += _conllu_lines(document)
        else:
            name = re.sub(r"[^\w-]+", "-", document.id.lower())[:80] or "text"
            for paragraph in document.paragraphs:
                lines[f"{name}.txt"] += [*(sentence.text for sentence in paragraph.sentences), ""]
    return {name: "\n".join(each) + "\n" for name, each in lines.items()}


def _conllu_lines(document: Document) -> Iterator[str]:
    yield f"# newdoc id = {document.id}"
    for paragraph in document.paragraphs:
        yield "# newpar"
        for sentence in paragraph.sentences:
            yield f"# text = {sentence.text}"
            yield from _word_lines(sentence)
            yield ""


def _word_lines(sentence: Sentence) -> Iterator[str]:
    for number, (token, lemma) in enumerate(zip(sentence.tokens or (), sentence.lemmas or (), strict=True), start=1):
        yield "\t".join([str(number), token, lemma, *"_" * 7])
