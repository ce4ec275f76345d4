"""Sections, groups that change, other platforms, names as people type them, and grades typed into Canvas."""

from dataclasses import replace
from datetime import datetime

import pytest

from grader.submission import Origin, Person, Submission
from tests.gradebook.scratch import POLICY, upload, user

IN_GROUPS = POLICY.replace("weight: 5", "weight: 5, groups: true")


def as_group(name, n, attachment=None, **fields):
    return replace(upload(n, attachment, **fields), id=f"{name}_{user(n)}")


def roster(ta, sections, column=7001):
    rows = [
        f'"Family{n}, Given{n}",{user(n)},00{n},s{n},{name},' for name, numbers in sections.items() for n in numbers
    ]
    heading = f"Student,ID,SIS User ID,SIS Login ID,Section,HW 1 ({column})\nPoints Possible,,,,,100.00\n"
    return ta.run("roster", ta.write("sections.csv", heading + "\n".join(rows)))


@pytest.mark.parametrize("knew_the_uploader", [True, False])
def test_a_group_keeps_its_work_when_the_uploader_drops(ta, knew_the_uploader):
    if knew_the_uploader:
        ta.enrol(3, {"Red": [1, 2, 3]})
        ta.record("hw1", (as_group("red", 3), 80))
    ta.enrol(2, {"Red": [1, 2]})
    ta.record("hw1", (as_group("red", 3), 80))
    assert ta.export("hw1", "--zeros") == {1: "80.00", 2: "80.00"}


def test_work_and_its_adjustments_stay_with_the_group_when_members_move(ta):
    ta.enrol(4, {"Red": [1, 2], "Blue": [3, 4]})
    ta.record("hw1", (as_group("red", 1), 80), (as_group("blue", 3), 50))
    ta.run("adjust", "hw1", "Red", "--points=-5", "--comment", "For the group.")
    assert "one member only" in ta.run("adjust", "hw1", "s4", "--points=1", "--comment", "For one.")
    ta.run("groups", "hw1", ta.groups_file({"Red": [2, 4], "Blue": [1, 3]}))
    assert ta.column("hw1") == ["50", "75", "50", "76"]


def test_one_sections_files_leave_the_rest_alone(ta):
    ta.set_policy(IN_GROUPS)
    roster(ta, {"L1": [1, 2], "L2": [3, 4]})
    ta.run("groups", "hw1", ta.groups_file({"Group 1": [1, 2]}))
    ta.record("hw1", (as_group("group1", 1), 80))
    assert ta.column("hw1 status") == ["graded", "graded", "incomplete", "incomplete"]
    ta.run("groups", "hw1", ta.groups_file({"Group 1": [3, 4]}))
    ta.record("hw1", (as_group("group1", 4), 50))
    assert "0 dropped" in roster(ta, {"L2": [3, 4]})
    assert ta.column("hw1") == ["80", "80", "50", "50"]
    assert "could be" in ta.refusal("excuse", "hw1", "Group 1")
    assert "Dropped: Family2" in roster(ta, {"L1": [1]})


def test_a_section_whose_download_is_not_graded_yet_gets_no_zeros(ta):
    roster(ta, {"L1": [1, 2], "L2": [3, 4, 5]})
    assert "nothing of L2 has been graded yet" in ta.record("hw1", (upload(1), 80))
    assert ta.export("hw1", "--zeros") == {1: "80.00", 2: "0.00"}
    ta.record("hw1", (upload(3), 50))
    assert ta.column("hw1") == ["80", "0", "50", "0", "0"]


def test_a_second_canvas_course_has_its_own_column_and_drops_nobody(ta):
    roster(ta, {"A": [1, 2]})
    assert "0 dropped" in roster(ta, {"A": [3]}, column=8001)
    ta.record("hw1", (upload(1), 80), (upload(3), 50))
    homework = ta.book.homework("hw1")
    columns = homework.canvas.columns
    assert [columns[student.course].id for student in homework.roster.enrolled] == ["7001", "7001", "8001"]


def test_a_section_has_its_own_deadline(ta):
    ta.set_policy(POLICY + "sections:\n  L2: {assignments: {hw1: {due: 2031-03-09 09:00}}}\n  L9: {}")
    roster(ta, {"L1": [1], "L2 and T1": [2]})
    at = datetime(2031, 3, 9, 10)
    people = [(Person(login=f"s{n}"),) for n in (1, 2)]
    said = ta.record(
        "hw1", *((Submission(p[0].login, origin=Origin("blackboard", people=p, local_time=at)), 9) for p in people)
    )
    assert ta.column("hw1 late days") == ["3", "1"] and "nobody on the roster is in the section L9" in said


