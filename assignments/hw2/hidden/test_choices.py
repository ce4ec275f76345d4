"""Examples that the seed disguises, weighted by how common they are in real text, and the cases of choices.yaml."""

import pytest
from gradescope_utils.autograder_utils.decorators import weight

from assignments.hw2.keys.disguises import filled
from grader.suite import disguised, topics

SWITCHES = {"L": "lowercase", "C": "split_clitics", "H": "split_hyphens", "P": "keep_punctuation"}
EVERYTHING = "{A} doesn't like {a}s, well-known or not; {B}-{b}'s {n} {c}s? They'd go: it's NASA. Stop!"


def with_words(example, rng):
    template, on = example
    return {"text": filled(template, rng)} | {name: letter in on for letter, name in SWITCHES.items()}


def text(topic, template, settings):
    """A setting is the letters of the switches that are on, or - for none."""
    return disguised(topic, [(template, on) for on in settings.split()], with_words)


COMMON = [
    text("case", "{A} told NASA that the {a} is the {a}", "P LP - L"),
    text("a plain sentence", "Then {A} sold the {a}, and the {b} too.", "P L"),
]
FREQUENT = [
    text("case under the other switches", "The {a} of {A} and the {b} of {B}", "LCHP CH"),
    text("punctuation", "ready? bring these: {a}s, {b}s; nothing else. hurry!", "- P CHP"),
]
OCCASIONAL = [
    text("clitics kept whole", "I'm sure it's a {a} but they don't agree", "P -"),
    text("clitics", "I'm sure they'd say it's a {a} and she'll agree they've won", "CP"),
]
RARE = [
    text("negation", "Couldn't {A}'s {a} see you're busy or doesn't he care", "CP"),
    text("hyphens", "her {a}-in-law has a well-known {A}-{B} {b}", "P HP"),
    text("numbers", "bring {m} {a}s, or {n}", "- P"),
    text(
        "dropping punctuation beside clitics and hyphens", "Sadly, they're {a}-free and cheap, or weren't!", "- C H LCH"
    ),
    text("every combination, with punctuation", EVERYTHING, "P LP CP HP LCP LHP CHP LCHP"),
    text("every combination, without punctuation", EVERYTHING, "- L C H LC LH CH LCH"),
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
