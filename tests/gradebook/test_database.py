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
from tests.gradebook.format_1.make import HERE
from tests.gradebook.scratch import DOUBLE, SHOUT, upload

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


# Runs a command in one fork after another, and kills each a few statements later than the last.
KILLED_AT_EVERY_STEP = """
import contextlib, io, itertools, os, pathlib, sys
from grader.cli import build_app
from grader.course import Course
from grader.gradebook import Gradebook
from grader.gradebook.database import Database
import grader.actions, grader.batch.out_folder, grader.canvas.columns, grader.gradebook.migration

app, course, query = build_app(), Course.find(pathlib.Path(sys.argv[1])), Database.query
file = course.root / "gradebook.sqlite"
start = file.read_bytes()

def state():
    with Gradebook(course) as book:
        assert book.database.query("PRAGMA integrity_check") == [("ok",)]
        return repr([list(book.term().rows()), [line.text for line in book.changes()]])

def run(lives):
    def counted(self, statement, values=()):
        if not statement.startswith("SELECT") and next(lives) == 0:
            os.kill(os.getpid(), 9)
        return query(self, statement, values)

    file.write_bytes(start)
    if not (child := os.fork()):
        Database.query = counted
        with contextlib.redirect_stdout(io.StringIO()):
            app([*sys.argv[3:], "--course", sys.argv[1]], standalone_mode=False)
        os._exit(0)
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), state()

before, states = state(), []
for step in itertools.count(0, int(sys.argv[2])):
    status, now = run(itertools.count(step, -1))
    if status != -9:
        break
    states.append(now)
assert status == 0 and len(states) > 2 and set(states) <= {before, now}, (status, states)
print("changed" if now != before else "same")
"""


@pytest.mark.parametrize("command", ["roster", "adjust", "undo", "grade", "migration"])
def test_a_command_that_is_killed_at_any_step_has_done_all_or_nothing(ta, file, command):
    download = ta.download("hw1.zip", {"family1_4101_9500_hw1.py": DOUBLE, "family2_4102_9501_hw1.py": SHOUT})
    arguments = {
        "roster": [2, "roster", ta.roster_file([1, 3], {1: "EX"}), "--groups", "hw1", ta.groups_file({"Red": [1, 3]})],
        "adjust": [1, "adjust", "hw1", "s1", "--points=-3", "--comment", "Why."],
        "undo": [1, "undo", "grade", "hw1"],
        "grade": [3, "grade", "hw1", download, "-o", ta.folder / "out", "-j", 1],
        "migration": [25, "history"],
    }[command]
    if command == "grade":  # so that each attempt finds the results, and goes straight to storing them
        ta.spawn(*arguments[1:])
        ta.run("undo", "grade", "hw1")
    if command == "migration":
        file.unlink()
        with closing(sqlite3.connect(file)) as connection:
            connection.executescript((HERE / "gradebook.sql").read_text("utf-8"))
    script = [sys.executable, "-c", KILLED_AT_EVERY_STEP, ta.root, *map(str, arguments)]
    done = subprocess.run(script, capture_output=True, text=True)
    assert done.stdout.split()[-1:] == ["same" if command == "migration" else "changed"], done.stderr
