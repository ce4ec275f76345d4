"""Normalization: giving one form to tokens that a task should treat as the same word."""

import unicodedata
from collections.abc import Iterable, Mapping
from typing import Literal

Case = Literal["keep", "lower", "fold"]
Form = Literal["NFC", "NFD", "NFKC", "NFKD"]

# A small example of a spelling table. Keys are looked up after case and Unicode form are settled.
SPELLINGS: Mapping[str, str] = {
    "u.s.": "usa",
    "u.s.a.": "usa",
    "u.k.": "uk",
    "e-mail": "email",
    "uhhuh": "uh-huh",
    "okay": "ok",
    "o.k.": "ok",
    "centre": "center",
    "colour": "color",
    "favourite": "favorite",
    "neighbour": "neighbor",
    "normalise": "normalize",
    "tokenise": "tokenize",
}


def is_word(token: str) -> bool:
    """Whether the token has a letter or a digit, in any script."""
    return any(map(str.isalnum, token))


def normalize_token(
    token: str, *, case: Case = "lower", form: Form | None = None, spellings: Mapping[str, str] | None = None
) -> str:
    """Settle a token's Unicode form, case and spelling. `fold` goes further than `lower`: `Straße` is `strasse`."""
    if form:
        token = unicodedata.normalize(form, token)  # first, because it can make capitals: ™ is TM
    if case != "keep":
        token = token.casefold() if case == "fold" else token.lower()
    if form:
        token = unicodedata.normalize(form, token)  # again, because folding can take a letter apart: ǰ
    return spellings.get(token, token) if spellings else token


def normalize(
    tokens: Iterable[str], *, case: Case = "lower", form: Form | None = None, spellings: Mapping[str, str] | None = None
) -> list[str]:
    """Normalize each token, and drop those with no letter or digit. By default only the case changes."""
    normalized = (normalize_token(token, case=case, form=form, spellings=spellings) for token in tokens)
    return list(filter(is_word, normalized))


def strip_accents(text: str) -> str:
    """Remove the accents of Latin, Greek and Cyrillic letters. The vowel signs of other scripts stay."""
    decomposed = unicodedata.normalize("NFD", text)
    return unicodedata.normalize("NFC", "".join(c for c in decomposed if not "\u0300" <= c <= "\u036f"))
