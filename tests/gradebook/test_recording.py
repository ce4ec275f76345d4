"""Whose work a submission is, and what a later run may replace."""

import random
from dataclasses import replace
from datetime import datetime, timezone

from grader.submission import Origin, Person, Submission
from tests.gradebook.scratch import DOUBLE, POLICY, SHOUT, upload


def folder(id, code="pass", **fields):
    return Submission(id, {"hw1.py": code.encode()}, **fields)


def gradescope(id, *people, day=1):
    at = datetime(2031, 3, day, tzinfo=timezone.utc)
    return folder(id, id, origin=Origin("gradescope", people=people, submitted_at=at))


def test_grade_needs_no_roster_and_writes_no_gradebook(ta):
    ta.spawn("grade", "hw1", ta.write("s1.py", DOUBLE + SHOUT), "-o", "out")
    assert not list(ta.root.glob("gradebook*"))
    assert "no roster yet" in ta.refusal("status", "hw1")


def test_an_experiment_on_one_file_or_the_model_answer_changes_no_grade(ta):
    ta.enrol(2)
    ta.write("class/s1.py", DOUBLE)
    ta.write("class/s2.py", SHOUT)
    ta.spawn("grade", "hw1", "class", "-o", "out")
    assert "nothing was recorded" in ta.spawn("grade", "hw1", ta.root / "assignments/hw1/model/hw1.py", "-o", "trial")
    said = ta.spawn("grade", "hw1", ta.write("s1.py", DOUBLE + SHOUT), "-o", "trial")
    assert ta.column("hw1") == ["60", "40"]
    ta.run("assign", "hw1", said.split("grader assign hw1 ")[1].split()[0], "s1")
    ta.spawn("grade", "hw1", "class", "-o", "out")
    assert ta.column("hw1") == ["100", "40"]


def test_a_folder_is_matched_by_any_exact_id_and_never_by_likeness(ta):
    ta.enrol(5)
    names = ["4101", "002", "S3", "given4_family4", "s5_final"]
    said = ta.record("hw1", *((folder(name, name), 50) for name in names))
    assert ta.column("hw1 status") == ["graded"] * 4 + ["missing"]
    assert "grader assign hw1 s5_final" in said


def test_an_id_that_two_people_have_is_nobodys(ta):
    ta.run("roster", ta.write("r.csv", "Student,ID,SIS User ID,SIS Login ID\nA,7,8,s1\nB,8,9,s2\nC,5,6,s3"))
    assert "more than one" in ta.record("hw1", (folder("8"), 50), (folder("5", "x"), 60))
    assert ta.column("hw1") == ["0", "0", "60"]
    assert "could be" in ta.refusal("override", "hw1", "8", 1, "--why", "x")


def test_gradescope_submitters_share_a_grade_and_a_new_attempt_replaces_the_old(ta):
    ta.enrol(3)
    pair = Person("A", "001"), Person("B", "2")
    said = ta.record("hw1", (gradescope("sub_1", *pair), 50), (gradescope("sub_2", Person("Given3 Family3", "77")), 9))
    assert "fits nobody" in said
    assert "shows no extensions" in ta.record("hw1", (gradescope("sub_3", *pair, day=8), 80))
    assert ta.column("hw1") == ["80", "80", "0"]
    assert ta.column("hw1 late days") == ["1", "1", "0"]
    assert ta.moves == [(50, 80)] * 2
    ta.run("extend", "hw1", "s1", "--days", 1)
    assert ta.column("hw1 late days") == ["0", "0", "0"]
    ta.run("undo", "extend", "hw1", "s2")
    assert ta.column("hw1 late days") == ["1", "1", "0"]


def test_an_error_holds_the_grade_and_keeps_the_score(ta):
    ta.enrol(2)
    ta.record("hw1", (upload(1), 70), (upload(2), 80))
    assert "the earlier 70 is kept back" in ta.record("hw1", (upload(1), "error"), (upload(2), 80))
    assert ta.export() == {2: "80.00"}
    ta.record("hw1", (upload(1), 75))
    assert ta.moves == [(70, 75)]
    assert ta.export() == {1: "75.00", 2: "80.00"}


def test_an_old_download_replaces_no_newer_work(ta):
    ta.enrol(2)
    ta.record("hw1", (upload(1, 9500), 90), (upload(2), 80))
    for _ in range(2):
        said = ta.record("hw1", (upload(1, 9001), 10))
        assert said.count("is no newer") == 1
    assert ta.export() == {2: "80.00"}
    ta.record("hw1", (upload(1, 9500), 90), (upload(2), 80))
    assert ta.column("hw1") == ["90", "80"]


def test_earlier_work_in_a_gradescope_export_waits_for_staff(ta):
    ta.enrol(1)
    ta.record("hw1", (gradescope("sub_9", Person(sid="001"), day=5), 90))
    said = ta.record("hw1", (gradescope("sub_1", Person(sid="001"), day=2), 10))
    assert ta.column("hw1") == [""]
    ta.run("assign", "hw1", said.split("grader assign hw1 ")[1].split()[0], "s1")
    assert ta.column("hw1") == ["10"]


