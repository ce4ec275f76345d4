"""Makers of sample hand-ins."""

import io
import json
import warnings
import zipfile

WORK = 'def tokenize(text):\n    return text.split()\n\n\ndef stem(word):\n    return word.rstrip("s")\n'
OTHER = WORK.replace("split()", 'split(" ")')
STARTER = '''MEMBERS = ["Name, id"]


def tokenize(text: str) -> list[str]:
    """Tokens.

Of a text: like this.
    """
    raise NotImplementedError


def stem(
    word: str,
) -> str:
    # your code here
    raise NotImplementedError
'''
QUESTIONS = "# Write-up\n\n1. Why?\n"


def write(folder, files):
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def zipped(files, method=zipfile.ZIP_DEFLATED):
    stream = io.BytesIO()
    with warnings.catch_warnings(), zipfile.ZipFile(stream, "w", method) as archive:
        warnings.simplefilter("ignore")  # of duplicate names
        for name, content in files.items() if isinstance(files, dict) else files:
            archive.writestr(name, content)
    return stream.getvalue()


def cell(source, kind="code", tags=()):
    made = {"cell_type": kind, "metadata": {"tags": list(tags)}, "source": source.splitlines(keepends=True)}
    return made | ({"outputs": [], "execution_count": None} if kind == "code" else {})


def notebook(*cells):
    cells = [cell(source) if isinstance(source, str) else source for source in cells]
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 0})


def run(submission):
    """The names that the homework defines. Only for samples written here."""
    assert submission.rejection is None
    names = {}
    exec(submission.files["hw2.py"], names)
    return names


def notes(submission):
    return " ".join(note.message for note in submission.notes)
