"""The key to `tokenize`: a scanner that tries one kind of token at a time, with a switch for each way to miss one."""

import re
from typing import Any

from grader.suite import Key, Mistake, any_of, makes, options, vary

from .token_texts import is_decided, random_text

CLITICS = options(__file__).clitics
KEEP_HYPHENS = options(__file__).keep_hyphens
ENDINGS = ["s", "m", "d", "re", "ve", "ll"]

SPELT_OUT = {"t": "not", "m": "am", "re": "are", "ve": "have", "ll": "will", "d": "would", "s": "is"}

NEVER = "(?!)"
URL = r"https?://\S+"
EMAIL = r"[\w.+-]+@[\w-]+(?:\.[\w-]+)+"
SHORT_URLS = [NEVER, r"https://\S+", r"http://\S+", r"https?://[\w./-]+"]
SHORT_EMAILS = [NEVER, r"\w+@\w+\.\w+", r"\w+@\w+(?:\.\w+)+", r"[\w.+-]+@[\w-]+\.\w+"]
INITIALS = r"(?:[A-Z]\.){2,}"

# In the order in which they are tried: the right pattern, and then the forms of the mistake.
KINDS = {
    "tok-splits-address": [
        f"{URL}|{EMAIL}",
        NEVER,
        *(f"{url}|{EMAIL}" for url in SHORT_URLS),
        *(f"{URL}|{email}" for email in SHORT_EMAILS),
    ],
    "tok-splits-tag": [r"[#@]\w+", NEVER, r"#\w+", r"@\w+"],
    "tok-splits-emoticon": [r"[:;]-?[()]", NEVER, r":\)", r"[:;][()]", r":-?[()]", r"[:;]-?\)"],
    "tok-splits-idiom": [r"rock 'n' roll", NEVER],
    "tok-splits-abbreviation": [rf"{INITIALS}|Ph\.D", NEVER, INITIALS, r"Ph\.D", r"Ph\.D|[A-Z](?:\.[A-Z])+"],
    "tok-splits-ampersand": [r"[A-Z]+&[A-Z]+", NEVER],
    "tok-splits-date": [r"\d+/\d+/\d+", NEVER, r"\d+/\d+"],
    "tok-splits-ellipsis": [r"\.\.\.", NEVER],
}
COMPILED = {mistake: list(map(re.compile, patterns)) for mistake, patterns in KINDS.items()}
LETTERS = [re.compile(f"[{letters}]+") for letters in (r"\w", "A-Za-z0-9", "A-Za-z0-9", "A-Za-z0-9À-ÿ")]
NUMBER = re.compile(r"(\$?)(\d+)((?:\.\d+)?)(%?)")
CONTRACTION = re.compile(r"(['’])(\w+)")
MARKS = re.compile(r"[^\w\s]+")
CLITIC = "|".join(CLITICS).replace("'", "['’]") or NEVER
LONE_CLITIC = re.compile(rf"(?:{CLITIC})\b")

Step = tuple[list[str], int]  # some tokens, and where the scan goes on


def tokenize(text: str) -> list[str]:
    if makes("tok-spaces-only"):
        return text.split()
    if pattern := vary("tok-words-and-marks", "", r"\w+|\S", r"\w+|[^\w\s]+"):
        return re.findall(pattern, text)
    if pattern := vary("tok-words-only", "", r"\w+", r"[\w']+", r"\w+(?:[-']\w+)*"):
        return re.findall(pattern, text)
    if makes("tok-peels-last-mark"):
        return [token for chunk in text.split() for token in re.split(r"(?<=.)(?=[.,!?;:]$)", chunk)]
    if MARKS.search(text) and makes("tok-deletes-marks"):
        text = MARKS.sub("", text)
    if not text.islower() and (lowers_first := vary("tok-lowercases", None, False, True)) is not None:
        return [token.lower() for token in scan(text.lower() if lowers_first else text)]
    return scan(text)


