import boundaries
import pytest

from grader.suite import cases, metric, prepared

GOLD = prepared("gold")


@pytest.mark.parametrize("case", cases())
def test_example(student, case):
    case.check(student)


if GOLD:  # a treebank may be all hidden

    @metric("Sentence F1, public", **GOLD["scale"], weight=24, hint="Look for a kind of error.")
    def test_f1(student):
        """F1 on the public paragraphs"""
        return boundaries.measure(student, GOLD)
