import numpy as np
import pytest

from grader.suite import generated


def random_hmm(rng):
    def rows(count, width):
        return np.random.default_rng(rng.getrandbits(32)).dirichlet([1] * width, count)

    words = rng.choices(range(5), k=rng.randint(1, 6))
    return {"start": rows(1, 3)[0], "transitions": rows(3, 3), "emissions": rows(3, 5), "words": words}


@pytest.mark.parametrize("topic", [generated(name, random_hmm, function=name) for name in ("forward", "viterbi")])
def test_topic(student, topic):
    topic.check(student)
