import csv
import io
from dataclasses import replace

from bs4 import BeautifulSoup

from grader.report.class_page import render_class_page
from grader.report.grades import grades_csv
from grader.report.overview import Overview
from grader.result import Diagnosis, Failure, Final, Kind, Measure, Note


def rows_of(results):
    return list(csv.DictReader(io.StringIO(grades_csv(iter(results)).decode("utf-8-sig"))))


def answering(build, id, got, diagnoses=()):
    failure = None if got == ["a"] else build.wrong("a", ["a"], got)
    tests = [build.test("easy"), build.test("hard", failure)]
    return build.result(build.part("tokenize", tests, diagnoses=list(diagnoses)), id=id)


def test_grades_have_a_column_for_each_part_and_no_false_zero(build):
    error, graded = rows_of([build.result(id="bob", status="error", message="Boom"), build.varied()])
    assert graded == {
        "id": "ada", "status": "graded", "score": "24", "max_score": "36",
        "tokenize": "9", "counts": "10", "stem": "0", "chinese": "5", "writeup": "",
        "members": "Ada Lovelace; 陳大文", "note": "writeup not marked yet",
        "tokenize: F1 (hidden test)": "0.123", "counts: F1": "0.9",
    }  # fmt: skip
    assert list(graded)[:5] == ["id", "status", "score", "max_score", "tokenize"]
    assert {key: cell for key, cell in error.items() if cell} == {"id": "bob", "status": "error", "note": "Boom"}


def test_a_formula_stays_text_and_a_negative_number_a_number(build):
    [row] = rows_of([build.result(build.part("p", [build.test("t", measures=[Measure("slope", -1.5)])]), id="=1+1")])
    assert (row["id"], row["p: slope"]) == ("'=1+1", "-1.5")


def test_a_test_that_nearly_everyone_fails_is_named(build):
    results = [answering(build, f"s{n}", [str(n)]) for n in range(9)] + [answering(build, "ada", ["a"])]
    assert Overview(results).lessons() == ["Nearly everyone fails “hard” in tokenize: 9 of 10 who tried."]


def test_work_not_attempted_teaches_nothing_about_a_test(build):
    stub = build.part("stem", [build.test("t", Failure(Kind.NOT_ATTEMPTED))])
    assert Overview(build.result(stub, id=str(n)) for n in range(20)).lessons() == []


def test_only_undiagnosed_submissions_with_the_same_answers_form_a_group(build):
    known, unknown = [Diagnosis("slip", "A slip.")], [Diagnosis(None, "No known mistake.")]
    work = [("a", ["x"], unknown), ("b", ["x"], []), ("c", ["y"], []), ("d", ["x"], known)]
    overview = Overview(answering(build, *each) for each in work)
    assert overview.lessons() == ["2 submissions fail tokenize in the same undiagnosed way: a, b."]


def test_the_class_page_says_who_needs_a_person_and_who_failed_what(build):
    results = [build.varied(), build.result(id="bob", status="rejected", message="The zip is empty.")]
    main = BeautifulSoup(render_class_page("HW1", Overview(iter(results)), [("cy", "Nothing handed in")]), "lxml").main
    needs = [" ".join(finding.get_text(" ").split()) for finding in main.select("#attention .finding")]
    assert needs == [
        "1 Rejected: The zip is empty. bob",
        "• Nothing handed in cy",
        "1 writeup: not marked yet ada",
    ]
    assert "splits the currency sign" in main.find(id="teach").text
    assert "Failed by ada." in main.find(id="tests").text
    assert [link["href"] for link in main.select("#roster a")][:2] == [
        "submissions/ada.html",
        "../feedback/ada/report.html",
    ]


def test_a_class_with_no_grades_still_has_a_page(build):
    assert "0 submissions" in render_class_page("HW1", Overview([]))
    assert "1 submission, 0 graded" in render_class_page("HW1", Overview([build.result(status="error")]))


def test_the_class_page_grows_in_step_with_the_class(build):
    small, large = (
        len(render_class_page("HW1", Overview(build.varied(f"{n:04}") for n in range(size)))) for size in (60, 240)
    )
    assert large < 4 * small


def crashing(build, id, message, source):
    failure = Failure(Kind.CRASHED, message, traceback=f"hw1.py, line {len(source)}, in tokenize\n    {source}")
    return build.result(build.part("tokenize", [build.test("empty text", failure)]), id=id)


def test_crashes_are_grouped_by_exception_whatever_the_line(build):
    overview = Overview(
        [
            crashing(build, "a", "IndexError: list index out of range", "last = tokens[-1]"),
            crashing(build, "b", "IndexError: string index out of range", "if text[0] == ' ':"),
            crashing(build, "c", "KeyError: -1", "last = tokens[-1]"),
        ]
    )
    [group] = overview.undiagnosed_groups()
    assert (overview.names(group.rows), group.label) == (["a", "b"], "IndexError in empty text")


def test_a_syntax_error_that_students_share_is_named(build):
    notes = [Note(f"Syntax error: unterminated string literal (detected at line {n}).", "", "x = '") for n in range(10)]
    notes += [Note("Syntax error: expected ':'.")]
    overview = Overview(build.result(id=str(n), notes=[note, note]) for n, note in enumerate(notes))
    teach = BeautifulSoup(render_class_page("HW1", overview), "lxml").find(id="teach")
    assert [count.text for count in teach.select(".count")] == ["10"]
    assert "unterminated string" in teach.text and "10 submissions have one syntax error" in overview.lessons()[0]


def test_the_class_page_shows_the_grade_that_the_student_gets(build):
    overridden = replace(build.varied(), final=Final(74.5, 100, "set by staff", students=["Lovelace, Ada"]))
    page = BeautifulSoup(render_class_page("HW1", Overview([overridden])), "lxml")
    assert [cell.text for cell in page.select("#roster tbody tr > *")][:3] == [
        "ada Lovelace, Ada",
        "set by staff",
        "74.5",
    ]
    assert "not marked" not in page.text and page.select_one(".distribution dd").text == "74.5"
