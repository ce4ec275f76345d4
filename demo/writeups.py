"""One write-up in each form that students hand in. Each function returns files by name."""

import base64
import ctypes
import io
import json
import textwrap

import docx
import pypdfium2
from docx.shared import Inches
from PIL import Image, ImageDraw, ImageFont
from pypdfium2 import raw

from demo.answers import FIGURE_AFTER, TITLE, figure

Answers = dict[str, str]  # by heading
Files = dict[str, bytes]

PAGE_WIDTH, PAGE_HEIGHT, MARGIN = 595, 842, 64


def as_markdown(answers: Answers, code: bytes) -> Files:
    blocks = [f"# {TITLE}"]
    for heading, answer in answers.items():
        blocks += [f"## {heading}", answer]
        if heading == FIGURE_AFTER:
            blocks.append("![Frequency against rank](zipf.png)")
    return {"hw2.py": code, "writeup.md": "\n\n".join(blocks).encode(), "zipf.png": figure()}


def as_word(answers: Answers, code: bytes) -> Files:
    document = docx.Document()
    document.add_heading(TITLE)
    for heading, answer in answers.items():
        document.add_heading(heading, 2)
        document.add_paragraph(answer)
        if heading == FIGURE_AFTER:
            document.add_picture(io.BytesIO(figure()), width=Inches(5))
    saved = io.BytesIO()
    document.save(saved)
    return {"hw2.py": code, "writeup.docx": saved.getvalue()}


def as_notebook(answers: Answers, code: bytes) -> Files:
    def code_cell(source: str, outputs: list[object]) -> dict[str, object]:
        return {"cell_type": "code", "source": source, "outputs": outputs, "execution_count": 1, "metadata": {}}

    plot = {"output_type": "display_data", "metadata": {}, "data": {"image/png": base64.b64encode(figure()).decode()}}
    cells = [code_cell(code.decode(), []), {"cell_type": "markdown", "source": f"# {TITLE}", "metadata": {}}]
    for heading, answer in answers.items():
        cells.append({"cell_type": "markdown", "source": f"## {heading}\n\n{answer}", "metadata": {}})
        if heading == FIGURE_AFTER:
            cells.append(code_cell("# Frequency against rank", [plot]))
    return {"hw2.ipynb": json.dumps({"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": cells}).encode()}


def as_pdf(answers: Answers, code: bytes) -> Files:
    document = pypdfium2.PdfDocument.new()
    pages = [document.new_page(PAGE_WIDTH, PAGE_HEIGHT)]
    top = PAGE_HEIGHT - MARGIN

    def make_room(height: int) -> None:
        nonlocal top
        if top - height < MARGIN:
            pages.append(document.new_page(PAGE_WIDTH, PAGE_HEIGHT))
            top = PAGE_HEIGHT - MARGIN
        top -= height

    def write(line: str, font: bytes, size: int, height: int) -> None:
        make_room(height)
        text = raw.FPDFPageObj_NewTextObj(document, font, size)
        wide = ctypes.create_string_buffer(f"{line}\0".encode("utf-16-le"))
        raw.FPDFText_SetText(text, ctypes.cast(wide, raw.FPDF_WIDESTRING))
        raw.FPDFPageObj_Transform(text, 1, 0, 0, 1, MARGIN, top)
        raw.FPDFPage_InsertObject(pages[-1], text)

    write(TITLE, b"Times-Bold", 20, 10)
    for heading, answer in answers.items():
        write(heading, b"Times-Bold", 13, 34)
        for line in textwrap.wrap(answer, 96):
            write(line, b"Times-Roman", 11, 16)
        if heading == FIGURE_AFTER:
            make_room(180)
            picture = pypdfium2.PdfImage.new(document)
            picture.set_bitmap(pypdfium2.PdfBitmap.from_pil(Image.open(io.BytesIO(figure()))))
            picture.set_matrix(pypdfium2.PdfMatrix().scale(360, 168).translate(MARGIN + 40, top))
            pages[-1].insert_obj(picture)
    for page in pages:
        page.gen_content()
    saved = io.BytesIO()
    document.save(saved)
    return {"hw2.py": code, "writeup.pdf": saved.getvalue()}


def as_scan(answers: Answers, code: bytes) -> Files:
    """A PDF with no text in it, only a picture of some."""
    lines = [TITLE, ""]
    for heading, answer in answers.items():
        lines += [heading, *textwrap.wrap(answer, 80), ""]
    sheet = Image.new("L", (1190, 1684), 240)
    ImageDraw.Draw(sheet).text((110, 110), "\n".join(lines), fill=50, font=ImageFont.load_default(25), spacing=14)
    saved = io.BytesIO()
    sheet.rotate(0.6, Image.Resampling.BILINEAR, fillcolor=240).save(saved, "PDF", resolution=144)
    return {"hw2.py": code, "writeup.pdf": saved.getvalue()}


FORMS = [as_pdf, as_markdown, as_word, as_notebook, as_scan]
