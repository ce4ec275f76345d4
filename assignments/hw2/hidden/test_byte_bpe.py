import pytest

from grader.suite import generated, topics
from reference.bpe import learn_merges
from reference.byte_bpe import spell, vocabulary

WORDS = ["the", "then", "other", "The", "mañana", "año", "naïve", "学生", "大学", "мама", "🙂", "2020", "ooooh", "a_b"]


def text(rng):
    return "".join(word + rng.choice([" ", " ", " ", ", ", "\n"]) for word in rng.choices(WORDS, k=14))


def merges_and_tokens(rng):
    """Learned on another text, so some never apply."""
    learned = learn_merges([(spell(text(rng)), 1)], 20)
    tokens = vocabulary(learned)
    return [(tokens.index(left), tokens.index(right)) for left, right in learned], tokens


def to_learn(rng):
    return {"text": text(rng), "k": rng.randint(10, 25)}


def to_encode(rng):
    return {"text": text(rng), "merges": merges_and_tokens(rng)[0]}


def to_decode(rng):
    """Whole characters only, each token spelt by its own id or byte by byte."""
    merges, tokens = merges_and_tokens(rng)
    rest, ids = text(rng).encode(), []
    while rest:
        ids.append(
            rng.choice([index for index in (rest[0], *range(256, len(tokens))) if rest.startswith(tokens[index])])
        )
        rest = rest.removeprefix(tokens[ids[-1]])
    return {"ids": ids, "merges": merges}


@pytest.mark.parametrize(
    "topic",
    [
        *topics(),
        generated("learning from mixed text", to_learn, count=4, function="learn_byte_bpe"),
        generated("encoding mixed text", to_encode, count=4, function="encode_bytes"),
        generated("decoding mixed text", to_decode, count=4, function="decode_bytes"),
    ],
)
def test_topic(student, topic):
    topic.check(student)
