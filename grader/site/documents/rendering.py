"""Any file as HTML. This runs in a child process with limits, since one file can keep a parser busy for ever."""

import io
import posixpath
import zipfile
from dataclasses import dataclass
from urllib.parse import unquote

import mammoth
from markupsafe import Markup

from grader.intake.names import suffix
from grader.site.documents.highlighting import highlighted
from grader.site.documents.markup import cleaned, from_markdown, preformatted
from grader.site.documents.notebook import from_notebook
from grader.site.documents.pdf import from_pdf
from grader.text import decode

MAX_TEXT_CHARACTERS = 500_000
PICTURE_TYPES = {
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".jpeg": "image/jpeg",
    ".gif": "image/gif",
    ".webp": "image/webp",
    ".bmp": "image/bmp",
    ".svg": "image/svg+xml",
}
_BEYOND_MAMMOTH = (b"<m:oMath>", b"<m:oMath ", b"<c:chart ", b"<dgm:relIds ", b"<w:object")
_WORD_IS_INCOMPLETE = Markup(
    '<p class="notice incomplete">This has equations or charts that cannot be shown here. Open it on its own.</p>'
)


@dataclass(frozen=True)
class Document:
    """One file of a hand-in."""

    path: str
    addresses: tuple[tuple[str, str], ...]  # where the site serves each file of that hand-in, by its path

    @property
    def address(self) -> str:
        return dict(self.addresses)[self.path]

    def find_image(self, reference: str) -> str | None:
        """Platforms flatten folders, and people link to their own disks, so the name alone will do if it is unique."""
        addresses = dict(self.addresses)
        wanted = unquote(reference).replace("\\", "/")
        beside = posixpath.normpath(posixpath.join(posixpath.dirname(self.path), wanted))
        if beside in addresses:
            return addresses[beside]
        name = posixpath.basename(wanted).casefold()
        alike = [path for path in addresses if posixpath.basename(path).casefold() == name]
        return addresses[alike[0]] if len(alike) == 1 else None


def as_html(data: bytes, document: Document) -> bytes:
    return _markup(data, document).encode(errors="replace")


def is_text(data: bytes) -> bool:
    return not data.startswith(b"%PDF") and "\0" not in decode(data[:4096])


def _markup(data: bytes, document: Document) -> Markup:
    extension = suffix(document.path)
    if extension == ".pdf":
        return from_pdf(data, document.address)
    if extension == ".docx":
        return _from_word(data, document)
    if extension in PICTURE_TYPES:
        return Markup('<img src="{}" alt="The picture">').format(document.address)
    if not is_text(data):
        return Markup('<p class="absent">This kind of file cannot be shown here. Open it on its own.</p>')
    text = decode(data)
    if extension == ".ipynb":
        return from_notebook(text, document.find_image)
    if extension in (".md", ".markdown"):
        return from_markdown(text, document.find_image)
    if extension in (".html", ".htm"):
        return cleaned(text, document.find_image)
    if extension == ".py" and len(text) <= MAX_TEXT_CHARACTERS:
        return Markup('<pre class="source">{}</pre>').format(highlighted(text))
    return preformatted(text, MAX_TEXT_CHARACTERS)


def _from_word(data: bytes, document: Document) -> Markup:
    html = cleaned(mammoth.convert_to_html(io.BytesIO(data)).value, document.find_image)
    with zipfile.ZipFile(io.BytesIO(data)) as package:
        bodies = [package.read(name) for name in package.namelist() if name.startswith("word/document")]
    if any(tag in body for body in bodies for tag in _BEYOND_MAMMOTH):
        return _WORD_IS_INCOMPLETE + html
    return html


def as_highlighted_code(data: bytes) -> bytes:
    return highlighted(decode(data)).encode(errors="replace")
