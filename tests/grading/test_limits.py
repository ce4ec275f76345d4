"""Any answer within the limits gets its marks, and a hang costs what an exception would."""

import os
import signal
import subprocess
import sys

import psutil

from grader.course import Course
from grader.judge import Judge
from grader.submission import Submission

WORK = """
import time
def work(seconds):
    end = time.thread_time() + seconds
    while time.thread_time() < end: pass
"""
MANY_CASES = "".join(f"- input: {number}\n" for number in range(10, 40))
SETTINGS = """
    title: Tiny
    file: hw.py
    limits: {call_seconds: 0.3, part_seconds: 1, wait_seconds: 0.3}
    parts:
      words: {points: 6, functions: [words]}
      double: {points: 4, functions: [double]}
"""
HANG, RAISE = "while True: pass", "raise ValueError"


def test_a_slow_answer_keeps_its_marks_however_many_calls_there_are(classroom):
    classroom.change({"assignment.yaml": SETTINGS, "hidden/double.yaml": MANY_CASES})
    classroom.grade({"slow": WORK + classroom.right_words + "def double(n): return work(0.04) or 2 * n"})
    assert classroom.scores() == {"slow": 10}


def test_a_hang_costs_exactly_what_raising_costs(classroom):
    both = "double: {points: 4, functions: [double, half]}"
    classroom.change(
        {
            "assignment.yaml": SETTINGS.replace("double: {points: 4, functions: [double]}", both),
            "model/hw.py": "def words(text: str) -> list[str]: return text.split()\n"
            "def double(n: int): return 2 * n\ndef half(n: int): return n // 2\n",
            "public/double.yaml": "- {function: double, input: 2}",
            "hidden/double.yaml": "".join(
                f"- {{function: {function}, input: {n}}}\n" for n in range(20) for function in ("double", "half")
            ),
        }
    )
    rest = classroom.right_words + "def half(n): return n // 2\n"
    sometimes = "def double(n):\n    if n % 4 == 1:\n        {}\n    return 2 * n\n"
    forms = {"always": "def double(n):\n    {}\n", "sometimes": sometimes}
    endings = {"hangs": HANG, "raises": RAISE}
    classroom.grade({f"{when}-{how}": rest + forms[when].format(endings[how]) for when in forms for how in endings})
    scores = classroom.scores()
    assert 6 < scores["always-hangs"] == scores["always-raises"] < scores["sometimes-hangs"]
    assert scores["sometimes-hangs"] == scores["sometimes-raises"] < 10


def test_a_hang_does_not_harm_a_later_test_that_shares_a_fixture(classroom):
    suite = """
        import pytest
        @pytest.fixture(scope="module")
        def doubler(student): return student.make()
        def test_first(student, doubler): assert student.double(1) == 2
        def test_second(doubler): assert doubler(2) == 4
    """
    make = "def make(): return lambda n: 2 * n\n"
    model = (classroom.course / "assignments/hw/model/hw.py").read_text() + make
    classroom.change({"public/test_double.py": suite, "hidden/test_double.py": "", "model/hw.py": model})
    classroom.grade({"ann": f"{classroom.right_words}{make}def double(n):\n    {HANG}\n"})
    assert classroom.scores() == {"ann": 8}


def test_an_endless_generator_is_a_hang_of_its_own_function(classroom):
    suite = """
        import pytest
        from grader.suite import seconds_used
        @pytest.mark.parametrize("n", range(7))
        def test_first(student, n): assert list(student.first(n)) == [n]
        def test_second(student): assert list(student.second(1)) == [1] and 0 < seconds_used() < 0.25
    """
    right = (classroom.course / "assignments/hw/model/hw.py").read_text() + "def second(n): yield n\n"
    model = right + "def first(n): yield n\n"
    classroom.change({"public/test_double.py": suite, "hidden/test_double.py": "", "model/hw.py": model})
    classroom.grade({"ann": f"{WORK}{right}def first(n):\n    while True: yield work(0.05)\n"})
    assert classroom.scores() == {"ann": 6.5}


