import pytest

from assignments.hw3.keys.language_model import asking
from assignments.hw3.keys.texts import KNOWN, random_text
from grader.suite import generated, topics


def question(method, orders, unknown=False, seen=True):
    """About a place in the training text or, if it is not to be `seen`, in another text."""

    def make(rng):
        n, training = rng.choice(orders), random_text(rng, 8, unknown)
        sentence = rng.choice(training if seen else random_text(rng, 1, unknown))
        place = rng.randint(0, len(sentence))
        shares = rng.sample(range(1, 10), n)
        settings = {
            "mle": {},
            "add_k": {"k": rng.choice([0.01, 0.5, 1, 3])},
            "interpolated": {"weights": [share / sum(shares) for share in shares]},
        }
        word = [*sentence, "</s>"][place]
        return asking(n, training, method, KNOWN, word=word, context=sentence[:place], **settings[method])

    return make


GENERATED = [
    generated("mle: unigrams", question("mle", [1]), count=8),
    generated("mle: bigrams", question("mle", [2])),
    generated("mle: longer n-grams", question("mle", [3, 4])),
    generated("mle: unknown words", question("mle", [2, 3], unknown=True)),
    generated("add-k: n-grams that were seen", question("add_k", [2, 3]), count=10),
    generated("add-k: new text", question("add_k", [2, 3, 4], seen=False), count=10),
    generated("add-k: unknown words", question("add_k", [1, 2, 3], unknown=True)),
    generated("interpolation: bigrams", question("interpolated", [2]), count=10),
    generated("interpolation: longer n-grams", question("interpolated", [3, 4]), count=10),
    generated("interpolation: new text", question("interpolated", [3, 4], unknown=True, seen=False)),
]


@pytest.mark.parametrize("topic", [*topics(), *GENERATED])
def test_topic(student, topic):
    topic.check(student)
