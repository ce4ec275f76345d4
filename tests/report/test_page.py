import math
import random
import re
from dataclasses import replace

import pytest
from bs4 import BeautifulSoup

from grader.report.difference import align, describe
from grader.report.page import render_report
from grader.report.staff import render_staff_view
from grader.report.templating import environment
from grader.report.terminal import render_text
from grader.report.wording import MEANINGS
from grader.result import Diagnosis, Failure, Kind, PartResult, Plot, Series, Shown
from grader.submission import Submission
from grader.suite.values import shown


def page(result, **options):
    return BeautifulSoup(render_report(result, **options), "html.parser").main


def words_of_page(result, **options):
    return " ".join(page(result, **options).text.split())


def words_of_terminal(result, **options):
    return render_text(result, **options).plain


views = pytest.mark.parametrize("view", [words_of_page, words_of_terminal])


def test_the_page_leads_with_the_score_and_the_first_thing_to_fix(build):
    text = words_of_page(build.varied())
    assert text.index("24 / 36") < text.index("splits the currency sign") < text.index("9 / 16")


def test_work_begun_is_to_be_fixed_before_work_not_begun_and_before_extra_credit(build):
    stub = build.part("stem", [build.test("a", Failure(Kind.NOT_ATTEMPTED), 50)])
    bonus = build.part("bonus", [build.test("a", Failure(Kind.WRONG), 30)], extra_credit=True)
    begun = build.part("web", [build.hidden("scripts", passed=False)])
    advice = page(build.result(stub, bonus, begun)).find(id="first").text
    assert "Web" in advice and "scripts" in advice


@views
def test_a_diagnosis_comes_with_its_hint_and_example(build, view):
    text = view(build.varied())
    for expected in ("gets to see the $ first", "tokenize('$4.30')", "['$', '4.30']", "A price is one token."):
        assert expected in text


@pytest.mark.parametrize("view", [render_report, words_of_terminal])
def test_a_hidden_test_shows_its_topic_and_points_and_no_data(build, view):
    text = view(build.varied())
    assert "money" in text and "0 / 4" in text
    assert build.SECRET not in text


def test_a_failure_that_is_never_shown_is_not_called_a_pass(build):
    result = build.result(build.part("web", [build.test("quiet", Failure(Kind.WRONG), visibility="hidden")]))
    text = words_of_page(result)
    assert "quiet" not in text and "passes" not in text and "0 / 1" in text


@views
@pytest.mark.parametrize("kind", Kind)
def test_each_kind_of_failure_has_its_own_message(build, view, kind):
    text = view(build.result(build.part("stem", [build.test("a", Failure(kind))])))
    assert [other for other in Kind if MEANINGS[other] in text] == [kind]


@views
@pytest.mark.parametrize("kind", [Kind.NOT_ATTEMPTED, Kind.NOT_FOUND, Kind.CRASHED])
def test_identical_failures_collapse(build, view, kind):
    tests = [build.test(f"case {n}", Failure(kind, "It said so.", f"stem({n})")) for n in range(40)]
    assert 1 <= view(build.result(build.part("stem", tests))).count("It said so.") <= 2  # once more as the first to fix


@views
def test_a_part_not_attempted_lists_no_hidden_topics(build, view):
    tests = [build.test(f"topic {n}", Failure(Kind.NOT_ATTEMPTED), hidden=True) for n in range(9)]
    text = view(build.result(build.part("stem", tests)))
    assert MEANINGS[Kind.NOT_ATTEMPTED] in text and "topic" not in text


@views
def test_why_a_function_was_not_found_is_told_even_if_another_part_comes_first(build, view):
    wrong = build.part("web", [build.test("a", Failure(Kind.WRONG))])
    missing = build.part("stem", [build.test("a", Failure(Kind.NOT_FOUND, "Did you mean stemm?"))])
    assert "Did you mean stemm?" in view(build.result(wrong, missing))


