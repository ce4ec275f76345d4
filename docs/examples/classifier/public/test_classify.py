from random import Random

from reviews import accuracy

from grader.suite import metric


@metric("Accuracy, public", floor=0.6, target=0.9)
def test_accuracy(student):
    return accuracy(student, Random(0))
