"""Homework 1 through the judge: right answers get everything, and wrong ones lose points and are named."""

from pathlib import Path

import pytest
from nltk.stem import PorterStemmer

from grader.course import Assignment
from grader.intake import find
from grader.judge.judge import Judge
from grader.submission import Submission
from reference.tokenizer import tokenize

ROOT = Path(__file__).parents[2]
HW1 = Assignment.load(ROOT / "assignments" / "hw1", ROOT, "a seed for tests")


@pytest.fixture(scope="module")
def judge():
    with Judge(HW1, confine=False) as judge:
        yield judge


def grade(judge, source):
    result = judge.grade(Submission("sample", {"hw1.py": source.encode()}))
    assert result.status == "graded"
    return result


def diagnoses(result):
    return {diagnosis.id for part in result.parts for diagnosis in part.diagnoses}


def test_the_model_answer_gets_100(judge):
    assert grade(judge, HW1.model_answer.read_text("utf-8")).score == HW1.points == 100


@pytest.mark.parametrize("part", HW1.parts)
def test_every_case_and_probe_is_decided_by_the_handout(judge, part):
    oracle = judge.answers.oracle(part, None)
    cases = [*judge.answers.cases(part, "public"), *judge.answers.hidden_cases]
    inputs = [
        oracle.arguments(case.call)
        for case in cases
        if case.call.function == oracle.name and case.topic != "whole pages"
    ]
    assert [arguments for arguments in [*inputs, *oracle.key.probes] if not oracle.allows(arguments)] == []


@pytest.mark.parametrize("part", HW1.parts)
def test_hidden_cases_are_not_public(judge, part):
    oracle = judge.answers.oracle(part, None)
    public = [*(case.call for case in judge.answers.cases(part, "public")), *map(oracle.call, oracle.key.probes)]
    assert [call for call in public if judge.answers.is_hidden(call)] == []


def test_the_hidden_cases_accept_the_reference_tokenizer_and_every_version_of_porter(judge):
    answers = [("tokenize", tokenize)]
    for mode in ("ORIGINAL_ALGORITHM", "MARTIN_EXTENSIONS", "NLTK_EXTENSIONS"):
        stemmer = PorterStemmer(mode)
        stemmer._step3 = stemmer._step4 = stemmer._step5a = stemmer._step5b = str
        answers.append(("stem", stemmer.stem))
    for function, answer in answers:
        cases = [case for case in judge.answers.hidden_cases if case.call.function == function]
        assert len(cases) > 30
        assert [case.call for case in cases if case.why_wrong(answer(*case.call.args))] == []


def test_returning_the_input_or_nothing_earns_no_hidden_points(judge):
    for answer in ("first", "[]"):
        source = "".join(f"def {part.functions[0]}(first, *rest): return {answer}\n" for part in HW1.parts.values())
        tests = [test for part in grade(judge, source).parts for test in part.tests]
        assert [test.name for test in tests if test.hidden and test.passed] == []


@pytest.mark.parametrize(
    "broken",
    [
        "def tokenize(text): return text.split()",
        "def tokenize(text): return re.findall('[A-Za-z0-9]+', text)",
        "def normalize(tokens): return [t.lower() for t in tokens if re.search('[A-Za-z0-9]', t)]",
    ],
)
def test_a_slip_in_another_part_is_not_charged_again_in_web(judge, broken):
    result = grade(judge, f"{HW1.model_answer.read_text('utf-8')}\n{broken}\n")
    assert result.score < 100
    assert next(part.score for part in result.parts if part.name == "web") == 10


SAMPLES = {  # the parts with full marks, and the mistakes that are named
    "all-parts-right": (" ".join(HW1.parts), ""),
    "asks-for-input": ("normalize", "tok-words-and-marks web-keeps-scripts web-keeps-comments"),
    "colab-notebook": ("tokenize normalize", "dag-underflow"),
    "demo-code": ("normalize bpe-encode", ""),
    "from-the-nltk-book": ("", "tok-nltk-book-groups norm-all-not-any norm-drops-numbers web-clean-html"),
    "ignores-counts": ("", "tok-spaces-only norm-deletes-non-latin bpe-ignores-frequency enc-longest-match"),
    "prints-answers": ("", "print-instead-of-return missing-return"),
    "recursive-search": ("", "lemma-rule-lost mm-recursion"),
    "small-slips": (
        "normalize web bpe-encode",
        "tok-one-joiner stem-cvc-wxy lemma-strips-lemmas bpe-runs-out mm-fixed-window",
    ),
    "string-replace": ("", "tok-curly-apostrophe norm-ascii-punctuation bpe-string-replace enc-string-replace"),
    "syntax-error": ("normalize", "dag-greedy syntax-error"),
    "untouched-starter": ("", ""),
    "windows-file": ("normalize", "bpe-keeps-state"),
    "with-helper-module": ("bpe-encode", "bpe-stops-at-one"),
}


@pytest.mark.parametrize("name", SAMPLES)
def test_a_sample_gets_the_marks_and_diagnoses_that_it_was_written_for(judge, name):
    (source,) = (source for source in find(HW1.folder / "samples", HW1, layout="class") if source.id == name)
    result = judge.grade(source.read())
    full, mistakes = SAMPLES[name]
    assert {part.name for part in result.parts if part.score == part.max_score} == set(full.split())
    assert diagnoses(result) - {None} == set(mistakes.split())
