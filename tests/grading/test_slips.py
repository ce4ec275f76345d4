"""Plain Python slips, named from one failing example in a real student process, with no key."""

import textwrap

import pytest

from grader.course import Course
from grader.judge.slips import ExampleRun, find_slips
from grader.result import Failure, Kind, Shown
from grader.sandbox.launcher import Launcher
from grader.sandbox.process import Fault
from grader.sandbox.student_code import StudentCode
from grader.submission import Submission

ARGUMENTS, EXPECTED = (["A", "the", "B"], {"the"}), ["a", "b"]
HEAD = "def keep(words, stop):\n"
BODY = "    return [w.lower() for w in words if w not in stop]\n"
RIGHT = HEAD + BODY
STUB = HEAD + '    """The words."""\n    raise NotImplementedError\n'


def function(body):
    return HEAD + textwrap.indent(body, "    ") + "\n"


# The code, the id, and what the student must be told.
SLIPS = [
    (HEAD + "\xa0   " + BODY.lstrip(), "pasted-character", "line 2", "no-break space"),
    (function("return [w for w in words if w != “the”]"), "pasted-character", "curly quote, “"),
    (function('return [w for w in words if w != "the”]'), "pasted-character", "curly quote, ”"),
    (HEAD + '    """Doc.""\n' + BODY + 'def other():\n    """It\'s."""\n', "unclosed-docstring", "line 2"),
    (HEAD + '    """Doc.\n' + BODY + '"""\n', "unclosed-docstring", "inside it"),
    (HEAD + '    """Doc.\nMore.\n"""\n    if words\n    ' + BODY, "syntax-error", "line 5", "expected ':'"),
    (HEAD + "        a = 1\n\treturn a\n", "mixed-tabs", "line 3"),
    (HEAD + "    return list(words\n" + STUB, "unclosed-bracket", "line 2"),
    ("def low(w)\n    return w.lower()\n" + function("return [low(w) for w in words]"), "syntax-error", "`low`"),
    (function("out = [w.lower() for w in words]\nraise NotImplementedError"), "leftover-raise", "line 3"),
    (STUB + BODY, "leftover-raise", "Delete"),
    (STUB + RIGHT.replace("keep", "keeep"), "misspelt-function", "`keeep`", "line 4"),
    ("def Keep(words, stop):\n    return 1\n", "misspelt-function", "`Keep`"),
    ("def other():\n    return 1\n" + textwrap.indent(RIGHT, "    "), "function-not-at-top-level", "`other`"),
    ("def keep(words):\n    return words\n", "wrong-parameters", "takes 1 positional"),
    ("def keep(stop, words):\n" + BODY, "swapped-parameters", "`stop` and `words`"),
    ("def keep(stop, words):\n    return list(words)\n", "swapped-parameters", "`words, stop`"),
    ("def keep(b, a):\n    return [w.lower() for w in a if w not in b]\n", "swapped-parameters", "`a, b`"),
    (function("i = 0\nwhile i < len(words):\n    if words[i] in stop: continue\n    i += 1"), "endless-loop", "i = 1"),
    (function("i = 0\nwhile i != 3:\n    i += 2"), "endless-loop", "line 3", "still going"),
    (function("for w in words:\n    words.append(w)"), "endless-loop", "line 2"),
    (function("return re.findall('a', 'a')"), "missing-import", "`import re`"),
    (function("return Counter(words)"), "missing-import", "from collections import Counter"),
    (function("return string.split()"), "undefined-name", "`string`"),
    (function("return wrods"), "undefined-name", "`words`"),
    ("from spacy import load\nA = load()\nB = A.x\n" + function("return B"), "failed-import", "line 1", "provide"),
    ("with open('no.txt') as f:\n    A = f.read()\nB = set(A)\n" + function("return B"), "failed-open", "no.txt"),
    ("A = 1 / 0\ndef make(): return A\nB = make()\n" + function("return B"), "failed-line", "ZeroDivisionError"),
    ("A = re.compile('a')\n" + function("return A") + "import re\n", "used-before-defined", "line 1", "line 4"),
    (function("return list(words)") + "list = [1]\n", "name-rebound", "line 3", "hides"),
    (function("len = 0\nreturn len(words)"), "name-rebound", "line 2"),
    ("S = 'the'\n" + function("return [w.lower() for w in words if w != S]") + "S = 'x'\n", "name-rebound", "line 4"),
    (RIGHT + function("return words"), "name-rebound", "line 1", "line 3"),
    (function("out = []\nfor w in words:\n    out.append(w)\n    return out"), "return-inside-loop", "line 5"),
    (
        function("out = []\nfor w in words:\n    if w not in stop:\n        out += [w.lower()]\n        return out"),
        "return-inside-loop",
        "line 6",
    ),
    (function("print([w.lower() for w in words])"), "print-instead-of-return", "line 2"),
    (function("return print(words)"), "print-instead-of-return", "line 2"),
    (function("print('debug')\nout = words"), "missing-return", "has no `return`"),
    (function("for w in words:\n    if w == 'x':\n        return []"), "missing-return", "reaches its end"),
    (function("out = words") + "return out\n", "missing-return", "outside"),
    ("def low(w):\n    w.lower()\n" + function("return low(words[0])[0]"), "missing-return", "`low`"),
    (function("words = words.sort()\nreturn words"), "in-place-method", "`sort`"),
    (function("i = 3\nreturn words[i]"), "index-error", "line 3"),
    (function("return {}[words[0]]"), "key-error", "'A'"),
    (function("return max([])"), "empty-sequence", "line 2"),
    (function("if not words:\n    out = []\nreturn out"), "unset-variable", "line 4"),
    (function("return keep(words, stop)"), "recursion-too-deep", "line 2"),
    (function("import os\nos.system('ls')"), "not-allowed", "another process"),
]
# Code that fails for a reason of its own, though it looks like a slip.
NO_SLIPS = [
    STUB,
    STUB + "def keen(words, stop):\n    return words\n",
    "def helper():\n    raise NotImplementedError\n" + function("helper()\nraise NotImplementedError"),
    function("return words"),
    function("if words:\n    return None\nprint(words)"),
    function("for w in words:\n    if w in stop:\n        return [w]\nreturn []"),
    function("for w in words:\n    return [w]"),
    function("return words") + function("return stop"),
    "S = ['x']\nS = S + ['A']\n" + function("return [w.lower() for w in words if w not in [*S, *stop]]"),
    function("i = 0\nwhile i < 3:\n    i += 1\nsum(range(10**12))"),
]


