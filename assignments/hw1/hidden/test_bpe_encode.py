"""Examples that the seed disguises, weighted by how common they are in real text, and the cases of bpe_encode.yaml."""

import pytest
from gradescope_utils.autograder_utils.decorators import weight

from assignments.hw1.keys.bpe_encode import encode_bpe
from assignments.hw1.keys.disguises import other_letters
from assignments.hw1.keys.merging import encoding
from grader.suite import disguised, same, topics

# As learned from a text: each word has a use for only a few, and the first and last are rare.
LEARNED = "p p, e _, t h, t _, i n, s _, e r, a n, th e_, in g, r e, a t_, ing _, er _, s t, an t_, h h"


def respelled(example, rng):
    word, merges = example
    respell = other_letters(example, rng)
    return encoding(respell(word), respell(merges))


def words(topic, *examples):
    return disguised(topic, examples, respelled)


def in_text(topic, text, merges=LEARNED):
    return words(topic, *((word, merges) for word in text.split()))


def whatever_the_end(got, word, merges):
    right = encode_bpe(word, merges)[:3]
    return None if isinstance(got, list | tuple) and same(got[:3], right) else f"It should start with {right}."


COMMON = [
    in_text("one merge among many", "pie peas"),
    in_text("merges that build on merges", "the rings"),
]
FREQUENT = [
    in_text("the end of a word", "pit pant bin"),
    in_text("longer words", "gathers staring"),
    in_text("capitals", "Pine Rests"),
    words(
        "the order of the merges",
        ("thens", "x x, s _, h e, t h, e n, y y"),
        ("rains", "x x, s _, i n, r a, a i, ra i, y y"),
    ),
    words("only whole symbols merge", ("chat", "x x, t _, c h, h a, y y"), ("pink", "x x, k _, i n, p i, y y")),
    in_text("punctuation", "rests, pane. (hat)", f"e ., ( h, {LEARNED}"),
]
OCCASIONAL = [
    words("a word that no merge touches", ("fig", "t h, e _, th e_")),
    disguised(
        "merging, however the word ends", [("thinkers", "i n, t h, th in, e r")], respelled, verify=whatever_the_end
    ),
    words("every occurrence", ("bananas", "x x, a n, y y"), ("couscous", "x x, o u, c ou, cou s, y y")),
]
RARE = [
    words("every merge of the list", ("string", "s t, i n, st r, in g, str ing"), ("o", "o _")),
    words("competing merges", ("stop", "o p, t o, s t, s to, sto p"), ("walks", "l k, a lk, w alk")),
    words("runs of one letter", ("brrr", "r r"), ("nooooo", "o o, oo oo")),
]


@weight(8)
@pytest.mark.parametrize("topic", COMMON)
def test_common(student, topic):
    topic.check(student)


@weight(4)
@pytest.mark.parametrize("topic", FREQUENT)
def test_frequent(student, topic):
    topic.check(student)


@weight(2)
@pytest.mark.parametrize("topic", OCCASIONAL)
def test_occasional(student, topic):
    topic.check(student)


@pytest.mark.parametrize("topic", [*RARE, *topics()])
def test_topic(student, topic):
    topic.check(student)
