"""The texts on which the handout decides every token: a test for them, and a source of them."""

import re
from random import Random

from reference.tokenizer import tokenize as textbook_tokenize

WORD = r"[A-Za-zÀ-ÖØ-öø-ɏΑ-ΡΣ-ώЀ-џ]+"
NUMBER = r"\d+(?:\.\d+)?"
DATE = r"\d\d?/\d\d?/(?:\d\d){1,2}"
EMAIL = r"[a-z][a-z0-9]*(?:[.-][a-z0-9]+)*@(?:[a-z]+(?:-[a-z]+)?\.)+[a-z]{2,3}"
NEGATED = "do|does|did|is|are|was|were|has|have|had|would|could|should"
CLOSING = r"""(?:[,;:!?]|\.\.\.|[)"”],?|[!?,]["”])"""

# What may stand between two stretches of white space.
DECIDED_CHUNK = re.compile(
    rf"""
      [("“¿«]? (?: {WORD}(?:-{WORD})* | [A-Za-z]+['’](?:s|m|d|re|ve|ll) | (?i:{NEGATED})n['’]t ) (?:{CLOSING}|»)?
    | (?: [a-z]{{3,}} | \$?{NUMBER} | {NUMBER}% | {DATE} ) (?:[.,!?]|\.\.\.)?
    | (?: (?:[A-Z]\.){{2,}} | Ph\.D | [A-Z]+&[A-Z]+ | [\#@][A-Za-z][A-Za-z0-9]+ ) [,!?]?
    | [("] (?: \${NUMBER} | \d\d+(?:\.\d+)?%? | (?:[A-Z]\.){{2,}} | [A-Z]+&[A-Z]+ | [\#@][a-z]{{2,}} | {EMAIL} ) [)"] ,?
    | (?: \${NUMBER} | \d\d+\.\d+%? | {DATE} ) \)
    | {EMAIL} ,?
    | https?://(?:[a-z]+(?:-[a-z]+)?\.)+[a-z]{{2,3}} (?:/[A-Za-z0-9]+(?:[-.][a-z0-9]+)?)* (?:(?<=\w)\?[a-z]+=\w+)?
    | [:;]-?[()] | \.\.\. | [-.,;:!?+=*/&|~¿§©×→]
    """,
    re.VERBOSE | re.ASCII,
)
FUSED = re.compile(r"(?i)\b(?:cannot|gonna|wanna|gotta)\b")  # treebanks cut these in two


def is_decided(text: str) -> bool:
    chunks = re.findall(r"[^ \t\r\n]+", re.sub(r"(?<!\S)rock 'n' roll\b", "music", text))
    if FUSED.search(text) or not all(map(DECIDED_CHUNK.fullmatch, chunks)):
        return False
    # The reference knows which words, such as etc., may own their period.
    return not any(re.fullmatch(r"[a-z]+\.", token) for token in textbook_tokenize(text))


WORDS = """a I we the old map river lamp green owls swim under bright Monday Kenji tiny kettle naïve jalapeño Zürich
    λόγος книга""".split()  # noqa: SIM905
NOUNS = ["garden", "window", "pencil", "harbour", "violin", "lantern", "meadow", "ticket"]


def random_chunk(rng: Random) -> str:
    noun, other = rng.sample(NOUNS, 2)
    capitals = rng.sample("BCDFGHKLMNRSTUW", rng.randint(2, 4))
    number = str(rng.randint(1, 999)) + rng.choice(["", f".{rng.randint(1, 99)}"])
    return rng.choice(
        [
            rng.choice(WORDS),
            noun + rng.choice([".", ",", "!", "?", ";", "..."]),
            rng.choice(["({})", '"{}"', "({}),"]).format(noun),
            "-".join(rng.sample(NOUNS, rng.randint(2, 3))),
            rng.choice(["she's", "I'm", "they'd", "you're", "we've", "he'll", "wasn't", "couldn't"]),
            ".".join(capitals) + ".",
            f"{capitals[0]}&{capitals[1]}",
            rng.choice(["{}", "${}", "{}%"]).format(number),
            f"{rng.randint(1, 28):02}/{rng.randint(1, 12):02}/{rng.randint(10, 99)}",
            rng.choice("#@") + noun,
            rng.choice([":)", ":(", ";)", ":-)"]),
            rng.choice([f"https://{noun}.org/{other}", f"{noun}@{other}.com"]),
        ]
    )


def random_text(rng: Random, chunks: int) -> str:
    return " ".join(random_chunk(rng) for _ in range(chunks))
