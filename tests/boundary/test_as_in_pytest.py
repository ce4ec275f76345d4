"""One varied suite, run by plain pytest and by the judge, as a course's own suite and as an adopted one."""

import re
import subprocess
import sys
import textwrap

import pytest

from grader.course import Assignment
from grader.judge import Judge
from grader.result import Kind
from grader.submission import Submission

RIGHT = """
    import collections, concurrent.futures, io, logging, os, random, sys, warnings
    LIMIT = 3
    class Empty(LookupError): pass
    class Stack:
        def __init__(self): self.items, self.number = [], 42
        def push(self, item):
            self.items.append(item)
            self.number += 1
        def pop(self):
            if not self.items: raise Empty("nothing to pop")
            return self.items.pop()
        def __len__(self): return len(self.items)
        def __eq__(self, other): return self.items == other.items
    class Model:
        def prob(self, word, before): return 0.4
    def softmax(x):
        import numpy
        e = numpy.exp(x - x.max())
        return e / e.sum()
    def lengths(frame): return frame.assign(n=frame["text"].str.len())
    def drop_first(frame): frame.drop(index=frame.index[0], inplace=True)
    def sort_in_place(items): items.sort()
    def train(words): return collections.Counter(words)
    def count(model, word): return model[word]
    def big_model(): return {f"word{n}": "x" * 100 for n in range(20_000)}
    def bigrams(): return collections.defaultdict(dict, {n: collections.Counter(a=1) for n in range(1000)})
    def bump(model, n): model[n]["b"] = model[0]["a"]
    def settings(): return collections.UserDict(n=2), collections.OrderedDict(n=2).keys()
    def is_stream(source): return isinstance(source, io.IOBase)
    def in_threads(function, items):
        with concurrent.futures.ThreadPoolExecutor(4) as pool: return list(pool.map(function, items))
    def pair(): return (1, 2)
    def naturals(n): yield from range(n)
    def apply(function, items): return [function(item) for item in items]
    def greet(): print("hi", input())
    def roll(): return random.randint(1, 6)
    def mode(): return os.environ.get("MODE")
    def shout(source, target): open(target, "w").write(open(source).read().upper())
    def old(): warnings.warn("old", DeprecationWarning)
    def note(): logging.getLogger("hw").info("noted %d", 1)
    def main():
        for line in sys.stdin: print(line.lower(), end="")
    if __name__ == "__main__": main()
"""
# Each of these changes makes some tests fail, and both runners must fail the same ones.
MISTAKES = {
    "LIMIT = 3": "LIMIT = 4",
    "self.number += 1": "pass",
    "raise Empty(": "raise ValueError(",
    "return 0.4": "return 0.5",
    "e / e.sum()": "list(e / e.sum())",
    "inplace=True": "inplace=False",
    "items.sort()": "return sorted(items)",
    "collections.Counter(words)": "dict(collections.Counter(words))",
    "return (1, 2)": "return [1, 2]",
    '"hi"': '"ho"',
    ".upper()": "",
    "DeprecationWarning": "UserWarning",
    "line.lower()": "line",
}
SUITE = """
    import collections, io, logging, random, subprocess, sys, unittest
    import numpy, pandas, pytest
    TOP

    @pytest.fixture(scope="module")
    def trained(student): return student.train("abb")

    def test_constant(student): assert student.LIMIT == 3
    def test_len_and_truth(student): assert len(student.Stack()) == 0 and not student.Stack()
    def test_equal(student): assert student.Stack() == student.Stack()
    def test_attribute(student):
        stack = student.Stack()
        assert stack.number == 42
        stack.push(1)
        assert (stack.number, stack.items) == (43, [1])
    def test_own_exception(student):
        with pytest.raises(student.Empty, match="nothing"): student.Stack().pop()
    def test_method(student):
        model = student.Model()
        assert model.prob("a", "b") == pytest.approx(0.4)
    def test_array(student):
        assert student.softmax(numpy.zeros(2)).shape == (2,)
    def test_frame(student):
        frame = pandas.DataFrame({"text": ["a b", "c"], "kind": pandas.Categorical(["x", "y"])}, index=["p", "q"])
        pandas.testing.assert_frame_equal(student.lengths(frame), frame.assign(n=frame["text"].str.len()))
    def test_frame_in_place(student):
        frame = pandas.DataFrame({"n": [1.5, None]})
        student.drop_first(frame)
        assert list(frame.index) == [1]
    def test_in_place(student):
        items = [2, 1]
        student.sort_in_place(items)
        assert items == [1, 2]
    def test_counter(student, trained): assert student.count(trained, "z") == 0
    def test_large_value(student):
        model = student.big_model()
        assert isinstance(model, dict) and len(model) == 20_000 and student.count(model, "word7") == model["word7"]
        assert model != {} and model != None
    def test_model_handed_back(student):
        model = student.bigrams()
        for n in range(997, 1003):
            model[0]["a"] = n
            student.bump(model, n)
            assert model[n]["b"] == n
        assert list(model) == list(range(1003))
    def test_other_mappings(student): assert student.settings() == ({"n": 2}, {"n"})
    def test_lent_stream(student): assert student.is_stream(io.StringIO())
    def test_callback_in_threads(student): assert student.in_threads(lambda n: -n, range(40)) == [*range(0, -40, -1)]
    def test_tuple_is_no_list(student): assert student.pair() == (1, 2)
    def test_long_generator(student): assert sum(student.naturals(50_000)) == sum(range(50_000))
    def test_callback(student): assert student.apply(lambda n: n + 1, [1]) == [2]
    def test_streams(student, capsys, monkeypatch):
        monkeypatch.setattr("sys.stdin", io.StringIO("Ada\\n"))
        student.greet()
        assert capsys.readouterr().out == "hi Ada\\n"
    def test_patches(student, monkeypatch):
        monkeypatch.setattr(random, "randint", lambda low, high: 7)
        monkeypatch.setenv("MODE", "fast")
        assert (student.roll(), student.mode()) == (7, "fast")
        monkeypatch.undo()
        assert student.roll() < 7 and student.mode() is None
    def test_files(student, tmp_path):
        (tmp_path / "in").write_text("a")
        student.shout(tmp_path / "in", str(tmp_path / "out"))
        assert (tmp_path / "out").read_text() == "A"
    def test_warning(student):
        with pytest.warns(DeprecationWarning, match="old"): student.old()
    def test_log(student, caplog):
        with caplog.at_level(logging.INFO): student.note()
        assert caplog.messages == ["noted 1"]
    def test_script():
        assert subprocess.run([sys.executable, "hw.py"], input="A\\n", capture_output=True, text=True).stdout == "a\\n"
    def test_absent(student): assert not hasattr(student, "absent")
    @pytest.mark.parametrize("n", [3, 4])
    def test_parameters(student, n): assert student.LIMIT == n
    @pytest.mark.xfail
    def test_expected_failure(student): assert student.LIMIT == 0
    class TestPlainClass:
        def test_inside(self, student): assert student.pair()[1] == 2
"""
BY_IMPORT = """
    import hw
    from hw import Stack
    SHARED = Stack()
    @pytest.fixture(scope="session")
    def student(): return hw
    class TestUnittestClass(unittest.TestCase):
        def test_inside_a_case(self): self.assertEqual(hw.LIMIT, 3)
    def test_top_level_object(): assert isinstance(SHARED, hw.Stack) and not SHARED
"""
PLAIN_CONFTEST = "import pytest, hw\n@pytest.fixture(scope='session')\ndef student(): return hw\n"
SETTINGS = "title: T\nfile: hw.py\nlibraries: [numpy, pandas]\nlimits: {result_mb: 1, call_seconds: 10}\n"
FORMS = {
    "the student fixture": ("", "public", "parts: {all: {points: 1}}"),
    "import, in a course's own suite": (BY_IMPORT, "public", "parts: {all: {points: 1}}"),
    "an adopted pytest suite": (
        BY_IMPORT,
        "autograder/tests",
        "parts: {all: {points: 32}}\nadopted: {runner: pytest, files: {hw.py: hw.py}}",
    ),
}


