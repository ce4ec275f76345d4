"""Where Canvas's source differs from what its documentation suggests."""

import pytest

from tests.canvas.mock_canvas import DUE, UNAUTHORIZED, pull_and_record
from tests.gradebook.scratch import POLICY

pytestmark = pytest.mark.usefixtures("four_hand_ins")
TWO_DAYS_LATE = "2031-03-08T02:00:00Z"


def test_a_late_joiner_never_gives_the_group_a_zero(ta, canvas):
    canvas.start_in_groups(7001, {"Red": [1, 2], "Blue": [3]})
    pull_and_record(ta)
    canvas.group(7001, {"Red": [1, 2, 4], "Blue": [3]})
    assert "pull again" in ta.run("push", "hw1", "--yes", "--zeros")
    assert canvas.scores() == [None, None, 80, None]
    pull_and_record(ta)
    ta.run("push", "hw1", "--yes", "--zeros")
    assert canvas.scores() == [80] * 4


def test_work_stays_with_its_group_when_a_member_moves_to_another(ta, canvas):
    canvas.start_in_groups(7001, {"Red": [1, 2], "Blue": [3, 4]})
    canvas.group(7001, {"Red": [2], "Blue": [1, 3, 4]})
    pull_and_record(ta)
    homework = ta.book.homework("hw1")
    assert [homework.paper(f"s{n}").work.id for n in (1, 2, 3)] == ["blue_4103", "red_4102", "blue_4103"]


def test_without_the_right_to_list_groups_nothing_is_guessed(ta, canvas):
    canvas.start_in_groups(7001, {"Red": [1, 2], "Blue": [3, 4]})
    ta.enrol(4, {"Red": [1, 2], "Blue": [3, 4]})
    canvas.interfere = lambda method, path: UNAUTHORIZED if "group" in path else None
    assert "as they were" in pull_and_record(ta)
    assert ta.column("hw1") == ["80"] * 4
    assert "may not list the groups" in ta.refusal("push", "hw1", "--yes")
    assert not canvas.writes


def test_a_groups_report_shows_in_speedgrader_once_and_holds_nothing_private(ta, canvas):
    ta.set_policy(canvas.settings)
    canvas.start_in_groups(7001, {"Red": [1, 2], "Blue": [3]})
    pull_and_record(ta)
    ta.run("adjust", "hw1", "s2", "--comment", "Between us.")
    ta.run("push", "hw1", "--yes")
    assert "Nothing to send" in ta.run("push", "hw1")
    assert [len(canvas.comments(n)) for n in (1, 2, 3)] == [1, 2, 1]
    for n in (1, 2, 3):
        [shown] = canvas.speedgrader_comments(n)
        assert "80" in shown["report"] and "Between us" not in shown["report"]
    assert "Between us" in canvas.comments(2)[1]["report"]
    canvas.group(7001, {"Red": [1, 2], "Blue": [3, 4]})
    pull_and_record(ta)
    ta.run("push", "hw1", "--yes")
    assert [len(canvas.comments(n)) for n in (3, 4)] == [1, 1]


def test_an_automatic_zero_is_replaced_and_a_typed_one_is_not(ta, canvas):
    canvas.enrol(range(1, 3))
    canvas.pass_deadline(7001)
    for n in (1, 2):
        canvas.hand_in(7001, n, {"hw1.py": "pass"}, TWO_DAYS_LATE)
    canvas.set_score(7001, 2, 0)
    pull_and_record(ta)
    ta.run("roster", ta.roster_file(range(1, 5), {1: "0.00", 2: "0.00"}))
    assert sorted(ta.export()) == [1, 3, 4]
    ta.run("push", "hw1", "--yes")
    assert canvas.scores() == [80, 0, 80, 80]


def test_canvass_late_deduction_is_no_typed_grade(ta, canvas):
    ta.set_policy(canvas.settings)
    canvas.late_policy = {"late_submission_deduction_enabled": True, "late_submission_deduction": 10}
    canvas.hand_in(7001, 1, {"hw1.py": "pass"}, TWO_DAYS_LATE)
    pull_and_record(ta)
    ta.run("push", "hw1", "--yes")
    assert canvas.scores()[0] == 60 and "before Canvas's own deduction" in canvas.comments(1)[0]["comment"]
    pull_and_record(ta, 90)
    ta.run("roster", ta.roster_file(range(1, 5), {1: "60.00", 2: "80.00", 3: "80.00", 4: "80.00"}))
    assert ta.export()[1] == "90.00"
    ta.run("push", "hw1", "--yes")
    assert canvas.scores() == [70, 90, 90, 90]


@pytest.mark.parametrize("told", [{"grades_published": False}, {}])
def test_a_moderated_assignment_waits_for_its_release(ta, canvas, told):
    canvas.assignments[7001] |= {"moderated_grading": True, **told}
    pull_and_record(ta)
    assert "moderator" in ta.refusal("push", "hw1", "--yes")
    assert not canvas.writes
    canvas.assignments[7001]["grades_published"] = True
    ta.run("push", "hw1", "--yes")
    assert canvas.scores() == [80] * 4


def test_pull_replaces_only_its_own_download_of_the_same_homework(ta, canvas):
    pull_and_record(ta)
    theirs = ta.download("theirs.zip", {"a.py": ""})
    for homework, path in (("hw2", ta.folder / "hw1.zip"), ("hw1", theirs)):
        before = path.read_bytes()
        assert "would be lost" in ta.refusal("pull", homework, "-o", path)
        assert path.read_bytes() == before


@pytest.mark.parametrize("roster", [None, "one sheet for both"])
def test_a_section_with_its_own_canvas_course_is_pulled_and_pushed_there(ta, canvas, roster):
    canvas.add_assignment(8001, "Homework 1", DUE[7001], course=2)
    canvas.enrol(range(5, 14), course=2)
    for n in range(5, 13):
        canvas.hand_in(8001, n, {"hw1.py": "pass"})
    ta.set_policy(f"{POLICY}{canvas.settings}sections:\n  B: {{canvas: {{url: '{canvas.url}', course_id: 2}}}}\n")
    if roster:
        ta.run("roster", ta.write("all.csv", "Name,Login\n" + "".join(f"N{n},s{n}\n" for n in range(1, 14))))
    for score in (70, 80):
        assert "Dropped" not in pull_and_record(ta, score)
        ta.run("push", "hw1", "--yes", "--zeros")
        assert (canvas.scores(7001), canvas.scores(8001)) == ([score] * 4, [score] * 8 + [0])
    assert ta.column("Section") == [""] * 4 + ["B"] * 9


def test_the_token_goes_to_one_canvas_only(ta, canvas):
    ta.set_policy(f"{canvas.settings}sections:\n  B: {{canvas: {{url: '{canvas.storage}', course_id: 2}}}}\n")
    assert "one address" in ta.refusal("pull", "hw1", "-o", ta.folder / "hw1.zip")
    assert not canvas.tokens_elsewhere
