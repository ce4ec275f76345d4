"""The Porter stemmer, as in the 1980 paper "An algorithm for suffix stripping", without the later amendments."""

from collections.abc import Callable


def shape(word: str) -> str:
    """The word with C for each consonant and V for each vowel: `toy` is CVC and `syzygy` is CVCVCV."""
    kinds = []
    kind = "V"  # y is a vowel only after a consonant, so not at the start
    for letter in word:
        kind = "V" if letter in "aeiou" or (letter == "y" and kind == "C") else "C"
        kinds.append(kind)
    return "".join(kinds)


def measure(stem: str) -> int:
    """Porter's m: the number of times that a vowel is followed by a consonant."""
    return shape(stem).count("VC")


def _has_vowel(stem: str) -> bool:
    return "V" in shape(stem)


def _ends_short_syllable(stem: str) -> bool:
    """Porter's *o."""
    return shape(stem).endswith("CVC") and stem[-1] not in "wxy"


def _ends_double_consonant(stem: str) -> bool:
    """Porter's *d."""
    return stem[-2:-1] == stem[-1] and shape(stem).endswith("C")


class _Rules:
    """Rules written `suffix>replacement`. Only the longest suffix that matches is tried, even if its stem is short."""

    def __init__(self, rules: str, least_measure: int) -> None:
        self._replacements = dict(rule.split(">") for rule in rules.split())
        self._suffixes = tuple(sorted(self._replacements, key=len, reverse=True))
        self._least_measure = least_measure

    def __call__(self, word: str) -> str:
        if not word.endswith(self._suffixes):
            return word
        suffix = next(filter(word.endswith, self._suffixes))
        stem = word.removesuffix(suffix)
        return stem + self._replacements[suffix] if measure(stem) >= self._least_measure else word


step_1a = _Rules("sses>ss ies>i ss>ss s>", least_measure=0)


def step_1b(word: str) -> str:
    """Remove -ed or -ing, then mend the stem: `hopping` is `hop` and `hoping` is `hope`."""
    if word.endswith("eed"):
        return word[:-1] if measure(word[:-3]) > 0 else word
    stem = word.removesuffix("ed" if word.endswith("ed") else "ing")
    if stem == word or not _has_vowel(stem):
        return word
    if stem.endswith(("at", "bl", "iz")):
        return stem + "e"
    if _ends_double_consonant(stem):
        return stem if stem[-1] in "lsz" else stem[:-1]
    return stem + "e" if measure(stem) == 1 and _ends_short_syllable(stem) else stem


def step_1c(word: str) -> str:
    """Turn a final y into i: `happy` is `happi`, but `sky` stays."""
    return word[:-1] + "i" if word.endswith("y") and _has_vowel(word[:-1]) else word


step_2 = _Rules(
    """ational>ate tional>tion enci>ence anci>ance izer>ize abli>able alli>al entli>ent eli>e ousli>ous ization>ize
    ation>ate ator>ate alism>al iveness>ive fulness>ful ousness>ous aliti>al iviti>ive biliti>ble""",
    least_measure=1,
)

step_3 = _Rules("icate>ic ative> alize>al iciti>ic ical>ic ful> ness>", least_measure=1)

_last_suffixes = _Rules(
    "al> ance> ence> er> ic> able> ible> ant> ement> ment> ent> ou> ism> ate> iti> ous> ive> ize>", least_measure=2
)


def step_4(word: str) -> str:
    """Remove one more suffix from a long stem; -ion goes only after s or t."""
    if word.endswith(("sion", "tion")):
        return word[:-3] if measure(word[:-3]) > 1 else word
    return _last_suffixes(word)


def step_5a(word: str) -> str:
    """Remove a final e: `probate` is `probat`, but `rate` stays."""
    if not word.endswith("e"):
        return word
    stem = word[:-1]
    m = measure(stem)
    return stem if m > 1 or (m == 1 and not _ends_short_syllable(stem)) else word


def step_5b(word: str) -> str:
    """Undouble a final ll: `controll` is `control`, but `roll` stays."""
    return word[:-1] if word.endswith("ll") and measure(word) > 1 else word


STEPS: dict[str, Callable[[str], str]] = {
    "1a": step_1a,
    "1b": step_1b,
    "1c": step_1c,
    "2": step_2,
    "3": step_3,
    "4": step_4,
    "5a": step_5a,
    "5b": step_5b,
}


def stem(word: str) -> str:
    """The stem of a word, in lower case, after the whole algorithm."""
    word = word.lower()
    for step in STEPS.values():
        word = step(word)
    return word


def stem_steps(word: str) -> dict[str, str]:
    """The word after each step: `stem_steps("relational")["2"]` is `relate`."""
    word = word.lower()
    return {name: (word := step(word)) for name, step in STEPS.items()}