def test_grading_another_homeworks_download_can_be_put_right(ta):
    ta.enrol(3)
    right = (upload(1), 90), (upload(2, late=True), 80)
    ta.record("hw1", *right)
    ta.run("late", "hw1", "s2", "--days", 2)
    ta.record("hw1", *((upload(n, 9900 + n), 0) for n in (1, 2, 3)))
    assert "undo the wrong import" in ta.record("hw1", *right)
    ta.run("forget", "hw1", input="n\n", code=1)
    assert ta.column("hw1 status") == ["incomplete", "incomplete", "graded"]
    ta.run("forget", "hw1", input="y\n")
    ta.record("hw1", *right)
    assert ta.column("hw1") == ["90", "80", "0"]
    assert ta.column("hw1 late days") == ["0", "2", "0"]
    assert ta.column("hw1 status")[2] == "missing"


def test_an_experiment_under_canvass_file_name_changes_no_grade(ta):
    ta.enrol(2)
    ta.record("hw1", (upload(1, files={"hw1.py": b"typo"}), 10), (upload(2), 80))
    assert "on its own" in ta.record("hw1", (upload(1, files={"hw1.py": b"mended"}), 99), whole_class=False)
    assert ta.column("hw1") == ["10", "80"]
    ta.record("hw1", (upload(2, 9900), 85), whole_class=False)
    assert ta.column("hw1") == ["10", "85"]


def test_another_homeworks_groups_give_nobody_the_wrong_groups_grade(ta):
    ta.enrol(4, {"Team 1": [1, 4], "Team 2": [2, 3]})
    said = ta.record("hw1", (replace(upload(2), id="team1_4102"), 90), (replace(upload(4), id="team2_4104"), 40))
    assert "as the work of Team 1, but the groups put that user in Team 2" in said
    assert ta.export() == {}
    ta.run("groups", "hw1", ta.groups_file({"Team 1": [1, 2], "Team 2": [3, 4]}))
    assert ta.column("hw1") == ["90", "90", "40", "40"]


def test_a_group_is_on_time_if_any_copy_of_its_work_is(ta):
    ta.enrol(4, {"Red": [1, 2], "Blue": [3, 4]})
    ta.record("hw1", *((upload(n, 9000 + (n > 2), late=n in (2, 3)), 50) for n in range(1, 5)))
    assert ta.column("hw1 late days") == ["0"] * 4


def test_canvass_excuses_count_from_the_roster_on_but_anonymity_is_none(ta):
    ta.run("roster", ta.roster_file([1, 2, 3], dict.fromkeys([1, 2, 3], "N/A")))
    ta.record("hw1", (upload(1), 50))
    assert ta.column("hw1 status") == ["graded", "missing", "missing"]
    ta.run("roster", ta.roster_file([1, 2, 3], {2: "EX", 3: "N/A"}))
    assert ta.column("hw1 status") == ["graded", "excused", "excused"]


def test_of_a_groups_two_uploads_the_latest_counts_until_staff_choose(ta):
    ta.enrol(3, {"Red": [1, 2, 3]})
    assert "the latest, family1_4101, counts" in ta.record("hw1", (upload(1, 9500), 30), (upload(2, 9400), 90))
    assert ta.column("hw1") == ["30"] * 3
    ta.run("assign", "hw1", "family2_4102", "Red")
    assert ta.column("hw1") == ["90"] * 3
    ta.run("undo", "assign", "hw1", "s3")
    assert ta.column("hw1") == ["30"] * 3


def test_copies_of_one_upload_are_one_and_unordered_uploads_wait(ta):
    ta.enrol(4, {"Red": [1, 2], "Blue": [3, 4]})
    said = ta.record("hw1", (folder("s1"), 5), (folder("s2"), 5), (folder("s3", "a"), 6), (folder("s4", "b"), 7))
    assert "Red" not in said and "in no known order" in said
    assert ta.column("hw1") == ["5", "5", "", ""]


def test_odd_groups_are_reported_and_give_no_wrong_grade(ta):
    said = ta.enrol(6, {"Red": [1, 2], "Blue": [2, 3], "Green": [4, 9], "Gold": [6]})
    assert all(text in said for text in ["(4105) is in no group", "is in Red and Blue", "(4109), of Green, is not on"])
    ta.record("hw1", (upload(2), 50), (upload(9), 60), (upload(5), 70))
    assert ta.export() == {4: "60.00", 5: "70.00"}


def test_with_no_groups_yet_members_are_not_missing(ta):
    ta.set_policy(POLICY.replace("weight: 5", "groups: true"))
    ta.enrol(2)
    assert "no groups are known" in ta.record("hw1", (upload(1), 50))
    assert ta.export("hw1", "--zeros") == {1: "50.00"}
    ta.run("groups", "hw1", ta.groups_file({"Red": [1, 2]}))
    assert ta.export() == {1: "50.00", 2: "50.00"}


