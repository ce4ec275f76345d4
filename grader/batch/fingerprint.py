"""A digest of everything, beside the submission, that could change a result."""

import hashlib
import os
import sys
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

from grader.batch.out_folder import STATE_FOLDER
from grader.course import Assignment
from grader.sandbox.provisions import find_libraries, find_nltk_data

_ENGINE = Path(__file__).parents[1]
_JUDGE_LIBRARIES = ("pytest", "gradescope-utils", "pydantic", "nltk", "regex", "numpy")
_NEVER_READ = {"__pycache__", "samples", "bundled"}
_MAX_HASHED_BYTES = 20_000_000  # a larger file counts by its size and time


def fingerprint(assignment: Assignment, submissions: Path, confined: bool) -> str:
    """A suite may read any folder of the course. Loose files there, such as exports, count only if they are code."""
    root = assignment.course_root or assignment.folder
    digest = hashlib.sha256()
    versions = [find_libraries(assignment).versions, [_version(name) for name in _JUDGE_LIBRARIES]]
    digest.update(repr([assignment.name, assignment.seed, confined, sys.version, versions]).encode())
    folders = {_ENGINE, *(path for path in root.iterdir() if path.is_dir() and not path.name.startswith("."))}
    files = [*root.glob("*.py"), *(file for folder in folders for file in _files(folder, submissions.resolve()))]
    for name in assignment.settings.nltk_data:
        data = find_nltk_data(name, assignment)
        files += _files(data, submissions) if data.is_dir() else [data]
    for file in sorted(map(str, files)):
        status = Path(file).stat()
        small = status.st_size <= _MAX_HASHED_BYTES
        digest.update(os.fsencode(f"{file.removeprefix(str(root))}\0{status.st_size}\0"))
        digest.update(Path(file).read_bytes() if small else b"%d" % status.st_mtime_ns)
    return digest.hexdigest()


def _files(top: Path, submissions: Path) -> Iterator[Path]:
    for folder, children, names in os.walk(top, followlinks=True):
        path = Path(folder)

        if (
            path == submissions
            or STATE_FOLDER in children
            or "pyvenv.cfg" in names
            or len(path.parts) > len(top.parts) + 12
        ):
            children.clear()
            continue
        children[:] = [child for child in children if child not in _NEVER_READ and not child.startswith(".")]
        files = (path / name for name in names if not name.startswith("."))
        yield from (file for file in files if file.is_file() and file != submissions and os.access(file, os.R_OK))


def _version(name: str) -> str:
    try:
        return metadata.version(name)
    except metadata.PackageNotFoundError:
        return ""
