"""The code that is compared: the students', the staff's, and what everyone was given."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from grader.course.assignment import Assignment
from grader.submission import Submission
from grader.text import decode

MAX_CHARACTERS = 100_000


@dataclass(frozen=True)
class ComparedWork:
    name: str
    files: dict[str, str]
    members: list[str] = field(default_factory=list)
    is_cut: bool = False


def student_work(submission: Submission, assignment: Assignment) -> ComparedWork:
    """The homework, then as much of the helper modules as the limit allows."""
    names = [name for name in submission.files if name.endswith(".py")]
    files, room = {}, MAX_CHARACTERS
    for name in sorted(names, key=lambda name: (name != assignment.settings.file, name)):
        text = decode(submission.files[name])
        if room > 0:
            files[name] = text[:room]
        room -= len(text)
    return ComparedWork(submission.id, files, submission.members, is_cut=room < 0)


def staff_works(assignment: Assignment) -> list[ComparedWork]:
    """Each file of the course that holds right answers. They are read, never imported."""
    root = assignment.course_root or assignment.folder
    folders = [*(assignment.folder / name for name in ("model", "variants", "keys")), root / "reference"]
    paths = [path for folder in folders for path in sorted(folder.rglob("*.py"))]
    for sample in sorted(assignment.folder.glob("samples/*right*")):
        paths += [path for path in (sample, *sorted(sample.rglob("*"))) if path.suffix == ".py"]
    return [ComparedWork(path.relative_to(root).as_posix(), {path.name: _text(path)}) for path in paths]


def given_code(assignment: Assignment) -> list[str]:
    """The starter, the public tests and the handout's Python."""
    paths = [path for folder in ("starter", "public") for path in (assignment.folder / folder).rglob("*.py")]
    handout = assignment.folder / "handout.md"
    snippets = re.findall(r"^```py(?:thon)?\n(.*?)^```", _text(handout), re.M | re.S) if handout.is_file() else []
    return [*map(_text, paths), *snippets]


def _text(path: Path) -> str:
    return decode(path.read_bytes())
