"""The tokenizer with four switches. Its inputs are so plain that no bug of the first homework is charged again."""

import re
import string
from random import Random

from grader.suite import Arguments, Key, Mistake, any_of, makes, vary
from reference import abbreviations

SWITCHES = ("lowercase", "split_clitics", "split_hyphens", "keep_punctuation")
CLITICS = ("n't", "'s", "'m", "'d", "'re", "'ve", "'ll")
UNPUNCTUATED = str.maketrans("", "", string.punctuation)

_STUCK = {
    "choice-always-lowers": ("lowercase", True, "You lower-case the tokens"),
    "choice-never-lowers": ("lowercase", False, "You leave the capitals"),
    "choice-always-splits-clitics": ("split_clitics", True, "You split clitics off"),
    "choice-never-splits-clitics": ("split_clitics", False, "You leave clitics on their words"),
    "choice-always-splits-hyphens": ("split_hyphens", True, "You cut words at their hyphens"),
    "choice-never-splits-hyphens": ("split_hyphens", False, "You leave hyphenated words whole"),
    "choice-always-keeps-marks": ("keep_punctuation", True, "You keep punctuation"),
    "choice-never-keeps-marks": ("keep_punctuation", False, "You drop punctuation"),
}


def tokenize(
    text: str, *, lowercase: bool, split_clitics: bool, split_hyphens: bool, keep_punctuation: bool
) -> list[str]:
    lowercase = _as_read("lowercase", lowercase)
    split_clitics = "'" in text and _as_read("split_clitics", split_clitics)
    split_hyphens = "-" in text and _as_read("split_hyphens", split_hyphens)
    keep_punctuation = _as_read("keep_punctuation", keep_punctuation) != makes("choice-punctuation-inverted")
    if split_clitics and split_hyphens:
        split_clitics, split_hyphens = vary("choice-switches-exclusive", (True, True), (True, False), (False, True))

    keeps_hyphen = split_hyphens and (any_of([True, False]) if keep_punctuation else makes("choice-hyphen-survives"))
    pieces = []
    for token in _words_and_marks(text, keep_punctuation):
        cuts_hyphens, cuts_clitic = split_hyphens and "-" in token, split_clitics and token.endswith(CLITICS)
        if cuts_hyphens and cuts_clitic:
            cuts_hyphens, cuts_clitic = vary("choice-one-split-only", (True, True), (True, False), (False, True))
        if cuts_clitic and "-" in token and not cuts_hyphens:
            cuts_clitic = not makes("choice-clitic-after-hyphen")
        if cuts_clitic and re.search(rf"{re.escape(token)}[.,;:?!]", text):
            cuts_clitic = not makes("choice-clitic-before-mark")
        for part in _cut_hyphens(token, keeps_hyphen) if cuts_hyphens else [token]:
            pieces += _cut_clitic(part) if cuts_clitic else [part]

    if not keep_punctuation:
        pieces = _drop_punctuation(pieces)
    pieces = vary("choice-returns-types", pieces, list(dict.fromkeys(pieces)))
    return [piece.lower() for piece in pieces] if lowercase else pieces


def _as_read(switch: str, given: bool) -> bool:
    stuck = next(mistake for mistake, (name, value, _) in _STUCK.items() if name == switch and value != given)
    return given != makes(stuck)


def _words_and_marks(text: str, keep_punctuation: bool) -> list[str]:
    tokens = re.findall(r"\w+(?:['-]\w+)*|\S", text)
    if keep_punctuation:
        return vary("choice-marks-stay-attached", tokens, text.split())
    tokens = vary("choice-cuts-at-every-mark", tokens, re.findall(r"\w+", text))
    return vary("choice-strips-first", tokens, text.translate(UNPUNCTUATED).split())


def _cut_hyphens(token: str, keeps_hyphen: bool) -> list[str]:
    parts = vary("choice-first-hyphen-only", re.split("(-)", token), list(token.partition("-")))
    return vary("choice-hyphen-deleted", parts if keeps_hyphen else parts[::2], [token.replace("-", "")])


def _cut_clitic(token: str) -> list[str]:
    clitic = next((clitic for clitic in CLITICS if token.endswith(clitic)), None)
    if not clitic or vary("choice-clitic-missing", False, *(clitic == missing for missing in CLITICS)):
        return [token]
    host = token.removesuffix(clitic)
    pieces = [host + "n", "'t"] if clitic == "n't" and makes("choice-cuts-at-apostrophe") else [host, clitic]
    pieces = vary("choice-apostrophe-apart", pieces, list(token.partition("'")), token.split("'"))
    return vary("choice-clitic-lost", pieces, [host])


