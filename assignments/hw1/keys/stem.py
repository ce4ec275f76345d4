"""The key to `stem`: Porter's algorithm as far as the house rule takes it, with a switch for each way to misread it."""

import re
from collections.abc import Callable
from random import Random

from grader.suite import Key, Mistake, any_of, makes, options, vary
from reference import porter

LAST_STEP = options(__file__).porter_steps


def table(listed: str) -> dict[str, str]:
    return dict(rule.split(">") for rule in listed.split())


STEP_1A = table("sses>ss ies>i ss>ss s>")
STEP_2 = table(
    """ational>ate tional>tion enci>ence anci>ance izer>ize abli>able alli>al entli>ent eli>e ousli>ous ization>ize
    ation>ate ator>ate alism>al iveness>ive fulness>ful ousness>ous aliti>al iviti>ive biliti>ble"""
)
STEP_3 = table("icate>ic ative> alize>al iciti>ic ical>ic ful> ness>")
STEP_4 = table("al> ance> ence> er> ic> able> ible> ant> ement> ment> ent> ion> ou> ism> ate> iti> ous> ive> ize>")


def stem(word: str) -> str:
    if makes("stem-unchanged") or vary("stem-skips-short-words", False, len(word) <= 4):
        return word
    for name, step in STEPS.items():
        if int(name[0]) > LAST_STEP and not vary("stem-all-five-steps", False, True, name == "2"):
            break
        result = step(word)
        if result != word and not makes(f"stem-skips-{name}"):
            word = result
            if makes("stem-one-step-only"):
                break
    return word


def shape(word: str) -> str:
    if "y" in word and (vowels := vary("stem-y-fixed", "", "aeiou", "aeiouy")):
        return "".join("V" if letter in vowels else "C" for letter in word)
    return porter.shape(word)


def measure(base: str) -> int:
    kinds = shape(base)
    return vary("stem-measure-final-vowel", kinds.count("VC"), f"{kinds}C".count("VC"))


def tested(word: str, suffix: str, step: str) -> str:
    """What a rule's condition is tested on."""
    is_measured = suffix not in ("ed", "ing", "y")
    is_whole = vary(
        "stem-tests-whole-word",
        False,
        True,
        step == "1b",
        step == "1c",
        step == "2",
        is_measured,
        suffix == "eed",
        suffix in ("ed", "ing"),
    )
    return word if is_whole else word.removesuffix(suffix)


def has_measure(word: str, suffix: str, step: str, least: int = 1) -> bool:
    m = measure(tested(word, suffix, step))
    return vary("stem-measure-bound", m >= least, m > least)


def has_vowel(word: str, suffix: str, step: str) -> bool:
    return "V" in shape(tested(word, suffix, step))


def ends_short(base: str) -> bool:
    if not shape(base).endswith("CVC"):
        return False
    last = base[-1]
    return vary("stem-cvc-wxy", last not in "wxy", True, last not in "wx", last not in "wy", last not in "xy")


def replaced(word: str, suffix: str, new: str) -> str:
    right = word.removesuffix(suffix) + new
    if suffix in STEP_2 and vary("stem-wrong-ending", False, False, *(suffix == rule for rule in STEP_2)):
        return any_of([word.removesuffix(suffix)[:-1] + new, word[: 1 - len(suffix)] + new, right[:-1]])
    if suffix == "ies" and vary("stem-wrong-ending", False, True, False):
        return word.removesuffix(suffix) + any_of(["ii", "ie", "", "y"])
    return vary(
        "stem-unanchored", right, word.replace(suffix, new), word.replace(suffix, new, 1), word.rstrip(suffix) + new
    )


def longest(word: str, rules: dict[str, str]) -> str:
    """The suffix whose rule is tried, or the empty string."""
    suffixes = sorted(filter(word.endswith, rules), key=len)
    if not suffixes:
        return ""
    right, shortest = suffixes[-1], suffixes[0]
    lost = [["ational", "ization"], ["ational"], ["ization"]]
    return vary("stem-shorter-suffix", right, shortest, *(suffixes[-2] if right in each else right for each in lost))


def step_1a(word: str) -> str:
    suffix = longest(word, STEP_1A)
    result = replaced(word, suffix, STEP_1A[suffix]) if suffix else word
    return result[:-1] if result.endswith("ss") and vary("stem-rules-chain", False, True, suffix == "ss") else result


def step_1b(word: str) -> str:
    if word.endswith("eed"):
        if has_measure(word, "eed", "1b"):
            return word[:-1]
        if not makes("stem-falls-through"):
            return word
    suffix = "ed" if word.endswith("ed") else "ing"
    if word.endswith(suffix) and has_vowel(word, suffix, "1b"):
        return repair(replaced(word, suffix, ""))
    return repair(word) if makes("stem-cleanup-always") else word


