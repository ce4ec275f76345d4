"""Parsing a file with syntax errors, so that each costs only the statement that it is in."""

import __future__

import ast
import io
import re
import unicodedata
import warnings
from tokenize import detect_encoding
from typing import NamedTuple

MAX_PARSED_CHARACTERS = 20_000_000  # bounds the search for where a multi-line string or bracket ends
LAZY_HINTS = __future__.annotations.compiler_flag

_STATEMENT_START = re.compile(r"(?!(?:else|elif|except|finally)\b)[^\s#)\]}]")
_MAGIC = re.compile(r"^([ \t]*)(?:!(?!=)|%%?[A-Za-z]).*")
_DEFINITION = re.compile(r"^(?:(?:async\s+def|def|class)\s+|(?=\w+\s*=))(\w+)", re.MULTILINE)
_FUNCTION_START = re.compile(r"(?:async +def|def|class) |@")
_UNFINISHED = ("unterminated triple-quoted", "was never closed", "unexpected EOF", "expected an indented block")
_INVALID_CHARACTER = re.compile(r"invalid (?:non-printable )?character .*U\+([0-9A-F]{4,6})")
_CURLY_QUOTE = re.compile("[“”‘’]")
_CAUSES = {  # by a part of Python's message
    "unterminated triple-quoted": (
        "unclosed-docstring",
        "the three quotes that open this docstring or string are never closed, so Python reads the code below as text",
    ),
    "unterminated string": ("unclosed-string", "a string opens on this line, and its closing quote is missing"),
    "inconsistent use of tabs": (
        "mixed-tabs",
        "this line and those above it mix tabs and spaces, which look alike. Indent them all with spaces",
    ),
    "expected an indented block": ("indentation", "a line that ends in a colon needs an indented line below it"),
    "indent": ("indentation", "this line's indentation does not line up with the lines above it"),
    "was never closed": ("unclosed-bracket", "a bracket opens on this line, and is never closed"),
}


class Broken(NamedTuple):
    """A top-level statement that is not valid Python."""

    line: int
    cause: str  # an id, such as "unclosed-docstring"
    message: str  # in a beginner's words
    defines: list[str]


def decode(content: bytes) -> str:
    """A file's text, as Python would read it, except that a stray byte costs its own line at most."""
    try:
        encoding = detect_encoding(io.BytesIO(content).readline)[0]
    except SyntaxError:
        encoding = "utf-8-sig"
    return io.TextIOWrapper(io.BytesIO(content), encoding, errors="replace").read()


def parse(source: str) -> tuple[list[ast.stmt], list[Broken]]:
    """The statements that parse, with their own line numbers, and the blocks that do not."""
    whole = _parse(source)
    if not isinstance(whole, SyntaxError):
        return whole, []
    lines = source.split("\n")
    starts = [*block_starts(lines), len(lines)]
    statements: list[ast.stmt] = []
    broken: list[Broken] = []
    allowance = MAX_PARSED_CHARACTERS
    first = 0
    while first < len(starts) - 1:
        error, has_left = None, False
        for last in range(first + 1, len(starts)):
            block = lines[starts[first] : starts[last]]
            parsed = _parse_block(block)
            allowance -= sum(map(len, block)) + 100
            if not isinstance(parsed, SyntaxError):
                break
            # A string may have lines at the margin, and then the error is the one that comes after its end.
            in_a_string = error is not None and "triple-quoted" in error.msg
            has_left = has_left or (error is not None and bool(_FUNCTION_START.match(lines[starts[last - 1]])))
            if error is None or (in_a_string and not has_left):
                error = parsed
            if allowance < 0 or not any(sign in parsed.msg for sign in _UNFINISHED):
                break
        if isinstance(parsed, SyntaxError):
            assert error
            defines = _DEFINITION.findall("\n".join(lines[starts[first] : starts[first + 1]]))
            broken.append(Broken(starts[first] + (error.lineno or 1), *_explain(error), defines))
            first += 1
        else:
            statements += [ast.increment_lineno(statement, starts[first]) for statement in parsed]
            first = last
    return statements, broken


def _explain(error: SyntaxError) -> tuple[str, str]:
    if invalid := _INVALID_CHARACTER.search(error.msg):
        return "pasted-character", _pasted(chr(int(invalid[1], 16)))
    if "unterminated string" in error.msg and (quote := _CURLY_QUOTE.search((error.text or "")[error.offset :])):
        return "pasted-character", _pasted(quote[0])
    known = (explanation for sign, explanation in _CAUSES.items() if sign in error.msg)
    return next(known, ("syntax-error", re.sub(r" on line \d+| \(detected at line \d+\)|\.$", "", error.msg)))


def _pasted(character: str) -> str:
    """For a character that Python does not take, and that a word processor or a web page puts in."""
    name = unicodedata.name(character, "control character").lower()
    if _CURLY_QUOTE.match(character):
        return f"this line has a curly quote, {character}, as pasted text often does. Retype it as a straight one"
    if character.isprintable():
        return f"this line has the character {character} ({name}), which is not Python. Retype it"
    return (
        f"this line has a {name}, which you cannot see, as pasted text often does. Retype the line and its indentation"
    )


def starts_a_statement(line: str) -> bool:
    return bool(_STATEMENT_START.match(line))


def block_starts(lines: list[str]) -> list[int]:
    """The first line, and each at the margin that may start a statement. It may as well be inside a string."""
    starts = [0]
    decorated = False
    for number, line in enumerate(lines):
        if _STATEMENT_START.match(line):
            if number and not decorated:
                starts.append(number)
            decorated = line.startswith("@")
    return starts


def _parse_block(lines: list[str]) -> list[ast.stmt] | SyntaxError:
    """Notebook magics left in a .py file are blanked, where the parser trips on one."""
    parsed = _parse("\n".join(lines))
    if isinstance(parsed, SyntaxError) and _MAGIC.match(parsed.text or ""):
        return _parse("\n".join(_MAGIC.sub(r"\1pass", line) for line in lines))
    return parsed


def _parse(source: str) -> list[ast.stmt] | SyntaxError:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return ast.parse(source).body
    except SyntaxError as error:
        return error
    except (ValueError, RecursionError, MemoryError) as error:
        return SyntaxError(str(error) or "too deeply nested")
