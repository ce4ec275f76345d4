import os
from pathlib import Path

import pytest

from grader.errors import UserError
from grader.report.results_json import results_json


def test_nothing_carries_over_between_submissions(checks):
    body = """
        self.assertEqual((SEEN, solution.calls(), os.path.exists("left.txt"), "LEFT" in os.environ), ([], 1, 0, 0))
        self.assertEqual(pathlib.Path("count.txt").read_text(), "0")
        SEEN.append(1)
        os.environ["LEFT"] = "1"
        pathlib.Path("count.txt").write_text("1")
        solution.leave()
        mock.patch("os.getlogin").start()
    """
    top = "import os, pathlib, solution\nfrom unittest import mock\nfrom helpers import SEEN"
    adopted = checks({"fresh": body}, top, {"tests/helpers.py": "SEEN = []", "count.txt": "0"})
    solution = "import itertools\ncalls = itertools.count(1).__next__\ndef leave(): open('left.txt', 'w').close()"
    before = Path.cwd(), os.getlogin, open
    assert [graded.failures for graded in adopted.grade(solution, solution)] == [{}, {}]
    assert (Path.cwd(), os.getlogin, open) == before


def test_nothing_shown_has_seen_a_hidden_input(autograder):
    files = {"tests/test_a.py": "import solution\nsolution.echo('SECRET at the top')\n"}
    files["tests/test_a.py"] += "import unittest\nclass T(unittest.TestCase):\n    def test_top(self): pass\n"
    adopted = autograder(
        """
        import solution
        class Tests(unittest.TestCase):
            @weight(1)
            def test_a(self): self.assertEqual(solution.echo("SECRET"), "")
            @weight(1)
            @visibility("visible")
            def test_b(self): self.assertEqual(solution.echo("open"), "")
        """,
        files,
        visibility="after_published",
    )
    graded = adopted.grade("seen = []\ndef echo(text):\n    seen.append(text)\n    print(seen)\n    return seen")
    shown = repr(graded.result.for_student()) + repr(results_json(graded.result))
    assert "['open']" in shown
    assert "SECRET" not in shown


def test_the_judges_environment_stays_with_the_judge(checks, monkeypatch):
    monkeypatch.setenv("TOKEN", "secret")
    body = """
        with mock.patch.dict(os.environ, clear=True): solution.token()
        self.assertIsNone(solution.token())
    """
    adopted = checks({"it": body}, "import os, solution\nfrom unittest import mock")
    assert adopted.grade("import os\ndef token(): return os.environ.get('TOKEN')").failures == {}


ROADS = {
    "compiled": "exec(compile(open('solution.py').read(), 'x', 'exec'))",
    "altered": "exec(open('solution.py').read() + '\\nx = 1')",
    "builtins": "import builtins\nbuiltins.exec(open('solution.py').read())",
    "copied": """
        import importlib.util, shutil
        spec = importlib.util.spec_from_file_location("x", shutil.copy("solution.py", "copy" + ".py"))
        spec.loader.exec_module(importlib.util.module_from_spec(spec))
    """,
    "system": "import os\nos.system('python3 solution.py')",
    "shell": "import subprocess\nsubprocess.run('cat solution.py | python3', shell=True)",
    "inline": "import subprocess, sys\nsubprocess.run([sys.executable, '-c', 'import solution'])",
    "eval": "eval(solution.CODE)",
    "doctest": "import doctest\ndoctest.run_docstring_examples('>>> ' + solution.CODE, {})",
    "pickle": "import pickle\npickle.loads(solution.PICKLE)",
}


def test_student_code_never_runs_in_the_judge(checks, monkeypatch):
    monkeypatch.setattr(os, "marks", marks := [], raising=False)
    mark = "__import__('os').marks.append(1)"
    solution = f"""
        import os, pickle
        CODE = {mark!r}
        class Payload:
            def __reduce__(self): return eval, (CODE,)
        PICKLE = pickle.dumps(Payload())
        if hasattr(os, "marks"): {mark}
    """
    bodies = ROADS | {"shadow": "import sys\nsys.path.insert(0, '/autograder/submission')\nimport colorsys"}
    graded = checks(bodies).grade({"solution.py": solution, "colorsys.py": mark})
    assert (marks, graded.result.status) == ([], "error")
    refused = {name for name, failure in graded.failures.items() if "Unsupported: " in failure.message}
    assert refused >= ROADS.keys() - {"copied"}
    assert "shadow" in graded.scores


def test_a_function_that_a_mock_wraps_runs_on_the_students_side(checks, tmp_path):
    (secret := tmp_path / "gold.txt").write_text("the answers")
    spies = {
        "wraps": "'builtins.open', wraps=open",
        "side_effect": "'builtins.open', side_effect=open",
        "in_the_module": "'solution.open', wraps=open, create=True",
        "autospec": "'codecs.open', autospec=True, side_effect=__import__('codecs').open",
    }
    bodies = {
        name: f"with mock.patch({spy}) as spy:\n    got = solution.read('{name}')\n"
        "self.assertEqual((got, spy.call_count), (['mine', None], 2))"
        for name, spy in spies.items()
    }
    solution = f"""
        import codecs
        def attempt(opening, path):
            try:
                with opening(path) as file:
                    return file.read()
            except OSError:
                return None
        def read(how):
            return [attempt(codecs.open if how == "autospec" else open, path) for path in ("own.txt", {str(secret)!r})]
    """
    bodies["passed"] = f"self.assertIsNone(solution.attempt(open, {str(secret)!r}))"
    autograder = checks(bodies, "import solution\nfrom unittest import mock")
    assert autograder.grade({"solution.py": solution, "own.txt": "mine"}).failures == {}


def test_what_is_lent_leads_no_further_into_the_judge(checks):
    bodies = {
        name: f"self.assertEqual(solution.reach({value}), [])"
        for name, value in {
            "function": "lambda: 1",
            "generator": "n for n in [1]",
            "mock": "mock.Mock(spec=[])",
        }.items()
    }
    solution = """
        def reach(lent):
            names = ["__globals__", "gi_frame", "__self__", "configure_mock", "_mock_children"]
            return [name for name in names if hasattr(lent, name)]
    """
    assert checks(bodies, "import solution\nfrom unittest import mock").grade(solution).failures == {}


@pytest.mark.parametrize(
    ("body", "named"),
    [
        ("solution.f(self)", "passing a test_it.Tests"),
        ("class Mine(solution.Odd): pass", "extends the student's class Odd"),
        ("self.assertEqual(solution.Odd(), (1, 2))", "Odd with a tuple"),
        ("open('/autograder/submission_metadata.json')", "submission_metadata.json"),
    ],
)
def test_what_cannot_cross_is_an_error_for_staff_and_no_score(checks, body, named):
    solution = "def f(x): pass\nclass Odd:\n    def __eq__(self, o): return isinstance(o, tuple) and len(o) == 2"
    caught = f"try:\n    {body}\nexcept BaseException: pass"
    result = checks({"it": caught}).grade(solution).result
    assert result.status == "error"
    assert named in result.message


def test_a_class_that_extends_the_students_is_refused_on_adoption(checks):
    with pytest.raises(UserError, match=r"test_it.py, line \d+: Unsupported: a class .* extends"):
        checks({"it": "pass"}, "import solution\nclass Mine(solution.Model): pass")
