"""The cases of chinese.yaml, and a long text."""

import pytest

from grader.suite import Wrong, cases, same


@pytest.mark.parametrize("case", cases())
def test_example(student, case):
    case.check(student)


def test_long_text(student):
    """a long text"""
    words = ["大学", "生活", *"好" * 36] * 30
    got = student.segment_chinese("".join(words), {"大学": 40, "学生": 2, "生活": 30, "大": 5, "好": 1, "的": 900})
    if not same(got, words):
        raise Wrong("On 1,200 characters the best path was not found. Has a product of probabilities rounded to 0.0?")
