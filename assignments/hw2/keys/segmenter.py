"""The six rules of the handout that are tested one by one. Running text is scored by F1 instead."""

import re
from collections.abc import Callable
from random import Random

from grader.suite.key import Arguments, Key, any_of

from .catalogue import RIGHT, catalogue
from .sentence_gold import gold

__all__ = ["SPLIT_SENTENCES", "gold"]

TITLES = ("Mr.", "Mrs.", "Ms.", "Dr.", "Prof.")


def split_sentences(text: str) -> list[str]:
    return _split(RIGHT, text)


def _split(slip: str, text: str) -> list[str]:
    if slip == "sent-never-cuts":
        return [text]
    if slip in _ONE_LINERS and any_of([False, True]):
        return any_of(_ONE_LINERS[slip])(text)
    if slip == "sent-changes-text":
        text = any_of([" ".join(text.split()), text.lower(), text.replace('"', "")])
    never_ends, may_go_on = _never_ends(slip), _may_go_on(slip)
    sentences, start = [], 0
    for found in _candidates(slip).finditer(text):
        word, rest = text[: found.end()].split()[-1].lstrip('"('), text[found.end() :].lstrip()
        if rest and not never_ends.fullmatch(word) and not (rest[0].islower() and may_go_on.fullmatch(word)):
            sentences.append(text[start : found.end()].strip())
            start = found.end()
    tail = text[start:].strip()
    if slip == "sent-eats-terminator":
        eaten = any_of([".?!", "."])
        tail = any_of([tail, tail.rstrip(eaten)])
        sentences = [sentence.rstrip(eaten) for sentence in sentences]
    if not tail.endswith((".", "?", "!", '"')):
        tail = {"sent-loses-tail": "", "sent-adds-period": tail and tail + "."}.get(slip, tail)
    return [*sentences, tail] if tail else sentences


# First attempts make several mistakes at once. Each is named after the one to mend first.
_ONE_LINERS: dict[str, list[Callable[[str], list[str]]]] = {
    "sent-eats-terminator": [re.compile(gap).split for gap in [r"[.?!]+\s+", "[.?!] ", "[.?!]", r"\. ", r"\."]],
    "sent-every-mark": [
        *(re.compile(piece).findall for piece in ["[^.?!]*[.?!]|[^.?!]+", "[^.?!]+[.?!]*", "[^.?!]+[.?!]"]),
        lambda text: [piece + "." for piece in text.split(".") if piece.strip()],
    ],
    "sent-loses-tail": [re.compile(r"(?s).+?[.?!](?=\s|$)").findall],
}


def _candidates(slip: str) -> re.Pattern[str]:
    """The places where a sentence might end."""
    closer = """["”’)]?"""
    if slip == "sent-every-mark":
        return re.compile(any_of(["[.?!]", "[.?!]+", r"(?:[?!]|\.(?!\d))"]) + closer)
    if slip == "sent-periods-only":
        return re.compile(any_of([r"\.", "[.?]", "[.!]"]) + rf"{closer}(?=\s)")
    patterns = {
        "sent-space-only": f"[.?!]{closer}(?= )",
        "sent-one-space": rf"[.?!]{closer}(?=\s\S)",
        "sent-closing-quote": r"[.?!](?=\s)",
        "sent-quote-moves-on": rf"[.?!](?={closer}\s)",
        "sent-opening-quote": rf"[.?!]{closer}(?=\s+\w)",
        "sent-number-never-ends": rf"(?<!\d)[.?!]{closer}(?=\s)",
    }
    return re.compile(patterns.get(slip, rf"[.?!]{closer}(?=\s)"))


def _never_ends(slip: str) -> re.Pattern[str]:
    """The words after which there is no break, whatever follows."""
    titles, others = list(TITLES), [r"[A-Z]\.", r"(?:St|Sgt|Capt|Gen|Sen|Fig|Jan|Feb|Oct|Nov|Dec)\."]
    if slip == "sent-no-abbreviations":
        titles, others = [], any_of([[], others[:1]])
    if slip == "sent-no-initials":
        others = others[1:]
    if slip == "sent-title-missing":
        missing = any_of([("Mrs.",), ("Ms.",), ("Prof.",), ("Mrs.", "Prof."), ("Ms.", "Prof.")])
        titles = [title for title in titles if title not in missing]
    if slip == "sent-abbreviation-suffix":
        others.append(any_of([r".*ms\.", r".*(?:ms|st)\."]))
    return re.compile("|".join([*map(re.escape, titles), *others]))


def _may_go_on(slip: str) -> re.Pattern[str]:
    """The words after which there is no break if lower case follows."""
    if slip == "sent-cuts-after-inc" or (slip == "sent-no-abbreviations" and any_of([True, False])):
        return re.compile(r'.*"')
    return re.compile(r".*\." if slip == "sent-cuts-quotation" else r'.*[."”’)]')


# The rules decide only texts of these shapes. Any other word might be an abbreviation to a careful student.
_NAME = "(?:Chan|Rossi|Okoye|Novak)"
_WORD = "(?:came|left|won|sang|paid|rose|fell|today|again|arms|gems|first|last)"
_NUMBER = r"(?:\d\d|\d\.\d\d?|\.\d\d%)"
_SUBJECT = (
    rf"(?:They|She|Run|Wait|Why|(?:(?:Mr|Mrs|Ms|Dr|Prof)\. |(?:[J-M]\. ){{1,2}})?{_NAME}|{_NAME} Inc\.(?= [a-z]))"
)
_CLAUSE = rf"{_SUBJECT}(?: {{1,2}}{_WORD}(?: {_NUMBER})?)*"
_SENTENCE = rf'(?:{_CLAUSE}(?:[.?!]|\?!)|"{_CLAUSE}[.?!]"|"{_CLAUSE}[?!]" she said\.)'
_DECIDED = re.compile(rf"(?:{_SENTENCE}(?: +|\n))*(?:{_SENTENCE}|{_CLAUSE})")


