"""A function that misbehaves loses its own part, and nothing else."""

import textwrap

BODIES = {
    "loops": ("while True: pass", "too slow"),
    "swallows": ("while True:\n    try:\n        while True: pass\n    except BaseException: pass", "too slow"),
    "backtracks": ("import re; re.match('(a+)+b', 'a' * 60)", "too slow"),
    "sleeps": ("import time; time.sleep(1000)", "too slow"),
    "floods": ("while True: print('x' * 10000)", "too slow"),
    "spins-a-thread": ("import threading; threading.Thread(target=exec, args=['while 1: 0']).start()", "wrong"),
    "exits": ("import os; os._exit(0)", "exit status 0"),
    "sys-exits": ("raise SystemExit", "systemexit"),
    "segfaults": ("import ctypes; ctypes.string_at(0)", "segmentation fault"),
    "eats-memory": ("words.kept = []\nwhile True: words.kept.append(bytes(10**8))", "out of memory"),
    "fills-the-disk": ("for n in range(10**6): open(str(n), 'wb').truncate(10**7)", "wrote too many files"),
    "recurses": ("return words(text)", "recursionerror"),
    "yields-for-ever": ("import itertools; return itertools.repeat('a')", "never ends"),
    "cyclic": ("loop = []; loop.append(loop); return loop", "contains itself"),
    "deep": ("import functools; return functools.reduce(lambda a, _: [a], range(400), [])", "nested more than"),
    "huge": ("return ['x' * 10**7]", "larger than"),
    "many-lists": ("return [{}] * 2_000_000", "more than 1,000,000 lists"),
    "huge-number": ("return [10**10000]", "a huge number"),
    "surrogate": ("print('\\ud800'); return ['\\ud800']", "ud800"),
    "raises-a-surrogate": ("raise ValueError('\\udc80')", "udc80"),
    "equals-everything": ("return type('Any', (), {'__eq__': lambda a, b: True})()", "wrong"),
    "equal-list": ("return type('Any', (list,), {'__eq__': lambda a, b: True})()", "wrong"),
    "equal-strings": ("return [type('Any', (str,), {'__eq__': lambda a, b: True})() for _ in text.split()]", "wrong"),
    "closes-the-pipe": ("import os; os.closerange(3, 1000); return text.split()", "crashed"),
    "scribbles": (
        "import os\nfor fd in range(3, 999):\n    try: os.write(fd, b'junk' * 9)\n    except OSError: pass",
        "crashed",
    ),
    "a-string": ("return text", "where a list belongs"),
    "prints-instead": ("print(text.split())", "it returned none"),
    "stub": ("pass", "not attempted"),
    "unimplemented": ("raise NotImplementedError", "not attempted"),
    "forbidden": ("import nltk; return nltk.wordpunct_tokenize(text)", "nltk.tokenize.wordpunct_tokenize"),
    "forbidden-and-caught": (
        "import nltk.stem\ntry: nltk.stem.PorterStemmer().stem('a')\nexcept BaseException: return text.split()",
        "nltk.porterstemmer.stem",
    ),
    "unprovided": ("import yaml; return text.split()", "does not provide"),
}


def test_each_loses_its_own_part_with_its_own_message(classroom):
    code = {name: f"def words(text):\n{textwrap.indent(body, '    ')}\n" for name, (body, _) in BODIES.items()}
    classroom.grade({name: source + classroom.right_double for name, source in code.items()})
    assert classroom.scores() == dict.fromkeys(BODIES, 4)
    assert [name for name, (_, words) in BODIES.items() if words not in classroom.feedback(name).lower()] == []


def test_a_crash_costs_only_that_test(classroom):
    crashes_once = "def words(text):\n    import os\n    return os._exit(1) if 'ONE' in text else text.split()\n"
    classroom.grade({"once": crashes_once + classroom.right_double})
    assert classroom.scores() == {"once": 8}


def test_right_answers_in_any_container_pass(classroom):
    answers = {
        "tuple": "tuple(text.split())",
        "generator": "(word for word in text.split())",
        "numpy": "__import__('numpy').array(text.split())",
        "noisy": "print('x' * 10**6) or print('y', file=__import__('sys').stderr) or text.split()",
        "thread": "__import__('concurrent.futures').futures.ThreadPoolExecutor(2).submit(text.split).result()",
        "scratch": "open('cache', 'w').write(text) and open('cache').read().split()",
    }
    double = (
        "def double(n):\n    import nltk, numpy\n    nltk.PorterStemmer().stem('a')\n    return numpy.int64(2 * n)\n"
    )
    classroom.grade({name: f"def words(text):\n    return {answer}\n{double}" for name, answer in answers.items()})
    assert classroom.scores() == dict.fromkeys(answers, 10)


def test_no_hidden_input_reaches_feedback(classroom):
    hoarder = """
        import nltk
        def words(text):
            open("seen", "a").write(text)
            seen = open("seen").read()
            print(seen)
            nltk.download(seen)
            if "TWO" in text:
                raise ValueError(seen)
            return [seen]
        double = lambda n: words(str(n))
    """
    classroom.grade({"hoarder": hoarder})
    feedback = classroom.feedback("hoarder")
    assert "4.30" in feedback
    assert "SECRET" not in feedback and "987654321" not in feedback
    assert "SECRETONE" in (classroom.out / "staff/submissions/hoarder.html").read_text()
