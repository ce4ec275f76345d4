"""The SQLite file: its version, its transactions, and the changes that are made in them."""

import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from typing import Any, TypeVar

from grader.errors import UserError
from grader.files import PARTIAL_SUFFIX
from grader.gradebook.facts import Change, ChangeKind
from grader.gradebook.snapshot import Snapshot
from grader.gradebook.tables import schema_statements, table_of, where

APPLICATION_ID = int.from_bytes(b"tkgr", "big")
FORMAT_VERSION = 2
WAIT_SECONDS = 30

T = TypeVar("T")


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._change = 0  # the one that is being made
        _touch_privately(path)
        with self._explained():
            self._connection = sqlite3.connect(
                path, timeout=WAIT_SECONDS, isolation_level=None, check_same_thread=False
            )
        if self._format() < FORMAT_VERSION:
            with self.transaction():
                self._bring_up_to_date()

    def close(self) -> None:
        self._connection.close()

    @contextmanager
    def transaction(self, *, writing: bool = True, keep: bool = True) -> Iterator[None]:
        """All or nothing. An inner transaction is part of the outer one. Without `keep`, it is only a rehearsal."""
        if self._connection.in_transaction:
            yield
            return
        self.query("BEGIN IMMEDIATE" if writing else "BEGIN")
        try:
            yield
            if keep:
                self.query("COMMIT")
        finally:
            with self._explained():
                self._connection.rollback()

    @contextmanager
    def change(self, kind: ChangeKind, assignment: str, summary: str, by: str, why: str = "") -> Iterator[int]:
        """A transaction whose facts can be undone together. Gives the change's number."""
        with self.transaction():
            number = self.revision + 1
            self.insert(Change(number, kind, assignment, summary, by, why))
            self._change = number
            try:
                yield number
            finally:
                self._change = 0

    @property
    def revision(self) -> int:
        """The number of the last change."""
        return int(self.query("SELECT coalesce(max(number), 0) FROM change")[0][0])

    def snapshot(self, revision: int | None = None) -> Snapshot:
        return Snapshot(self.query, self.revision if revision is None else revision)

    def select(self, fact: type[T], **equal: object) -> list[T]:
        """The facts that stand now, oldest first."""
        if table_of(fact).is_undoable:
            return self.snapshot().select(fact, **equal)
        return self.select_with_undone(fact, **equal)

    def select_with_undone(self, fact: type[T], **equal: object) -> list[T]:
        table = table_of(fact)
        return table.facts(self.query(f"{table.select}{where(equal)} ORDER BY rowid", equal.values()))

    def insert(self, *facts: Any) -> None:
        for fact in facts:
            table = table_of(type(fact))
            values = {column: getattr(fact, column) for column in table.columns}
            if table.is_undoable and self._change:
                values["change"] = self._change
            self.query(table.insert, values.values())

    def next_key(self, fact: type) -> int:
        return int(self.query(f"SELECT coalesce(max(key), 0) + 1 FROM {table_of(fact).name}")[0][0])

    def delete(self, fact: type, **equal: object) -> None:
        """For what is known of the world outside. Other facts are replaced by adding later ones."""
        self.query(f"DELETE FROM {table_of(fact).name}{where(equal)}", equal.values())

    def query(self, statement: str, values: Iterable[object] = ()) -> list[Any]:
        try:
            return self._connection.execute(statement, [_storable(value) for value in values]).fetchall()
        except sqlite3.DatabaseError as error:
            raise self._explanation(error) from None

    def _format(self) -> int:
        """0 for an empty file."""
        ((program, version, tables),) = self.query(
            "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master) "
            "FROM pragma_application_id, pragma_user_version"
        )
        if not program and not tables:
            return 0
        if program != APPLICATION_ID:
            raise UserError(f"{self.path} is some other program's database. Move it away.")
        if version > FORMAT_VERSION:
            raise UserError(
                f"{self.path} has format {version}, and this grader reads {FORMAT_VERSION}. Upgrade tokengrade."
            )
        return int(version)

    def _bring_up_to_date(self) -> None:
        version = self._format()  # another process may have got there first
        if version == 0:
            for statement in schema_statements():
                self.query(statement)
        elif version == 1:
            from grader.gradebook.migration import from_format_1

            self._back_up(version)
            from_format_1(self)
        self.query(f"PRAGMA application_id = {APPLICATION_ID}")
        self.query(f"PRAGMA user_version = {FORMAT_VERSION}")

    def _back_up(self, version: int) -> None:
        partial = self.path.with_name(f"{self.path.name}{PARTIAL_SUFFIX}")
        partial.unlink(missing_ok=True)
        _touch_privately(partial)
        with self._explained(), closing(sqlite3.connect(self.path)) as old, closing(sqlite3.connect(partial)) as copy:
            old.backup(copy)
        endings = (f"-{number}" if number > 1 else "" for number in count(1))
        names = (self.path.with_name(f"{self.path.name}.format-{version}{ending}") for ending in endings)
        partial.rename(next(name for name in names if not name.exists()))

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            raise self._explanation(error) from None

    def _explanation(self, error: sqlite3.DatabaseError) -> Exception:
        if isinstance(error, sqlite3.ProgrammingError):
            return error
        if isinstance(error, sqlite3.OperationalError):
            cause = "another grader command is writing to it; try again" if "locked" in str(error) else error
            return UserError(f"{self.path}: {cause}. What it held is unchanged.")
        return UserError(f"{self.path} is not a gradebook, or is damaged ({error}). Restore a copy.")


def _touch_privately(path: Path) -> None:
    """Grades are not for every user of the machine."""
    if not path.exists():
        os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o660))


def _storable(value: object) -> object:
    """A file name or an argument may hold bytes that are no text."""
    return value.encode(errors="backslashreplace").decode() if isinstance(value, str) else value
