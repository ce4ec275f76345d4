"""Answers that share no code with the catalogues are named rightly, or not at all.

Those in wrong_answers/ were model-written from the handouts, without sight of the keys. Each is named after its
bugs, the costliest first, with `__` between them.
"""

from pathlib import Path

import pytest

from grader.course import Assignment
from grader.judge.judge import Judge
from grader.submission import Submission

HERE = Path(__file__).parent
ROOT = HERE.parents[1]


@pytest.fixture(scope="module", params=["hw1", "hw2"])
def judge(request):
    with Judge(Assignment.load(ROOT / "assignments" / request.param, ROOT, "a seed for tests"), confine=False) as judge:
        yield judge


def named(judge, source):
    result = judge.grade(Submission("sample", {judge.assignment.settings.file: source.encode()}))
    diagnoses = [diagnosis for part in result.parts for diagnosis in part.diagnoses]
    assert diagnoses, "it lost no points"
    return [diagnosis.id for diagnosis in diagnoses if diagnosis.id]


def spoiled(judge, change):
    return (judge.assignment.folder / "variants" / "from_the_handout.py").read_text("utf-8") + change


def test_a_known_mistake_in_another_style_is_named(judge):
    paths = sorted((HERE / "wrong_answers" / judge.assignment.name).glob("*.py"))
    assert paths
    found = {path.stem: named(judge, path.read_text("utf-8")) for path in paths}
    assert found == {path.stem: path.stem.replace("_", "-").split("--") for path in paths}


ODD_BUGS = {
    "hw1": """
tokenize = lambda text, right=tokenize: right(text)[::-1]
normalize = lambda tokens, right=normalize: [token[:6] for token in right(tokens)]
stem = lambda word, right=stem: right(word)[len(word) > 8 :]
learn_bpe = lambda counts, k, right=learn_bpe: [pair[::-1] for pair in right(counts, k)]
segment_chinese = lambda text, counts: re.findall("..?.?", text)
page_vocabulary = lambda html: [html]
""",
    "hw2": r"""
fit_power_law = lambda points, right=fit_power_law: (right(points)[0], right(points)[1] / 2)
encode_bytes = lambda text, merges, right=encode_bytes: sorted(right(text, merges))
split_sentences = lambda text: re.findall(r"(?:\S+\s*){1,5}", text)
""",
}


def test_odd_bugs_get_no_name(judge):
    names = set(named(judge, spoiled(judge, ODD_BUGS[judge.assignment.name])))
    assert names <= {"name-rebound"}  # which is how these bugs are put in


@pytest.mark.parametrize("judge", ["hw1"], indirect=True)
def test_a_half_finished_tokenizer_is_told_three_of_its_mistakes(judge):
    names = named(judge, spoiled(judge, "del KINDS[8:11], KINDS[:7]"))
    missing = {"address", "idiom", "abbreviation", "ampersand", "date", "tag", "emoticon", "ellipsis"}
    assert len(names) == 3 and {name.removeprefix("tok-splits-") for name in names} <= missing


BY_SPELLING = """
def encode_bpe(word, merges):
    pieces = [*word, "_"]
    for goal in map("".join, merges):
        done = []
        for piece in pieces:
            done += [done.pop() + piece if done and done[-1] + piece == goal else piece]
        pieces = done
    return pieces
"""


@pytest.mark.parametrize("judge", ["hw1"], indirect=True)
def test_merging_by_spelling_is_not_taken_for_longest_match(judge):
    assert named(judge, BY_SPELLING) == ["enc-compares-joined"]


def test_a_message_speaks_of_the_code_so_that_nobody_takes_it_for_a_rule(judge):
    oracles = [oracle for part in judge.parts for oracle in judge.answers.oracles(part).values()]
    messages = [mistake.message for oracle in oracles for mistake in oracle.key.mistakes]
    assert messages
    assert [message for message in messages if not message.startswith(("You ", "Your "))] == []