def test_a_download_that_gives_only_names_is_matched_where_a_name_fits_one(ta):
    ta.run(
        "roster",
        ta.write("r.csv", "First name,Last name,ID number,Username\nSeán,Ó Dúill,1,s1\nWei,Li,2,s2\nWei,Li,3,s3"),
    )
    origins = [
        Origin("moodle", people=(Person(name),), group=name, account=name) for name in ("Sean O Duill", "Wei Li")
    ]
    assert "“Wei Li” fits nobody on the roster, or more" in ta.record(
        "hw1", *((Submission(o.group, origin=o), 70) for o in origins)
    )
    assert ta.column("hw1") == ["70", "0", "0"]


@pytest.mark.parametrize(
    ("typed", "number"),
    [
        ("陳大文", 1),
        ("大文 陳", 1),
        ("sean o'neil", 2),
        ("O’Neil Seán", 2),
        ("LUKASZ VAN DER BERG", 3),
        ("Zoë Ng", 4),
        ("Ng, Zoe", 5),
    ],
)
def test_names_are_matched_as_people_type_them(ta, typed, number):
    names = ["陳, 大文", "O'Neil, Seán", "van der Berg, Łukasz", "Ng, Zoë", "Ng, Zoe"]
    ta.run("roster", ta.write("r.csv", "Name,Login\n" + "\n".join(f'"{n}",s{i}' for i, n in enumerate(names, 1))))
    assert f"(s{number}): excused" in ta.run("excuse", "hw1", typed)


def test_a_grade_typed_into_canvas_is_a_conflict_until_it_is_settled(ta):
    ta.enrol(3)
    ta.record("hw1", (upload(1), 90), (upload(2), 80), (upload(3), 70))
    assert "but Canvas has 49" in ta.run(
        "roster", ta.roster_file([1, 2, 3], {1: "49.00", 2: "10.00", 3: "35.00"}, "50.00")
    )
    assert ta.column("hw1 status") == ["conflict: Canvas has 49", "conflict: Canvas has 10", "graded"]
    assert ta.column("Weighted subtotal") == ["", "", "3.5"] and "conflict" in ta.run("status", "hw1")
    ta.run("settle", "hw1", "s1", "--take", "canvas")
    ta.run("settle", "hw1", "--take", "ours")
    assert ta.column("hw1") == ["98", "80", "70"] and ta.export("hw1", "--scale") == {2: "40.00"}


def test_an_undone_roster_takes_its_excuses_along_and_frees_no_students_key(ta):
    ta.enrol(2)
    ta.record("hw1", (upload(1), 90))
    ta.run("roster", ta.roster_file([1, 7], {1: "EX"}))
    ta.run("override", "hw1", "s7", 77, "--why", "x")
    ta.run("undo", "roster")
    assert ta.column("hw1") == ["90", "0"]
    ta.run("roster", ta.roster_file([1, 2, 3, 7]))
    assert ta.column("hw1") == ["90", "0", "0", "77"]


def test_a_student_whom_two_rosters_lack_stays_dropped_when_the_first_is_undone(ta):
    for count in (3, 2, 2):
        ta.enrol(count)
    ta.run("undo", 2)
    assert list(ta.term()) == [1, 2]


def test_the_only_roster_can_be_undone_and_brought_back(ta):
    ta.enrol(2, {"Red": [1, 2]})
    ta.record("hw1", (upload(1), 90))
    ta.run("undo", "roster")
    assert "no roster" in ta.refusal("status", "hw1") and "(undone)" in ta.run("history")
    ta.run("undo", "undo")
    assert ta.column("hw1") == ["90", "90"]


def test_late_days_for_many_at_once_are_charged_once(ta):
    ta.enrol(4)
    ta.record("hw1", *((upload(n, late=True), 90) for n in range(1, 5)))
    ta.run("late", "hw1", "s1", "s2", "--days", 1)
    ta.run("late-days", ta.write("d.csv", "Login,Work,Days\ns1,Homework 1,2\ns3,Tiny hw1,3\ns3,Lab,1"))
    ta.run("late", "hw1", "--all", "--days", 5)
    assert ta.column("Late days used") == ["2", "1", "4", "5"]


def test_a_legacy_code_page_must_be_named(ta):
    sheet = ta.write("r.csv", 'Name,Login\n"陳, 大文",s1'.encode("cp950"))
    assert "--encoding" in ta.refusal("roster", sheet)
    ta.run("roster", sheet, "--encoding", "cp950")
    assert "陳, 大文" in ta.run("status", "hw1", "s1")