def wrong_answer():
    source = textwrap.dedent(RIGHT)
    for right, wrong in MISTAKES.items():
        assert right in source
        source = source.replace(right, wrong)
    return source


@pytest.mark.parametrize("form", FORMS)
def test_the_same_tests_pass(form, tmp_path, write_files):
    top, folder, parts = FORMS[form]
    suite = textwrap.dedent(SUITE).replace("TOP", textwrap.dedent(top))
    answers = [textwrap.dedent(RIGHT), wrong_answer()]
    homework = tmp_path / "course/assignments/hw"
    write_files(homework, {"assignment.yaml": SETTINGS + parts, f"{folder}/test_all.py": suite, "model/hw.py": RIGHT})
    with Judge(Assignment.load(homework, tmp_path / "course", "s"), confine=sys.platform == "linux") as judge:
        results = [judge.grade(Submission("s", {"hw.py": answer.encode()})) for answer in answers]

    for answer, result, failing in zip(answers, results, (2, 15), strict=True):
        plain = write_files(tmp_path / "plain", {"test_all.py": suite, "hw.py": answer, "conftest.py": PLAIN_CONFTEST})
        command = [sys.executable, "-B", "-m", "pytest", "-v", "--tb=no", "--disable-plugin-autoload"]
        output = subprocess.run(command, cwd=plain, capture_output=True, text=True).stdout
        theirs = {name: word == "PASSED" for name, word in re.findall(r"(?m)^test_all.py::(\S+) ([A-Z]+)", output)}
        outcomes = {test.id.partition("::")[2]: test for test in result.parts[0].tests}
        assert result.status == "graded", result.message
        assert {name: test.passed for name, test in outcomes.items()} == theirs, outcomes
        assert list(theirs.values()).count(False) >= failing

    failure = outcomes["test_method"].failure
    assert (failure.kind, failure.input, failure.got.text) == (Kind.WRONG, "model.prob('a', 'b')", "0.5")
    assert failure.expected.text.startswith("0.4")
