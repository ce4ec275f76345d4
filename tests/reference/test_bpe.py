import random
from collections import Counter
from itertools import pairwise

import pytest

from reference import byte_bpe
from reference.bpe import apply_merges, encode_bpe, learn_bpe

TEXTBOOK_COUNTS = {"low": 5, "lowest": 2, "newer": 6, "wider": 3, "new": 2}


def plain_merge(symbols, pair):
    merged, i = [], 0
    while i < len(symbols):
        width = 2 if tuple(symbols[i : i + 2]) == pair else 1
        merged.append("".join(symbols[i : i + width]))
        i += width
    return merged


def plain_learn(word_counts, k, marker):
    """The definition, recounting everything at each step."""
    words = [([*word, marker] if marker else [*word], count) for word, count in word_counts.items()]
    merges = []
    for _ in range(k):
        counts = Counter()
        for symbols, count in words:
            for pair in pairwise(symbols):
                counts[pair] += count
        if not counts:
            break
        merges.append(max(counts, key=counts.get))
        words = [(plain_merge(symbols, merges[-1]), count) for symbols, count in words]
    return merges


def random_word(rng, alphabet="aab_"):
    return "".join(rng.choices(alphabet, k=rng.randrange(12)))


def test_textbook_example():
    merges = learn_bpe(TEXTBOOK_COUNTS, 8)
    assert ["".join(pair) for pair in merges] == ["er", "er_", "ne", "new", "lo", "low", "newer_", "low_"]
    assert encode_bpe("lower", merges) == ["low", "er_"]


def test_example_without_end_marker():
    assert learn_bpe({"ABDCABECAB": 1}, 2, end_marker=None) == [("A", "B"), ("C", "AB")]


@pytest.mark.parametrize(("counts", "k"), [({}, 5), ({"ab": 1}, 0), ({"ab": 0}, 5), ({"": 3}, 5)])
def test_nothing_to_learn(counts, k):
    assert learn_bpe(counts, k) == []


@pytest.mark.parametrize("marker", ["_", None, "ab"])  # "ab" is also a symbol that a merge can make
def test_learner_agrees_with_the_definition_even_on_ties(marker):
    rng = random.Random(1)
    for _ in range(400):
        counts = {random_word(rng): rng.randint(1, 4) for _ in range(rng.randint(1, 7))}
        assert learn_bpe(counts, 25, marker) == plain_learn(counts, 25, marker), counts


def test_encoder_applies_any_merges_in_their_order():
    rng = random.Random(2)
    symbols = ["a", "b", "_", "aa", "ab", "ba", "aab", "a_"]
    for _ in range(1000):
        word = random_word(rng)
        merges = [tuple(rng.choices(symbols, k=2)) for _ in range(20)]
        expected = [*word, "_"]
        for pair in merges:
            expected = plain_merge(expected, pair)
        assert encode_bpe(word, merges) == expected


def test_merges_never_cross_words():
    assert apply_merges(["a", "b", "", "ab"], [("a", "b")]) == [["a"], ["b"], [], ["ab"]]


def test_long_run_of_one_letter():
    word = "a" * 2**15
    merges = learn_bpe({word: 1}, 100)
    assert len(merges) == 16
    assert encode_bpe(word, merges) == [word + "_"]


def test_bytes_are_the_first_ids():
    assert byte_bpe.encode("é", []) == [195, 169]
    merges = byte_bpe.learn_byte_bpe("éé é", 1)
    assert merges == [(b"\xc3", b"\xa9")]
    assert byte_bpe.encode("é!", merges) == [256, 33]


def test_any_text_survives_the_round_trip():
    rng = random.Random(3)
    alphabet = "ab  \r\n\t\0\x1c\u00a0\u2028\ufeff_'1é\u0301中👩\u200d💻"
    for _ in range(200):
        training, text = ("".join(rng.choices(alphabet, k=60)) for _ in range(2))
        merges = byte_bpe.learn_byte_bpe(training, 30)
        assert byte_bpe.decode(byte_bpe.encode(text, merges), merges) == text


def test_half_a_character_decodes_to_the_replacement_character():
    assert byte_bpe.decode([195], []) == "\ufffd"


@pytest.mark.parametrize("bad_id", [-1, 256])
def test_unknown_id_is_refused(bad_id):
    with pytest.raises(ValueError, match="ids are 0 to 255"):
        byte_bpe.decode([bad_id], [])
