"""Characters that take up no ink, made visible."""

import html
import re

from markupsafe import Markup

_INKLESS = (
    "\x00-\x1f\x7f-\xa0\xad\u034f\u061c\u115f\u1160\u1680\u180e\u2000-\u200f\u2028-\u202f\u205f-\u206f"
    "\u2800\u3000\u3164\ud800-\udfff\ufe00-\ufe0f\ufeff\uffa0\ufff9-\ufffb\U000e0000-\U000e01ef"
)
_ALL = re.compile(f"[ {_INKLESS}]")
_BUT_SINGLE_SPACES = re.compile(f"[{_INKLESS}]| (?= )| (?<=  )")
_BUT_SPACES_AND_LINE_ENDS = re.compile(f"[{_INKLESS}](?<!\n)")
_SIGNS = {
    " ": "␣",
    "\n": "↵",
    "\t": "⇥",
    "\r": "CR",
    "\xa0": "NBSP",
    "\u200b": "ZWSP",
    "\u200d": "ZWJ",
    "\ufeff": "BOM",
}


def visible(text: str, every_space: bool = False) -> Markup:
    """HTML with a sign for each invisible character. A lone space between words stays as it is, unless asked."""
    return Markup((_ALL if every_space else _BUT_SINGLE_SPACES).sub(_sign, html.escape(text)))


def spelled_out(text: str) -> str:
    """Plain text with Python's escape for each invisible character, other than spaces and line ends."""
    if text.isascii() and text.isprintable():
        return text
    return _BUT_SPACES_AND_LINE_ENDS.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def _sign(match: re.Match[str]) -> str:
    character = match[0]
    sign = _SIGNS.get(character) or f"U+{ord(character):04X}"
    line_end = {"\n": "<br>", " ": "<wbr>"}.get(character, "")
    return f'<span class="{"blank" if len(sign) == 1 else "blank named"}">{sign}</span>{line_end}'
