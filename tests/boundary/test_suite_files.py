"""Which of an adopted suite's files student code can reach."""

import pytest

from grader.errors import UserError

RIGHT = "def add(a, b): return a + b\n"


def test_a_reference_that_the_tests_import_stays_with_them(checks):
    body = "self.assertEqual(solution.add(1, 2), answer.add(1, 2))"
    honest, borrowing, replacing = checks({"add": body}, "import answer, solution", {"answer.py": RIGHT}).grade(
        RIGHT, "from answer import add", dict.fromkeys(["answer.py", "solution.py"], "add = max")
    )
    assert (honest.scores, borrowing.scores, replacing.scores) == ({"add": 1}, {}, {})


def test_student_code_gets_its_data_but_not_the_answers(checks):
    bodies = {
        "own": "self.assertEqual(solution.WORDS, 'a b')",
        "passed": "self.assertEqual(solution.read('/autograder/source/tests/input.txt'), 'c')",
        "beside": "self.assertEqual(solution.read(pathlib.Path(__file__).parent / 'other.txt'), 'd')",
        "answer": "self.assertEqual(solution.answer(), open('expected.txt').read())",
    }
    files = {"words.txt": "a b", "tests/input.txt": "c", "tests/other.txt": "d", "expected.txt": "e"}
    graded = checks(bodies, "import pathlib, solution", files, shared=["words.txt"]).grade("""
        def read(path): return open(path).read()
        WORDS = read("/autograder/source/words.txt")
        def answer(): return read("expected.txt")
    """)
    assert (graded.result.status, graded.failures.keys()) == ("graded", {"answer"})


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("def words(): return open('words.txt').read()", "opens words.txt"),
        ("from utils import words", "opens utils.py"),
        ("def words(): open('words.txt', 'w').close()", "writes over words.txt"),
    ],
)
def test_a_file_that_is_not_shared_but_may_be_needed_is_an_error_and_not_a_zero(checks, code, message):
    body = "self.assertEqual(solution.words(), open('words.txt').read())"
    adopted = checks({"it": body}, files={"words.txt": "a", "utils.py": "def words(): return 'a'"})
    assert message in adopted.grade(code).result.message


def test_a_students_class_may_lie_in_a_package_with_shared_modules(autograder):
    tests = """
        from lm.model import Model
        from lm.tokens import Token
        class Tests(unittest.TestCase):
            @weight(1)
            def test_it(self): self.assertEqual(Model(Token("a")).first(), Token("a"))
    """
    shared = {"lm/__init__.py": "", "lm/tokens.py": "from dataclasses import *\n@dataclass\nclass Token: text: str"}
    adopted = autograder(tests, shared, shared=list(shared), place="lm/model.py")
    model = "class Model:\n  def __init__(self, token): self.token = token\n  def first(self): return self.token"
    assert adopted.grade({"solution.py": model}).scores == {"it": 1}


def test_changed_weights_must_be_stated(checks):
    adopted = checks({"add": "self.assertEqual(solution.add(1, 2), 3)"})
    tests = adopted.target / "autograder/tests/test_it.py"
    tests.write_text(tests.read_text().replace("weight(1)", "weight(3)"))
    with pytest.raises(UserError, match=r"it: \{points: 3\}"):
        adopted.grade(RIGHT)
