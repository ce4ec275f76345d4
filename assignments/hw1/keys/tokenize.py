"""The key to `tokenize`. Each mistake changes the patterns of one tokenizer."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from grader.suite.key import Key, Mistake, any_of

from .token_texts import is_decided, random_text

CLITIC_ENDINGS = ["s", "m", "d", "re", "ve", "ll"]

# In the order in which they are tried. APOSTROPHE and LETTER are filled in last.
PATTERNS = {
    "url": r"https?://\S+",
    "email": r"[\w.+-]+@[\w-]+(?:\.[\w-]+)+",
    "hashtag": r"#\w+",
    "mention": r"@\w+",
    "emoticon": r"[:;]-?[()]",
    "idiom": r"rock 'n' roll",
    "initials": r"(?:[A-Z]\.){2,}",
    "degree": r"Ph\.D",
    "ampersand": r"[A-Z]+&[A-Z]+",
    "date": r"\d+/\d+/\d+",
    "number": r"\$?\d+(?:\.\d+)?%?",
    "negation": r"LETTER+(?=nAPOSTROPHEt\b)|nAPOSTROPHEt\b",
    "clitic": rf"APOSTROPHE(?:{'|'.join(CLITIC_ENDINGS)})\b",
    "word": r"LETTER+(?:-LETTER+)*",
    "ellipsis": r"\.\.\.",
    "mark": r"\S",
}
NLTK_BOOK = r"""([A-Z]\.)+|\w+(-\w+)*|\$?\d+(\.\d+)?%?|\.\.\.|[][.,;"'?():-_`]"""


def cut(text: str, apostrophe: str = "['’]", letter: str = r"\w", **changes: str) -> list[Any]:
    """Tokenize with some patterns changed. An empty pattern is left out."""
    pattern = "|".join(filter(None, {**PATTERNS, **changes}.values()))
    return re.findall(pattern.replace("APOSTROPHE", apostrophe).replace("LETTER", letter), text)


def tokenize(text: str) -> list[str]:
    return cut(text)


def one_of(*ways: dict[str, str]) -> Callable[[str], list[Any]]:
    """A mistake that shows in any of these ways, each a set of changes."""
    return lambda text: cut(text, **any_of(ways))


def changing(kind: str, *patterns: str) -> Callable[[str], list[Any]]:
    return one_of(*({kind: pattern} for pattern in patterns))


def without(*kinds: str) -> list[dict[str, str]]:
    """All of these kinds missing, or any one of them."""
    return [dict.fromkeys(kinds, ""), *({kind: ""} for kind in kinds)]


def capturing(*kinds: str) -> dict[str, str]:
    return {kind: PATTERNS[kind].replace("(?:", "(") for kind in kinds}


def drop_symbols(text: str) -> list[str]:
    """Any list of punctuation may have been typed, so each mark is either known or not."""
    tokens = tokenize(text)
    marks = sorted({token for token in tokens if re.fullmatch(r"\W|\.\.\.", token)})
    dropped = {mark for mark in marks if any_of([True, False])}
    return [token for token in tokens if token not in dropped]


def keep_blanks(text: str) -> list[str]:
    pieces = re.split(any_of([" ", r"\s", r"\s+"]), text.replace("rock 'n' roll", "\0"))
    return [token for piece in pieces for token in tokenize(piece.replace("\0", "rock 'n' roll")) or [piece]]


def nltk_book(text: str, group: str) -> Sequence[Any]:
    pattern = NLTK_BOOK.replace(":-_`]", any_of([":-_`]", ":_`-]", ":_`!-]"]))
    return re.findall(re.sub(r"\((?!\))", group, pattern), text)


MISTAKES = [
    Mistake(
        "tok-spaces-only",
        "You cut the text at white space only, so punctuation stays stuck to words.",
        "Describe what a token looks like, not what lies between tokens.",
        lambda text: text.split(),
    ),
    Mistake(
        "tok-words-and-marks",
        "Your code knows only runs of letters or digits, and marks, so every other kind of token falls apart.",
        "It is a good start. Go down the handout's table, and put one new alternative at a time in front.",
        lambda text: re.findall(any_of([r"\w+|\S", r"\w+|[^\w\s]+"]), text),
    ),
    Mistake(
        "tok-words-only",
        "Your code matches only words, so all punctuation is lost.",
        "`findall` skips what it cannot match, and marks are tokens too. Then go down the handout's table.",
        lambda text: re.findall(any_of([r"\w+", r"[\w']+", r"\w+(?:[-']\w+)*"]), text),
    ),
    Mistake(
        "tok-drops-symbols",
        "You lose some marks: your code has no place for them, or only a typed list of punctuation.",
        "`findall` skips what it cannot match. What should the last alternative catch?",
        drop_symbols,
    ),
    Mistake(
        "tok-ascii-letters",
        "You take only a to z for letters, so words with accents or in other alphabets fall apart.",
        "`[A-Za-z]` is 52 characters. Look up what `\\w` matches.",
        one_of(
            *({"letter": "[A-Za-z]", "mark": mark} for mark in [r"\S", r"[^\w\s]", r"\w+|\S"]),
            {"letter": "[A-Za-zÀ-ÿ]"},
        ),
    ),
    Mistake(
        "tok-splits-number",
        "You cut a number at its decimal point.",
        "Is there an alternative for decimals, and does a more general one match the digits first?",
        one_of(
            {"number": r"\$?\d+%?"},
            {"number": r"\$\d+(?:\.\d+)?"},
            {"number": r"\$\d+(?:\.\d+)?|\d+(?:\.\d+)?%"},
            {"number": r"\$\d+(?:\.\d+)?", "date": ""},
            {"number": ""},
        ),
    ),
    Mistake(
        "tok-splits-unit",
        "You cut `$` or `%` off its number.",
        "A price and a percentage are one token each. Remember that a bare `$` means something else in a pattern.",
        changing("number", r"\d+(?:\.\d+)?", r"\$?\d+(?:\.\d+)?", r"\d+(?:\.\d+)?%?"),
    ),
    Mistake(
        "tok-number-eats-period",
        "Your code lets a number swallow the period or comma that follows it.",
        "A decimal point needs digits on both sides.",
        changing("number", r"\$?\d+\.?\d*%?", r"\$?\d[\d.]*%?", r"\$?\d[\d.,]*%?"),
    ),
    Mistake(
        "tok-splits-date",
        "You cut a date at its slashes.",
        "If you have an alternative for dates, which other one gets to its first digits earlier?",
        changing("date", "", r"\d+/\d+"),
    ),
    Mistake(
        "tok-splits-abbreviation",
        "You cut an abbreviation at its periods.",
        "An abbreviation starts like a word. Which of the two alternatives is tried first?",
        one_of(*without("initials", "degree"), {"initials": r"[A-Z](?:\.[A-Z])+"}),
    ),
    Mistake(
        "tok-splits-ampersand",
        "You cut a name such as `AT&T` at its `&`.",
        "See the handout's row on abbreviations, and check the order of your alternatives.",
        changing("ampersand", ""),
    ),
    Mistake(
        "tok-splits-hyphens",
        "You cut hyphenated words at their hyphens.",
        "In this homework a hyphen between letters is part of the word.",
        changing("word", "LETTER+"),
    ),
    Mistake(
        "tok-one-joiner",
        "Your code keeps a word with one hyphen whole, but cuts a word with several.",
        "How many times may the hyphen-and-letters part of your pattern repeat?",
        changing("word", "LETTER+(?:-LETTER+)?", "LETTER+-?LETTER*"),
    ),
    Mistake(
        "tok-needs-two-letters",
        "You lose the words of one letter.",
        "What is the shortest string that your word pattern matches? Count each `+`.",
        one_of(*({"word": word, "mark": r"[^\w\s]"} for word in [r"\w+(?:-?\w+)+", r"\w+-?\w+"])),
    ),
    Mistake(
        "tok-curly-apostrophe",
        "You recognise clitics only when their apostrophe is straight.",
        "`'` and `’` are different characters.",
        changing("apostrophe", "'"),
    ),
    Mistake(
        "tok-keeps-clitics",
        "You leave clitics attached to the word before them.",
        "`we're` is two tokens. The word has to stop where the clitic starts.",
        one_of(
            {"negation": "", "word": r"\w+(?:(?:-|APOSTROPHE)\w+)*"},
            {"negation": "", "word": r"\w+(?:[-']\w+)*", "clitic": ""},
            {"negation": r"\w+nAPOSTROPHEt\b"},
        ),
    ),
    Mistake(
        "tok-negation-cut",
        "You cut `n't` at its apostrophe, so the `n` stays with the verb.",
        "The word has to stop one letter early. A lookahead, `(?=...)`, looks without taking.",
        one_of({"negation": "", "clitic": r"APOSTROPHE\w+"}, {"negation": ""}),
    ),
    Mistake(
        "tok-lone-apostrophe",
        "You make the apostrophe of a clitic a token of its own.",
        "The apostrophe belongs to the clitic. Check your list of clitics against the handout's.",
        one_of(
            {"clitic": "", "negation": ""},
            {"clitic": ""},
            *({"clitic": rf"APOSTROPHE(?!{missing})(?:{'|'.join(CLITIC_ENDINGS)})\b"} for missing in CLITIC_ENDINGS),
        ),
    ),
    Mistake(
        "tok-splits-address",
        "You cut a URL or an e-mail address into pieces.",
        "An address starts like a word, so it must be tried earlier. Which characters can it hold?",
        one_of(
            *without("url", "email"),
            {"url": r"https://\S+"},
            {"url": r"http://\S+"},
            {"url": r"https?://[\w./-]+"},
            {"email": r"\w+@\w+\.\w+"},
            {"email": r"\w+@\w+(?:\.\w+)+"},
            {"email": r"[\w.+-]+@[\w-]+\.\w+"},
        ),
    ),
    Mistake(
        "tok-splits-tag",
        "You cut `#` or `@` off its hashtag or mention.",
        "If your pattern is verbose (`re.X`), a bare `#` starts a comment.",
        one_of(*without("hashtag", "mention")),
    ),
    Mistake(
        "tok-splits-emoticon",
        "You cut an emoticon into punctuation marks.",
        "An emoticon has eyes, perhaps a nose, and a mouth. Try it before single marks.",
        changing("emoticon", "", r":\)", r"[:;][()]", r":-?[()]", r"[:;]-?\)"),
    ),
    Mistake(
        "tok-splits-idiom",
        "You cut `rock 'n' roll` at its spaces.",
        "Splitting at spaces first loses it. In a verbose pattern (`re.X`), a bare space is ignored.",
        changing("idiom", "", "'n'", "'n"),
    ),
    Mistake(
        "tok-splits-ellipsis",
        "You cut an ellipsis into three periods.",
        "Three periods must be tried before one.",
        changing("ellipsis", ""),
    ),
    Mistake(
        "tok-glues-marks",
        "You join marks that stand side by side into one token.",
        "Apart from the ellipsis and emoticons, each mark is a token. Look for a `+` too many.",
        changing("mark", r"[^\w\s]+", r"\S+"),
    ),
    Mistake(
        "tok-lowercases",
        "You return the tokens in lower case.",
        "A tokenizer only cuts. Changing case is the job of `normalize`.",
        lambda text: [token.lower() for token in tokenize(text)] if any_of([True, False]) else tokenize(text.lower()),
    ),
    Mistake(
        "tok-empty-tokens",
        "Your code turns extra white space into empty or blank tokens.",
        'Compare `"a  b".split(" ")` with `"a  b".split()`.',
        keep_blanks,
    ),
    Mistake(
        "tok-keeps-white-space",
        "You return white space as tokens.",
        "Spaces, tabs and line breaks only separate tokens. Does your catch-all alternative match them?",
        changing("mark", r"[^ ]", r".", r"\W"),
    ),
    Mistake(
        "tok-capturing-group",
        "Your pattern has a capturing group, so `findall` returns the group and not the whole token.",
        "Read what the documentation of `re.findall` says about groups, and look up `(?:...)`.",
        one_of(
            *(capturing(kind) for kind in ["word", "number", "initials", "email", "clitic"]),
            capturing("initials", "number", "word"),
            capturing(*PATTERNS),
        ),
    ),
    Mistake(
        "tok-nltk-book-groups",
        "Your code acts like the NLTK book's old pattern, whose capturing groups make today's NLTK return tuples.",
        "Look up `(?:...)`. Then compare the pattern with the handout's table: it covers only a few rows.",
        lambda text: nltk_book(text, "("),
    ),
    Mistake(
        "tok-nltk-book-only",
        "Your code acts like the NLTK book's pattern, which knows fewer kinds of token than the handout.",
        "It is a good start. Go down the handout's table, and add or reorder one alternative at a time.",
        lambda text: nltk_book(text, "(?:"),
    ),
]

PROBES = [
    *["a cat", "a  b", " a\tb\n", "a-b c", "a-b-c", "café", "юг", "Hi there", "yes, no", "wait...", "(yes),", '"no!"'],
    *["x + y", "¿ sí", "a § b", "3.5", "$5", "5%", "$2.50", "2.5%", "in 2020.", "7, 8", "1/2/2003", "U.S.", "a Ph.D"],
    *[
        "R&D",
        "I’m",
        "isn’t",
        "isn't",
        "I'm",
        "it's",
        "I'd",
        "you're",
        "I've",
        "I'll",
        "#tag",
        "@sam",
        ":(",
        ";)",
        ":-)",
    ],
    *["http://a.org", "https://a.org/b?c=1", "jo@a.org", "jo.li@a.org", "jo@cs.a.org", "play rock 'n' roll"],
]

KEY = Key(
    tokenize,
    MISTAKES,
    generate=lambda rng: {"text": random_text(rng, rng.randint(1, 3))},
    probes=[{"text": text} for text in PROBES],
    allows=is_decided,
)
