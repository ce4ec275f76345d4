"""Examples that the seed disguises, weighted by how common they are in real text, and the cases of bpe_learn.yaml."""

import pytest
from gradescope_utils.autograder_utils.decorators import weight

from assignments.hw1.keys.bpe_replay import verify
from assignments.hw1.keys.disguises import other_letters
from assignments.hw1.keys.merging import corpus
from grader.suite import disguised, topics

PLAIN = "the:9 then:4 other:3 ten:5 net:2 hot:3 tone:2 note:4 on:6 to:7 he:3 there:2 neon:2 tenth:2 torn:2 horn:3"
PROSE = "The:3 the:5 he:2 to:4 a:6 tea,:2 that:3 at:2 Anna:2 near:1 ran.:1 rate:1 then:2 heart:1 other:1 not:3 (on):1"


def respelled(example, rng):
    """Other letters, and other counts in the same proportions. A count of 1 is itself under test."""
    arguments = corpus(*example)
    counts = arguments["word_counts"]
    respell, factor = other_letters(counts, rng), 1 if 1 in counts.values() else rng.randint(5, 9)
    return arguments | {"word_counts": {respell(word): count * factor for word, count in counts.items()}}


def corpora(topic, *examples):
    return disguised(topic, examples, respelled)


def whatever_the_length(got, word_counts, k):
    if not isinstance(got, list | tuple) or abs(len(got) - k) > 1:
        return f"The answer should be a list of {k} merges."
    return verify(got[: k - 1], word_counts, k - 1)


def choices(topic, *examples):
    """One merge too many or too few is charged in the other topics."""
    return disguised(topic, examples, respelled, verify=whatever_the_length)


COMMON = [
    choices("the first merges", ("cats:4 dogs:3 hens:2 pin:2 pig:3", 3)),
    choices("merges that build on merges", ("string:7 strong:5 strap:3 stop:2 sting:2", 8)),
]
FREQUENT = [
    corpora("the first merge", ("pin:4 tip:2 pig:3 gin:2 in:2 on:2", 1)),
    corpora("word counts", ("fox:20 dig:2 dim:2 din:2 dip:2", 2), ("sun:3 sum:3 sub:3 oak:7", 1)),
    choices("five merges on plain words", (PLAIN, 6)),
    choices("twenty merges on plain words", (PLAIN, 21)),
    choices("five merges on prose", (PROSE, 6)),
    choices("thirty merges on prose", (PROSE, 31)),
]
OCCASIONAL = [
    corpora("a word's last pair", ("x:6 y:4 w:2", 3), ("walk:9 walked:4 talked:6 talks:2", 8)),
    corpora("pairs stay inside words", ("e:5 u:4 eu:2", 3), ("go:8 on:7 no:3", 5)),
    corpora(
        "a pair several times in one word", ("murmur:3 it:5", 3), ("hahaha:4 hat:2 go:7", 5), ("nono:5 not:3 nod:2", 5)
    ),
    corpora("pairs that occur once", ("fjord:1", 4), ("elm:3 yew:1", 6)),
    corpora(
        "only whole symbols merge",
        ("o:19 to:4 top:7", 4),
        ("hen:2 hex:6 hey:6 enx:4 eny:4 end:3", 12),
        ("n:30 in:3 ink:5 inn:4 pin:2", 7),
    ),
    corpora("punctuation and capitals", ("e.g:9 e.t:5 Egg:4 ego:3", 9), ("c++:5 (c):4 c*:3 $1:2", 9)),
]
RARE = [
    corpora("runs of one letter", ("sss:6 sst:3 ssp:2", 5), ("mmm:2 up:3", 4), ("ooooo:4 oooh:3 ooh:2", 6)),
    corpora("running out of pairs", ("ox:3 axe:2", 40), ("q:2", 2), ("", 3)),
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