@views
def test_a_diagnosis_is_shown_even_if_the_part_looks_unwritten(build, view):
    diagnoses = [Diagnosis("prints", "It prints its answer.", example=Failure(Kind.NOT_ATTEMPTED, input="stem('x')"))]
    part = build.part("stem", [build.test("a", Failure(Kind.NOT_ATTEMPTED))], diagnoses=diagnoses)
    assert "stem('x')" in view(build.result(part))


@views
def test_written_work_is_unmarked_or_has_its_mark_and_comment(build, view):
    unmarked = PartResult("writeup", "Essay", None, 20, written=True)
    assert "not marked yet" in view(build.result(unmarked))
    text = view(build.result(replace(unmarked, score=17.5, comment="Well argued.")))
    assert "17.5 / 20" in text and "Well argued." in text and "not marked" not in text


@views
def test_an_error_is_not_a_zero_and_keeps_its_cause_for_staff(build, view):
    text = view(replace(build.varied(), status="error", message=build.SECRET))
    assert "not your fault" in text
    assert build.SECRET not in text and not re.search(r"\d / \d", text)


@views
def test_a_rejection_gives_its_reason(build, view):
    assert "The zip is empty." in view(build.result(status="rejected", message="The zip is empty."))


@views
def test_a_local_check_says_that_hidden_tests_remain(build, view):
    assert "Hidden tests remain" in view(build.varied(), public_only=True)
    assert "Hidden tests remain" not in view(build.varied())


@pytest.mark.parametrize("view", [render_report, words_of_terminal])
def test_control_codes_and_lone_surrogates_become_text(build, view):
    text = view(build.saying("\x1b[2J\x00\ud800\u202e[red]"))
    assert not re.search("[\x1b\x00\ud800\u202e]", text)
    assert "\\x1b[2J" in text and "[red]" in text


def test_chips_mark_the_first_difference_and_show_invisible_characters(build):
    failure = build.wrong("", ["a", "b c", "d"], ["a", "b\u200bc\n", "d"])
    first = page(build.result(build.part("p", [build.test("t", failure)]))).select_one(".column.first")
    assert [chip.text for chip in first.select(".chip")] == ["b␣c", "bZWSPc↵"]


def test_the_first_difference_of_two_texts_is_marked(build):
    failure = Failure(Kind.WRONG, expected=Shown("'relate'"), got=Shown("'relat '"))
    marks = page(build.result(build.part("p", [build.test("t", failure)]))).select("mark")
    assert [mark.text for mark in marks] == ["e", "␣"]


def test_a_pair_as_a_list_does_not_differ_from_the_pair_as_a_tuple():
    expected, got = (
        Shown(repr(pairs), [repr(pair) for pair in pairs])
        for pairs in ([["e", "r"], ["n", "e"]], [("e", "r"), ("e", "w")])
    )
    assert [column.differs for column in align(expected, got)] == [False, True]
    assert "item 2" in describe(Failure(Kind.WRONG, expected=expected, got=got))


def test_a_syntax_error_is_the_first_thing_to_fix(build):
    broken = build.part("web", [build.test("a", Failure(Kind.NOT_FOUND, "Syntax error.", traceback="def f()"))])
    assert "Syntax error." in page(build.result(*build.varied().parts, broken)).find(id="first").text


def test_characters_that_look_alike_are_named(build):
    assert "U+2019 RIGHT SINGLE QUOTATION MARK" in describe(build.wrong("", ["n't"], ["n’t"]))


def test_aligning_loses_and_invents_nothing(build):
    rng = random.Random(1)
    for _ in range(300):
        expected, got = (rng.choices(["a", "bb", "", "a long token"], k=rng.randrange(7)) for _ in range(2))
        columns = align(build.shown(expected), build.shown(got))
        assert sum(column.first for column in columns) == (expected != got)
        if columns:
            assert [item for column in columns for item in column.expected] == expected
            assert [item for column in columns for item in column.got] == got


