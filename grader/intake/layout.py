"""What PATH is: one submission, a class, or a platform's download."""

import os
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Literal

from grader.course.assignment import Assignment
from grader.errors import UserError
from grader.intake.downloads import attempts, blackboard, brightspace, canvas, gradescope, moodle
from grader.intake.junk import is_junk, without_junk
from grader.intake.limits import MAX_DEPTH, Rejected
from grader.intake.names import is_called, safe_id, split
from grader.intake.one_or_class import holds_homework, is_one_folder, is_one_zip
from grader.intake.source import Source
from grader.intake.tree import DiskNode, Node, open_zip
from grader.submission import Submission

Layout = Literal["one", "class"]
OnDuplicate = Literal["refuse", "newest", "both"]


def find(
    path: Path,
    assignment: Assignment,
    *,
    layout: Layout | None = None,
    user_ids: Collection[str] = (),
    on_duplicate: OnDuplicate = "refuse",
) -> list[Source]:
    """The submissions in `path`, by id, not yet read. `user_ids` are the roster's Canvas ids."""
    root = _root(path)
    if layout == "one":
        return [_source(root, assignment)]
    if not (root.is_folder or root.is_zip):
        if layout == "class":
            raise UserError(f"{path} is one file, but --layout class needs a folder or a zip.")
        return _taken_from_download(root, assignment, user_ids) or [_source(root, assignment)]
    try:
        children = _children(root)
        found, rest = _download(children, assignment, user_ids)
        if not found and layout is None:
            found, rest = _taken_from_download(root, assignment, user_ids), []
        if not found:
            children = _unwrapped(children) if root.is_zip else children
            if layout is None and (is_one_zip if root.is_zip else is_one_folder)(path, children, assignment):
                return [_source(root, assignment)]
            rest = _students(children)
    except Rejected as reason:
        if root.is_zip and layout is None:
            return [_source(root, assignment)]
        raise UserError(f"{path}: {reason}") from None
    found += _without_duplicates(path, rest, assignment, on_duplicate)
    if not found:
        raise UserError(f"{path} holds no submissions.")
    return _numbered_apart(found)


def read_one(path: Path, assignment: Assignment, id: str | None = None) -> Submission:
    source = _source(_root(path), assignment)
    return replace(source, id=id or source.id).read()


def _root(path: Path) -> Node:
    if not path.exists():
        raise UserError(f"{path} does not exist.")
    # Whoever names a link means what it leads to. Links further in are a student's.
    return DiskNode(path.resolve(), Path(os.path.abspath(path)).name)  # noqa: PTH100


def _id(node: Node) -> str:
    return safe_id(node.name if node.is_folder else split(node.name)[0])


def _source(node: Node, assignment: Assignment) -> Source:
    return Source(_id(node), assignment, [node])


def _children(node: Node) -> list[Node]:
    if node.fault:
        raise Rejected(f"{node.name} {node.fault}.")
    return (node if node.is_folder else open_zip(node.name, node.open())).children()


def _unwrapped(children: list[Node]) -> list[Node]:
    """What lies below folders that hold nothing but the next folder."""
    while len(real := [child for child in children if not is_junk(child.name)]) == 1 and real[0].is_folder:
        children = real[0].children()
    return children


def _download(
    children: list[Node], assignment: Assignment, user_ids: Collection[str]
) -> tuple[list[Source], list[Node]]:
    """The submissions that a platform has named, and whatever else lies beside them."""
    try:
        level = _students(children)
        # Only a lone child is looked into, so that nothing in one student's folder can pass for the whole class.
        while len(level) == 1 and _is_wrapping(level[0]):
            level = _students(_children(level[0]))
    except Rejected:
        return [], []
    if gradescope.is_export(level):
        return gradescope.sources(level, assignment)
    if holds_homework(level, assignment):
        return [], []
    if pieces := _pieces(level):
        named = {piece.node for piece in pieces}
        rest = [node for node in level if node not in named and node.name != brightspace.INDEX]
        return attempts.sources(pieces, assignment), rest
    if canvas.is_download(level):
        return canvas.sources(level, assignment, user_ids)
    return [], []


def _pieces(nodes: Sequence[Node]) -> list[attempts.Piece]:
    return moodle.pieces(nodes) or blackboard.pieces(nodes) or brightspace.pieces(nodes)


def _is_wrapping(node: Node) -> bool:
    """Whether a folder or zip may hold a download. One that a platform has named is a student's."""
    if node.is_folder:
        return not _pieces([node])
    return node.is_zip and isinstance(node, DiskNode) and not _pieces([node]) and not canvas.is_download([node])


def _taken_from_download(root: Node, assignment: Assignment, user_ids: Collection[str]) -> list[Source]:
    """The submission in one file or folder that still has its platform's name."""
    if pieces := _pieces([root]):
        return attempts.sources(pieces, assignment)
    # Any name with two numbers in it looks like Canvas's, so the roster must know the user.
    if not root.is_folder and any(upload.user in user_ids for upload in canvas.readings(root.name)):
        return canvas.sources([root], assignment, user_ids)[0]
    return []


def _students(children: list[Node]) -> list[Node]:
    """Without what staff leave in a class's folder: a README, and the output of an earlier run."""
    return [
        child
        for child in children
        if not is_junk(child.name)
        and (child.is_folder or not is_called(child.name, "readme"))
        and not (isinstance(child, DiskNode) and child.is_folder and _is_output(child.path))
    ]


def _is_output(folder: Path) -> bool:
    return os.path.isdir(folder / ".grader") and os.path.isdir(folder / "feedback")  # noqa: PTH112


def _without_duplicates(path: Path, nodes: Sequence[Node], assignment: Assignment, rule: OnDuplicate) -> list[Source]:
    by_id: dict[str, list[Node]] = {}
    for node in nodes:
        by_id.setdefault(_id(node).casefold(), []).append(node)
    clashes = [" and ".join(node.name for node in same) for same in by_id.values() if len(same) > 1]
    if clashes and rule == "refuse":
        raise UserError(
            f"{path}: these would have the same id: {'; '.join(clashes)}. Put one student's files in one folder, "
            "or pass --duplicates newest or --duplicates both."
        )
    found = []
    for same in by_id.values():
        if len(same) == 1:
            found.append(_source(same[0], assignment))
        elif rule == "both":
            found += [Source(safe_id(node.name), assignment, [node]) for node in same]
        else:
            found.append(_source(_newest(path, same), assignment))
    return found


def _newest(path: Path, nodes: list[Node]) -> Node:
    times = [_last_change(node) for node in nodes]
    if times.count(max(times)) > 1:
        names = " and ".join(node.name for node in nodes)
        raise UserError(f"{path}: {names} are equally new. Remove one, or pass --duplicates both.")
    return nodes[times.index(max(times))]


def _last_change(node: Node, depth: int = 0) -> float:
    if not node.is_folder:
        return node.modified()
    with suppress(Rejected):
        inside = without_junk(node.children()) if depth < MAX_DEPTH else []
        return max((_last_change(child, depth + 1) for child in inside), default=0)
    return 0


def _numbered_apart(sources: list[Source]) -> list[Source]:
    """Ids that differ only in case would share a folder on macOS and Windows."""
    unique: dict[str, Source] = {}
    for source in sources:
        id, number = source.id, 1
        while id.casefold() in unique:
            number += 1
            id = f"{source.id}-{number}"
        unique[id.casefold()] = replace(source, id=id)
    return [unique[key] for key in sorted(unique)]
