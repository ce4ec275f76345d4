import pytest

from grader.course import Course
from grader.kit.student.portability import laptop_only
from grader.submission import Submission
from tests.kit.tiny_course import SETTINGS


@pytest.fixture
def warnings_of(course, write_files):
    write_files(course, {"assignments/hw/assignment.yaml": SETTINGS + "    nltk_data: [corpora/words]\n"})
    assignment = Course.find(course).assignment("hw")

    def warnings_of(code, **others):
        files = {f"{name}.py": text.encode() for name, text in {"hw": code, **others}.items()}
        return laptop_only(Submission("", files), assignment, ["nltk"], (3, 9))

    return warnings_of


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("def f():\n    import pandas as pd", "provide pandas"),
        ("def broken(:\n\nfrom spacy.lang import en", "provide spacy"),
        ("import importlib\nimportlib.import_module('jieba')", "provide jieba"),
        ("import nltk\nnltk.download('punkt')", "data punkt"),
        ("def f():\n    from nltk.corpus import stopwords as s\n    s.words('english')", "data stopwords"),
        ("import nltk as n\ndef f():\n    n.corpus.brown.sents()", "data brown"),
        ("from nltk import *\nsent_tokenize('a')", "data punkt_tab"),
        ("from nltk.stem import WordNetLemmatizer\nWordNetLemmatizer()", "data wordnet"),
        ("import nltk\nnltk.data.load('tokenizers/punkt/english.pickle')", "data punkt"),
        ("open(r'C:\\Users\\me\\list.txt')", "path will not exist"),
        ("from pathlib import Path\nPath('../list.txt')", "path will not exist"),
        ("import subprocess\nsubprocess.run(['sort'])", "another process"),
        ("from urllib.request import urlopen\nurlopen(address)", "no network"),
        ("import itertools\nitertools.batched(text, 2)", "needs Python 3.12, and your work is graded with 3.9"),
    ],
)
def test_what_will_not_work_when_graded_is_named(warnings_of, code, expected):
    [note] = warnings_of(code)
    assert expected in note.message
    assert note.place == f"hw.py, line {len(code.splitlines())}"


@pytest.mark.parametrize(
    "code",
    [
        "import re, os.path, nltk, helper\nfrom . import helper\nnltk.regexp_tokenize('a', 'a')",
        "from nltk.corpus import words\nwords.words()\nopen('data/text.txt')",
        """f"{d['a']}\\n" f'{d["b"]:>{width}}' "it's" f\'\'\'{d['c']}\'\'\'""",
        "import matplotlib.pyplot\nopen('/tmp/cache')\nopen('C:/Users/me/Helper.py')",
        "def word_tokenize(text): pass\nword_tokenize('import pandas')  # import spacy",
    ],
)
def test_what_will_work_is_left_alone(warnings_of, code):
    assert warnings_of(code, helper="", plots="import matplotlib") == []


def test_helpers_are_followed(warnings_of):
    [note] = warnings_of("from first import x", first="import second", second="import hw\nimport torch")
    assert note.place == "second.py, line 2"
