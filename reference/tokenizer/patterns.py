"""What each kind of token looks like, and the one regular expression that a set of choices makes of them.

Time is linear because a pattern that can fail after reading far ahead is bounded: ``{1,64}`` where ``+`` would do.
"""

from collections.abc import Iterable
from functools import cache

import regex

from reference import abbreviations
from reference.tokenizer import words
from reference.tokenizer.choices import Choices


def any_of(options: Iterable[str]) -> str:
    """A pattern for any one of the strings, longest first."""
    return "(?:" + "|".join(map(regex.escape, sorted(options, key=lambda option: (-len(option), option)))) + ")"


def any_word(listed: str) -> str:
    """A pattern for any one of the listed words, whole, in either case."""
    return rf"(?i:{any_of(listed.split())})(?!\w)"


APOSTROPHE = "['’´`]"
HYPHEN = "[-‐‑]"

# Most tokens are plain words or plain marks, which no later pattern would cut differently. This is only for speed.
PLAIN = r"[A-Za-z]++(?=,?[ ][^'’‘])|[,.](?=[ ][A-Za-z]|\Z)"

URL = r"""
    (?i:(?:https?|ftp)://|www\.|mailto:)
    (?: [.,;:!?'*]{0,8}+ (?: [\w/#$%&+=@~|-] | \(\w{1,64}\) ) )++  # punctuation only on the inside
"""
EMAIL = r"\w[\w.+%-]{0,63}+@\w[\w-]{0,63}+(?:\.\w[\w-]{0,63}+){0,8}"
HOST_OR_FILE = rf"""
    (?: \w[\w-]{{0,63}}+ \. (?=\w) ){{1,6}} (?: {any_of(words.DOMAINS.split())}(?!\w) | {any_word(words.FILE_TYPES)} )
    (?: /[\w/%#=~-]*+ (?:[.?&][\w/%#=~-]++)*+ )?
"""
NEWSGROUP = r"[a-z]{2,20}+(?:\.[a-z]{2,20}+){2,8}(?!\w)"  # comp.lang.python
# The look ahead spares ordinary words four slow attempts.
ADDRESS = rf"(?=[\w%+-]{{1,64}}+[.:@]\S)(?:{URL}|{EMAIL}|{HOST_OR_FILE}|{NEWSGROUP})"

HASHTAG_OR_MENTION = r"(?<!\w)[\#@](?=[\d_]{0,16}+\p{L})\w++"
EMOTICON = r"""
      >?[:;=]'?-?(?:\)++|\((?!\w)\(*+)
    | (?<!\w)[:;=]-?[DPpOo/|*\]](?![\w/])
    | </?3++(?!\w|[.,]\d) | \^_*+\^(?!\^) | -_++- | (?<!\S)\(:(?!\S)
"""
IDIOM = r"(?i:rock[ ]?['’‘]n['’][ ]?roll)(?!\w)"

# U.S.A., Ph.D and e.g.
DOTTED = r"(?:(?:Ph|Ed|LL|Litt)\.[A-Z]|[BM]\.(?:Sc|Ed|Phil|Eng)|\p{L}(?:\.\p{L}){1,15})(?!\w)"
# Dr., No. 5 and J. Smith, each up to its period.
SHORTENED = rf"""
    (?=\p{{L}}{{1,6}}\.)
    (?: {any_of(abbreviations.TITLES | abbreviations.CONNECTIVES | abbreviations.TRAILING)}
      | {any_of(abbreviations.NUMBERING)} (?=\.\s?\d)
      | {any_of(abbreviations.DOUBTFUL)} (?=\.(?:[,;]|\s[\p{{Ll}}\d]))
      | (?:[^\P{{Lu}}I]|v|(?<=\p{{Lu}}\p{{Ll}}*\s)I) (?=\.(?:[,;]|\s\S))  # an initial
    )
"""
# w/o and w/
SLASHED = rf"(?=\w/)(?:{any_word(words.SLASHED)}|[wW]/)"
# 'n', 'em and '90s, unless the apostrophe opens a quotation that closes at once.
CLIPPED = rf"(?<!\w)['’‘](?:n['’](?!\w)|(?:{any_word(words.CLIPPED)}|\d0s(?!\w)|\d\d(?![\w%]|[.,]\d))(?!['’]))"
# The apostrophe of talkin', unless it closes a quotation.
DROPPED_G = r"(?:['’](?<=\w\w(?:in|IN).)(?!\w)(?<!(?<!\w)['‘]\w[^'’]{0,80}.))?"

MODEL_NAME = r"\p{Lu}{2,6}-\d{1,3}(?!\w|[.,:/]\d)"  # COVID-19

