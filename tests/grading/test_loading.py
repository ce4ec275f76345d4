"""Files as students really write them."""

import random

from grader.sandbox.inside import parsing

DEMO_LINES = {
    "input": "name = input('Name? ')",
    "exit": "import sys; sys.exit(1)",
    "quit": "quit()",
    "hard-exit": "import os; os._exit(0)",
    "download": "import nltk; nltk.download('punkt')",
    "missing-file": "corpus = open('/home/me/corpus.txt').read()",
    "argv": "import sys; path = sys.argv[1]",
    "missing-library": "import pandas as pd",
    "loop": "while True: pass",
    "sleep": "import time; time.sleep(1000)",
    "python-2": "print 'hello'",
    "pool": "import multiprocessing; multiprocessing.Pool(2)",
}


def test_demo_code_costs_nothing_and_is_reported_with_its_line(classroom):
    classroom.grade({name: f"{line}\n{classroom.right}{line}\n" for name, line in DEMO_LINES.items()})
    assert classroom.scores() == dict.fromkeys(DEMO_LINES, 10)
    for name in DEMO_LINES:
        assert "hw.py, line 1" in classroom.feedback(name) and "hw.py, line 6" in classroom.feedback(name), name


def test_untidy_but_right_files(classroom):
    right = classroom.right
    classroom.grade(
        {
            "windows": ("\ufeff" + right.replace("\n", "\r\n")).encode(),
            "latin-1": b"# caf\xe9\n" + right.encode(),
            "magics": f"!pip install nltk\n%matplotlib inline\n{right}",
            "rewraps-stdout": f"import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer)\nprint(1)\n{right}",
            "future": "from __future__ import annotations\n" + right.replace("(text)", "(text: Missing)"),
            "many-hangs": "import os\n" + "os._exit(0)\n" * 30 + right,
            "helper": "from tokenize import *\nfrom .tools.maths import double\n",
            "helper/tokenize.py": f"input()\n{classroom.right_words}",
            "helper/tools/maths.py": classroom.right_double,
        }
    )
    assert set(classroom.scores().values()) == {10}


SPLITS = "def words(text):\n    return re.findall(r'\\S+', text)\n"
BURN = "from time import process_time as now\ndef burn(time):\n    end = now() + time\n    while now() < end: 0\n"
STYLES = {
    "two-imports": "import pandas, re\n" + SPLITS,
    "two-names": "from os import nothing, sep\nwords = lambda text: sep and text.split()\n",
    "hints": "import re\n" + SPLITS.replace("(text):", "(text: Text) -> List[str]:"),
    "class-hints": "from dataclasses import *\n@dataclass\nclass A:\n    a: List\nwords = lambda t: A(t.split()).a\n",
    "decorator": "import re\nfrom numba import njit\n@njit(cache=True)\n" + SPLITS,
    "under-main": "if __name__ == '__main__':\n    input()\n    def words(text): return text.split()\n",
    "set-up-under-main": "def words(text): return P.findall(text)\n"
    "if __name__ == '__main__':\n    import re\n    P = re.compile(r'\\S+')\n    while True: pass\n",
    "one-try": "try:\n    import pandas\n    import re\nexcept ImportError:\n    exit('Install it')\n" + SPLITS,
    "hoards": "import re\nkept = []\nwhile True: kept.append(bytes(50_000))\n"
    "def words(text): return bytes(10**7) and text.split()\n",
    "hangs-after-an-import": "def main():\n    import other\n    while True: pass\nmain()\nfrom other import words\n",
    "name-reused": "import re\n" + SPLITS + "words = words('a b')\n",
    "notebook-bar": "from tqdm.notebook import tqdm\nwords = lambda text: [word for word in tqdm(text.split())]\n",
    "prints-to-a-file": "import sys\nwords = lambda t: print(t) or t.split()\nwith open('o', 'w') as sys.stdout: 0\n",
    "subfolder": "import sys\nsys.path.append('lib')\nfrom helper import words\n",
    "set-up-and-hang": BURN + "while True: pass\nSEP = burn(0.4)\nwords = lambda text: text.split(SEP)\n",
    "table-and-exits": "import os\nT = {}\ndef fill(): T[1] = None\nfor k in [0]: T[k] = 1\nfill()\n"
    "def words(text): return text.split(T[T[0]])\n" + "os._exit(0)\n" * 6,
    "slow-demos": BURN + "burn(0.6)\n" * 3 + "import re\n" + SPLITS,
}


