"""The second homework through the judge, with answers in real student processes."""

import gzip
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from grader.course import Course
from grader.intake import read_one
from grader.judge import Judge
from grader.judge.trusted_code import TrustedCode
from grader.result import Kind, Places, Plot, Table
from grader.submission import Submission
from reference.gold import read_gold
from reference.metrics import Score, score_sentences

ROOT = Path(__file__).parents[2]
HW2 = ROOT / "assignments/hw2"
MODEL = (HW2 / "model/hw2.py").read_text(encoding="utf-8")
NAIVE = "import re\nsplit_sentences = lambda text: re.split(r'(?<=[.?!])\\s+', text)\n"
PARTS = ["choices", "counts", "byte-bpe", "segmenter"]


@pytest.fixture(scope="module")
def judge():
    with Judge(Course.find(ROOT).assignment("hw2"), confine=False) as judge:
        yield judge


def grade(judge, source):
    result = judge.grade(Submission("sample", {"hw2.py": source.encode()}))
    assert result.status == "graded", result.message
    return {part.name: part for part in result.parts}


def changed(function, expression):
    """The model answer with one function wrapped; `right` is what it would have returned."""
    return f"{MODEL}\n_was = {function}\ndef {function}(given):\n    right = _was(given)\n    return {expression}\n"


def exhibits(part, kind):
    return [exhibit for test in part.tests if not test.hidden for exhibit in test.exhibits if isinstance(exhibit, kind)]


@pytest.mark.parametrize("path", [HW2 / "model/hw2.py", *sorted(HW2.glob("variants/*.py"))], ids=lambda path: path.stem)
def test_right_answers_get_full_marks_and_no_diagnosis(judge, path):
    source = path.read_text(encoding="utf-8")
    graded = grade(judge, source)
    attempted = [graded[name] for name in PARTS if f"def {judge.parts[name].functions[0]}(" in source]
    assert attempted
    assert [(part.score, part.diagnoses) for part in attempted] == [(part.max_score, []) for part in attempted]


def test_the_starter_earns_nothing(judge):
    graded = grade(judge, (HW2 / "starter/hw2.py").read_text(encoding="utf-8"))
    assert [graded[name].score for name in PARTS] == [0, 0, 0, 0]


@pytest.mark.parametrize("returned", ["given", "[given]"])
def test_returning_the_input_earns_next_to_nothing(judge, returned):
    functions = [function for part in judge.parts.values() for function in part.functions]
    graded = grade(judge, "".join(f"def {name}(given, *_, **__): return {returned}\n" for name in functions))
    assert sum(graded[name].score for name in PARTS) < 0.5
    assert not any(test.passed for name in PARTS for test in graded[name].tests if test.hidden)


@pytest.mark.parametrize("name", PARTS)
def test_each_known_mistake_loses_points_and_is_named(judge, name):
    oracles = judge.answers.oracles(name)
    assert judge.grade_part(name, TrustedCode(oracles)).score == judge.parts[name].points
    for mistake in (mistake for oracle in oracles.values() for mistake in oracle.key.mistakes):
        part = judge.grade_part(name, TrustedCode(oracles, mistake))
        assert part.score < part.max_score, mistake.id
        assert [diagnosis.id for diagnosis in part.diagnoses] == [mistake.id]


@pytest.mark.parametrize(
    ("sample", "ids"),
    [
        ("all-right", []),
        ("demo-code.py", []),
        (
            "naive-split.py",
            ["choice-drops-mixed-tokens", "sent-no-abbreviations", "sent-no-initials", "sent-cuts-after-inc"],
        ),
        ("eats-periods.py", ["bpe-runs-out", "sent-eats-terminator", "sent-no-abbreviations", "sent-closing-quote"]),
        ("closing-quotes.py", ["byte-bad-decode", "sent-closing-quote"]),
        ("rank-zero.py", ["zipf-rank-zero", "heaps-bad-line"]),
        ("notebook.ipynb", ["heaps-counts-lines"]),
    ],
)
def test_samples_are_diagnosed(judge, sample, ids):
    result = judge.grade(read_one(HW2 / "samples" / sample, judge.assignment))
    assert {diagnosis.id for part in result.parts for diagnosis in part.diagnoses} == set(ids)


def test_ready_made_tools_are_refused(judge):
    graded = grade(judge, (HW2 / "samples/ready-made.py").read_text(encoding="utf-8"))
    assert {test.failure.kind for name in ("choices", "segmenter") for test in graded[name].tests} == {Kind.FORBIDDEN}


