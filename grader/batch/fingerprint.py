"""Everything that a result depends on, so that it is reused only if running the tests again would give the same."""

import hashlib
import json
import os
import stat
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from grader.batch.course_files import files_under
from grader.course import Assignment
from grader.imports import files_run, imports_of
from grader.sandbox.provided import find_nltk_data

_ENGINE = Path(__file__).parents[1]
_READ_BY_THE_JUDGE = ("public", "hidden", "keys", "model", "starter", "data", "autograder")
_MAX_HASHED_BYTES = 20_000_000  # a larger file counts by its size and time
_FORMAT = 2


class Fingerprint:
    """Makes and checks the keys under which results are stored. A key has a digest for each part."""

    def __init__(self, assignment: Assignment, confined: bool) -> None:
        self._root = assignment.course_root or assignment.folder
        self.parts = list(assignment.parts)
        own: dict[str | None, list[Path]] = {part: [] for part in [None, *assignment.settings.parts]}
        imported = _imported_by_suites(assignment)
        for file in _files_of(assignment):
            own[None if file in imported else _part_alone_in_reading(file, assignment)].append(file)
        settings = [assignment.name, assignment.seed, confined, sys.version, _installed(), engine_digest()]
        shared = _hash(settings, _digest(own[None], self._root))
        self._by_part = {part: _hash(shared, _digest(own[part], self._root)) for part in self.parts}
        self._covered = {str(file).removeprefix(f"{self._root}{os.sep}") for file in own[None]}
        self._by_reads: dict[tuple[str, ...], str] = {}

    def key(self, submission_digest: str, reads: Sequence[str]) -> str:
        """`reads` are the files that the suite was seen to read."""
        reads = [path for path in reads if path not in self._covered]
        return json.dumps([_FORMAT, reads, self._digests(submission_digest, reads)], separators=(",", ":"))

    def current_parts(self, key: str | None, submission_digest: str) -> list[str]:
        """Those of a stored result that would come out the same."""
        stored, now = _read_key(key)[1], self._digests(submission_digest, reads_behind(key))
        return [part for part in self.parts if stored.get(part) == now[part]]

    def _digests(self, submission_digest: str, reads: Sequence[str]) -> dict[str, str]:
        if (paths := tuple(reads)) not in self._by_reads:
            self._by_reads[paths] = _digest((self._root / path for path in paths), self._root)
        return {part: _hash(own, self._by_reads[paths], submission_digest)[:20] for part, own in self._by_part.items()}


def reads_behind(key: str | None) -> list[str]:
    return _read_key(key)[0]


def engine_digest() -> str:
    return _digest(sorted(files_under(_ENGINE, ignored=_ENGINE / "bundled")), _ENGINE)


def _read_key(key: str | None) -> tuple[list[str], dict[str, str]]:
    """A key of another format matches nothing."""
    if not key or not key.startswith(f"[{_FORMAT},"):
        return [], {}
    _, reads, digests = json.loads(key)
    return reads, digests


def _files_of(assignment: Assignment) -> list[Path]:
    folders = [assignment.folder / name for name in _READ_BY_THE_JUDGE]
    files = [assignment.folder / "assignment.yaml", *assignment.folder.glob("*.py")]
    if assignment.course_root:
        folders += [assignment.course_root / "fixtures" / name for name in assignment.settings.fixtures.values()]
    for name in assignment.settings.nltk_data:
        data = find_nltk_data(name, assignment)
        (folders if data.is_dir() else files).append(data)
    return sorted([*files, *(file for folder in folders for file in files_under(folder))])


def _part_alone_in_reading(file: Path, assignment: Assignment) -> str | None:
    """For a part's own suite or case list. If another suite reads it too, that is seen as it happens."""
    if file.parent not in (assignment.folder / "public", assignment.folder / "hidden"):
        return None
    return assignment.part_of(file.name)


def _imported_by_suites(assignment: Assignment) -> set[Path]:
    """One part's suite may import another's, and that cannot be seen as it happens if pytest has loaded it already."""
    suites = [file for portion in ("public", "hidden") for file in (assignment.folder / portion).rglob("*.py")]
    imports = [(statement, suite) for suite in suites for statement in imports_of(suite)]
    return {file for statement, suite in imports for file in files_run(statement, suite, [assignment.folder])}


def _installed() -> list[str]:
    """Each installed package has a folder that is named for its version."""
    folders = [Path(entry) for entry in sys.path if entry and Path(entry).is_dir()]
    return sorted(path.name for folder in folders for path in folder.glob("*.*-info"))


def _digest(paths: Iterable[Path], root: Path) -> str:
    digest = hashlib.sha256()
    for path in paths:
        content = _content(path)
        digest.update(os.fsencode(f"{str(path).removeprefix(str(root))}\0{len(content)}\0".replace(os.sep, "/")))
        digest.update(content)
    return digest.hexdigest()


def _content(path: Path) -> bytes:
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            return repr(sorted(child.name for child in path.iterdir() if child.name != "__pycache__")).encode()
        if stat.S_ISREG(status.st_mode) and status.st_size <= _MAX_HASHED_BYTES:
            return b"file:" + path.read_bytes()
    except (OSError, ValueError):
        return b"absent"
    return b"%d %d" % (status.st_size, status.st_mtime_ns)


def _hash(*things: object) -> str:
    return hashlib.sha256(repr(things).encode(errors="backslashreplace")).hexdigest()
