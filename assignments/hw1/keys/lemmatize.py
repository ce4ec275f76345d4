"""The key to `lemmatize`."""

import re
from collections.abc import Iterator
from random import Random
from typing import Any

from grader.suite import Key, Mistake, makes, vary

Rule = tuple[str, str]  # a suffix, and what replaces it

NOUN_RULES = [("s", ""), ("es", ""), ("ies", "y"), ("ves", "f")]
VERB_RULES = [("ed", "e"), ("ed", ""), ("ied", "y"), ("ing", "e"), ("ing", "")]
SUFFIX_RULES = [*NOUN_RULES, *VERB_RULES]
LONGEST_FIRST = sorted(SUFFIX_RULES, key=lambda rule: -len(rule[0]))
BARE_FIRST = sorted(SUFFIX_RULES, key=lambda rule: len(rule[1]))
DOUBLED = re.compile(r"(.)\1(?:ed|ing)$")


def lemmatize(tokens: list[str], lexicon: list[str], irregular: dict[str, str]) -> list[str]:
    lemmas: list[str] = []
    for original in tokens:
        token = vary("lemma-lowercases", original, original.lower(), original.lower())
        unchanged: list[Any] = [vary("lemma-lowercases", original, token, original)]
        lemmas += candidates(token, lexicon, irregular)[:1] or vary("lemma-drops-unknown", unchanged, [], [None])
    return lemmas


def candidates(token: str, lexicon: list[str], irregular: dict[str, str]) -> list[str]:
    """The token's possible lemmas, in the order of the handout."""
    listed = [irregular[token]] if token in irregular and not makes("lemma-no-irregular") else []
    if listed and listed[0] not in lexicon and makes("lemma-irregular-checked"):
        listed = []
    itself = [token] if token in lexicon else []
    guesses = list(guess(token))
    guesses = vary("lemma-no-rules", guesses, [])
    guesses = vary("lemma-first-rule-only", guesses, guesses[:1], [each for each in guesses if each][-1:])
    known = [each for each in guesses if each in lexicon]
    known = vary("lemma-unchecked", known, guesses, guesses[::-1], known or guesses, known or guesses[::-1])
    regular = vary("lemma-strips-lemmas", itself + known, known + itself)
    return vary("lemma-irregular-late", listed + regular, itself + listed + regular, regular + listed)


def guess(token: str) -> Iterator[str]:
    rules = vary("lemma-rule-order", SUFFIX_RULES, SUFFIX_RULES[::-1], LONGEST_FIRST, BARE_FIRST)
    undoubled = DOUBLED.sub(r"\1", token)
    for rule in rules:
        if token.endswith(rule[0]) and not is_missing(rule):
            yield (result := applied(rule, token))
            token = vary("lemma-rules-chain", token, result)
    if len(undoubled) < len(token) and not makes("lemma-no-undoubling"):
        yield undoubled


def is_missing(rule: Rule) -> bool:
    suffix, replacement = rule
    if suffix in ("ed", "ing") and vary("lemma-rule-lost", False, replacement == "e", replacement == ""):
        return True
    return vary("lemma-rule-missing", False, *(rule == missing for missing in SUFFIX_RULES))


def applied(rule: Rule, token: str) -> str:
    suffix, replacement = rule
    right = token.removesuffix(suffix) + replacement
    return vary("lemma-unanchored", right, token.replace(suffix, replacement), token.rstrip(suffix) + replacement)


def keep_tables(tokens: list[str], lexicon: list[str], irregular: dict[str, str], memory: list[Any]) -> list[str]:
    """A cache by token alone."""
    for token, lemma in zip(tokens, lemmatize(tokens, lexicon, irregular), strict=True):
        if token not in dict(memory):
            memory.append((token, lemma))
    return [dict(memory)[token] for token in tokens]


