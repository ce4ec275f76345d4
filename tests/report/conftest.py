"""Results to show, built by hand so that these tests need no judge."""

from dataclasses import replace

import pytest

from grader.result import (
    Diagnosis,
    Failure,
    Kind,
    Measure,
    Note,
    Outcome,
    PartResult,
    Places,
    Plot,
    Result,
    Series,
    Shown,
    Table,
)


class Build:
    SECRET = "zq-hidden-datum"

    @staticmethod
    def shown(items):
        return Shown(repr(items), items)

    def wrong(self, text, expected, got, message="The tokens differ."):
        return Failure(Kind.WRONG, message, f"tokenize({text!r})", self.shown(got), self.shown(expected))

    @staticmethod
    def test(name, failure=None, worth=1.0, **more):
        return Outcome(f"id-{name}", name, 0 if failure else worth, worth, failure=failure, **more)

    @staticmethod
    def part(name, tests, title=None, **more):
        score, most = sum(test.score for test in tests), sum(test.max_score for test in tests)
        return PartResult(name, title or name.capitalize(), round(score, 2), round(most, 2), tests, **more)

    @staticmethod
    def result(*parts, id="ada", **more):
        return Result(id, "hw1", "Homework 1: Words and tokens", parts=list(parts), **more)

    def hidden(self, name, passed=True, worth=1.0, **more):
        secret = self.SECRET
        failure = None if passed else Failure(Kind.WRONG, secret, secret, Shown(secret), Shown(secret), secret)
        extras = {"printed": secret, "exhibits": [Table(secret, [secret], [])], "measures": [Measure("F1", 0.123)]}
        return replace(self.test(name, failure, worth, hidden=True, **extras, **more), id=f"{name}[{secret}]")

    def varied(self, id="ada"):
        """A result with something of everything."""
        start = ["That", "U.S.A.", "poster-print", "costs"]
        prices = self.wrong(
            "That U.S.A. poster-print costs $12.40...", [*start, "$12.40", "..."], [*start, "$", "12.40", "..."]
        )
        spaces = self.wrong("rock 'n' roll\xa0now", ["rock 'n' roll", "now"], ["rock", "'n'", "roll\xa0now", ""])
        trace = 'File "hw1.py", line 14, in tokenize\n    last = tokens[-1]\nIndexError: list index out of range'
        crash = Failure(Kind.CRASHED, "IndexError: list index out of range", "tokenize('')", traceback=trace)
        diagnosis = Diagnosis(
            "splits-prices",
            "Your tokenizer splits the currency sign from its price.",
            "Which alternative of your pattern gets to see the $ first?",
            self.wrong("$4.30", ["$4.30"], ["$", "4.30"], "A price is one token."),
        )
        tokenize = [
            self.test("plain words"), self.test("prices", prices), self.test("multiword tokens", spaces),
            self.test("empty text", crash, printed="debug: []"), self.hidden("web addresses", worth=8),
            self.hidden("money", passed=False, worth=4),
        ]  # fmt: skip
        zipf = [
            Series("your counts", [(rank, 900 // rank + 1) for rank in range(1, 2000, 3)]),
            Series("your fit", [(1, 1000), (2000, 0.8)], line=True),
        ]
        exhibits = [
            Plot("Zipf's law", "rank", "frequency", zipf),
            Plot("Heaps' law", "tokens", "types", [Series("types", [(n, n**0.7) for n in range(0, 9000, 300)])], False),
            Table("F1 by phenomenon", ["Phenomenon", "Breaks", "F1"], [["titles", "31", "0.84"], ["quotes", "9", "1"]]),
            Places("Extra breaks", "extra break", [("They sent for Dr.", " Watson at once."), ("No.", "\n5 is it.")]),
        ]
        stub = Failure(Kind.NOT_ATTEMPTED, "stem still raises NotImplementedError.", "stem('cats')")
        return self.result(
            self.part("tokenize", tokenize, "A tokenizer", diagnoses=[diagnosis]),
            self.part("counts", [self.test("laws", worth=10, exhibits=exhibits, measures=[Measure("F1", 0.9)])]),
            self.part("stem", [self.test(f"rule {n}", stub, 1 / 3, hidden=n > 20) for n in range(30)]),
            self.part("chinese", [self.test("paths", worth=5)], extra_credit=True),
            PartResult("writeup", "Written answers", None, 20, written=True),
            id=id,
            notes=[Note("This line waits for input, so it was skipped.", "hw1.py, line 80", "text = input()")],
            members=["Ada Lovelace", "陳大文"],
        )

    def saying(self, text):
        """A result with `text` wherever a student or a suite could put it."""
        failure = Failure(Kind.WRONG, text, text, Shown(text, [text, "a"]), Shown(text + "!", ["a", text]), text)
        exhibits = [
            Table(text, [text], [[text]]), Places(text, "break", [(text, text)]),
            Plot(text, text, text, [Series(text, [(1, 2)])]),
        ]  # fmt: skip
        test = self.test(text, failure, printed=text, exhibits=exhibits, measures=[Measure(text, text)], tags=[text])
        part = self.part("part", [test], text, diagnoses=[Diagnosis(text, text, text, failure)])
        written = PartResult("writeup", text, 1, 2, written=True, comment=text)
        return self.result(part, written, id=text, notes=[Note(text, text, text)], members=[text])


@pytest.fixture(scope="session")
def build():
    return Build()
