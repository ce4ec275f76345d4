import pytest

from grader.suite import generated


def random_words(rng):
    return {name: "".join(rng.choices("abc", k=rng.randint(0, 8))) for name in "ab"}


@pytest.mark.parametrize("topic", [generated("random words", random_words, count=40)])
def test_topic(student, topic):
    topic.check(student)
