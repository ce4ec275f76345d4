"""Examples that the seed disguises, weighted by how common they are in real text, and the cases of tokenize.yaml."""

import re

import pytest
from gradescope_utils.autograder_utils.decorators import weight

from assignments.hw1.keys.disguises import filled
from grader.suite import disguised, topics


def with_words(template, rng):
    return {"text": filled(template, rng)}


def texts(topic, *templates):
    return disguised(topic, templates, with_words)


def has_the_words(got, text):
    words = [token for token in got if str(token).isalpha()] if isinstance(got, list | tuple) else None
    return None if words == re.findall("[A-Za-z]+", text) else "Some word is not a token of its own."


COMMON = [
    texts("plain sentences", "The {a} saw the {b}. {C} ran away!", "Who took the {a}, the {b} and the {c}?"),
    texts("short words, and marks on both sides", '{A} and I found a "{b}" (or a {c}) there.'),
]
FREQUENT = [
    disguised(
        "the words, whatever becomes of the marks",
        ['Two {a}s, one "{B}" (and the {c}) too.'],
        with_words,
        verify=has_the_words,
    ),
    texts("words and marks", "bring these: one {a}, two {b}s; then (the {c}) again."),
    texts("clitics", "{A}'s here and I'm late but they've gone", "you'll see what he'd do if they're {B}'s"),
    texts("negation", "{A} doesn't know, and I don't care", "Aren't these the {a}s that haven't?"),
]
OCCASIONAL = [
    texts("names and capitals", "{A} met {B} in {X}{Y}{Z} Hall"),
    texts("hyphenated words", "A {a}-{b}, or (say) an X-ray of the {c}-{d}!"),
    texts("ellipses", "Well... a {a} ... or a (small) {b}...", "It rose to {n}... then fell"),
    texts("decimal numbers", "Add 0.{n} (or {m}.625) to a {a}", "It weighs {m}.4. Mine weighs {n}, yours {m}."),
    texts("prices and percentages", "From $8 (or ${n}99.{m}) to {m}% (or {n}.25%)", "Pay ${m}.75, save {n}%."),
    texts("dates", "Born 12/{n}/99 (not 7/4/20{m}) in a {a}", "Due 03/{n}/20{m}."),
    texts(
        "addresses",
        'Read "{A}" at http://www.{a}-{b}.co.uk/{c}/20{n}/story.html or https://{d}.net/find?q={e}',
        "Write to {a}@{b}.com, t.{c}2@ling.uni-{d}.de or (help-{e}@{f}.edu)",
    ),
]
RARE = [
    texts("marks side by side", 'she wrote "{a}", then ({b}), then "{c}!"'),
    texts("words with several hyphens", 'the "{a}-in-law" of one never-to-be-{b}'),
    texts("abbreviations", "The {X}.{Y}. met the ({Y}.{Z}.{X}.) today", "her Ph.D, from {Z}.{X}., however"),
    texts("names with an ampersand", 'Both "{X}&{Y}" and {Y}{Z}&{X}{Z}, they say'),
    texts("curly apostrophes", "We’ve heard “{A}’s” away and you’re not", "the {a}s weren’t told"),
    texts("hashtags and mentions", "#{A}{B} from (@{c}) and @k9{d} at #{e}20{n}", "thanks @{A}, loved #{b}!"),
    texts("emoticons", "{a}, :-) then :( then {b} :-(", ";) the {a} ;-) really :)"),
    texts("letters beyond a to z", "Señor {A} adore «crème» fraîche", "Αθήνα και Київ or Łódź à {a}"),
    texts("symbols", '"{a}" + {b} = {c} * {d} / {e} - up | in ~ on & at', "¿{a}? § {b} © {c} × {d} → {e}"),
    texts("a word with spaces in it", "{A} plays rock 'n' roll, on a rock"),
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
