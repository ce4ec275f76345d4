"""The line `MEMBERS = ["Name, id", ...]`, read without running anything."""

import ast
import re
from collections.abc import Iterable

from grader.intake.code import parse
from grader.result import Note
from grader.text import shorten

PLACEHOLDER = "Name, id"
MAX_MEMBERS = 20


def read_members(source: str) -> tuple[list[str], list[Note]]:
    starts = [match.start() for match in re.finditer(r"^MEMBERS *(?::[^=\n]*)?=", source, re.MULTILINE)]
    if not starts:
        return [], []
    lines = source[starts[-1] : starts[-1] + 4_000].split("\n")[: 2 * MAX_MEMBERS]
    tree = next(filter(None, (parse("\n".join(lines[:end])) for end in range(1, len(lines) + 1))), None)
    value = getattr(tree.body[0], "value", None) if tree else None
    entries = value.elts if isinstance(value, ast.List | ast.Tuple | ast.Set) else [value]
    members = [_entry(entry) for entry in entries]
    if None in members:
        return [], [Note(f'The members could not be read. Write them as MEMBERS = ["{PLACEHOLDER}", "{PLACEHOLDER}"].')]
    return tidy_members(filter(None, members)), []


def tidy_members(members: Iterable[str]) -> list[str]:
    tidied = (shorten(" ".join(member.split()), 200).encode(errors="replace").decode() for member in members)
    people = _with_ids_joined([member for member in tidied if member and member != PLACEHOLDER])
    return list(dict.fromkeys(people))[:MAX_MEMBERS]


def _with_ids_joined(entries: list[str]) -> list[str]:
    """["Ada King", "00123"] is one person. Only a list that goes name, id, name, id is read so."""
    names, ids = entries[::2], entries[1::2]
    are_names = all(not re.search(r"[\d@,]", name) for name in names)
    if len(names) == len(ids) and are_names and all(re.fullmatch(r"[^\s,]*[\d@][^\s,]*", id) for id in ids):
        return [f"{name}, {id}" for name, id in zip(names, ids, strict=True)]
    return entries


def _entry(node: ast.AST | None) -> str | None:
    """A string, or the ("Name", 123) that some will write instead."""
    fields = node.elts if isinstance(node, ast.List | ast.Tuple) else [node]
    values = [field.value if isinstance(field, ast.Constant) else None for field in fields]
    return ", ".join(map(str, values)) if all(isinstance(value, str | int) for value in values) else None