def test_right_answers_in_unusual_styles(classroom):
    helpers = {"subfolder/lib/helper.py": "from other import words\n", "subfolder/lib/other.py": classroom.right_words}
    helpers["hangs-after-an-import/other.py"] = "import re\n" + SPLITS
    classroom.grade({name: source + classroom.right_double for name, source in STYLES.items()} | helpers)
    assert classroom.scores() == dict.fromkeys(STYLES, 10)


def test_a_progress_bar_needs_no_library(classroom):
    settings = (classroom.course / "assignments/hw/assignment.yaml").read_text()
    classroom.change({"assignment.yaml": settings.replace("[nltk, numpy]", "[]")})
    bars = """
        from tqdm.auto import tqdm, trange
        def words(text):
            with tqdm(total=3) as bar:
                bar.update(1)
            return [word for word in tqdm(text.split(), desc="Words") for _ in trange(1)]
    """
    assert classroom.grade({"ann": bars})["ann"]["score"] == 6


def test_slow_demo_code_is_not_charged_after_a_crash(classroom):
    crashes = "import os\nwords = lambda text: text.split() if 'TWO' in text else os._exit(1)\n"
    classroom.grade({"ann": BURN + "burn(0.7)\n" * 2 + crashes})
    assert classroom.scores() == {"ann": 2}


def test_a_syntax_error_costs_its_own_function(classroom):
    broken = {
        "colon": "def words(text)\n    return text.split()\n",
        "bracket": "def words(text):\n    return text.split(\n",
        "docstring": 'def words(text):\n    """Open\n    return text.split()\n',
        "indent": "def words(text):\n    a = 1\n  return text.split()\n",
        "empty": "def words(text):\n",
    }
    double = 'def double(n):\n    """Twice."""\n    return len(TWO) * n\nTWO = """\nab\n""".strip()\n'
    classroom.grade({name: source + double for name, source in broken.items()})
    assert classroom.scores() == dict.fromkeys(broken, 4)
    assert all("Syntax error" in classroom.feedback(name) for name in broken)


def test_a_missing_function_is_told_from_a_wrong_one(classroom):
    classroom.grade(
        {"typo": "def word(text): return []", "method": "class A:\n    def words(self, text): ...", "blank": ""}
    )
    assert "check the spelling" in classroom.feedback("typo")
    assert "inside the class A" in classroom.feedback("method")
    assert classroom.results()["blank"]["extra_data"]["status"] == "rejected"


def test_damage_to_one_function_leaves_the_others():
    rng = random.Random(0)
    bodies = [
        '    """Doc."""\n    return [x,\n        1]\n',
        "    if x:\n        return 'a'\n    else:\n        return {}\n",
    ]
    for _ in range(400):
        functions = [f"def f{number}(x):\n{rng.choice(bodies)}" for number in range(4)]
        victim = rng.randrange(4)
        at = rng.randrange(1, len(functions[victim]) - 1)
        junk = rng.choice(["(", "]", "'", '"""', "\\", "\n", "\0", "\t", "$", ""])
        functions[victim] = functions[victim][:at] + junk + functions[victim][at + rng.randrange(2) :]
        source = "".join(functions)
        statements, _ = parsing.parse(source)
        kept = {getattr(statement, "name", ""): statement.lineno for statement in statements}
        for name in {f"f{number}" for number in range(4) if number != victim}:
            assert source.split("\n")[kept[name] - 1] == f"def {name}(x):", source