CLITIC = rf"(?i:n{APOSTROPHE}t|{APOSTROPHE}(?:s|m|d|re|ve|ll))(?!\w)"
BEFORE_NOT = rf"(?!(?<=[nN]){APOSTROPHE}[tT](?!\w))"  # makes "didn" give its n back

# Numbers whose hyphens mark no range: 555-123-4567, 94305-2004 and 2006-01-02, but not 900-1200.
PHONE_OR_DATE = r"""
    (?: (?:1-)?\d{3}[-/]\d{3}-\d{4} | \d{3}-(?!\d\d00)\d{4} | \d{5}-\d{4} | \d{4}-\d\d-\d\d | \d\d?-\d\d?-\d{2,4} )
    (?!\w|-\w)
"""
# 1,000.5 and .02 and 10:30 and 01/02/06
NUMBER = r"(?:\d++|(?<![\w.])(?=\.\d))(?:[.:/]\d++|,\d{2,3}+(?!\d))*+"
DECADE = rf"(?:\d\d)?\d0{APOSTROPHE}s(?!\w)"
CURRENCY = r"(?:US|HK|NZ|AU|[ACS])?\p{Sc}"

ELLIPSIS = r"\.{2,}+"
MARKS = r"[.?!…]++|-{2,}+>?|[-=]>|<-++|[-=_*~+]{2,}+|<{2,}+|>{2,}+|\#{2,}+|\${2,}+|''|``|’’|‘’"
# Any other character, with the accents, skin tones and joined pictures that make up one glyph.
MODIFIERS = r"[\p{M}\p{Emoji_Modifier}\U000E0020-\U000E007F]*+"
GLYPH = rf"\p{{Regional_Indicator}}{{2}}|[^\s\x1c-\x1f]{MODIFIERS}(?:\u200d\p{{Extended_Pictographic}}{MODIFIERS})*+"


@cache
def token_pattern(choices: Choices) -> regex.Pattern[str]:
    """At each place the first kind that matches wins, so the special ones come before the general."""
    kinds = [
        PLAIN,
        choices.split_clitics and rf"(?<=[\w.]){CLITIC}|{CLITIC}(?!{APOSTROPHE})",
        ADDRESS,
        HASHTAG_OR_MENTION + _kept_clitics(choices),
        EMOTICON,
        choices.join_idioms and IDIOM,
        SLASHED,
        CLIPPED,
        PHONE_OR_DATE,
        _abbreviation(choices),
        _number(choices),
        _word(choices),
        MARKS if choices.join_marks else ELLIPSIS,
        GLYPH,
    ]
    return regex.compile("|".join(f"(?:{kind})" for kind in kinds if kind), regex.VERBOSE)


def _abbreviation(choices: Choices) -> str:
    period = r"\.(?!\.\.)"
    if choices.split_final_period:
        period += r"""(?!["'”’)\]]{0,4}\s*+\Z)"""
    return rf"(?:{DOTTED}(?:{period})?|{SHORTENED}{period}){_rest_of_compound(choices)}"


def _number(choices: Choices) -> str:
    if choices.split_units:
        return rf"{CURRENCY}(?<=\w.)|°[CF](?!\w)|{DECADE}|{NUMBER}(?:(?=\p{{L}})(?={any_word(words.UNITS)})|\w*+)"
    return rf"(?:{CURRENCY})?{NUMBER}(?:%|\w*+){_rest_of_compound(choices)}"


def _word(choices: Choices) -> str:
    word = _simple_word(choices) + _rest_of_compound(choices) + DROPPED_G
    if choices.keep_prefixes:
        prefix = rf"(?<!\w{HYPHEN}){any_word(words.PREFIXES)}{HYPHEN}"
        return rf"(?=\w{{1,8}}+{HYPHEN})(?:{any_word(words.HYPHENATED)}|{MODEL_NAME}|{prefix}{word})|{word}"
    return word


def _simple_word(choices: Choices) -> str:
    """Letters and digits, and what joins them in O'Neil, AT&T, v2.1 or a word with a soft hyphen."""
    apostrophe = rf"(?!{CLITIC}){APOSTROPHE}" if choices.split_clitics else APOSTROPHE
    letters = rf"\w+{BEFORE_NOT}" if choices.split_clitics else r"\w+"
    return rf"(?>{letters})(?:(?:{apostrophe}|[&\u00ad]|(?<=\d)\.(?=\d)){letters})*+"


def _rest_of_compound(choices: Choices) -> str:
    """What may follow a word's first part: more parts after hyphens, and clitics, unless these are split off."""
    parts = "" if choices.split_hyphens else rf"(?:{HYPHEN}(?:{NUMBER}(?!\w)|{_simple_word(choices)}))*+"
    return parts + _kept_clitics(choices)


def _kept_clitics(choices: Choices) -> str:
    return "" if choices.split_clitics else rf"(?:{CLITIC})*+"
