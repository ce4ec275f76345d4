"""The output folder: its files, and the record of which are ours and which are up to date."""

import contextlib
import hashlib
import itertools
import json
import sqlite3
from collections.abc import Collection, Iterator
from pathlib import Path

from grader.errors import UserError
from grader.files import PARTIAL_SUFFIX, write_atomically
from grader.report.page import render_report
from grader.report.results_json import results_json
from grader.report.staff import render_staff_view
from grader.result import Result
from grader.store import load_result
from grader.submission import Submission

STATE_FOLDER = ".grader"
FORMAT = 1
GRADES, CLASS_PAGE = "grades.csv", "staff/index.html"
_SCHEMA = f"""
    CREATE TABLE IF NOT EXISTS results (id TEXT PRIMARY KEY, key TEXT, result BLOB);
    CREATE TABLE IF NOT EXISTS summaries (path TEXT, sha256 TEXT, PRIMARY KEY (path, sha256));
    PRAGMA user_version = {FORMAT};
"""


def report_paths(out: Path, id: str) -> tuple[Path, Path, Path]:
    feedback = out / "feedback" / id
    return feedback / "report.html", feedback / "results.json", out / "staff" / "submissions" / f"{id}.html"


def write_reports(out: Path, submission: Submission, result: Result) -> None:
    report, results, staff_view = report_paths(out, result.id)
    write_atomically(report, render_report(result))
    write_atomically(results, json.dumps(results_json(result)))
    write_atomically(staff_view, render_staff_view(result, submission))


class OutFolder:
    """Holds a lock while it is open. An id is claimed before its files are written, and stored after."""

    def __init__(self, path: Path, database: sqlite3.Connection) -> None:
        self.path = path
        self._database = database
        self._keys: dict[str, str | None] = dict(database.execute("SELECT id, key FROM results"))

    @classmethod
    @contextlib.contextmanager
    def open(cls, path: Path) -> Iterator["OutFolder"]:
        state = path / STATE_FOLDER / "results.sqlite"
        state.parent.mkdir(0o700, parents=True, exist_ok=True)
        try:
            with contextlib.closing(sqlite3.connect(state, timeout=0.5, isolation_level=None)) as database:
                database.executescript("PRAGMA locking_mode=EXCLUSIVE; PRAGMA journal_mode=WAL; PRAGMA synchronous=1")
                if database.execute("PRAGMA user_version").fetchone()[0] > FORMAT:
                    raise UserError(f"{path} was written by a newer tokengrade. Upgrade, or choose another folder.")
                database.executescript(_SCHEMA)
                yield cls(path, database)
        except sqlite3.Error as error:
            if "locked" in str(error):
                raise UserError(f"Another `grader grade` is writing to {path}. Wait for it to end.") from None
            raise UserError(f"{state} cannot be used: {error}. Is the disk full, or the folder read-only?") from None

    def refuse_foreign_files(self, ids: Collection[str]) -> None:
        ours = {path for (path,) in self._database.execute("SELECT path FROM summaries")}
        ours_ignoring_case = {id.casefold() for id in self._keys}
        paths = [self.path / name for name in (GRADES, CLASS_PAGE) if name not in ours]
        paths += [path for id in ids if id.casefold() not in ours_ignoring_case for path in report_paths(self.path, id)]
        if foreign := next((path for path in paths if path.exists()), None):
            raise UserError(f"{foreign} was not written by `grade`, and would be lost. Move it, or use another folder.")

    def is_current(self, id: str, key: str) -> bool:
        return self._keys.get(id) == key and all(path.exists() for path in report_paths(self.path, id))

    def claim(self, id: str) -> None:
        self._database.execute("INSERT OR REPLACE INTO results VALUES (?, NULL, NULL)", [id])
        if id in self._keys:
            self._remove_reports(id)

    def store(self, id: str, key: str | None, result: bytes) -> None:
        self._database.execute("UPDATE results SET key = ?, result = ? WHERE id = ?", [key, result, id])

    def keep_only(self, ids: Collection[str]) -> list[str]:
        """Returns the ids whose reports were removed."""
        gone = sorted(self._keys.keys() - set(ids))
        for id in gone:
            self._remove_reports(id)
            self._database.execute("DELETE FROM results WHERE id = ?", [id])
        for folder in ("", "staff", "staff/submissions"):
            for partial in (self.path / folder).glob(f".*{PARTIAL_SUFFIX}"):
                partial.unlink()
        return gone

    def results(self) -> list[Result]:
        return [load_result(data) for (data,) in self._database.execute("SELECT result FROM results ORDER BY id")]

    def withdraw_summaries(self) -> list[Path]:
        """Removes the class's files, which are about to be stale. Returns where edited ones were moved instead."""
        moved = []
        for path in (self.path / name for name in (GRADES, CLASS_PAGE) if (self.path / name).exists()):
            digest = hashlib.sha256(path.read_bytes()).hexdigest()
            if self._database.execute("SELECT 1 FROM summaries WHERE sha256 = ?", [digest]).fetchone():
                path.unlink()
            else:
                names = (path.with_stem(f"{path.stem}-edited-{number}") for number in itertools.count(1))
                moved.append(path.rename(next(name for name in names if not name.exists())))
        return moved

    def write_summary(self, name: str, content: bytes) -> None:
        digest = hashlib.sha256(content).hexdigest()
        self._database.execute("INSERT OR IGNORE INTO summaries VALUES (?, ?)", [name, digest])
        write_atomically(self.path / name, content)

    def _remove_reports(self, id: str) -> None:
        paths = report_paths(self.path, id)
        for path in [*paths, *paths[0].parent.glob(f".*{PARTIAL_SUFFIX}")]:
            path.unlink(missing_ok=True)
        with contextlib.suppress(OSError):  # it stays if someone has put a file of their own there
            paths[0].parent.rmdir()
