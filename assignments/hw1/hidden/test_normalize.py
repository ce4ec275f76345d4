"""Examples that the seed disguises, weighted by how common they are in real text, and the cases of normalize.yaml."""

import pytest
from gradescope_utils.autograder_utils.decorators import weight

from assignments.hw1.keys.disguises import filled
from grader.suite import disguised, topics


def tokens(topic, *templates):
    return disguised(topic, templates, lambda template, rng: {"tokens": filled(template, rng).split()})


COMMON = [
    tokens("a plain sentence", "The {a} saw the {b} , and the {b} saw {C} ."),
    tokens("lower case", "{A} {X}{Y}{Z} {b} Mc{C} {d}"),
]
FREQUENT = [
    tokens("punctuation is dropped", "{a} , {b} ; {c} ? {d} ( {e} ) {f} ."),
    tokens("order and repeats", "{a} sees a {b} and {a} sees a {c} !"),
    tokens("marks side by side", "{A} ? ! ( {b} ) . * & $"),
]
OCCASIONAL = [
    tokens("clitics and hyphens", "{A} 's {b}-{c} is n't here ."),
    tokens("numbers", "{A} {n} {m}.5 ${n} {m}% 04/{n}/31 !"),
]
RARE = [
    tokens("tokens of several marks", "{a} .... {b} :-) {c} -- {d} ?! {e}"),
    tokens("punctuation inside a token", "{X}.{Y}.{Z}. {X}&{Y} 'LL #{A} @{B}"),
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
