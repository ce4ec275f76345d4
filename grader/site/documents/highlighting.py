"""Source code as coloured HTML."""

from markupsafe import Markup
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from grader.text import printable

_LEXER = PythonLexer(stripnl=False)  # blank lines count, or comments would land on the wrong line
_FORMATTER: "HtmlFormatter[str]" = HtmlFormatter(nowrap=True, classprefix="t-")


def highlighted(code: str) -> Markup:
    """No tag spans two lines, so the result can be split into them."""
    return Markup(highlight(printable(code), _LEXER, _FORMATTER).removesuffix("\n"))
