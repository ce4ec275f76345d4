"""Other people's text: read from bytes, and made safe to show."""

import json
import re

# Control codes, which drive terminals; direction overrides; and lone surrogates, which UTF-8 cannot hold.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def decode(data: bytes, encoding: str | None = None, errors: str = "replace") -> str:
    """Text with \\n line ends. With no `encoding` it is UTF-8, UTF-16 or UTF-32, with or without a byte order mark."""
    text = data.decode(encoding or json.detect_encoding(data), errors)
    return text.replace("\r\n", "\n").replace("\r", "\n")


def printable(text: str) -> str:
    return _UNSAFE.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else f"{text[: limit - 1]}…"
