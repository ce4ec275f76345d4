import html
import re
import subprocess
import sys

import numpy as np
import pytest

from grader.course import Course
from grader.similarity.fingerprints import fingerprints, matching_lines
from grader.similarity.index import SPARE_BITS
from grader.similarity.page import render_similar_page
from grader.similarity.pairs import pairs_and_rings
from grader.similarity.search import find_similar
from grader.submission import Submission
from tests.intake.hand_ins import notebook, write

GIVEN = """def read_counts(path):
    with open(path, encoding="utf-8") as lines:
        rows = [line.rstrip().split(None, 1) for line in lines if line.strip() and not line.startswith("#")]
    return {word: int(count) for word, count in rows if int(count) > 0 and len(word) < 100}
"""
SCANNER = """def tokenize(text):
    tokens, start = [], None
    for place, character in enumerate(text + " "):
        if character.isalnum() and start is None:
            start = place
        elif not character.isalnum() and start is not None:
            tokens.append(text[start:place])
            start = None
    return tokens
"""
RECURSIVE = """def tokenize(text):
    if len(text) < 2 or " " not in text.strip():
        return list(filter(None, map(str.strip, [text])))
    middle = min(range(len(text)), key=lambda i: (text[i] != " ", abs(2 * i - len(text))))
    return tokenize(text[:middle]) + tokenize(text[middle + 1:])
"""
STACK = """def tokenize(text):
    pending = list(reversed(text)); done = [""]
    while pending:
        top = pending.pop()
        done[-1:] = [done[-1], ""] if top in " ,." else [done[-1] + top]
    return [piece for piece in done if bool(piece) is True]
"""
GROUPS = """def tokenize(text):
    try:
        for kind, run in itertools.groupby(iter(text), key=lambda c: (ord(c) >> 5, c.isspace())):
            yield from ([] if kind[1] else ["".join(tuple(run))] * int(not kind[1]))
    finally:
        assert isinstance(text, (str, bytes)), type(text)
"""
DISGUISED = SCANNER.replace("tokens", "out").replace("start", "i").replace(":\n", ":  # <script>alert(1)</script>\n\n")


def run(folder, *options):
    arguments = ["similar", "hw1", folder / "class", "-o", folder / "out", "--course", folder, *options]
    return subprocess.run([sys.executable, "-m", "grader", *arguments], capture_output=True, text=True)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    files = {
        "course.yaml": "seed: x",
        "assignments/hw1/assignment.yaml": "{title: One, file: hw1.py, parts: {a: {points: 1, functions: [tokenize]}}}",
        "assignments/hw1/starter/hw1.py": GIVEN,
        "assignments/hw1/model/hw1.py": GIVEN + RECURSIVE,
        "reference/tokens/stack.py": f"raise SystemExit('never imported')\n{STACK}",
        "class/ann.py": GIVEN + SCANNER,
        "class/ben&co.ipynb": notebook(GIVEN, f"%%time\n{DISGUISED}"),
        "class/cat.py": GIVEN + RECURSIVE,
        "class/dan/hw1.py": f"{GIVEN}from helper import tokenize\n",
        "class/dan/helper.py": STACK,
        "class/eve.py": GIVEN + GROUPS,
        "class/fay.py": GIVEN,
        "class/gus.py": "",
    }
    return write(tmp_path_factory.mktemp("course"), files)


@pytest.fixture(scope="module")
def page(folder):
    done = run(folder)
    assert (done.returncode, done.stderr) == (0, "")
    assert "6 submissions compared" in done.stdout
    return (folder / "out/staff/similar.html").read_text(encoding="utf-8")


def test_copies_are_paired_and_starter_code_pairs_nobody(page):
    names = [html.unescape(name) for name in re.findall(r"<figcaption>(\S+)", page)]
    pairs = {frozenset(pair) for pair in zip(names[::2], names[1::2], strict=True)}
    expected = [("ann", "ben&co"), ("cat", "assignments/hw1/model/hw1.py"), ("dan", "reference/tokens/stack.py")]
    assert pairs == set(map(frozenset, expected))


def test_the_page_keeps_code_as_text_and_says_who_was_left_out(page):
    assert "<script" not in page
    assert "&lt;script&gt;" in page
    assert "gus.py is empty" in page


def test_the_page_replaces_only_an_earlier_one(folder, page):
    path = folder / "out/staff/similar.html"
    path.write_text("Notes for the hearing")
    assert "would be lost" in run(folder).stderr
    assert path.read_text() == "Notes for the hearing"
    path.write_text(page, "utf-8")
    assert run(folder).returncode == 0


def test_a_short_list_says_what_it_leaves_off_and_still_has_every_ring(folder):
    codes = {"a": SCANNER + STACK, "b": GROUPS}
    submissions = [Submission(f"{ring}{n}", {"hw1.py": codes[ring].encode()}) for ring in codes for n in range(20)]
    findings = find_similar(Course.find(folder).assignment("hw1"), submissions, most=1)
    assert findings.rings == [[f"{ring}{n}" for n in range(20)] for ring in codes]
    assert (len(findings.leads), findings.left_off) == (1, 2)
    page = render_similar_page("One", findings)
    assert "b19" in page and "Not shown: 2 more pairs" in page


def test_the_copied_lines_are_the_ones_marked():
    before = f'\n\n"""A long\ndocstring."""\nclass Something:\n    pass\n{GIVEN}# a comment\n'
    first = before.count("\n")
    assert matching_lines(before + SCANNER + STACK, fingerprints([DISGUISED])) == set(range(first, first + 9))


@pytest.mark.parametrize("seed", range(3))
def test_a_large_ring_is_linked_whole_and_hides_no_pair(seed):
    rng = np.random.default_rng(seed)

    def prints(*parts):
        return np.unique(np.concatenate(parts)) << SPARE_BITS

    def own(count):
        return rng.integers(-(2**40), 2**40, count)

    idioms, leaked, lent = own(1000), own(400), own(100)
    order = rng.permutation(300).tolist()
    ring, pair = set(order[:40]), set(order[40:42])
    students = [
        prints(rng.choice(idioms, 200), leaked if n in ring else own(400), lent if n in pair else own(100))
        for n in range(300)
    ]
    pairs, rings = pairs_and_rings(students, [])
    assert pair in [{found.student, found.other} for found in pairs[:2]]
    assert rings == [sorted(ring)]
