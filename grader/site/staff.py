"""Who may use the site, and what each of them marks. Links and sign-ins are stored only as hashes."""

import hashlib
import json
import os
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from grader.errors import UserError

FILE_NAME = "staff.sqlite"
FORMAT_VERSION = 1
MAX_NAME_LENGTH = 60

_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS member (
    name TEXT PRIMARY KEY COLLATE NOCASE, link_hash TEXT NOT NULL, head INTEGER NOT NULL
);
CREATE TABLE IF NOT EXISTS sign_in (hash TEXT PRIMARY KEY, name TEXT NOT NULL COLLATE NOCASE);
CREATE TABLE IF NOT EXISTS share (
    homework TEXT, name TEXT COLLATE NOCASE, sections TEXT NOT NULL, questions TEXT NOT NULL,
    PRIMARY KEY (homework, name)
);
CREATE TABLE IF NOT EXISTS setting (name TEXT PRIMARY KEY, value TEXT NOT NULL);
PRAGMA user_version = {FORMAT_VERSION};
COMMIT;
"""


@dataclass(frozen=True)
class Member:
    name: str
    head: bool  # has started the site, and so may give and withdraw links


@dataclass(frozen=True)
class Share:
    """The part of a homework's marking that falls to one member. An empty list means all."""

    sections: list[str]
    questions: list[str]


class Staff:
    def __init__(self, course_root: Path) -> None:
        self.path = course_root / FILE_NAME
        self.path.touch(0o660)
        with self._open() as database:
            version = database.execute("PRAGMA user_version").fetchone()[0]
            if version == 0:
                database.executescript(_SCHEMA)
            elif version != FORMAT_VERSION:
                raise UserError(f"{self.path} has format {version}, which this grader cannot read. Upgrade tokengrade.")
            database.execute("INSERT OR IGNORE INTO setting VALUES ('cookie key', ?)", [os.urandom(32).hex()])

    def members(self) -> list[Member]:
        with self._open() as database:
            rows = database.execute("SELECT name, head FROM member ORDER BY head DESC, name")
            return [Member(name, bool(head)) for name, head in rows]

    def add(self, name: str) -> str:
        """A new member's token. For someone who is a member already, it ends their old link and sign-ins."""
        name, token = _tidy(name), secrets.token_urlsafe(24)
        with self._open() as database:
            database.execute("DELETE FROM sign_in WHERE name = ?", [name])
            database.execute(
                "INSERT INTO member VALUES (?1, ?2, 0) ON CONFLICT (name) DO UPDATE SET link_hash = ?2",
                [name, _hash(token)],
            )
        return token

    def add_head(self, name: str) -> str:
        """A new token for whoever starts the site. Their browsers stay signed in, so a restart loses no one's place."""
        token = secrets.token_urlsafe(24)
        with self._open() as database:
            database.execute("INSERT OR REPLACE INTO member VALUES (?, ?, 1)", [_tidy(name), _hash(token)])
        return token

    def remove(self, name: str) -> None:
        name = _tidy(name)
        with self._open() as database:
            if not database.execute("DELETE FROM member WHERE name = ?", [name]).rowcount:
                raise UserError(f"Nobody on the staff is called {name}. To see who is: grader staff list")
            database.execute("DELETE FROM sign_in WHERE name = ?", [name])
            database.execute("DELETE FROM share WHERE name = ?", [name])

    def sign_in(self, token: str) -> str | None:
        """Exchanges a link's token for the ticket that a browser keeps."""
        ticket = secrets.token_urlsafe(24)
        with self._open() as database:
            insert = "INSERT INTO sign_in SELECT ?, name FROM member WHERE link_hash = ?"
            return ticket if database.execute(insert, [_hash(ticket), _hash(token)]).rowcount else None

    def sign_out(self, ticket: str) -> None:
        with self._open() as database:
            database.execute("DELETE FROM sign_in WHERE hash = ?", [_hash(ticket)])

    def holder(self, ticket: str) -> Member | None:
        with self._open() as database:
            query = "SELECT member.name, head FROM member JOIN sign_in USING (name) WHERE hash = ?"
            row = database.execute(query, [_hash(ticket)]).fetchone()
        return Member(row[0], bool(row[1])) if row else None

    def shares(self, homework: str) -> dict[str, Share]:
        with self._open() as database:
            rows = database.execute("SELECT name, sections, questions FROM share WHERE homework = ?", [homework])
            return {name: Share(json.loads(sections), json.loads(questions)) for name, sections, questions in rows}

    def divide(self, homework: str, shares: dict[str, Share]) -> None:
        rows = [(homework, name, json.dumps(s.sections), json.dumps(s.questions)) for name, s in shares.items()]
        with self._open() as database:
            database.executemany("INSERT OR REPLACE INTO share VALUES (?, ?, ?, ?)", rows)

    def setting(self, name: str) -> str | None:
        with self._open() as database:
            row = database.execute("SELECT value FROM setting WHERE name = ?", [name]).fetchone()
        return str(row[0]) if row else None

    def remember(self, name: str, value: str) -> None:
        with self._open() as database:
            database.execute("INSERT OR REPLACE INTO setting VALUES (?, ?)", [name, value])

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        """One transaction, on a connection of its own, since any thread may ask."""
        try:
            with closing(sqlite3.connect(self.path, timeout=30)) as database, database:
                yield database
        except sqlite3.DatabaseError as error:
            raise UserError(f"{self.path}: {error}. If it is damaged, remove it and give out new links.") from None


def _hash(token: str) -> str:
    """A token is long and random, so a quick hash hides it as well as a slow one."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def _tidy(name: str) -> str:
    name = " ".join(name.split())
    if not name or len(name) > MAX_NAME_LENGTH or not name.isprintable():
        raise UserError(f"A name needs 1 to {MAX_NAME_LENGTH} printable characters.")
    return name
