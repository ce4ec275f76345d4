import importlib
import itertools
import sys
import textwrap

import pytest

from grader.suite.portable_verify import CannotTravel, PortableVerify, portable_source

KEY = """
import math, re
from collections import Counter
import numpy

WORD = re.compile("[a-z]+")

def search(items):
    return [max(items)]

def solve(items):
    return search(items)

def worth(chosen, scale=1):
    return scale * sum(chosen)

def judge_all(got, items):
    return got == search(items)
"""
TRAVEL = {
    "calls-the-solver": """
        if not set(got) <= set(items) or len(got) != 1:
            return "Choose one item."
        if worth(got, 2) != 2 * worth(search(items)):
            return f"{worth(got):>3} is not {sum(search(items)):.1f}."
    """,
    "solves-inline-with-the-same-loop-variable": """
        total: int = 0
        seen = set()
        for item in got:
            if item in seen or item not in items:
                return "Choose from the items."
            seen.add(item)
            total += item
        SECRET = -math.inf
        for item in items:
            SECRET = max(SECRET, item)
        return None if math.isclose(total, SECRET) else "Not the best."
    """,
    "libraries": """
        table = numpy.array(items) * 1.0
        if Counter(got) - Counter(items) or not WORD.match("a" * len(got)):
            return "Choose from the items."
        return None if numpy.isin(got, table).all() and sum(got) == table.max() else "Not the best."
    """,
}


@pytest.fixture
def key_with(tmp_path, monkeypatch):
    def make(body):
        body = textwrap.indent(textwrap.dedent(body), "    ")
        (tmp_path / "some_key.py").write_text(f"{KEY}\ndef verify(got, items: list):{body}")
        monkeypatch.syspath_prepend(tmp_path)
        return importlib.import_module("some_key")

    yield make
    del sys.modules["some_key"]


@pytest.mark.parametrize("name", TRAVEL)
def test_it_gives_the_verdict_of_verify_without_the_solution(key_with, tmp_path, name):
    key = key_with(TRAVEL[name])
    for items in ([1, 2, 3], [2, 2], [-1, -2]):
        source = portable_source(key.verify, key.solve, {"items": items}, tmp_path)
        assert not any(word in source for word in ("SECRET", "search", "max"))
        portable = PortableVerify(source, {"items": items}, [])
        for got in [list(got) for size in range(3) for got in itertools.product(range(-2, 4), repeat=size)]:
            assert portable(got) == key.verify(got, items), source


@pytest.mark.parametrize("body", ["\nreturn judge_all(got, items)", "\nreturn search(got) != search(items)"])
def test_code_that_may_solve_the_task_stays_behind(key_with, tmp_path, body):
    key = key_with(body)
    with pytest.raises(CannotTravel, match="may also solve the task"):
        portable_source(key.verify, key.solve, {"items": [1]}, tmp_path)
