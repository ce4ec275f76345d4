"""From a web page to its vocabulary: strip the markup, tokenize, normalize, and list the types."""

from html.parser import HTMLParser

from reference.normalize import normalize
from reference.tokenizer import tokenize

_NOT_TEXT = frozenset({"script", "style", "template"})

# These can stand inside a word, as in <b>un</b>known. Any other tag ends the word before it.
_INLINE = frozenset(
    """a abbr b bdi bdo big cite code data del dfn em font i ins kbd mark nobr s samp small span strike strong sub sup
    time tt u var wbr""".split()  # noqa: SIM905
)


class _TextCollector(HTMLParser):
    """Reads the page as a stream of tags, so that time stays linear however badly they nest."""

    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self._hidden_depth = 0

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._pass_tag(tag, +1)

    def handle_endtag(self, tag: str) -> None:
        self._pass_tag(tag, -1)

    def handle_data(self, data: str) -> None:
        if not self._hidden_depth:
            self.pieces.append(data)

    def _pass_tag(self, tag: str, depth_change: int) -> None:
        if tag in _NOT_TEXT:
            self._hidden_depth = max(0, self._hidden_depth + depth_change)
        if tag not in _INLINE:
            self.pieces.append("\n")


def page_text(html: str) -> str:
    """The title and text of a page, with entities decoded and no scripts, styles, comments or attributes."""
    collector = _TextCollector()
    collector.feed(html)
    collector.close()
    return " ".join("".join(collector.pieces).split())


def page_vocabulary(html: str) -> list[str]:
    """The page's normalized word types, sorted."""
    return sorted(set(normalize(tokenize(page_text(html)))))
