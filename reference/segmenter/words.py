"""What the segmenter sees in a word, which here is anything between two spaces."""

import re
from dataclasses import dataclass
from functools import lru_cache

import regex

from reference.tokenizer.patterns import EMOTICON


@dataclass(slots=True)
class Word:
    """For example, ``(“Why?!”`` has the opening ``("``, the core ``Why``, the ending ``?"`` and the stop ``?``."""

    opening: str
    core: str
    ending: str
    stop: str  # one of . ? ! … or empty
    shape: str  # lower, Title, UPPER, symbol, or a group's name in SHAPES or SYMBOL_SHAPES
    key: str  # the core in lower case, or the shape if the word is not of an ordinary one
    role: str  # what a capital on it usually means: starter, common, mixed, name or unknown
    finality: str  # how readily it ends a sentence: never, seldom, often or unknown
    kind: str  # a coarse class for the classifier: one of KINDS, else name, else the role or the shape

    @property
    def is_capitalized(self) -> bool:
        return self.shape in CAPITALIZED

    @property
    def is_lower_case(self) -> bool:
        """Not iPhone, p53 or 你好, which may start a sentence as they are."""
        return self.shape == "lower" and self.core.islower() and not self.core[-1].isdigit()

    @property
    def is_first_person(self) -> bool:
        """The capital of "I" says nothing about where it stands."""
        return self.key in ("i", "i'm", "i've", "i'll", "i'd")


EDGE = Word("", "", "", "", "edge", "edge", "unknown", "unknown", "edge")
"""Stands for the words beyond either end of a paragraph."""

ORDINARY = ("lower", "Title", "UPPER")
CAPITALIZED = ("Title", "UPPER")

OPENERS = "\"'`“‘«„([{<*_-—¿¡"
ENDINGS = "\"'”’»)]}>*_.?!…؟।‽,;:-–—"

SHAPES = re.compile(
    r"""
      (?P<url>    (?:https?:|www\.|mailto:).* )
    | (?P<tag>    [@\#][^\W\d]\w* )
    | (?P<email>  [^@]+@.+ )
    | (?P<date>   \d\d?/\d\d?/\d\d+ )
    | (?P<time>   \d\d?:\d\d.* )
    | (?P<phone>  [\d()./-]*(?<!\d)\d{3}-\d{4} )
    | (?P<year>   (?:19|20)\d\d )
    | (?P<count>  \d\d? )
    | (?P<number> [$£€+~§]?\d.* )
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
# What hides a stop: a note, as in shown.[1][2] and shown.3,4 and shown.², or emoji, as in done!🎉
AFTER_STOP = regex.compile(
    r"""(?r)
    (?: (?<=[.?!]["”)]?) (?: (?:\[\w[\w,–-]{0,20}\]){1,20} | [\p{No}\p{So}\p{Emoji_Modifier}\ufe0f\u200d]{1,20} )
      | (?<=(?:\p{Ll}{3}|[)%])\.["”]?) \d{1,3}(?:[,–-]\d{1,3}){0,9} )
    """,
    regex.VERBOSE,
)
PLAIN_MARKS = str.maketrans("“”«»„‘’'`[]{}؟।‽–—", '"""""""""()()?.?--')
REPEATS = re.compile(r"([?!])[?!.]+|([^.])\2+")


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def take_apart(text: str) -> tuple[str, str, str, str, str]:
    """A word's opening, core, ending, stop and shape."""
    if text.isalpha():
        return "", text, "", "", _case(text)
    if text[-1] in ".," and (core := text[:-1]).isalpha():  # only for speed
        return "", core, text[-1], "." if text[-1] == "." else "", _case(core)
    if not text[0].isalnum() and (symbol := SYMBOL_SHAPES.fullmatch(text)):
        return "", text, "", "." if text[-1] in ".!" else "", str(symbol.lastgroup)
    if text[-1] not in ".," and (note := AFTER_STOP.match(text)):
        text = text[: note.start()]
    body = text.rstrip(ENDINGS)
    core = body.lstrip(OPENERS)
    ending, stop = _plain(text[len(body) :])
    return _plain(body[: len(body) - len(core)])[0], core, ending, stop, _shape(core)


def _shape(core: str) -> str:
    if core.isalpha():
        return _case(core)
    if special := SHAPES.fullmatch(core[:200]):
        return str(special.lastgroup)
    return _case(core) if any(map(str.isalnum, core)) else "symbol"


def _case(core: str) -> str:
    if not core[0].isupper():
        return "lower"
    return "UPPER" if core.isupper() and len(core) > 1 and core[1] not in "'’" else "Title"


@lru_cache(maxsize=2**8)
def _plain(marks: str) -> tuple[str, str]:
    """One spelling for marks that act alike (any quote is ", a run of dots is …, ?!?! is ?), and the stop in them."""
    plain = re.sub(r"[.…]{2,}", "…", REPEATS.sub(r"\1\2", marks.translate(PLAIN_MARKS)))
    last = plain.rstrip('")>*_-')[-1:]
    return plain, last if last in ".?!…" else ""
