import pytest

from reference.normalize import SPELLINGS, normalize, strip_accents
from reference.web import MAX_DEPTH, page_text, page_vocabulary


def test_default_lowers_and_drops_punctuation():
    assert normalize(["Fun", "!", "“", "_", "", "$5", "中", "Straße", "n't"]) == ["fun", "$5", "中", "straße", "n't"]


def test_case_form_and_spelling():
    assert normalize(["Straße", "ﬁ２", "™", "ǰ"], case="fold", form="NFKC") == ["strasse", "fi2", "tm", "ǰ"]
    assert normalize(["Cafe\u0301"], case="keep", form="NFC") == ["Caf\u00e9"]
    assert normalize(["U.S.A.", "Colour", "us"], spellings=SPELLINGS) == ["usa", "color", "us"]


def test_stripping_accents_spares_other_scripts():
    assert strip_accents("naïve café 한 हिंदी が") == "naive cafe 한 हिंदी が"


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("", ""),
        ("a < b", "a < b"),
        ("<p>one</p><p>two<br>three</p><td>four<td>five", "one two three four five"),
        ("<b>un</b>known", "unknown"),
        ("<title>T</title><style>p {}</style><script>a<b</script><!-- c --><img alt='d'>e", "T e"),
        ("caf&eacute;&nbsp;&lt;b&gt;", "café <b>"),
        ("<meta charset='latin-1'>café", "café"),
        pytest.param("<div>" * 2000 + "deep", "deep", id="deep"),
    ],
)
def test_page_text(html, text):
    assert page_text(html) == text


def test_page_vocabulary():
    assert page_vocabulary("<h1>The cat</h1><p>the <i>Bat</i>, the cat!") == ["bat", "cat", "the"]


def test_absurd_nesting_is_refused():
    with pytest.raises(ValueError, match="nest more than"):
        page_text("<div>" * (MAX_DEPTH + 1))
