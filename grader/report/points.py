"""Points as people read them."""

from collections.abc import Iterable
from functools import lru_cache

from grader.result import Result


@lru_cache
def points(value: float) -> str:
    return f"{round(value, 2) + 0.0:.2f}".rstrip("0").rstrip(".")  # adding 0.0 turns -0.0 into 0.0


def out_of(score: float, max_score: float) -> str:
    return f"{points(score)} / {points(max_score)}"


def rounded_to_add_up(values: Iterable[float]) -> list[float]:
    """Each value to two places, such that they add up to their rounded sum. None depends on a later one."""
    shares = []
    exact = given = 0.0
    for value in values:
        exact += value
        total = round(exact, 2)
        shares.append(round(total - given, 2))
        given = total
    return shares


def part_scores(result: Result) -> dict[str, float]:
    """The score of each part that has one, by name."""
    scores = {part.name: part.score for part in result.parts if part.score is not None}
    return dict(zip(scores, rounded_to_add_up(scores.values()), strict=True))