def _drop_punctuation(tokens: list[str]) -> list[str]:
    kept = []
    for token in tokens:
        if any(map(str.isalnum, token)):
            is_dropped = vary("choice-drops-mixed-tokens", False, not token.isalnum(), not token[0].isalnum())
            if not is_dropped and not (token.isdigit() and makes("choice-drops-numbers")):
                kept.append(vary("choice-strips-inside", token, token.translate(UNPUNCTUATED), token.strip("'")))
        elif token == "-":
            kept.append(token)  # only a mistake has left it there
        elif makes("choice-leaves-empty-tokens"):
            kept.append("")
    return kept


_LETTERS = "(?:[A-Z][a-z]+|[a-z]{2,}|[A-Z]{2,})"
_HOSTS = "(?i:did|does|do|is|was|were|are|has|have|had|could|would|should)"
_DECIDED = re.compile(
    rf"(?:{_HOSTS}n't|I'm|{_LETTERS}(?:-{_LETTERS})*(?:'(?:s|d|re|ve|ll))?)(?P<mark>[.,;:?!])?|[0-9]{{1,4}}"
)
_SHORTENED = abbreviations.TITLES | abbreviations.CONNECTIVES | abbreviations.NUMBERING | abbreviations.TRAILING


def _allows(text: str, *, split_hyphens: bool, **_: bool) -> bool:
    """Several hyphens in a word that stays whole, and periods that may be an abbreviation's, belong to Homework 1."""
    return all(
        _DECIDED.fullmatch(word)
        and (split_hyphens or word.count("-") < 2)
        and not (word.endswith(".") and (len(word) < 4 or word[:-1] in _SHORTENED))
        for word in text.split(" ")
        if text
    )


def switched(text: str, *on: str) -> Arguments:
    """A call with the named switches on and the others off."""
    return {"text": text} | {switch: switch in on for switch in SWITCHES}


def _generate(rng: Random) -> Arguments:
    words = ["Tea", "jam", "UFO", "12", "isn't", "He's", "we'd", "you'll", "ice-cold", "Tie-dye", "ex-cop's"]
    chosen = rng.sample(words, 2)
    mark = "" if chosen[1].isdigit() else rng.choice(["", "!", "?", ","])
    return switched(" ".join(chosen) + mark, *(switch for switch in SWITCHES if rng.random() < 0.5))


