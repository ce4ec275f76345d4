import pytest

from reference.lemmatizer import lemmatize
from reference.lexicon import Lexicon, convert_wordnet

INFLECTED = """am>be are>be is>be computers>computer mice>mouse women>woman ran>run flies>fly boxes>box hoping>hope
hopping>hop sites>site tried>try dying>die happier>happy best>good n’t>not Books>book tokenizers>tokenizer"""


def test_textbook_sentence():
    assert " ".join(map(lemmatize, ["He", "is", "reading", "NLP", "books", "."])) == "He be read NLP book ."


@pytest.mark.parametrize("example", INFLECTED.split())
def test_inflected_forms(example):
    word, lemma = example.split(">")
    assert lemmatize(word) == lemma


@pytest.mark.parametrize("word", ["", "news", "glass", "bed", "sing", "his", "themselves", "James", "US", "中文", "42"])
def test_lemmas_stay_as_they_are(word):
    assert lemmatize(word) == word


def test_the_given_lexicon_decides():
    assert lemmatize("axes", Lexicon.from_words(["ax"])) == "ax"
    assert lemmatize("axes", Lexicon.from_words(["axe"])) == "axe"
    assert lemmatize("walked", Lexicon.from_words(["walk", "walked"])) == "walked"
    assert lemmatize("walked", Lexicon.from_words([])) == "walked"


def test_converting_wordnet_sums_senses_and_drops_phrases(tmp_path):
    (tmp_path / "index.sense").write_text("go%2:38:00:: 1 1 3\ngo%2:41:00:: 2 2 4\ngo_on%2:42:00:: 3 1 9\n")
    for part in ("noun", "verb", "adj", "adv"):
        (tmp_path / f"{part}.exc").write_text("gone go\nwent go\n" if part == "verb" else "")
    assert convert_wordnet(tmp_path) == "go\tverb\t7\tgone\twent\n"
