"""A regular-expression word tokenizer whose choices are explicit.

>>> tokenize("That U.S.A. poster-print didn't cost $12.40...")
['That', 'U.S.A.', 'poster-print', 'did', "n't", 'cost', '$12.40', '...']
>>> tokenize("That U.S.A. poster-print didn't cost $12.40...", TREEBANK)
['That', 'U.S.A.', 'poster', '-', 'print', 'did', "n't", 'cost', '$', '12.40', '...']
"""

from typing import NamedTuple

from reference.normalize import is_word
from reference.tokenizer.choices import TEXTBOOK, TREEBANK, Choices
from reference.tokenizer.patterns import token_pattern
from reference.tokenizer.words import FUSED

__all__ = ["TEXTBOOK", "TREEBANK", "Choices", "Token", "tokenize", "tokenize_with_offsets"]


class Token(NamedTuple):
    """A token and where it stands: ``text[start:end]`` is the token as it was written."""

    text: str
    start: int
    end: int


def tokenize(text: str, choices: Choices = TEXTBOOK) -> list[str]:
    """The text's tokens, in order."""
    tokens = _cut(text, choices)
    if not choices.keep_punctuation:
        tokens = list(filter(is_word, tokens))
    return [token.lower() for token in tokens] if choices.lowercase else tokens


def tokenize_with_offsets(text: str, choices: Choices = TEXTBOOK) -> list[Token]:
    """The same tokens, each with its place in the text."""
    tokens = []
    end = 0
    for piece in _cut(text, choices):
        start = text.index(piece, end)
        end = start + len(piece)
        if choices.keep_punctuation or is_word(piece):
            tokens.append(Token(piece.lower() if choices.lowercase else piece, start, end))
    return tokens


def _cut(text: str, choices: Choices) -> list[str]:
    """Cut the text into pieces, losing only the white space between them."""
    pieces: list[str] = token_pattern(choices).findall(text)
    if choices.split_fused and not FUSED.keys().isdisjoint(pieces):
        return [word for piece in pieces for word in FUSED.get(piece, (piece,))]
    return pieces
