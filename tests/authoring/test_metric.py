import math

import pytest

from grader.suite.metric import share_earned

SUITE = """
from grader.suite import metric


@metric("Error", floor=10, target=2, floor_share=0.2, hint="Try harder.")
def test_error(student):
    return student.error()
"""


@pytest.mark.parametrize(
    ("value", "floor", "target", "share"),
    [
        *[(value, 60, 90, share) for value, share in [(99, 1), (90, 1), (75, 0.6), (60, 0.2), (30, 0.1), (0, 0)]],
        *[(value, 10, 2, share) for value, share in [(1, 1), (6, 0.6), (10, 0.2), (40, 0.05), (math.inf, 0)]],
        (math.nan, 60, 90, 0),
        (-9, -8, -4, 0),
        (-6, -8, -4, 0.6),
        (5, 5, 5, 1),
        (0.3, 0.1, 0.1 + 0.2, 1),
    ],
)
def test_marks_rise_from_the_floor_to_the_target(value, floor, target, share):
    assert share_earned(value, floor, target, floor_share=0.2) == pytest.approx(share)


def test_the_value_is_scored_explained_and_ranked(grader, tmp_path, write_files, read_results):
    answers = {"best": "1", "middling": "6", "none": "None", "text": "'low'", "crash": "1 / 0"}
    files = {
        "course.yaml": "seed: s",
        "assignments/hw/assignment.yaml": "{title: t, file: hw.py, parts: {p: {points: 10, functions: [error]}}}",
        "assignments/hw/model/hw.py": "def error(): return 2",
        "assignments/hw/public/test_p.py": SUITE,
    }
    write_files(tmp_path, files | {f"class/{name}.py": f"def error(): return {code}" for name, code in answers.items()})
    grader("grade", "hw", "class", "-o", "out", "--jobs", "1", cwd=tmp_path)
    results = read_results(tmp_path / "out")
    assert {name: results[name]["score"] for name in answers} == dict(zip(answers, [10, 6, 0, 0, 0], strict=True))
    assert {result["extra_data"]["status"] for result in results.values()} == {"graded"}
    assert results["middling"]["leaderboard"] == [{"name": "Error", "value": 6, "order": "asc"}]
    assert "Error: you have 6, and full marks start at 2. Try harder." in str(results["middling"])
