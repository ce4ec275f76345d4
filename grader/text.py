"""Other people's text: read from bytes, compared as names, and made safe to show."""

import json
import re
import unicodedata

# Control codes, which drive terminals; direction overrides; and lone surrogates, which UTF-8 cannot hold.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_ACCENT = re.compile("[\u0300-\u036f]")
_WORD = re.compile(r"[^\W\d_]+|\d+")
_BARE_LETTERS = str.maketrans("øłđıħ", "oldih")  # Unicode does not count these strokes as accents


def decode(data: bytes, encoding: str | None = None, errors: str = "replace") -> str:
    """Text with \\n line ends. With no `encoding` it is UTF-8, UTF-16 or UTF-32, with or without a byte order mark."""
    text = data.decode(encoding or json.detect_encoding(data), errors)
    return text.replace("\r\n", "\n").replace("\r", "\n")


def name_words(name: str) -> list[str]:
    """A name's words and numbers, without case, accents or punctuation: ["sean", "o", "neil"] for “Seán O’Neil”."""
    name = name.casefold()
    if not name.isascii():
        bare = _ACCENT.sub("", unicodedata.normalize("NFKD", name)).casefold().translate(_BARE_LETTERS)
        name = unicodedata.normalize("NFC", bare)
    return _WORD.findall(name)


def name_key(name: str) -> str:
    """The same for the ways in which people type one name, title or heading: `hw1` for “HW 1” and “hw_1”."""
    return "".join(name_words(name))


def printable(text: str) -> str:
    return _UNSAFE.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else f"{text[: limit - 1]}…"
