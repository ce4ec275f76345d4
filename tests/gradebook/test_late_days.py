import random
from datetime import datetime, timedelta, timezone
from zoneinfo import ZoneInfo

import pytest

from grader.gradebook.late_days import days_late
from grader.submission import Origin, Person, Submission
from tests.gradebook.scratch import POLICY, upload


def policy(late):
    return POLICY.replace("free_days: 3, penalty: 1, of: course", late)


def late_twice(ta, first, second):
    """One student with full marks on both homeworks."""
    ta.enrol(1)
    ta.record("hw1", (upload(1, late=True), 100))
    ta.record("hw2", (upload(1, late=True, writeups={"essay": "Text."}), 60))
    ta.run("writeups", "hw2", "-o", sheet := ta.folder / "marks.csv")
    ta.run("marks", "hw2", ta.write("marks.csv", sheet.read_bytes().replace(b",,,,v", b",15,25,,v")))
    for hw, days in (("hw1", first), ("hw2", second)):
        if days is not None:
            ta.run("late", hw, "s1", "--days", days)


def totals(ta):
    return [ta.term()[1][heading] for heading in ("hw1", "hw2", "Weighted subtotal")]


@pytest.mark.parametrize(
    ("late", "expected"),
    [
        ("free_days: 3, penalty: 1, of: course", ["100", "100", "6"]),
        ("free_days: 3, penalty: 1, of: course, per: assignment", ["100", "100", "8"]),
        ("free_days: 3, penalty: 1, of: course, per: term", ["100", "100", "9"]),
        ("free_days: 3, penalty: 10%, of: assignment", ["80", "80", "8"]),
        ("penalty: 30%, of: assignment", ["0", "40", "2"]),
        ("free_days: 5, penalty: 25, of: assignment, per: assignment", ["100", "75", "8.75"]),
    ],
)
def test_each_policy_charges_in_one_place(ta, late, expected):
    ta.set_policy(policy(late))
    late_twice(ta, 5, 2)
    assert totals(ta) == expected


def test_an_extension_or_a_moved_deadline_recomputes_what_follows(ta):
    ta.set_policy(text := policy("free_days: 3, penalty: 10, of: assignment"))
    late_twice(ta, 3, 2)
    assert totals(ta) == ["100", "80", "9"]
    assert "hw2  Family1, Given1 (4101): 90" in ta.run("extend", "hw1", "s1", "--until", "2031-03-08 09:00")
    ta.run("undo", "extend", "hw1", "s1")
    ta.set_policy(text.replace("03-07", "03-09"))
    assert totals(ta) == ["100", "100", "10"]
    ta.set_policy(text.replace("2031-03-07", "2030-03-07"))
    assert totals(ta) == ["100", "80", "9"]


def test_unknown_days_hold_only_what_depends_on_them(ta):
    late_twice(ta, None, 1)
    assert totals(ta) == ["100", "100", ""]
    ta.set_policy(policy("free_days: 3, penalty: 10, of: assignment"))
    assert totals(ta) == ["", "", ""]


def test_days_entered_for_earlier_work_are_asked_for_again(ta):
    late_twice(ta, 1, 1)
    assert "changed after its late days were entered" in ta.record("hw1", (upload(1, 9999, late=True), 100))


def test_days_elsewhere_are_spent_in_order_and_imported_once(ta):
    ta.set_policy(policy("free_days: 3, penalty: 10, of: assignment"))
    late_twice(ta, 1, 1)
    assert "row 2: Due" in ta.refusal("late-days", ta.write("d.csv", "Login,Work,Days,Due\ns1,lab,2,10/03/2031"))
    for due in ("2031-03-10", "10 Mar 2031"):
        ta.run("late-days", ta.write("d.csv", f"Login,Work,Days,Due\ns1,lab,2,{due}"))
    assert totals(ta) == ["100", "90", "9.5"]
    assert "row 3" in ta.refusal("late-days", ta.write("d.csv", "Login,Work,Days,Due\ns1,lab,0,2031-03-10\ns9,lab,1,"))
    assert ta.term()[1]["Late days used"] == "4"


def test_a_course_with_no_policy_counts_points_only(ta):
    ta.set_policy("")
    ta.enrol(1)
    assert ta.record("hw1", (upload(1, late=True), 70)) == ""
    assert (ta.term()[1]["Subtotal"], ta.term()[1]["Out of"]) == ("70", "100")
    assert "no `late` policy" in ta.refusal("late", "hw1", "s1", "--days", 1)


def test_last_years_deadline_costs_nobody(ta):
    ta.enrol(1)
    origin = Origin("gradescope", people=(Person(sid="001"),), submitted_at=datetime(2032, 3, 1, tzinfo=timezone.utc))
    assert "Correct the due date" in ta.record("hw1", (Submission("a", origin=origin), 100))
    assert ta.column("Weighted subtotal") == [""]


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("2031-03-07 09:00", "07/03/2031 09:00", "line 5: assignments.hw1.due"),
        ("2031-03-07 09:00", "2031-03-07", "not a date and time"),
        ("Asia/Hong_Kong", "Hong Kong", "not a time zone"),
        ("time_zone: Asia/Hong_Kong", "", "needs a time_zone"),
        ("hw1:", "HW1:", "HW1"),
        ("hw1:", "homework1:", "homework1"),
    ],
)
def test_a_slip_in_the_policy_is_named(ta, right, wrong, message):
    ta.enrol(1)
    ta.set_policy(POLICY.replace(right, wrong))
    assert message in ta.refusal("status", "hw1")


def test_the_edges_of_a_day():
    due = datetime(2031, 3, 8, 9, tzinfo=ZoneInfo("America/New_York"))  # the clocks go forward that night
    utc = due.astimezone(timezone.utc)
    after = [timedelta(0), timedelta(seconds=1), timedelta(hours=23), timedelta(hours=23, seconds=1)]
    assert [days_late(utc + delay, due) for delay in after] == [0, 1, 1, 2]
    assert days_late(utc + timedelta(minutes=10), due, grace_minutes=10) == 0
    midnight = due.replace(hour=23, minute=59)
    assert [days_late(midnight + timedelta(seconds=seconds), midnight) for seconds in (59, 60)] == [0, 1]


def test_days_are_the_hours_rounded_up_where_clocks_never_change():
    rng, due = random.Random(1), datetime(2031, 3, 7, 9, tzinfo=ZoneInfo("Asia/Hong_Kong"))
    for seconds in [rng.randrange(-5, 40) * 86_400 + rng.choice([-1, 0, 1, 40_000]) for _ in range(300)]:
        assert days_late(due + timedelta(seconds=seconds), due) == max(0, -(-seconds // 86_400))
