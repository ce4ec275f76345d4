import io
import zipfile

import docx
import pytest

from grader.intake import documents
from tests.intake.hand_ins import QUESTIONS, WORK, cell, notebook, notes, zipped

ANSWER = "Because words repeat."


def word(text):
    document, stream = docx.Document(), io.BytesIO()
    document.add_paragraph("My answers")
    document.add_table(1, 1).cell(0, 0).text = text
    document.save(stream)
    return stream.getvalue()


def pdf(text):
    page = f"BT /F1 12 Tf 72 700 Td ({text}) Tj ET"
    font = "<< /Font << /F1 << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> >>"
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        "<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
        f"<< /Type /Page /Parent 2 0 R /Contents 4 0 R /Resources {font} >>",
        f"<< /Length {len(page)} >>\nstream\n{page}\nendstream",
    ]
    body, table = "%PDF-1.4\n", "xref\n0 5\n0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    return f"{body}{table}trailer\n<< /Size 5 /Root 1 0 R >>\nstartxref\n{len(body)}\n%%EOF\n".encode()


FORMS = {
    "markdown": {"writeup.md": QUESTIONS + ANSWER},
    "text": {"Write-Up (2).md.txt": ANSWER.encode("utf-16")},
    "word": {"hw2_writeup.docx": word(ANSWER)},
    "pdf": {"docs/WRITEUP.PDF": pdf(ANSWER)},
    "any name beside the starter": {"writeup.md": QUESTIONS, "my thoughts.pdf": pdf(ANSWER)},
    "tagged cell": {"hw2.ipynb": notebook(cell(ANSWER, "markdown", ["writeup"]))},
    "cell after a mark": {
        "hw2.ipynb": notebook(cell(f"<!-- writeup -->\n{QUESTIONS}", "markdown"), cell(ANSWER, "markdown"))
    },
    "unmarked cell": {"hw2.ipynb": notebook(cell(ANSWER, "markdown"))},
}


@pytest.mark.parametrize("form", FORMS)
def test_a_write_up_in_any_form(read, form):
    submission = read({"hw2.py": WORK, "words.txt": "data"} | FORMS[form])
    assert ANSWER in submission.writeups["writeup"]
    assert ("data" in submission.writeups["writeup"], submission.notes) == (False, [])


def test_untouched_questions_are_no_write_up(read):
    cells = [cell("Instructions", "markdown"), WORK, cell(f"<!-- writeup -->\n{QUESTIONS}", "markdown")]
    assert read({"hw2.ipynb": notebook(*cells), "writeup.md": QUESTIONS.replace("\n", "\r\n")}).writeups == {}


def test_the_marker_sees_both_of_two(read):
    text = read({"hw2.py": WORK, "writeup.md": "First.", "writeup.pdf": pdf("Second.")}).writeups["writeup"]
    assert all(part in text for part in ["writeup.md", "First.", "writeup.pdf", "Second."])


@pytest.mark.parametrize("name", ["writeup.pdf", "writeup.docx", "writeup.pages"])
def test_an_unreadable_write_up_is_not_a_missing_one(read, name):
    submission = read({"hw2.py": WORK, name: b"\1\2\3"})
    assert (name in submission.writeups["writeup"], name in notes(submission), name in submission.files) == (True,) * 3
    assert read({"hw2.py": WORK, name: b"\1\2\4"}).writeups != submission.writeups


def test_a_document_that_unpacks_past_the_memory_limit_is_given_up(read, monkeypatch):
    monkeypatch.setattr(documents, "MEMORY_BYTES", 5_000_000)
    with zipfile.ZipFile(io.BytesIO(word(ANSWER))) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    parts["word/document.xml"] = parts["word/document.xml"].replace(b"<w:body>", b"<w:body>" + b"<w:p/>" * 9_000_000)
    assert "No text could be read" in read({"hw2.py": WORK, "writeup.docx": zipped(parts)}).writeups["writeup"]


def test_a_report_beside_the_write_up_is_shown_too_and_every_file_is_kept(read):
    files = {"hw2.py": WORK, "writeup.md": "See ![it](my%20plot.png).", "report.pdf": pdf("Second.")}
    submission = read(files | {"my plot.png": b"\x89PNG", "other.png": b"\x89PNG", "README.md": "How to run it."})
    assert "Second." in submission.writeups["writeup"]
    assert submission.documents == {"writeup": ["writeup.md", "report.pdf", "my plot.png"]}
    assert submission.originals["report.pdf"] == files["report.pdf"] and len(submission.originals) == 6