def test_a_student_cannot_change_the_courses_data_for_the_next(classroom):
    suite = """
        from assignments.hw import corpus
        def test_it(student): assert student.last(corpus.words()) == "b"
    """
    right = (classroom.course / "assignments/hw/model/hw.py").read_text() + "def last(words): return words.pop()\n"
    corpus = "import functools\n@functools.cache\ndef words(): return ['a', 'b']\n"
    files = {"public/test_double.py": suite, "hidden/test_double.py": "", "corpus.py": corpus, "model/hw.py": right}
    classroom.change(files)
    classroom.grade({"ann": right, "bob": right + "# the same\n"})
    assert classroom.scores() == {"ann": 10, "bob": 10}


def test_a_failure_in_a_shared_fixture_stays_with_its_tests_and_its_submission(classroom):
    suite = """
        import pytest
        @pytest.fixture(scope="module")
        def four(student): return student.double(2)
        @pytest.fixture(scope="module", params=[1, 2])
        def made(student, request):
            yield student.make(request.param)
            student.close()
        def test_it(four, made): assert four == 4 and made
    """
    right = (classroom.course / "assignments/hw/model/hw.py").read_text() + "def make(n): return n\ndef close(): pass\n"
    classroom.change({"public/test_double.py": suite, "hidden/test_double.py": "", "model/hw.py": right})
    wrong = right + "def double(n): return 5\n"
    classroom.grade(
        {
            "a-hangs": f"{right}def make(n):\n    while n == 1: pass\n    return n\n",
            "b-exits": wrong + "def close(): raise SystemExit\n",
            "c-right": right,
            "d-hangs": f"{wrong}def close():\n    {HANG}\n",
            "e-right": right + "# the same\n",
        }
    )
    assert classroom.scores() == {"a-hangs": 8, "b-exits": 6, "c-right": 10, "d-hangs": 6, "e-right": 10}


def test_a_call_near_the_limit_is_pointed_out_in_a_check(classroom):
    source = WORK + classroom.right_words + "def double(n): return work(0.35) or 2 * n"
    with Judge(Course.find(classroom.course).assignment("hw"), ["public"], confine=False) as judge:
        result = judge.grade(Submission("ann", {"hw.py": source.encode()}))
    assert result.score == result.max_score
    assert [note.message.partition(" took")[0] for note in result.notes] == ["One call of double"]


def test_the_same_class_gets_the_same_grades_on_a_busy_machine(classroom):
    pool = "from concurrent.futures import ThreadPoolExecutor\n"
    doubles = {
        "slowish": "def double(n): return work(0.15) or 2 * n",
        "threaded": pool + "def double(n): return ThreadPoolExecutor(2).submit(work, 0.15).result() or 2 * n",
        "hanging": f"def double(n):\n    {HANG}",
        "dice": "import random\ndef double(n): return 2 * n if random.choice(list({'a', 'b', 'c'})) < 'c' else 0",
    }
    classroom.change({"assignment.yaml": SETTINGS})
    classroom.hand_in({name: WORK + classroom.right_words + double for name, double in doubles.items()})
    classroom.run("--jobs", "1")
    quiet = classroom.scores()
    core = {min(os.sched_getaffinity(0))}
    on_one_core = {"preexec_fn": lambda: os.sched_setaffinity(0, core)}
    hog = subprocess.Popen([sys.executable, "-c", "while 1: 0"], **on_one_core)
    try:
        classroom.run("--jobs", "16", "--fresh", **on_one_core)
    finally:
        hog.kill()
        hog.wait()
    assert classroom.scores() == quiet
    assert (quiet["slowish"], quiet["threaded"], quiet["hanging"]) == (10, 10, 6)


def test_a_process_that_is_killed_from_outside_is_tried_again(classroom, wait_for, tmp_path):
    classroom.change({"assignment.yaml": SETTINGS.replace("wait_seconds: 0.3", "wait_seconds: 60")})
    waits = "import time\ndef double(n):\n    open('waiting', 'w').close()\n    time.sleep(0.5)\n    return 2 * n\n"
    classroom.hand_in({"ann": classroom.right_words + waits})
    run = subprocess.Popen(classroom.command(), env=os.environ | {"TMPDIR": str(tmp_path)})
    killed = []

    def kill_the_waiting():
        for process in psutil.Process(run.pid).children(recursive=True):
            if os.path.exists(f"/proc/{process.pid}/cwd/waiting"):  # noqa: PTH110
                process.send_signal(signal.SIGKILL)
                killed.append(process)
        return killed

    wait_for(kill_the_waiting)
    assert run.wait() == 0
    assert classroom.scores() == {"ann": 10}
