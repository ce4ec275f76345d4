"""The second homework's keys, checked directly against the reference and against answers written in other ways."""

import runpy
from pathlib import Path
from random import Random

import pytest

from assignments.hw2.keys import byte_bpe, byte_coder, byte_learner, choices, counts, segmenter
from grader.suite.key import Key, every_way
from reference import statistics
from reference.tokenizer import Choices, tokenize

ROOT = Path(__file__).parents[2]
HW2 = ROOT / "assignments/hw2"
KEYS = {
    key.solve.__name__: key
    for module in (choices, counts, byte_bpe, segmenter)
    for key in vars(module).values()
    if isinstance(key, Key)
}


def inputs(key, count=100):
    rng = Random(1)
    drawn = [*key.probes, *(key.generate(rng) for _ in range(count))]
    return [arguments for arguments in drawn if not key.allows or key.allows(**arguments)]


def plain(value):
    if isinstance(value, str | dict | int):
        return value
    if hasattr(value, "__iter__"):
        return tuple(map(plain, value))
    return float(f"{value:.7g}") if abs(value) > 1e-9 else 0


def answer(key, function, arguments):
    try:
        value = plain(function(**arguments))
    except Exception as error:
        return type(error).__name__
    return tuple(filter(None, map(str.strip, value))) if key.strip else value


def ways(key, function, arguments):
    return set(every_way(lambda: answer(key, function, arguments), 1000))


def is_right(key, got, arguments):
    return key.verify(got, **arguments) is None if key.verify else got in ways(key, key.solve, arguments)


@pytest.mark.parametrize("path", [HW2 / "model/hw2.py", *sorted(HW2.glob("variants/*.py"))], ids=lambda path: path.stem)
def test_right_answers_are_accepted(path):
    functions = runpy.run_path(str(path))
    assert functions.keys() & KEYS.keys()
    for name in functions.keys() & KEYS.keys():
        for arguments in inputs(KEYS[name]):
            assert is_right(KEYS[name], answer(KEYS[name], functions[name], arguments), arguments), (name, arguments)


@pytest.mark.parametrize("key", KEYS.values(), ids=KEYS)
def test_probes_are_decided(key):
    assert inputs(key, 0) == list(key.probes)


def test_choices_agree_with_the_reference():
    for arguments in inputs(choices.TOKENIZE, 300):
        switches = {name: arguments[name] for name in choices.SWITCHES}
        assert choices.tokenize(**arguments) == tokenize(arguments["text"], Choices(**switches))


@pytest.mark.parametrize("text", ["can't", "a cat", "café", "U.S.A.", "$4.30", "I’m", "up-to-date", "tea  jam", "etc."])
def test_the_first_homeworks_hard_cases_are_not_tested_again(text):
    assert not choices.TOKENIZE.allows(**choices.switched(text))


def test_laws_agree_with_the_reference():
    laws = counts.laws(lambda name: [ROOT / "fixtures/laws/public/alice.txt"])
    assert laws["zipf"]["fit"] == pytest.approx(statistics.fit_zipf(laws["tokens"]))
    assert laws["heaps"]["fit"] == pytest.approx(statistics.fit_heaps(laws["tokens"], laws["step"]))


def test_every_tie_break_and_either_count_of_overlaps_is_right():
    for arguments in inputs(byte_bpe.LEARN):
        for merges in ways(byte_bpe.LEARN, byte_learner.learn_byte_bpe, arguments):
            assert byte_bpe.LEARN.verify(merges, **arguments) is None
    assert ways(byte_bpe.LEARN, byte_learner.learn_byte_bpe, {"text": "aaaabcbcbc", "k": 1}) == {
        ((97, 97),),
        ((98, 99),),
    }


@pytest.mark.parametrize("got", [None, "ab", [(97,)], [("a", "b")], [(97.0, 98.0)], [[[97], 98]], {(97, 98): 1}, []])
def test_a_malformed_list_of_merges_is_explained(got):
    assert byte_bpe.LEARN.verify(got, text="ab", k=1)


def test_bytes_round_trip():
    rng = Random(2)
    for _ in range(100):
        seen, text = ("".join(rng.choices("aab _\r\né中🙂", k=20)) for _ in range(2))
        merges = byte_learner.learn_byte_bpe(seen, 8)
        assert byte_coder.decode_bytes(byte_coder.encode_bytes(text, merges), merges) == text


@pytest.mark.parametrize("source", ["laws/public/alice.txt", "varieties/public/forms.md"])
def test_the_write_ups_data_is_the_fixtures(source):
    assert (HW2 / "data" / Path(source).name).read_bytes() == (ROOT / "fixtures" / source).read_bytes()
