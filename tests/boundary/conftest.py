import json
import shutil
import subprocess
import sys
import textwrap
from collections import Counter

import pytest
import yaml

from grader.course import Assignment
from grader.judge import Judge, list_tests
from grader.submission import Submission

HEADER = """
import unittest
from gradescope_utils.autograder_utils.decorators import *
"""
RUNNER = """
import unittest
from gradescope_utils.autograder_utils.json_test_runner import JSONTestRunner
with open("results.json", "w") as results:
    JSONTestRunner(stream=results).run(unittest.defaultTestLoader.discover("tests"))
"""


def as_files(submission):
    files = submission if isinstance(submission, dict) else {"solution.py": submission}
    return {name: textwrap.dedent(text) for name, text in files.items()}


class Autograder:
    """A Gradescope autograder, graded by us or by its own runner."""

    def __init__(self, folder, write_files, tests, files, model=None, libraries=(), place="solution.py", **adopted):
        self.folder, self.source, self._write = folder, folder / "source", write_files
        tests = {"tests/test_it.py": HEADER + textwrap.dedent(tests)} if tests else {}
        write_files(self.source, {"run_tests.py": RUNNER, **tests, **files})
        self.target = folder / "course/assignments/hw"
        write_files(folder, {"course/course.yaml": "seed: s\n"})
        write_files(self.target / "autograder", {**tests, **files})
        write_files(self.target, {"model/solution.py": model} if model else {})
        settings = {
            "title": "Adopted",
            "file": "solution.py",
            "parts": {"none": {"points": 0}},
            "libraries": list(libraries),
            "limits": {"call_seconds": 10},
            "adopted": {"files": {"solution.py": place}, **adopted},
        }
        (self.target / "assignment.yaml").write_text(yaml.safe_dump(settings))
        points = Counter()
        for test in list_tests(self.assignment):
            points[test.part] += test.max_score
        settings["parts"] = {part: {"points": total} for part, total in points.items()}
        (self.target / "assignment.yaml").write_text(yaml.safe_dump(settings))

    @property
    def assignment(self):
        return Assignment.load(self.target, self.folder / "course", "s")

    def limit(self, seconds):
        settings = self.target / "assignment.yaml"
        settings.write_text(settings.read_text().replace("call_seconds: 10", f"call_seconds: {seconds}"))

    def grade(self, *submissions, confine=sys.platform == "linux"):
        """In one judge and without a fork, which is where something could carry over."""
        with Judge(self.assignment, confine=confine) as judge:
            files = [{name: text.encode() for name, text in as_files(each).items()} for each in submissions]
            results = [judge.grade(Submission(f"s{number}", each)) for number, each in enumerate(files)]
        return [Graded(result) for result in results] if len(results) > 1 else Graded(results[0])

    def own_scores(self, submission):
        place = shutil.copytree(self.source, self.folder / f"own{len(list(self.folder.iterdir()))}")
        self._write(place, as_files(submission))
        subprocess.run([sys.executable, "-B", "run_tests.py"], cwd=place, check=True, stdin=subprocess.DEVNULL)
        tests = json.loads((place / "results.json").read_text())["tests"]
        return {test["name"].split()[0].removeprefix("test_"): test["score"] for test in tests if test.get("score")}

    def check_agrees(self, *submissions):
        """Each submission gets from us what it gets from the suite's own runner."""
        results = self.grade(*submissions)
        results = results if len(submissions) > 1 else [results]
        for submission, ours in zip(submissions, results, strict=True):
            assert ours.result.status == "graded", ours.result.message
            assert ours.scores == self.own_scores(submission), ours.failures
        return results


class Graded:
    def __init__(self, result):
        self.result = result
        self.tests = {test.id.rpartition(".test_")[2]: test for part in result.parts for test in part.tests}
        self.scores = {name: test.score for name, test in self.tests.items() if test.score}
        self.failures = {name: test.failure for name, test in self.tests.items() if test.failure}


@pytest.fixture
def autograder(tmp_path_factory, write_files):
    def make(tests, files=(), **settings):
        return Autograder(tmp_path_factory.mktemp("adopt"), write_files, tests, dict(files), **settings)

    return make


@pytest.fixture
def checks(autograder):
    """An autograder with a one-point test for each named body."""

    def make(bodies, top="import solution\n", files=(), **settings):
        tests = "".join(
            f"    @weight(1)\n    def test_{name}(self):\n{textwrap.indent(textwrap.dedent(body).strip(), ' ' * 8)}\n"
            for name, body in bodies.items()
        )
        return autograder(f"{textwrap.dedent(top)}\nclass Tests(unittest.TestCase):\n{tests}", files, **settings)

    return make
