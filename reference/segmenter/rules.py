"""The gaps that need no statistics. Each rule answers True (break), False (go on) or None (ask the classifier).

The classifier learned from web text, where sentences often lack a stop. These rules keep it away from edited prose.
"""

from reference.abbreviations import TITLES
from reference.segmenter.gaps import SHORT, Gap
from reference.segmenter.periods import after_period
from reference.segmenter.words import word_set

SPEECH_VERBS = word_set("""
    said says asked asks cried shouted exclaimed replied answered whispered yelled called demanded muttered inquired
    screamed added snapped wondered repeated roared murmured gasped hissed echoed insisted retorted thought
""")
CRIES = word_set("o oh ah alas lo ha")
NAMES_WITH_A_MARK = word_set("yahoo jeopardy wham")
LAYOUT = word_set("url email date phone file ruler emoticon")  # shapes that tend to have a line to themselves


def by_rule(gap: Gap) -> bool | None:
    match gap.left.stop:
        case "":
            return _without_stop(gap)
        case ".":
            return after_period(gap)
        case "…":
            return _after_ellipsis(gap)
    return _after_question_or_exclamation(gap)


def _after_question_or_exclamation(gap: Gap) -> bool | None:
    left, right = gap.left, gap.right
    if left.key in NAMES_WITH_A_MARK and left.ending == "!":
        return right.kind == "Title-starter"
    if left.ending[-1] in '")' and not right.opening and (right.is_lower_case or _is_attribution(gap)):
        return False
    if right.is_lower_case:
        return False if gap.style == "verse" or left.key in CRIES else None
    return True if right.is_capitalized or (right.core and gap.style in ("edited", "tweet")) else None


def _is_attribution(gap: Gap) -> bool:
    """Do the next words only say who spoke, as in: "Why?" Mr. Brown asked."""
    right, after = gap.right, gap.after
    if right.role == "starter" and not right.is_first_person and right.core not in TITLES:
        return False
    return after.key in SPEECH_VERBS or (after.shape == "Title" and gap.later.key in SPEECH_VERBS)


def _after_ellipsis(gap: Gap) -> bool | None:
    right = gap.right
    if right.shape in ("url", "tag") or (gap.length == 1 and not gap.left.core):
        return False
    if gap.length > 1 and right.kind == "Title-starter" and not right.is_first_person:
        return True
    return False if gap.style in ("edited", "verse", "tweet") and not right.is_capitalized else None


def _without_stop(gap: Gap) -> bool | None:
    left, right = gap.left, gap.right
    if left.ending == '-"':  # speech that breaks off
        return right.shape == "Title" and (bool(right.opening) or not _is_attribution(gap))
    if left.core == "needed" and gap.before.core.endswith("citation"):  # Wikipedia's note hides the stop
        return right.is_capitalized
    if left.shape == "emoticon" and gap.length > 2 and right.kind in ("Title-starter", "Title-common"):
        return True
    match gap.style:
        case "verse":
            return False
        case "tweet":
            return None if left.shape == "emoticon" and right.shape == "Title" else False
        case "unfinished" if gap.remaining <= 2 * SHORT:  # perhaps a signature
            return None
        case "edited" | "title" | "unfinished":
            return None if _may_be_lost_line_break(gap) else False
    return None


def _may_be_lost_line_break(gap: Gap) -> bool:
    """In text that is otherwise well punctuated, only an address, a greeting or a heading can lack its stop."""
    left, right = gap.left, gap.right
    fresh_start = right.kind in ("Title-starter", "bye", "hello", "field")
    if right.shape in LAYOUT:
        return left.shape in LAYOUT or left.ending in (":", ")")
    if left.shape in LAYOUT:
        return fresh_start or (right.is_capitalized and left.shape in ("url", "ruler", "emoticon"))
    if left.ending == ":" and right.core == "1" and right.ending == ".":
        return gap.after.is_capitalized  # a numbered list of whole sentences
    if not right.is_capitalized or right.opening:
        return False
    if right.ending == ":" and not left.ending and left.shape not in ("lower", "Title"):
        return True  # the next field of a form: 18:32 PDT | Expires:
    if gap.length > SHORT:
        # The capital may belong to a name: Zheng He, or the film The Road.
        in_a_name = (left.shape == "Title" and left.kind == "name" and not left.ending) or gap.after.is_capitalized
        is_a_label = right.core in ("A", "You", "Your") and not left.ending  # class A, or a party to a contract
        return fresh_start and not in_a_name and not is_a_label and left.ending not in (":", ",", ";", "-")
    if left.ending == ":":
        return gap.start == 0 and left.kind == "name"
    if left.ending == "-" and gap.first.shape == "UPPER":
        return False  # a dateline: LONDON — The talks began
    if left.ending == "," and gap.style == "edited":
        signs_off = left.kind == "bye" and left.key not in ("thanks", "love", "best")  # not "Thanks, John, for that."
        return fresh_start or signs_off or gap.first.kind == "hello"
    return fresh_start or bool(left.ending) or gap.first.kind in ("bye", "hello")
