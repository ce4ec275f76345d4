"""Parsing a file with syntax errors, so that each costs only the statement that it is in."""

import ast
import re
import warnings
from typing import NamedTuple

MAX_PARSED_CHARACTERS = 20_000_000  # bounds the search for where a multi-line string or bracket ends

_STATEMENT_START = re.compile(r"(?!(?:else|elif|except|finally)\b)[^\s#)\]}]")
_MAGIC = re.compile(r"^([ \t]*)(?:!(?!=)|%%?[A-Za-z]).*")
_DEFINITION = re.compile(r"^(?:async +def|def|class) +(\w+)", re.MULTILINE)
_UNFINISHED = ("unterminated triple-quoted", "was never closed", "unexpected EOF", "expected an indented block")


class Broken(NamedTuple):
    line: int
    message: str
    defines: list[str]


def parse(source: str) -> tuple[list[ast.stmt], list[Broken]]:
    """The statements that parse, with their own line numbers, and the blocks that do not."""
    whole = _parse(source)
    if not isinstance(whole, SyntaxError):
        return whole, []
    lines = source.split("\n")
    starts = [*_block_starts(lines), len(lines)]
    statements: list[ast.stmt] = []
    broken: list[Broken] = []
    allowance = MAX_PARSED_CHARACTERS
    first = 0
    while first < len(starts) - 1:
        errors = []
        for last in range(first + 1, len(starts)):
            block = lines[starts[first] : starts[last]]
            parsed = _parse_block(block)
            allowance -= sum(map(len, block)) + 100
            if not isinstance(parsed, SyntaxError):
                break
            errors.append(parsed)
            if allowance < 0 or not any(sign in parsed.msg for sign in _UNFINISHED):
                break
        if isinstance(parsed, SyntaxError):
            defines = _DEFINITION.findall("\n".join(lines[starts[first] : starts[first + 1]]))
            broken.append(Broken(starts[first] + (errors[0].lineno or 1), errors[0].msg, defines))
            first += 1
        else:
            statements += [ast.increment_lineno(statement, starts[first]) for statement in parsed]
            first = last
    return statements, broken


def _block_starts(lines: list[str]) -> list[int]:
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
