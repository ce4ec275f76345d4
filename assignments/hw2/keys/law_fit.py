"""A power law fitted by least squares on the logarithms."""

import math
from collections.abc import Callable
from itertools import permutations
from random import Random
from statistics import linear_regression

from grader.suite.key import Arguments, Key, any_of

from .catalogue import RIGHT, catalogue

Scale = Callable[[float], float]


def fit_power_law(points: list[tuple[float, float]]) -> tuple[float, float]:
    return _fit_power_law(RIGHT, points)


def _fit_power_law(slip: str, points: list[tuple[float, float]]) -> tuple[float, float]:
    log_x: Scale = math.log
    log_y: Scale = math.log
    undo: Scale = math.exp
    if slip == "zipf-bad-logs":
        (log_x, log_y), undo = any_of(_MISMATCHED_AXES), any_of(_UNDOINGS)
    if slip == "heaps-bad-line":
        log_x, undo = any_of(_WRONGLY_UNDONE)
        log_y = log_x
    if slip == "fit-axes-swapped":
        points = [(y, x) for x, y in points]
    if slip == "fit-two-points":
        points = [points[0], points[any_of([-1, 1])]]
    slope, intercept = linear_regression([log_x(x) for x, _ in points], [log_y(y) for _, y in points])
    a, b = undo(intercept), slope
    if slip == "heaps-not-fitted":
        (first_x, first_y), (last_x, last_y) = points[0], points[-1]
        guesses = [(10, 0.5), (10, 0.7), (10, 0.75), (44, 0.49), (last_y / last_x**0.5, 0.5), (first_x * first_y, -1)]
        a, b = any_of(guesses)
    if slip == "fit-loses-sign":
        b = any_of([abs(b), -b])
    if slip == "fit-rounded":
        digits = any_of([2, 3, 4])
        a, b = round(a, digits), round(b, digits)
    return (b, a) if slip == "fit-returns-swapped" else (a, b)


def _ten_to(power: float) -> float:
    return math.pow(10, power)


_BASES: dict[Scale, Scale] = {math.log: math.exp, math.log10: _ten_to, math.log2: lambda power: math.pow(2, power)}
_UNDOINGS: list[Scale] = [float, *_BASES.values()]
_MISMATCHED_AXES: list[tuple[Scale, Scale]] = [
    (float, float),
    (float, math.log),
    (math.log, float),
    *permutations(_BASES, 2),
]
_WRONGLY_UNDONE = [(log, undo) for log in _BASES for undo in _UNDOINGS if undo is not _BASES[log]]


def _points(rng: Random) -> Arguments:
    xs = sorted(rng.sample(range(1, 13), rng.randint(2, 4)))
    return {"points": list(zip(xs, rng.sample(range(1, 20), len(xs)), strict=True))}


def _fits(points: list[tuple[float, float]]) -> bool:
    """A flat line is left out: its slope is rounding noise, which no two methods share."""
    return (
        all(len(point) == 2 and min(point) > 0 for point in points)
        and len({x for x, _ in points}) == len(points) > 1
        and 1e-3 < abs(linear_regression(*zip(*(map(math.log, point) for point in points), strict=True)).slope) < 9
    )


FIT_POWER_LAW = Key(
    solve=fit_power_law,
    generate=_points,
    allows=_fits,
    probes=[
        {"points": points}
        for points in [[(1, 3), (2, 12)], [(1, 8), (2, 2)], [(1, 9), (2, 3), (3, 4)], [(2, 2), (4, 3), (6, 7)]]
    ],
    mistakes=catalogue(
        _fit_power_law,
        {
            "zipf-bad-logs": (
                "Your line is not fitted to logarithms of both x and y in one base.",
                "A power law is straight only on log-log axes. What exactly do you pass to the fit?",
            ),
            "heaps-bad-line": (
                "Your b is right, but your a is the line's intercept, or undoes it in the wrong base.",
                "Set x to 1 in both forms of the law. How are the intercept and a related?",
            ),
            "heaps-not-fitted": (
                "You return a textbook's exponent in place of a fitted one.",
                "Those values describe somebody else's corpus. Both of yours must come from the points.",
            ),
            "fit-axes-swapped": (
                "You fit x as a function of y.",
                "Check the order in which your fitting code takes its two lists.",
            ),
            "fit-two-points": (
                "Your line goes through two of the points and ignores the others.",
                "Real points do not lie on a line. Least squares gives every one of them a say.",
            ),
            "fit-loses-sign": (
                "Your b has the wrong sign.",
                "Books often write Zipf's law with a minus sign built in. The handout's form has none.",
            ),
            "fit-returns-swapped": (
                "You return (b, a).",
                "Fitting functions give the slope first. Which of a and b is the slope?",
            ),
            "fit-rounded": ("You round a and b.", "Round when you print a number, not when you return it."),
        },
    ),
)