MISTAKES = [
    Mistake(
        "choice-punctuation-inverted",
        "You drop punctuation when asked to keep it, and keep it when asked to drop it.",
        "Three switches ask for a change when they are True. Read the name of the fourth aloud.",
    ),
    Mistake(
        "choice-switches-exclusive",
        "Your code obeys only one of `split_clitics` and `split_hyphens` when both are on.",
        "Can both branches of your code run in the same call?",
    ),
    Mistake(
        "choice-one-split-only",
        "You cut a word that has both a hyphen and a clitic for only one of them.",
        "After one step has cut a word, does the other step ever see the pieces?",
    ),
    Mistake(
        "choice-clitic-after-hyphen",
        "You do not split a clitic from a hyphenated word that stays whole.",
        "What does your pattern allow in the part before the clitic?",
    ),
    Mistake(
        "choice-clitic-before-mark",
        "You do not split off a clitic when punctuation follows it.",
        "When you look at how a word ends, has its punctuation been taken off yet?",
    ),
    Mistake(
        "choice-marks-stay-attached",
        "You leave the punctuation that you keep stuck to its word.",
        "Keeping a mark means making it a token. White space is not the only place where a token ends.",
    ),
    Mistake(
        "choice-clitic-missing",
        "You split off some of the handout's clitics, but not all.",
        "The handout lists seven. Try a word with each.",
    ),
    Mistake(
        "choice-cuts-at-apostrophe",
        "You cut a negation at its apostrophe, which leaves its n on the verb.",
        "One of the seven clitics does not begin with its apostrophe.",
    ),
    Mistake(
        "choice-apostrophe-apart",
        "You take a clitic's apostrophe away from it when you split it off.",
        "The apostrophe is part of the clitic. What does splitting on a character do to that character?",
    ),
    Mistake(
        "choice-clitic-lost",
        "You cut a clitic off and then throw it away.",
        "Splitting turns one token into two. Where does the second go?",
    ),
    Mistake(
        "choice-first-hyphen-only",
        "You cut a word with several hyphens at only the first.",
        "How many pieces can your hyphen step make of one word?",
    ),
    Mistake(
        "choice-hyphen-deleted",
        "You delete the hyphen, so the halves of the word run together.",
        "Cutting a word should leave more tokens than before.",
    ),
    Mistake(
        "choice-hyphen-survives",
        "You keep the hyphen of a word that you cut, even when punctuation is dropped.",
        "Look at the order of your steps. Which of them can make new punctuation tokens?",
    ),
    Mistake(
        "choice-strips-inside",
        "You also take apostrophes or hyphens out of words when you drop punctuation.",
        "This switch decides which tokens stay. It should never edit one.",
    ),
    Mistake(
        "choice-strips-first",
        "You delete punctuation from the text before you tokenize it, so words lose their apostrophes and hyphens.",
        "The other switches need those characters. What is there to drop before there are tokens?",
    ),
    Mistake(
        "choice-cuts-at-every-mark",
        "You also cut words at their apostrophes and hyphens when you drop punctuation.",
        "This switch decides which tokens stay. Where a word is cut is for the other two to say.",
    ),
    Mistake(
        "choice-drops-mixed-tokens",
        "You drop not only punctuation, but also tokens that merely contain an apostrophe or a hyphen.",
        "Does your test ask about every character of a token, about its first, or about any?",
    ),
    Mistake(
        "choice-drops-numbers",
        "You drop numbers along with the punctuation.",
        "Read again what a token needs in order to stay.",
    ),
    Mistake(
        "choice-leaves-empty-tokens",
        "You leave an empty string where you dropped punctuation.",
        "Emptying a token is not the same as removing it.",
    ),
    Mistake(
        "choice-returns-types",
        "You return a repeated token only once.",
        "Tokens are occurrences, and types are distinct words. Which does your container hold?",
    ),
    *(
        Mistake(
            mistake,
            f"{deed} even when `{switch}` is {not value}.",
            f"Follow `{switch}` through your code. Is it read, and is the result of that step kept?",
        )
        for mistake, (switch, value, deed) in _STUCK.items()
    ),
]

_LOWER, _CLITICS, _HYPHENS, _MARKS = SWITCHES
_WITH_CLITICS = ["isn't", "he's", "I'm", "we'd", "you're", "we've", "he'll"]


def _each(texts: list[str], *settings: list[str]) -> list[Arguments]:
    return [switched(text, *on) for text in texts for on in settings]


RULES = {
    "Tokens come in the order of the text, repeats included, and none is empty.": _each(
        ["tea jam", "tea tea", "jam tea jam"], [_MARKS]
    ),
    "With `lowercase`, every token is in lower case; without it, case stays as written.": _each(
        ["Tea", "UFO"], [_LOWER, _MARKS], [_MARKS]
    ),
    "With `keep_punctuation`, each mark is a token; without it, tokens with no letter or digit are dropped.": _each(
        ["tea!", "tea, jam", "12 eggs"], [_MARKS], []
    ),
    "With `split_clitics`, a final clitic is a token; without it, the word stays whole.": [
        *_each([*_WITH_CLITICS, "he's!", "isn't,"], [_CLITICS, _MARKS]),
        *_each(["isn't", "he's"], [_MARKS]),
    ],
    "With `split_hyphens`, a word is cut at each of its hyphens; without it, the word stays whole.": [
        *_each(["tie-dye", "ice-cold", "up-to-date", "one-on-one"], [_HYPHENS, _MARKS]),
        *_each(["tie-dye", "ice-cold"], [_MARKS]),
    ],
    "Dropping punctuation drops whole tokens, a cut hyphen among them, and never reaches inside one.": [
        *_each(["isn't", "he's"], [], [_CLITICS]),
        *_each(["tie-dye", "ice-cold"], [], [_HYPHENS]),
    ],
    "Each switch does its own job, and one word can meet two of them.": _each(
        ["ex-cop's", "tie-dye's", "he's ice-cold"], [_CLITICS, _HYPHENS, _MARKS], [_CLITICS, _MARKS]
    ),
}

TOKENIZE = Key(tokenize, MISTAKES, generate=_generate, allows=_allows, rules=RULES)
