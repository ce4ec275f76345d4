"""Adjusting, correcting, regrading and undoing, through the commands and the real judge."""

import json
import shutil
from contextlib import nullcontext
from pathlib import Path

import pytest

from grader import intake
from grader.actions.wrong_download import refuse_other_homework
from grader.course import Course
from grader.errors import UserError
from tests.gradebook.scratch import DOUBLE, POLICY, SHOUT, TESTS, Scratch, read_csv

TYPO = DOUBLE.replace("2 *", "3 *") + SHOUT
SHOUT_TEST = "course/assignments/hw1/public/test_shout.py"
DOWNLOAD = {
    "family1_4101_9001_hw1.py": DOUBLE + SHOUT,
    "family2_LATE_4102_9002_hw1.py": TYPO,
    "family3_4103_9003_hw1.py": f"# three\n{TYPO}",
}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    """With a wrong test for `shout`, so that s1 has 60. s2 has 0 and is two days late, s3 has 0, and s4 is missing."""
    ta = Scratch(tmp_path_factory.mktemp("graded"))
    ta.set_policy(POLICY.replace("free_days: 3, penalty: 1, of: course", "penalty: 10, of: assignment"))
    ta.write(SHOUT_TEST, TESTS["shout"].replace("'A'", "'B'"))
    ta.write("course/assignments/hw1/model/hw1.py", DOUBLE + "def shout(text: str):\n    return 'B'\n")
    ta.enrol(4)
    ta.spawn("grade", "hw1", ta.download("hw1.zip", DOWNLOAD), "-o", "out", "-j", 1)
    ta.run("late", "hw1", "--all", "--days", 2)
    return ta.folder


@pytest.fixture
def ta(graded, tmp_path):
    ta = Scratch(tmp_path)
    shutil.copytree(graded, tmp_path, dirs_exist_ok=True)
    return ta


def mend_the_test(ta):
    ta.write(SHOUT_TEST, TESTS["shout"])
    ta.write("course/assignments/hw1/model/hw1.py", DOUBLE + SHOUT)


def shown(ta):
    """The grades in OUT, which must be the same in grades.csv, results.json and the head of each report."""
    grades = {row["id"]: row["score"] for row in read_csv(ta.folder / "out/grades.csv")}
    for id, score in grades.items():
        if score:
            assert json.loads((ta.folder / f"out/feedback/{id}/results.json").read_text())["score"] == float(score)
            assert f'class="total"><b>{score}</b>' in report(ta, id)
    return list(grades.values())


def report(ta, id):
    return (ta.folder / f"out/feedback/{id}/report.html").read_text("utf-8")


def test_corrections_compose_and_a_regrade_needs_no_download(ta):
    ta.run("adjust", "hw1", "s1", "--points=-3", "--comment", "<b>Unclear</b> name.", "--line", 2)
    said = ta.spawn("correct", "hw1", "s2", ta.write("fixed.py", DOUBLE + SHOUT), "--points=-5", "--comment", "A typo.")
    assert "35, late days: 2, 20 off (was 0" in said
    ta.spawn("grade", "hw1", ta.write("s4.py", SHOUT), "-o", "mail")
    assert ta.column("hw1") == shown(ta) == ["57", "35", "0", "0"]
    assert all(text in report(ta, "family1_4101") for text in ["&lt;b&gt;Unclear", "hw1.py, line 2", "return 2 * n"])

    (ta.folder / "hw1.zip").unlink()
    mend_the_test(ta)
    assert "57 -> 97 (+40), for Family1" in ta.spawn("regrade", "hw1", "--dry-run", "-j", 1)
    assert ta.column("hw1") == ["57", "35", "0", "0"]
    assert "not run again: 5" in ta.spawn("regrade", "hw1", "-j", 1)
    assert ta.column("hw1") == shown(ta) == ["97", "75", "40", "40"]
    assert read_csv(ta.folder / "mail/grades.csv")[0]["score"] == "40"

    ta.run("undo", "correct", "hw1", "s2")
    ta.run("undo", "adjust", "hw1", "s1")
    assert ta.column("hw1") == shown(ta) == ["100", "20", "40", "40"]
    assert "A typo." not in report(ta, "family2_4102")
    ta.run("undo", "regrade", "hw1")
    assert ta.column("hw1") == shown(ta) == ["60", "0", "0", "0"]


def test_grading_the_download_again_covers_an_assigned_copy_and_forget_keeps_it(ta):
    said = ta.spawn("grade", "hw1", ta.write("4103.py", DOUBLE + SHOUT), "-o", "trial")
    assert read_csv(ta.folder / "trial/grades.csv")[0]["score"] == "60"
    ta.run("assign", "hw1", said.split("grader assign hw1 ")[1].split()[0], "s3")
    mend_the_test(ta)
    ta.spawn("grade", "hw1", "hw1.zip", "-o", "out", "-j", 1)
    assert ta.column("hw1") == ["100", "20", "100", "0"]
    assert shown(ta) == ["100", "100", "20", ""]  # s3's upload is still listed, and does not count
    said = ta.run("forget", "hw1", input="y\n")
    assert ta.column("hw1") == ["0", "0", "100", "0"]
    ta.run("undo", said.split()[-1])
    assert ta.column("hw1") == ["100", "20", "100", "0"]


def test_fresh_reuses_nothing(ta):
    assert "3 unchanged" in ta.spawn("grade", "hw1", "hw1.zip", "-o", "another", "-j", 1)
    assert "unchanged" not in ta.spawn("grade", "hw1", "hw1.zip", "-o", "out", "-j", 1, "--fresh")


