"""Blackboard's "Assignment File Download": each attempt's files, and a receipt that names the author.

    Homework 1_mquill_attempt_2031-03-04-22-10-05.txt
    Homework 1_mquill_attempt_2031-03-04-22-10-05_hw1.py

The word "attempt" and the receipt's labels are in the language of the course.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime

from grader.intake.downloads.attempts import Piece
from grader.intake.limits import Rejected
from grader.intake.names import safe_id
from grader.intake.tree import Node
from grader.submission import Origin, Person
from grader.text import decode

MAX_RECEIPT_BYTES = 1_000_000
_ATTEMPT = re.compile(r"_(?P<word>[^\W\d_]{1,30})_(?P<stamp>\d{4}(?:-\d\d){5})(?:\.txt$|_(?=.))")
_AUTHOR = re.compile(r"[^:：\n]{1,40}[:：] *(?P<name>.{1,200}?)(?: \((?P<login>[^()\n]+)\))? *$", re.MULTILINE)
_FILE = re.compile(r"^\t[^:：\n]+[:：] ?(?P<original>.+)\n\t[^:：\n]+[:：] ?(?P<stored>.+)$", re.MULTILINE)


@dataclass(frozen=True)
class AttemptReceipt:
    name: str = ""  # a student's or a group's
    login: str = ""
    originals: dict[str, str] = field(default_factory=dict)  # each file's own name, by its name in the download


def pieces(children: Sequence[Node]) -> list[Piece]:
    matches = [(child, match) for child in children if (match := _ATTEMPT.search(child.name))]
    receipts = {child.name: _receipt(child) for child, match in matches if match[0].endswith(".txt")}
    found = []
    for child, match in matches:
        title_and_author = child.name[: match.start()]
        receipt = receipts.get(f"{child.name[: match.end('stamp')]}.txt")
        if "_" not in title_and_author or not (receipt or match["word"] == "attempt"):
            continue
        receipt = receipt or _lost_receipt(title_and_author)
        origin = Origin(
            "blackboard",
            people=(Person(receipt.name, login=receipt.login),) if receipt.login else (),
            group="" if receipt.login else receipt.name,
            account=f"{title_and_author}_{match['word']}",
            local_time=_time(match["stamp"]),
        )
        id = safe_id(receipt.login or receipt.name or title_and_author)
        file = receipt.originals.get(child.name) or child.name[match.end() :]
        found.append(Piece(id, origin, child, file, match["stamp"], is_work=child.name not in receipts))
    return found


def _receipt(node: Node) -> AttemptReceipt | None:
    if node.fault or node.size > MAX_RECEIPT_BYTES:
        return None
    try:
        text = decode(node.read())
    except Rejected:
        return None
    if not (author := _AUTHOR.match(text)):
        return None
    originals = {file["stored"]: re.split(r"[/\\]", file["original"])[-1] for file in _FILE.finditer(text)}
    if author["login"] and f"_{author['login']}_" in node.name:
        return AttemptReceipt(author["name"], author["login"], originals)
    return AttemptReceipt(text[author.start("name") : author.end()].strip(), "", originals)


def _lost_receipt(title_and_author: str) -> AttemptReceipt:
    """Titles and user names may both hold underscores, so only a single one shows where the user name starts."""
    _, _, author = title_and_author.partition("_")
    return AttemptReceipt() if "_" in author else AttemptReceipt(login=author)


def _time(stamp: str) -> datetime | None:
    with suppress(ValueError):
        return datetime.strptime(stamp, "%Y-%m-%d-%H-%M-%S")
    return None
