"""A notebook's cells, with the outputs that were saved in it."""

import base64
import json
import re
from collections.abc import Iterator
from typing import Any

from markupsafe import Markup

from grader.intake.notebook import MAX_CELLS
from grader.site.documents.highlighting import highlighted
from grader.site.documents.markup import FindImage, cleaned, from_markdown, preformatted

MAX_OUTPUT_CHARACTERS = 20_000

_CELL = Markup('<div class="cell" data-number="{}">{}</div>')
_TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")


def from_notebook(text: str, find_image: FindImage) -> Markup:
    cells = json.loads(text)["cells"]
    shown = [
        _CELL.format(number, Markup().join(_blocks(cell, find_image)))
        for number, cell in enumerate(cells[:MAX_CELLS], start=1)
    ]
    return Markup().join(shown)


def _blocks(cell: Any, find_image: FindImage) -> Iterator[Markup]:
    source = "".join(cell.get("source") or "")  # like all its text, either a string or a list of lines
    if cell["cell_type"] != "code":
        pasted = {f"attachment:{name}": _picture(data) for name, data in (cell.get("attachments") or {}).items()}
        yield from_markdown(source, lambda address: pasted.get(address) or find_image(address))
        return
    yield Markup('<pre class="source">{}</pre>').format(highlighted(source))
    for output in cell.get("outputs") or []:
        yield Markup('<div class="output">{}</div>').format(_output(output, find_image))


def _output(output: Any, find_image: FindImage) -> Markup:
    data = output.get("data", {})
    if picture := _picture(data):
        return Markup('<img src="{}" alt="A figure that the cell drew">').format(picture)
    if "text/markdown" in data:
        return from_markdown("".join(data["text/markdown"]), find_image)
    if "text/html" in data and (html := cleaned("".join(data["text/html"]), find_image)).striptags():
        return html
    text = output.get("text") or "\n".join(output.get("traceback", [])) or data.get("text/plain", "")
    return preformatted(_TERMINAL_COLOUR.sub("", "".join(text)), MAX_OUTPUT_CHARACTERS)


def _picture(data: dict[str, Any]) -> str | None:
    """As an image's address. Shown by <img>, an SVG runs no script."""
    for kind in ("image/png", "image/jpeg", "image/gif"):
        if kind in data:
            return f"data:{kind};base64,{''.join(data[kind])}"
    if "image/svg+xml" in data:
        svg = "".join(data["image/svg+xml"]).encode(errors="replace")
        return f"data:image/svg+xml;base64,{base64.b64encode(svg).decode()}"
    return None
