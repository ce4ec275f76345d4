"""The cases of chinese.yaml, and texts chosen by the course's seed. Every answer is verified by its probability."""

import pytest

from assignments.hw1.keys.chinese import is_decided, random_call
from grader.suite import fixture_files, generated, topics

FILES = {path.name: path.read_text("utf-8").splitlines() for path in fixture_files("chinese")}
COUNTS = {word: int(count) for word, count in map(str.split, FILES["dictionary.txt"])}
SENTENCES = [line.replace(" ", "") for line in FILES["sentences.txt"]]


def sentences(rng, count):
    """Sentences end to end, with the part of the dictionary that they can use."""
    while True:
        text = "".join(rng.choices(SENTENCES, k=count))
        word_counts = {word: count for word, count in COUNTS.items() if word in text}
        if is_decided(text, word_counts):
            return {"text": text, "word_counts": word_counts}


def long_text(rng):
    """More words than Python allows nested calls."""
    text = "".join(rng.choice(["山水", "水果", "山水果"]) + "".join(rng.choices("云雨风", k=28)) for _ in range(38))
    return {"text": text, "word_counts": {"山": 7, "果": 3, "山水": 20, "水果": 30, "云": 9, "雨": 4}}


GENERATED = [
    generated("overlapping words", lambda rng: random_call(rng, "天地人和", 9), count=15),
    generated("sentences with jieba's counts", lambda rng: sentences(rng, 1), count=15),
    generated("a path too improbable for a float", lambda rng: sentences(rng, 40), count=1),
    generated("a text too long for recursion", long_text, count=1),
]


@pytest.mark.parametrize("topic", [*topics(), *GENERATED])
def test_topic(student, topic):
    topic.check(student)
