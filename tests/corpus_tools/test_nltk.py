"""Through NLTK's own readers, on a few made-up sentences in the formats of its corpora."""

import os
from pathlib import Path

import nltk.data
import pytest

from grader.errors import UserError

DATA = {
    "brown/cats.txt": "ca01 news\nca02 news\ncr01 humor\n",
    "brown/ca01": "\tThe/at mayor/nn said/vbd ,/, ``/`` No/rb ''/'' ./.\nWhy/wrb ?/. ?/.\n\n\n\tAsk/vb Jr./np ./.\n",
    "brown/ca02": "\tRain/nn fell/vbd ./.\n",
    "brown/cr01": "\tA/at joke/nn ./.\n",
    "treebank/combined/wsj_0001.mrg": "( (S (NP (-NONE- *-1)) (VP (VB Go) (RB home)) (. .)) )\n",
    "inaugural/1789-Someone.txt": "We meet. We part.\n",
}


@pytest.fixture(scope="module", autouse=True)
def nltk_data(tmp_path_factory):
    root = tmp_path_factory.mktemp("nltk_data")
    umask = os.umask(0o077)  # NLTK reads only data that others cannot write
    for name, text in DATA.items():
        (root / "corpora" / name).parent.mkdir(parents=True, exist_ok=True)
        (root / "corpora" / name).write_text(text)
    os.umask(umask)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(nltk.data, "path", [str(root)])
        yield


def hidden_files():
    return {file.name: file.read_text() for file in Path("fixtures/mine/hidden").iterdir()}


def test_a_category_becomes_sentence_gold_only(corpus):
    said = corpus("import", "mine", "--nltk", "brown", "--category", "news", "--hidden", "100")
    assert hidden_files() == {"ca01.txt": 'The mayor said, "No".\nWhy?\n\nAsk Jr.\n\n', "ca02.txt": "Rain fell.\n\n"}
    assert "spacing is lost" in said


def test_a_file_id_of_a_treebank_has_no_traces(corpus):
    corpus("import", "mine", "--nltk", "treebank", "--file-id", "wsj_0001.mrg", "--hidden", "100")
    assert hidden_files() == {"wsj_0001-mrg.txt": "Go home.\n\n"}


def test_raw_text_has_statistics(corpus):
    assert corpus("stats", "--nltk", "inaugural").split()[:4] == ["tokens", "4", "types", "3"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("gutenberg", "-m nltk.downloader gutenberg$"),
        ("treebank_raw", "-m nltk.downloader treebank$"),
        ("brwn", "no corpus 'brwn'. Try brown"),
        ("brown --category sport", "no category 'sport'. Try humor, news"),
        ("brown --category news --file-id cr01", "brown news has no file id 'cr01'"),
        ("inaugural --category news", "no category 'news'"),
        ("inaugural", "cannot be gold"),
        ("brown --encoding latin-1", "Leave out --encoding"),
    ],
)
def test_refusals(corpus, arguments, message):
    with pytest.raises(UserError, match=message):
        corpus("import", "mine", "--nltk", *arguments.split())