def repair(base: str) -> str:
    if base.endswith(("at", "bl", "iz")) and not lacks_line(1):
        return base + "e"
    is_double = base[-2:-1] == base[-1:] != ""
    if (is_double or (shape(base).endswith("CC") and makes("stem-any-two-consonants"))) and not lacks_line(2):
        last = base[-1]
        stays = [last in letters for letters in ("aeioulsz", "", "lsz", "aeiou", "aeiouls")]
        if vary("stem-undoubles-too-much", *stays):
            return base
        base = base[:-1]
        if not makes("stem-repair-chain"):
            return base
    if ends_short(base) and (measure(base) == 1 or makes("stem-cvc-any-measure")) and not lacks_line(3):
        return base + "e"
    return base


def lacks_line(line: int) -> bool:
    return vary("stem-cleanup-missing", False, True, line == 1, line == 2, line == 3)


def step_1c(word: str) -> str:
    """Where NLTK's step 1c differs from the paper's, as in `play` and `cry`, either is accepted."""
    if not word.endswith("y"):
        return word
    by_paper = has_vowel(word, "y", "1c")
    by_nltk = len(word) > 2 and word[-2] not in "aeiou" and word != "sky"
    is_open = ("V" in porter.shape(word[:-1])) != by_nltk
    return replaced(word, "y", "i") if (any_of([by_paper, by_nltk]) if is_open else by_paper) else word


def by_table(step: str, rules: dict[str, str], least: int = 1) -> Callable[[str], str]:
    def apply(word: str) -> str:
        suffix = longest(word, rules)
        if not suffix or (rules is STEP_2 and vary("stem-missing-rule", False, *(suffix == lost for lost in rules))):
            return word
        if suffix == "ion" and not word.endswith(("sion", "tion")) and not makes("stem-ion"):
            return word
        return replaced(word, suffix, rules[suffix]) if has_measure(word, suffix, step, least) else word

    return apply


def step_5(word: str) -> str:
    base = word.removesuffix("e")
    if base != word and (measure(base) > 1 or (measure(base) == 1 and not ends_short(base))):
        word = base
    return word[:-1] if word.endswith("ll") and measure(word) > 1 else word


STEPS = {
    "1a": step_1a,
    "1b": step_1b,
    "1c": step_1c,
    "2": by_table("2", STEP_2),
    "3": by_table("3", STEP_3),
    "4": by_table("4", STEP_4, least=2),
    "5": step_5,
}


MISTAKES = [
    Mistake(
        "stem-tests-whole-word",
        "You test a rule's condition on the whole word, suffix included, or do not test it at all.",
        "`sing` has a vowel, but does what is left of it have one? Conditions are about the base.",
    ),
    Mistake(
        "stem-y-fixed",
        "You always take `y` for a vowel, or never do.",
        "Compare the `y` of `toy` with that of `type`. What comes before it?",
    ),
    Mistake(
        "stem-measure-bound",
        "You apply rules that need m > 0 only when m > 1.",
        "Work out m for a short base by hand, and compare your count and your bound with the handout's.",
    ),
    Mistake(
        "stem-rules-chain",
        "You take an `s` off a word that ends in `ss`.",
        "`ss` → `ss` changes nothing, and no other rule of the step may act after it.",
    ),
    Mistake(
        "stem-shorter-suffix",
        "You take a short suffix although a longer one of the same step matches.",
        "`ization` ends in `ation`, and `sses` in `s`. In what order do you try them?",
    ),
    Mistake(
        "stem-falls-through",
        "You try a shorter suffix when the longest one fails its condition.",
        "`feed` ends in `eed`. Once that is settled, may the `ed` rule have a turn?",
    ),
    Mistake(
        "stem-unanchored",
        "You change more than the suffix: the same letters also go from earlier in the word.",
        "Check what `replace` and `rstrip` really do. Slicing is safer.",
    ),
    Mistake(
        "stem-cleanup-always",
        "You make the repair of step 1b even when no `ed` or `ing` was removed.",
        "There is nothing to mend in a word that lost nothing.",
    ),
    Mistake(
        "stem-cleanup-missing",
        "Your repair after removing `ed` or `ing` is missing, or a part of it never takes effect.",
        "The repair has three lines. Are they all there, is m that of what is left, and is the result used?",
    ),
    Mistake(
        "stem-cvc-wxy",
        "You add an `e` after a final `w`, `x` or `y`.",
        "Read the end of the repair's third line again.",
    ),
    Mistake(
        "stem-cvc-any-measure", "You add an `e` to long words too.", "The repair's third line has a condition on m."
    ),
    Mistake(
        "stem-undoubles-too-much",
        "You drop a letter from a double vowel, or from `ll`, `ss` or `zz`.",
        "The repair's second line is about consonants, and not all of them.",
    ),
    Mistake(
        "stem-missing-rule",
        "You never apply some of step 2's rules.",
        "Check your table against the handout's, letter by letter. By step 2, a final `y` has become `i`.",
    ),
    Mistake(
        "stem-one-step-only",
        "You stop after the first step that changes the word.",
        "One rule a step, but every step has its turn. Look for an early `return`.",
    ),
    Mistake(
        "stem-all-five-steps",
        "You take the word through more of Porter's steps than this part asks for.",
        f"This part stops after step {LAST_STEP}.",
    ),
    Mistake(
        "stem-unchanged",
        "You return the word as it came.",
        "Strings never change in place: is the result of each step kept, and returned?",
    ),
    Mistake(
        "stem-any-two-consonants",
        "You take any two consonants for a double consonant, and drop the second.",
        "A double consonant is the same letter twice.",
    ),
    Mistake(
        "stem-measure-final-vowel",
        "Your measure is one too high for a base that ends in a vowel.",
        "m counts a vowel only where a consonant follows it. Work out m for `tree` by hand.",
    ),
    Mistake(
        "stem-ion", "You remove `ion` whatever letter stands before it.", "That rule of step 4 has a second condition."
    ),
    Mistake(
        "stem-skips-short-words",
        "You leave short words as they are.",
        "The conditions are about m and vowels, never about length.",
    ),
    Mistake(
        "stem-wrong-ending",
        "You cut or add the wrong letters in one of the rules.",
        "Compare the example's rule with the handout's, and count the letters that you slice off.",
    ),
    Mistake(
        "stem-repair-chain",
        "You go on to the repair's third line after the second has applied.",
        "Only the first line that fits is used.",
    ),
    *(
        Mistake(
            f"stem-skips-{step}",
            f"Your step {step} has no effect.",
            "Follow the word through all the steps. Is each one called, and does the next get its result?",
        )
        for step in STEPS
    ),
]

