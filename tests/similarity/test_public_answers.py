"""Near copies of the bundled answers."""

import ast
from pathlib import Path

import pytest

from grader.course import Course
from grader.similarity.public_answers import PublicAnswers
from grader.submission import Submission
from tests.gradebook.scratch import DOUBLE, SHOUT, Scratch

ROOT = Path(__file__).parents[2]
MODEL = "assignments/hw1/model/hw1.py"
HONEST = """
def normalize(tokens):
    return [t.lower() for t in tokens if any(c.isalnum() for c in t)]

def learn_bpe(word_counts, k):
    words = {tuple(word) + ("_",): count for word, count in word_counts.items()}
    merges = []
    for _ in range(k):
        pairs = Counter()
        for symbols, count in words.items():
            for pair in zip(symbols, symbols[1:]):
                pairs[pair] += count
        if not pairs:
            break
        best = max(pairs, key=pairs.get)
        merges.append(best)
        words = {merge(symbols, best): count for symbols, count in words.items()}
    return merges
"""


@pytest.fixture(scope="module")
def copied():
    answers = PublicAnswers(Course.find(ROOT).assignment("hw1"))
    return lambda code, name="hw1.py": answers.copied_by(Submission("x", {name: code.encode()}))


def read(path):
    return (ROOT / path).read_text(encoding="utf-8")


def disguised(code):
    """With other names and quotation marks, no comments, and its definitions in the reverse order."""
    tree = ast.parse(code)
    names = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    for node in ast.walk(tree):
        if isinstance(node, ast.Name) and node.id in names:
            node.id = f"my_{node.id}"
    tree.body.reverse()
    return ast.unparse(tree)


@pytest.mark.parametrize(
    "path",
    [
        MODEL,
        "assignments/hw1/variants/from_the_handout.py",
        "assignments/hw1/samples/all-parts-right.py",
        "assignments/hw1/keys/stem.py",
        "reference/porter.py",
    ],
)
def test_a_disguised_copy_is_traced_to_its_source(copied, path):
    assert copied(disguised(read(path))) == path


def test_one_copied_part_in_a_helper_module_is_enough(copied):
    model = read(MODEL)
    stemmer = model[model.index("def shape") : model.index("def stem")]
    assert copied(f"{HONEST}\n{stemmer}\ndef broken(:\n", "utils.py") == MODEL


def test_the_starter_and_short_honest_answers_are_not_listed(copied):
    assert copied(read("assignments/hw1/starter/hw1.py") + HONEST) == ""


@pytest.mark.parametrize("has_roster", [False, True])
def test_grade_lists_a_near_copy_for_staff_alone(tmp_path, has_roster):
    ta = Scratch(tmp_path)
    ta.write("course/reference/answers.py", read(MODEL))
    if has_roster:
        ta.enrol(2)
    files = {"a_4101_1_hw1.py": DOUBLE + disguised(read(MODEL)), "b_4102_2_hw1.py": DOUBLE + SHOUT + HONEST}
    said = ta.spawn("grade", "hw1", ta.download("class.zip", files), "-o", "out", "--jobs", 1)
    assert said.count("near copy") == 1 and "a_4101: is a near copy of reference/answers.py" in said
    pages = [
        path.relative_to(tmp_path / "out") for path in tmp_path.glob("out/**/*.html") if "near copy" in path.read_text()
    ]
    assert pages and "feedback" not in {page.parts[0] for page in pages}
    assert not has_roster or "near copy" in ta.run("status", "hw1")
