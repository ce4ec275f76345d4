"""From a web page to its vocabulary: strip the markup, tokenize, normalize, and list the types."""

from lxml import etree

from reference.normalize import normalize
from reference.tokenizer import tokenize

MAX_DEPTH = 5_000  # the parser looks through all open tags for each stray end tag

_NOT_TEXT = frozenset({"script", "style", "template"})

# These can stand inside a word, as in <b>un</b>known. Any other tag ends the word before it.
_INLINE = frozenset(
    """a abbr b bdi bdo big cite code data del dfn em font i ins kbd mark nobr s samp small span strike strong sub sup
    time tt u var wbr""".split()  # noqa: SIM905
)


class _TextCollector:
    """Takes the parser's stream of tags and text. No tree is built."""

    def __init__(self) -> None:
        self._pieces: list[str] = []
        self._depth = self._hidden_depth = 0

    def start(self, tag: str, attributes: object) -> None:
        self._pass_tag(tag, +1)

    def end(self, tag: str) -> None:
        self._pass_tag(tag, -1)

    def data(self, text: str) -> None:
        if not self._hidden_depth:
            self._pieces.append(text)

    def close(self) -> str:
        return " ".join("".join(self._pieces).split())

    def _pass_tag(self, tag: str, depth_change: int) -> None:
        self._depth += depth_change
        if self._depth > MAX_DEPTH:
            raise ValueError(f"the page's tags nest more than {MAX_DEPTH:,} deep")
        if tag in _NOT_TEXT:
            self._hidden_depth += depth_change
        if tag not in _INLINE:
            self._pieces.append(" ")


def page_text(html: str) -> str:
    """The title and text of a page, with entities decoded and no scripts, styles, comments or attributes."""
    parser = etree.HTMLParser(target=_TextCollector(), encoding="utf-8", huge_tree=True)
    parser.feed(html.encode())
    return str(parser.close())


def page_vocabulary(html: str) -> list[str]:
    """The page's normalized word types, sorted."""
    return sorted(set(normalize(tokenize(page_text(html)))))
