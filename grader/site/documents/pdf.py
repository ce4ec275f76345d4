"""A PDF as pictures of its pages, each under a layer of its text that can be selected and searched."""

import io
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import pypdfium2
from markupsafe import Markup
from PIL import Image

from grader.text import printable

if sys.platform == "linux":
    from py_landlock import Landlock, LandlockError

MAX_PAGES = 200
PIXELS_ACROSS, MOST_PIXELS_DOWN = 1500, 6000
TEXT_SECONDS = 1.5  # of CPU; later pages are only pictures
_FONTS = ["/usr/share/fonts", "/usr/local/share/fonts"]
_PYTHON = [sys.base_prefix + "/lib", str(Path(Image.__file__).parent)]

_PAGE = Markup(
    '<div class="pdf-page"><img src="{address}?page={number}" alt="Page {number}" width="{width:.0f}" '
    'height="{height:.0f}" loading="{loading}"><svg viewBox="0 0 {width:.0f} {height:.0f}">{text}</svg></div>'
)
_RUN = Markup('<text x="{:.0f}" y="{:.0f}" textLength="{:.0f}" font-size="{:.0f}">{}</text>')

Image.preinit()  # here, so that each child need not


def from_pdf(data: bytes, address: str) -> Markup:
    document = _open(data)
    pages = []
    for index in range(min(len(document), MAX_PAGES)):
        width, height = document.get_page_size(index)
        text = Markup().join(_text_runs(document[index])) if time.process_time() < TEXT_SECONDS else ""
        loading = "lazy" if index else "eager"
        pages.append(
            _PAGE.format(address=address, number=index + 1, width=width, height=height, loading=loading, text=text)
        )
    if len(document) > MAX_PAGES:
        pages.append(Markup('<p class="absent">Open the file for the pages after {}.</p>').format(MAX_PAGES))
    return Markup().join(pages)


def page_picture(data: bytes, number: int) -> bytes:
    page = _open(data)[number - 1]
    width, height = page.get_size()
    picture = page.render(scale=min(PIXELS_ACROSS / width, MOST_PIXELS_DOWN / height)).to_pil()
    jpeg = io.BytesIO()
    picture.save(jpeg, "JPEG", quality=88)
    return jpeg.getvalue()


def _text_runs(page: pypdfium2.PdfPage) -> Iterator[Markup]:
    if page.get_rotation():
        return
    text = page.get_textpage()
    page_left, _, _, page_top = page.get_bbox()
    for index in range(text.count_rects()):
        if time.process_time() > TEXT_SECONDS:
            return
        left, bottom, right, top = text.get_rect(index)
        words = printable(" ".join(text.get_text_bounded(left, bottom, right, top).split()))
        yield _RUN.format(left - page_left, page_top - bottom, right - left, top - bottom, words)


def _open(data: bytes) -> pypdfium2.PdfDocument:
    if sys.platform == "linux":
        _give_up_files()
    return pypdfium2.PdfDocument(data)


def _give_up_files() -> None:
    """PDFium is C++. Where the kernel has Landlock, a file that subverts it can read only fonts and Python."""
    readable = [folder for folder in [*_FONTS, *_PYTHON] if Path(folder).is_dir()]
    with suppress(LandlockError):
        Landlock(strict=False).allow_read(*readable).apply()