def test_f1_is_the_references_and_errors_are_shown_apart(judge):
    part = grade(judge, NAIVE)["segmenter"]
    naive = {}
    exec(NAIVE, naive)
    for portion, measure in zip(["public", "hidden"], [m for test in part.tests for m in test.measures], strict=True):
        files = (ROOT / "fixtures/sentences" / portion).iterdir()
        paragraphs = [paragraph for path in files for paragraph in read_gold(path)[0].paragraphs]
        scores = (score_sentences([s.text for s in p.sentences], naive["split_sentences"](p.text)) for p in paragraphs)
        assert measure.value == round(sum(scores, Score()).f1, 4)
    by_f1 = [test for test in part.tests if test.measures]
    assert all(0 < test.score < 0.2 * test.max_score for test in by_f1)
    assert part.score < part.max_score / 2
    genres, phenomena = exhibits(part, Table)
    assert {"news", "social", "all"} < {row[0] for row in genres.rows}
    assert {"abbreviations", "numbers", "quotes and brackets", "ellipses"} < {row[0] for row in phenomena.rows}
    missed, extra = exhibits(part, Places)
    assert (missed.label, extra.label) == ("missed break", "extra break")
    assert all(before[-1] in ".?!" and after[0] == " " for before, after in extra.contexts)


def test_marks_rise_with_f1(judge):
    rules = ["", r"(?<!Dr\.)(?<!Mr\.)(?<!Mrs\.)", r"(?<!Dr\.)(?<!Mr\.)(?<!Mrs\.)(?! [a-z0-9])"]
    scores = [grade(judge, NAIVE.replace("])", "])" + rule))["segmenter"].score for rule in rules]
    assert scores[0] < scores[1] < scores[2] < 25


@pytest.mark.parametrize("answer", ["[s.lower() for s in right]", "[s[:-1] for s in right]", "None", "[1, 2]", "1 / 0"])
def test_a_segmenter_that_always_slips_earns_next_to_nothing(judge, answer):
    assert grade(judge, changed("split_sentences", answer))["segmenter"].score < 0.5


@pytest.mark.parametrize("slip", ["[s.lower() for s in right]", "None", "1 / 0", "__import__('os')._exit(1)"])
def test_one_slip_costs_little(judge, slip):
    part = grade(judge, changed("split_sentences", f"({slip}) if 'Penhallow set' in given else right"))["segmenter"]
    assert 24.5 < part.score < 25
    [failure] = [test.failure for test in part.tests if test.failure]
    assert "Penhallow set" in failure.input


@pytest.mark.parametrize("fit", ["right", "(right[0], -right[1])", "(1e99, 1e99)", "(float('nan'), 1)", "'a'", "1 / 0"])
def test_the_laws_are_plotted_from_the_students_numbers(judge, fit):
    plots = exhibits(grade(judge, changed("fit_power_law", fit))["counts"], Plot)
    assert [plot.series[0].label for plot in plots] == ["your points"] * 2
    zipf = {series.label.partition(":")[0]: series.points for series in plots[0].series if series.points}
    assert ("the right fit" in zipf) == (fit != "right")
    if "right" in fit:
        (_, first), (_, last) = zipf["your fit"]
        assert (first > last) == (fit == "right")


def test_a_treebank_with_no_public_portion_drops_in(tmp_path):
    course = tmp_path / "course"
    for folder in ("assignments/hw2", "reference", "fixtures/laws"):
        shutil.copytree(ROOT / folder, course / folder)
    (course / "course.yaml").write_text("seed: other\n")
    settings = course / "assignments/hw2/assignment.yaml"
    settings.write_text(settings.read_text().replace("gold: sentences", "gold: treebank"))
    (gold := course / "fixtures/treebank/hidden").mkdir(parents=True)
    sentences = ["Dr. Li left.", "We stayed.", "Thanks", "See you."]
    blocks = [f"# text = {text}\n1\t{text}" + "\t_" * 8 + "\n\n" for text in sentences]
    (gold / "tiny.conllu.gz").write_bytes(gzip.compress("".join(blocks).encode()))
    (work := tmp_path / "class").mkdir()
    (work / "model.py").write_text(MODEL, encoding="utf-8")
    (work / "naive.py").write_text(NAIVE)

    command = ["grade", "hw2", work, "-o", tmp_path / "out", "--course", course, "--unconfined", "--jobs", "1"]
    subprocess.run([sys.executable, "-m", "grader", *command], check=True, capture_output=True, cwd=ROOT)

    def score(id):
        results = json.loads((tmp_path / "out/feedback" / id / "results.json").read_text(encoding="utf-8"))
        return results["extra_data"]["parts"]["segmenter"]["score"]

    assert score("model") == 25
    assert 0 < score("naive") < 13
