from collections import Counter

import numpy as np
import pandas as pd
import pytest
from numpy.typing import NDArray

from grader.authoring.case_text import read_text
from grader.errors import UserError
from grader.suite import Key
from grader.suite.case_file import read_cases
from grader.suite.oracle import Oracle


class Bag:
    def __init__(self, capacity: int) -> None:
        self.counts = Counter()

    def add(self, word: str, times: int = 1) -> None:
        self.counts[word] += times

    def commonest(self) -> str:
        return self.counts.most_common(1)[0][0]

    @staticmethod
    def double(number: int) -> int:
        return 2 * number


def kinds(a: np.ndarray, b: dict[str, np.ndarray], c: NDArray[np.float32] | None, frame: pd.DataFrame) -> list[str]:
    return [str(array.dtype) for array in (a, b["x"], c, frame["n"])] + [frame["word"][0]]


def read(solve, text):
    return read_text(text, "cases", lambda file: read_cases(file, lambda _: Oracle(Key(solve), solve.__name__)))


def test_an_object_is_built_and_its_methods_called():
    first, second = read(
        Bag,
        """
        - input: {capacity: 2, then: [add: no, add: {word: 01, times: 3}, commonest]}
        - {input: {capacity: 2, then: [double: 4]}, expected: 8}
        """,
    )
    assert str(first.call) == "x = Bag(2); x.add('no'); x.add('01', 3); x.commonest()"
    assert first.accepted == ["01"] and second.why_wrong(8) is None


def test_every_faulty_case_is_named_at_once():
    inputs = {
        "{capacity: 2}": "under `then` a list of calls",
        "{then: [commonest]}": "missing a required argument: 'capacity'",
        "{capacity: 2, then: [ad: x]}": "no method ad. It has add, commonest, double",
        "{capacity: 2, then: [{add: x, double: 2}]}": "write each call as",
        "{capacity: 2, then: [double: two]}": "valid integer",
        "{capacity: 2, then: [commonest]}": "the answer key fails",
    }
    with pytest.raises(UserError) as raised:
        read(Bag, "".join(f"- input: {given}\n" for given in inputs))
    for number, (line, cause) in enumerate(zip(str(raised.value).splitlines(), inputs.values(), strict=True), 1):
        assert line.startswith(f"cases, line {number}:") and cause in line


def test_arrays_and_data_frames():
    given = "- input: {a: [[1, 2]], b: {x: [1, 0.5]}, c: [1], frame: {n: [1, 2], word: [01, no]}}"
    assert read(kinds, given)[0].accepted == [["int64", "float64", "float32", "int64", "01"]]
    for faulty in "[[1, 2], [3]]", "[one]":
        with pytest.raises(UserError, match="line 1: input.a"):
            read(kinds, given.replace("[[1, 2]]", faulty))
