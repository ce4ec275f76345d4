import pytest

from grader.errors import UserError
from grader.sheets import read_sheet


@pytest.fixture
def names(tmp_path):
    def names(content, encoding=None):
        (tmp_path / "sheet.txt").write_bytes(content)
        return [row["Name"] for row in read_sheet(tmp_path / "sheet.txt", {"Name": []}, ["Name"], encoding).rows]

    return names


@pytest.mark.parametrize("saved_as", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "utf-32"])
def test_unicode_needs_no_option(names, saved_as):
    assert names("Name\tID\r\n陳大文\t1\r\nSeán\t2\r\n".encode(saved_as)) == ["陳大文", "Seán"]


@pytest.mark.parametrize(("name", "code_page"), [("Seán", "cp1252"), ("陳大文", "big5"), ("陈大文", "GBK")])
def test_a_legacy_code_page_must_be_named(names, name, code_page):
    content = f"Name,ID\r\n{name},1\r\n".encode(code_page)
    with pytest.raises(UserError, match="--encoding"):
        names(content)
    assert names(content, code_page) == [name]


@pytest.mark.parametrize(
    ("content", "encoding", "message"),
    [
        (b"Name\nA", "klingon", "no such code page"),
        (b"Name\nA", "base64", "no such code page"),
        (b"Name\n\xe9", "ascii", "not ascii text"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0\0", None, "neither a text file nor .xlsx"),
    ],
)
def test_what_cannot_be_read_is_explained(names, content, encoding, message):
    with pytest.raises(UserError, match=message):
        names(content, encoding)
