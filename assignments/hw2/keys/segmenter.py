"""The six rules of the handout that are tested one by one. Running text is scored by F1 instead."""

import re
from random import Random

from grader.suite import Arguments, Endless, Key, Mistake, any_of, makes, vary

from .sentence_gold import gold

__all__ = ["SPLIT_SENTENCES", "gold"]

TITLES = ("Mr.", "Mrs.", "Ms.", "Dr.", "Prof.")
FORGOTTEN_TITLES = ["Prof.", "Ms. Prof.", "Mrs. Prof.", "Mrs. Ms. Prof.", "Ms.", "Mrs.", "Dr. Prof.", "Ms. Dr. Prof."]
OTHER_ABBREVIATION = re.compile(r"(?:St|Sgt|Capt|Gen|Sen|Fig|Jan|Feb|Oct|Nov|Dec)\.")
MARK = re.compile("""[.?!](["”’)]?)""")


def split_sentences(text: str) -> list[str]:
    sentences, start = [], 0
    for mark in MARK.finditer(text):
        if ends_sentence(text, mark):
            end = vary("sent-quote-moves-on", mark.end(), mark.start() + 1)
            sentences.append(text[start:end].strip())
            start = end
    if tail := text[start:].strip():
        sentences += ended(tail)
    elif sentences:
        sentences = vary("sent-loses-last", sentences, sentences[:-1])
    sentences = vary("sent-drops-short", sentences, *([s for s in sentences if s.count(" ") >= n] for n in (1, 2)))
    return [piece for sentence in sentences for piece in returned(sentence, sentence is sentences[-1])]


def ends_sentence(text: str, mark: re.Match[str]) -> bool:
    sign, closer, after = mark[0][0], mark[1], text[mark.end() :]
    following = after.lstrip()
    if closer and following and makes("sent-closing-quote"):
        return False
    if not following:
        return not closer or not makes("sent-closing-quote")
    if not after[0].isspace():
        return vary("sent-every-mark", False, True, not after[0].isdigit(), after[0] not in ".?!")
    word = text[: mark.start() + 1].split()[-1].lstrip('"(')
    if vary("sent-periods-only", False, sign != ".", sign == "!", sign == "?"):
        return False
    if after[0] != " " and makes("sent-space-only"):
        return False
    if after[1].isspace() and vary("sent-one-space", False, True, sign == "."):
        return False
    if following[0] == '"' and vary("sent-opening-quote", False, True, sign == "."):
        return False
    if following[0].islower() and closer:
        return makes("sent-cuts-quotation")
    if following[0].islower() and sign == ".":
        return makes("sent-cuts-after-inc")
    return sign != "." or not is_abbreviation(word)


def is_abbreviation(word: str) -> bool:
    if word in TITLES:
        is_forgotten = vary("sent-title-missing", False, *(word in titles.split() for titles in FORGOTTEN_TITLES))
        return not is_forgotten and not makes("sent-no-abbreviations")
    if re.fullmatch(r"[A-Z]\.", word):
        return not makes("sent-no-initials")
    if word[-2:-1].isdigit():
        return makes("sent-number-never-ends")
    is_taken_for_one = vary("sent-abbreviation-suffix", False, word.endswith("ms."), word.endswith(("ms.", "st.")))
    return is_taken_for_one or bool(OTHER_ABBREVIATION.fullmatch(word))


def ended(tail: str) -> list[str]:
    """What follows the last break."""
    if tail.endswith('"') and len(tail) > 1 or tail[-1] in ".?!":
        return [tail]
    if makes("sent-needs-final-mark"):
        raise any_of([Exception("no mark is left"), Endless()])
    return vary("sent-loses-tail", vary("sent-adds-period", [tail], [tail + "."]), [])


def returned(sentence: str, is_last: bool) -> list[str]:
    sentence = vary(
        "sent-changes-text",
        sentence,
        " ".join(sentence.split()),
        sentence.lower(),
        sentence.replace('"', ""),
        sentence.replace("\n", ""),
    )
    bare, without_period = sentence.rstrip(".?!"), sentence.rstrip(".")
    eaten = [bare, without_period, sentence if is_last else bare, sentence if is_last else without_period]
    sentence = vary("sent-eats-terminator", sentence, *eaten)
    return vary("sent-marks-apart", [sentence], [bare, sentence[len(bare) :]] if bare != sentence else [sentence])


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
    verb += rng.choice(["", " today", " first today again"])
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


