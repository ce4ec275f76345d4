"""Through the real command, where one judge may grade many submissions in turn."""

import pytest

REMEMBERING = {
    "its own module": ("seen = []", "seen"),
    "built-ins": ("import builtins\nseen = vars(builtins).setdefault('seen', [])", "seen"),
    "a library, late": ("import math", "vars(math).setdefault('seen', [])"),
    "TestCase": ("unittest.TestCase.seen = getattr(unittest.TestCase, 'seen', [])", "self.seen"),
    "deep in a library": ("import logging", "logging.getLogger('it').filters"),
}


@pytest.mark.parametrize("place", REMEMBERING)
def test_no_submission_meets_what_the_suite_kept_of_another(checks, grader, write_files, read_results, place):
    top, kept = REMEMBERING[place]
    body = f"{kept}.append(solution.one())\nself.assertEqual({kept}, [1])"
    folder = checks({"first": body}, top=f"import solution\n{top}\n").folder
    write_files(folder / "class", {f"s{n}/solution.py": "def one(): return 1" for n in range(4)})
    grader("grade", "hw", folder / "class", "-o", folder / "out", "--course", folder / "course", "--jobs", "1")
    assert [result["score"] for result in read_results(folder / "out").values()] == [1] * 4