MISTAKES = [
    Mistake(
        "lemma-no-irregular",
        "You do not use the table of irregular forms.",
        "No suffix rule gets from `went` to `go`. Use the table that the call passes in.",
    ),
    Mistake(
        "lemma-irregular-late",
        "You try the lexicon or the rules before the irregular forms.",
        "`saw` is a tool, and also a form of `see`. Which does the handout put first?",
    ),
    Mistake(
        "lemma-irregular-checked",
        "You use an irregular form's lemma only if the lexicon has it.",
        "Only the results of suffix rules need checking.",
    ),
    Mistake(
        "lemma-strips-lemmas",
        "You apply suffix rules to words that are lemmas already.",
        "`news` is not the plural of `new`. What comes before the rules?",
    ),
    Mistake(
        "lemma-no-rules",
        "Your suffix rules have no effect.",
        "Follow `cats` through your code. Is the rule's result looked up, and then returned?",
    ),
    Mistake(
        "lemma-unchecked",
        "You can return a rule's result although it is not in the lexicon.",
        "That is a stemmer. A lemmatizer accepts a guess only if it is a known word.",
    ),
    Mistake(
        "lemma-first-rule-only",
        "You try only one of the rules whose suffix matches.",
        "Unlike Porter's steps, a rule that fails here lets the next one try.",
    ),
    Mistake(
        "lemma-rule-order",
        "You let the wrong rule win when several give a known word.",
        "`hoping` could come from `hope` or `hop`. The handout's order decides, and the first success ends the search.",
    ),
    Mistake(
        "lemma-rule-lost",
        "You only ever get the result of one of two rules that have the same suffix.",
        "Rules 5 and 6 share a suffix, and so do 8 and 9. Are both tried? A dictionary holds each key once.",
    ),
    Mistake(
        "lemma-no-undoubling",
        "You do not undo a doubled letter before `ed` or `ing`.",
        "See the last rule of the table.",
    ),
    Mistake(
        "lemma-unanchored",
        "You remove a suffix's letters in other places than the very end.",
        "Check what `replace` and `rstrip` really do. Slicing is safer.",
    ),
    Mistake("lemma-lowercases", "You lower-case the tokens.", "Look each token up exactly as it is."),
    Mistake(
        "lemma-drops-unknown",
        "You drop a token for which you find no lemma, or return `None` for it.",
        "There is one result for each token. See the last of the four cases.",
    ),
    Mistake(
        "lemma-rule-missing",
        "You never get the result of one of the handout's suffix rules.",
        "Find the rule that the example needs in the handout's table, and follow it through your code.",
    ),
    Mistake(
        "lemma-rules-chain",
        "You try each rule on what the rule before it left, not on the original token.",
        "A rule that fails must leave the token as it was.",
    ),
    Mistake(
        "lemma-keeps-state",
        "Your code reuses something from an earlier call, although the lexicon has changed.",
        "Look for a cache that outlives the call.",
        keep_tables,
        remembers=True,
    ),
]


def is_decided(tokens: list[str], lexicon: list[str], irregular: dict[str, str]) -> bool:
    return all(re.fullmatch(r"\S+", word) for word in [*tokens, *lexicon, *irregular, *irregular.values()])


def random_call(rng: Random, length: int = 1) -> dict[str, Any]:
    """Made-up words, and a lexicon with some of the lemmas that each might have."""
    bases = [rng.choice("bdfgmv") + rng.choice("aiou") + rng.choice("klnpt") for _ in range(length)]
    tokens = [base + rng.choice(["s", "es", "ies", "ves", "ed", "ied", "ing", base[-1] + "ing"]) for base in bases]
    lexicon = [base + ending for base in bases for ending in rng.sample(["", "e", "y", "f", "s"], 2)]
    irregular = {token: token[::-1] for token in tokens if rng.random() < 0.15}
    return {"tokens": tokens, "lexicon": list(dict.fromkeys(lexicon)), "irregular": irregular}


def calls(*examples: str) -> list[tuple[list[str], list[str], dict[str, str]]]:
    """Each example is a token, then the lexicon, in which `a=b` is an irregular form."""
    found = []
    for token, *words in map(str.split, examples):
        irregular = dict(word.split("=") for word in words if "=" in word)
        found.append(([token], [word for word in words if "=" not in word], irregular))
    return found


RULES = {
    "A token that nothing applies to stays as it is.": calls("fox", "cats", "Bo", "moved cat", "sing"),
    "A token in `irregular` gets the lemma given there, whether or not the lexicon has it.": calls(
        *["went go went=go", "men man men=man", "went went=go", "ran ran=run"],
        *["saw saw see saw=see", "left left leave left=leave", "axes axe axis axes=axis", "dies die dye dies=dye"],
    ),
    "A token in the lexicon is its own lemma.": calls("fox fox", "news new news", "bed be bed", "Bo Bo"),
    "A suffix rule turns the token into a word of the lexicon.": calls(
        *["cats cat", "sons son", "basis basi", "foxes fox", "gases gas", "flies fly", "skies sky", "elves elf"],
        *["hooves hoof", "used use", "baked bake", "ended end", "edited edit", "dried dry", "spied spy", "using use"],
        *["baking bake", "singing sing", "going go", "running run", "begged beg", "cakes cake"],
    ),
    "The rules are tried in order, each on the original token, and the first result in the lexicon is taken.": calls(
        *["axes ax axe", "used us use", "using us use", "taped tap tape", "ties tie ty", "added ad add"],
    ),
    "Tokens are looked up exactly as they are, with no change of case.": calls("Cats cat", "Cats Cat", "Dogs dog"),
}

KEY = Key(lemmatize, MISTAKES, generate=random_call, rules=RULES, allows=is_decided)
