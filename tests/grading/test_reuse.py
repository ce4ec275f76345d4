"""The model answer goes first, and a stored result is reused only while all that it rests on is unchanged."""

import os
from pathlib import Path

import pytest

from grader.course import Course
from grader.intake import read_one
from grader.judge import Judge


def test_a_case_that_the_model_fails_stops_the_run(classroom):
    classroom.change({"hidden/double.yaml": "- {input: 3, expected: 7}"})
    classroom.hand_in({"ann": classroom.right})
    assert "double(3): It returned 6, where 7 is right" in classroom.run(status=2).stderr
    assert not (classroom.out / "feedback").exists()


@pytest.mark.parametrize("bug", ["undefined_name", "student.double(1) + 'a'", "__import__('os')._exit(7)"])
def test_a_bug_in_a_suite_stops_the_run(classroom, bug):
    classroom.change({"hidden/test_double.py": f"def test_it(student):\n    {bug}\n"})
    classroom.hand_in({"ann": classroom.right})
    assert "Nothing was graded" in classroom.run(status=2).stderr


def test_a_bug_that_the_model_does_not_reach_is_an_error_and_no_zero(classroom):
    classroom.change({"hidden/test_double.py": "def test_it(student):\n    assert student.double(1) == 2, misspelt\n"})
    results = classroom.grade({"ann": classroom.right_words + "double = abs"}, status=1)
    assert results["ann"]["extra_data"]["status"] == "error"


SOURCES = {
    "beside course.yaml": ("course/allowed.txt", "Path(__file__).parents[3].joinpath('allowed.txt').read_text()"),
    "outside the course": ("elsewhere/allowed.txt", "open(ROOT + '/elsewhere/allowed.txt').read()"),
    "on the import path": ("elsewhere/allowed.py", "__import__('allowed').__doc__"),
    "only looked for": ("elsewhere/new", "'3' * os.path.exists(ROOT + '/elsewhere/new')"),
}


@pytest.mark.parametrize("place", SOURCES)
def test_a_change_to_anything_that_a_suite_reads_is_seen(classroom, place):
    root, (file, reading) = classroom.course.parent, SOURCES[place]
    suite = f"import os\nfrom pathlib import Path\nROOT = {str(root)!r}\n"
    suite += f"def test_it(student):\n    assert str(student.double(1)) in '2' + {reading}\n"
    classroom.change({"hidden/test_double.py": suite})
    classroom.write(root, {"elsewhere/other": ""} if file.endswith("new") else {file: "'2'"})
    classroom.hand_in({"ann": classroom.right_words + "double = lambda n: 3 if n == 1 else 2 * n"})
    options = {"env": os.environ | {"PYTHONPATH": str(root / "elsewhere")}}
    classroom.run(**options)
    assert classroom.scores() == {"ann": 8}
    assert "1 unchanged" in classroom.run(**options).stdout
    classroom.write(root, {file: "'2 3'"})
    classroom.run(**options)
    assert classroom.scores() == {"ann": 10}


def test_a_change_to_another_parts_suite_is_seen_if_it_is_imported(classroom):
    other = "N = {}\ndef test_it(student): assert student.words('a') == ['a']\n"
    suite = "from .test_words import N\ndef test_it(student): assert student.double(N) == 2 * N\n"
    classroom.change({"hidden/test_words.py": other.format(2), "hidden/test_double.py": suite})
    classroom.grade({"ann": classroom.right_words + "def double(n): return 4"})
    before = classroom.scores()["ann"]
    classroom.change({"hidden/test_words.py": other.format(3)})
    classroom.run()
    assert classroom.scores()["ann"] < before


def test_only_the_part_whose_tests_changed_is_run_again(classroom):
    stamps = "import time\ndef words(text): return [str(time.time_ns())]\ndef double(n): return 4\n"

    def words_and_score():
        [result] = classroom.results().values()
        return [test for test in result["tests"] if "words" in test["name"].lower()], result["score"]

    classroom.grade({"ann": stamps})
    first, score = words_and_score()
    classroom.change({"hidden/double.yaml": "- {input: 2}"})
    classroom.run()
    assert first and words_and_score() == (first, score + 2)
    classroom.run("--fresh")
    assert words_and_score()[0] != first


KEEPING = {
    "a list that student code changes": ("DATA = [1]", "student.double(DATA)", "DATA == [1, 1]"),
    "a global": ("n = 0", "global n; n += student.double(1)", "n == 2"),
    "a default": ("def log(item, seen=[]): return seen.append(item) or seen", "", "log(student.double(1)) == [2]"),
    "a counter": ("import itertools; tick = itertools.count()", "student.double(1)", "next(tick) == 0"),
    "a library": ("import math", "vars(math).setdefault('seen', set()).add(student.NAME)", "len(math.seen) == 1"),
}


@pytest.mark.parametrize("state", KEEPING)
def test_a_suites_state_reaches_neither_a_second_run_nor_another_student(classroom, state):
    top, step, check = KEEPING[state]
    suite = f"{top}\ndef test_a(student):\n    {step}\n    assert {check}\n"
    suite += "def test_b(student):\n    assert student.double(2) == 4\n"
    answer = "NAME = {!r}\ndef double(n): return n.append(1) if type(n) is list else {}\n"
    model = "def words(text: str) -> list[str]: return text.split()\n" + answer.format("model", "2 * n")
    classroom.change({"public/test_double.py": "", "hidden/test_double.py": suite, "model/hw.py": model})
    formulas = {"a": "2 * n", "b": "2 * n", "fails-b": "2", "z": "2 * n"}
    classroom.grade({id: classroom.right_words + answer.format(id, each) for id, each in formulas.items()}, "-j1")
    assert classroom.scores() == {"a": 10, "b": 10, "fails-b": 8, "z": 10}


def test_the_first_pass_gives_every_sample_what_a_process_for_each_part_gives():
    assignment = Course.find(Path(__file__).parents[2]).assignment("hw1")
    samples = [path for path in (assignment.folder / "samples").iterdir() if "endless" not in path.name]
    with Judge(assignment, diagnose="never") as judge:
        for submission in (read_one(path, assignment) for path in samples):
            if not submission.rejection:
                plain = [judge.grade_part(name, judge.code_of(submission)) for name in judge.parts]
                assert judge.grade(submission).parts == plain, submission.id


def test_a_case_list_gives_what_its_test_gives_through_pytest():
    assignment = Course.find(Path(__file__).parents[2]).assignment("hw1")
    submission = read_one(assignment.folder / "samples/small-slips.py", assignment)
    with Judge(assignment, diagnose="never") as judge:
        quick = judge.grade(submission)
        for test in judge.tests:
            test.cases = None
        assert judge.grade(submission) == quick
