"""Homework 1's keys, model answer and handout agree with each other, with the reference and with NLTK."""

import re
from pathlib import Path
from random import Random

import pytest
import yaml
from nltk.stem import PorterStemmer

from assignments.hw1.keys import bpe_encode, bpe_learn, chinese, lemmatize, normalize, stem, tokenize, web
from assignments.hw1.model import hw1 as model
from grader.suite.key import every_way
from reference import bpe, porter
from reference.chinese import segment_chinese
from reference.normalize import normalize as reference_normalize
from reference.tokenizer import tokenize as reference_tokenize
from reference.web import page_vocabulary

ROOT = Path(__file__).parents[2]
HW1 = ROOT / "assignments" / "hw1"
HANDOUT = (HW1 / "handout.md").read_text("utf-8")
TEXTBOOK = {"low": 5, "lowest": 2, "newer": 6, "wider": 3, "new": 2}
REFERENCES = [
    (tokenize.KEY, reference_tokenize),
    (normalize.KEY, reference_normalize),
    (web.KEY, page_vocabulary),
    (stem.KEY, lambda word: porter.stem_steps(word)["2"]),
    (lemmatize.KEY, model.lemmatize),
    (bpe_learn.KEY, bpe.learn_bpe),
    (bpe_encode.KEY, bpe.encode_bpe),
    (chinese.KEY, segment_chinese),
]


def inputs(part, portion):
    return [case["input"] for case in yaml.load((HW1 / portion / f"{part}.yaml").read_bytes(), yaml.BaseLoader)]


def test_the_examples_in_the_handouts_tokenizer_table_are_one_token_each():
    rows = re.findall(r"\| ([^|]+) \|$", HANDOUT.split("## `tokenize`")[1].split("## `")[0], re.MULTILINE)
    examples = re.findall("`([^`]+)`", " ".join(rows))
    assert len(examples) > 20
    assert [model.tokenize(example) for example in examples] == [[example] for example in examples]


@pytest.mark.parametrize(("key", "reference"), REFERENCES, ids=[key.solve.__name__ for key, _ in REFERENCES])
def test_the_key_accepts_the_reference_and_the_model_answer(key, reference):
    rng = Random(1)
    for arguments in [*key.probes, *(key.generate(rng) for _ in range(200))]:
        assert key.allows(**arguments)
        for solve in (reference, getattr(model, key.solve.__name__)):
            got = solve(**arguments)
            assert key.verify(got, **arguments) is None if key.verify else got == key.solve(**arguments)


@pytest.mark.parametrize("portion", ["public", "hidden"])
def test_written_cases_agree_with_the_reference(portion):
    for text in inputs("tokenize", portion):
        assert tokenize.tokenize(text) == reference_tokenize(text)
    for html in inputs("web", portion):
        assert web.page_vocabulary(html) == page_vocabulary(html)


@pytest.mark.parametrize("mode", [PorterStemmer.ORIGINAL_ALGORITHM, PorterStemmer.MARTIN_EXTENSIONS, "NLTK_EXTENSIONS"])
def test_every_version_of_porter_is_accepted_on_the_words_that_are_decided(mode):
    nltk = PorterStemmer(mode)
    nltk._step3 = nltk._step4 = nltk._step5a = nltk._step5b = str
    novel = re.findall("[a-z]+", (ROOT / "fixtures" / "laws" / "public" / "alice.txt").read_text("utf-8"))
    words = {*novel, *inputs("stem", "hidden"), *(base + ending for base in stem.BASES for ending in stem.ENDINGS)}
    for word in filter(stem.is_decided, words):
        assert nltk.stem(word) in every_way(lambda word=word: stem.stem(word), 2), word


def test_hidden_words_to_stem_are_not_in_the_handout():
    assert not set(inputs("stem", "hidden")) & set(re.findall("[a-z]+", HANDOUT))


def test_the_textbook_corpus_has_eight_right_lists():
    lists = every_way(lambda: bpe_learn.learn_bpe(TEXTBOOK, 8), 100)
    assert len(set(map(tuple, lists))) == 8
    assert not any(bpe_learn.verify(merges, TEXTBOOK, 8) for merges in lists)


def test_the_replay_names_the_step_the_pair_and_both_counts():
    why = bpe_learn.verify([("e", "r"), ("l", "o")], TEXTBOOK, 2)
    assert why == "Step 2 merges ('l', 'o'), whose count is 7, but the best count is 9, which ('er', '_') has."


def test_overlaps_may_be_counted_either_way_but_not_both():
    corpus = {"aaa": 5, "b": 7, "ccc": 4}
    assert bpe_learn.verify([("a", "a"), ("c", "c")], corpus, 2) is None
    assert bpe_learn.verify([("b", "_"), ("a", "a")], corpus, 2) is None
    assert bpe_learn.verify([("a", "a"), ("b", "_")], corpus, 2)


@pytest.mark.parametrize("got", ["ab", 3, {"a": "b"}, [None], [["a"]], [[1, 2]], [["a", ["b"]]], [""], ["大学", ""]])
def test_answers_of_any_shape_get_a_reason(got):
    assert bpe_learn.verify(got, {"ab": 1}, 1)
    assert chinese.verify(got, "大学", {"大学": 1})