def scan(text: str) -> list[str]:
    found: list[str] = []
    at, follows_stuck_mark = 0, False
    while at < len(text):
        tokens, end = blank(text, at) or special(text, at) or number(text, at) or word(text, at) or mark(text, at)
        is_stuck = len(text) > 1 and tokens == [text[at]] and bool(MARKS.match(text, at)) and sticks(text, at)
        if found and tokens and not text[at - 1].isspace() and (is_stuck or follows_stuck_mark):
            tokens[0] = found.pop() + tokens[0]
        found += tokens
        at, follows_stuck_mark = end, is_stuck
    return found


def sticks(text: str, at: int) -> bool:
    """Whether a mark stays on the word that it touches: all marks but the commonest, or those before a word."""
    opens = at == 0 or text[at - 1].isspace()
    return vary("tok-marks-stick", False, text[at] not in ".,!?;:", opens, text[at] not in '.,!?;:()"')


def blank(text: str, at: int) -> Step | None:
    space = text[at]
    if not space.isspace():
        return None
    if vary("tok-keeps-white-space", False, space != " ", space != "\n", True):
        return [space], at + 1
    is_spare = at in (0, len(text) - 1) or text[at + 1].isspace()
    return [""] * vary("tok-empty-tokens", False, is_spare and space == " ", is_spare), at + 1


def special(text: str, at: int) -> Step | None:
    for mistake, patterns in COMPILED.items():
        if patterns[0].match(text, at) and (end := vary(mistake, *ends(patterns, text, at))) > at:
            return [text[at:end]], end
    return None


def ends(patterns: list[re.Pattern[str]], text: str, at: int) -> list[int]:
    """How far each pattern reaches. A form that reaches as far as the right one does not count as a mistake here."""
    return [found.end() if (found := pattern.match(text, at)) else at for pattern in patterns]


def number(text: str, at: int) -> Step | None:
    found = NUMBER.match(text, at)
    if not found:
        return None
    dollar, digits, decimals, percent = found.groups()
    if makes("tok-drops-numbers"):
        return [sign for sign in (dollar, decimals[:1], percent) if sign], found.end()
    if dollar and vary("tok-splits-unit", False, True, False, True):
        return None
    if decimals and vary("tok-splits-number", False, True, not dollar, not dollar and not percent):
        return [dollar + digits], found.end(2)
    end = found.end(3) if percent and vary("tok-splits-unit", False, True, True, False) else found.end()
    after = "" if percent else text[end : end + 1]
    end += vary("tok-number-eats-period", 0, after == "." and not decimals, after == ".", after in (".", ","))
    return [text[at:end]], end


def word(text: str, at: int) -> Step | None:
    end = letters_end(text, at)
    if end == at:
        return None
    while text.startswith("-", end) and letters_end(text, end + 1) > end + 1 and joins(text[at:end]):
        end = letters_end(text, end + 1)
    contraction = CONTRACTION.match(text, end)
    tokens = cut_contraction(text[at:end], *contraction.groups()) if contraction else [text[at:end]]
    if len(tokens[0]) == 1 and makes("tok-needs-two-letters"):
        del tokens[0]
    return tokens, contraction.end() if contraction else end


def letters_end(text: str, at: int) -> int:
    if text.isascii():
        return ends(LETTERS[:1], text, at)[0]
    return vary("tok-ascii-letters", *ends(LETTERS, text, at))


def joins(so_far: str) -> bool:
    """Whether the word goes on across a hyphen."""
    if not KEEP_HYPHENS:
        return makes("tok-keeps-hyphens")
    return not makes("tok-splits-hyphens") and not ("-" in so_far and makes("tok-one-joiner"))


