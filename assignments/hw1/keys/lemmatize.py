"""The key to `lemmatize`. Each mistake changes one thing about the lookups or the rules."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from grader.suite.key import Key, Mistake, any_of

Rule = tuple[str, str]  # a pattern for the ending, and its replacement

NOUN_RULES = [("s", ""), ("es", ""), ("ies", "y"), ("ves", "f")]
VERB_RULES = [("ed", "e"), ("ed", ""), ("ied", "y"), ("ing", "e"), ("ing", "")]
UNDOUBLING = (r"(.)\1(?:ed|ing)", r"\1")
RULES = [*NOUN_RULES, *VERB_RULES, UNDOUBLING]


def apply_rule(token: str, ending: str, replacement: str) -> str:
    return re.sub(ending + "$", replacement, token)


@dataclass(frozen=True)
class Lemmatizer:
    """Right as it stands. Each field is something that can go wrong."""

    order: str = "irregular lexicon rules"
    rules: Sequence[Rule] = tuple(RULES)
    apply: Callable[[str, str, str], str] = apply_rule
    tries: int | None = None  # how many of the rules that match
    checks_rules: bool = True
    checks_irregular: bool = False
    prepare: Callable[[str], str] = str
    unknown: Callable[[str], list[Any]] = lambda token: [token]

    def __call__(self, tokens: list[str], lexicon: list[str], irregular: dict[str, str]) -> list[str]:
        return [lemma for token in tokens for lemma in self.lemmas(token, lexicon, irregular)]

    def lemmas(self, original: str, lexicon: list[str], irregular: dict[str, str]) -> list[str]:
        token = self.prepare(original)
        guesses = [self.apply(token, *rule) for rule in self.rules if re.search(rule[0] + "$", token)][: self.tries]
        listed = [irregular[token]] if token in irregular else []
        found = {
            "irregular": [lemma for lemma in listed if lemma in lexicon or not self.checks_irregular],
            "lexicon": [token] if token in lexicon else [],
            "rules": [guess for guess in guesses if guess in lexicon or not self.checks_rules],
        }
        return [lemma for source in self.order.split() for lemma in found[source]][:1] or self.unknown(original)


def lemmatize(tokens: list[str], lexicon: list[str], irregular: dict[str, str]) -> list[str]:
    return Lemmatizer()(tokens, lexicon, irregular)


def one_of(*ways: Lemmatizer) -> Callable[..., list[str]]:
    return lambda tokens, lexicon, irregular: any_of(ways)(tokens, lexicon, irregular)


def longest_first(rules: Sequence[Rule]) -> list[Rule]:
    return sorted(rules, key=lambda rule: -len(rule[0]))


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
        Lemmatizer(order="lexicon rules"),
    ),
    Mistake(
        "lemma-irregular-late",
        "You try the lexicon or the rules before the irregular forms.",
        "`saw` is a tool, and also a form of `see`. Which does the handout put first?",
        one_of(Lemmatizer(order="lexicon irregular rules"), Lemmatizer(order="lexicon rules irregular")),
    ),
    Mistake(
        "lemma-irregular-checked",
        "You use an irregular form's lemma only if the lexicon has it.",
        "Only the results of suffix rules need checking.",
        Lemmatizer(checks_irregular=True),
    ),
    Mistake(
        "lemma-strips-lemmas",
        "You apply suffix rules to words that are lemmas already.",
        "`news` is not the plural of `new`. What comes before the rules?",
        Lemmatizer(order="irregular rules lexicon"),
    ),
    Mistake(
        "lemma-no-rules",
        "Your suffix rules have no effect.",
        "Follow `cats` through your code. Is the rule's result looked up, and then returned?",
        Lemmatizer(rules=()),
    ),
    Mistake(
        "lemma-unchecked",
        "You use a rule's result without looking it up in the lexicon.",
        "That is a stemmer. A lemmatizer accepts a guess only if it is a known word.",
        one_of(Lemmatizer(checks_rules=False), Lemmatizer(checks_rules=False, rules=longest_first(RULES[:-1]))),
    ),
    Mistake(
        "lemma-first-rule-only",
        "You try only the first rule whose suffix matches.",
        "Unlike Porter's steps, a rule that fails here lets the next one try.",
        one_of(Lemmatizer(tries=1), Lemmatizer(tries=1, rules=longest_first(RULES))),
    ),
    Mistake(
        "lemma-rule-order",
        "You let the wrong rule win when several give a known word.",
        "`hoping` could come from `hope` or `hop`. The handout's order decides, and the first success ends the search.",
        one_of(
            Lemmatizer(rules=RULES[::-1]),
            Lemmatizer(rules=longest_first(RULES)),
            Lemmatizer(rules=[*sorted(RULES[:-1], key=lambda rule: len(rule[1])), UNDOUBLING]),
        ),
    ),
    Mistake(
        "lemma-rule-lost",
        "You only ever try one of two rules that have the same suffix.",
        "A dictionary holds each key once. How do you store the rules?",
        one_of(Lemmatizer(rules=list(dict(RULES).items())), Lemmatizer(rules=list(dict(RULES[::-1]).items())[::-1])),
    ),
    Mistake(
        "lemma-no-undoubling",
        "You do not undo a doubled letter before `ed` or `ing`.",
        "See the last rule of the table.",
        Lemmatizer(rules=RULES[:-1]),
    ),
    Mistake(
        "lemma-unanchored",
        "You remove a suffix's letters in other places than the very end.",
        "Check what `replace` and `rstrip` really do. Slicing is safer.",
        one_of(
            Lemmatizer(apply=lambda token, ending, new: re.sub(ending, new, token)),
            Lemmatizer(
                apply=lambda token, ending, new: (
                    token.rstrip(ending) + new if ending.isalpha() else apply_rule(token, ending, new)
                )
            ),
        ),
    ),
    Mistake(
        "lemma-lowercases",
        "You lower-case the tokens.",
        "Look each token up exactly as it is.",
        one_of(Lemmatizer(prepare=str.lower, unknown=lambda token: [token.lower()]), Lemmatizer(prepare=str.lower)),
    ),
    Mistake(
        "lemma-drops-unknown",
        "You drop a token for which you find no lemma, or return `None` for it.",
        "There is one result for each token. See the last of the four cases.",
        one_of(Lemmatizer(unknown=lambda token: []), Lemmatizer(unknown=lambda token: [None])),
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


PROBES = [
    ("went", "go", {"went": "go"}),
    ("went", "", {"went": "go"}),
    ("saw", "saw see", {"saw": "see"}),
    ("news", "new news", {}),
    ("cats", "cat", {}),
    ("cats", "", {}),
    ("Cats", "cat", {}),
    ("Bo", "", {}),
    ("sons", "son", {}),
    ("foxes", "fox", {}),
    ("axes", "ax axe", {}),
    ("flies", "fly", {}),
    ("elves", "elf", {}),
    ("used", "use", {}),
    ("used", "us use", {}),
    ("ended", "end", {}),
    ("asked", "ask", {}),
    ("using", "use", {}),
    ("using", "us use", {}),
    ("singing", "sing", {}),
    ("running", "run", {}),
]

KEY = Key(
    lemmatize,
    MISTAKES,
    generate=random_call,
    probes=[{"tokens": [token], "lexicon": lexicon.split(), "irregular": table} for token, lexicon, table in PROBES],
    allows=is_decided,
)
