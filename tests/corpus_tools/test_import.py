import gzip
import random
from pathlib import Path

import pytest

from corpus_tools.split import split_corpus
from grader.errors import UserError
from reference.gold import Document, Paragraph, Sentence, read_gold


def treebank(documents=10, space=""):
    def sentence(name):
        words = [("Cats", "cat"), (name, name), (".", ".")]
        rows = ["\t".join([str(n), form, lemma, *"_" * 7]) for n, (form, lemma) in enumerate(words, 1)]
        return "\n".join([f"# text = Cats {name}{space}.", *rows, "", ""])

    return "".join(
        f"# newdoc id = d{n}\n{sentence(f'a{n}')}{sentence(f'b{n}')}# newpar\n{sentence(f'c{n}')}"
        for n in range(documents)
    )


def save(name, text, encoding="utf-8"):
    data = text.encode(encoding)
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_bytes(gzip.compress(data) if name.endswith(".gz") else data)
    return name


def gold(name, portion):
    return [document for file in sorted(Path("fixtures", name, portion).glob("*")) for document in read_gold(file)]


def texts(documents):
    return [sentence.text for document in documents for sentence in document.sentences]


@pytest.mark.parametrize("file", ["bank.conllu", "bank.conllu.gz"])
def test_treebank_is_split_by_document_and_nothing_changes(corpus, file):
    said = corpus("import", "bank", save(file, treebank()))
    public, hidden = gold("bank", "public"), gold("bank", "hidden")
    assert (len(public), len(hidden)) == (3, 7)
    assert set(public + hidden) == set(read_gold(file))
    assert said.endswith("fixtures: {gold: bank}\n")
    datasheet = Path("fixtures/bank/DATASHEET.md").read_text(encoding="utf-8")
    assert "Hidden: 14 paragraphs, 21 sentences, 63 gold tokens" in datasheet
    assert "## Licence\n\nTO DO" in datasheet


def test_the_seed_decides_the_split(corpus):
    file = save("bank.conllu", treebank(30))
    corpus("import", "first", file)
    corpus("import", "again", file)
    Path("course.yaml").write_text("seed: two\n")
    corpus("import", "other", file)
    assert gold("first", "hidden") == gold("again", "hidden") != gold("other", "hidden")


def test_all_hidden(corpus):
    corpus("import", "bank", save("bank.conllu", treebank()), "--hidden", "100")
    assert (gold("bank", "public"), gold("bank", "hidden")) == ([], read_gold("bank.conllu"))


def test_a_folder_of_texts_keeps_their_names(corpus):
    for name in ("News", "mail", "README"):
        save(f"texts/{name}.txt", f"This is {name}.\nDr. Li agrees.\n")
    corpus("import", "mine", "texts")
    assert sorted(document.id for document in gold("mine", "public") + gold("mine", "hidden")) == ["mail", "news"]


def test_one_file_with_no_paragraphs_is_split_in_passages(corpus):
    lines = [f"This is line {n}." for n in range(100)]
    said = corpus("import", "mine", save("lines.txt", "\n".join(lines)))
    public, hidden = texts(gold("mine", "public")), texts(gold("mine", "hidden"))
    assert (len(hidden), sorted(public + hidden)) == (70, sorted(lines))
    assert "split by paragraph" in said


def test_no_paragraph_is_lost_or_in_both_portions():
    rng = random.Random(1)
    for seed in range(200):
        documents = [
            Document(str(n), tuple(Paragraph((Sentence(str(rng.randrange(20))),)) for _ in range(rng.randint(2, 4))))
            for n in range(rng.randint(1, 6))
        ]
        split = split_corpus(documents, rng.random(), seed)
        public, hidden = set(texts(split.public)), set(texts(split.hidden))
        assert hidden and not public & hidden
        assert public | hidden == set(texts(documents))


@pytest.mark.parametrize(
    ("saved", "named"), [("utf-8", None), ("utf-8-sig", "UTF8"), ("cp1252", "cp1252"), ("utf-16", "utf-16")]
)
def test_encodings(corpus, saved, named):
    file = save("text.txt", "“Café?”\r\nYes. \r\n", saved)
    corpus("import", "mine", file, "--hidden", "100", *(["--encoding", named] if named else []))
    assert texts(gold("mine", "hidden")) == ["“Café?”", "Yes."]


@pytest.mark.parametrize(
    ("saved", "named", "message"),
    [
        ("cp1252", "utf-8", r"text.txt, line 2: .*--encoding"),
        ("utf-8", "latin-1", "text.txt is UTF-8"),
        ("utf-16", "latin-1", "text.txt, line 1"),
        ("utf-8", "klingon", "not a text encoding"),
        ("utf-8", "hex", "not a text encoding"),
    ],
)
def test_wrong_encodings(corpus, saved, named, message):
    with pytest.raises(UserError, match=message):
        corpus("import", "mine", save("text.txt", "Yes.\nCafé.\n", saved), "--encoding", named)
    assert not Path("fixtures").exists()


def test_text_with_lost_spacing_gives_no_gold_tokens(corpus):
    said = corpus("import", "bank", save("bank.conllu", treebank(space=" ")))
    assert {sentence.tokens for document in gold("bank", "hidden") for sentence in document.sentences} == {None}
    assert "spacing is lost" in said
    assert "spacing is lost" in Path("fixtures/bank/DATASHEET.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("prose", ["It was late and the\nroad was long.\n", "She left. He stayed.\nAll was well.\n"])
def test_running_prose_is_not_taken_for_gold(corpus, prose):
    arguments = "import", "mine", save("prose.txt", prose), "--hidden", "100"
    with pytest.raises(UserError, match="running prose"):
        corpus(*arguments)
    corpus(*arguments, "--trust-lines")
    assert texts(gold("mine", "hidden")) == prose.splitlines()


def test_nothing_is_overwritten(corpus):
    corpus("import", "bank", save("bank.conllu", treebank()))
    before = gold("bank", "hidden")
    with pytest.raises(UserError, match="already exists"):
        corpus("import", "bank", "bank.conllu", "--hidden", "100")
    assert gold("bank", "hidden") == before


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("../out one.txt", "cannot name a fixture"),
        ("one.txt", "cannot name a fixture"),
        ("mine", "Name one corpus"),
        ("mine one.txt --nltk brown", "Name one corpus"),
        ("mine one.txt --category news", "need --nltk"),
        ("mine missing.txt", "no file or folder missing.txt"),
        ("mine empty.txt", "no sentences"),
        ("mine one.txt", "too small to split"),
    ],
)
def test_bad_input(corpus, arguments, message):
    save("one.txt", "Only this.")
    save("empty.txt", "\n")
    with pytest.raises(UserError, match=message):
        corpus("import", *arguments.split())
    assert not Path("fixtures").exists()
