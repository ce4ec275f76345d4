"""Examples that the seed disguises, weighted by how common they are in real text, and the cases of lemmatize.yaml."""

import pytest
from gradescope_utils.autograder_utils.decorators import weight

from assignments.hw1.keys.disguises import onset
from grader.suite import disguised, topics


def made_up(example, rng):
    """Each * becomes the same made-up start of a word."""
    start = onset(rng) + rng.choice("aiou") + onset(rng)
    tokens, lexicon, irregular = (text.replace("*", start).replace("^", start.title()).split() for text in example)
    return {"tokens": tokens, "lexicon": lexicon, "irregular": dict(pair.split(">") for pair in irregular)}


def call(topic, tokens, lexicon, irregular=""):
    return disguised(topic, [(tokens, lexicon, irregular)], made_up)


COMMON = [
    call(
        "irregular forms",
        "^e *as *eese *ate the *ice .",
        "*a *e *oose *eat *ouse",
        "*as>*e *eese>*oose *ate>*eat *ice>*ouse",
    ),
    call("unknown words stay", "^ey *as , with ^ug and *orp", "*e *ey with", "*as>*e"),
    call("words of the lexicon", "^en *ens *ening *eed *as .", "*en *ens *ening *ee *eed *e", "*as>*e"),
]
FREQUENT = [
    call("case", "^oor *oor ^as *as ^oman !", "*oor *e ^oman", "*as>*e"),
    call("plurals", "*ooks and *ables", "*ook *able"),
    call("a plain sentence", "^e *as *ooks , *is *alked .", "*ook *alk *e *a *is *i", "*as>*e"),
    call("irregular forms come first", "*ound *eaves", "*ind *ound *eaf *eave", "*ound>*ind *eaves>*eaf"),
]
OCCASIONAL = [
    call("no rule without the lexicon", "*ugs *orped , *inking s ing *as", "*e", "*as>*e"),
    call("rules for ed", "*aked *umped *eeded", "*ake *ump *eed"),
    call("rules for ing", "*iting *eating *inging", "*eat *ing *ite"),
]
RARE = [
    call("rules for es", "*ishes *asses *adies ^omans", "*ish *ass *ady ^oman"),
    call("rules for ves and ied", "*elves *oves *ies *arried", "*ove *ie *elf *arry"),
    call("doubled letters", "*opped *imming *unded *ifting", "*un *if *op *im"),
    call("the order of the rules", "*aped *aring *ases", "*ap *ape *ar *are *as *ase"),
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
