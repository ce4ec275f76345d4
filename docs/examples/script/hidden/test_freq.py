import pytest

from grader.suite import generated


def random_text(rng):
    words = rng.choices(["rose", "Rose", "is", "a", "café"], k=12)
    return {"stdin": "".join(word + rng.choice(" \n") for word in words), "args": rng.choice([[], ["3"]])}


@pytest.mark.parametrize("topic", [generated("longer texts", random_text, count=10)])
def test_topic(student, topic):
    topic.check(student)
