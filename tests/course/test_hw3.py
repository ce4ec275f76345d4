"""HW3 beyond what `validate` shows: its samples, its samplers, and its key against the reference library."""

from pathlib import Path
from random import Random

import pytest

from assignments.hw3.keys.language_model import NgramModel
from assignments.hw3.keys.texts import KNOWN, random_text
from grader.course import Course
from grader.judge import Judge
from grader.result import Kind
from grader.submission import Submission
from reference import ngrams

ROOT = Path(__file__).parents[2]
HW3 = ROOT / "assignments/hw3"
MODEL = (HW3 / "model/hw3.py").read_text("utf-8")
DRAW = "random.choices(list(following), list(following.values()))"


@pytest.fixture(scope="module")
def grade():
    with Judge(Course.find(ROOT).assignment("hw3")) as judge:
        yield lambda part, source: judge.grade_part(part, judge.code_of(Submission("s", {"hw3.py": source.encode()})))


def sample(name):
    return (HW3 / f"samples/{name}.py").read_text("utf-8")


def test_a_v_that_is_taken_from_the_training_text_is_named(grade):
    source = sample("usual-slips").replace("k * len(self.vocabulary)", "k * len(self.after[()] + Counter())")
    assert "add-k-size" in [diagnosis.id for diagnosis in grade("probabilities", source).diagnoses]


def messages(part):
    return " ".join(test.failure.message for test in part.tests if test.failure and not test.hidden)


@pytest.mark.parametrize("n", [1, 2, 3, 4])
def test_the_key_agrees_with_the_reference(n):
    rng = Random(n)
    training, text, weights = random_text(rng, unknown=True), random_text(rng, unknown=True), [1 / n] * n
    key, data = NgramModel(n, set(KNOWN)), (training, n, set(KNOWN))
    key.train(training)
    assert key.perplexity(text, 0.5) == pytest.approx(ngrams.AddK(*data, 0.5).perplexity(text))
    assert key.perplexity(training, 0) == pytest.approx(ngrams.MaximumLikelihood(*data).perplexity(training))
    mixed = ngrams.Interpolated(*data, weights)
    for *context, word in text:
        assert key.interpolated(word, context, weights) == pytest.approx(mixed.probability(word, context))


@pytest.mark.parametrize(
    ("name", "part", "named"),
    [
        ("usual-slips", "counts", {"vocab-strict", "ngram-start-count"}),
        ("usual-slips", "probabilities", {"add-k-size", "mix-unseen-is-zero"}),
        ("usual-slips", "perplexity", {"add-k-size", "pp-wrong-length"}),
        ("shared-counts", "probabilities", {"model-shares-counts"}),
    ],
)
def test_the_samples_mistakes_are_named(grade, name, part, named):
    assert {diagnosis.id for diagnosis in grade(part, sample(name)).diagnoses} - {None} == named


@pytest.mark.parametrize(
    ("draw", "cause"),
    [
        ("[following.most_common(1)[0][0]]", "All your sentences are the same"),
        (f"random.seed(1) or {DRAW}", "seed the generator each time"),
        ("random.choices(list(following))", "drawn equally often"),
        ("random.choices(list(following), [count**2 for count in following.values()])", "times in 3000, not about"),
    ],
)
def test_a_sampler_is_judged_by_its_distribution(grade, draw, cause):
    assert DRAW in MODEL
    part = grade("sampling", MODEL.replace(DRAW, draw))
    assert part.score < part.max_score / 2 and cause in messages(part)


@pytest.mark.parametrize("answer", ["7", "[None] * 3000", "[[['a']]] * 3000", "{'a': 'half'}", "{'a': float('nan')}"])
def test_an_answer_of_the_wrong_shape_is_the_students_fault(grade, answer):
    source = f"{MODEL}\nNgramModel.sample = Predictor.predict = lambda self, given: {answer}"
    for part in "sampling", "contest":
        assert {test.failure.kind for test in grade(part, source).tests} == {Kind.WRONG}


def test_a_predictor_must_sum_to_one(grade):
    part = grade("contest", sample("certain-of-everything"))
    assert part.score == 0 and "sum to 28, and must sum to 1" in messages(part)


def test_a_weaker_predictor_earns_part_of_the_marks_and_a_place_on_the_leaderboard(grade):
    part = grade("contest", sample("usual-slips"))
    assert 10 < part.score < 16
    [public, hidden] = [measure for test in part.tests for measure in test.measures]
    assert (hidden.name, hidden.order) == ("Perplexity, hidden", "asc") and 5 < public.value < 9
