"""Examples that the seed disguises, weighted by how common they are in real text, and the cases of byte_bpe.yaml."""

import pytest
from gradescope_utils.autograder_utils.decorators import weight

from assignments.hw2.keys.byte_bpe import LEARN
from assignments.hw2.keys.disguises import other_letters
from grader.suite import disguised, topics
from reference.bpe import apply_merges, learn_merges
from reference.byte_bpe import spell, vocabulary

PLAIN = "the thin thing thinks the other thing is thinner than the others"
PROSE = "“The other one,” he said,\n“is not the one that Nita sent.” Then she  sent the rest."
MIXED = "你好，你们好。niño niña 🙂🙃"


def respelled(arguments, rng):
    """The same call with other letters, in the text and in the ids alike."""
    merges = arguments.get("merges", [])
    table = other_letters([*arguments.get("text", "").encode(), *arguments.get("ids", []), *sum(merges, ())], rng)
    changes = {
        "text": lambda text: text.translate(table),
        "ids": lambda ids: [table.get(each, each) for each in ids],
        "merges": lambda pairs: [(table.get(left, left), table.get(right, right)) for left, right in pairs],
        "k": lambda k: k,
    }
    return {name: changes[name](value) for name, value in arguments.items()}


def learning(topic, *examples):
    return disguised(topic, [{"text": text, "k": k} for text, k in examples], respelled, "learn_byte_bpe")


def whatever_the_length(got, text, k):
    if not isinstance(got, list | tuple) or abs(len(got) - k) > 1:
        return f"The answer should be a list of {k} merges."
    return LEARN.verify(got[: k - 1], text=text, k=k - 1)


def choosing(topic, *examples):
    """One merge too many or too few is charged in the other topics."""
    inputs = [{"text": text, "k": k} for text, k in examples]
    return disguised(topic, inputs, respelled, "learn_byte_bpe", verify=whatever_the_length)


def encoding(topic, *examples):
    return disguised(topic, [{"text": text, "merges": merges} for text, merges in examples], respelled, "encode_bytes")


def decoding(topic, *examples):
    return disguised(topic, [{"ids": ids, "merges": merges} for ids, merges in examples], respelled, "decode_bytes")


def ids_of(text, merges):
    tokens = [bytes([value]) for value in range(256)]
    for left, right in merges:
        tokens.append(tokens[left] + tokens[right])
    (symbols,) = apply_merges([spell(text)], [(tokens[left], tokens[right]) for left, right in merges])
    return [tokens.index(symbol) for symbol in symbols], merges


def merges_of(text, k):
    learned = learn_merges([(spell(text), 1)], k)
    tokens = vocabulary(learned)
    return [(tokens.index(left), tokens.index(right)) for left, right in learned]


SIMPLE = [(116, 104), (120, 120), (105, 110), (258, 103)]
LEARNED = merges_of(f"{PLAIN} {PROSE} {MIXED}", 24)

COMMON = [
    choosing("learning the first merges", ("the thin thing is then other", 3)),
    decoding("decoding plain text", ids_of("neither the one nor the other", LEARNED)),
    decoding("decoding merged ids", ids_of("the thin king", SIMPLE)),
    choosing("learning from plain text", (PLAIN, 12)),
    choosing("learning from any bytes", (f"{MIXED} and so on", 10)),
    decoding("decoding any text", ids_of("“Then she sent the niña,” he said. 你们好", LEARNED)),
]
FREQUENT = [
    choosing("learning from prose", (PROSE, 16)),
    encoding("encoding with many merges", ("neither the one nor the other", LEARNED)),
    encoding("encoding any text", ("“Then she sent the niña,” he said. 你们好", LEARNED)),
    encoding("encoding plain text", ("the thin king", SIMPLE)),
]
OCCASIONAL = [
    learning("exactly k merges", ("the thin thing", 1), ("murmur", 0), ("wxyz", 3)),
]
RARE = [
    learning("when learning stops", ("hoho!", 20), ("", 4), ("q", 2)),
    encoding(
        "encoding with merges in order",
        ("stop stops", [(120, 122), (116, 111), (115, 116), (257, 112), (115, 259)]),
        ("tone", [(111, 110), (116, 111), (257, 110)]),
    ),
    learning("learning from runs and line ends", ("xyzzzzzzy mmm mmm popopo", 7), ("\r\n\r\nUP\r\n\tUP  on\r\n", 6)),
    encoding(
        "encoding runs and line ends",
        ("zzzzz ooo!", [(122, 122), (111, 111), (256, 256)]),
        (" Über 東京 🚲\r\n", [(195, 156), (114, 32), (13, 10), (240, 159)]),
    ),
    decoding(
        "decoding without loss",
        ([32, 258, 95, 259, 13, 10], [(104, 111), (256, 256), (257, 33), (72, 258)]),
        ([256, 177, 257, 154, 178, 0, 127], [(230, 157), (240, 159)]),
    ),
    decoding("decoding broken bytes", ([111, 256, 107, 195, 188], [(230, 157)]), ([255, 104, 128, 105], [])),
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
