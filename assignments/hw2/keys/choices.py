"""The tokenizer with four switches. Its inputs are so plain that no bug of the first homework is charged again."""

import re
import string
from collections.abc import Sequence
from random import Random

from grader.suite.key import Arguments, Key, any_of
from reference import abbreviations

from .catalogue import RIGHT, catalogue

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
    return _tokenize(RIGHT, text, lowercase, split_clitics, split_hyphens, keep_punctuation)


def _tokenize(
    slip: str, text: str, lowercase: bool, split_clitics: bool, split_hyphens: bool, keep_punctuation: bool
) -> list[str]:
    on = _wired(slip, dict(zip(SWITCHES, (lowercase, split_clitics, split_hyphens, keep_punctuation), strict=True)))
    tokens = re.findall(r"\w+(?:['-]\w+)*|\S", text)
    if slip == "choice-marks-stay-attached" and on["keep_punctuation"]:
        tokens = text.split()
    if slip == "choice-cuts-at-every-mark" and not on["keep_punctuation"]:
        spaced = text.replace("n't", " n't") if on["split_clitics"] and any_of([True, False]) else text
        tokens = re.findall(r"\w+", spaced)
    if slip == "choice-strips-first" and not on["keep_punctuation"]:
        tokens = text.translate(UNPUNCTUATED).split()

    keeps_hyphen = any_of([True, False]) if on["split_hyphens"] and "-" in text else False
    keeps_hyphen |= slip == "choice-hyphen-survives"
    first = any_of(["-", "'"]) if slip == "choice-one-split-only" else ""
    known = _known_clitics(slip, text) if on["split_clitics"] else ()
    pieces = []
    for token in tokens:
        cuts_hyphens = on["split_hyphens"] and not (first == "'" and token.endswith(tuple(known)))
        parts = _cut_hyphens(slip, token, keeps_hyphen) if cuts_hyphens else [token]
        clitics = () if first == "-" and len(parts) > 1 else known
        if slip == "choice-clitic-after-hyphen" and "-" in token and len(parts) == 1:
            clitics = ()
        if slip == "choice-clitic-before-mark" and re.search(rf"{re.escape(token)}[.,;:?!]", text):
            clitics = ()
        pieces += [piece for part in parts for piece in _cut_clitic(slip, part, clitics)]

    if not on["keep_punctuation"]:
        pieces = _drop_punctuation(slip, pieces)
    if slip == "choice-returns-types":
        pieces = list(dict.fromkeys(pieces))
    return [piece.lower() for piece in pieces] if on["lowercase"] else pieces


def _wired(slip: str, on: dict[str, bool]) -> dict[str, bool]:
    """The switches as the code really reads them."""
    if slip in _STUCK:
        switch, value, _ = _STUCK[slip]
        return on | {switch: value}
    if slip == "choice-punctuation-inverted":
        return on | {"keep_punctuation": not on["keep_punctuation"]}
    if slip == "choice-switches-exclusive" and on["split_clitics"] and on["split_hyphens"]:
        return on | {any_of(["split_hyphens", "split_clitics"]): False}
    return on


def _known_clitics(slip: str, text: str) -> Sequence[str]:
    if slip != "choice-clitic-missing":
        return CLITICS
    lists = [("n't",), ("n't", "'re"), ("n't", "'re", "'s")]
    return any_of([*lists, *([clitic for clitic in CLITICS if clitic != missing] for missing in CLITICS)])


def _cut_hyphens(slip: str, token: str, keeps_hyphen: bool) -> list[str]:
    parts = re.split("(-)", token, maxsplit=1 if slip == "choice-first-hyphen-only" else 0)
    if slip == "choice-hyphen-deleted":
        return [token.replace("-", "")]
    return parts if keeps_hyphen else parts[::2]


def _cut_clitic(slip: str, token: str, clitics: Sequence[str]) -> list[str]:
    clitic = next((clitic for clitic in clitics if token.endswith(clitic)), None)
    if clitic is None:
        return [token]
    host = token.removesuffix(clitic)
    if slip == "choice-cuts-at-apostrophe" and clitic == "n't":
        return [host + "n", "'t"]
    if slip == "choice-apostrophe-apart":
        return any_of([list(token.partition("'")), token.split("'")])
    return [host] if slip == "choice-clitic-lost" else [host, clitic]


def _drop_punctuation(slip: str, tokens: list[str]) -> list[str]:
    if slip == "choice-leaves-empty-tokens":
        return [token if _is_word(token) else "" for token in tokens]
    if slip == "choice-hyphen-survives":
        return [token for token in tokens if _is_word(token) or token == "-"]
    words = list(filter(_is_word, tokens))
    if slip == "choice-strips-inside":
        strip = any_of([lambda word: word.translate(UNPUNCTUATED), lambda word: word.strip(string.punctuation)])
        return list(map(strip, words))
    if slip == "choice-drops-mixed-tokens":
        return list(filter(any_of([str.isalnum, str.isalpha, lambda word: word[0].isalnum()]), words))
    if slip == "choice-drops-numbers":
        return [word for word in words if not word.isdigit()]
    return words


def _is_word(token: str) -> bool:
    return any(map(str.isalnum, token))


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


