"""A tiny course with two parts, `double` and `words`, for tests of the engine."""

import sys
import time

import pytest

RIGHT_DOUBLE = "def double(n):\n    return 2 * n\n"
RIGHT_WORDS = "def words(text):\n    return text.split()\n"
SUITE = """
    import pytest
    from grader.suite import cases

    @pytest.mark.parametrize("case", cases())
    def test_case(student, case):
        case.check(student)
"""
COURSE = {
    "course.yaml": "seed: tiny\n",
    "assignments/hw/assignment.yaml": """
        title: Tiny
        file: hw.py
        libraries: [nltk, numpy]
        limits: {call_seconds: 0.5, part_seconds: 4, load_seconds: 1, wait_seconds: 0.6, memory_mb: 200}
        parts:
          words: {points: 6, functions: [words], forbid: [nltk.tokenize.wordpunct_tokenize, nltk.PorterStemmer.stem]}
          double: {points: 4, functions: [double]}
    """,
    "assignments/hw/model/hw.py": """
        def words(text: str) -> list[str]:
            return text.split()

        def double(n: int) -> int:
            return 2 * n
    """,
    "assignments/hw/public/words.yaml": "- {input: no on  null 4.30 01, expected: [no, on, null, 4.30, 01]}",
    "assignments/hw/hidden/words.yaml": "- {topic: first, input: SECRETONE  x}\n- {topic: second, input: SECRETTWO  y}",
    "assignments/hw/public/double.yaml": "- {input: 2, expected: 4}",
    "assignments/hw/hidden/double.yaml": "- {input: 987654321}",
    **{f"assignments/hw/{side}/test_{part}.py": SUITE for side in ("public", "hidden") for part in ("words", "double")},
}
# Runs the rest of the command line as if the kernel lacked the calls named in its first argument.
WITHOUT = """
import errno, os, sys, pyseccomp as seccomp
rules = seccomp.SyscallFilter(seccomp.ALLOW)
for name in sys.argv[1].split(","):
    rules.add_rule(seccomp.ERRNO(errno.EPERM if name == "chroot" else errno.ENOSYS), name)
rules.load()
os.execv(sys.executable, [sys.executable, *sys.argv[2:]])
"""


class Classroom:
    right = RIGHT_WORDS + RIGHT_DOUBLE
    right_double = RIGHT_DOUBLE
    right_words = RIGHT_WORDS

    def __init__(self, root, grader, write_files, read_results):
        self.course, self.submissions, self.out = root / "course", root / "class", root / "out"
        self._grader, self.write, self._read_results = grader, write_files, read_results
        write_files(self.course, COURSE)
        self.arguments = ["grade", "hw", str(self.submissions), "-o", str(self.out), "--course", str(self.course)]

    def change(self, files):
        self.write(self.course / "assignments/hw", files)

    def hand_in(self, submissions):
        self.write(
            self.submissions, {name if "." in name else f"{name}/hw.py": code for name, code in submissions.items()}
        )

    def run(self, *more, **options):
        return self._grader(*self.arguments, "--layout", "class", *more, **options)

    def command(self, *more, without=None):
        python = [sys.executable, "-c", WITHOUT, without] if without else [sys.executable]
        return [*python, "-m", "grader", *self.arguments, "--layout", "class", *more]

    def grade(self, submissions, *more, **options):
        self.hand_in(submissions)
        self.run(*more, **options)
        return self.results()

    def results(self):
        return self._read_results(self.out)

    def scores(self):
        return {id: result["score"] for id, result in self.results().items()}

    def feedback(self, id):
        return "".join(path.read_text() for path in sorted((self.out / "feedback" / id).iterdir()))


@pytest.fixture(scope="session")
def new_classroom(tmp_path_factory, grader, write_files, read_results):
    return lambda: Classroom(tmp_path_factory.mktemp("classroom"), grader, write_files, read_results)


@pytest.fixture
def classroom(new_classroom):
    return new_classroom()


@pytest.fixture
def wait_for():
    def wait(condition):
        deadline = time.monotonic() + 120
        while not condition():
            assert time.monotonic() < deadline, "it never happened"
            time.sleep(0.01)

    return wait
