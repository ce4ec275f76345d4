"""The key to `page_vocabulary`."""

import re
from collections.abc import Callable
from html import unescape
from itertools import islice, permutations
from pathlib import Path
from random import Random
from typing import Any

from grader.suite import Key, Mistake, any_of, makes, vary
from reference.normalize import is_word

COMMENT, SCRIPT, STYLE, TAG = r"<!--.*?-->", r"<script\b.*?</script>", r"<style\b.*?</style>", r"<(?!\s)[^>]*>"
ENTITY = re.compile(r"&#?\w+;")
BEST_KNOWN_ENTITY = re.compile("&(?:amp|lt|gt|quot|nbsp);")
STOP_WORDS = {"a", "i", "on", "the", "we", "you"}


def page_vocabulary(html: str) -> list[str]:
    """Right on the pages that the handout decides."""
    if makes("web-clean-html"):
        raise NotImplementedError
    if makes("web-paragraphs-only"):
        html = " ".join(re.findall(r"(?is)<p\b.*?</p>", html))
    if "&" in html and makes("web-decodes-first"):
        return types(tokenize(without_markup(decoded(html))))
    return types(tokenize(decoded(without_markup(html))))


def without_markup(html: str) -> str:
    if "<" not in html or makes("web-keeps-tags"):
        return html
    flags = 0 if "\n" in html and makes("web-one-line-only") else re.DOTALL
    if not html.islower() and not makes("web-lower-case-tags"):
        flags |= re.IGNORECASE
    kept: tuple[str, ...] = ()
    if "<s" in html.lower():
        kept = vary("web-keeps-scripts", kept, (SCRIPT, STYLE), (STYLE,), (SCRIPT,))
    if "<!--" in html:
        html = vary("web-keeps-comments", html, html.replace("<!--", "<! "), re.sub("<!--|-->", " ", html))
    for pattern in (COMMENT, SCRIPT, STYLE):
        if pattern not in kept:
            is_greedy = vary("web-greedy-pattern", False, False, False, pattern != COMMENT, pattern == COMMENT)
            html = re.sub(pattern.replace("?", "") if is_greedy else pattern, " ", html, flags=flags)
    tag = vary("web-one-line-only", TAG, "<.*?>", TAG) if "\n" in html else TAG
    return re.sub(vary("web-greedy-pattern", tag, "(?s)<.*>", "<.*>", tag, tag), " ", html)


def decoded(text: str) -> str:
    if "&" not in text:
        return text
    some_decoded = BEST_KNOWN_ENTITY.sub(lambda found: unescape(found[0]), text)
    return vary("web-keeps-entities", unescape(text), text, ENTITY.sub(" ", text), some_decoded)


def tokenize(text: str) -> list[str]:
    tokens = vary("web-not-tokenized", re.findall(r"\w+|\S", text), text.split())
    words = list(filter(is_word, tokens))
    words = vary("web-not-normalized", words, tokens, words, tokens)
    words = vary("web-drops-numbers", words, [word for word in words if not word.isdigit()])
    uncommon = [word for word in words if word.lower() not in STOP_WORDS]
    words = vary("web-drops-short", words, [word for word in words if len(word) > 1], uncommon)
    return vary("web-empty-token", words, [*words, ""] if text != " ".join(text.split()) or not text else words)


def types(tokens: list[str]) -> list[str]:
    lowered = [token.lower() for token in tokens]
    lowered = vary("web-not-normalized", lowered, tokens, tokens, lowered)
    vocabulary = vary("web-tokens-not-types", sorted(set(lowered)), sorted(lowered), lowered)
    lowered_late = [token.lower() for token in sorted(set(tokens))]
    if sorted(set(lowered)) != lowered_late:
        vocabulary = vary("web-normalizes-last", vocabulary, lowered_late, sorted(lowered_late))
    orders: list[Any] = vary("web-unsorted", [vocabulary], any_order(vocabulary), [set(vocabulary)])
    chosen: list[str] = any_of(orders)
    return chosen


def any_order(words: list[str]) -> list[Any]:
    return [list(order) for order in islice(permutations(words[::-1]), 24)]


