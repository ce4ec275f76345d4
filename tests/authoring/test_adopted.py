import pytest

SOURCE = {
    "run_autograder": "cp /autograder/submission/halves.py /autograder/source/halves.py\npython3 run_tests.py\n",
    "run_tests.py": """
        import unittest
        from gradescope_utils.autograder_utils.json_test_runner import JSONTestRunner

        JSONTestRunner().run(unittest.defaultTestLoader.discover("tests"))
    """,
    "halves.py": "def half(n):\n    return n // 2 if n < 100 else 0\n",
    "tests/test_half.py": """
        import unittest
        from gradescope_utils.autograder_utils.decorators import weight
        from halves import half

        class TestHalf(unittest.TestCase):
            @weight(3)
            def test_odd(self):
                self.assertEqual(half(7), 3)
    """,
}


@pytest.fixture
def adopted(grader, homework, tmp_path, write_files):
    assert (
        "worth 3 points" in grader("new", "old", "--from", write_files(tmp_path / "old", SOURCE), cwd=homework).output
    )
    return homework.with_name("old")


def test_validate_checks_what_applies_and_says_what_does_not(grader, adopted):
    pytest.importorskip("mutmut")
    output = grader("validate", "old", "--mutate", cwd=adopted).stdout
    assert "ok    the model answer gets full marks" in output and "ok    runs under different hash seeds" in output
    assert "an adopted suite has no keys" in output and "there is no handout.md" in output
    assert "+    return n // 2 if n < 101 else 0" in output and "skip  the share of wrong mutants" in output
    assert "no case files" in grader("add-case", "old", "half", "1", cwd=adopted, status=2).output


def test_a_failing_variant_and_a_missing_model_are_named(grader, adopted, write_files):
    write_files(adopted, {"variants/true_half.py": "def half(n): return n / 2"})
    assert "variants/true_half.py fails" in grader("validate", "old", cwd=adopted, status=1).stdout
    (adopted / "model/halves.py").unlink()
    assert "halves.py is missing" in grader("validate", "old", cwd=adopted, status=2).output
