"""The files for a TA with no token."""

import io
import zipfile
from dataclasses import replace

import docx
import nbformat
import pytest

from tests.gradebook.scratch import POLICY, upload


def test_only_the_cells_that_are_to_change_are_written(ta):
    ta.run("roster", ta.roster_file(range(1, 9), {2: '"50,00"', 3: "77.00", 4: "ex", 8: "N/A"}))
    ta.record("hw1", *((upload(n), 50) for n in range(1, 5)), (upload(5), "rejected"))
    ta.run("excuse", "hw1", "s7")
    assert ta.export() == {1: "50.00", 7: "EX"}
    assert "somebody set it to 77.00" in ta.said
    assert (ta.folder / "up/hw1-canvas-grades.csv").read_text().splitlines()[:3] == [
        "Student,ID,Section,HW 1 (7001)",
        "    Points Possible,,,100.00",
        '"Family1, Given1",4101,A,50.00',
    ]
    assert ta.export("hw1", "--zeros", "--overwrite") == {1: "50.00", 3: "50.00", 5: "0.00", 6: "0.00", 7: "EX"}


def test_our_own_grade_may_be_replaced_and_no_stale_file_stays(ta):
    ta.enrol(1)
    ta.record("hw1", (upload(1), 50))
    ta.export()
    ta.run("roster", ta.roster_file([1], {1: "50.00"}))
    assert ta.export() == {}
    for score in (70, 50):  # the 70 may have been uploaded, so the 50 must go again
        ta.record("hw1", (upload(1), score))
        assert ta.export() == {1: f"{score}.00"}


def test_other_points_in_canvas_are_not_passed_over(ta):
    ta.run("roster", ta.roster_file([1], points="5.00"))
    ta.record("hw1", (upload(1), 87))
    assert "out of 5" in ta.refusal("export", "hw1", "-o", ta.folder / "up")
    assert ta.export("hw1", "--scale") == {1: "4.35"}


def test_an_unclear_column_is_asked_for_once(ta):
    ta.run("roster", ta.write("r.csv", "Student,ID,Section,HW 1 peer review (5),Final Score quiz (6)\nA,4101,X,,"))
    ta.record("hw1", (upload(1), 87))
    assert "--canvas-id" in ta.refusal("export", "hw1", "-o", ta.folder / "up")
    ta.export("hw1", "--canvas-id", 6)
    assert ta.export() == {1: "87.00"}
    assert "Final Score" not in (ta.folder / "up/hw1-canvas-grades.csv").read_text()


def test_nobody_gets_zero_for_homework_that_was_never_graded(ta):
    ta.enrol(2)
    assert "Nothing is recorded" in ta.refusal("export", "hw1", "-o", ta.folder / "up", "--zeros")


def test_a_group_with_different_grades_waits_for_individual_grading(ta):
    ta.enrol(4, {"Red": [1, 2], "Blue": [3, 4]})
    ta.record("hw1", (upload(1), 90), (upload(3), 80))
    ta.run("override", "hw1", "s2", 17, "--why", "private reason")
    ta.run("excuse", "hw1", "s4")
    assert ta.export() == {3: "80.00", 4: "EX"}
    assert ta.export("hw1", "--individually") == {1: "90.00", 2: "17.00", 3: "80.00", 4: "EX"}
    shared = zipfile.ZipFile(ta.folder / "up/hw1-canvas-feedback.zip").read("feedback_4101_9001_report.py")
    assert b"17" not in shared and b"private" not in shared


def test_feedback_is_of_the_type_that_canvas_will_name_it(ta):
    files = ["my_link.py", "hw1.ipynb", "hw1-2.ZIP", "a.docx", "a.md", "a.pdf"]
    ta.enrol(len(files))
    ta.record("hw1", *((upload(n, file=file), 50) for n, file in enumerate(files, 1)))
    ta.export()
    feedback = zipfile.ZipFile(ta.folder / "up/hw1-canvas-feedback.zip")
    suffixes = ["py", "ipynb", "zip", "docx", "md"]
    assert feedback.namelist() == [f"feedback_410{n}_900{n}_report.{end}" for n, end in enumerate(suffixes, 1)]
    script, notebook, archive, word, markdown = map(feedback.read, feedback.namelist())
    assert all(line.startswith(b"#") for line in script.splitlines())
    nbformat.validate(notebook := nbformat.reads(notebook.decode(), 4))
    texts = [script.decode(), notebook.cells[0].source, docx.Document(io.BytesIO(word)).paragraphs[0].text]
    texts += [markdown.decode(), zipfile.ZipFile(io.BytesIO(archive)).read("report.html").decode()]
    texts.append(zipfile.ZipFile(ta.folder / "up/hw1-reports.zip").read("s6.html").decode())
    assert all("Free days left: 3 of 3" in text for text in texts)


def test_canvas_is_given_no_file_that_it_would_show_to_the_wrong_student(ta):
    ta.enrol(4, {"Red": [1, 2]}, "hw2")
    ta.record("hw2", (upload(1), 60), (upload(3), 60))
    ta.run("assign", "hw2", "family3_4103", "s4")
    for who in ("s2", "s4"):  # the others wait for their marks
        ta.run("override", "hw2", who, 17, "--why", "x")
    ta.export("hw2")
    assert not (ta.folder / "up/hw2-canvas-feedback.zip").exists()
    assert zipfile.ZipFile(ta.folder / "up/hw2-reports.zip").namelist() == ["s2.html", "s4.html"]


def feedback_text(ta, hw="hw1"):
    archive = zipfile.ZipFile(ta.folder / f"up/{hw}-canvas-feedback.zip")
    return "".join(archive.read(name).decode() for name in archive.namelist())


