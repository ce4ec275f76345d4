"""Pull and push, against the mock."""

import zipfile

import pytest

from tests.canvas.mock_canvas import TOKEN, pull_and_record
from tests.gradebook.scratch import POLICY

pytestmark = pytest.mark.usefixtures("four_hand_ins")


def on(method, ending, answer):
    return lambda called, path: answer if called == method and path.endswith(ending) else None


def test_a_push_shows_the_changes_and_asks_first(ta, canvas):
    pull_and_record(ta)
    for answer in ("n\n", ""):
        assert "(4101): no grade -> 80.00" in ta.run("push", "hw1", input=answer, code=1)
    assert not canvas.writes


@pytest.mark.parametrize("redirects", [True, False])
def test_the_report_goes_to_the_graded_attempt_once_for_each_version(ta, canvas, redirects):
    canvas.upload_redirects = redirects
    canvas.hand_in(7001, 1, {"hw1-1.py": "pass"})
    for score in (80, 80, 90, 80):
        pull_and_record(ta, score)
        ta.run("push", "hw1", "--yes")
    assert [(c["attempt"], c["comment"][:9]) for c in canvas.comments(1)] == [(2, f"Grade: {n}") for n in (80, 90, 80)]
    assert "Late days used" in canvas.comments(1)[0]["report"]
    assert not canvas.tokens_elsewhere


def test_a_push_resumes_after_a_reply_is_lost(ta, canvas):
    pull_and_record(ta)
    canvas.lose_reply = on("PUT", "4102", True)
    assert "502" in ta.refusal("push", "hw1", "--yes")
    assert canvas.scores() == [80, 80, None, None]
    canvas.lose_reply = on("PUT", "4102", False)
    assert "Sent 2 of 2" in ta.run("push", "hw1", "--yes")
    assert [len(canvas.comments(n)) for n in canvas.students] == [1] * 4


def test_one_refusal_does_not_stop_the_rest(ta, canvas):
    pull_and_record(ta)
    canvas.interfere = on("PUT", "4102", (403, f"not allowed for {TOKEN}".encode(), {}))
    said = ta.run("push", "hw1", "--yes", code=1)
    assert "not allowed" in said and TOKEN not in said
    assert canvas.scores() == [80, None, 80, 80]


def test_a_grade_changed_in_canvas_stays(ta, canvas):
    pull_and_record(ta, 70)
    ta.run("push", "hw1", "--yes")
    pull_and_record(ta, 80)
    ta.run("push", "hw1", "--yes")
    canvas.set_score(7001, 1, 70)
    canvas.set_score(7001, 2, None)
    canvas.submissions[7001, 3]["excused"] = True
    pull_and_record(ta, 90)
    ta.run("push", "hw1", "--yes")
    assert canvas.scores() == [70, None, "EX", 90]
    ta.run("push", "hw1", "--yes", "--overwrite")
    assert canvas.scores() == [90, 90, "EX", 90]


def test_a_grade_changed_during_the_push_stays(ta, canvas):
    pull_and_record(ta)
    canvas.interfere = lambda method, path: canvas.set_score(7001, 4, 5) if method == "PUT" else None
    assert "just changed" in ta.run("push", "hw1", "--yes", code=1)
    assert canvas.scores() == [80, 80, 80, 5]


def test_a_newer_attempt_gets_no_older_grade(ta, canvas):
    pull_and_record(ta)
    canvas.hand_in(7001, 1, {"hw1.py": "better"})
    assert "pull and grade again" in ta.run("push", "hw1", "--yes")
    assert canvas.scores() == [None, 80, 80, 80]
    ta.run("assign", "hw1", "family1given1_4101", "s1")
    ta.run("push", "hw1", "--yes")
    assert canvas.comments(1)[0]["attempt"] == 1


def test_canvas_never_copies_a_grade_to_a_member_who_has_another(ta, canvas):
    canvas.start_in_groups(7001, {"Red": [1, 2], "Blue": [3, 4]})
    pull_and_record(ta)
    ta.run("override", "hw1", "s2", 10, "--why", "x")
    assert "individually" in ta.run("push", "hw1", "--yes")
    assert canvas.scores() == [None, None, 80, 80]
    canvas.assignments[7001]["grade_group_students_individually"] = True
    ta.run("push", "hw1", "--yes")
    assert canvas.scores() == [80, 10, 80, 80]


def test_lateness_is_not_charged_twice(ta, canvas):
    pull_and_record(ta)
    canvas.submissions[7001, 1]["points_deducted"] = 5
    assert "twice" in ta.run("push", "hw1", "--yes")
    assert canvas.scores()[0] is None
    canvas.late_policy = {"late_submission_deduction_enabled": True}
    assert "twice" in ta.refusal("push", "hw1", "--yes")