_ADVICE = {
    **{
        slip: (
            f"{deed} even when `{switch}` is {not value}.",
            f"Follow `{switch}` through your code. Is it read, and is the result of that step kept?",
        )
        for slip, (switch, value, deed) in _STUCK.items()
    },
    "choice-punctuation-inverted": (
        "You drop punctuation when asked to keep it, and keep it when asked to drop it.",
        "Three switches ask for a change when they are True. Read the name of the fourth aloud.",
    ),
    "choice-switches-exclusive": (
        "Your code obeys only one of `split_clitics` and `split_hyphens` when both are on.",
        "Can both branches of your code run in the same call?",
    ),
    "choice-one-split-only": (
        "You cut a word that has both a hyphen and a clitic for only one of them.",
        "After one step has cut a word, does the other step ever see the pieces?",
    ),
    "choice-clitic-after-hyphen": (
        "You do not split a clitic from a hyphenated word that stays whole.",
        "What does your pattern allow in the part before the clitic?",
    ),
    "choice-clitic-before-mark": (
        "You do not split off a clitic when punctuation follows it.",
        "When you look at how a word ends, has its punctuation been taken off yet?",
    ),
    "choice-marks-stay-attached": (
        "You leave the punctuation that you keep stuck to its word.",
        "Keeping a mark means making it a token. White space is not the only place where a token ends.",
    ),
    "choice-clitic-missing": (
        "You split off some of the handout's clitics, but not all.",
        "The handout lists seven. Try a word with each.",
    ),
    "choice-cuts-at-apostrophe": (
        "You cut a negation at its apostrophe, which leaves its n on the verb.",
        "One of the seven clitics does not begin with its apostrophe.",
    ),
    "choice-apostrophe-apart": (
        "You take a clitic's apostrophe away from it when you split it off.",
        "The apostrophe is part of the clitic. What does splitting on a character do to that character?",
    ),
    "choice-clitic-lost": (
        "You cut a clitic off and then throw it away.",
        "Splitting turns one token into two. Where does the second go?",
    ),
    "choice-first-hyphen-only": (
        "You cut a word with several hyphens at only the first.",
        "How many pieces can your hyphen step make of one word?",
    ),
    "choice-hyphen-deleted": (
        "You delete the hyphen, so the halves of the word run together.",
        "Cutting a word should leave more tokens than before.",
    ),
    "choice-hyphen-survives": (
        "You keep the hyphen of a word that you cut, even when punctuation is dropped.",
        "Look at the order of your steps. Which of them can make new punctuation tokens?",
    ),
    "choice-strips-inside": (
        "You also take apostrophes or hyphens out of words when you drop punctuation.",
        "This switch decides which tokens stay. It should never edit one.",
    ),
    "choice-strips-first": (
        "You delete punctuation from the text before you tokenize it, so words lose their apostrophes and hyphens.",
        "The other switches need those characters. What is there to drop before there are tokens?",
    ),
    "choice-cuts-at-every-mark": (
        "You also cut words at their apostrophes and hyphens when you drop punctuation.",
        "This switch decides which tokens stay. Where a word is cut is for the other two to say.",
    ),
    "choice-drops-mixed-tokens": (
        "You drop not only punctuation, but also tokens that merely contain an apostrophe or a hyphen.",
        "Does your test ask about every character of a token, about its first, or about any?",
    ),
    "choice-drops-numbers": (
        "You drop numbers along with the punctuation.",
        "Read again what a token needs in order to stay.",
    ),
    "choice-leaves-empty-tokens": (
        "You leave an empty string where you dropped punctuation.",
        "Emptying a token is not the same as removing it.",
    ),
    "choice-returns-types": (
        "You return a repeated token only once.",
        "Tokens are occurrences, and types are distinct words. Which does your container hold?",
    ),
}

_LOWER, _CLITICS, _HYPHENS, _MARKS = SWITCHES

TOKENIZE = Key(
    solve=tokenize,
    mistakes=catalogue(_tokenize, _ADVICE),
    generate=_generate,
    allows=_allows,
    probes=[
        switched("Tea", _LOWER, _MARKS),
        switched("Tea", _MARKS),
        switched("tea tea", _MARKS),
        switched("tea!", _MARKS),
        switched("tea!"),
        switched("12 eggs"),
        switched("isn't", _MARKS),
        switched("isn't"),
        switched("he's", _CLITICS),
        *(
            switched(word, _CLITICS, _MARKS)
            for word in ["isn't", "he's", "I'm", "we'd", "you're", "we've", "he'll", "ex-cop's", "he's, isn't"]
        ),
        switched("he's!", _CLITICS, _MARKS),
        switched("isn't he's I'm we'd you're we've he'll", _CLITICS, _MARKS),
        switched("tie-dye", _MARKS),
        switched("tie-dye"),
        switched("tie-dye", _HYPHENS, _MARKS),
        switched("tie-dye", _HYPHENS),
        switched("up-to-date", _HYPHENS, _MARKS),
        switched("ex-cop's", _CLITICS, _HYPHENS, _MARKS),
        switched("he's ice-cold", _CLITICS, _HYPHENS, _MARKS),
    ],
)