# Where Porter's later code or NLTK's default departs from the paper.
DISPUTED_WORDS = re.compile(
    r"..?|.ie[sd]|[aeiou][^aeiou](?:ed|ing)s?|.*yy.*|skies|.ying|news|(?:inn|out|cann)ings?|howe|(?:pro|ex|suc)ceed"
)
DISPUTED_AT_STEP_2 = re.compile(r".*(?:logi|fulli|tionalli|(?<!a)bli)|[^aeiou]*[aeiou]*abli")
DISPUTED_AT_STEP_5 = re.compile(r"[aeiou][^aeiou]e")


def is_decided(word: str) -> bool:
    if not re.fullmatch("[a-z]+", word) or DISPUTED_WORDS.fullmatch(word):
        return False
    after = porter.stem_steps(word)
    return not DISPUTED_AT_STEP_2.fullmatch(after["1c"]) and not (
        LAST_STEP == 5 and DISPUTED_AT_STEP_5.fullmatch(after["4"])
    )


BASES = "tr gl mat fin rob slid tax stew lift pull dress hiss seat stym gyp pilot gallop rotat sham fitt nodd".split()  # noqa: SIM905
ENDINGS = ["", "s", "ies", "ed", "ed", "eed", "ing", "ing", "ings", "y", "ency", "ally", "ously", "ivity", *STEP_2]


def random_word(rng: Random) -> dict[str, str]:
    """A word that need not be English: the rules do not care."""
    while not is_decided(word := rng.choice(BASES) + rng.choice(ENDINGS)):
        pass
    return {"word": word}


# By the step that brings the rule in.
RULES = {
    1: {
        "Step 1a: the longest of `sses`, `ies`, `ss` and `s` is replaced.": (
            "cats dogs sons miss boss passes flies ponies"
        ),
        "Step 1b: `eed` becomes `ee` if m > 0, and no other rule is tried.": "feed need seed agreed indeed emceed",
        "Step 1b: `ed` or `ing` goes if the base has a vowel.": "bled shed sing king singing needed undoing doing sued",
        "Repair only when step 1b has removed `ed` or `ing`.": "cat hop egg flat",
        "Repair 1: after `at`, `bl` or `iz`, add `e`.": "rotated doubled idolized",
        "Repair 2: a double consonant other than `ll`, `ss` or `zz` loses a letter.": (
            "hopping fitted running falling kissed buzzed seeing walked helping parked"
        ),
        "Repair 3: with m = 1 and a final consonant, vowel, consonant, not `w`, `x` or `y`, add `e`.": (
            "hoping liked making fixing bowed toying opened offered entering"
        ),
        "`y` is a vowel only when it follows a consonant.": "typing crying yoking loyalism rhymed",
        "Step 1c: a final `y` becomes `i` if the base has a vowel.": "happy pity city sky",
        "Each step works on the result of the one before.": "meetings endings vacancy relations",
        f"Stop after step {LAST_STEP}.": "kindness payment careful musical relational",
    },
    2: {
        "Step 2: the rule with the longest suffix is tried, and needs m > 0.": (
            "rational nation rely dually crueli realization formally " + " ".join(f"vol{suffix}" for suffix in STEP_2)
        ),
    },
    3: {"Step 3: the rule with the longest suffix is tried, and needs m > 0.": "native duplicate talkative finalize"},
    4: {
        "Step 4: the rule with the longest suffix is tried, and needs m > 1.": "paper revival dependent adjustable",
        "Step 4: `ion` goes only after `s` or `t`.": "adoption opinion religion dominion",
    },
    5: {"Step 5: a final `e` goes, and then one `l` of `ll`, if the base is long enough.": "rate cease debate install"},
}

KEY = Key(
    stem,
    MISTAKES,
    generate=random_word,
    allows=is_decided,
    rules={rule: words.split() for step in range(1, LAST_STEP + 1) for rule, words in RULES[step].items()},
)
