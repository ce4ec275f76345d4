"""What a treebank teaches about each word: whether it starts sentences, and whether it ends them."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from reference.segmenter.words import CAPITALIZED, ORDINARY, Word, take_apart

MIN_SEEN = 8  # with fewer sightings, "never ends a sentence" means nothing

# The formulas of letters and messages, which lose their line breaks when text is joined into paragraphs.
KINDS = {
    "hello": "hi hello hey dear greetings hiya",
    "bye": "thanks thank regards sincerely best cheers yours love cordially respectfully wishes care thx rgds luck",
    "day": "monday tuesday wednesday thursday friday saturday sunday mon tue tues wed thu thur fri",
    "month": "january february march april june july august september october november december "
    "jan feb aug sept oct nov dec",
    "clock": "am pm a.m p.m est edt cst cdt pst pdt gmt",
    "laugh": "lol haha hehe lmao",
    "field": "subject date from to cc time location phone fax tel cell email e-mail re ps p.s note sent",
}
KIND_OF = {word: kind for kind, words in KINDS.items() for word in words.split()}


class Lexicon:
    """Each known word's role and finality. ``describe(text)`` gives a Word, and remembers the latest ones."""

    def __init__(self, roles: dict[str, str], finalities: dict[str, str]) -> None:
        self.roles = roles
        self.finalities = finalities
        self.describe = lru_cache(maxsize=2**15)(self._describe)

    def _describe(self, text: str) -> Word:
        opening, core, ending, stop, shape = take_apart(text)
        key = core.lower().replace("’", "'") if shape in ORDINARY else shape
        role, finality = self.roles.get(key, "unknown"), self.finalities.get(key, "unknown")
        return Word(opening, core, ending, stop, shape, key, role, finality, _kind(key, shape, role, ending))


def _kind(key: str, shape: str, role: str, ending: str) -> str:
    kind = KIND_OF.get(key)
    if kind and (kind != "field" or ending == ":"):
        return kind if shape != "lower" else f"lower-{kind}"
    if shape in CAPITALIZED:
        return "name" if role in ("name", "unknown") else f"{shape}-{role}"
    return shape


def learn_lexicon(sentences: Iterable[str]) -> Lexicon:
    """Count where each word stands and how it is written, and keep only the conclusions."""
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
    finalities = {key: _finality(last[key], seen[key]) for key in seen if seen[key] >= MIN_SEEN}
    return Lexicon(roles, finalities)


def _role(first: int, capital: int, lower: int) -> str:
    """From how often a word opens a sentence, has a capital inside one, and is in lower case."""
    if first >= 3 and lower > capital and (first >= 3 * capital or (first > capital and lower > 20 * capital)):
        return "starter"  # The, However
    if lower > 4 * capital:
        return "common"  # table
    return "mixed" if 4 * lower > capital else "name"  # Street, or London


def _finality(last: int, seen: int) -> str:
    rate = (last + 0.3) / (seen + 3)  # smoothed towards one word in ten
    return "never" if rate < 0.012 else "seldom" if rate < 0.08 else "often"
