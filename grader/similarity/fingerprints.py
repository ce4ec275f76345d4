"""Fingerprints of code: every stretch of a few tokens, once names, strings, comments and spacing are levelled.

`total = len(words)  # all` and `n=len(xs)` both level to `name = len ( name )`. The code need not be valid Python.
"""

import builtins
import collections
import keyword
import math
import re
import zlib
from collections.abc import Iterable

STRETCH = 16  # tokens: about a line and a half

Fingerprints = set[str]

# A string that is never closed ends with its line or its file, so that nothing is scanned twice.
_TOKEN = re.compile(
    r"""\s*(
      [rbfuRBFU]{0,2} (?: \"\"\"[\s\S]*?(?:\"\"\"|\Z) | '''[\s\S]*?(?:'''|\Z)
                        | "(?:[^"\\\n]|\\.)*"?        | '(?:[^'\\\n]|\\.)*'? )
    | \.?\w+
    | \#.*
    | \S
    )""",
    re.VERBOSE,
)
_METHODS = {f".{name}" for owner in (str, bytes, list, set, collections.Counter, re, math) for name in dir(owner)}
_CANNOT_BE_RENAMED = {*keyword.kwlist, *dir(builtins), *_METHODS}


class _Letters(dict[str, str]):
    """The one letter that stands for each token. Comments and docstrings have none."""

    def __missing__(self, token: str) -> str:
        unprefixed = token.lstrip("rbfuRBFU")
        if token.startswith("#") or unprefixed.startswith(('"""', "'''")):
            return ""
        if unprefixed.startswith(('"', "'")):
            return "s"
        if token not in _CANNOT_BE_RENAMED and token.lstrip(".").isidentifier():
            letter = "a" if token.startswith(".") else "n"
        else:
            letter = chr(0x100 + zlib.crc32(token.encode(errors="replace")) % 0xD000)
        if len(token) < 40:
            self[token] = letter
        return letter


_LETTERS = _Letters()


def fingerprints(texts: Iterable[str]) -> Fingerprints:
    found: Fingerprints = set()
    for text in texts:
        found.update(_stretches("".join(map(_LETTERS.__getitem__, _TOKEN.findall(text.rstrip())))))
    return found


def matching_lines(text: str, shared: Fingerprints) -> set[int]:
    """The lines, counted from 0, that lie mostly within shared stretches."""
    letters, lines = [], []
    line = position = 0
    for token in _TOKEN.finditer(text.rstrip()):
        line += text.count("\n", position, token.start(1))
        position = token.start(1)
        if letter := _LETTERS[token[1]]:
            letters.append(letter)
            lines.append(line)
    starts = [start for start, stretch in enumerate(_stretches("".join(letters))) if stretch in shared]
    covered = {start + step for start in starts for step in range(STRETCH)}
    tokens_on = collections.Counter(lines)
    covered_on = collections.Counter(lines[index] for index in covered)
    return {line for line, count in covered_on.items() if 2 * count > tokens_on[line]}


def _stretches(letters: str) -> list[str]:
    return [letters[start : start + STRETCH] for start in range(len(letters) - STRETCH + 1)]
