"""Rosters as staff save them."""

import io
import random

import pytest
from openpyxl import Workbook, load_workbook

from grader.course import Course
from grader.gradebook import Gradebook
from grader.sheets import read_sheet, write_sheet
from tests.gradebook.scratch import upload

CLEAN = 'Student,ID,SIS User ID,Section\n"陳, 大文",4101,00412,A\n"d’Ormé, Zoë",4102,00413,A\n'
PEOPLE = {("陳, 大文", "4101", "00412"), ("d’Ormé, Zoë", "4102", "00413")}


def people(ta):
    return {(s.name, s.canvas_id, s.sid) for s in Gradebook.open(Course.find(ta.root)).roster().enrolled}


def workbook():
    book, buffer = Workbook(), io.BytesIO()
    book.active.append(["Notes"])
    sheet = book.create_sheet()
    for row in (
        ["Class"],
        [],
        ["Student", "ID", "SIS User ID"],
        ["陳, 大文", 4101.0, 412],
        ["d’Ormé, Zoë", 4102, "00413"],
    ):
        sheet.append(row)
    sheet["C4"].number_format = "00000"
    book.save(buffer)
    return buffer.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        "sep=;\nstudent; id ;SIS_USER_ID;section\n陳, 大文;4101;00412;A\n;;;\n\nd’Ormé, Zoë;4102;00413;A",
        "Spring term,,,\n\n" + CLEAN.replace("00412", '"=""00412"""'),
        "SIS User ID\tLastName\tFirstName\tID\n00412\t陳\t大文\t4101\n00413\td’Orme\u0301\tZoë\t4102.0",
        CLEAN.replace("A\n", "A,,\n") + "Total,2,,",
        workbook(),
    ],
    ids=["windows", "mac", "semicolons", "title", "reordered", "trailing", "xlsx"],
)
def test_each_form_gives_the_same_class(ta, content):
    ta.run("roster", ta.write("roster", content))
    assert people(ta) == PEOPLE


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN.replace("00413", "1.23457E+11"), "row 3: a spreadsheet has rounded"),
        (CLEAN.replace("4102", "4101"), "row 3"),
        (CLEAN.replace("4102,00413", ","), "row 3: d’Ormé, Zoë has no id"),
        (CLEAN.replace('"d’Ormé, Zoë"', "d’Ormé, Zoë"), "row 3: it has more cells"),
        (CLEAN.replace('大文"', "大文").replace('"d’Ormé, Zoë"', "Zoë"), "quotation mark"),
        (CLEAN.encode("gb18030"), "--encoding"),
        ("Name,Score\nA,1", "no column is headed “ID” or"),
        ("", "no column"),
        (b"PK\x03\x04 and no more", "not an Excel workbook"),
    ],
)
def test_a_bad_sheet_names_the_cause_and_changes_nothing(ta, content, message):
    ta.enrol(1)
    assert message in ta.refusal("roster", ta.write("bad.csv", content))
    assert people(ta) == {("Family1, Given1", "4101", "001")}


def test_zeros_that_a_spreadsheet_ate_are_kept(ta):
    ta.run("roster", ta.write("a.csv", CLEAN))
    ta.run("roster", ta.write("b.csv", CLEAN.replace("0041", "41")))
    assert people(ta) == PEOPLE


def test_a_dropped_student_is_neither_zero_nor_missing_and_can_return(ta):
    ta.enrol(3)
    ta.record("hw1", (upload(1), 50), (upload(2), 60))
    assert "Dropped: Family3" in ta.enrol(1)
    assert ta.export("hw1", "--zeros") == {1: "50.00"}
    assert "missing" not in ta.run("status", "hw1")
    ta.enrol(2)
    assert ta.column("hw1") == ["50", "60"]


def test_one_sections_roster_drops_nobody(ta):
    ta.enrol(10)
    assert "lacks 8 of the 10" in ta.refusal("roster", ta.roster_file([1, 2, 11]))
    assert "1 new, 0 dropped" in ta.run("roster", ta.roster_file([1, 2, 11]), "--absent", "keep")
    assert len(people(ta)) == 11


def test_bad_groups_take_the_roster_back_with_them(ta):
    ta.enrol(1)
    assert "nobody on the roster" in ta.refusal(
        "roster", ta.roster_file([1, 2]), "--groups", "hw1", ta.groups_file({"A": [9]})
    )
    assert len(people(ta)) == 1


@pytest.mark.parametrize("name", ["sheet.csv", "sheet.xlsx"])
def test_text_comes_back_as_it_went_and_is_never_a_formula(tmp_path, name):
    rng = random.Random(1)
    pieces = ["=", "+", "-", "@", "1", "007", "é", "字", ",", ";", "a\nb", 'a"b', "SUM(A1)"]
    texts = ["".join(rng.choices(pieces, k=rng.randint(1, 4))) for _ in range(200)]
    write_sheet(tmp_path / name, [["id", "text"], *enumerate(texts)])
    assert [row["text"] for row in read_sheet(tmp_path / name, {"id": [], "text": []}, ["id", "text"]).rows] == texts
    if name.endswith("xlsx"):
        assert {cell.data_type for cell in load_workbook(tmp_path / name).active["B"]} == {"s"}
    else:
        assert ",=" not in "".join(line[:5] for line in (tmp_path / name).read_text().splitlines() if line[0].isdigit())
