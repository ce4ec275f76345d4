import boundaries
import pytest
from gradescope_utils.autograder_utils.decorators import leaderboard, partial_credit

from grader.errors import UserError
from grader.suite import prepared, topics

GOLD = prepared("gold")
WEIGHT = 16

if not GOLD:
    raise UserError("The fixture that assignment.yaml names as `gold` has no .txt or .conllu(.gz) file in hidden/.")


@pytest.mark.parametrize("topic", topics())
def test_topic(student, topic):
    topic.check(student)


@partial_credit(WEIGHT)
@leaderboard("Sentence F1, hidden")
def test_f1(student, set_score=None, set_leaderboard_value=None):
    """F1 on the hidden paragraphs"""
    boundaries.score(student, GOLD, lambda share: set_score(WEIGHT * share), set_leaderboard_value)
