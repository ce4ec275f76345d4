"""The handout's six rules, on examples that the seed disguises and on segmenter.yaml, and F1 on the gold."""

import boundaries
import pytest
from gradescope_utils.autograder_utils.decorators import weight

from assignments.hw2.keys.disguises import filled
from grader.suite import UserError, disguised, metric, prepared, topics

GOLD = prepared("gold")

if not GOLD:
    raise UserError("The fixture that assignment.yaml names as `gold` has no .txt or .conllu(.gz) file in hidden/.")


def texts(topic, *templates):
    return disguised(topic, templates, lambda template, rng: {"text": filled(template, rng)})


COMMON = [
    texts("plain sentences", "The {a} was closed. We walked home. {A} kept the {b}."),
    texts(
        "questions and exclamations",
        "Have you seen the {a}? The {b}s are back! {A} is there",
        "You sold the {a}?! Nobody told me!! That hurts.",
    ),
    texts("an unfinished end", "The {a} was shut. {A} walked home"),
]
RARE = [
    texts(
        "numbers",
        "{A} ran {m}.75 miles today. Her pace fell by .0{n}% overall.",
        "The {a} opened in 19{m}. The toll is now $2.{n}. Drivers complain.",
    ),
    texts(
        "titles, and words that end like them",
        "Mr. {A} met Mrs. {B} at noon. Ms. {C} came later.",
        "We wrote to Prof. {A} twice. Then Dr. {B} replied.",
        "We have two problems. The {a}s are made of zinc. The {b} is lost. Nobody cares.",
        "{A} tuned the piano. We booked the rooms. They were clean.",
    ),
    texts(
        "quotations",
        '{A} said, "The {a} is open." We went inside.',
        'The {a} was dark. "Is anyone home?" Nothing stirred.',
        '"Look out!" cried {A}. The {a} was burning.',
        '"Are you hurt?" he whispered. {A} shook the {a}.',
        '"The {a} has gone."  We sat down to wait.',
    ),
    texts(
        "initials and firms",
        "The poem is by {X}. {Y}. {A} himself. We found it with Mary {X}. {B} yesterday.",
        "{A} Inc. makes {a}s. They sell well.",
    ),
]


@weight(6)
@pytest.mark.parametrize("topic", COMMON)
def test_common(student, topic):
    topic.check(student)


@pytest.mark.parametrize("topic", [*RARE, *topics()])
def test_topic(student, topic):
    topic.check(student)


@metric("Sentence F1, hidden", **GOLD["scale"], weight=20)
def test_f1(student):
    """F1 on the hidden paragraphs"""
    return boundaries.measure(student, GOLD)
