"""What the segmenter sees in a word, which here is anything between two spaces."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import regex

from reference.tokenizer.patterns import EMOTICON


class Word(NamedTuple):
    """For example, ``("Really?!"`` has the opening ``("``, the core ``Really`` and the ending ``?"``."""

    opening: str
    core: str
    ending: str
    shape: str  # lower, Title, UPPER, or a name from SHAPES
    key: str  # the core in lower case, or the shape if the word is no ordinary one
    role: str  # what a capital on it usually means: starter, common, mixed, name or unknown
    finality: str  # how readily it ends a sentence: never, seldom, often or unknown


OPENERS = "\"'“‘«([{<*_-¿¡"
CLOSERS = "\"'”’»)]}>*_"
STOPS = ".?!…؟।‽"
ENDINGS = CLOSERS + STOPS + ",;:-–—"

SHAPES = re.compile(
    r"""
      (?P<url>    (?:https?:|www\.|mailto:).* )
    | (?P<tag>    [@\#]\w+ )
    | (?P<email>  [^@]+@.+ )
    | (?P<date>   \d\d?/\d\d?/\d\d+ )
    | (?P<time>   \d\d?:\d\d.* )
    | (?P<phone>  [\d()./-]*\d-\d{4} )
    | (?P<year>   (?:19|20)\d\d )
    | (?P<count>  \d\d? )
    | (?P<number> [$£€+~]?\d.* )
    | (?P<file>   .+\.(?i:com|org|net|edu|gov|docx?|xlsx?|pdf|ppt|html?|txt|jpg|gif) )
    """,
    re.VERBOSE,
)
SYMBOL_SHAPES = regex.compile(
    rf"""
      (?P<emoticon> (?:{EMOTICON}|[\p{{Extended_Pictographic}}\p{{Emoji_Modifier}}\p{{RI}}\ufe0f\u200d]++)[.!]*+ )
    | (?P<citation> (?:\[(?:\d[\d,–-]*+|[a-z])\])++ )
    | (?P<ruler>    [-=_*~+\#|<>]{{3,}}+ )
    """,
    regex.VERBOSE,
)
# Notes after a stop: as shown.[1][2] or as shown.3,4
FOOTNOTE = re.compile(
    r"""(?<=[.?!"”)])(?:\[\w[\w,–-]{0,20}\]){1,20}$|(?:(?<=[a-z]{3}\.)|(?<=\)\.))\d{1,3}(?:[,–-]\d{1,3}){0,9}$"""
)
PLAIN_MARKS = str.maketrans("“”«»‘’'[]{}؟।‽–—", '"""""""()()?.?--')
REPEATS = re.compile(r"([?!])[?!.]+|([^.])\2+")


class Lexicon:
    """How a treebank uses each of its words. ``describe`` remembers the words that it met last."""

    def __init__(self, roles: dict[str, str], finalities: dict[str, str]) -> None:
        self.roles = roles
        self.finalities = finalities
        self.describe = lru_cache(maxsize=2**15)(self._describe)

    def _describe(self, text: str) -> Word:
        opening, core, ending, shape = ("", text, "", _case(text)) if text.isalpha() else _take_apart(text)
        key = core.lower().replace("’", "'") if shape in ("lower", "Title", "UPPER") else shape
        return Word(
            opening, core, ending, shape, key, self.roles.get(key, "unknown"), self.finalities.get(key, "unknown")
        )


def _take_apart(text: str) -> tuple[str, str, str, str]:
    if not text[0].isalnum() and (symbol := SYMBOL_SHAPES.fullmatch(text)):
        return "", text, "", str(symbol.lastgroup)
    if text[-1] in "]0123456789":
        text = FOOTNOTE.sub("", text)
    body = text.rstrip(ENDINGS)
    core = body.lstrip(OPENERS)
    if core.isalpha():
        shape = _case(core)
    elif special := SHAPES.fullmatch(core[:200]):
        shape = str(special.lastgroup)
    else:
        shape = _case(core) if any(map(str.isalnum, core)) else "symbol"
    return _plain(body[: len(body) - len(core)]), core, _plain(text[len(body) :]), shape


def _case(core: str) -> str:
    if not core[0].isupper():
        return "lower"
    return "UPPER" if core.isupper() and len(core) > 1 else "Title"


@lru_cache(maxsize=2**8)
def _plain(marks: str) -> str:
    """One spelling for marks that act alike: every quote is ", any run of dots is …, and ?!?! is ?."""
    return re.sub(r"[.…]{2,}", "…", REPEATS.sub(r"\1\2", marks.translate(PLAIN_MARKS)))


def learn_lexicon(sentences: Iterable[str]) -> Lexicon:
    """Count where each word stands and how it is written, and keep the conclusions."""
    describe = Lexicon({}, {}).describe
    seen, first, last, capital, lower = (Counter[str]() for _ in range(5))
    for sentence in sentences:
        words = [word for word in map(describe, sentence.split()) if word.shape != "symbol"]
        seen.update(word.key for word in words)
        first.update(word.key for word in words[:1] if word.shape != "lower")
        last.update(word.key for word in words[-1:])
        capital.update(word.key for word in words[1:] if word.shape == "Title" and not word.opening)
        lower.update(word.key for word in words if word.shape == "lower")
    roles = {key: _role(first[key], capital[key], lower[key]) for key in seen if lower[key] or seen[key] > 1}
    return Lexicon(roles, {key: _finality(last[key], count) for key, count in seen.items() if count >= 8})


def _role(first: int, capital: int, lower: int) -> str:
    if first >= 3 and first >= 3 * capital and lower >= capital:
        return "starter"
    if lower > 4 * capital:
        return "common"
    return "mixed" if 4 * lower > capital else "name"


def _finality(last: int, seen: int) -> str:
    rate = (last + 0.3) / (seen + 3)
    return "never" if rate < 0.012 else "seldom" if rate < 0.08 else "often"
