import pytest

from grader.suite import cases


@pytest.mark.parametrize("case", cases())
def test_example(student, case):
    case.check(student)
