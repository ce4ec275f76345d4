from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from grader.errors import UserError

TEXTBOOK_CORPUS = "low " * 5 + "lowest " * 2 + "newer " * 6 + "wider " * 3 + "new " * 2


def page(name):
    return BeautifulSoup(Path(name).read_text(encoding="utf-8"), "html.parser")


def chips(name, selector=".chips .chip"):
    return [[chip.text for chip in section.select(selector)] for section in page(name).select("section")]


def figures(said):
    return dict(line.rsplit(maxsplit=1) for line in said.splitlines())


def test_statistics_of_a_fixture(corpus):
    Path("fixtures/mine/hidden").mkdir(parents=True)
    Path("fixtures/mine/hidden/text.txt").write_text("A a b é a b.\nA a b é a!", encoding="utf-8")
    found = figures(corpus("stats", "mine"))
    expected = {"tokens": "11", "types": "3", "code points": "23", "UTF-8 bytes": "25", "Zipf slope": "-1.00"}
    assert found.items() >= expected.items()
    assert len(page("corpus-stats.html").select("svg.plot")) == 3
    assert figures(corpus("stats", "mine", "--choices", "textbook"))["types"] == "6"


def test_statistics_use_a_treebanks_own_tokens(corpus):
    rows = ["\t".join([str(n), word, *"_" * 8]) for n, word in enumerate(["姚明", "进入", "总决赛"], 1)]
    Path("zh.conllu").write_text("\n".join(["# text = 姚明进入总决赛", *rows]), encoding="utf-8")
    assert figures(corpus("stats", "zh.conllu"))["tokens"] == "3"


def test_choices_side_by_side(corpus):
    corpus("tokens", "We didn't re-run", "--choices", "textbook", "--choices", "lowercase, no-split-clitics")
    assert chips("corpus-tokens.html") == [["We", "did", "n't", "re-run"], ["we", "didn't", "re-run"]]
    assert chips("corpus-tokens.html", ".wanted") == [["We", "did", "n't"], ["we", "didn't"]]


def test_only_the_merges_that_change_the_text_are_shown(corpus):
    Path("train.txt").write_text(TEXTBOOK_CORPUS)
    corpus("bpe", "lower", "--learn-from", "train.txt", "-k", "8")
    steps = [" ".join(step) for step in chips("corpus-bpe.html")]
    assert steps == ["l o w e r _", "l o w er _", "l o w er_", "lo w er_", "low er_"]
    assert " ".join(page("corpus-bpe.html").select("header")[-1].text.split()) == (
        "Merge 6: lo + w pair count 7 · 2 tokens"
    )


def test_bpe_without_a_marker_and_over_bytes(corpus):
    corpus("bpe", "ABDCABECAB", "-k", "2", "--end-marker", "")
    assert chips("corpus-bpe.html")[-1] == ["AB", "D", "CAB", "E", "CAB"]
    corpus("bpe", "é", "--bytes")
    assert chips("corpus-bpe.html") == [["\\xc3", "\\xa9"], ["é"]]


@pytest.mark.parametrize("command", [["tokens", "--file"], ["bpe", "-k", "99", "--file"], ["stats"]])
def test_markup_stays_text(corpus, command):
    Path("a&amp;b.txt").write_text("<script>alert(1)</script> <img src=x>")
    corpus(*command, "a&amp;b.txt", "-o", "out/page.html")
    assert not page("out/page.html").select("script, img")
    assert ("a&amp;b.txt" if command == ["stats"] else "<img src=x>") in page("out/page.html").text


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["stats", "one.txt"], "fewer than two different words"),
        (["stats", "one.txt", "-o", "one.txt"], "ends in .html"),
        (["tokens"], "Give the text"),
        (["tokens", " "], "empty"),
        (["tokens", "a", "--choices", "shout"], "'shout' is not a tokenizer choice.*split-clitics"),
        (["bpe", "a" * 501], "can show 500"),
    ],
)
def test_bad_input(corpus, arguments, message):
    Path("one.txt").write_text("word word")
    with pytest.raises(UserError, match=message):
        corpus(*arguments)
    assert Path("one.txt").read_text() == "word word"


def test_unspaced_chinese_is_segmented_and_a_dictionary_is_not_text(corpus, write_files):
    files = {"fixtures/zh/public/dictionary.txt": "大学 3\n学生 9 n\n", "fixtures/zh/public/cut.txt": "大学 生 的\n"}
    write_files(Path(), files | {"raw.txt": "大学生，NLP学生。\n", "other.txt": "大学生 1\n", "bad.txt": "大学生\n"})

    def commonest(*arguments):
        corpus("stats", *arguments)
        return [row.select("th, td")[1].text for row in page("corpus-stats.html").select("table")[1].select("tbody tr")]

    assert commonest("zh") == ["大学", "生", "的"]
    assert commonest("raw.txt") == ["学生", "大", "nlp"]
    assert commonest("raw.txt", "--dictionary", "other.txt") == ["大学生", "nlp", "学", "生"]
    with pytest.raises(UserError, match="a word and its count"):
        commonest("raw.txt", "--dictionary", "bad.txt")


def test_emoji_stay_whole_except_among_bpes_symbols(corpus):
    heart, family = "\u2764\ufe0f", "👨\u200d👩\u200d👧\u200d👦"
    corpus("tokens", f"I {heart} my {family} \u200b")
    assert chips("corpus-tokens.html")[0][:4] == ["I", heart, "my", family]
    assert page("corpus-tokens.html").select_one(".card").text == f"I {heart} my {family} ZWSP"
    corpus("bpe", family, "-k", "0")
    assert page("corpus-bpe.html").select_one(".card").text == family
    assert chips("corpus-bpe.html")[0].count("ZWJ") == 3
