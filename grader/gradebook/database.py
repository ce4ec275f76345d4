"""The SQLite file: its version, its transactions, and rows as dataclasses."""

import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import fields
from pathlib import Path
from typing import Any, TypeVar

from grader.errors import UserError
from grader.gradebook.facts import TABLES

APPLICATION_ID = int.from_bytes(b"tkgr", "big")
FORMAT_VERSION = 1
WAIT_SECONDS = 30

T = TypeVar("T")


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        if not path.exists():
            os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o660))  # grades are not for every user of the machine
        with self._explained():
            self._connection = sqlite3.connect(path, timeout=WAIT_SECONDS, isolation_level=None)
        if self._is_blank():
            with self.transaction():
                if self._is_blank():  # another process may have got there first
                    self._create()
        if self._value("PRAGMA application_id") != APPLICATION_ID:
            raise UserError(f"{path} is some other program's database. Move it away.")
        if (version := self._value("PRAGMA user_version")) != FORMAT_VERSION:
            raise UserError(f"{path} has format {version}, and this grader reads {FORMAT_VERSION}. Upgrade tokengrade.")

    def close(self) -> None:
        self._connection.close()

    @contextmanager
    def transaction(self, *, writing: bool = True) -> Iterator[None]:
        """All or nothing, and one view of the file throughout. An inner transaction is part of the outer one."""
        if self._connection.in_transaction:
            yield
            return
        self._run("BEGIN IMMEDIATE" if writing else "BEGIN")
        try:
            yield
            self._run("COMMIT")
        finally:
            with self._explained():
                self._connection.rollback()

    def select(self, table: type[T], **where: object) -> list[T]:
        """Oldest first."""
        rows = self._run(f'SELECT * FROM "{table.__name__}"{_where(where)} ORDER BY rowid', where.values())
        return [table(*row) for row in rows]

    def insert(self, *rows: Any) -> None:
        for row in rows:
            values = [getattr(row, column) for column in row.__slots__]
            self._run(f'INSERT INTO "{type(row).__name__}" VALUES ({", ".join("?" * len(values))})', values)

    def delete(self, table: type, **where: object) -> None:
        self._run(f'DELETE FROM "{table.__name__}"{_where(where)}', where.values())

    def _is_blank(self) -> bool:
        return not self._value("SELECT count(*) FROM sqlite_master") and not self._value("PRAGMA application_id")

    def _create(self) -> None:
        for table, index in TABLES.items():
            name = table.__name__
            self._run(f'CREATE TABLE "{name}" ({_quoted(column.name for column in fields(table))})')
            self._run(f'CREATE INDEX "{name}Index" ON "{name}" ({_quoted(index)})')
        self._run(f"PRAGMA application_id = {APPLICATION_ID}")
        self._run(f"PRAGMA user_version = {FORMAT_VERSION}")

    def _value(self, query: str) -> Any:
        return self._run(query)[0][0]

    def _run(self, query: str, values: Iterable[object] = ()) -> list[Any]:
        with self._explained():
            return self._connection.execute(query, [_storable(value) for value in values]).fetchall()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.OperationalError as error:
            cause = "another grader command is writing to it; try again" if "locked" in str(error) else error
            raise UserError(f"{self.path}: {cause}. What it held is unchanged.") from None
        except sqlite3.DatabaseError as error:
            raise UserError(f"{self.path} is not a gradebook, or is damaged ({error}). Restore a copy.") from None


def _storable(value: object) -> object:
    """A file name or an argument may hold bytes that are no text."""
    return value.encode(errors="backslashreplace").decode() if isinstance(value, str) else value


def _quoted(names: Iterable[str]) -> str:
    return ", ".join(f'"{name}"' for name in names)


def _where(conditions: dict[str, object]) -> str:
    return " WHERE " + " AND ".join(f'"{column}" = ?' for column in conditions) if conditions else ""
