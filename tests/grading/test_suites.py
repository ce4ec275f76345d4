"""Plain pytest suites, gradescope-utils' decorators, and faults that are the course's."""

import pytest

from grader.course import Course
from grader.course.yaml_file import YamlFile
from grader.errors import UserError
from grader.judge import Judge
from grader.report.page import render_report
from grader.report.results_json import results_json
from grader.submission import Submission

DECORATED = """
    import pytest
    from gradescope_utils.autograder_utils.decorators import leaderboard, partial_credit, visibility, weight

    @pytest.fixture(scope="module")
    def four(student):
        return student.double(2)

    @weight(1)
    def test_fixture(four):
        assert four == 4

    @weight(1)
    def test_fixture_again(four):
        assert four > 3

    @pytest.mark.parametrize("n", [1, 2])
    @partial_credit(2)
    def test_partial(student, n, set_score):
        assert student.double(n) == 2
        set_score(1)

    @leaderboard("size")
    @partial_credit(1)
    def test_clamped(student, set_score=None, set_leaderboard_value=None):
        set_leaderboard_value(student.double(3))
        set_score(9)

    @partial_credit(1)
    def test_score_then_failure(student, set_score=None):
        set_score(1)
        assert student.double(1) == 3

    @pytest.mark.skip
    def test_skipped(student):
        pass

    @visibility("hidden")
    def test_never_shown(student):
        with pytest.raises(TypeError):
            student.double(None)
"""


def test_decorators(classroom):
    classroom.change({"public/test_double.py": DECORATED, "hidden/test_double.py": ""})
    answers = {"right": classroom.right, "crashes": classroom.right_words + "def double(n): 1 / 0"}
    with Judge(Course.find(classroom.course).assignment("hw")) as judge:  # `grade` refuses tests that nobody can pass
        graded = {id: judge.grade(Submission(id, {"hw.py": code.encode()})) for id, code in answers.items()}
    results = {id: results_json(result) for id, result in graded.items()}
    scores = {test["name"].rpartition(": ")[2]: test["score"] for test in results["right"]["tests"]}
    expected = {
        "fixture": 0.4,
        "partial (1)": 0.4,
        "partial (2)": 0,
        "clamped": 0.4,
        "score then failure": 0,
        "skipped": 0,
    }
    assert scores.items() >= expected.items()
    assert results["right"]["extra_data"]["parts"]["double"] == {"score": 2, "max_score": 4}
    assert results["right"]["leaderboard"] == [{"name": "size", "value": 6, "order": "desc"}]
    assert "never shown" not in render_report(graded["right"])
    assert results["crashes"]["score"] == 6 and results["crashes"]["extra_data"]["status"] == "graded"


def test_same_takes_any_sequence_and_an_odd_answer_is_the_students(classroom):
    suite = """
        from grader.suite import same

        def test_equal(student):
            assert same(student.words("a b"), ["a", "b"])

        def test_takes_apart(student):
            assert student.words("a b")[1].upper() == "B"
    """
    classroom.change({"public/test_words.py": suite, "hidden/test_words.py": ""})
    results = classroom.grade({"tuple": "words = lambda text: tuple(text.split())", "number": "words = len"})
    assert classroom.scores() == {"tuple": 6, "number": 0}
    assert results["number"]["extra_data"]["status"] == "graded"


SETTINGS = (
    "title: T\nfile: hw.py\nparts:\n  words: {points: 6, functions: [words]}\n  double:\n    functions: [double]\n"
)
BROKEN = [
    (
        "assignment.yaml",
        SETTINGS + "    pionts: 4\n",
        "assignment.yaml, line 7: parts.double.pionts: no such setting; did",
    ),
    ("assignment.yaml", SETTINGS + "    points: 4\nlibraries: [no-such-thing]", "pip install no-such-thing"),
    ("assignment.yaml", SETTINGS + "    points: 4\nnltk_data: [corpora/nothing]", "nltk.downloader nothing"),
    ("assignment.yaml", SETTINGS + "    points: 4\n    points: 5", "line 8: points is given twice"),
    ("hidden/double.yaml", "- input: 1\n- input: two", "double.yaml, line 2: input"),
    ("hidden/double.yaml", "- input: [1", "double.yaml, line"),
    ("hidden/double.yaml", "[" * 500 + "]" * 500, "nested more than"),
    ("hidden/test_double.py", "\nimport no_such_module", "test_double.py, line 2: ModuleNotFoundError"),
    ("hidden/test_double.py", "def test(:", "test_double.py, line 1: SyntaxError"),
    ("hidden/test_double.py", "import pytest\npytest.importorskip('absent')", "skips itself"),
    ("hidden/test_other.py", "", "belongs to no part"),
    ("hidden/conftest.py", "1 / 0", "conftest.py, line 1: ZeroDivisionError"),
]


@pytest.mark.parametrize(("file", "content", "message"), BROKEN, ids=[case[2] for case in BROKEN])
def test_a_broken_course_is_named_before_any_grade(classroom, file, content, message):
    classroom.change({file: content})
    classroom.hand_in({"ann": classroom.right})
    assert message in classroom.run(status=2).stderr
    assert not (classroom.out / "feedback").exists() and not (classroom.out / "grades.csv").exists()


@pytest.mark.parametrize(
    ("content", "cause"),
    [("a:\n\tb: c", "a tab"), ("a:\u00a0b\nc: d", "a no-break space"), ("```yaml\na: b\n```", "a Markdown fence")],
)
def test_what_pasting_leaves_in_yaml_is_named(tmp_path, content, cause):
    (tmp_path / "a.yaml").write_bytes(content.encode())
    with pytest.raises(UserError, match=cause):
        YamlFile(tmp_path / "a.yaml")


def test_wrong_arguments_are_named(grader, tmp_path):
    assert "has no homework hw9" in grader("grade", "hw9", tmp_path, "-o", tmp_path / "o", status=2).stderr
    assert "nowhere" in grader("grade", "hw1", tmp_path / "nowhere", "-o", tmp_path / "o", status=2).stderr
    assert "No course.yaml" in grader("grade", "hw1", ".", "-o", "o", status=2, cwd=tmp_path).stderr


def test_parts_off_and_extra_credit(classroom):
    classroom.change({"assignment.yaml": SETTINGS + "    points: 4\n    mode: off\n"})
    assert list(classroom.grade({"ann": classroom.right})["ann"]["extra_data"]["parts"]) == ["words"]
    classroom.change({"assignment.yaml": SETTINGS + "    points: 4\n    mode: extra-credit\n"})
    classroom.run()
    assert "ann,graded,10,6," in (classroom.out / "grades.csv").read_text()


def test_listed_data_is_provided_and_nothing_else(classroom, monkeypatch, tmp_path):
    classroom.write(tmp_path, {"corpora/listed/two.txt": "2", "corpora/unlisted/two.txt": "2"})
    monkeypatch.setenv("NLTK_DATA", str(tmp_path))
    settings = SETTINGS + "    points: 4\nlibraries: [nltk]\nnltk_data: [corpora/listed]"
    classroom.change({"assignment.yaml": settings, "data/two.txt": "2"})
    loads = "import nltk\ndouble = lambda n: n * int(nltk.data.load('corpora/{}/two.txt'))"
    own = "double = lambda n: n * int(open('data/two.txt').read())"
    classroom.grade({"listed": loads.format("listed"), "unlisted": loads.format("unlisted"), "data": own})
    assert classroom.scores() == {"listed": 4, "unlisted": 0, "data": 4}
