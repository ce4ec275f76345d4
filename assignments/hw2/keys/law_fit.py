"""A power law fitted by least squares on the logarithms."""

import math
from collections.abc import Callable
from random import Random
from statistics import linear_regression

from grader.suite import Arguments, Key, Mistake, vary

Scale = Callable[[float], float]
MISMATCHED_AXES: list[tuple[Scale, Scale]] = [
    (float, float),
    (float, math.log),
    (math.log, float),
    (math.log, math.log10),
    (math.log10, math.log),
]


def fit_power_law(points: list[tuple[float, float]]) -> tuple[float, float]:
    points = vary("fit-axes-swapped", points, [(y, x) for x, y in points])
    points = vary("fit-two-points", points, [points[0], points[-1]], points[:2], points[-2:], points[1:3])
    scale_x, scale_y = vary("zipf-bad-logs", (math.log, math.log), *MISMATCHED_AXES)
    b, intercept = linear_regression([scale_x(x) for x, _ in points], [scale_y(y) for _, y in points])
    intercept = min(intercept, 100)
    as_log10, as_log2 = intercept / math.log(10), intercept / math.log(2)
    wrongly_undone = [intercept, as_log10, as_log2, 10**intercept, math.exp(as_log10), math.exp(as_log2)]
    a = vary("heaps-bad-line", math.exp(intercept), *wrongly_undone)
    (first_x, first_y), (last_x, last_y) = points[0], points[-1]
    textbook = [(10, 0.5), (10, 0.7), (44, 0.49), (last_y / last_x**0.5, 0.5), (first_x * first_y, -1)]
    a, b = vary("heaps-not-fitted", (a, b), *textbook)
    b = vary("fit-loses-sign", b, abs(b), -b)
    a, b = vary("fit-rounded", (a, b), *((round(a, digits), round(b, digits)) for digits in (2, 3, 4)))
    return vary("fit-returns-swapped", (a, b), (b, a))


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
    fit_power_law,
    [
        Mistake(
            "zipf-bad-logs",
            "Your line is not fitted to logarithms of both x and y in one base.",
            "A power law is straight only on log-log axes. What exactly do you pass to the fit?",
        ),
        Mistake(
            "heaps-bad-line",
            "Your a is the line's intercept itself, or undoes it in the wrong base.",
            "Set x to 1 in both forms of the law. How are the intercept and a related?",
        ),
        Mistake(
            "heaps-not-fitted",
            "You return a textbook's exponent in place of a fitted one.",
            "Those values describe somebody else's corpus. Both of yours must come from the points.",
        ),
        Mistake(
            "fit-axes-swapped",
            "You fit x as a function of y.",
            "Check the order in which your fitting code takes its two lists.",
        ),
        Mistake(
            "fit-two-points",
            "Your line goes through two of the points and ignores the others.",
            "Real points do not lie on a line. Least squares gives every one of them a say.",
        ),
        Mistake(
            "fit-loses-sign",
            "Your b has the wrong sign.",
            "Books often write Zipf's law with a minus sign built in. The handout's form has none.",
        ),
        Mistake(
            "fit-returns-swapped",
            "You return (b, a).",
            "Fitting functions give the slope first. Which of a and b is the slope?",
        ),
        Mistake("fit-rounded", "You round a and b.", "Round when you print a number, not when you return it."),
    ],
    generate=_points,
    allows=_fits,
    rules={
        "Return a itself, not its logarithm, and b with its sign.": [[(1, 3), (2, 12)], [(1, 8), (2, 2)]],
        "Use ordinary least squares of log y on log x, over all the points, each with the same weight.": [
            *[[(1, 9), (2, 3), (3, 4)], [(2, 2), (4, 3), (6, 7)]],
        ],
    },
)
