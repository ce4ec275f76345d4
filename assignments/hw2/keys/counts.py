"""Types and tokens, and code points and bytes. The part's other keys are gathered here."""

import unicodedata
from collections import Counter

from grader.suite.key import Key, any_of

from .catalogue import RIGHT, catalogue
from .counting import FOLDS_CASE, as_counted, real_tokens, some_tokens
from .law_fit import FIT_POWER_LAW
from .law_points import HEAPS_POINTS, ZIPF_POINTS, laws

__all__ = ["COUNT_WORDS", "FIT_POWER_LAW", "HEAPS_POINTS", "TEXT_SIZE", "ZIPF_POINTS", "laws"]


def count_words(tokens: list[str]) -> tuple[int, int, float]:
    return _count_words(RIGHT, tokens)


def text_size(text: str) -> tuple[int, int]:
    return _text_size(RIGHT, text)


def _count_words(slip: str, tokens: list[str]) -> tuple[int, int, float]:
    counts = Counter(as_counted(slip, tokens))
    total, types = counts.total(), len(counts)
    if slip == "count-characters":
        types = len(set(any_of([" ", ""]).join(tokens)))
    if slip == "count-hapaxes":
        types = sum(count == 1 for count in counts.values())
    if not total and slip != "count-empty":
        return 0, 0, 0.0
    ratio = types / total
    if slip == "count-bad-ratio":
        ratio = any_of([total / types, 100 * ratio, types // total])
    if slip == "count-rounded":
        ratio = round(ratio, any_of([2, 3, 4]))
    return (types, total, ratio) if slip == "count-swapped" else (total, types, ratio)


def _text_size(slip: str, text: str) -> tuple[int, int]:
    if slip == "size-skips-space":
        text = any_of([text.strip(), text.replace(" ", ""), "".join(text.split())])
    if slip == "size-normalizes":
        text = unicodedata.normalize(any_of(["NFC", "NFD", "NFKC"]), text)
    code_points, size = len(text), len(text.encode())
    if slip == "size-distinct":
        code_points = len(set(text))
    if slip == "size-one-byte-each":
        size = code_points
    if slip == "size-wrong-encoding":
        size = len(text.encode(any_of(["utf-16", "utf-16-le", "utf-32", "utf-8-sig"])))
    return (size, code_points) if slip == "size-swapped" else (code_points, size)


COUNT_WORDS = Key(
    solve=count_words,
    generate=some_tokens,
    allows=real_tokens,
    probes=[{"tokens": text.split()} for text in ["", "to be to", "Go go", "go , go", "ox ox ox ox we go up"]],
    mistakes=catalogue(
        _count_words,
        {
            "count-empty": (
                "You divide by zero when there are no tokens.",
                "The handout says what the ratio is in that case.",
            ),
            "count-characters": (
                "You count distinct characters, not distinct tokens.",
                "What are the items of a set that is made from a string?",
            ),
            "count-hapaxes": (
                "You count only the words that occur once as types.",
                "A word that is repeated is still one of the text's distinct words.",
            ),
            "count-folds-case": FOLDS_CASE,
            "count-drops-punctuation": (
                "You leave punctuation tokens out of the count.",
                "What is a token was decided before your function was called.",
            ),
            "count-bad-ratio": (
                "Your counts are right, but the ratio is not types divided by tokens.",
                "It is a fraction between 0 and 1, and it is 1 only when no word is repeated.",
            ),
            "count-rounded": ("You round the ratio.", "Round when you print a number, not when you return it."),
            "count-swapped": (
                "Your numbers of tokens and of types have changed places.",
                "Which of the two can never be the larger?",
            ),
        },
    ),
)

TEXT_SIZE = Key(
    solve=text_size,
    generate=lambda rng: {"text": "".join(rng.choices("aab é中🙂\n", k=rng.randint(1, 5)))},
    probes=[{"text": text} for text in ["", "aa", "é", "e\u0301", "中", "🙂", " a b\n", "ﬁ", "ée\u0301"]],
    mistakes=catalogue(
        _text_size,
        {
            "size-one-byte-each": (
                "You count one byte for each code point.",
                "That holds only in ASCII. A string has no bytes until it is encoded.",
            ),
            "size-wrong-encoding": (
                "You count the bytes of another encoding than plain UTF-8.",
                "In UTF-8, a single English letter takes exactly one byte.",
            ),
            "size-skips-space": (
                "You leave some white space out of the count.",
                "Spaces and line breaks are code points too, wherever they stand.",
            ),
            "size-normalizes": (
                "You normalize the text before you measure it.",
                "Two spellings that look alike may differ in size. Measure the one that you were given.",
            ),
            "size-distinct": (
                "You count each distinct code point once.",
                "This function measures how long a text is, not how large its alphabet is.",
            ),
            "size-swapped": (
                "Your numbers of code points and of bytes have changed places.",
                "Which of the two can never be the larger?",
            ),
        },
    ),
)
