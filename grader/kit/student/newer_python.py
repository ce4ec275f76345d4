"""The commonest things that a laptop's new Python takes and the oldest that may grade does not."""

import ast
import io
import tokenize
from collections.abc import Iterator

NEWER_FUNCTIONS = {"itertools.batched", "math.sumprod", "math.cbrt", "math.exp2", "tomllib.load", "tomllib.loads"}


def too_new(what: str) -> str:
    return f"{what} is newer than Python 3.10, which may be what grades your work. Write it another way."


def newer_syntax(tree: ast.Module, source: str) -> Iterator[tuple[int, str]]:
    for node in ast.walk(tree):
        if type(node).__name__ in ("TryStar", "TypeAlias", "TemplateStr") or getattr(node, "type_params", None):
            yield getattr(node, "lineno", 1), too_new("This syntax")
    for line in _free_f_strings(source):
        yield line, too_new("A backslash, or the string's own quote, inside the braces of an f-string")


def _free_f_strings(source: str) -> Iterator[int]:
    """Only Python 3.12 and later has these tokens, and only there is it no syntax error already."""
    quotes: list[str] = []
    try:
        for token in tokenize.generate_tokens(io.StringIO(source).readline):
            kind = tokenize.tok_name[token.type]
            if quotes and kind in ("STRING", "FSTRING_START") and any(mark in token.string for mark in ["\\", *quotes]):
                yield token.start[0]
            if kind == "FSTRING_START":
                quotes.append(token.string.lstrip("fFrR"))
            elif kind == "FSTRING_END":
                quotes.pop()
    except (tokenize.TokenError, SyntaxError):  # `check` reports that by itself
        return