def test_another_homeworks_download_or_folder_is_refused_before_anything_changes(ta):
    wrong = ta.download("hw2.zip", {f"family{n}_410{n}_950{n}_hw2.py": DOUBLE for n in (1, 2)})
    before = (ta.root / "gradebook.sqlite").read_bytes()
    assert "holds work for hw2, not for hw1" in ta.refusal("grade", "hw1", wrong, "-o", ta.folder / "out")
    assert "holds work for hw2, not for hw1" in ta.refusal("correct", "hw1", "s1", ta.write("hw2.py", DOUBLE))
    assert "holds the reports of hw1" in ta.refusal("grade", "hw2", wrong, "-o", ta.folder / "out")
    assert (ta.root / "gradebook.sqlite").read_bytes() == before and shown(ta) == ["60", "0", "0"]


@pytest.mark.parametrize(
    ("file", "functions", "meant"),
    [
        ("hw1.py", ["tokenize", "normalize"], "hw1"),  # most of it is not begun
        ("Untitled.py", ["learn_bpe"], "hw1"),
        ("hw1-2.py", [], "hw1"),
        ("hw2.py", ["learn_bpe"], None),
        ("Untitled.py", ["helper"], None),
    ],
)
def test_unfinished_work_shows_whose_download_it_is(tmp_path, file, functions, meant):
    course = Course.find(Path(__file__).parents[2])
    code = "import re\n" + "".join(f"def {name}(x): ...\n" for name in functions)
    for number in (1, 2):
        (tmp_path / f"family_410{number}_{number}_{file}").write_text(code)
    ours = course.assignment("hw2")
    with pytest.raises(UserError, match=f"work for {meant}, not for hw2") if meant else nullcontext():
        refuse_other_homework(course, ours, tmp_path, intake.find(tmp_path, ours))


def test_a_broken_draft_of_another_homework_stops_nothing(ta):
    ta.write("course/assignments/hw3/assignment.yaml", "title: [unfinished")
    ta.write("course/assignments/hw2/assignment.yaml", "title: No parts yet")
    ta.enrol(4)
    ta.spawn("grade", "hw1", "hw1.zip", "-o", "out", "-j", 1)
    ta.run("extend", "hw1", "s2", "--days", 1)
    ta.run("late-days", ta.write("days.csv", "Login,Work,Days\ns1,Homework 1,1"))
    assert ta.export("hw1")[1] == "50.00" and ta.column("hw1")[0] == "50"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["s1", "--points=-3"], "Give a comment"),
        (["s1", "--points=three", "--comment", "x"], "not a number"),
        (["s1", "--points=-300", "--comment", "x"], "from -100 to 100"),
        (["s1", "--comment", "x", "--line", 99], "lines 1 to 4"),
        (["s1", "--comment", "x", "--line", 1, "--file", "other.py"], "It has: hw1.py"),
        (["s4", "--points=3", "--comment", "x"], "No hand-in counts"),
        (["Given1 Famly1", "--comment", "x"], "Did you mean Family1, Given1 (4101)"),
        (["--diagnosis", "double/none", "--comment", "x"], "Nobody has"),
    ],
)
def test_a_bad_adjustment_changes_nothing(ta, arguments, message):
    assert message in ta.refusal("adjust", "hw1", *arguments)
    assert "adjust" not in ta.run("history")


def test_points_on_an_overridden_grade_are_refused_and_the_report_leads_with_the_override(ta):
    ta.run("override", "hw1", "s1", "74,5", "--why", "a secret")
    assert "overridden" in ta.refusal("adjust", "hw1", "s1", "--points=1", "--comment", "x")
    assert shown(ta)[0] == "74.5" and "a secret" not in report(ta, "family1_4101")
    mend_the_test(ta)
    said = ta.spawn("regrade", "hw1", "-j", 1)
    assert "stays at the override of 74.5" in said and "-> 100" not in said
    assert "tests now give 100 and not 60" in ta.run("status", "hw1")


def test_a_sheet_that_somebody_added_to_is_not_replaced(ta):
    ta.run("term", "-o", sheet := ta.folder / "term.csv")
    ta.run("term", "-o", sheet)
    sheet.write_bytes(edited := sheet.read_bytes().replace(b"Out of", b"Out of,Midterm"))
    assert "would be lost" in ta.refusal("term", "-o", sheet) and sheet.read_bytes() == edited
    ta.run("term", "-o", sheet, "--overwrite")
    assert b"Midterm" not in sheet.read_bytes()


def test_in_a_large_class_a_change_rewrites_its_report_and_leaves_no_stale_summary(ta, monkeypatch):
    monkeypatch.setattr("grader.actions.writing.MAX_SUMMARISED_AT_ONCE", 2)
    assert "grader reports hw1" in ta.run("adjust", "hw1", "s1", "--points=2", "--comment", "Neat.")
    assert "Neat." in report(ta, "family1_4101") and not (ta.folder / "out/grades.csv").exists()
    ta.run("reports", "hw1", "-o", ta.folder / "out")
    assert shown(ta) == ["62", "0", "0"]


def test_a_copy_of_the_course_leaves_the_originals_reports_alone(ta):
    ta.root = shutil.copytree(ta.root, ta.folder / "copy")
    ta.run("override", "hw1", "s1", 1, "--why", "trying")
    assert shown(ta)[0] == "60"
