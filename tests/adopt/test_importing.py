import zipfile

import pytest

from grader.errors import UserError

RIGHT = "def add(a, b): return a + b\n"
ADD = {"add": "self.assertEqual(solution.add(1, 2), 3)"}


def test_the_commands_work_on_an_adopted_assignment(checks, grader, write_files, read_results):
    files = {
        "solution.py": RIGHT,
        "run_autograder": "#!/bin/bash\r\ncp /autograder/submission/{solution,util}.py /autograder/source\r\n",
    }
    top = "import solution, util\nfrom gradescope_utils.autograder_utils.files import check_submitted_files"
    bodies = ADD | {"files": "self.assertEqual(check_submitted_files(['solution.py', 'util.py']), [])"}
    made = checks(bodies, top, files | {"util.py": ""})
    course, out = ("--course", made.folder / "course"), made.folder / "out"
    assert "Students hand in: solution.py, util.py" in grader("new", "hw3", "--from", made.source, *course).output
    handed_in = {"ada/solution.py": RIGHT, "ada/util.py": "", "bo.py": RIGHT, "cy/util.py": "x = 1"}
    grader("grade", "hw3", write_files(made.folder / "class", handed_in), "-o", out, *course)
    assert {id: result["score"] for id, result in read_results(out).items()} == {"ada": 2, "bo": 1, "cy": 0}
    grader("validate", "hw3", *course)
    grader("gradescope", "hw3", "-o", made.folder / "hw3.zip", *course)
    assert "course/assignments/hw3/autograder/tests/test_it.py" in zipfile.ZipFile(made.folder / "hw3.zip").namelist()
    assert "adopted" in grader("kit", "hw3", "-o", made.folder / "kit", *course, status=None).output


@pytest.mark.parametrize("place", ["solution.py", "solution/solution.py", "solution_answer.py"])
def test_a_solution_becomes_the_model_and_never_stands_in(checks, place):
    adopted = checks(ADD, files={place: RIGHT})
    assert adopted.assignment.model_answer.read_text() == RIGHT
    module = place.removesuffix(".py").replace("/", ".")
    for graded in adopted.grade({"other.py": ""}, f"from {module} import add"):
        assert (graded.result.status, graded.scores) == ("graded", {})


def test_a_stub_becomes_the_starter(checks):
    adopted = checks(ADD, files={"solution.py": "def add(a, b): pass"})
    assert (adopted.target / "starter/solution.py").exists()
    assert not adopted.assignment.model_answer.exists()


def test_a_reference_that_the_tests_import_stays_with_them(checks):
    body = "self.assertEqual(hw1.add(1, 2), solution.add(1, 2))"
    adopted = checks({"add": body}, "import hw1, solution", {"solution.py": RIGHT})
    assert adopted.assignment.settings.adopted.files == {"hw1.py": "hw1.py"}
    honest, borrowing, replacing = adopted.grade(
        {"hw1.py": RIGHT}, {"hw1.py": "from solution import add"}, dict.fromkeys(["hw1.py", "solution.py"], "add = max")
    )
    assert (honest.scores, borrowing.scores, replacing.scores) == ({"add": 1}, {}, {})


@pytest.mark.parametrize(
    ("script", "top", "handed_in"),
    [
        ("cd /autograder\ncp submission/hw.py source/solution.py", "import solution", "hw.py"),
        ("cp -r submission/* source/work/", "from work import solution", "solution.py"),
        ("", "import sys\nsys.path.append('/autograder/submission')\nimport solution", "solution.py"),
        ("", "import submission.solution as solution", "solution.py"),
        ("cp -r submission/* source", "import src.solution as solution", "solution.py"),
        ("cp submission/tokenize.py source", "import tokenize as solution", "tokenize.py"),
    ],
)
def test_the_students_file_is_found_wherever_the_suite_puts_it(checks, script, top, handed_in):
    adopted = checks(ADD, top, {"run_autograder": script})
    assert adopted.assignment.settings.file == handed_in
    assert adopted.grade({handed_in: RIGHT}).failures == {}


def test_student_code_gets_its_data_but_not_the_answers(checks):
    bodies = {
        "own": "self.assertEqual(solution.WORDS, 'a b')",
        "passed": "self.assertEqual(solution.read('/autograder/source/tests/input.txt'), 'c')",
        "beside": "self.assertEqual(solution.read(pathlib.Path(__file__).parent / 'other.txt'), 'd')",
        "answer": "self.assertEqual(solution.answer(), open('expected.txt').read())",
    }
    files = {"words.txt": "a b", "tests/input.txt": "c", "tests/other.txt": "d", "expected.txt": "e"}
    graded = checks(bodies, "import pathlib, solution", files).grade("""
        def read(path): return open(path).read()
        WORDS = read("/autograder/source/words.txt")
        def answer(): return read("expected.txt")
    """)
    assert (graded.result.status, graded.failures.keys()) == ("graded", {"answer"})


def test_a_withheld_file_that_students_may_need_is_an_error_and_not_a_zero(checks):
    body = "self.assertEqual(solution.words(), open('words.txt').read())"
    adopted = checks({"it": body}, files={"words.txt": "a"})
    assert "opens words.txt" in adopted.grade("def words(): return open('words.txt').read()").result.message


def test_a_provided_module_is_shared_and_a_helper_of_the_tests_is_refused_by_name(checks):
    files = {"maths.py": "def plus(a, b): return a + b", "utils.py": "def total(a, b): return a + b"}
    adopted = checks(ADD, "import solution, utils", files)
    provided, helper = adopted.grade("from maths import plus as add", "from utils import total as add")
    assert provided.scores == {"add": 1}
    assert "opens utils.py" in helper.result.message


def test_an_old_output_file_is_never_taken_for_the_students(checks):
    body = "solution.save()\nself.assertEqual(open('words.txt').read(), 'a')"
    adopted = checks({"it": body}, files={"words.txt": "a"})
    assert "writes over words.txt" in adopted.grade("def save(): open('words.txt', 'w').close()").result.message


def test_changed_weights_must_be_stated(checks):
    adopted = checks(ADD)
    tests = adopted.target / "autograder/tests/test_it.py"
    tests.write_text(tests.read_text().replace("weight(1)", "weight(3)"))
    with pytest.raises(UserError, match=r"it: \{points: 3\}"):
        adopted.grade(RIGHT)


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"run_tests.py": "JSONTestRunner(post_processor=late).run(discover('tests'))"}, "post_processor"),
        ({"tests/test_more.py": "def f(:"}, r"source/tests/test_more.py, line 1"),
        ({"tests/test_it.py": "import unittest"}, "import no Python file"),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(checks, tmp_path_factory, files, cause):
    with pytest.raises(UserError, match=cause):
        checks(ADD, files=files)
    newest = max(tmp_path_factory.getbasetemp().glob("adopt[0-9]*"), key=lambda path: int(path.name[5:]))
    assert not (newest / "course/assignments/hw").exists()
