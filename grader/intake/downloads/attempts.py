"""What the downloads of Moodle, Blackboard and Brightspace have in common: attempts, each with an author."""

import copy
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from grader.course.assignment import Assignment
from grader.errors import UserError
from grader.intake.junk import without_junk
from grader.intake.limits import Rejected
from grader.intake.names import CODE_SUFFIXES, safe_id, suffix
from grader.intake.source import Source
from grader.intake.tree import Node
from grader.result import Note
from grader.submission import Origin, Person


@dataclass(frozen=True)
class Piece:
    """One file or folder of a download. An author's pieces with the same `stamp` are one attempt."""

    id: str  # the same for all of an author's pieces
    origin: Origin
    node: Node
    file: str | None  # the name that the student gave it; None for the platform's folder around the files
    stamp: str = ""  # the time, as the platform wrote it
    is_work: bool = True  # unlike a receipt, or text typed into the platform


def sources(pieces: Iterable[Piece], assignment: Assignment) -> list[Source]:
    """A source for each author."""
    by_author: dict[str, dict[str, list[Piece]]] = {}
    for piece in pieces:
        by_author.setdefault(piece.origin.account, {}).setdefault(piece.stamp, []).append(piece)
    return [_source(_newest_first(list(attempts.values())), assignment) for attempts in by_author.values()]


def person_in(label: str) -> Person:
    """Some institutions show an id beside the name, as in “mq412 Mira Quillfeather”."""
    ids = [word for word in label.split() if "@" in word or any(map(str.isdigit, word))]
    names = [word for word in label.split() if word not in ids]
    # The 7 of “Team 7” is nobody's id.
    if len(ids) != 1 or len(names) < 2 or len(ids[0]) < 5:
        return Person(label)
    id = ids[0].strip("(),")
    return Person(" ".join(names), sid=id) if id.isdigit() else Person(" ".join(names), login=id)


def author_id(label: str, number: str) -> str:
    """`Mira-Quillfeather_412`."""
    return safe_id("-".join(label.split()), f"_{number}" if number else "")


def _newest_first(attempts: list[list[Piece]]) -> list[list[Piece]]:
    times = [time for attempt in attempts if (time := attempt[0].origin.local_time)]
    if len(attempts) == 1:
        return attempts
    if len(times) < len(attempts):
        names = " and ".join(f"“{attempt[0].node.name}”" for attempt in attempts)
        raise UserError(
            f"The dates in {names} cannot be read, so the later attempt is not known. "
            "Set your account's language to English and download again, or remove the earlier attempts."
        )
    order = sorted(range(len(attempts)), key=times.__getitem__, reverse=True)
    return [attempts[index] for index in order]


def _source(attempts: list[list[Piece]], assignment: Assignment) -> Source:
    """The code of the latest attempt that has any, and the latest of each other file: a write-up often comes apart."""
    latest = attempts[0][0]
    try:
        files = [_files(attempt) for attempt in attempts]
    except Rejected as reason:
        return Source(latest.id, assignment, [], latest.origin, rejection=str(reason))
    nodes: list[Node] = []
    used: list[list[Piece]] = []
    for attempt, handed_in in zip(attempts, files, strict=True):
        has_code = any(map(_may_hold_code, nodes))
        taken = {node.name for node in nodes}
        if new := [node for node in handed_in if node.name not in taken and not (has_code and _may_hold_code(node))]:
            nodes += new
            used.append(attempt)
    if not nodes:
        advice = f"No file was attached. Upload {assignment.settings.file}."
        return Source(latest.id, assignment, [], latest.origin, rejection=advice)
    uploads = tuple(piece.node.name for attempt in used for piece in attempt)
    origin = replace(used[0][0].origin, uploads=uploads)
    stamps = " and ".join(attempt[0].stamp for attempt in reversed(used))
    notes = [Note(f"Of {len(attempts)} attempts, the files of {stamps} were graded.")] if len(attempts) > 1 else []
    return Source(latest.id, assignment, nodes, origin, notes)


def _files(attempt: Sequence[Piece]) -> list[Node]:
    nodes = []
    for piece in attempt:
        if not piece.is_work:
            continue
        if piece.file is None:
            nodes += piece.node.children()
        else:
            nodes.append(renamed(piece.node, piece.file))
    return without_junk(nodes)


def renamed(node: Node, name: str) -> Node:
    """The same file, under the name that the student gave it."""
    other = copy.copy(node)
    other.name = name if name.strip(".") else "_"
    return other


def _may_hold_code(node: Node) -> bool:
    return node.is_folder or node.is_zip or suffix(node.name) in CODE_SUFFIXES