def _generate(rng: Random) -> Arguments:
    """One hard case at a time, so that a second mistake does not hide the first."""
    name, verb = rng.choice(["Chan", "Rossi", "Okoye", "Novak"]), rng.choice(["came", "left", "won", "sang"])
    shapes = [
        f"{name} {verb}{rng.choice(['.', '?', '!', '?!'])} They paid.",
        f"{rng.choice(TITLES)} {name} {verb}. They paid.",
        f"{rng.choice('JKLM')}. {name} {verb}. They paid.",
        f"{name} paid {rng.randint(1, 9)}.{rng.randint(1, 9)} today. They {verb}.",
        f'"{name} {verb}." They paid.',
        f"{name} {verb}.\nThey paid.",
        f"{name} {verb}. They paid",
    ]
    return {"text": rng.choice(shapes)}


_ADVICE = {
    "sent-never-cuts": (
        "You return the whole paragraph as one sentence.",
        "Start by finding the places where a sentence might end. Does your code find any?",
    ),
    "sent-eats-terminator": (
        "Your sentences lose the mark that ends them.",
        "Splitting on a pattern throws away whatever the pattern matched. Can you match the gap alone?",
    ),
    "sent-changes-text": (
        "You change the text inside a sentence: its spacing, its case or its quotes.",
        "Find positions in the original text and slice it. Rebuilding it from words loses things.",
    ),
    "sent-loses-tail": (
        "You lose the text after the last final mark.",
        "When your loop ends, is there anything that you have read and not yet returned?",
    ),
    "sent-adds-period": (
        "You add a period to a sentence that had none.",
        "A segmenter only cuts. Are you putting back a mark that splitting took away?",
    ),
    "sent-every-mark": (
        "You cut at a mark even when no white space follows it.",
        "Look at the character after the mark. What tells a decimal point, or the ? of ?!, from an end?",
    ),
    "sent-periods-only": (
        "You do not end a sentence at a question mark, or at an exclamation mark.",
        "The handout names three final marks. Try each.",
    ),
    "sent-space-only": (
        "You do not take a line break after a mark as a gap between sentences.",
        "The space is only one kind of white space.",
    ),
    "sent-one-space": (
        "You miss a break when more than one space follows the mark.",
        "How far ahead do you look for the start of the next sentence?",
    ),
    "sent-number-never-ends": (
        "You never end a sentence after a number.",
        "A decimal point has a digit after it. Which side of the period do you check?",
    ),
    "sent-no-abbreviations": (
        "You cut after titles or initials, as if every period before a space ended a sentence.",
        "The period looks the same in both cases. What about the word before it?",
    ),
    "sent-title-missing": (
        "You know some of the handout's titles, but cut after others.",
        "Try all five of rule 5. They are not all the same length.",
    ),
    "sent-no-initials": (
        "You cut after the initials of a name.",
        "No list can hold every name, but initials have a shape.",
    ),
    "sent-cuts-after-inc": (
        "You cut after Inc. although the sentence goes on.",
        "Some abbreviations can end a sentence, and the next word shows whether this one did.",
    ),
    "sent-abbreviation-suffix": (
        "You take the end of an ordinary word for an abbreviation, and so miss a break.",
        "Do you ask whether the text ends with an abbreviation, or whether its last word is one?",
    ),
    "sent-closing-quote": (
        "You miss a break when a closing quote follows the final mark.",
        "What may stand between the mark and the white space?",
    ),
    "sent-quote-moves-on": (
        "You cut before a closing quote, so it lands in the next sentence.",
        "You have found the right sentence end. Where exactly is its last character?",
    ),
    "sent-opening-quote": (
        "You miss a break when the next sentence begins with a quote.",
        "A sentence's first character is not always its first letter.",
    ),
    "sent-cuts-quotation": (
        "You cut after a quotation although the sentence around it goes on.",
        "The mark belongs to the quoted words. What does the next word tell you?",
    ),
}

SPLIT_SENTENCES = Key(
    solve=split_sentences,
    mistakes=catalogue(_split, _ADVICE),
    generate=_generate,
    allows=lambda text: bool(_DECIDED.fullmatch(text)),
    strip=True,
    probes=[
        {"text": text}
        for text in [
            *(f"They came{gap}She left." for gap in [". ", "? ", "! ", "?! ", ".\n", ".  "]),
            *(f"{title} Chan left." for title in [*TITLES, "J.", "J. K."]),
            "They came. She left",
            "They  came.",
            '"They  came."',
            "Why? Run! Wait.",
            "She paid 3.5 today.",
            "She paid 3.5?! They left.",
            "She paid 35. They left.",
            "Mrs. Chan won. Ms. Rossi won. Prof. Novak won.",
            "Chan Inc. fell.",
            "She won gems. They left.",
            "She won arms. They left.",
            "She came first. They left.",
            '"Wait." She left.',
            'She left. "Wait."',
            '"Why?" she said.',
        ]
    ],
)
