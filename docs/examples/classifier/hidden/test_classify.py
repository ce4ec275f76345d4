from reviews import accuracy

from grader.suite import metric, seeded

RNG = seeded("reviews")


@metric("Accuracy, hidden", floor=0.6, target=0.9)
def test_accuracy(student):
    return accuracy(student, RNG)
