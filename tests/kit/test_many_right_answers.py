"""A kit under a key whose `verify` accepts more than its `solve` gives."""

import pytest

from tests.kit.tiny_course import SUITE

KEY = """
    from grader.suite import Key, any_of

    def longest(words: list[str]) -> str:
        return {choice}

    def is_best(got, words):
        return got in words and len(got) == len(longest(words))

    def verify(got, words):
        if {wrong}:
            return "A longer word is there."

    KEY = Key(longest, verify=verify)
"""
FIRST = "max(words, key=len)"
TOO_SHORT = "got not in words or len(got) < len(longest(words))"
LAST = "def longest(words):\n    return max(words[::-1], key=len)\n"
SHORTEST = "def longest(words):\n    return min(words, key=len)\n"


@pytest.fixture
def course_with(tmp_path, write_files):
    def make(choice, wrong):
        files = {
            "assignment.yaml": "title: T\nfile: hw.py\nparts: {longest: {points: 2, functions: [longest]}}",
            "handout.md": "# T",
            "starter/hw.py": "def longest(words):\n    raise NotImplementedError\n",
            "model/hw.py": f"def longest(words):\n    return {FIRST}\n",
            "variants/last.py": LAST,
            "keys/longest.py": KEY.format(choice=choice, wrong=wrong),
            "public/longest.yaml": "- {input: {words: [ab, cd, e, fg]}}",
            "hidden/longest.yaml": "- {topic: more, input: {words: [x, yy, zz]}}",
            "public/test_longest.py": SUITE,
            "hidden/test_longest.py": SUITE,
        }
        files = {f"assignments/hw/{name}": content for name, content in files.items()}
        return write_files(tmp_path, {"course.yaml": "seed: s", "last.py": LAST, "shortest.py": SHORTEST, **files})

    return make


def test_the_kit_verifies_and_holds_no_solution(course_with, grader):
    course = course_with(FIRST, TOO_SHORT)
    grader("kit", "hw", "-o", "kit", cwd=course)
    assert b"key=len" not in (course / "kit/answers.msgpack").read_bytes()
    grader("check", "../last.py", cwd=course / "kit")
    assert "A longer word is there." in grader("check", "../shortest.py", cwd=course / "kit", status=1).output


def test_where_verify_cannot_travel_right_answers_pass_and_everyone_is_told(course_with, grader):
    course = course_with(FIRST, "not is_best(got, words)")
    assert "passes the answer to is_best" in grader("kit", "hw", "-o", "kit", cwd=course).output
    assert "Grading checks your answers in full" in grader("check", "../last.py", cwd=course / "kit").output


def test_validate_finds_a_variant_that_a_keys_own_list_leaves_out(course_with, grader):
    course = course_with("any_of(sorted(words, key=len, reverse=True)[:2])", TOO_SHORT)
    assert "In the kit, variants/last.py fails" in grader("validate", "hw", cwd=course, status=1).output
