"""Canvas's "Download Submissions": a flat list of <name>[_LATE]_<user id>_<attachment id>_<file name>."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from statistics import median

from grader.course.assignment import Assignment
from grader.intake.downloads.attempts import renamed
from grader.intake.names import CODE_SUFFIXES, safe_id, split
from grader.intake.source import Source
from grader.intake.tree import Node
from grader.result import Note
from grader.submission import Origin

_ID = r"[1-9][0-9]{0,19}"
_TAIL = rf"(?:(?P<attachment>{_ID})_(?P<file>.+)|(?P<entry>text|link)\.html)"
_ANONYMOUS = re.compile(rf"(?P<late>LATE_)?anon_(?P<user>[A-Za-z0-9]{{5}})_{_TAIL}", re.DOTALL)
_AFTER_NAME = re.compile(rf"_(?P<late>LATE_)?(?P<user>{_ID})_{_TAIL}", re.DOTALL)
_RENAMED = re.compile(r"(?<=.)-(?:[1-7]|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})$")


@dataclass(frozen=True)
class Upload:
    """One way to read a file's name."""

    name: str
    user: str
    late: bool
    attachment: str  # empty for a text or URL entry
    file: str
    anonymous: bool = False


def readings(file_name: str) -> list[Upload]:
    """There are several where a group's name ends, or a file's name starts, with digits."""
    matches = (
        []
        if len(file_name) > 600
        else [_AFTER_NAME.fullmatch(file_name, at.start()) for at in re.finditer("_", file_name)]
    )
    found = [_upload(file_name[: match.start()], match) for match in matches if match]
    # Canvas keeps only letters, digits and _ of a name, in lower case, so a capital LATE is its own.
    found = [upload for upload in found if not re.search(r"[ .()-]|LATE", upload.name)]
    anonymous = _ANONYMOUS.fullmatch(file_name)
    return [_upload("anon", anonymous, anonymous=True), *found] if anonymous else found


def is_download(children: Sequence[Node]) -> bool:
    # Canvas gives each file its own numbers, unlike a class named hw1_2031_10_alice.py, hw1_2031_10_bob.py...
    numbers = [frozenset((u.name, u.user, u.attachment) for u in readings(child.name)) for child in children]
    files = [found for found, child in zip(numbers, children, strict=True) if not (found and child.is_folder)]
    return 2 * len(set(filter(None, files or numbers))) > len(files or numbers)


def sources(
    children: Sequence[Node], assignment: Assignment, user_ids: Collection[str]
) -> tuple[list[Source], list[Node]]:
    """A source for each student or group, and the files that Canvas did not name."""
    options = [(child, _narrowed(readings(child.name), user_ids)) for child in children]
    clear = [uploads[0] for _, uploads in options if len(uploads) == 1 and uploads[0].attachment]
    clear_users = {(upload.name, upload.user) for upload in clear}
    usual = (median(len(u.user) for u in clear), median(len(u.attachment) for u in clear)) if clear else (20, 20)

    def oddness(upload: Upload) -> tuple[bool, float]:
        digits = abs(len(upload.user) - usual[0]) + abs(len(upload.attachment) - usual[1])
        return (upload.name, upload.user) not in clear_users, digits

    students: dict[tuple[str, str], list[tuple[Upload, Node]]] = {}
    for child, uploads in options:
        if uploads:
            upload = min(uploads, key=oddness)
            students.setdefault((upload.name, upload.user), []).append((upload, child))
    # With no roster an id is only a label. With one, it decides who gets the grade, and is never guessed.
    settled = {(uploads[0].name, uploads[0].user) for _, uploads in options if len(uploads) == 1}
    found = [_source(uploads, assignment, who in settled or not user_ids) for who, uploads in students.items()]
    return found, [child for child, uploads in options if not uploads]


def _upload(name: str, match: re.Match[str], anonymous: bool = False) -> Upload:
    file = match["file"] or f"{match['entry']}.html"
    return Upload(name, match["user"], bool(match["late"]), match["attachment"] or "", file, anonymous)


def _narrowed(uploads: list[Upload], user_ids: Collection[str]) -> list[Upload]:
    known = [upload for upload in uploads if upload.user in user_ids and not upload.anonymous]
    return known or [upload for upload in uploads if upload.anonymous] or uploads


def _source(uploads: list[tuple[Upload, Node]], assignment: Assignment, is_settled: bool) -> Source:
    first = uploads[0][0]
    late = any(upload.late for upload, _ in uploads)
    user_id = first.user if is_settled and not first.anonymous else None
    origin = Origin("canvas", user_id, late=late, uploads=tuple(node.name for _, node in uploads))
    id = safe_id(first.name, f"_{first.user}")
    notes = [] if is_settled else [Note("The file's name does not show for certain whose work this is.")]

    # One attempt is late or not as a whole, so a mixture is two downloads unpacked into one folder.
    files = [(upload, node) for upload, node in uploads if upload.attachment and upload.late == late]
    if any(upload.late != late for upload, _ in uploads):
        notes.append(Note("There is an upload on time and a later one. The later one was graded."))
    if not files:
        reason = f"This is a text or URL entry, with no file. Upload {assignment.settings.file}."
        return Source(id, assignment, [], origin, notes, reason)
    return Source(id, assignment, _restored(files), origin, notes)


def _restored(files: list[tuple[Upload, Node]]) -> list[Node]:
    """The files under the student's names. Canvas's -1 may be the student's own, so a data file gets both names."""
    nodes = []
    taken = {upload.file for upload, _ in files}
    for upload, node in files:
        stem, extension = split(upload.file)
        names = [upload.file]
        original = _RENAMED.sub("", stem) + upload.file[len(stem) :]
        if original not in taken and extension not in (*CODE_SUFFIXES, ".zip"):  # code is renamed wherever it is from
            taken.add(original)
            names.append(original)
        nodes += [renamed(node, name) for name in names]
    return nodes
