"""A digest of everything, beside the submission, that could change a result."""

import hashlib
import os
import sys
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from grader.batch.course_files import course_files, files_under
from grader.course import Assignment
from grader.sandbox.provisions import find_libraries, find_nltk_data

_ENGINE = Path(__file__).parents[1]
_JUDGE_LIBRARIES = ("pytest", "gradescope-utils", "pydantic", "nltk", "regex", "numpy")
_MAX_HASHED_BYTES = 20_000_000  # a larger file counts by its size and time


def fingerprint(assignment: Assignment, submissions: Path, confined: bool) -> str:
    root = assignment.course_root or assignment.folder
    files = course_files(root, submissions)
    for name in assignment.settings.nltk_data:
        data = find_nltk_data(name, assignment)
        files += sorted(files_under(data)) if data.is_dir() else [data]
    versions = [sys.version, find_libraries(assignment).versions, [metadata.version(name) for name in _JUDGE_LIBRARIES]]
    settings = [assignment.name, assignment.seed, confined]
    return hashlib.sha256(repr([settings, versions, engine_digest(), _digest(files, root)]).encode()).hexdigest()


def engine_digest() -> str:
    return _digest(sorted(files_under(_ENGINE, ignored=_ENGINE / "bundled")), _ENGINE)


def _digest(files: Iterable[Path], root: Path) -> str:
    digest = hashlib.sha256()
    for file in files:
        status = file.stat()
        digest.update(os.fsencode(f"{str(file).removeprefix(str(root))}\0{status.st_size}\0".replace(os.sep, "/")))
        digest.update(file.read_bytes() if status.st_size <= _MAX_HASHED_BYTES else b"%d" % status.st_mtime_ns)
    return digest.hexdigest()