MISTAKES = [
    Mistake(
        "web-clean-html",
        "Your code stops with the error that `nltk.clean_html` gives: NLTK no longer has that function.",
        "Old tutorials and the first edition of the NLTK book still show it. The handout names two replacements.",
    ),
    Mistake(
        "web-keeps-tags",
        "You count the names of tags and attributes as words.",
        "Strip the markup before you tokenize.",
    ),
    Mistake(
        "web-keeps-scripts",
        "You count the contents of `<script>` or `<style>` as words.",
        "Removing the tags leaves what stood between them, and a reader of the page never sees that.",
    ),
    Mistake(
        "web-keeps-comments",
        "You count words that stand inside comments.",
        "A comment runs from `<!--` to `-->`, and may have tags in it.",
    ),
    Mistake(
        "web-greedy-pattern",
        "You remove the text between two tags, scripts or comments along with them.",
        "`.*` runs to the last match that it can find. How do you make it stop at the first?",
    ),
    Mistake(
        "web-one-line-only",
        "You do not remove markup that runs over several lines.",
        "What does `.` not match? Note too that the fourth argument of `re.sub` is a count, not the flags.",
    ),
    Mistake(
        "web-lower-case-tags",
        "You do not recognise `<SCRIPT>` and `<STYLE>` in capitals.",
        "HTML does not care about the case of a tag's name.",
    ),
    Mistake(
        "web-keeps-entities",
        "You do not decode every entity, such as `&amp;` or `&#104;`, into its character.",
        "There are hundreds of them. The standard library knows them all.",
    ),
    Mistake(
        "web-decodes-first",
        "You decode entities before you strip the tags, so text such as `&lt;this&gt;` is taken for a tag.",
        "The order of the two steps matters.",
    ),
    Mistake("web-paragraphs-only", "You read only the text inside `<p>`.", "Headings, lists and tables hold text too."),
    Mistake(
        "web-not-tokenized",
        "You cut the text only at white space, so punctuation stays stuck to words.",
        "You have a tokenizer: use it here.",
    ),
    Mistake(
        "web-not-normalized",
        "You do not normalize the tokens: capitals or punctuation remain.",
        "`Tea` and `tea` are one type, and `!` is none.",
    ),
    Mistake(
        "web-drops-numbers",
        "You leave numbers out of the vocabulary.",
        "Normalizing keeps any token that has a letter or a digit.",
    ),
    Mistake(
        "web-normalizes-last",
        "You collect or sort the types before you lower-case them.",
        "`Tea` and `tea` differ until they are normalized. Check the order of your steps.",
    ),
    Mistake(
        "web-tokens-not-types", "You list a word twice if it occurs twice.", "A vocabulary lists types, not tokens."
    ),
    Mistake(
        "web-unsorted",
        "Your types are not in a sorted list.",
        "A set has no order, and the order of appearance is not the one asked for.",
    ),
    Mistake(
        "web-empty-token",
        "Your vocabulary has an empty string in it.",
        'Compare `" a ".split(" ")` with `" a ".split()`.',
    ),
    Mistake(
        "web-drops-short",
        "You leave out common or very short words.",
        "Every token with a letter or a digit is part of the vocabulary.",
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
            body = decoded(without_markup(re.sub("(?is)<title>.*?</title>", " ", html))).lower().split()
            plain = [word for word in gold if word.isascii() and len(word) > 1 and word in body]
            found.append({"html": html, "plain": plain, "text": decoded(without_markup(html)).lower()})
    return found


WORDS = ["Rain", "rain", "wind", "Snow", "fog", "ice", "42"]
TEMPLATES = ["<p>{}</p>", "<h1>{}</h1>", '<a href="x">{}</a>', "<!-- {} -->", "<script>{}</script>", "{} &amp;", "{}"]


def random_page(rng: Random, pieces: int) -> dict[str, str]:
    return {"html": " ".join(rng.choice(TEMPLATES).format(rng.choice(WORDS)) for _ in range(pieces))}


RULES = {
    "Tags and their attributes are markup, and all other text counts, wherever it stands.": [
        *["hi", "<p>hi</p>", "<h1>hi</h1>", "<li>go</li>", '<a href="x">hi</a>', "<p>go</p> <p>hi</p>", "<b>go</b> hi"],
        *["<p>a cat</p>", "<p>the end</p>", "<p>x ray</p>", "<p>I ran</p>"],
    ],
    "The result is the types, normalized, in the order of Python's `sorted`.": [
        *["<p>hi hi</p>", "<p>go go up</p>", "<p>up go hi</p>", "<p>sun set in june</p>", "<p>Hi</p>", "<p>Hi hi</p>"],
        *["<p>Up go</p>", "<p>go !</p>", "<p>go , up</p>", "<p>hi, jo!</p>", "<p>go?</p>", "<p>hi!</p>"],
    ],
    "Numbers are tokens too.": ["<p>42</p>", "<p>10 up</p>", "<p>75 go</p>"],
    "The contents of `<script>` and `<style>` are markup.": [
        *["<p>hi</p> <script>go</script>", "<script>up</script>", "<style>go</style> <p>hi</p>", "<style>up</style>"],
        *["<script>go</script> <p>hi</p> <script>go</script>", "<style>go</style> <p>hi</p> <style>go</style>"],
    ],
    "Comments are markup.": [
        *["<!-- go --> <p>hi</p>", "<!-- go --> <p>hi</p> <!-- go -->", "<p>hi</p> <!-- <b>go</b> -->"],
        *["<!-- <p>up</p> -->", "<!-- <br> go --> <p>hi</p>", "<!-- go --> up <!-- go -->"],
    ],
    "Markup may run over several lines.": [
        *['<p\nid="x">hi</p>', '<p\nlang="en">go</p>', "<script>\ngo\n</script>", "<style>\nup\n</style>"],
        *["<!--\n<b>go</b>\n-->", "<p>go</p>\n<p>hi</p>"],
    ],
    "Tags may be in capitals.": ["<P>hi</P>", "<SCRIPT>go</SCRIPT>", "<p>hi</p> <STYLE>go</STYLE>"],
    "Entities stand for characters, and what they spell is text.": [
        *["<p>go &amp; hi</p>", "<p>go&nbsp;up</p>", "<p>&#104;at</p>", "<p>c&#97;t</p>", "<p>go &excl;</p>"],
        *["<p>&lt;!-- hi --&gt;</p>", "<p>go &lt;!-- up --&gt;</p>", "<p>&lt; hi &gt;</p>"],
    ],
}

KEY = Key(
    page_vocabulary,
    MISTAKES,
    generate=lambda rng: random_page(rng, rng.randint(1, 3)),
    rules=RULES,
    allows=is_decided,
)
