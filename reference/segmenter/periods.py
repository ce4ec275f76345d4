"""Rules for the period, which ends abbreviations and list labels as well as sentences."""

import re

from reference.abbreviations import CONNECTIVES, DOUBTFUL, NUMBERING, TITLES, TRAILING
from reference.segmenter.gaps import SHORT, Gap
from reference.segmenter.words import Word, word_set

SURE_STARTERS = word_set("The It It's This That They We She There But I'm")  # nobody is called Dr. The
PREPOSITIONS = word_set("at by in on from around about before after until since for")
FUNCTION_WORDS = PREPOSITIONS | word_set("""
    a an the this that these those some any all both each every many most much more few several other others another
    such no none neither either one two three i you he she it we they there here my your his her its our their
    everyone everything nobody nothing someone something what when where which who why how whether
    and but or so yet if unless because although though while as once with without to of under over during despite
    among according however then thus therefore also now today later still instead meanwhile moreover furthermore even
    only just not perhaps maybe yes well please let thanks see is are was were do does did don didn can could would
    should have has had mr mrs ms dr
""")
NAME_SUFFIXES = word_set("Inc Corp Co Cos Ltd Bros Jr Sr Esq Dept Univ Assn Pty")
TIME_ZONES = word_set("eastern central mountain pacific greenwich")
ERAS_AND_DEGREES = word_set("B.C A.D B.C.E C.E C F K")
# The letter after these is no initial.
LETTERED = word_set("""
    vitamin hepatitis plan type group class grade site phase stage war option appendix annex exhibit schedule table
    figure part section title model row column point series factor protein
""")

DOTTED = re.compile(r"(?:[^\W\d]{1,2}\.-?)+[^\W\d]{1,2}|[BM]\.(?:Eng|Phil)")
LIST_LABEL = re.compile(r"\d{1,3}(?:\.\d{1,2})*|[IVX]{1,5}|[ivx]{1,5}|[A-Za-z]")
NUMERAL = re.compile(r"[§#]?\d.*|(?!I$)[IVXL]+|[ivxl]+|[A-Z]-?\d+\w?")
GLUED_ON = re.compile(r"""(?<!\.)-|[—–("“]""")  # ex-Gov. and said—Mr., but not J.-P.


def after_period(gap: Gap) -> bool | None:
    left, right = gap.left, gap.right
    if left.ending == "." and _is_list_label(gap):
        return False
    if left.ending.startswith(".") and (verdict := _after_abbreviation(gap)) is not None:
        return verdict
    if right.is_capitalized:
        return True
    if right.is_lower_case:
        doubtful = left.ending != "." or left.role == "unknown"  # a quotation, or an abbreviation that no list has
        return False if doubtful and gap.style == "edited" and not right.opening else None
    return True if right.shape != "symbol" and gap.style in ("edited", "tweet", "verse") else None


def _is_list_label(gap: Gap) -> bool:
    starts_item = gap.length == 1 or (gap.before.ending in (":", ";") and gap.left.core[:1].isdigit())
    return starts_item and bool(LIST_LABEL.fullmatch(gap.left.core))


def _after_abbreviation(gap: Gap) -> bool | None:
    """None means that the left word is no abbreviation here."""
    word, right = gap.left.core, gap.right
    if not word.isalpha():
        word = GLUED_ON.split(word)[-1]
    if word in CONNECTIVES or (word in NUMBERING and NUMERAL.fullmatch(right.core)):
        return False
    if right.shape == "Title" and _is_word_in_capitals(gap, word):
        return None
    if word in TITLES:
        return right.core in SURE_STARTERS
    if word in TRAILING or (len(word) == 1 and word.isupper()) or ("." in word and DOTTED.fullmatch(word)):
        return _abbreviation_ends_sentence(gap, word)
    if word in DOUBTFUL and (not right.is_capitalized or right.core in TRAILING):
        return False
    return False if _is_citation(gap) else None


def _is_word_in_capitals(gap: Gap, word: str) -> bool:
    """MS and PA, vitamin C and 300 B.C. introduce no name, though they look as if they might."""
    if len(word) > 1 and word.isalpha():
        return word.isupper()
    if gap.length <= 2 or gap.before.ending:
        return False
    if gap.before.shape in ("count", "number"):
        return word in ERAS_AND_DEGREES and gap.right.ending != "."
    return len(word) == 1 and gap.before.key in LETTERED


def _abbreviation_ends_sentence(gap: Gap, word: str) -> bool:
    """The period may do both jobs. The next word must show that it does, and more plainly where a name could follow."""
    left, right, after = gap.left, gap.right, gap.after
    if not right.is_capitalized or (right.ending == "." and (len(right.core) == 1 or right.core == "No")):
        return False
    if '"' in left.ending or word == "etc":
        return True
    if right.shape != "Title" or gap.length == 1:
        return False
    if right.opening.startswith("("):
        return _opens_sentences(right) or right.ending == ".)"  # (Applause.)
    if gap.length <= SHORT and gap.first.key in PREPOSITIONS:
        return right.core in SURE_STARTERS  # At 5 a.m. I left
    if _opens_sentences(right) or '"' in right.opening:
        return True
    if word.isupper() or word in ("St", "Bros"):
        return False  # U.S. Army, J. Smith, St. Louis
    if word in ("a.m", "p.m"):
        return not (right.kind in ("day", "month") or right.key in TIME_ZONES or "time" in (after.key, gap.later.key))
    if word.islower() and word != "al":
        return right.role != "name" or after.shape == "lower"  # a unit
    if gap.before.ending == "," and word not in NAME_SUFFIXES:
        return right.core not in TRAILING  # a state, which in mid-sentence would take a second comma
    return right.role in ("common", "unknown") and not right.ending and after.shape == "lower"


def _opens_sentences(word: Word) -> bool:
    """Stricter than the lexicon's "starter", which would break U.S. Food and Drug Administration."""
    is_adverb = word.role in ("starter", "common") and word.ending == "," and word.key.endswith("ly")
    return word.key.partition("'")[0] in FUNCTION_WORDS or is_adverb


def _is_citation(gap: Gap) -> bool:
    """Abbreviations that no list has give each other away: Am. J. Clin. Nutr. 52 and Cal. Gov. Code."""
    before, left, right = gap.before, gap.left, gap.right
    if not _looks_clipped(left) or right.role == "starter" or right.is_first_person or right.core in TITLES:
        return False
    if gap.length > 1 and _looks_clipped(before) and before.core not in TITLES and len(before.core) > 1:
        return True
    more_follow = _looks_clipped(right) and (len(right.core) > 1 or _looks_clipped(gap.after))
    number_follows = right.core[:1].isdigit() and len(left.core) <= 4
    return left.role in ("unknown", "common") and (more_follow or number_follows)


def _looks_clipped(word: Word) -> bool:
    return word.shape == "Title" and word.ending == "." and len(word.core) <= 7 and word.core[-1] not in "aeiouy"
