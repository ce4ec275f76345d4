"""One hand-in, whatever form it came in."""

import hashlib
from bisect import bisect_right
from dataclasses import dataclass, field
from datetime import datetime

from grader.result import Note


@dataclass(frozen=True)
class Person:
    name: str = ""
    sid: str = ""
    email: str = ""
    login: str = ""


@dataclass(frozen=True)
class Origin:
    """What the platform says of a hand-in. A plain folder says nothing."""

    platform: str = "folder"  # or "canvas", "gradescope", "moodle", "blackboard", "brightspace"
    user_id: str | None = None  # Canvas's
    people: tuple[Person, ...] = ()
    submitted_at: datetime | None = None
    late: bool = False  # Canvas's LATE, which comes with no time
    uploads: tuple[str, ...] = ()  # the files' names in the download
    group: str = ""  # what may be the name of the group that handed it in
    account: str = ""  # the author's key on Moodle, Blackboard or Brightspace: the same in the next download
    local_time: datetime | None = None  # when it was handed in, where the platform names no time zone


@dataclass(frozen=True)
class Submission:
    id: str
    files: dict[str, bytes] = field(default_factory=dict)  # by relative POSIX path; the homework under its set name
    writeups: dict[str, str] = field(default_factory=dict)  # the text handed in for each written part
    members: list[str] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    cells: dict[str, list[int]] = field(default_factory=dict)  # for a file made from a notebook: each cell's first line
    rejection: str | None = None  # why nothing can be graded
    origin: Origin = Origin()
    originals: dict[str, bytes] = field(default_factory=dict)  # every file as it came; a zip counts as a folder
    documents: dict[str, list[str]] = field(default_factory=dict)  # the originals that make up each write-up

    def place(self, file: str, line: int) -> str:
        """Where a line is, in the terms in which the student wrote it."""
        if cell := bisect_right(self.cells.get(file, []), line):
            return f"notebook cell {cell}, line {line - self.cells[file][cell - 1] + 1}"
        return f"{file}, line {line}"

    def digest(self) -> str:
        """Changes with anything in the hand-in that could change the result."""
        content = (sorted(self.files.items()), self.writeups, self.members, self.notes, self.cells, self.rejection)
        return hashlib.sha256(repr(content).encode(errors="backslashreplace")).hexdigest()
