import random

import pytest
from nltk.stem import PorterStemmer

from reference.lexicon import wordnet
from reference.porter import measure, stem, stem_steps


@pytest.mark.parametrize(("word", "m"), [("", 0), ("tree", 0), ("by", 0), ("trouble", 1), ("ivy", 1), ("orrery", 2)])
def test_measure(word, m):
    assert measure(word) == m


@pytest.mark.parametrize(
    ("word", "after_step_2", "whole"),
    [
        ("relational", "relate", "relat"),
        ("Motoring", "motor", "motor"),
        ("grasses", "grass", "grass"),
        ("feed", "feed", "feed"),
        ("agreement", "agreement", "agreement"),
        ("hopping", "hop", "hop"),
        ("hoping", "hope", "hope"),
        ("adoption", "adoption", "adopt"),
        ("analogy", "analogi", "analogi"),
        ("is", "i", "i"),
        ("s", "", ""),
        ("", "", ""),
    ],
)
def test_examples(word, after_step_2, whole):
    steps = stem_steps(word)
    assert (steps["2"], steps["5b"], stem(word)) == (after_step_2, whole, whole)


def test_agrees_with_nltk_on_words_with_any_ending():
    rng = random.Random(1)
    lemmas = sorted({lemma for lemma, _ in wordnet().counts})
    theirs = PorterStemmer(mode="ORIGINAL_ALGORITHM").stem
    for lemma in rng.sample(lemmas, 10_000):
        word = lemma + rng.choice(["", "", "s", "ed", "ing", "ly", "ness", "yed"])
        assert stem(word) == theirs(word), word


def test_long_run_of_y():
    assert stem("y" * 50_000) == "y" * 49_999 + "i"
