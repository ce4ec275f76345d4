"""Reading a corpus from files and folders."""

import codecs
import gzip
from collections.abc import Iterable
from pathlib import Path

from grader.suite import UserError
from reference.gold import Document, read_gold

CORPUS_SUFFIXES = (".txt", ".conllu", ".txt.gz", ".conllu.gz")
DICTIONARY = "dictionary.txt"  # in a fixture, this is a list of words and not text


def find_files(paths: Iterable[Path]) -> list[Path]:
    """The files named, and the corpus files in the folders named, each once."""
    files: dict[Path, Path] = {}
    for path in paths:
        if not path.exists():
            raise UserError(f"There is no file or folder {path}.")
        found = sorted(filter(_is_corpus_file, path.rglob("*"))) if path.is_dir() else [path]
        if not found:
            raise UserError(f"{path} has no corpus files: their names end in {', '.join(CORPUS_SUFFIXES)}.")
        files |= {file.resolve(): file for file in found}
    return list(files.values())


def read_documents(file: Path, encoding: str | None) -> list[Document]:
    codec = _codec(encoding or "utf-8")
    try:
        documents = read_gold(file, codec)
    except OSError as error:
        raise UserError(f"Cannot read {file}: {error.strerror}.") from None
    except ValueError as error:
        raise UserError(str(error).replace("give its encoding", "give its encoding with --encoding")) from None
    # Latin-1 and its kin decode any bytes, so naming one by mistake would give garbled gold and no error.
    if codec != "utf-8-sig" and _is_utf8_beyond_ascii(file):
        raise UserError(f"{file} is UTF-8, and reading it as {encoding} would garble it. Leave out --encoding.")
    return documents


def _is_corpus_file(path: Path) -> bool:
    name = path.name.lower()
    return (
        path.is_file() and name.endswith(CORPUS_SUFFIXES) and not name.startswith((".", "readme", "licen", DICTIONARY))
    )


def _codec(encoding: str) -> str:
    try:
        "a".encode(encoding)
    except (LookupError, ValueError):
        raise UserError(f"{encoding!r} is not a text encoding. Usual ones are utf-8, cp1252 and gb18030.") from None
    return "utf-8-sig" if codecs.lookup(encoding).name.startswith("utf-8") else encoding


def _is_utf8_beyond_ascii(file: Path) -> bool:
    data = gzip.decompress(file.read_bytes()) if file.suffix.lower() == ".gz" else file.read_bytes()
    return not data.isascii() and data.decode(errors="ignore").encode() == data
