import zipfile

import pytest

from grader.sheets import write_csv
from tests.gradebook.scratch import read_csv, upload

CLARITY, EVIDENCE = "clarity (of 15)", "evidence (of 25)"


def essay(n, text="An essay.", attachment=None, score=60):
    return upload(n, attachment, file="hw2.py", writeups={"essay": text}), score


@pytest.fixture
def rows(ta):
    ta.enrol(3, {"Red": [1, 2], "Blue": [3]}, "hw2")
    ta.record("hw2", essay(1, "<script>alert(1)</script>"), essay(3))
    return sheet(ta)


def sheet(ta):
    (path := ta.folder / "blank.csv").unlink(missing_ok=True)
    ta.run("writeups", "hw2", "-o", path)
    return read_csv(path)


def filled(ta, rows, *marks):
    headings = [CLARITY, EVIDENCE, "comment"]
    rows = [{**row, **dict(zip(headings, cells, strict=False))} for row, cells in zip(rows, marks, strict=False)]
    return ta.write("marks.csv", write_csv([list(rows[0]), *(list(row.values()) for row in rows)]))


def test_unmarked_and_half_marked_are_not_zero(ta, rows):
    ta.run("marks", "hw2", filled(ta, rows, ["0", "0"], ["10"]))
    assert ta.export("hw2", "--zeros") == {1: "60.00", 2: "60.00"}
    assert "no mark for evidence" in ta.said
    ta.run("marks", "hw2", filled(ta, rows, [], ["", "7,5", "=1+1, and - so on"]))
    assert ta.column("hw2") == ["60", "60", "77.5"]
    assert sheet(ta)[1]["comment"] == "'=1+1, and - so on"
    assert "comment =1+1" in ta.run("status", "hw2", "s3")


@pytest.mark.parametrize(
    ("mark", "cause"), [("16", "from 0 to 15"), ("-1", "from 0"), ("ten", "not a"), ("nan", "not a")]
)
def test_one_bad_cell_imports_nothing(ta, rows, mark, cause):
    message = ta.refusal("marks", "hw2", filled(ta, rows, ["1", "2"], [mark, "2"]))
    assert "row 3" in message and cause in message
    assert ta.column("hw2") == [""] * 3


def test_a_mark_survives_new_code_but_not_a_new_write_up(ta, rows):
    ta.run("marks", "hw2", filled(ta, rows, ["10", "20"], ["10", "20"]))
    said = ta.record("hw2", essay(2, "<script>alert(1)</script>\r\n", 9500, 50), essay(3, "Another.", 9501))
    assert "essay has changed since it was marked" in said
    assert ta.column("hw2") == ["80", "80", ""]
    assert "it had clarity 10" in sheet(ta)[1]["note"]
    assert "do not count" in ta.run("marks", "hw2", filled(ta, rows, ["11", "20"], ["12", "20"]))
    assert ta.column("hw2") == ["81", "81", ""]


def test_an_old_copy_of_the_sheet_undoes_no_correction(ta, rows):
    ta.run("marks", "hw2", filled(ta, rows, ["10", "20"]))
    assert "from 10 to 12" in ta.run("marks", "hw2", filled(ta, rows, ["12", "20"]))
    assert "stays 12" in ta.run("marks", "hw2", old := filled(ta, rows, ["10", "20"], ["1", "1"]))
    assert ta.column("hw2") == ["92", "92", "62"]
    ta.run("marks", "hw2", old, "--overwrite")
    assert ta.column("hw2") == ["90", "90", "62"]


def test_a_write_up_without_code_can_earn_its_marks(ta, rows):
    ta.record("hw2", essay(3, attachment=9500, score="rejected"))
    assert ta.export("hw2", "--zeros") == {}
    ta.run("marks", "hw2", filled(ta, rows, [], ["10", "20"]))
    assert ta.export("hw2", "--zeros") == {3: "30.00"}
    feedback = zipfile.ZipFile(ta.folder / "up/hw2-canvas-feedback.zip").read("feedback_4103_9500_report.py")
    assert b"30 / 40" in feedback


def test_marks_for_a_student_who_was_excused_meanwhile_are_kept(ta, rows):
    ta.run("excuse", "hw2", "s3")
    ta.run("marks", "hw2", filled(ta, rows, ["10", "20"], ["1", "2"]))
    ta.run("undo", "excuse", "hw2", "s3")
    assert ta.column("hw2") == ["90", "90", "63"]


def test_the_page_shows_text_as_text_and_the_sheet_is_never_overwritten(ta, rows):
    page = (ta.folder / "blank.csv.html").read_text()
    assert "&lt;script&gt;alert(1)" in page and "Gives examples." in page
    assert "may hold marks" in ta.refusal("writeups", "hw2", "-o", ta.folder / "blank.csv")
    assert "would be lost" in ta.refusal("term", "-o", ta.folder / "blank.csv")
    assert "no written part" in ta.refusal("writeups", "hw1", "-o", ta.folder / "other.csv")
