"""The file under faults."""

import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from grader import actions
from grader.course import Course
from grader.errors import UserError
from grader.gradebook import Gradebook, database
from tests.gradebook.scratch import upload

KILLED_WHILE_WRITING = """
import os, sys, pathlib
from grader.gradebook.database import Database
from grader.gradebook.facts import Blob, Grading
book = Database(pathlib.Path(sys.argv[1]))
with book.transaction():
    book.delete(Grading)
    book.insert(Blob("large enough to reach the disk", os.urandom(5_000_000)))
    os.kill(os.getpid(), 9)
"""


@pytest.fixture
def file(ta):
    ta.enrol(2)
    ta.record("hw1", (upload(1), 50), (upload(2), 60))
    return ta.root / "gradebook.sqlite"


@pytest.mark.parametrize(
    ("change", "message"), [("PRAGMA user_version = 3", "Upgrade"), ("PRAGMA application_id = 0", "other program")]
)
def test_a_newer_or_foreign_file_is_refused_untouched(ta, file, change, message):
    with closing(sqlite3.connect(file)) as connection:
        connection.execute(change)
    before = file.read_bytes()
    assert message in ta.refusal("roster", ta.roster_file([1]))
    assert file.read_bytes() == before


@pytest.mark.parametrize("damage", [lambda content: b"Name,Grade\n" * 50, lambda content: content[:5000]])
def test_a_damaged_file_is_refused(ta, file, damage):
    file.write_bytes(damage(file.read_bytes()))
    assert "not a gradebook, or is damaged" in ta.refusal("status", "hw1")


def test_a_kill_loses_nothing(ta, file):
    assert subprocess.run([sys.executable, "-c", KILLED_WHILE_WRITING, file]).returncode == -signal.SIGKILL
    assert ta.column("hw1") == ["50", "60"]


def test_a_full_disk_loses_nothing(ta, file):
    book = Gradebook.open(Course.find(ta.root))
    book.database._connection.execute("PRAGMA max_page_count = 1")  # SQLite then fails as on a full disk
    with pytest.raises(UserError, match="disk is full"):
        actions.adjust(book, "hw1", "s1", by="ta", points=-1, comment="Long. " * 3000)
    assert ta.column("hw1") == ["50", "60"]


def test_a_second_writer_waits_its_turn_or_is_told(ta, file, monkeypatch):
    monkeypatch.setattr(database, "WAIT_SECONDS", 0.05)
    command = [sys.executable, "-m", "grader", "override", "hw1", "--why", "x", "--course", ta.root]
    with ta.book.database.transaction():
        others = [subprocess.Popen([*command, f"s{n}", str(n)], stdout=subprocess.DEVNULL) for n in (1, 2)]
        assert "another grader command" in ta.refusal("excuse", "hw1", "s1")
    assert [other.wait() for other in others] == [0, 0]
    assert ta.column("hw1") == ["1", "2"]
