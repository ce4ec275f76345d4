import math
from collections import Counter
from itertools import product
from random import Random

import pytest
from nltk import lm

from benchmarks.ngrams import nltk_model, nltk_ngrams
from reference.ngrams import END, AddK, Interpolated, KneserNey, MaximumLikelihood, build_vocabulary

SAM = [line.split() for line in ["I am Sam", "Sam I am", "I do not like green eggs and ham"]]


def random_text(rng, sentences):
    return [rng.choices("abcdefg", [9, 7, 5, 3, 2, 1, 1], k=rng.randrange(7)) for _ in range(sentences)]


def test_the_textbooks_bigrams():
    model = MaximumLikelihood(SAM, 2, build_vocabulary(SAM))
    assert model.probability("I") == 2 / 3
    assert model.probability("am", ["Sam", "I"]) == 2 / 3
    assert model.probability(END, ["Sam"]) == 1 / 2
    assert model.perplexity([["I", "am"]]) == pytest.approx((2 / 3 * 2 / 3 * 1 / 2) ** (-1 / 3))
    assert model.perplexity([["ham"]]) == math.inf


def test_an_unseen_context_hands_its_weight_down():
    model = Interpolated(SAM, 3, build_vocabulary(SAM), [0.2, 0.3, 0.5])
    assert model.probability("am", ["ham", "I"]) == pytest.approx(0.2 * 2 / 17 + 0.8 * 2 / 3)


@pytest.mark.parametrize("n", [1, 2, 3, 4])
def test_smoothed_probabilities_sum_to_one(n):
    data = random_text(Random(n), 12), n, {*"abcde", "never seen"}
    for model in AddK(*data, k=0.3), Interpolated(*data, [1 / n] * n), KneserNey(*data):
        for context in [(), *product("abg", repeat=1), *product("abg", repeat=3)]:
            assert sum(model.probability(word, context) for word in model.vocabulary) == pytest.approx(1)


@pytest.mark.parametrize(
    ("ours", "theirs", "settings", "orders"),
    [
        (MaximumLikelihood, lm.MLE, {}, [1, 2, 3]),
        (AddK, lm.Lidstone, {"gamma": 0.4}, [1, 2, 3]),
        (KneserNey, lm.KneserNeyInterpolated, {"discount": 0.6}, [2, 3, 4]),
    ],
)
def test_it_agrees_with_nltk(ours, theirs, settings, orders):
    for n in orders:
        train, test = random_text(Random(n), 60), random_text(Random(-n), 20)
        data = train, n, build_vocabulary(["abcde"])
        model, peer = ours(*data, *settings.values()), nltk_model(theirs, *data, **settings)
        found = [model.probability(word, words[:at]) for words in test for at, word in enumerate([*words, END])]
        assert found == pytest.approx([peer.score(each[-1], each[:-1]) for each in nltk_ngrams(test, *data[1:])])
        assert model.perplexity(train) == pytest.approx(peer.perplexity(nltk_ngrams(*data)))


def test_samples_follow_the_model():
    model, rng = MaximumLikelihood(SAM, 3, build_vocabulary(SAM)), Random(0)
    drawn = Counter(" ".join(model.sample(rng, max_words=3)) for _ in range(1200))
    assert drawn == pytest.approx({"I am Sam": 200, "I am": 200, "Sam I am": 400, "I do not": 400}, abs=60)
