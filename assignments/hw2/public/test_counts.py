import math
from contextlib import suppress

import pytest

from grader.suite import Fault, Plot, Series, Wrong, cases, prepared, same, show

LAWS = prepared("laws")
POINTS_PLOTTED = 120


@pytest.mark.parametrize("case", cases())
def test_example(student, case):
    case.check(student)


def test_many_types(student):
    """a point for every type, however many"""
    points = student.zipf_points([f"word{number}" for number in range(1_200)])
    if not same(points, [(rank, 1) for rank in range(1, 1_201)]):
        raise Wrong("A text of 1,200 different words has 1,200 points, each with the frequency 1.")


if LAWS:

    def test_zipf(student):
        """Zipf's law in a real text"""
        check_law(student, "zipf", ("Zipf's law", "rank", "frequency"), lambda: student.zipf_points(LAWS["tokens"]))

    def test_heaps(student):
        """Heaps' law in a real text"""
        labels = ("Heaps' law", "tokens read", "types met")
        check_law(student, "heaps", labels, lambda: student.heaps_points(LAWS["tokens"], LAWS["step"]))


def check_law(student, law, labels, find_points):
    """Plot the student's numbers before judging them. Their line is fitted to our points, never to their own."""
    points, fit = LAWS[law]["points"], LAWS[law]["fit"]
    their_points = find_points()
    try:
        their_fit = student.fit_power_law([tuple(point) for point in points])
    except Fault as fault:
        their_fit = fault
    series = [  # always four, so that a colour means the same in both plots
        Series("your points", thinned(their_points)),
        line("your fit", their_fit, points),
        Series("the right points", [] if same(their_points, points) else thinned(points), line=True),
        line("the right fit", None if same(their_fit, fit) else fit, points),
    ]
    show(Plot(f"{labels[0]} in the first {len(LAWS['tokens']):,} words of the public text", *labels[1:], series))

    if not same(their_points, points):
        raise Wrong("These are not the text's points: see the plot.", got=their_points, expected=points)
    if isinstance(their_fit, Fault):
        raise their_fit
    if not same(their_fit, fit):
        raise Wrong("Your points are right, but this is not their least-squares fit.", got=their_fit, expected=fit)


def is_point(value):
    return isinstance(value, list | tuple) and len(value) == 2 and all(map(is_plottable, value))


def is_plottable(number):
    return isinstance(number, int | float) and abs(number) < 1e100


def thinned(points):
    """At most POINTS_PLOTTED, evenly spread along a logarithmic axis."""
    points = list(filter(is_point, points)) if isinstance(points, list | tuple) else []
    if len(points) > POINTS_PLOTTED:
        places = {round(len(points) ** (n / (POINTS_PLOTTED - 1))) for n in range(POINTS_PLOTTED)}
        points = [points[place - 1] for place in sorted(places)]
    return [(float(x), float(y)) for x, y in points]


def line(label, fit, points):
    with suppress(OverflowError):
        if is_point(fit):
            a, b = fit
            ends = [(x, a * math.pow(x, b)) for x, _ in (points[0], points[-1])]
            return Series(f"{label}: a = {a:.4g}, b = {b:.4g}", thinned(ends), line=True)
    return Series(label, [])
