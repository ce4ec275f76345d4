"""The output folder: its files, and the record of which are ours and which are up to date."""

import contextlib
import hashlib
import itertools
import json
import sqlite3
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from grader.batch.stored import ResultStore, Stored
from grader.errors import UserError
from grader.files import PARTIAL_SUFFIX, refuse_to_replace, write_atomically
from grader.report.class_page import render_class_page
from grader.report.grades import grades_csv
from grader.report.overview import Overview
from grader.report.page import render_report, warm_up
from grader.report.results_json import results_json
from grader.report.staff import render_staff_view
from grader.result import Result
from grader.store import dump_result, load_result
from grader.submission import Submission

STATE_FOLDER = ".grader"
FORMAT = 2
GRADES, CLASS_PAGE = "grades.csv", "staff/index.html"
# Format 1 had the first two tables.
_SCHEMA = f"""
    CREATE TABLE IF NOT EXISTS results (id TEXT PRIMARY KEY, key TEXT, result BLOB);
    CREATE TABLE IF NOT EXISTS summaries (path TEXT, sha256 TEXT, PRIMARY KEY (path, sha256));
    CREATE TABLE IF NOT EXISTS views (id TEXT PRIMARY KEY, subject TEXT, stamp TEXT);
    CREATE TABLE IF NOT EXISTS settings (name TEXT PRIMARY KEY, value TEXT);
    PRAGMA user_version = {FORMAT};
"""


class FolderBusy(UserError):
    pass


class View(NamedTuple):
    """A report whose content comes from the gradebook."""

    id: str
    subject: str  # what it is about; a group's members may have a report each
    stamp: str  # changes with anything that it shows
    load: Callable[[], tuple[Submission, Result]]


def report_paths(out: Path, id: str) -> tuple[Path, Path, Path]:
    feedback = out / "feedback" / id
    return feedback / "report.html", feedback / "results.json", out / "staff" / "submissions" / f"{id}.html"