MISTAKES = [
    Mistake(
        "sent-never-cuts",
        "You never cut at a final mark, so a whole line comes back as one sentence.",
        "Start by finding the places where a sentence might end. Does your code find any?",
        lambda text: any_of([[text], text.splitlines()]),
    ),
    Mistake(
        "sent-eats-terminator",
        "Your sentences lose the mark that ends them.",
        "Splitting on a pattern throws away whatever the pattern matched. Can you match the gap alone?",
    ),
    Mistake(
        "sent-changes-text",
        "You change the text inside a sentence: its spacing, its case or its quotes.",
        "Find positions in the original text and slice it. Rebuilding it from words loses things.",
    ),
    Mistake(
        "sent-loses-tail",
        "You lose the text after the last final mark.",
        "When your loop ends, is there anything that you have read and not yet returned?",
    ),
    Mistake(
        "sent-adds-period",
        "You add a period to a sentence that had none.",
        "A segmenter only cuts. Are you putting back a mark that splitting took away?",
    ),
    Mistake(
        "sent-every-mark",
        "You cut at a mark even when no white space follows it.",
        "Look at the character after the mark. What tells a decimal point, or the ? of ?!, from an end?",
    ),
    Mistake(
        "sent-periods-only",
        "You miss the break after a question mark, or after an exclamation mark.",
        "The handout names three final marks. Try each.",
    ),
    Mistake(
        "sent-space-only",
        "You do not take a line break after a mark as a gap between sentences.",
        "The space is only one kind of white space.",
    ),
    Mistake(
        "sent-one-space",
        "You miss a break when more than one space follows the mark.",
        "How far ahead do you look for the start of the next sentence?",
    ),
    Mistake(
        "sent-number-never-ends",
        "You never end a sentence after a number.",
        "A decimal point has a digit after it. Which side of the period do you check?",
    ),
    Mistake(
        "sent-no-abbreviations",
        "You cut after titles such as `Dr.`",
        "The period looks the same in both cases. What about the word before it?",
    ),
    Mistake(
        "sent-title-missing",
        "You know some of the handout's titles, but cut after others.",
        "Try all five of rule 5. They are not all the same length.",
    ),
    Mistake(
        "sent-no-initials",
        "You cut after the initials of a name.",
        "No list can hold every name, but initials have a shape.",
    ),
    Mistake(
        "sent-cuts-after-inc",
        "You cut after Inc. although the sentence goes on.",
        "Some abbreviations can end a sentence, and the next word shows whether this one did.",
    ),
    Mistake(
        "sent-abbreviation-suffix",
        "You take the end of an ordinary word for an abbreviation, and so miss a break.",
        "Do you ask whether the text ends with an abbreviation, or whether its last word is one?",
    ),
    Mistake(
        "sent-closing-quote",
        "You miss a break when a closing quote follows the final mark.",
        "What may stand between the mark and the white space?",
    ),
    Mistake(
        "sent-quote-moves-on",
        "You cut before a closing quote, so it lands in the next sentence.",
        "You have found the right sentence end. Where exactly is its last character?",
    ),
    Mistake(
        "sent-opening-quote",
        "You miss a break when the next sentence begins with a quote.",
        "A sentence's first character is not always its first letter.",
    ),
    Mistake(
        "sent-cuts-quotation",
        "You cut after a quotation although the sentence around it goes on.",
        "The mark belongs to the quoted words. What does the next word tell you?",
    ),
    Mistake(
        "sent-loses-last",
        "You lose the paragraph's last sentence, even when it has a final mark.",
        "No white space follows the last mark. What is still unreturned when your loop ends?",
    ),
    Mistake(
        "sent-needs-final-mark",
        "You crash, or never finish, when the text does not end with a final mark.",
        "What does your search for the next mark do when there is none?",
    ),
    Mistake(
        "sent-marks-apart",
        "You return the final marks as items of their own.",
        "A group in the pattern of `re.split` is returned too, but not joined to anything.",
    ),
    Mistake("sent-drops-short", "You drop short sentences.", "`Run!` is a sentence, and a segmenter only cuts."),
]

RULES = {
    "Only cut: never drop, add or change a character.": [
        *["They came.", "Run!", "She left today.", "They  came.", "She  left today.", '"They  came."', '"She left."'],
    ],
    "A sentence ends with `.`, `?` or `!` where white space and a new sentence follow.": [
        *(f"They came{gap}She left." for gap in [". ", "? ", "! "]),
        *["Why? She won.", "Run! They sang.", "Why? Run! Wait.", "She sang today. They won again."],
    ],
    "Several spaces or a line break are white space too.": [
        *["They came.\nShe left.", "She won.\nThey paid.", "Why?\nShe won.", "They came.  She left."],
        *["She won.  They paid.", "Why?  She won."],
    ],
    "A run of marks, such as `?!`, stays together.": ["They came?! She left.", "She won?! They paid.", "Why?!"],
    "Whatever follows the last mark is a sentence, even with no mark of its own.": [
        *["They came. She left", "She won. They paid", "They came today"],
    ],
    "A period inside a number ends nothing, but one after a number can end a sentence.": [
        *["She paid 3.5 today.", "They rose 1.25 today.", "She paid 35. They left.", "They won 12. She left."],
    ],
    "There is no break after a title.": [f"{title} {name} left." for title in TITLES for name in ["Chan", "Rossi"]],
    "There is no break after the initials of a name.": ["J. Chan left.", "K. Novak won.", "J. K. Rossi left."],
    "There is no break after `Inc.` when the sentence goes on in lower case.": ["Chan Inc. fell.", "Novak Inc. rose."],
    "An abbreviation is a whole word: `arms.` is not `Ms.`": [
        *["She won gems. They left.", "She won arms. They left.", "She came first. They left."],
    ],
    "A closing quote stays with the sentence that it closes.": [
        *['"Wait." She left.', '"They came." She left.', '"Run!" They left.', '"Why?" They left.'],
    ],
    "A sentence may begin with an opening quote.": ['She left. "Wait."', 'They won. "Why?"', 'Why? "She left."'],
    "There is no break after a quotation when the sentence goes on in lower case.": [
        *['"Why?" she said.', '"Run!" she said.', '"They won!" she said.'],
    ],
}

SPLIT_SENTENCES = Key(
    split_sentences,
    MISTAKES,
    generate=_generate,
    allows=lambda text: bool(_DECIDED.fullmatch(text)),
    strip=True,
    rules=RULES,
)
