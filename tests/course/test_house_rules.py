"""HW1 under other house rules. `python -m benchmarks.house_rules` validates every value; these are a few together."""

import re
import shutil
from pathlib import Path

import pytest

from benchmarks.house_rules import copy_course
from grader.course import Course
from grader.course.options import read_offers
from grader.intake import read_one
from grader.kit.handout import handout_markdown
from grader.kit.starter import starter_script

ROOT = Path(__file__).parents[2]
# The options, the parts that are validated under them, and mistakes that must have retired.
COMBINATIONS = [
    ('end_marker: "</w>", clitics: [n\'t, "\'s"], porter_steps: 5', "stem bpe-encode", "stem-all-five-steps"),
    ("end_marker: none, clitics: [], keep_hyphens: false", "bpe-encode tokenize", "enc-no-marker tok-splits-hyphens"),
]


@pytest.mark.parametrize(("options", "parts", "retired"), COMBINATIONS)
def test_it_is_valid_and_a_mistake_that_became_the_rule_retires(grader, tmp_path, options, parts, retired):
    output = grader("validate", "hw1", cwd=copy_course(tmp_path, options, parts.split())).stdout
    assert "hw1 is valid" in output and "warning" not in output
    assert set(retired.split()) <= set(re.findall(r"[\w-]+", output.partition("Retired")[2]))


def test_the_handout_and_the_starter_follow(tmp_path):
    options = 'end_marker: "</w>", keep_hyphens: no, clitics: [n\'t], porter_steps: 4'
    homework = Course.find(copy_course(tmp_path, options, ["tokenize", "stem", "bpe-encode"])).assignment("hw1")
    handout, starter = handout_markdown(homework), starter_script(homework)
    assert "['low', 'er</w>']" in handout and "'poster', '-', 'print'" in handout and "**Step 4**" in handout
    assert """["we're", 'sure', 'she', 'did', "n't"]""" in handout and "**Step 5**" not in handout
    assert '"</w>"' in starter and "step 4" in starter
    assert not re.search(r"""["']_["']|\{[{%]|computed""", handout + starter)


def test_the_model_answer_follows_where_it_lies_and_a_copy_of_it_does_not(tmp_path):
    homework = Course.find(copy_course(tmp_path, 'end_marker: "</w>"', ["bpe-learn"])).assignment("hw1")
    copy = shutil.copytree(homework.model_answer.parent, tmp_path / "copy")
    for path in (homework.model_answer, homework.model_answer.parent):
        assert b"END_MARKER = '</w>'\n" in read_one(path, homework).files["hw1.py"]
    assert b'END_MARKER = "_"' in read_one(copy, homework).files["hw1.py"]


@pytest.mark.parametrize("name", read_offers(ROOT / "assignments/hw1"))
def test_the_bundled_values_are_the_defaults(name):
    assert (
        Course.find(ROOT).assignment("hw1").settings.options[name]
        == read_offers(ROOT / "assignments/hw1")[name].default
    )
