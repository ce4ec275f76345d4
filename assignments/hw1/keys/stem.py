"""The key to `stem`: steps 1 and 2 of Porter's algorithm, with a switch for each way to misread them."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from random import Random

from grader.suite.key import Key, Mistake, any_of
from reference import porter


def rules(listed: str) -> dict[str, str]:
    return dict(rule.split(">") for rule in listed.split())


STEP_1A = rules("sses>ss ies>i ss>ss s>")
STEP_2 = rules(
    """ational>ate tional>tion enci>ence anci>ance izer>ize abli>able alli>al entli>ent eli>e ousli>ous ization>ize
    ation>ate ator>ate alism>al iveness>ive fulness>ful ousness>ous aliti>al iviti>ive biliti>ble"""
)


@dataclass(frozen=True)
class Stemmer:
    """Right as it stands. Each field is something that can go wrong."""

    steps: str = "1a 1b 1c 2"
    one_step_only: bool = False
    shape: Callable[[str], str] = porter.shape
    tests_whole_word: str = ""  # in these steps
    unconditional: str = ""  # these suffixes, or step 2
    least_measure: int = 1
    rules_1a: Mapping[str, str] = field(default_factory=STEP_1A.copy)
    rules_2: Mapping[str, str] = field(default_factory=STEP_2.copy)
    pick: Callable[..., str] = max
    chains: bool = False
    falls_through: bool = False
    cut: Callable[[str, str, str], str] = lambda word, suffix, new: word.removesuffix(suffix) + new
    repairs: Callable[[bool], bool] = lambda removed: removed
    restores_e: tuple[str, ...] = ("at", "bl", "iz")
    stays_double: str = "aeioulsz"
    short_measure: Callable[[int], bool] = lambda m: m == 1
    never_short: str = "wxy"

    def __call__(self, word: str) -> str:
        steps = {"1a": self.step_1a, "1b": self.step_1b, "1c": self.step_1c, "2": self.step_2}
        result = word
        for name in self.steps.split():
            result = steps[name](result)
            if self.one_step_only and result != word:
                break
        return result

    def step_1a(self, word: str) -> str:
        return self.apply(word, self.rules_1a, lambda suffix: True)

    def step_1b(self, word: str) -> str:
        if word.endswith("eed"):
            if self.measure(self.base(word, "eed", "1b")) >= self.least_measure or "eed" in self.unconditional.split():
                return word[:-1]
            if not self.falls_through:
                return word
        base = self.apply(word, {"ed": "", "ing": ""}, lambda suffix: self.has_vowel(word, suffix, "1b"))
        return self.repair(base) if self.repairs(base != word) else base

    def repair(self, base: str) -> str:
        if base.endswith(self.restores_e):
            return base + "e"
        if re.search(r"(.)\1$", base):
            return base if base[-1] in self.stays_double else base[:-1]
        is_short = self.shape(base).endswith("CVC") and base[-1] not in self.never_short
        return base + "e" if is_short and self.short_measure(self.measure(base)) else base

    def step_1c(self, word: str) -> str:
        return self.apply(word, {"y": "i"}, lambda suffix: self.has_vowel(word, suffix, "1c"))

    def step_2(self, word: str) -> str:
        least = 0 if self.unconditional == "2" else self.least_measure
        return self.apply(word, self.rules_2, lambda suffix: self.measure(self.base(word, suffix, "2")) >= least)

    def apply(self, word: str, table: Mapping[str, str], condition: Callable[[str], bool]) -> str:
        if self.chains:
            for suffix, new in table.items():
                word = self.cut(word, suffix, new) if word.endswith(suffix) and condition(suffix) else word
            return word
        suffix = self.pick(filter(word.endswith, table), key=len, default="")
        return self.cut(word, suffix, table[suffix]) if suffix and condition(suffix) else word

    def base(self, word: str, suffix: str, step: str) -> str:
        return word if step in self.tests_whole_word.split() else word.removesuffix(suffix)

    def has_vowel(self, word: str, suffix: str, step: str) -> bool:
        return suffix in self.unconditional.split() or "V" in self.shape(self.base(word, suffix, step))

    def measure(self, base: str) -> int:
        return self.shape(base).count("VC")


def stem(word: str) -> str:
    """Where NLTK's step 1c differs from the paper's, as in `play` and `cry`, either is accepted."""
    before_1c = Stemmer(steps="1a 1b")(word)
    if before_1c.endswith("y") and word != "sky":
        follows_consonant = len(before_1c) > 2 and porter.shape(before_1c)[-2] == "C"
        later = Stemmer(steps="2")(before_1c[:-1] + "i") if follows_consonant else before_1c
        return any_of([Stemmer()(word), later])
    return Stemmer()(word)


def one_of(*ways: Stemmer) -> Callable[[str], str]:
    return lambda word: any_of(ways)(word)


def shape_with(vowels: str) -> Callable[[str], str]:
    return lambda word: "".join("V" if letter in vowels else "C" for letter in word)


def lacking(table: Mapping[str, str], suffixes: Iterable[str]) -> dict[str, str]:
    return {suffix: new for suffix, new in table.items() if suffix not in suffixes}


MISTAKES = [
    Mistake(
        "stem-tests-whole-word",
        "You test a rule's condition on the whole word, suffix included, or do not test it at all.",
        "`sing` has a vowel, but does what is left of it have one? Conditions are about the base.",
        one_of(
            *(Stemmer(tests_whole_word=steps) for steps in ["1b 1c 2", "1b", "1c", "2"]),
            *(Stemmer(unconditional=suffixes) for suffixes in ["ed ing", "eed", "2"]),
        ),
    ),
    Mistake(
        "stem-y-fixed",
        "You always take `y` for a vowel, or never do.",
        "Compare the `y` of `toy` with that of `type`. What comes before it?",
        one_of(Stemmer(shape=shape_with("aeiou")), Stemmer(shape=shape_with("aeiouy"))),
    ),
    Mistake(
        "stem-measure-bound",
        "You apply rules that need m > 0 only when m > 1.",
        "Work out m for a short base by hand, and compare your count and your bound with the handout's.",
        Stemmer(least_measure=2),
    ),
    Mistake(
        "stem-rules-chain",
        "You let another rule of the same step act after `ss` → `ss`, which then protects nothing.",
        "At most one rule of a step is applied, even a rule that changes nothing.",
        one_of(Stemmer(chains=True), Stemmer(rules_1a=lacking(STEP_1A, ["ss"]))),
    ),
    Mistake(
        "stem-shorter-suffix",
        "You take a short suffix although a longer one of the same step matches.",
        "`ization` ends in `ation`, and `sses` in `s`. In what order do you try them?",
        one_of(
            Stemmer(pick=min),
            *(Stemmer(rules_2=lacking(STEP_2, lost)) for lost in [["ational", "ization"], ["ational"], ["ization"]]),
        ),
    ),
    Mistake(
        "stem-falls-through",
        "You try a shorter suffix when the longest one fails its condition.",
        "`feed` ends in `eed`. Once that is settled, may the `ed` rule have a turn?",
        Stemmer(falls_through=True),
    ),
    Mistake(
        "stem-unanchored",
        "You replace a suffix wherever its letters occur, not only at the end.",
        "Check what `replace` and `rstrip` really do. Slicing is safer.",
        one_of(
            Stemmer(cut=str.replace),
            Stemmer(cut=lambda word, suffix, new: word.replace(suffix, new, 1)),
            Stemmer(cut=lambda word, suffix, new: word.rstrip(suffix) + new),
        ),
    ),
    Mistake(
        "stem-cleanup-always",
        "You make the repair of step 1b even when no `ed` or `ing` was removed.",
        "There is nothing to mend in a word that lost nothing.",
        Stemmer(repairs=lambda removed: True),
    ),
    Mistake(
        "stem-cleanup-missing",
        "You leave out the repair, or a part of it, after removing `ed` or `ing`.",
        "The repair has three lines. If you wrote them all, is the result used?",
        one_of(
            Stemmer(repairs=lambda removed: False),
            Stemmer(restores_e=()),
            Stemmer(stays_double="abcdefghijklmnopqrstuvwxyz"),
            Stemmer(short_measure=lambda m: False),
        ),
    ),
    Mistake(
        "stem-cvc-wxy",
        "You add an `e` after a final `w`, `x` or `y`.",
        "Read the end of the repair's third line again.",
        one_of(*(Stemmer(never_short=letters) for letters in ["", "wx", "wy", "xy"])),
    ),
    Mistake(
        "stem-cvc-any-measure",
        "You add an `e` to long words too.",
        "The repair's third line has a condition on m.",
        Stemmer(short_measure=lambda m: True),
    ),
    Mistake(
        "stem-undoubles-too-much",
        "You drop a letter from a double vowel, or from `ll`, `ss` or `zz`.",
        "The repair's second line is about consonants, and not all of them.",
        one_of(*(Stemmer(stays_double=letters) for letters in ["", "lsz", "aeiou", "aeiouls"])),
    ),
    *(
        Mistake(
            f"stem-skips-{step}",
            f"Your step {step} has no effect.",
            "Follow the word through all four steps. Is each one called, and does the next get its result?",
            Stemmer(steps=Stemmer.steps.replace(step, "")),
        )
        for step in Stemmer.steps.split()
    ),
    Mistake(
        "stem-missing-rule",
        "You never apply some of step 2's rules.",
        "Check your table against the handout's, letter by letter. By step 2, a final `y` has become `i`.",
        one_of(*(Stemmer(rules_2=lacking(STEP_2, [suffix])) for suffix in reversed(STEP_2))),
    ),
    Mistake(
        "stem-one-step-only",
        "You stop after the first step that changes the word.",
        "One rule a step, but every step has its turn. Look for an early `return`.",
        Stemmer(one_step_only=True),
    ),
    Mistake(
        "stem-all-five-steps",
        "You take the word through all five of Porter's steps.",
        "This part stops after step 2.",
        porter.stem,
    ),
]

# Where Porter's later code or NLTK's default departs from the paper.
DISPUTED_WORDS = re.compile(
    r"..?|.ie[sd]|[aeiou][^aeiou](?:ed|ing)s?|.*yy.*|skies|.ying|news|(?:inn|out|cann)ings?|howe|(?:pro|ex|suc)ceed"
)
DISPUTED_AT_STEP_2 = re.compile(r".*(?:logi|fulli|tionalli|(?<!a)bli)|[^aeiou]*[aeiou]*abli")


def is_decided(word: str) -> bool:
    if not re.fullmatch("[a-z]+", word) or DISPUTED_WORDS.fullmatch(word):
        return False
    return not DISPUTED_AT_STEP_2.fullmatch(Stemmer(steps="1a 1b 1c")(word))


BASES = "tr gl mat fin rob slid tax stew lift pull dress hiss seat stym gyp pilot gallop rotat sham fitt nodd".split()  # noqa: SIM905
ENDINGS = ["", "s", "ies", "ed", "ed", "eed", "ing", "ing", "ings", "y", "ency", "ally", "ously", "ivity", *STEP_2]


def random_word(rng: Random) -> dict[str, str]:
    """A word that need not be English: the rules do not care."""
    while not is_decided(word := rng.choice(BASES) + rng.choice(ENDINGS)):
        pass
    return {"word": word}


PROBES = """
    cat cats sons miss passes ponies feed agreed bled sing happy rational nation typing crying toying yoking loyalism
    hopping hoping falling kissed buzzed seeing fixing bowed opened rated sized doubled relational realization formally
    meetings vacancy singing needed rely pity undoing doing suing sued
""".split()  # noqa: SIM905

KEY = Key(
    stem,
    MISTAKES,
    generate=random_word,
    probes=[{"word": word} for word in [*PROBES, *(f"vol{suffix}" for suffix in STEP_2)]],
    allows=is_decided,
)
