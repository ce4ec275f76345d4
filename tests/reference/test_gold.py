import gzip

import pytest

from reference.gold import Sentence, read_gold


def rows(*words):
    return "".join("\t".join([*word.split(), *"_______"]) + "\n" for word in words) + "\n"


CONLLU = (
    "# newdoc id = first\n# text = I didn't\n"
    + rows("1 I I", "2-3 didn't _", "2 did do", "3 n't not", "3.1 go go")
    + "# text = Vamos al café\n"
    + rows("1 Vamos ir", "2-3 al _", "2 a a", "3 el el", "4 café café")
    + "# newpar\n# text_en = ignored\n# text = a = b\n"
    + rows("1 a a", "2 = =", "3 b _")
    + "# newdoc id = second\n# text = #\n"
    + rows("1 # #")
)
PLAIN = "Café one.\n# Two.\n\nThree.\n"


def save(folder, name, content):
    path = folder / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def test_conllu_has_documents_paragraphs_and_syntactic_words(tmp_path):
    first, second = read_gold(save(tmp_path, "gold.conllu", CONLLU))
    assert (first.id, second.id) == ("first", "second")
    assert [paragraph.text for paragraph in first.paragraphs] == ["I didn't Vamos al café", "a = b"]
    assert first.sentences[0] == Sentence("I didn't", ("I", "did", "n't"), ("I", "do", "not"))
    assert first.sentences[1] == Sentence("Vamos al café", ("Vamos", "al", "café"), ("ir", "_", "café"))


def test_plain_text_is_one_document_without_tokens(tmp_path):
    (document,) = read_gold(save(tmp_path, "news.txt", PLAIN))
    assert document.id == "news"
    assert [paragraph.text for paragraph in document.paragraphs] == ["Café one. # Two.", "Three."]
    assert document.sentences[0] == Sentence("Café one.", None, None)


@pytest.mark.parametrize("content", [CONLLU, PLAIN])
@pytest.mark.parametrize(
    "resave",
    [
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("\n", " \n"),
        lambda text: "\n" + text.replace("\n\n", "\n\n\n").rstrip(),
    ],
)
def test_how_a_file_was_saved_does_not_matter(tmp_path, content, resave):
    assert read_gold(save(tmp_path, "gold.a", resave(content))) == read_gold(save(tmp_path, "gold.b", content))


def test_gzip_and_other_encodings(tmp_path):
    expected = read_gold(save(tmp_path, "gold.conllu", CONLLU))
    assert read_gold(save(tmp_path, "gold.conllu.gz", gzip.compress(CONLLU.encode()))) == expected
    assert read_gold(save(tmp_path, "gold.txt", CONLLU.encode("utf-16")), encoding="utf-16") == expected


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.conllu", "# text = Hi\n1 Hi hi\n", "a.conllu, line 2: expected 10 columns"),
        ("a.conllu", "# text = Hi\n" + rows("one Hi hi"), "a.conllu, line 2: expected a word ID"),
        ("a.conllu", "\n" + rows("1 Hi hi"), 'a.conllu, line 2: the sentence has no "# text'),
        ("a.conllu", "# text = Hi all\n" + rows("1 Hi hi"), "a.conllu, line 1: the sentence's words do not spell"),
        ("a.conllu", "# text = Hi\n" + rows("1 Hi hi")[:-1] + "# text = Yo\n" + rows("1 Yo yo"), "do not spell"),
        ("a.conllu", "# only a comment\n", "a.conllu, line 1: the file has no sentences"),
        ("a.txt", " \n", "a.txt, line 1: the file has no sentences"),
        ("a.txt", "One.\nCafé.".encode("cp1252"), "a.txt, line 2: not utf-8-sig text"),
        ("a.txt", "One.".encode("utf-16-le"), "a.txt, line 1: a NUL character"),
        ("a.txt.gz", gzip.compress(b"One.", mtime=0)[:-9], "a.txt.gz: not a complete gzip file"),
    ],
)
def test_a_fault_is_named_with_its_place(tmp_path, name, content, message):
    with pytest.raises(ValueError, match=message):
        read_gold(save(tmp_path, name, content))
