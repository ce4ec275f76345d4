"""The cases of web.yaml, and whole pages."""

import pytest

from grader.suite import prepared, same, topics


@pytest.mark.parametrize("topic", topics())
def test_topic(student, topic):
    topic.check(student)


@pytest.mark.parametrize("pages", [prepared("pages")])
def test_whole_pages(student, pages):
    """whole pages"""
    for page in pages:
        vocabulary = student.page_vocabulary(page["html"])
        assert isinstance(vocabulary, list | tuple) and all(isinstance(word, str) for word in vocabulary)
        assert same(vocabulary, sorted(set(vocabulary))), "The types are not sorted, or not distinct."
        assert not set(page["plain"]) - set(vocabulary), "A word of the page is missing."
        assert all(word in page["text"] for word in vocabulary), "Something is not from the page's text."


def test_punctuation(student):
    """punctuation next to words"""
    text = "apples, pears, plums! which first?"
    vocabulary = student.page_vocabulary(f"<p>{text}</p>")
    # A tokenizer that cuts only at spaces has been charged in its own part.
    if not (same(vocabulary, sorted(text.split())) and same(student.tokenize(text), text.split())):
        assert same(vocabulary, ["apples", "first", "pears", "plums", "which"])