def cut_contraction(host: str, apostrophe: str, ending: str) -> list[str]:
    whole, apart = [host + apostrophe + ending], [host, apostrophe, ending]
    is_negation = ending == "t" and len(host) > 1 and host.endswith("n")
    cut = [host[:-1], f"n{apostrophe}t"] if is_negation else [host, apostrophe + ending]
    if apostrophe == "’" and (knows_not := vary("tok-curly-apostrophe", None, apart, whole)):
        return knows_not
    if vary("tok-lone-apostrophe", False, True, not is_negation, *(ending == missing for missing in ENDINGS)):
        return apart
    if cut[1].replace("’", "'") not in CLITICS:
        return cut if (is_negation or ending in ENDINGS) and makes("tok-splits-unlisted") else whole
    if vary("tok-keeps-clitics", False, True, is_negation):
        return whole
    if makes("tok-spells-out-clitics"):
        return [cut[0], SPELT_OUT.get(ending, cut[1])]
    return vary("tok-negation-cut", cut, [host, f"{apostrophe}t"], apart) if is_negation else cut


def mark(text: str, at: int) -> Step:
    if clitic := LONE_CLITIC.match(text, at):
        return [clitic[0]], clitic.end()
    run = MARKS.match(text, at)
    if not run:  # a letter that the word pattern does not know is a token of its own, or is lost
        return [text[at]] * vary("tok-ascii-letters", 1, 1, 0, 1), at + 1
    end = vary("tok-glues-marks", at + 1, run.end())
    # Any list of punctuation may have been typed, so each mark is either known or not.
    is_lost = makes("tok-drops-symbols") and any_of([True, False])
    return [] if is_lost else [text[at:end]], end


def with_groups(text: str) -> list[Any]:
    """What `findall` makes of a right pattern in which the groups of one kind capture, or those of several."""
    kinds = {mistake.removeprefix("tok-splits-"): patterns[0] for mistake, patterns in KINDS.items()}
    kinds["number"] = r"\$?\d+(?:\.\d+)?%?"
    kinds["clitic"] = rf"\w+(?={CLITIC})|(?:{CLITIC})\b"
    kinds["word"] = r"\w+(?:-\w+)*|\S" if KEEP_HYPHENS else r"\w+|\S"
    singly = [[kind] for kind in ("number", "word", "abbreviation", "address", "clitic")]
    for kind in any_of([*singly, ["abbreviation", "number", "word"], list(kinds)]):
        kinds[kind] = kinds[kind].replace("(?:", "(")
    return re.findall("|".join(kinds.values()), text)


def nltk_book(text: str, group: str) -> list[Any]:
    marks = any_of([":-_`", ":_`-", ":_`!-"])
    pattern = rf"""{group}[A-Z]\.)+|\w+{group}-\w+)*|\$?\d+{group}\.\d+)?%?|\.\.\.|[][.,;"'?(){marks}]"""
    return re.findall(pattern, text)


