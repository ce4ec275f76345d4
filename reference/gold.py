"""Gold corpora: CoNLL-U treebanks, and plain text with a sentence a line and a blank line between paragraphs."""

import gzip
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from os import PathLike
from pathlib import Path

from reference.metrics import without_space


@dataclass(frozen=True)
class Sentence:
    """Plain text has no tokens or lemmas. A treebank has one lemma for each token, "_" where it gives none."""

    text: str
    tokens: tuple[str, ...] | None = None
    lemmas: tuple[str, ...] | None = None


@dataclass(frozen=True)
class Paragraph:
    sentences: tuple[Sentence, ...]

    @property
    def text(self) -> str:
        return " ".join(sentence.text for sentence in self.sentences)


@dataclass(frozen=True)
class Document:
    id: str
    paragraphs: tuple[Paragraph, ...]

    @property
    def sentences(self) -> tuple[Sentence, ...]:
        return tuple(sentence for paragraph in self.paragraphs for sentence in paragraph.sentences)


Block = list[tuple[int, str]]
"""The numbered lines between two blank lines."""

COMMENT = re.compile(r"#\s*(newdoc|newpar|text)(?:\s+id)?\s*(?:=(.*))?")
WORD_ID = re.compile(r"[0-9]{1,9}(?:[-.][0-9]{1,9})?")
CONLLU_START = re.compile(r"#\s*(?:newdoc|newpar|sent_id|text)\b\s*(?:id\s*)?(?:=|$)|1(?:-\d+)?\t.*\t")
COLUMNS = 10


class _BadLine(Exception):
    """Carries a line number and what is wrong there."""


def read_gold(path: str | PathLike[str], encoding: str = "utf-8-sig") -> list[Document]:
    """Read a gold file, gzipped if its name ends in ".gz". A ValueError names the file and line of any fault.

    The file is CoNLL-U if its name or its first lines say so. Plain text is one document, named after the file.
    """
    path = Path(path)
    name = path.name.partition(".")[0]
    try:
        blocks = _blocks(_read_text(path, encoding))
        if not blocks:
            raise _BadLine(1, "the file has no sentences")
        if ".conllu" in path.name.lower() or any(CONLLU_START.match(line) for _, line in blocks[0]):
            return _conllu_documents(blocks, name)
    except _BadLine as fault:
        raise ValueError("{}, line {}: {}".format(path, *fault.args)) from None
    return [Document(name, tuple(Paragraph(tuple(Sentence(line) for _, line in block)) for block in blocks))]


def _read_text(path: Path, encoding: str) -> str:
    try:
        data = gzip.decompress(path.read_bytes()) if path.suffix.lower() == ".gz" else path.read_bytes()
        text = data.decode(encoding)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise ValueError(f"{path}: not a complete gzip file ({error})") from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise _BadLine(line, f"not {encoding} text; save the file as UTF-8, or give its encoding") from None
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise _BadLine(line, "a NUL character, so not plain text; save the file as UTF-8, or give its encoding")
    return text


def _blocks(text: str) -> list[Block]:
    # Not splitlines(): it also cuts at characters that may stand inside a sentence, such as U+2028.
    lines = enumerate((line.strip() for line in re.split(r"\r\n?|\n", text)), 1)
    return [list(block) for filled, block in groupby(lines, key=lambda line: bool(line[1])) if filled]


def _conllu_documents(blocks: list[Block], name: str) -> list[Document]:
    documents: list[tuple[str, list[list[Sentence]]]] = []
    comments: dict[str, str] = {}
    for block in blocks:
        comments |= {found[1]: (found[2] or "").strip() for _, line in block if (found := COMMENT.fullmatch(line))}
        rows = [(number, line) for number, line in block if not line.startswith("#")]
        if not rows and "text" not in comments:
            continue
        if "newdoc" in comments or not documents:
            documents.append((comments.get("newdoc") or name, []))
        paragraphs = documents[-1][1]
        if "newpar" in comments or not paragraphs:
            paragraphs.append([])
        paragraphs[-1].append(_conllu_sentence(comments.get("text", ""), rows, block[0][0]))
        comments = {}
    if not documents:
        raise _BadLine(1, "the file has no sentences")
    return [Document(id, tuple(Paragraph(tuple(each)) for each in paragraphs)) for id, paragraphs in documents]


def _conllu_sentence(text: str, rows: Block, first_line: int) -> Sentence:
    if not text:
        raise _BadLine(first_line, 'the sentence has no "# text = ..." line')
    words = list(_syntactic_words(rows))
    tokens = tuple(form for form, _ in words)
    if without_space("".join(tokens)) != without_space(text):
        raise _BadLine(first_line, f"the sentence's words do not spell its text, {text[:60]!r}")
    return Sentence(text, tokens, tuple(lemma for _, lemma in words))


def _syntactic_words(rows: Block) -> Iterator[tuple[str, str]]:
    """Forms and lemmas. A multiword token is split if its words spell it (did + n't), and else stays whole."""
    remaining = (row for row in map(_columns, rows) if "." not in row[0])  # IDs such as 8.1 are empty nodes
    for id, form, lemma in remaining:
        if "-" not in id:
            yield form, lemma
            continue
        first, last = map(int, id.split("-"))
        words = [word[1:] for _, word in zip(range(first, last + 1), remaining, strict=False)]
        yield from words if "".join(part for part, _ in words) == form else [(form, "_")]


def _columns(row: tuple[int, str]) -> tuple[str, str, str]:
    number, line = row
    columns = line.split("\t")
    if len(columns) != COLUMNS:
        raise _BadLine(number, f"expected {COLUMNS} columns separated by tabs, found {len(columns)}")
    if not WORD_ID.fullmatch(columns[0]):
        raise _BadLine(number, f"expected a word ID such as 3, 3-4 or 3.1, found {columns[0][:20]!r}")
    return columns[0], columns[1], columns[2]