def test_named_members_are_checked_and_earn_nothing(ta):
    ta.enrol(7, {"Red": [1, 2], "Blue": [3, 4], "Gold": [5, 6], "Green": [7]})
    said = ta.record(
        "hw1",
        (upload(1, members=["Given1 Family1, 001", "Family2 Given2"]), 50),
        (upload(3, members=["Someone, 003", "s4", "Given7 Family7", "A Ghost"]), 50),
        (upload(5, members=["s5"]), 50),
    )
    assert "Red" not in said
    assert all(text in said for text in ["Family7”, who is not in this group", "Ghost”, who is not on", "not name Fam"])
    assert ta.column("hw1 status")[6] == "missing"


def test_a_result_for_other_parts_than_todays_is_held(ta):
    ta.enrol(1)
    ta.record("hw1", (upload(1), 100))
    settings = ta.root / "assignments/hw1/assignment.yaml"
    settings.write_text(settings.read_text().replace("points: 40", "points: 40, mode: 'off'"))
    assert "grade it again" in ta.run("status", "hw1")


def test_an_override_is_on_record_survives_and_can_be_undone(ta):
    ta.enrol(1)
    ta.record("hw1", (upload(1), 50))
    assert "from 0 to 100" in ta.refusal("override", "hw1", "s1", 850, "--why", "slip")
    ta.run("override", "hw1", "s1", "85,5", "--why", "an appeal")
    assert "new work has come in" in ta.record("hw1", (upload(1, 9900), 60))
    assert ta.column("hw1") == ["85.5"]
    assert "60 (was 85.5, overridden)" in ta.run("undo", "override", "hw1", "s1")
    history = ta.run("status", "hw1", "s1")
    assert all(text in history for text in ["an appeal", "override undone", "50 -> 60"])


def test_work_that_was_tried_alone_counts_once_it_comes_with_the_class(ta):
    ta.enrol(2)
    ta.record("hw1", (folder("s1", "old"), 10), (folder("s2"), 20))
    ta.record("hw1", (folder("s1", "new"), 90), whole_class=False)
    assert ta.record("hw1", (folder("s1", "new"), 90), (folder("s2"), 20)) == ""
    assert ta.column("hw1") == ["90", "20"]


def test_submitters_from_two_groups_grade_neither_group(ta):
    ta.enrol(4, {"Red": [1, 2], "Blue": [3, 4]})
    assert "members of Blue and Red" in ta.record("hw1", (gradescope("a", Person(sid="001"), Person(sid="003")), 50))
    assert ta.column("hw1") == [""] * 4


def test_a_plain_rosters_id_is_the_institutions(ta):
    ta.run("roster", ta.write("r.csv", "Name,ID,Login\nA,2031001,s1"))
    ta.record("hw1", (gradescope("a", Person(sid="2031001")), 50))
    assert ta.column("hw1") == ["50"]
    assert "Nothing is recorded" in ta.refusal("export", "hw2", "-o", ta.folder / "up")
    assert "hw1-reports.zip" in ta.run("export", "hw1", "-o", ta.folder / "up")


def test_a_comment_for_a_diagnosis_follows_whoever_has_it(ta):
    ta.enrol(3)
    ta.record("hw1", (upload(1), (50, "off-by-one")), (upload(2), (40, "off-by-one")), (upload(3), (30, "other")))
    assert "diagnosis: 2" in ta.run(
        "adjust", "hw1", "--diagnosis", "double/off-by-one", "--points=5", "--comment", "So."
    )
    assert ta.column("hw1") == ["55", "45", "30"]
    ta.record("hw1", (upload(1), 60), (upload(3), (30, "off-by-one")))
    assert ta.column("hw1") == ["60", "45", "35"]


def test_undoing_one_import_keeps_what_a_later_one_also_brought(ta):
    ta.enrol(3)
    ta.record("hw1", (upload(1), 50), (upload(2), 60))
    first = ta.change
    ta.record("hw1", (upload(2), 60), (upload(3), 70))
    ta.run("undo", first)
    assert ta.column("hw1") == ["0", "60", "70"]
    assert "undone already" in ta.refusal("undo", first) and "no change 99" in ta.refusal("undo", 99)


def test_assigning_a_copy_in_the_place_of_late_work_says_how_to_keep_the_lateness(ta):
    ta.enrol(1)
    ta.record("hw1", (upload(1, late=True), 10))
    ta.record("hw1", (folder("s1"), 90), whole_class=False)
    ta.run("assign", "hw1", "s1", "s1")
    ta.run(*ta.run("status", "hw1").split("own lateness: grader ")[1].split()[:4], 2)
    assert (ta.column("hw1"), ta.column("hw1 late days")) == (["90"], ["2"])


def test_each_file_is_stored_once(ta):
    ta.enrol(9)
    data = random.Random(1).randbytes(200_000)
    for version in range(3):
        files = {"data.bin": data, "hw1.py": b"%d" % version}
        ta.record(
            "hw1", *((upload(n, 9000 + 10 * version + n, files=files, originals=files), 50) for n in range(1, 10))
        )
    assert (ta.root / "gradebook.sqlite").stat().st_size < 3 * len(data)
    assert [ta.book.file(work, "hw1.py") for work in ta.book.homework("hw1").versions("s1")] == [b"0", b"1", b"2"]
