"""The key to `normalize`."""

import re
import string
import unicodedata
from random import Random

from grader.suite import Key, Mistake, makes, vary
from reference.normalize import strip_accents

STOP_WORDS = {"a", "am", "and", "i", "is", "of", "on", "the", "we"}
ASCII_MARKS = set(string.punctuation)
WITHOUT_ASCII_MARKS = str.maketrans("", "", string.punctuation)


def normalize(tokens: list[str]) -> list[str]:
    kept = []
    just_dropped = False
    for token in tokens:
        stays = is_kept(token) or (just_dropped and makes("norm-skips-after-removal"))
        just_dropped = not stays
        if stays:
            word = changed(token)
            kept += vary("norm-cuts-tokens", [word], re.findall(r"\w+", word))
        elif makes("norm-empty-tokens"):
            kept.append("")
    kept = vary("norm-drops-repeats", kept, list(dict.fromkeys(kept)))
    return vary("norm-reorders", kept, sorted(kept), kept[::-1])


def is_kept(token: str) -> bool:
    if not any(map(str.isalnum, token)):
        unlisted = [not ASCII_MARKS.issuperset(token), token not in ASCII_MARKS, token not in ".,!?;:"]
        return makes("norm-keeps-punctuation") or vary("norm-ascii-punctuation", False, *unlisted)
    if vary("norm-drops-stop-words", False, token.lower() in STOP_WORDS, len(token) == 1):
        return False
    good = [is_letter_or_digit(character) for character in token]
    return any(good) and vary("norm-all-not-any", True, all(good)) and vary("norm-first-character", True, good[0])


def is_letter_or_digit(character: str) -> bool:
    if character.isdigit():
        return not makes("norm-drops-numbers")
    if character.isascii() or not character.isalpha():
        return character.isalpha()
    return vary("norm-deletes-non-latin", True, False, False, strip_accents(character).isascii())


def changed(token: str) -> str:
    word = vary("norm-ascii-case", token.lower(), token.encode().lower().decode())
    word = vary("norm-keeps-case", word, token)
    stripped = [re.sub(r"\W", "", word), word.translate(WITHOUT_ASCII_MARKS), word.strip(string.punctuation)]
    word = vary("norm-strips-inside", word, *stripped)
    if word.isascii():
        return word
    word = vary("norm-strips-accents", word, strip_accents(word))
    word = vary("norm-left-decomposed", word, unicodedata.normalize("NFD", word))
    return vary("norm-deletes-non-latin", word, ascii_part(word), word, ascii_part(strip_accents(word)))


def ascii_part(word: str) -> str:
    return word.encode("ascii", "ignore").decode()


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
    Mistake("norm-reorders", "You change the order of the tokens.", "The result follows the text, token by token."),
    Mistake(
        "norm-keeps-case",
        "You leave capital letters as they are.",
        "Strings never change in place: what happens to the result of `lower`?",
    ),
    Mistake(
        "norm-ascii-case",
        "You lower-case only the capitals A to Z.",
        "`É` and `Ж` are capitals too, and Python's strings know it.",
    ),
    Mistake(
        "norm-keeps-punctuation",
        "You drop no token, not even one with no letter or digit.",
        "The function has two jobs.",
    ),
    Mistake(
        "norm-ascii-punctuation",
        "You drop some tokens of punctuation, but others get through.",
        "No list of marks is complete. Ask what a token must have in order to stay.",
    ),
    Mistake(
        "norm-deletes-non-latin",
        "You take only a to z for letters, so other letters or whole words are lost.",
        "`é` and `中` are letters. Python's string methods know every script.",
    ),
    Mistake(
        "norm-all-not-any",
        "You drop a token unless all of its characters are letters or digits.",
        "How many letters or digits does a token need in order to stay?",
    ),
    Mistake(
        "norm-first-character",
        "You look only at the first character of a token.",
        "The letter or digit may be anywhere in the token. `re.match` and `re.search` differ in just this.",
    ),
    Mistake("norm-drops-numbers", "You drop tokens that have digits but no letter.", "A digit is as good as a letter."),
    Mistake(
        "norm-strips-inside",
        "You remove punctuation from the tokens that you keep.",
        "A token is kept or dropped whole. Only its case changes.",
    ),
    Mistake(
        "norm-strips-accents", "You remove accents.", "Some normalizers do that, but this one changes only the case."
    ),
    Mistake(
        "norm-left-decomposed",
        "You take letters apart into several code points and leave them that way.",
        "Compare the lengths of what goes in and what comes out. This part needs no `unicodedata`.",
    ),
    Mistake(
        "norm-drops-repeats",
        "You drop repeated tokens.",
        "The result is a list of tokens, not of types: order and repeats stay.",
    ),
    Mistake(
        "norm-skips-after-removal",
        "Your code does not check the token after one that it has dropped.",
        "Removing from a list while looping over it makes the loop skip. Build a new list.",
    ),
    Mistake(
        "norm-empty-tokens",
        "You leave an empty string where a token should be dropped.",
        "Emptying a token is not the same as removing it.",
    ),
    Mistake(
        "norm-drops-stop-words",
        "You drop common or very short words.",
        "Some normalizers do, but this one drops only what has no letter or digit.",
    ),
    Mistake(
        "norm-cuts-tokens",
        "You cut tokens apart at the punctuation inside them.",
        "The tokens are already made. Each is kept or dropped whole.",
    ),
]

RULES = {
    "Tokens come back in lower case.": ["Hi", "OK go", "go McCoy", "É", "Юг", "Été"],
    "A token with no letter or digit is dropped.": [
        *["go !", "go (", "go +", "go ...", "go :)", "go ?!", "“ go ”", "go —", "go , ! up", ", ; go", "go ! ? up"],
    ],
    "One letter or digit, of any script and anywhere in the token, is enough to keep it.": [
        *["5", "64", "$5", "'s", "#go", "中", "한", "юг", "the end", "a cat", "i am", "x y"],
    ],
    "Nothing else changes: order, repeats, accents and the punctuation inside a token all stay.": [
        *["go up go", "go go", "up up", "up go", "café", "niño", "u.s.", "up-to", "3.5", "don't", "9%", "r&d"],
    ],
}

KEY = Key(
    normalize,
    MISTAKES,
    generate=lambda rng: random_tokens(rng, rng.randint(1, 3)),
    rules={rule: [text.split() for text in texts] for rule, texts in RULES.items()},
    allows=is_decided,
)