@pytest.fixture(scope="module")
def slips_in(tmp_path_factory, write_files):
    settings = "title: T\nfile: hw.py\nlimits: {call_seconds: 0.2}\nparts: {keep: {points: 1, functions: [keep]}}\n"
    files = {"course.yaml": "seed: s\n", "assignments/hw/assignment.yaml": settings}
    files["assignments/hw/starter/hw.py"] = STUB
    assignment = Course.find(write_files(tmp_path_factory.mktemp("slips"), files)).assignment("hw")
    launcher = Launcher(assignment, confine=True)
    launcher.wait_until_ready()
    call, expected = f"keep{ARGUMENTS}", Shown(repr(EXPECTED))

    def run(submission):
        code = StudentCode(launcher, submission, ["hw"])
        try:
            got = code.call("keep", ARGUMENTS, {})
        except Fault as fault:
            return ExampleRun(Failure(fault.kind, fault.message, call, None, expected), "keep", fault), code.notes
        finally:
            code.stop()
        failure = None if got == EXPECTED else Failure(Kind.WRONG, "Wrong.", call, Shown(repr(got)), expected)
        return ExampleRun(failure, "keep", None, code.printed), code.notes

    def slips_in(source):
        submission = Submission("ann", {"hw.py": source.encode()})
        attempt, notes = run(submission)
        slips = find_slips(submission, notes, attempt, lambda edited: run(edited)[0], assignment)
        return attempt, notes, slips

    yield slips_in
    launcher.close()


@pytest.mark.parametrize("case", SLIPS, ids=[case[1] for case in SLIPS])
def test_a_slip_is_named_with_its_line(slips_in, case):
    source, id, *told = case
    _, _, [slip] = slips_in(source)
    assert slip.id == id
    assert [words for words in told if words not in f"{slip.message} {slip.hint}"] == [], slip


@pytest.mark.parametrize("source", NO_SLIPS, ids=range(len(NO_SLIPS)))
def test_no_name_is_given_that_is_not_true(slips_in, source):
    attempt, _, slips = slips_in(source)
    assert (attempt.failure is not None, slips) == (True, [])


def test_errors_that_only_follow_from_another_are_not_noted(slips_in):
    _, notes, _ = slips_in("import spacy\nA = spacy.load()\nprint(A)\nB = A.x\nprint(B)\n" + RIGHT)
    assert [note.place for note in notes] == ["hw.py, line 1"]


@pytest.mark.parametrize("stub", [STUB, HEAD + "    pass\n", "exec('def keep(words, stop): ...')\n"])
def test_a_stub_never_replaces_a_real_definition(slips_in, stub):
    attempt, [note], _ = slips_in(RIGHT + stub)
    assert (attempt.failure, note.place) == (None, "hw.py, line 3")


def test_nor_does_the_stub_of_a_class_or_a_method(slips_in):
    real, stub = "    def low(self, w): return w.lower()\n", "    def low(self, w): raise NotImplementedError\n"
    use = function("return [A().low(w) for w in words if w not in stop]")
    assert slips_in(f"class A:\n{real}{stub}{use}")[0].failure is None
    assert slips_in(f"class keep:\n    def __new__(_, *given): return ['a', 'b']\n{STUB}")[0].failure is None
    assert slips_in(f"{RIGHT}class keep:\n{stub}")[0].failure is None


def test_a_second_version_of_a_function_is_noted(slips_in):
    _, [note], _ = slips_in(STUB + function("return words") + RIGHT + RIGHT)
    assert (note.place, "keep again" in note.message) == ("hw.py, line 6", True)