class OutFolder(ResultStore):
    """Holds a lock while it is open. An id is claimed before its files are written, and stored after."""

    def __init__(self, path: Path, database: sqlite3.Connection) -> None:
        self.path = path
        self.moved: list[Path] = []  # where summaries that somebody had edited are now
        self._database = database
        self._keys: dict[str, str | None] = dict(database.execute("SELECT id, key FROM results"))
        self._summaries_withdrawn = False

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
                raise FolderBusy(f"Another `grader grade` is writing to {path}. Wait for it to end.") from None
            raise UserError(f"{state} cannot be used: {error}. Is the disk full, or the folder read-only?") from None

    @property
    def ids(self) -> Collection[str]:
        return self._keys.keys()

    @property
    def has_summaries(self) -> bool:
        """They are removed whenever a report changes."""
        return all((self.path / name).exists() for name in (GRADES, CLASS_PAGE))

    def setting(self, name: str) -> Any:
        row = self._database.execute("SELECT value FROM settings WHERE name = ?", [name]).fetchone()
        return json.loads(row[0]) if row else None

    def remember(self, name: str, value: object) -> None:
        self._database.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", [name, json.dumps(value)])

    def refuse_other_homework(self, homework: str) -> None:
        row = self._database.execute("SELECT result FROM results WHERE result IS NOT NULL LIMIT 1").fetchone()
        if row and (other := load_result(row[0]).assignment) != homework:
            raise UserError(
                f"{self.path} holds the reports of {other}, which would be lost. Use another folder, or pass --prune."
            )

    def refuse_foreign_files(self, ids: Iterable[str]) -> None:
        ours = {path for (path,) in self._database.execute("SELECT path FROM summaries")}
        ours_ignoring_case = {id.casefold() for id in self._keys}
        paths = [self.path / name for name in (GRADES, CLASS_PAGE) if name not in ours]
        paths += [path for id in ids if id.casefold() not in ours_ignoring_case for path in report_paths(self.path, id)]
        for path in paths:
            refuse_to_replace(path, advice="It was not written by `grade`. Move it, or use another folder.")

    # As the store of a run

    def earlier(self, submission: Submission) -> Stored | None:
        if not (self._keys.get(submission.id) and self._has_reports(submission.id)):
            return None
        return Stored(
            *self._database.execute("SELECT key, result FROM results WHERE id = ?", [submission.id]).fetchone()
        )

    def prepare(self) -> None:
        warm_up()

    def claim(self, submission: Submission) -> None:
        self._claim(submission.id)

    def publish(self, submission: Submission, result: Result) -> None:
        report, results, staff_view = report_paths(self.path, result.id)
        write_atomically(report, render_report(result))
        write_atomically(results, json.dumps(results_json(result)))
        write_atomically(staff_view, render_staff_view(result, submission))

    def keep(self, submission: Submission, stored: Stored) -> None:
        if not stored.key or stored.key != self._keys[submission.id]:
            self._database.execute("UPDATE results SET key = ?, result = ? WHERE id = ?", [*stored, submission.id])
            self._keys[submission.id] = stored.key

    # As a view of the gradebook

    def show(self, views: Sequence[View], subjects: Collection[str] | None = None) -> None:
        """Writes the reports that differ, and removes other views: all, or those of these subjects."""
        self.refuse_foreign_files(view.id for view in views)
        shown = {id: (subject, stamp) for id, subject, stamp in self._database.execute("SELECT * FROM views")}
        outdated = {id for id, (subject, _) in shown.items() if subjects is None or subject in subjects}
        self.remove(outdated - {view.id for view in views})
        for view in views:
            if shown.get(view.id) == (view.subject, view.stamp) and self._has_reports(view.id):
                continue
            self._claim(view.id, view.subject)
            submission, result = view.load()
            self.publish(submission, result)
            self._database.execute("UPDATE results SET result = ? WHERE id = ?", [dump_result(result), view.id])
            self._database.execute("UPDATE views SET stamp = ? WHERE id = ?", [view.stamp, view.id])

    # The class

    def remove(self, ids: Iterable[str]) -> None:
        for id in sorted(ids):
            self._claim(id)
            self._database.execute("DELETE FROM results WHERE id = ?", [id])
            del self._keys[id]

    def results(self) -> list[Result]:
        rows = self._database.execute("SELECT result FROM results WHERE result IS NOT NULL ORDER BY id")
        return [load_result(data) for (data,) in rows]

    def summarise(self, title: str, attention: Sequence[tuple[str, str]]) -> tuple[list[Result], Overview]:
        """Writes grades.csv and the class page, of every report here."""
        self._withdraw_summaries()
        results = self.results()
        overview = Overview(results)
        self.write_summary(GRADES, grades_csv(results))
        self.write_summary(CLASS_PAGE, render_class_page(title, overview, attention).encode(errors="backslashreplace"))
        return results, overview

    def write_summary(self, name: str, content: bytes) -> None:
        digest = hashlib.sha256(content).hexdigest()
        self._database.execute("INSERT OR IGNORE INTO summaries VALUES (?, ?)", [name, digest])
        write_atomically(self.path / name, content)

    def _withdraw_summaries(self) -> None:
        """Removes the class's files, which are about to be stale. One that somebody edited is moved aside."""
        if self._summaries_withdrawn:
            return
        self._summaries_withdrawn = True
        for path in (self.path / name for name in (GRADES, CLASS_PAGE) if (self.path / name).exists()):
            digest = hashlib.sha256(path.read_bytes()).hexdigest()
            if self._database.execute("SELECT 1 FROM summaries WHERE sha256 = ?", [digest]).fetchone():
                path.unlink()
            else:
                names = (path.with_stem(f"{path.stem}-edited-{number}") for number in itertools.count(1))
                self.moved.append(path.rename(next(name for name in names if not name.exists())))
        for folder in ("", "staff", "staff/submissions"):
            for partial in (self.path / folder).glob(f".*{PARTIAL_SUFFIX}"):
                partial.unlink()

    def _claim(self, id: str, subject: str | None = None) -> None:
        self._withdraw_summaries()
        self._database.execute("INSERT OR REPLACE INTO results VALUES (?, NULL, NULL)", [id])
        self._database.execute("DELETE FROM views WHERE id = ?", [id])
        if subject is not None:
            self._database.execute("INSERT INTO views VALUES (?, ?, NULL)", [id, subject])
        if id in self._keys:
            self._remove_reports(id)
        self._keys[id] = None

    def _has_reports(self, id: str) -> bool:
        return all(path.exists() for path in report_paths(self.path, id))

    def _remove_reports(self, id: str) -> None:
        paths = report_paths(self.path, id)
        for path in [*paths, *paths[0].parent.glob(f".*{PARTIAL_SUFFIX}")]:
            path.unlink(missing_ok=True)
        with contextlib.suppress(OSError):  # it stays if someone has put a file of their own there
            paths[0].parent.rmdir()
