import pytest
from draws import check_draws
from gradescope_utils.autograder_utils.decorators import weight

from grader.suite import cases

TEXT = [line.split() for line in ["I like tea", "I like tea", "I like tea", "we like ham", "I run"]]


@pytest.mark.parametrize("case", cases())
def test_example(student, case):
    case.check(student)


@weight(3)
@pytest.mark.parametrize("n", [2, 3])
def test_distribution(student, n):
    """Each sentence comes as often as it should"""
    check_draws(n, TEXT)
