"""Mistakes as switches: several at once, the leads when none fits, and the same from a kit."""

import pytest

from grader.course import Assignment
from grader.judge import Judge
from grader.judge.diagnosis.diagnose import Diagnoser
from grader.judge.trusted_code import TrustedCode
from grader.kit.build import build_kit
from grader.sandbox import wire
from grader.submission import Submission
from grader.suite.answers import RecordedAnswers

KEY = """
    from grader.suite import Key, Mistake, makes, vary

    def words(text: str) -> list[str]:
        found = text.split(vary("only-spaces", None, " "))
        found = [vary("lowers", word, word.lower()) for word in found]
        found = [word for word in found if not (word.isdigit() and makes("drops-numbers"))]
        while len(found) > 1 and makes("goes-round") and makes("lowers"):
            pass
        return found[: vary("was-a-mistake", 99, 99)]

    KEY = Key(
        words,
        [
            Mistake("only-spaces", "You cut only at single spaces.", ""),
            Mistake("lowers", "You lower the case.", ""),
            Mistake("drops-numbers", "You lose numbers.", ""),
            Mistake("goes-round", "You loop for ever, but only if you lower the case too.", ""),
            Mistake("was-a-mistake", "You do what is now the rule.", ""),
        ],
        rules={
            "Any white space separates words.": ["A  B", "C\\nD", " E"],
            "Words keep their case.": ["Ab", "CD", "Ef Gh"],
            "A number is a word.": ["7", "A 12", "3 B"],
            "A dash is part of its word.": ["a-b", "c-d e"],
            "Plain words stay as they are.": ["a", "bb", "a b", "ccc d", "e f g", "hh"],
        },
    )
"""
HIDDEN = {"one": "SECRET 1", "two": "Two 2", "three": "Three", "gap": "g  h", "dash": "x-y", "mark": "z!"}
BODIES = {
    "two": "return text.lower().split(' ')",
    "three": "return [word for word in text.lower().split(' ') if not word.isdigit()]",
    "unknown": "if '-' in text:\n        text = text.replace('-', '')\n    return text.split()",
    "known-and-slip": "assert '-' not in text or {}[text]\n    return text.lower().split()",
    "always-empty": "return []",
    "loses-last": "return text.split()[:-1]",
    "joins": "return ' '.join(text.split())",
    "spoils-most": "return [word[1:] for word in text.split() if len(word) > 1]",
    "half-written": "if text == '7':\n        raise NotImplementedError\n    return text.lower().split()",
}


@pytest.fixture(scope="module")
def assignment(new_classroom):
    classroom = new_classroom()
    classroom.change(
        {
            "keys/words.py": KEY,
            "public/words.yaml": "- input: Up  9 to-do",
            "hidden/words.yaml": "\n".join(f"- {{topic: {topic}, input: '{text}'}}" for topic, text in HIDDEN.items()),
            "handout.md": "# Tiny",
            "starter/hw.py": "def words(text):\n    pass\n\n\ndef double(n):\n    pass\n",
        }
    )
    return Assignment.load(classroom.course / "assignments/hw", classroom.course, "tiny")


def diagnoses(assignment, portions):
    with Judge(assignment, portions, ["words"], confine=False) as judge:
        sources = {name: f"def words(text):\n    {body}\n".encode() for name, body in BODIES.items()}
        results = {name: judge.grade(Submission(name, {"hw.py": source})) for name, source in sources.items()}
        known = [mistake.id for mistake in judge.answers.catalogues("words")[0].mistakes]
    return {name: result.parts[0].diagnoses for name, result in results.items()} | {"known": known}


@pytest.fixture(scope="module")
def told(assignment):
    return diagnoses(assignment, ["public", "hidden"])


def ids(diagnoses):
    return [diagnosis.id for diagnosis in diagnoses]


def test_mistakes_that_only_show_together_are_both_named_the_costliest_first(told):
    assert ids(told["two"]) == ["lowers", "only-spaces"]
    assert ids(told["three"]) == ["lowers", "drops-numbers", "only-spaces"]


def test_each_example_fails_for_its_own_reason_where_a_probe_does(told):
    assert [each.example.input for each in told["three"][:2]] == ["words('Ab')", "words('7')"]


def test_an_unknown_bug_gets_its_rule_a_passing_neighbour_and_its_line(told):
    [lead] = told["unknown"]
    assert (lead.id, lead.example.input) == (None, "words('a-b')")
    assert lead.message.endswith("A dash is part of its word.")
    assert "`words('a b')`" in lead.hint and "line 3: `text = text.replace('-', '')`" in lead.hint


def test_a_slip_is_named_beside_a_known_mistake(told):
    assert ids(told["known-and-slip"]) == ["lowers", "key-error"]


def test_code_that_returns_nothing_is_not_taken_for_a_pile_of_mistakes(told):
    assert ids(told["always-empty"]) == ["same-answer"]


def test_a_crude_bug_is_told_as_it_is_and_not_as_the_known_mistake_that_it_sometimes_resembles(told):
    assert [ids(told[name]) for name in ("loses-last", "joins", "spoils-most")] == [
        ["end-lost"],
        ["wrong-container"],
        [None],
    ]


def test_a_branch_that_is_not_written_hides_no_mistake(told):
    assert ids(told["half-written"])[0] == "lowers"


def test_a_mistake_that_has_become_the_rule_retires(told):
    assert "lowers" in told["known"] and "was-a-mistake" not in told["known"]


def test_a_kit_tells_the_same_and_holds_neither_code_nor_hidden_input(assignment, told, tmp_path):
    build_kit(assignment, tmp_path / "kit")
    [record] = (tmp_path / "kit").rglob("answers.msgpack")
    assert b"SECRET" not in record.read_bytes() and b"isdigit" not in record.read_bytes()
    assert diagnoses(Assignment.load(record.parent), ["public"]) == told


def test_the_answers_of_a_first_format_kit_still_name_its_mistakes(tmp_path):
    texts = ["A", "Bb", "C d", "e"]
    probes = [
        [
            ["words", [text], {}],
            [text.split()],
            "",
            False,
            {"lowers": [text.lower().split()]} if text != "e" else {},
            [],
        ]
        for text in texts
    ]
    catalogues = wire.pack([[[["lowers", "You lower the case.", "", False]], probes]])
    record = tmp_path / "answers.msgpack"
    record.write_bytes(wire.pack({"format": 1, "max_scores": {}, "catalogues": {"words": catalogues}}))
    code = TrustedCode({})
    code.functions["words"] = lambda text: text.lower().split()
    assert ids(Diagnoser(code, RecordedAnswers(record), "words").diagnose()) == ["lowers"]
