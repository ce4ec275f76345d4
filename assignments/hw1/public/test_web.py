"""The cases of web.yaml, and punctuation."""

import pytest

from grader.suite import cases, same


@pytest.mark.parametrize("case", cases())
def test_example(student, case):
    case.check(student)


def test_punctuation(student):
    """punctuation next to words"""
    text = "tea, cake! who pays?"
    vocabulary = student.page_vocabulary(f"<p>{text}</p>")
    # A tokenizer that cuts only at spaces has been charged in its own part.
    if not (same(vocabulary, sorted(text.split())) and same(student.tokenize(text), text.split())):
        assert same(vocabulary, ["cake", "pays", "tea", "who"])
