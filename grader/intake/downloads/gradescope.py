"""Gradescope's submissions export: submission_metadata.yml, and a folder for each submission."""

import io
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, timezone
from typing import Any

import yaml

from grader.course.assignment import Assignment
from grader.course.yaml_file import Loader
from grader.errors import UserError
from grader.intake.junk import without_junk
from grader.intake.limits import Rejected
from grader.intake.names import safe_id
from grader.intake.source import Source
from grader.intake.tree import Node, reading
from grader.submission import Origin, Person

METADATA = "submission_metadata.yml"
_FOLDER = re.compile(r"submission_\d+")
_KEY = re.compile(r"""["']?submission_\d+["']?:|  ["']?:(\w+)["']?:""")


def is_export(children: Sequence[Node]) -> bool:
    return any(child.name == METADATA for child in children) and any(_FOLDER.match(child.name) for child in children)


def sources(children: Sequence[Node], assignment: Assignment) -> tuple[list[Source], list[Node]]:
    """A source for each submission in the metadata, and the files and folders that it does not mention."""
    nodes = {child.name: child for child in children}
    found = []
    for key, entry in _entries(nodes.pop(METADATA)).items():
        origin = _origin(key, entry)
        names = "+".join("-".join(person.name.split()) for person in origin.people)
        id = safe_id(names or "submission", f"_{key.removeprefix('submission_')[:20]}")
        node = nodes.pop(key, None)
        rejection = None if node else f"The export has no folder {key}."
        try:
            uploads = without_junk(node.children()) if node and node.is_folder else [node] if node else []
        except Rejected as reason:
            uploads, rejection = [], str(reason)
        found.append(Source(id, assignment, uploads, origin, rejection=rejection))
    return found, list(nodes.values())


def _entries(node: Node) -> dict[str, Any]:
    if node.fault:
        raise UserError(f"{METADATA} {node.fault}.")
    with reading(METADATA), node.open() as stream:
        text = "".join(_needed_lines(io.TextIOWrapper(stream, "utf-8-sig", errors="replace")))
    try:
        entries = yaml.load(text, Loader)  # every scalar stays a string, so an id keeps its zeros
    except yaml.YAMLError as error:
        raise UserError(f"{METADATA} is not valid YAML: {getattr(error, 'problem', error)}. Export it again.") from None
    if not isinstance(entries, dict):
        raise UserError(f"{METADATA} lists no submissions. Export it again.")
    return entries


def _needed_lines(lines: Iterable[str]) -> Iterator[str]:
    """Without stray document markers, and without old results, which are most of the file and hold students' output."""
    needed = True
    for line in lines:
        if key := _KEY.match(line):
            needed = key[1] not in ("results", "history")
        if needed and line.rstrip() not in ("...", "---"):
            yield line


def _origin(key: str, entry: Any) -> Origin:
    try:
        people = tuple(
            Person(*(_text(person.get(field, "")) for field in (":name", ":sid", ":email")))
            for person in entry.get(":submitters") or ()
        )
        time = yaml.safe_load(entry.get(":created_at", ""))
    except (AttributeError, TypeError, ValueError, yaml.YAMLError):
        raise UserError(f"{METADATA}: the entry {key} is not as Gradescope writes it. Export it again.") from None
    if not isinstance(time, datetime):
        return Origin("gradescope", people=people, uploads=(key,))
    return Origin("gradescope", None, people, time.replace(tzinfo=time.tzinfo or timezone.utc), uploads=(key,))


def _text(value: str) -> str:
    return "" if value in ("null", "~") else value.strip()
