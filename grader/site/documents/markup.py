"""Markdown and HTML, cut down to tags that only lay out text."""

import re
from collections.abc import Callable, Sequence
from typing import Any

import nh3
from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup, escape

from grader.text import printable, shorten

FindImage = Callable[[str], str | None]  # from an address in a document to ours, if that file was handed in

_TAGS = {"a", "b", "blockquote", "br", "caption", "center", "code", "dd", "del", "details", "div", "dl", "dt", "em"}
_TAGS |= {"figcaption", "figure", "h1", "h2", "h3", "h4", "h5", "h6", "hr", "i", "img", "li", "ol", "p", "pre", "s"}
_TAGS |= {"span", "strong", "sub", "summary", "sup", "table", "tbody", "td", "tfoot", "th", "thead", "tr", "u", "ul"}
_ATTRIBUTES = {
    "a": {"href"},
    "img": {"src", "alt", "width"},
    "ol": {"start"},
    "td": {"colspan", "rowspan"},
    "th": {"colspan", "rowspan"},
}
_SCHEMES = {"http", "https", "data", "attachment", "file", "c", "d"}  # the last are drives; `check` sees each address
_TAG_NAME = re.compile(r"</?(\w+)")
_EMBEDDED_IMAGE = re.compile(r"data:image/(png|jpeg|gif|webp|bmp|svg\+xml)[;,]")
_IMAGE_WITHOUT_SOURCE = re.compile(r'<img(?![^<>]* src=")[^<>]*>')


def cleaned(html: str, find_image: FindImage) -> Markup:
    def check(tag: str, attribute: str, value: str) -> str | None:
        if attribute == "href":
            return value if value.startswith(("https://", "http://")) else None
        if attribute == "src":
            return value if _EMBEDDED_IMAGE.match(value) else find_image(value)
        return value

    safe = nh3.clean(
        printable(html),
        tags=_TAGS,
        clean_content_tags={"script", "style", "title"},
        attributes=_ATTRIBUTES,
        attribute_filter=check,
        url_schemes=_SCHEMES,
        set_tag_attribute_values={"a": {"target": "_blank"}},
    )
    return Markup(_IMAGE_WITHOUT_SOURCE.sub('<span class="absent">A picture that was not handed in</span>', safe))


def from_markdown(text: str, find_image: FindImage) -> Markup:
    return cleaned(_MARKDOWN.render(text), find_image)


def preformatted(text: str, limit: int) -> Markup:
    return Markup("<pre>{}</pre>").format(printable(shorten(text, limit)))


def _inline_html(renderer: Any, tokens: Sequence[Token], index: int, *_: Any) -> str:
    """In a write-up on language, <unk>, <s> and </w> are tokens that the marker must see."""
    source = tokens[index].content
    name = _TAG_NAME.match(source)
    is_layout = name and name[1].lower() in _TAGS - {"s"}
    return source if is_layout else str(escape(source))


_MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable("html_block")
_MARKDOWN.add_render_rule("html_inline", _inline_html)
