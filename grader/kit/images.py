"""The pictures in a handout. Its page must work offline, so each is a file of the assignment's."""

import base64
import mimetypes
from collections.abc import Iterator, Sequence
from pathlib import Path
from urllib.parse import unquote, urlsplit

from markdown_it.token import Token

from grader.course import Assignment
from grader.errors import UserError


def images_in(tokens: Sequence[Token], assignment: Assignment) -> Iterator[tuple[Token, Path]]:
    """Each image that is not already written into the text, with its file."""
    folder, handout = assignment.folder, assignment.folder / "handout.md"
    for image in (child for token in tokens for child in token.children or () if child.type == "image"):
        address = str(image.attrs["src"])
        if address.startswith("data:"):
            continue
        if urlsplit(address).scheme or urlsplit(address).netloc:
            raise UserError(f"{handout} shows {address}, but a handout must work offline. Save the image in {folder}.")
        name = Path(unquote(address))
        if name.is_absolute() or ".." in name.parts or not (folder / name).is_file():
            raise UserError(f"{handout} shows the image {name}, which is not a file within {folder}.")
        if not _media_type(name).startswith("image/"):
            raise UserError(f"{handout} shows {name}, which is not an image. Use a PNG, JPEG, GIF or SVG file.")
        yield image, folder / name


def data_address(image: Path) -> str:
    return f"data:{_media_type(image)};base64,{base64.b64encode(image.read_bytes()).decode()}"


def _media_type(path: Path) -> str:
    return "image/webp" if path.suffix.lower() == ".webp" else mimetypes.guess_type(path.name)[0] or ""
