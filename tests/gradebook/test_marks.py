import zipfile
from dataclasses import replace

import pytest

from grader import actions
from grader.course import Course
from grader.gradebook import Gradebook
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


def comments(ta, who="s1"):
    homework = Gradebook.open(Course.find(ta.root)).homework("hw2")
    return [comment.text for comment in homework.marks(homework.paper(who), "essay").all_comments]


@pytest.mark.parametrize("names", [("ann.csv", "bob.csv"), ("marks.csv", "marks.csv")])
def test_two_markers_comments_are_both_kept(ta, rows, names):
    for name, cells in zip(names, [["10", "", "Muddled."], ["", "20", "Good examples."]], strict=True):
        ta.run("marks", "hw2", filled(ta, rows, cells).rename(ta.folder / name))
    assert comments(ta) == ["Muddled.", "Good examples."] and ta.column("hw2")[0] == "90"
    ta.run("marks", "hw2", filled(ta, sheet(ta), ["10", "20", "A little muddled.\nGood examples."]))
    assert comments(ta) == ["A little muddled.", "Good examples."]
    ta.run("marks", "hw2", filled(ta, sheet(ta), ["10", "20", "Agreed."]), "--marker", "Cat")
    assert "New marks and comments: 0" in ta.run("marks", "hw2", filled(ta, sheet(ta), ["10"]))
    assert comments(ta) == ["A little muddled.", "Good examples.", "Agreed."]


def test_marks_that_differ_wait_for_a_person(ta, rows):
    ta.run("marks", "hw2", filled(ta, rows, ["10", "20"]).rename(ta.folder / "ann.csv"), "--marker", "Ann")
    said = ta.run("marks", "hw2", filled(ta, rows, ["12", "20"]), "--marker", "Bob")
    assert "10 from Ann in ann.csv and 12 from Bob" in said and ta.export("hw2") == {}
    ta.run("settle", "hw2", "Red", "--mark", "clarity=11")
    ta.run("marks", "hw2", ta.folder / "ann.csv", "--marker", "Ann")
    assert ta.column("hw2")[:2] == ["91", "91"]


def test_a_fresh_sheet_can_go_back_to_an_earlier_mark_and_an_added_column_is_named(ta, rows):
    for mark in ("10", "12", "10"):
        ta.run("marks", "hw2", filled(ta, sheet(ta), [mark, "20"]))
    assert ta.column("hw2")[0] == "90"
    assert "“bonus” is not one of ours" in ta.run("marks", "hw2", filled(ta, [row | {"bonus": 2} for row in rows], []))


def test_a_new_pdf_or_figure_is_a_new_write_up_and_the_marker_can_open_it(ta, rows):
    def with_files(attachment, pdf, figure):
        submission, score = essay(3, attachment=attachment)
        originals = {"report.pdf": pdf, "plot.png": figure, "x.svg": b"<svg/>", "hw2.py": b"%d" % attachment}
        return replace(submission, originals=originals, documents={"essay": ["report.pdf", "plot.png", "x.svg"]}), score

    ta.record("hw2", with_files(9500, b"first", b"plot"))
    ta.run("marks", "hw2", filled(ta, sheet(ta), [], ["10", "20"]))
    assert {path.read_bytes() for path in (ta.folder / "blank.csv.files").iterdir()} == {b"first", b"plot"}
    assert "Open report.pdf" in (page := (ta.folder / "blank.csv.html").read_text()) and "data:image/png" in page
    assert "since it was marked" not in ta.record("hw2", with_files(9501, b"first", b"plot"))
    assert "since it was marked" in ta.record("hw2", with_files(9502, b"second", b"plot"))
    assert "since it was marked" in ta.record("hw2", with_files(9503, b"first", b"another"))


def test_a_rubric_item_changes_for_all_who_have_it_and_a_stale_form_changes_nothing(ta, rows):
    book = ta.book

    def version(who, criterion):
        homework = book.homework("hw2")
        return homework.marks(homework.paper(who), "essay").criteria[criterion].version

    item = actions.add_rubric_item(book, "hw2", "essay", "clarity", "Vague.", -2, by="ann").change
    opened = version("s1", "clarity")
    for who in ("s1", "s3"):
        actions.mark(book, "hw2", who, "essay", "clarity", by="ann", seen=version(who, "clarity"), items=[item])
        actions.mark(book, "hw2", who, "essay", "evidence", by="ann", seen=version(who, "evidence"), points=20)
    with pytest.raises(actions.Stale, match="ann has changed"):
        actions.mark(book, "hw2", "s2", "essay", "clarity", by="bob", seen=opened, points=1)
    done = actions.change_rubric_item(book, "hw2", item, by="ann", points=-5)
    assert [(move.before.score, move.after.score) for move in done.moves] == [(93, 90)] * 3
    opened = version("s3", "clarity")
    ta.record("hw2", essay(3, "Another.", 9501))
    with pytest.raises(actions.Stale, match="write-up has changed"):
        actions.mark(book, "hw2", "s3", "essay", "clarity", by="ann", seen=opened, points=1)