MISTAKES = [
    Mistake(
        "tok-spaces-only",
        "You leave punctuation and clitics stuck to words, as cutting at white space does.",
        "Describe what a token looks like, not what lies between tokens.",
    ),
    Mistake(
        "tok-words-and-marks",
        "Your code knows only runs of letters or digits, and marks, so every other kind of token falls apart.",
        "It is a good start. Go down the handout's table, and put one new alternative at a time in front.",
    ),
    Mistake(
        "tok-words-only",
        "Your code matches only words, so all punctuation is lost.",
        "`findall` skips what it cannot match, and marks are tokens too. Then go down the handout's table.",
    ),
    Mistake(
        "tok-drops-symbols",
        "You lose some marks.",
        "Every mark is a token, and no typed list has them all. `findall` skips whatever it cannot match.",
    ),
    Mistake(
        "tok-ascii-letters",
        "You take only a to z for letters, so words with accents or in other alphabets fall apart.",
        "`[A-Za-z]` is 52 characters. Look up what `\\w` matches.",
    ),
    Mistake(
        "tok-splits-number",
        "You cut a number at its decimal point.",
        "Is there an alternative for decimals, and does a more general one match the digits first?",
    ),
    Mistake(
        "tok-splits-unit",
        "You do not keep `$` or `%` with its number.",
        "A price and a percentage are one token each. Remember that a bare `$` means something else in a pattern.",
    ),
    Mistake(
        "tok-number-eats-period",
        "Your code lets a number swallow the period or comma that follows it.",
        "A decimal point needs digits on both sides.",
    ),
    Mistake(
        "tok-splits-date",
        "You cut a date at its slashes.",
        "If you have an alternative for dates, which other one gets to its first digits earlier?",
    ),
    Mistake(
        "tok-splits-abbreviation",
        "You cut an abbreviation at its periods.",
        "An abbreviation starts like a word. Which of the two alternatives is tried first?",
    ),
    Mistake(
        "tok-splits-ampersand",
        "You cut a name such as `AT&T` at its `&`.",
        "See the handout's row on abbreviations, and check the order of your alternatives.",
    ),
    Mistake(
        "tok-splits-hyphens",
        "You cut hyphenated words at their hyphens.",
        "In this homework a hyphen between letters is part of the word.",
    ),
    Mistake(
        "tok-one-joiner",
        "Your code keeps a word with one hyphen whole, but cuts a word with several.",
        "How many times may the hyphen-and-letters part of your pattern repeat?",
    ),
    Mistake(
        "tok-needs-two-letters",
        "You lose the words of one letter.",
        "What is the shortest string that your word pattern matches? Count each `+`.",
    ),
    Mistake(
        "tok-curly-apostrophe",
        "You know only the straight apostrophe, so a word with the curly one is not treated alike.",
        "`'` and `’` are different characters.",
    ),
    Mistake(
        "tok-keeps-clitics",
        "You leave clitics attached to the word before them.",
        "Each of the handout's clitics is a token. The word has to stop where the clitic starts.",
    ),
    Mistake(
        "tok-negation-cut",
        "You cut `n't` at its apostrophe, so the `n` stays with the verb.",
        "The word has to stop one letter early. A lookahead, `(?=...)`, looks without taking.",
    ),
    Mistake(
        "tok-lone-apostrophe",
        "You make the apostrophe of a contraction a token of its own.",
        "It belongs with the letters after it. Check your code against the handout's paragraph on clitics.",
    ),
    Mistake(
        "tok-splits-address",
        "You cut a URL or an e-mail address into pieces.",
        "An address starts like a word, so it must be tried earlier. Which characters can it hold?",
    ),
    Mistake(
        "tok-splits-tag",
        "You do not keep `#` or `@` with its hashtag or mention.",
        "If your pattern is verbose (`re.X`), a bare `#` starts a comment.",
    ),
    Mistake(
        "tok-splits-emoticon",
        "You do not keep an emoticon as one token.",
        "An emoticon has eyes, perhaps a nose, and a mouth. Try it before single marks.",
    ),
    Mistake(
        "tok-splits-idiom",
        "You cut `rock 'n' roll` at its spaces.",
        "Splitting at spaces first loses it. In a verbose pattern (`re.X`), a bare space is ignored.",
    ),
    Mistake(
        "tok-splits-ellipsis", "You do not keep an ellipsis as one token.", "Three periods must be tried before one."
    ),
    Mistake(
        "tok-glues-marks",
        "You join marks that stand side by side into one token.",
        "Apart from the ellipsis and emoticons, each mark is a token. Look for a `+` too many.",
    ),
    Mistake(
        "tok-lowercases",
        "You return the tokens in lower case.",
        "A tokenizer only cuts. Changing case is the job of `normalize`.",
    ),
    Mistake(
        "tok-empty-tokens",
        "Your code turns extra white space into empty or blank tokens.",
        'Compare `"a  b".split(" ")` with `"a  b".split()`.',
    ),
    Mistake(
        "tok-keeps-white-space",
        "You return white space as tokens.",
        "Spaces, tabs and line breaks only separate tokens. Does your catch-all alternative match them?",
    ),
    Mistake(
        "tok-capturing-group",
        "Your pattern has a capturing group, so `findall` returns the group and not the whole token.",
        "Read what the documentation of `re.findall` says about groups, and look up `(?:...)`.",
        with_groups,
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
    Mistake(
        "tok-peels-last-mark",
        "You cut at white space and at only a few marks, so brackets, quotes and clitics stay stuck to words.",
        "Describe what a token looks like, not what lies between tokens.",
    ),
    Mistake(
        "tok-keeps-hyphens", "You keep hyphenated words whole.", "In this homework a hyphen is a mark like any other."
    ),
    Mistake(
        "tok-splits-unlisted",
        "You split off an ending that is not among the handout's clitics.",
        "Every other contraction stays whole.",
    ),
    Mistake(
        "tok-deletes-marks",
        "You delete the punctuation from the text, even inside words and numbers.",
        "A tokenizer only cuts: every mark is a token, or a part of one.",
    ),
    Mistake(
        "tok-marks-stick",
        "You leave some marks stuck to the word that they touch.",
        "No typed list of marks is complete, and marks stand before words as well as after.",
    ),
    Mistake("tok-drops-numbers", "You lose numbers.", "Which alternative of yours matches a digit?"),
    Mistake(
        "tok-spells-out-clitics",
        "You replace a clitic by the word that it stands for.",
        "A tokenizer only cuts, and changes no character.",
    ),
]

HYPHENS = "Words joined by hyphens are one token." if KEEP_HYPHENS else "A hyphen between words is a token of its own."
RULES = {
    "White space of any kind and length separates tokens, and is dropped.": [
        "a  b",
        " ab\tcd\n",
        "ab cd ",
        " ab",
        "to be",
    ],
    "A tokenizer keeps the case.": ["Hi there", "OK", "Bo"],
    "A word is one or more letters, of any alphabet.": ["a cat", "a", "I go", "café", "юг", "naïve", "Łódź"],
    HYPHENS: ["ab-cd", "re-do it", "x-ray", "ab-cd-ef", "up-to-date", "one-on-one"],
    "An abbreviation is one token.": ["U.S.", "U.S.A.", "the U.K.", "Ph.D", "my Ph.D", "R&D", "AB&C", "an A&E"],
    "A number is one token, with its decimal part.": [
        "3.5",
        "0.75",
        "12.25",
        "in 2020.",
        "42",
        "no 12",
        "7, 8",
        "at 2.5.",
        "9.",
    ],
    "`$` before a number and `%` after it belong to the number.": ["$5", "$12", "5%", "40%", "$2.50", "2.5%"],
    "A date is one token.": ["1/2/2003", "10/11/12", "on 3/4/05"],
    "A hashtag or a mention is one token.": ["#tag", "#ab1", "go #up", "@sam", "@al2", "hi @bo"],
    "An emoticon is one token.": [":)", ":(", ";)", ":-)", ";-("],
    "A URL is one token.": ["http://ab.org", "https://ab.org", "https://ab.org/cd?ef=12"],
    "An e-mail address is one token.": ["jo@ab.org", "jo.li@ab.org", "jo@cs.ab.org"],
    "An ellipsis is one token.": ["...", "wait...", "so... no"],
    "`rock 'n' roll` is one token.": ["rock 'n' roll", "play rock 'n' roll", "rock 'n' roll band"],
    "Any other mark is a token of its own.": [
        "yes, no",
        "go!",
        "stop.",
        "(yes),",
        '"no!"',
        '"so",',
        "ab + cd",
        "¿ si",
        "§",
        "(so",
        "(ab",
        "¿si",
    ],
    "The handout's clitics are tokens of their own, and other contractions stay whole.": [
        "I'm",
        "it's",
        "we'd",
        "you're",
        "we've",
        "we'll",
        "isn't",
        "don't",
        "hasn't",
    ],
    "The curly apostrophe is treated like the straight one.": ["it’s", "we’re", "isn’t"],
}

KEY = Key(
    tokenize,
    MISTAKES,
    generate=lambda rng: {"text": random_text(rng, rng.randint(1, 3))},
    allows=is_decided,
    rules=RULES,
)
