"""Types and tokens, and code points and bytes. The part's other keys are gathered here."""

import unicodedata
from collections import Counter

from grader.suite import Key, Mistake, makes, vary

from .counting import AS_THEY_COME, UNTIDY, as_counted, counting_mistakes, real_tokens, some_tokens
from .law_fit import FIT_POWER_LAW
from .law_points import HEAPS_POINTS, ZIPF_POINTS, laws

__all__ = ["COUNT_WORDS", "FIT_POWER_LAW", "HEAPS_POINTS", "TEXT_SIZE", "ZIPF_POINTS", "laws"]


def count_words(tokens: list[str]) -> tuple[int, int, float]:
    counts = Counter(as_counted("count", tokens))
    total = counts.total()
    if not total and not makes("count-empty"):
        return 0, 0, 0.0
    types = vary("count-characters", len(counts), len(set(" ".join(tokens))), len(set("".join(tokens))))
    types = vary("count-hapaxes", types, sum(count == 1 for count in counts.values()))
    ratio = vary("count-bad-ratio", types / total, total / max(types, 1), 100 * types / total, types // total)
    ratio = vary("count-rounded", ratio, round(ratio, 2), round(ratio, 3), round(ratio, 4))
    return vary("count-swapped", (total, types, ratio), (types, total, ratio))


def text_size(text: str) -> tuple[int, int]:
    text = vary("size-skips-space", text, text.strip(), text.replace(" ", ""), "".join(text.split()))
    text = vary("size-normalizes", text, *(unicodedata.normalize(form, text) for form in ("NFC", "NFD", "NFKC")))
    code_points = vary("size-distinct", len(text), len(set(text)))
    size = len(text.encode(vary("size-wrong-encoding", "utf-8", "utf-16", "utf-16-le", "utf-32", "utf-8-sig")))
    size = vary("size-one-byte-each", size, len(text))
    return vary("size-swapped", (code_points, size), (size, code_points))


COUNT_WORDS = Key(
    count_words,
    [
        Mistake(
            "count-empty",
            "You crash when there are no tokens.",
            "What do you divide by then? The handout says what the ratio is in that case.",
        ),
        Mistake(
            "count-characters",
            "You count distinct characters, not distinct tokens.",
            "What are the items of a set that is made from a string?",
        ),
        Mistake(
            "count-hapaxes",
            "You count only the words that occur once as types.",
            "A word that is repeated is still one of the text's distinct words.",
        ),
        Mistake(
            "count-bad-ratio",
            "Your ratio is not types divided by tokens.",
            "It is a fraction between 0 and 1, and it is 1 only when no word is repeated.",
        ),
        Mistake("count-rounded", "You round the ratio.", "Round when you print a number, not when you return it."),
        Mistake(
            "count-swapped",
            "Your numbers of tokens and of types have changed places.",
            "Which of the two can never be the larger?",
        ),
        *counting_mistakes("count"),
    ],
    generate=some_tokens,
    allows=real_tokens,
    rules={
        "Return the number of tokens, the number of types, and types divided by tokens, unrounded.": [
            text.split() for text in ["go", "go go", "to be to", "ox ox ox ox we go up"]
        ],
        "With no tokens, the ratio is 0.0.": [[]],
        AS_THEY_COME: UNTIDY,
    },
)

TEXT_SIZE = Key(
    text_size,
    [
        Mistake(
            "size-one-byte-each",
            "You count one byte for each code point.",
            "That holds only in ASCII. A string has no bytes until it is encoded.",
        ),
        Mistake(
            "size-wrong-encoding",
            "You count the bytes of another encoding than plain UTF-8.",
            "In UTF-8, a single English letter takes exactly one byte.",
        ),
        Mistake(
            "size-skips-space",
            "You leave some white space out of the count.",
            "Spaces and line breaks are code points too, wherever they stand.",
        ),
        Mistake(
            "size-normalizes",
            "You normalize the text before you measure it.",
            "Two spellings that look alike may differ in size. Measure the one that you were given.",
        ),
        Mistake(
            "size-distinct",
            "You count each distinct code point once.",
            "This function measures how long a text is, not how large its alphabet is.",
        ),
        Mistake(
            "size-swapped",
            "Your numbers of code points and of bytes have changed places.",
            "Which of the two can never be the larger?",
        ),
    ],
    generate=lambda rng: {"text": "".join(rng.choices("aab é中🙂\n", k=rng.randint(1, 5)))},
    rules={
        "Return the number of code points and the number of bytes in UTF-8.": ["", "aa", "é", "中", "🙂"],
        "White space counts, and nothing is normalized.": [" a b\n", "e\u0301", "ﬁ", "ée\u0301", "o\u0308"],
    },
)
