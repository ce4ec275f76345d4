"""The key to `normalize`. Each mistake changes which tokens are kept, or what is done to them."""

import re
import string
import unicodedata
from collections.abc import Callable
from random import Random

from grader.suite.key import Key, Mistake, any_of
from reference.normalize import is_word, strip_accents

Keep = Callable[[str], object]
Change = Callable[[str], str]


def normalize_with(tokens: list[str], keep: Keep = is_word, change: Change = str.lower) -> list[str]:
    return [change(token) for token in tokens if keep(token)]


def normalize(tokens: list[str]) -> list[str]:
    return normalize_with(tokens)


def keeping(*ways: Keep) -> Callable[[list[str]], list[str]]:
    return lambda tokens: normalize_with(tokens, keep=any_of(ways))


def changing(*ways: Change) -> Callable[[list[str]], list[str]]:
    return lambda tokens: normalize_with(tokens, change=any_of(ways))


def ascii_only(tokens: list[str]) -> list[str]:
    change = any_of(
        [
            str.lower,
            ascii_part,
            lambda token: ascii_part(strip_accents(token)),
            lambda token: re.sub("[^a-z0-9]", "", token.lower()),
        ]
    )
    return [token for token in map(change, tokens) if re.search("[a-z0-9]", token)]


def ascii_part(token: str) -> str:
    return token.lower().encode("ascii", "ignore").decode()


def decomposed(token: str) -> str:
    return unicodedata.normalize("NFD", token.lower())


def is_decided(tokens: list[str]) -> bool:
    text = "".join(tokens)
    return (
        text.lower() == text.casefold()
        and all(unicodedata.is_normalized("NFKC", c) for c in text if c not in "…")
        and not any(
            c in "_İΣ" or c.isspace() or unicodedata.category(c).startswith(("M", "C", "No", "Nl")) for c in text
        )
        and all(c.isascii() for c in text if c.isdigit())
    )


TOKENS = """The the OWL Lamp a I Über ÉCOLE Мир 书 42 3.5 $9 7% U.K. R&D Well-Read 's n't #Tag , . ! ? ... -- :) “ ” — ¿
    。""".split()  # noqa: SIM905


def random_tokens(rng: Random, length: int) -> dict[str, list[str]]:
    return {"tokens": rng.choices(TOKENS, k=length)}


MISTAKES = [
    Mistake(
        "norm-keeps-case",
        "You leave capital letters as they are.",
        "Strings never change in place: what happens to the result of `lower`?",
        changing(str),
    ),
    Mistake(
        "norm-ascii-case",
        "You lower-case only the capitals A to Z.",
        "`É` and `Ж` are capitals too, and Python's strings know it.",
        changing(lambda token: token.encode().lower().decode()),
    ),
    Mistake(
        "norm-keeps-punctuation",
        "You drop no token, not even one with no letter or digit.",
        "The function has two jobs.",
        keeping(lambda token: True, bool),
    ),
    Mistake(
        "norm-ascii-punctuation",
        "You check tokens against a list of punctuation, and the marks that are not on it get through.",
        "No list of marks is complete. Ask what a token must have in order to stay.",
        keeping(
            lambda token: token.strip(string.punctuation),
            lambda token: token not in string.punctuation,
            lambda token: token not in set(string.punctuation),
        ),
    ),
    Mistake(
        "norm-deletes-non-latin",
        "You take only a to z for letters, so other letters or whole words are lost.",
        "`é` and `中` are letters. Python's string methods know every script.",
        ascii_only,
    ),
    Mistake(
        "norm-all-not-any",
        "You drop a token unless all of its characters are letters or digits.",
        "How many letters or digits does a token need in order to stay?",
        keeping(str.isalnum, str.isalpha),
    ),
    Mistake(
        "norm-first-character",
        "You look only at the first character of a token.",
        "The letter or digit may be anywhere in the token. `re.match` and `re.search` differ in just this.",
        keeping(lambda token: token[:1].isalnum()),
    ),
    Mistake(
        "norm-drops-numbers",
        "You drop tokens that have digits but no letter.",
        "A digit is as good as a letter.",
        keeping(lambda token: any(map(str.isalpha, token))),
    ),
    Mistake(
        "norm-strips-inside",
        "You remove punctuation from the tokens that you keep.",
        "A token is kept or dropped whole. Only its case changes.",
        changing(
            lambda token: re.sub(r"\W", "", token.lower()),
            lambda token: token.lower().strip(string.punctuation),
        ),
    ),
    Mistake(
        "norm-strips-accents",
        "You remove accents.",
        "Some normalizers do that, but this one changes only the case.",
        changing(lambda token: strip_accents(token.lower())),
    ),
    Mistake(
        "norm-left-decomposed",
        "You take letters apart into several code points and leave them that way.",
        "Compare the lengths of what goes in and what comes out. This part needs no `unicodedata`.",
        changing(lambda token: re.sub("[\u0300-\u036f]", "", decomposed(token)), decomposed),
    ),
    Mistake(
        "norm-drops-repeats",
        "You drop repeated tokens.",
        "The result is a list of tokens, not of types: order and repeats stay.",
        lambda tokens: any_of([list(dict.fromkeys(normalize(tokens))), sorted(set(normalize(tokens)))]),
    ),
    Mistake(
        "norm-skips-after-removal",
        "Your code does not check the token after one that it has dropped.",
        "Removing from a list while looping over it makes the loop skip. Build a new list.",
        lambda tokens: remove_while_looping([token.lower() for token in tokens]),
    ),
]


def remove_while_looping(tokens: list[str]) -> list[str]:
    for token in tokens:
        if not is_word(token):
            tokens.remove(token)
    return tokens


PROBES = ["Hi", "É", "a !", "a ...", "“ a ”", "é中", "中", "한", "U.S.", "'s", "5", "$5", "b a b", "a , ! b", "a-b"]

KEY = Key(
    normalize,
    MISTAKES,
    generate=lambda rng: random_tokens(rng, rng.randint(1, 4)),
    probes=[{"tokens": probe.split()} for probe in PROBES],
    allows=is_decided,
)