@pytest.mark.parametrize("case", ["both graded", "one excused", "groups not imported"])
def test_a_groups_file_holds_nothing_that_is_one_members_own(ta, case):
    ta.set_policy(POLICY.replace("weight: 5", "groups: true"))
    ta.enrol(2, None if case == "groups not imported" else {"Red": [1, 2]})
    ta.record("hw1", (upload(1), 90))
    ta.run("override", "hw1", "s1", 17, "--why", "x")
    if case == "one excused":
        ta.run("excuse", "hw1", "s2")
    ta.export()
    text = feedback_text(ta)
    assert "90 / 100" in text and not any(private in text for private in ("17", "days", "Family"))


def test_feedback_as_text_has_every_public_failure_and_no_hidden_case(ta):
    test = "import pytest\n@pytest.mark.parametrize('n', {})\n"
    test += "def test_many(student, n):\n    assert student.double(n) == 2 * n"
    ta.write("course/assignments/hw1/public/test_double.py", test.format(list(range(101, 107))))
    ta.write("course/assignments/hw1/hidden/test_double.py", test.format([7771]))
    ta.enrol(1)
    code = "def double(n):\n    print('got', n, '\\u2028 more')\n    return -n\n"
    ta.spawn("grade", "hw1", ta.download("d.zip", {"a_4101_9001_hw1.py": code}), "-o", "out")
    ta.export()
    text = feedback_text(ta)
    assert all(f"double({n})" in text for n in range(101, 107))
    assert "Hidden test" in text and "7771" not in text and "full report" not in text
    assert all(line.startswith("#") for line in text.splitlines())


def test_an_excuse_given_in_canvas_after_our_grade_stays(ta):
    ta.enrol(2)
    ta.record("hw1", (upload(1), 50), (upload(2), 60))
    ta.export()
    ta.run("roster", ta.roster_file([1, 2], {1: "EX", 2: "60.00"}))
    assert ta.export() == ta.export() == {}
    assert ta.column("hw1 status") == ["excused", "graded"]


def test_zeros_come_with_the_work_whose_author_is_unknown(ta):
    ta.enrol(2)
    ta.record("hw1", (upload(1), 50), (replace(upload(9), id="whose_4109"), 60))
    ta.export("hw1", "--zeros")
    assert "whose_4109" in ta.said


def reports_in(ta):
    path = ta.folder / "up/hw1-canvas-feedback.zip"
    return [int(name.split("_")[1]) - 4100 for name in zipfile.ZipFile(path).namelist()] if path.exists() else []


def test_a_report_goes_out_until_its_export_is_seen_to_have_arrived_and_then_only_if_it_changes(ta):
    ta.enrol(3)
    ta.record("hw1", *((upload(n), 50) for n in (1, 2, 3)))
    ta.export()
    written = (ta.folder / "up/hw1-canvas-feedback.zip").stat()
    ta.export()
    assert (ta.folder / "up/hw1-canvas-feedback.zip").stat().st_ino == written.st_ino
    ta.run("roster", ta.roster_file([1, 2, 3], dict.fromkeys([1, 2, 3], "50.00")))
    assert (ta.export(), reports_in(ta)) == ({}, [])
    ta.run("adjust", "hw1", "s2", "--comment", "Well done.")
    for _ in range(2):  # the first may not have been uploaded
        assert (ta.export(), reports_in(ta)) == ({}, [2])
    ta.export("hw1", "--all-reports")
    assert reports_in(ta) == [1, 2, 3]


def test_a_file_that_somebody_has_edited_is_not_replaced(ta):
    ta.enrol(1)
    ta.record("hw1", (upload(1), 50))
    ta.export()
    edited = ta.write("up/hw1-canvas-grades.csv", "mine")
    assert "would be lost" in ta.refusal("export", "hw1", "-o", ta.folder / "up")
    assert edited.read_text() == "mine"


def test_canvass_own_policies_are_told_from_typed_grades_once_course_yaml_names_them(ta):
    ta.set_policy("")
    ta.run("roster", ta.roster_file(range(1, 5), {1: "0.00", 2: "0.00"}))
    hand_ins = [upload(1, late=True), upload(2), upload(3, late=True), upload(4)]
    ta.record("hw1", *((each, 80) for each in hand_ins))
    assert ta.export() == {3: "80.00", 4: "80.00"}
    assert "canvas_policies: [missing]" in ta.said
    ta.run("roster", ta.roster_file(range(1, 5), {1: "0.00", 2: "0.00", 3: "70.00", 4: "70.00"}))
    ta.record("hw1", *((each, 90) for each in hand_ins))
    assert ta.export() == {}
    ta.set_policy("canvas_policies: [late, missing]")
    assert ta.export() == {1: "90.00", 3: "90.00"}
    assert [status.startswith("conflict") for status in ta.column("hw1 status")] == [False, True, False, True]


def test_each_canvas_course_gets_files_of_its_own(ta):
    ta.enrol(2)
    other = "Student,ID,SIS Login ID,Section,HW 1 (8001)\nPoints Possible,,,,100\nC,4103,s3,B,\nD,4104,s4,B,"
    ta.run("roster", ta.write("other.csv", other))
    ta.record("hw1", *((upload(n), 10 * n) for n in range(1, 5)))
    assert ta.export() == {1: "10.00", 2: "20.00"}
    lines = (ta.folder / "up/hw1-canvas-grades-8001.csv").read_text().splitlines()
    assert (lines[0], lines[2:]) == ("Student,ID,Section,HW 1 (8001)", ["C,4103,B,30.00", "D,4104,B,40.00"])
    assert reports_in(ta) == [1, 2]
    assert len(zipfile.ZipFile(ta.folder / "up/hw1-canvas-feedback-8001.zip").namelist()) == 2
