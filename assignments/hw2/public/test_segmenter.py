import boundaries
import pytest
from gradescope_utils.autograder_utils.decorators import leaderboard, partial_credit

from grader.suite import cases, prepared

GOLD = prepared("gold")
WEIGHT = 24


@pytest.mark.parametrize("case", cases())
def test_example(student, case):
    case.check(student)


if GOLD:  # a treebank may be all hidden

    @partial_credit(WEIGHT)
    @leaderboard("Sentence F1, public")
    def test_f1(student, set_score=None, set_leaderboard_value=None):
        """F1 on the public paragraphs"""
        boundaries.score(student, GOLD, lambda share: set_score(WEIGHT * share), set_leaderboard_value)
