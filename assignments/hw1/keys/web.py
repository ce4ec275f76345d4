"""The key to `page_vocabulary`. Each mistake changes one step on the way from markup to sorted types."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from html import unescape
from itertools import islice, permutations
from pathlib import Path
from random import Random
from typing import Any

from grader.suite.key import Key, Mistake, any_of
from reference.normalize import is_word

COMMENT, SCRIPT, STYLE, TAG = r"<!--.*?-->", r"<script\b.*?</script>", r"<style\b.*?</style>", r"<[^>]*>"
TITLE = r"<title>.*?</title>"


@dataclass(frozen=True)
class Reader:
    """Right as it stands, on the pages that the handout decides. Each field is a step that can go wrong."""

    before: Callable[[str], str] = str
    markup: tuple[str, ...] = (COMMENT, SCRIPT, STYLE, TAG)
    flags: int = re.DOTALL | re.IGNORECASE
    decode: Callable[[str], str] = unescape
    token: str = r"\w+|\S"
    keep: Callable[[str], object] = is_word
    change: Callable[[str], str] = str.lower
    collect: Callable[[list[str]], Iterable[str]] = lambda tokens: sorted(set(tokens))

    def __call__(self, html: str) -> Any:
        return self.collect(
            [self.change(token) for token in re.findall(self.token, self.text(html)) if self.keep(token)]
        )

    def text(self, html: str) -> str:
        return self.decode(re.sub("|".join(self.markup) or "$", " ", self.before(html), flags=self.flags))


def page_vocabulary(html: str) -> list[str]:
    return list(Reader()(html))


def one_of(*ways: Reader) -> Callable[[str], Any]:
    return lambda html: any_of(ways)(html)


def clean_html(html: str) -> list[str]:
    raise any_of([NotImplementedError("To remove HTML markup, use BeautifulSoup"), AttributeError("clean_html")])


def paragraphs(html: str) -> str:
    return " ".join(re.findall(r"(?is)<p\b.*?</p>", html))


MISTAKES = [
    Mistake(
        "web-clean-html",
        "Your code stops with the error that `nltk.clean_html` gives: NLTK no longer has that function.",
        "Old tutorials and the first edition of the NLTK book still show it. The handout names two replacements.",
        clean_html,
    ),
    Mistake(
        "web-keeps-tags",
        "You count the names of tags and attributes as words.",
        "Strip the markup before you tokenize.",
        Reader(markup=()),
    ),
    Mistake(
        "web-keeps-scripts",
        "You count the contents of `<script>` or `<style>` as words.",
        "Removing the tags leaves what stood between them, and a reader of the page never sees that.",
        one_of(
            *(
                Reader(markup=markup)
                for markup in [(TAG,), (COMMENT, TAG), (COMMENT, SCRIPT, TAG), (COMMENT, STYLE, TAG)]
            )
        ),
    ),
    Mistake(
        "web-keeps-comments",
        "You count the words inside comments.",
        "A comment runs from `<!--` to `-->`, and may have tags in it.",
        one_of(Reader(markup=(SCRIPT, STYLE, TAG)), Reader(markup=("<!--|-->", SCRIPT, STYLE, TAG))),
    ),
    Mistake(
        "web-greedy-pattern",
        "You remove the text between two tags, scripts or comments along with them.",
        "`.*` runs to the last match that it can find. How do you make it stop at the first?",
        one_of(
            Reader(markup=(COMMENT, SCRIPT, STYLE, "<.*>")),
            Reader(markup=(COMMENT, SCRIPT, STYLE, r"<[^\n]*>")),
            Reader(markup=(COMMENT, SCRIPT.replace("?", ""), STYLE.replace("?", ""), TAG)),
            Reader(markup=(COMMENT.replace("?", ""), SCRIPT, STYLE, TAG)),
        ),
    ),
    Mistake(
        "web-one-line-only",
        "You do not remove markup that runs over several lines.",
        "What does `.` not match? Note too that the fourth argument of `re.sub` is a count, not the flags.",
        one_of(
            *(
                Reader(markup=(COMMENT, SCRIPT, STYLE, tag), flags=flags)
                for tag in [TAG, "<.*?>"]
                for flags in [re.IGNORECASE, 0]
            ),
            Reader(markup=(COMMENT, SCRIPT, STYLE, r"<[^>\n]*>")),
        ),
    ),
    Mistake(
        "web-lower-case-tags",
        "You do not recognise `<SCRIPT>` and `<STYLE>` in capitals.",
        "HTML does not care about the case of a tag's name.",
        Reader(flags=re.DOTALL),
    ),
    Mistake(
        "web-keeps-entities",
        "You do not decode entities such as `&amp;` into their characters.",
        "There are hundreds of them. The standard library knows them all.",
        one_of(
            Reader(decode=str),
            Reader(decode=lambda text: re.sub(r"&#?\w+;", " ", text)),
            Reader(decode=lambda text: re.sub("&(amp|lt|gt|quot|nbsp);", lambda found: unescape(found[0]), text)),
        ),
    ),
    Mistake(
        "web-decodes-first",
        "You decode entities before you strip the tags, so text such as `&lt;this&gt;` is taken for a tag.",
        "The order of the two steps matters.",
        one_of(
            Reader(before=unescape, decode=str),
            Reader(before=unescape, decode=str, markup=(COMMENT, SCRIPT, STYLE, r"<(?!\s)[^>]*>")),  # as a parser does
        ),
    ),
    Mistake(
        "web-paragraphs-only",
        "You read only the text inside `<p>`.",
        "Headings, lists and tables hold text too.",
        Reader(before=paragraphs),
    ),
    Mistake(
        "web-not-tokenized",
        "You cut the text only at white space, so punctuation stays stuck to words.",
        "You have a tokenizer: use it here.",
        Reader(token=r"\S+"),
    ),
    Mistake(
        "web-not-normalized",
        "You do not normalize the tokens: capitals or punctuation remain.",
        "`Tea` and `tea` are one type, and `!` is none.",
        one_of(Reader(keep=bool, change=str), Reader(change=str), Reader(keep=bool)),
    ),
    Mistake(
        "web-drops-numbers",
        "You leave numbers out of the vocabulary.",
        "Normalizing keeps any token that has a letter or a digit.",
        Reader(keep=str.isalpha),
    ),
    Mistake(
        "web-normalizes-last",
        "You collect or sort the types before you lower-case them.",
        "`Tea` and `tea` differ until they are normalized. Check the order of your steps.",
        one_of(
            Reader(change=str, collect=lambda tokens: [token.lower() for token in sorted(set(tokens))]),
            Reader(change=str, collect=lambda tokens: sorted(token.lower() for token in set(tokens))),
        ),
    ),
    Mistake(
        "web-tokens-not-types",
        "You list a word twice if it occurs twice.",
        "A vocabulary lists types, not tokens.",
        one_of(Reader(collect=sorted), Reader(collect=list)),
    ),
    Mistake(
        "web-unsorted",
        "Your types are not in a sorted list.",
        "A set has no order, and the order of appearance is not the one asked for.",
        one_of(
            Reader(collect=lambda tokens: list(dict.fromkeys(tokens))),
            Reader(collect=set),
            Reader(collect=lambda tokens: any_of(list(map(list, islice(permutations(sorted(set(tokens))), 24))))),
        ),
    ),
]

# Well-formed pages without a title, whose elements never touch a word outside them.
ATTRIBUTES = r'(?:\s+[a-z-]+="[^"<>]*")*'
LEAF = re.compile(
    rf"<!--[^-]+-->|<(script|style){ATTRIBUTES}>(?:(?!</?s|<!).)*</\1>|<(?:br|hr|img){ATTRIBUTES}>|<!DOCTYPE html>",
    re.DOTALL | re.IGNORECASE,
)
ELEMENT = re.compile(
    rf"<(html|head|body|div|p|h\d|ul|li|table|tr|td|a|b|i|em){ATTRIBUTES}>([^<>]*)</\1>", re.IGNORECASE
)
PLAIN_CHUNK = re.compile(r"""\0*(?:(?:[A-Za-z]+|[0-9]+)\0*[,!?]?|[-&<>".,!?]|<!--|-->)?\0*""")


def is_decided(html: str) -> bool:
    text, count = LEAF.sub("\0", html), 1
    while count:
        text, count = ELEMENT.subn("\0\\2\0", text)
    if re.search(r"[<>]|&(?!#?\w+;)", text):
        return False
    return all(map(PLAIN_CHUNK.fullmatch, unescape(text).split()))


def pages(files: Callable[[str], list[Path]]) -> list[dict[str, Any]]:
    """Whole pages, each with the plain words that its vocabulary must have and the text that all must come from."""
    found = []
    for path in files("web"):
        if path.suffix == ".html":
            html = re.sub(r'(?<==)"[^"<]*"', lambda value: value[0].replace(">", "&gt;"), path.read_text("utf-8"))
            gold = path.with_suffix(".words").read_text("utf-8").split()
            body = Reader(markup=(TITLE, *Reader().markup)).text(html).lower().split()
            plain = [word for word in gold if word.isascii() and len(word) > 1 and word in body]
            found.append({"html": html, "plain": plain, "text": Reader().text(html).lower()})
    return found


WORDS = ["Rain", "rain", "wind", "Snow", "fog", "ice", "42"]
TEMPLATES = ["<p>{}</p>", "<h1>{}</h1>", '<a href="x">{}</a>', "<!-- {} -->", "<script>{}</script>", "{} &amp;", "{}"]


def random_page(rng: Random, pieces: int) -> dict[str, str]:
    return {"html": " ".join(rng.choice(TEMPLATES).format(rng.choice(WORDS)) for _ in range(pieces))}


PROBES = [
    "<p>hi</p>",
    "<h1>hi</h1>",
    "<p>hi, you!</p>",
    "<p>Hi hi</p>",
    "<p>hi hi</p>",
    "<p>we go on</p>",
    "<p>We go !</p>",
    "<p>42</p>",
    "<p>hi</p> <script>go</script>",
    "<style>go</style> <p>hi</p>",
    "<p>hi</p> <SCRIPT>go</SCRIPT>",
    "<p>hi</p> <script>\ngo\n</script>",
    '<p\nid="x">hi</p>',
    "<script>go</script> <p>hi</p> <script>go</script>",
    "<!-- go --> <p>hi</p> <!-- go -->",
    "<p>hi</p> <!-- <b>go</b> -->",
    "<p>hi &amp; bye</p>",
    "<p>&#104;at</p>",
    "<p>&lt; hi &gt; &lt;</p>",
    "<p>&lt;!-- hi --&gt;</p>",
]

KEY = Key(
    page_vocabulary,
    MISTAKES,
    generate=lambda rng: random_page(rng, rng.randint(1, 3)),
    probes=[{"html": html} for html in PROBES],
    allows=is_decided,
)
