"""Every kind of handed-in file, through the real child processes."""

import io
import json
import random

import docx
import pytest
from bs4 import BeautifulSoup
from PIL import Image
from pypdf import PdfWriter
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

from demo import writeups
from demo.answers import ANSWERS
from grader.site.documents.rendering import Document
from grader.site.documents.viewer import UNREADABLE, Viewer

FULL_ANSWERS = {heading: texts[0] for heading, texts in ANSWERS.items()}
ACTIVE = [
    "<script>ran()</script>",
    "<img src=x onerror=ran()>",
    '<a href="javascript:ran()">link</a>',
    "[link](javascript:ran())",
    "<svg onload=ran()><script>ran()</script></svg>",
    '<iframe src="/staff"></iframe>',
    '<form action="/undo"><button data-key="n" id="status" class="primary">Go</button></form>',
    '<p style="position:fixed" id="panel" data-key="1">Cover</p>',
    "<style>body{display:none}</style>",
    '<img src="https://tracker.invalid/seen.png">',
    "![seen](/hw/hw2/mark/writeup/tasks/next)",
    "</div></article><!--",
]


@pytest.fixture(scope="module")
def show():
    viewer = Viewer()

    def show(name, data, others=()):
        addresses = tuple((path, f"/files/{number}") for number, path in enumerate([name, *others]))
        return viewer.html(data if isinstance(data, bytes) else data.encode(), Document(name, addresses))

    show.viewer = viewer
    return show


def soup(html):
    return BeautifulSoup(html, "html.parser")


def notebook(*cells):
    return json.dumps({"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": list(cells)})


def with_output(**output):
    return {"cell_type": "code", "source": "f()", "metadata": {}, "outputs": [output]}


@pytest.mark.parametrize("form", writeups.FORMS[:4], ids=lambda form: form.__name__)
def test_each_form_shows_its_words_and_its_figure(show, form):
    files = form(FULL_ANSWERS, b"x = 1")
    name = next(name for name in files if not name.endswith((".py", ".png")))
    shown = soup(show(name, files[name], files.keys() - {name}))
    assert "Hong Kong English" in shown.text
    assert shown.img["src"].startswith(("/files/", "data:image/png"))


def test_a_pdf_page_is_drawn_with_its_figure(show):
    page = Image.open(io.BytesIO(show.viewer.pdf_page(writeups.as_pdf(FULL_ANSWERS, b"")["writeup.pdf"], 1)))
    colours = [colour for _, colour in page.resize((300, 420)).getcolors(300 * 420)]
    assert any(blue > red + 60 for red, _, blue in colours)


def test_a_marker_is_told_of_an_equation_that_is_not_shown(show):
    document, saved = docx.Document(), io.BytesIO()
    document.add_paragraph("So: ")._p.append(docx.oxml.OxmlElement("m:oMath"))
    document.paragraphs[0]._p[-1].append(docx.oxml.OxmlElement("m:r"))
    document.save(saved)
    assert "equations" in show("a.docx", saved.getvalue())
    assert "equations" not in show("a.docx", writeups.as_word(FULL_ANSWERS, b"")["writeup.docx"])


def test_tokens_in_angle_brackets_are_not_taken_for_tags(show):
    text = "<unk> follows <s>, and low</w> ends a word."
    assert soup(show("a.md", f"{text}\n\nH<sub>2</sub>O")).text == f"{text}\nH2O\n"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_write_up_saved_on_windows_reads_the_same(show, encoding):
    assert show("a.md", "# 分詞\r\n\r\nText".encode(encoding)) == show("a.md", "# 分詞\n\nText")


@pytest.mark.parametrize("link", ["figs/my plot.png", "./figs/my%20plot.png", "C:/Users/me/My Plot.PNG"])
def test_an_image_is_found_however_it_is_linked(show, link):
    for text in (f"![](<{link}>)", f'<img src="{link}">'):
        shown = soup(show("report/a.md", text, ["report/figs/my plot.png"]))
        assert [image["src"] for image in shown("img")] == ["/files/1"]


def test_an_image_that_was_not_handed_in_is_said_to_be_absent(show):
    assert "not handed in" in show("a.md", "![plot](plot.png)")


def test_nothing_that_a_student_wrote_is_active(show):
    choose = random.Random(1)
    for text in ["\n\n".join(ACTIVE), *("".join(choose.sample(ACTIVE, 4)) for _ in range(3))]:
        cells = [
            {"cell_type": "markdown", "source": text, "metadata": {}},
            {"cell_type": "code", "source": text, "metadata": {}, "outputs": []},
            with_output(output_type="stream", name="stdout", text=text),
            *(
                with_output(output_type="display_data", metadata={}, data={kind: text})
                for kind in ("text/html", "text/markdown", "image/svg+xml", "image/png", "application/javascript")
            ),
        ]
        for name, data in [
            *((name, text) for name in ("a.md", "a.html", "a.txt", "a.py")),
            ("a.ipynb", notebook(*cells)),
        ]:
            html = show(name, data)
            assert html != UNREADABLE and html.count("<div") == html.count("</div>")
            for tag in soup(html)():
                assert tag.name not in ("script", "style", "svg", "iframe", "form", "button"), name
                assert set(tag.attrs) <= {"class", "data-number", "src", "alt", "rel", "target"}, name
                assert tag.get("src", "data:image/").startswith("data:image/"), name
                assert "primary" not in tag.get("class", [])


@pytest.mark.parametrize("name", ["a.pdf", "a.docx", "a.ipynb"])
def test_a_damaged_file_is_said_to_be_so(show, name):
    assert show(name, b"{ cut short") == UNREADABLE


def test_a_pdf_that_needs_too_much_is_given_up_and_the_next_is_shown(show):
    """Forms within forms: a small file that draws one line a billion times."""
    writer = PdfWriter()
    page = writer.add_blank_page(600, 800)
    form = None
    for _ in range(10):
        outer = DecodedStreamObject()
        outer.set_data(b"/Inner Do " * 10 if form else b"0 0 m 600 800 l S")
        outer.update({NameObject("/Subtype"): NameObject("/Form"), NameObject("/BBox"): page.mediabox})
        if form:
            inner = DictionaryObject({NameObject("/Inner"): form})
            outer[NameObject("/Resources")] = DictionaryObject({NameObject("/XObject"): inner})
        form = writer._add_object(outer)
    page.update({NameObject("/Contents"): form, NameObject("/Resources"): outer["/Resources"]})
    costly = io.BytesIO()
    writer.write(costly)
    assert show("a.pdf", costly.getvalue()) == UNREADABLE
    assert "fine" in show("a.md", "fine")


def test_code_keeps_its_line_numbers(show):
    lines = show.viewer.code_lines(b'\n\r\ndef f():\n    """a\n\x0c    <b>"""\n')
    assert [soup(f"<pre>{line}</pre>").text for line in lines] == ["", "", "def f():", '    """a', '\\x0c    <b>"""']
