import random
from dataclasses import fields, replace

import pytest

from reference.metrics import without_space
from reference.tokenizer import TEXTBOOK, TREEBANK, Choices, Token, tokenize, tokenize_with_offsets


def check(marked, choices):
    """A bar marks a cut where the text has no space."""
    assert tokenize(marked.replace("|", ""), choices) == marked.replace("|", " ").split()


@pytest.mark.parametrize(
    "marked",
    [
        "Computational Linguistics is fun|!",
        "That U.S.A. poster-print costs $12.40|...",
        "Ph.D AT&T $45.55 82% 01/02/06 #nlproc @username :) iont",
        "we|'re did|n't I|’m should|n't|'ve ca|n't DO|N'T O'Reilly|'s dogs|'",
        "See (|https://example.com/a_(b)?c=1&d=2|)|, www.example.org|. Or jo.li+x@mail.example.co.uk|!",
        "Dr. Li|, of Acme Inc.|, met J. Smith in room No. 5|. I said no|.",
        ".02% 4.3 1,000,000 10:30 €5 3.5-inch mother-in-law|'s U.S.-based 1|,|2",
        "“|Yes|,|” she said|—|twice|?|!",
        "café cafe\u0301 naïve Привет हिन्दी 你好|，|world",
        "👨‍👩‍👧|👍🏽|🇭🇰|🇬🇧|❤️ ok|😂 <3 ;-)",
        "She finna go|, y'all|, they ai|n't talkin' 'bout 'em in the '90s",
        "a '|cabin|' in '|Berlin|'",
    ],
)
def test_textbook(marked):
    check(marked, TEXTBOOK)


@pytest.mark.parametrize(
    "marked",
    [
        "That U.S.A. poster|-|print costs $|12.40|...",
        "e-mail non-stop COVID-19 uh-huh well|-|known 1990|-|95 555-123-4567",
        "82|% 10|km 5|pm 1990s 21st US$|5 20|°C",
        "I can|not|, I|'m|a say I do|nt wan|na|; its fine",
        "What|?!! Wait|--|no and|/|or w/o report.pdf",
        "apples|, etc. and pears|, etc|.",
        "rock 'n' roll",
    ],
)
def test_treebank(marked):
    check(marked, TREEBANK)


def test_the_textbook_has_one_token_with_spaces():
    assert tokenize("I love rock 'n' roll.") == ["I", "love", "rock 'n' roll", "."]


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({}, "We 're well-fed , @Al 's cat !"),
        ({"lowercase": True}, "we 're well-fed , @al 's cat !"),
        ({"split_clitics": False}, "We're well-fed , @Al's cat !"),
        ({"split_hyphens": True}, "We 're well - fed , @Al 's cat !"),
        ({"keep_punctuation": False}, "We 're well-fed @Al 's cat"),
        ({"split_hyphens": True, "keep_punctuation": False}, "We 're well fed @Al 's cat"),
    ],
)
def test_each_choice(change, expected):
    assert tokenize("We're well-fed, @Al's cat!", replace(TEXTBOOK, **change)) == expected.split()


def test_offsets_point_into_the_original_text():
    tokens = tokenize_with_offsets(" İt isn't, OK", Choices(lowercase=True, keep_punctuation=False))
    assert tokens == [Token("İt".lower(), 1, 3), Token("is", 4, 6), Token("n't", 6, 9), Token("ok", 11, 13)]


PIECES = [
    *"aAIn1 0.,'’-:;@#$%&/()?!_\n\x1c\xa0\u200d\u0301\ufeff👍🏽🇭好",
    "n't",
    "'s",
    "Dr",
    "http://",
    ".com",
    "gonna",
]


@pytest.mark.parametrize("seed", range(12))
def test_no_character_is_lost_under_any_choices(seed):
    rng = random.Random(seed)
    choices = Choices(**{field.name: rng.random() < 0.5 for field in fields(Choices)})
    choices = replace(choices, lowercase=False, keep_punctuation=True)
    for _ in range(400):
        text = "".join(rng.choices(PIECES, k=rng.randrange(16)))
        tokens = tokenize(text, choices)
        assert all(token and token == token.strip() for token in tokens)
        assert without_space("".join(tokens)) == without_space(text)
        assert [text[start:end] for _, start, end in tokenize_with_offsets(text, choices)] == tokens


@pytest.mark.parametrize("choices", [TEXTBOOK, TREEBANK])
@pytest.mark.parametrize("unit", ["1", ".", "(", "a", "a.", "1,", "a-", "a'", "a@", "🇭"])
def test_long_runs_come_through_whole(unit, choices):
    text = unit * 30_000
    assert "".join(tokenize(text, choices)) == text
