"""Examples that the seed disguises, weighted by how common they are in real text, and the cases of web.yaml."""

import pytest
from gradescope_utils.autograder_utils.decorators import weight

from assignments.hw1.keys.disguises import filled
from assignments.hw1.keys.web import page_vocabulary
from grader.suite import disguised, prepared, same, topics

PAGES = prepared("pages")


def markup(topic, *templates):
    """Plain words with white space around them, so that a slip in `tokenize` is not charged again."""
    return disguised(topic, templates, with_words, verify=but_for_blanks)


def with_words(template, rng):
    return {"html": filled(template, rng)}


def but_for_blanks(got, html):
    """An empty string would turn up in every answer. It is charged in the cases of web.yaml."""
    words = [word for word in got if word != ""] if isinstance(got, list | tuple) else got
    return None if same(words, page_vocabulary(html)) else "These are not the page's types in sorted order."


def with_a_last_line(page, rng):
    return {"html": page["html"] + filled("\n<p> {a} {b} {c} </p>", rng)}


def has_the_plain_words(got, html):
    """Whatever a tokenizer makes of the rest."""
    page = next(page for page in PAGES if html.startswith(page["html"]))
    last_line = html.removeprefix(page["html"])
    if not isinstance(got, list | tuple) or not all(isinstance(word, str) for word in got):
        return "The answer should be a list of strings."
    if not same(got, sorted(set(got))):
        return "The types are not sorted, or not distinct."
    if not {*page["plain"], *last_line.split()[1:-1]} <= set(got):
        return "A word of the page is missing."
    if not all(word in page["text"] or word in last_line.split()[1:-1] for word in got):
        return "Something is not from the page's text."
    return None


COMMON = [
    markup("tags", "<div><h2>zinc {a}</h2> <ul><li>{b} ash</li>\n<li><em>{c}</em> {e}</li></ul></div> <br> {d}"),
    markup("capitals", "<h3>Zebra meets {A}</h3> - {a} meets Ant and {B} !"),
    markup("text with no markup", "Zinc {a} and {b} and {A}"),
]
FREQUENT = [
    markup("attributes", '<div><a href="/{a}/north" title="{b} door">Zoo</a> <img alt="{c}"> {d} art</div>'),
    markup("scripts", '<script>var {a} = 1;</script> <h2>with {b}</h2> <script type="module">{c}()</script>'),
    disguised("whole pages", PAGES, with_a_last_line, verify=has_the_plain_words),
    markup("a sorted list of types", "<h1>Yak {a}</h1> <p>and {b} and {c} or asp</p>"),
]
OCCASIONAL = [
    markup(
        "markup over several lines",
        '<p\n  class="{a} banner"\n  lang="en">{b}</p>',
        "<p>{a}</p>\n<script>\nif ({b} < high && high > {c}) {{\n  hide();\n}}\n</script>",
    ),
    markup("styles", "<style>\n{a} {{ margin: auto }}\n</style>\n<p>{b}</p>\n<style>nav > {c} {{}}</style>"),
    markup("numbers and short words", "<h2>{b} {n} or a {a} 1{m}</h2>"),
    markup("entities", "<p>{a} &amp; {b}&nbsp;{c} &quot; {d} &quot;</p>", "<p>&#109;{a} and l&#x69;{b} &excl;</p>"),
]
RARE = [
    markup(
        "comments", "<!-- {a} --> <p>{b}</p> <!-- drop <b>{c}</b> later -->", "<p>{a}</p> <!--\n{b}\n<p>{c}</p>\n-->"
    ),
]


@weight(8)
@pytest.mark.parametrize("topic", COMMON)
def test_common(student, topic):
    topic.check(student)


@weight(4)
@pytest.mark.parametrize("topic", FREQUENT)
def test_frequent(student, topic):
    topic.check(student)


@weight(2)
@pytest.mark.parametrize("topic", OCCASIONAL)
def test_occasional(student, topic):
    topic.check(student)


@pytest.mark.parametrize("topic", [*RARE, *topics()])
def test_topic(student, topic):
    topic.check(student)


@weight(8)
def test_punctuation(student):
    """punctuation next to words"""
    text = "apples, pears, plums! which first?"
    vocabulary = [word for word in student.page_vocabulary(f"<p>{text}</p>") if word != ""]
    # A tokenizer that cuts only at spaces has been charged in its own part.
    if not (same(vocabulary, sorted(text.split())) and same(student.tokenize(text), text.split())):
        assert same(vocabulary, ["apples", "first", "pears", "plums", "which"])