def test_a_difference_far_into_a_long_list_is_shown_in_its_context(build):
    expected = [str(n) for n in range(50_000)]
    columns = align(build.shown(expected), build.shown(expected[:30_000] + expected[30_001:]))
    assert [list(column.expected) for column in columns if column.differs] == [["30000"]]
    assert len(columns) < 30


def test_a_plot_of_any_numbers_stays_within_its_frame(build):
    rng = random.Random(2)
    odd = [math.nan, math.inf, -math.inf, 0, -1, 1, 2.5, 5e-324, 1e-299, 9e299, -9e299, 1.7e308, 10**400, 10**17, 1e17]
    for _ in range(300):
        points = [(rng.choice(odd), rng.choice(odd)) for _ in range(rng.randrange(5))]
        plot = Plot("t", "x", "y", [Series("s", points, line=rng.random() < 0.5)], log_log=rng.random() < 0.5)
        svg = page(build.result(build.part("p", [build.test("t", exhibits=[plot])]))).select_one("svg.plot")
        assert not re.search(r"\b(nan|inf)\b", str(svg))
        for x, y in re.findall(r"[ML](-?\d+) (-?\d+)", svg.select_one(".trace")["d"]):
            assert 0 <= int(x) <= 440 and 0 <= int(y) <= 280


def test_a_power_law_is_a_straight_line_and_bad_points_are_counted(build):
    plot = Plot("Zipf", "rank", "count", [Series("s", [(1, 100), (10, 10), (100, 1), (0, 5)], line=True)])
    main = page(build.result(build.part("p", [build.test("t", exhibits=[plot])])))
    x1, y1, x2, y2, x3, y3 = map(int, re.findall(r"\d+", main.select_one(".plot .trace")["d"]))
    assert x1 < x3 and y1 < y3
    assert (x2, y2) == pytest.approx(((x1 + x3) / 2, (y1 + y3) / 2), abs=1)
    assert "Left out: 1 point " in main.text


def test_staff_see_hidden_cases_and_numbered_code(build):
    files = {"hw1.py": b"\xef\xbb\xbfx = 1\r\n\r\ny = x < 2\r\n", "model.bin": b"\x00" * 9}
    html = render_staff_view(build.varied("a b#1"), Submission("a b#1", files, {"writeup": "My essay."}))
    main = BeautifulSoup(html, "lxml").main
    assert [line.text for line in main.select(".listing li")] == ["x = 1", "", "y = x < 2"]
    assert build.SECRET in main.text and "My essay." in main.text and "model.bin (9 bytes" in main.text
    assert "../../feedback/a%20b%231/report.html" in html


def test_staff_see_the_cause_of_an_error(build):
    assert "KeyError: gold" in render_staff_view(
        build.result(status="error", message="KeyError: gold"), Submission("a")
    )


def test_another_package_can_build_on_the_templates(tmp_path, monkeypatch):
    templates = tmp_path / "lecture_pages" / "templates"
    templates.mkdir(parents=True)
    (templates.parent / "__init__.py").touch()
    (templates / "talk.html").write_text(
        '{% extends "base.html" %}{% import "values.html" as values %}'
        "{% block body %}{{ values.chips(tokens) }}{% endblock %}"
    )
    monkeypatch.syspath_prepend(tmp_path)
    html = environment("lecture_pages").get_template("talk.html").render(tokens=["<b>"])
    assert '<span class="chip">&lt;b&gt;</span>' in html and "Content-Security-Policy" in html


def test_numbers_are_compared_in_place_and_without_float_noise():
    columns = align(shown([1.0, 1.0, -1.0]), shown((0.0, 1.0, -0.9999999999)))
    assert [(*column.expected, *column.got, column.differs) for column in columns] == [
        ("1", "0", True),
        ("1", "1", False),
        ("-1", "-1", False),
    ]
