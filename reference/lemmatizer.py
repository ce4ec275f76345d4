"""A lemmatizer for English words out of context: irregular forms, suffix rules, and a lexicon to choose among them."""

import re
from collections import defaultdict
from collections.abc import Iterator

from reference.lexicon import ADJECTIVE, NOUN, PARTS_OF_SPEECH, VERB, Entry, Lexicon, wordnet

# Function words, which WordNet leaves out or knows as something else: `was` is not the plural of WA.
_FUNCTION_WORDS = {
    "be": "am are is was were been being 'm 're ai",
    "have": "has had having 've",
    "do": "does did done doing",
    "will": "'ll wo",
    "would": "'d",
    "can": "ca",
    "not": "n't nt",
    "a": "an",
    "I": "me",
    "we": "us",
    "he": "him",
    "they": "them",
    "this": "these",
    "that": "those",
    "other": "others",
    "good": "better best",
    "bad": "worse worst",
}
_FUNCTION_LEMMAS = {form: lemma for lemma, forms in _FUNCTION_WORDS.items() for form in forms.split()}
_UNINFLECTED = re.compile("as|his|its|this|(her|our|your|their)s|(our|your|them)selves|during|towards")
_ACRONYMS = frozenset(("US", "AM", "CA", "AI", "NT"))  # in capitals, these are seldom the function words above

# A reading as lemma + suffix is as likely as the lemma's count times this weight. Tuned on EWT's training split.
_SUFFIXES = (
    ("s", NOUN, 1),
    ("s", VERB, 0.2),
    ("ed", VERB, 1),
    ("ing", VERB, 0.5),
    ("er", ADJECTIVE, 0.5),
    ("est", ADJECTIVE, 0.2),
)
_IRREGULAR_WEIGHT = 0.25
_NAME_WEIGHT = 5  # a capital makes it likelier that the word is a name: James is not a form of jam

_TAKES_ES = ("s", "x", "z", "ch", "sh", "o")
_WOULD_DOUBLE = re.compile("[^aeiou]*[aeiou][^aeiouwxy]")  # hop gives hopping, so hoping is not from hop
_LIKELY_PLURAL = re.compile("[a-z-]{3,}(?<![isu])s")


def lemmatize(word: str, lexicon: Lexicon | None = None) -> str:
    """The likeliest lemma, by default from WordNet. A word that is its own lemma comes back as it is."""
    form = word.lower().replace("’", "'")
    if _UNINFLECTED.fullmatch(form) or word in _ACRONYMS:
        return word
    if form in _FUNCTION_LEMMAS:
        return _FUNCTION_LEMMAS[form]

    lexicon = lexicon or wordnet()
    likelihood: dict[str, float] = defaultdict(float)
    likelihood[form] = sum(lexicon.counts.get((form, part), 0) for part in PARTS_OF_SPEECH)
    likelihood[form] *= _NAME_WEIGHT if word.istitle() else 1
    for (lemma, part), weight in _analyses(form, lexicon):
        likelihood[lemma] += weight * lexicon.counts.get((lemma, part), 0)
    lemma = max(likelihood, key=likelihood.__getitem__)
    if not likelihood[lemma] and _LIKELY_PLURAL.fullmatch(word):
        return next(_bases(word, "s"))
    return word if lemma == form else lemma


def _analyses(form: str, lexicon: Lexicon) -> Iterator[tuple[Entry, float]]:
    """Each entry that the form could be an inflection of, whether or not the lexicon has it."""
    for entry in lexicon.irregular.get(form, ()):
        yield entry, _IRREGULAR_WEIGHT
    if form.endswith("men"):
        yield (form.removesuffix("men") + "man", NOUN), _IRREGULAR_WEIGHT
    for suffix, part, weight in _SUFFIXES:
        if form.endswith(suffix) and len(form) > 3:
            for base in _bases(form, suffix):
                yield (base, part), weight


def _bases(form: str, suffix: str) -> Iterator[str]:
    """The words to which English spelling could have added the suffix to make this form."""
    stem = form.removesuffix(suffix)
    if suffix == "s":
        if stem.endswith("ie"):
            yield stem[:-2] + "y"  # cities
        if stem.endswith("e") and stem[:-1].endswith(_TAKES_ES):
            yield stem[:-1]  # boxes
        if not stem.endswith("s"):
            yield stem  # books
        return
    if stem.endswith("i") and suffix != "ing":
        yield stem[:-1] + "y"  # tried
    if stem[-1:] == stem[-2:-1]:
        yield stem[:-1]  # hopped
    if not _WOULD_DOUBLE.fullmatch(stem):
        yield stem  # walked
    yield stem + "e"  # hoped