def test_lateness_follows_what_staff_did_in_canvas(ta, canvas):
    canvas.enrol(range(1, 7))
    canvas.submissions[7001, 2]["cached_due_date"] = "2031-03-09T01:00:00Z"
    for n in range(1, 6):
        canvas.hand_in(7001, n, {"hw1.py": "pass"}, "2031-03-09T01:00:01Z")
    canvas.submissions[7001, 3].update(late=False, late_policy_status="extended")
    canvas.submissions[7001, 4].update(late_policy_status="late", seconds_late=4 * 86_400)
    canvas.submissions[7001, 5].update(late_policy_status="late", seconds_late=0)
    pull_and_record(ta)
    assert ta.column("hw1 late days") == ["3", "1", "0", "4", "unknown", "0"]
    ta.set_policy(POLICY.replace("03-07", "03-08") + canvas.settings)
    assert "The later counts" in pull_and_record(ta)
    assert ta.column("hw1 late days")[0] == "2"


def test_a_files_name_cannot_leave_its_place(ta, canvas):
    canvas.hand_in(7001, 1, {"../../x/hw1.py": "pass"})
    pull_and_record(ta)
    assert not [name for name in zipfile.ZipFile(ta.folder / "hw1.zip").namelist() if "/" in name]


def test_a_failed_pull_leaves_the_last_download(ta, canvas):
    pull_and_record(ta)
    before = (ta.folder / "hw1.zip").read_bytes()
    canvas.interfere = on("GET", "download", (500, b"", {}))
    assert "500" in ta.refusal("pull", "hw1", "-o", ta.folder / "hw1.zip")
    assert [path.read_bytes() for path in ta.folder.glob("*hw1.zip*")] == [before]


def test_a_next_page_on_another_host_is_not_followed(ta, canvas):
    canvas.interfere = on("GET", "assignments", (200, [], {"Link": f'<{canvas.storage}/1>; rel="next"'}))
    assert "sent us on" in ta.refusal("pull", "hw1", "-o", ta.folder / "hw1.zip")
    assert not canvas.tokens_elsewhere


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ((429, b"", {}), "throttling"),
        ((200, b"<html>Log in</html>", {}), "did not answer as Canvas does"),
        ((401, b"no", {}), "does not let"),
        ((404, b"", {}), "Check the ids"),
    ],
)
def test_other_answers_are_explained(ta, canvas, answer, message):
    canvas.interfere = lambda method, path: answer
    assert message in ta.refusal("pull", "hw1", "-o", ta.folder / "hw1.zip")


@pytest.mark.parametrize("token", ["", "expired-token", "two\nlines"])
def test_a_bad_token_is_explained_and_not_shown(ta, monkeypatch, token):
    monkeypatch.setenv("CANVAS_TOKEN", token)
    message = ta.refusal("pull", "hw1", "-o", ta.folder / "hw1.zip")
    assert "CANVAS_TOKEN" in message and "expired-token" not in message and "lines" not in message


def test_an_excuse_from_here_can_be_undone_from_here(ta, canvas):
    pull_and_record(ta)
    for command, grade in ((["excuse"], "EX"), (["undo", "excuse"], 80)):
        ta.run(*command, "hw1", "s1")
        ta.run("push", "hw1", "--yes")
        assert canvas.scores()[0] == grade


def test_work_that_was_pulled_but_not_graded_holds_the_export_too(ta, canvas):
    pull_and_record(ta)
    canvas.hand_in(7001, 2, {"hw1.py": "new"})
    ta.run("pull", "hw1", "-o", ta.folder / "hw1.zip")
    assert sorted(ta.export()) == [1, 3, 4]


def test_an_attempt_that_goes_back_to_an_earlier_file_gets_no_later_files_grade(ta, canvas):
    first = canvas.submissions[7001, 1]["attachments"]
    canvas.hand_in(7001, 1, {"hw1.py": "second"})
    pull_and_record(ta, 90)
    canvas.submissions[7001, 1].update(attempt=3, attachments=first)
    pull_and_record(ta, 40)
    ta.run("push", "hw1", "--yes")
    assert canvas.scores() == [None, 40, 40, 40]


def test_junk_among_the_files_holds_nothing_up(ta, canvas):
    canvas.hand_in(7001, 1, {"hw1.py": "pass", "hw1.pyc": "x", ".DS_Store": "x"}, "2031-03-07T02:00:00Z")
    pull_and_record(ta)
    ta.run("push", "hw1", "--yes")
    assert canvas.scores() == [80] * 4
    assert ta.column("hw1 late days") == ["1", "0", "0", "0"]
