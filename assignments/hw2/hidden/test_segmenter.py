import boundaries
import pytest

from grader.suite import UserError, metric, prepared, topics

GOLD = prepared("gold")

if not GOLD:
    raise UserError("The fixture that assignment.yaml names as `gold` has no .txt or .conllu(.gz) file in hidden/.")


@pytest.mark.parametrize("topic", topics())
def test_topic(student, topic):
    topic.check(student)


@metric("Sentence F1, hidden", **GOLD["scale"], weight=16)
def test_f1(student):
    """F1 on the hidden paragraphs"""
    return boundaries.measure(student, GOLD)
