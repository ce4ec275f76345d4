"""Answers that use the allowed libraries, and settle what the handout leaves open in other ways than the model."""

import nltk
import regex
from bs4 import BeautifulSoup

CLITICS = ["n't", "'s", "'m", "'d", "'re", "'ve", "'ll"]  # option: clitics
KEEP_HYPHENS = True  # option: keep_hyphens
CLITIC = "(?:" + ("|".join(CLITICS).replace("'", "['’]") or "(?!)") + r")\b"
JOINER = "[-&'’]" if KEEP_HYPHENS else "[&'’]"

PATTERN = r"""(?xi)
      (?:https?://|www\.)[^\s<>"]*[^\s<>".,;:!?)]
    | [a-z0-9._%+-]+@[a-z0-9.-]+\.[a-z]{2,}
    | rock\s'n'\sroll
    | (?:mr|mrs|dr|prof|inc|etc)\. | ph\.d\.? | (?:[a-z]\.){2,}
    | [<>]?[:;=8][-o*']?[)(\]\[dp](?!\w)
    | [@\#]\w+
    | \d{1,4}[/-]\d{1,2}[/-]\d{2,4}
    | [$€£]?\d+(?:[.,:]\d+)*(?:%|\w*)
    | CLITIC
    | \w(?:(?!CLITIC)(?:\w|JOINER(?=\w)))*
    | \.{2,} | [?!]+ | -+
    | [^\w\s]
""".replace("CLITIC", CLITIC).replace("JOINER", JOINER)


def tokenize(text):
    return tuple(nltk.regexp_tokenize(text, PATTERN))


def normalize(tokens):
    return (token.casefold() for token in tokens if regex.search(r"\w", token))


def page_vocabulary(html):
    soup = BeautifulSoup(html, "html.parser")
    for element in soup(["script", "style", "title"]):
        element.decompose()
    return sorted(set(normalize(tokenize(soup.get_text()))))
