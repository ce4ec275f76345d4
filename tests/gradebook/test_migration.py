"""A gradebook that the first release made. format_1/make.py says what happened in its term."""

import sqlite3
import zipfile
from contextlib import closing

import pytest

from grader.course import Course
from grader.gradebook import Gradebook, migration
from tests.gradebook.format_1.make import HERE, HW1, HW2, LATE_POLICY
from tests.gradebook.scratch import TESTS, read_csv


@pytest.fixture
def old(ta):
    ta.set_policy(LATE_POLICY)
    with closing(sqlite3.connect(ta.root / "gradebook.sqlite")) as database:
        database.executescript((HERE / "gradebook.sql").read_text("utf-8"))
    return ta.root / "gradebook.sqlite"


def dump(path):
    with closing(sqlite3.connect(path)) as database:
        return list(database.iterdump()), database.execute("PRAGMA user_version").fetchone()


def is_as_released(ta):
    return list(ta.term().values()) == read_csv(HERE / "term.csv")


def test_it_opens_whole_after_a_backup(ta, old):
    before = dump(old)
    assert is_as_released(ta)
    assert [dump(path) for path in ta.root.glob("gradebook.sqlite.*")] == [before]
    assert all(text in ta.run("status", "hw1", "s1") for text in ["60 -> 100", "excuse yes, by ta", "excuse undone"])
    assert "a typo" in ta.run("status", "hw1", "s4") and "comment First." in ta.run("status", "hw2", "s3")
    ta.run("export", "hw2", "-o", ta.folder / "up", "--individually")
    feedback = zipfile.ZipFile(ta.folder / "up/hw2-canvas-feedback.zip").read("feedback_4103_9103_report.py").decode()
    assert "Clear." in feedback and "First." not in feedback
    ta.run("writeups", "hw2", "-o", ta.folder / "m.csv")
    assert "Half marked." in (ta.folder / "m.csv.html").read_text()


def test_files_that_the_release_wrote_can_be_written_again_unless_they_were_added_to(ta, old):
    sheet = (HERE / "term.csv").read_bytes()
    ta.write("term.csv", sheet)
    ta.write("up/hw2-canvas-grades.csv", "Student,ID")
    edited = ta.write("edited.csv", sheet.replace(b"Out of", b"Out of,Midterm"))
    assert is_as_released(ta) and ta.export("hw2", "--individually")[3] == "82.00"
    assert "would be lost" in ta.refusal("term", "-o", edited)


def test_a_failed_migration_changes_nothing(ta, old, monkeypatch):
    before = dump(old)
    with monkeypatch.context() as patched, pytest.raises(ZeroDivisionError):
        patched.setattr(migration, "_copy_marks", lambda _: 1 / 0)
        ta.run("status", "hw1")
    assert dump(old) == before
    assert is_as_released(ta)


def test_hand_ins_are_attached_when_their_download_is_next_graded(ta, old):
    assert "grader grade hw2 DOWNLOAD" in ta.refusal("regrade", "hw2")
    ta.spawn("grade", "hw2", ta.download("hw2.zip", HW2), "-o", "out2", "-j", 1)
    assert "earlier result stands" in ta.spawn("grade", "hw1", ta.download("hw1.zip", HW1), "-o", "out1", "-j", 1)
    assert is_as_released(ta)
    book = Gradebook.open(Course.find(ta.root))
    (version,) = book.homework("hw2").versions("Blue")
    assert book.file(version, "writeup.pdf") == HW2["blue_LATE_4103_9104_writeup.pdf"]
    ta.write("course/assignments/hw2/public/test_double.py", TESTS["double"].replace("6", "7"))
    ta.write("course/assignments/hw2/model/hw2.py", "def double(n: int):\n    return 7\n")
    assert "82 -> 22" in ta.spawn("regrade", "hw2", "-j", 1)


def test_a_download_of_one_group_is_attached_though_it_now_reads_differently(ta, old):
    with closing(sqlite3.connect(old)) as database, database:
        database.execute("UPDATE HandIn SET digest = 'as the release read it' WHERE id = 'red_4101'")
    red = ta.download("red.zip", {name: content for name, content in HW2.items() if name.startswith("red")})
    assert "does not count" not in ta.spawn("grade", "hw2", red, "-o", "out")
    assert is_as_released(ta) and [row["score"] for row in read_csv(ta.folder / "out/grades.csv")] == ["100"]


def test_a_sheet_from_before_still_corrects_a_mark_and_says_what_it_left_out(ta, old):
    sheet = (HERE / "marks.csv").read_bytes()
    assert "from 12 to 13" in ta.run("marks", "hw2", ta.write("a.csv", sheet.replace(b",12,", b",13,")))
    assert "--overwrite" in ta.run("marks", "hw2", ta.write("b.csv", sheet), code=1)
    assert ta.term()[3]["hw2"] == "83"


def test_its_imports_can_be_forgotten_and_work_that_came_alone_stays(ta, old):
    ta.run("forget", "hw1", input="y\n")
    assert ta.column("hw1") == ["0", "0", "0", "100", "55", "60", ""]
