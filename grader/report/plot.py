"""The geometry of a Plot, for drawing as inline SVG. The numbers may be a student's, so any float must do."""

import math
from dataclasses import dataclass

from grader.result import Plot

LEFT, RIGHT, TOP, BOTTOM = 58, 420, 12, 234  # within the 440 by 280 that exhibits.html draws
COLOURS = 4
LARGEST = 1e300  # beyond it, the span of an axis could overflow
# Markers differ in shape, so that series can be told apart without colour: a dot, a cross and a triangle.
MARKERS = ("m-2 0a2 2 0 1 0 4 0a2 2 0 1 0-4 0", "m-3-3l6 6m0-6l-6 6", "m0-3l3 6h-6z")


@dataclass(frozen=True, slots=True)
class Axis:
    low: float
    high: float
    start: int
    end: int
    logarithmic: bool

    def place(self, value: float) -> float:
        return round(self.start + (value - self.low) / (self.high - self.low) * (self.end - self.start), 1)

    @property
    def ticks(self) -> list[tuple[float, str]]:
        """Where each round value lies, and its label."""
        rough = (self.high - self.low) / 6
        power = 10.0 ** math.floor(math.log10(rough))
        step = next(power * factor for factor in (1, 2, 5, 10, 20) if power * factor >= rough)
        if self.logarithmic:
            step = max(step, 1)
        values = [step * n for n in range(math.ceil(self.low / step), math.floor(self.high / step) + 1)]
        return [(self.place(value), self._label(value)) for value in values]

    def _label(self, value: float) -> str:
        if self.logarithmic:
            return f"{10.0**value:,g}" if -4 < value < 5 else f"1e{value:.0f}"
        return f"{value:,.5g}".replace("e+0", "e").replace("e+", "e")


@dataclass(frozen=True, slots=True)
class Trace:
    label: str
    colour: int
    line: bool
    path: str
    sample: str  # the path of its key in the legend


@dataclass(frozen=True, slots=True)
class Drawing:
    x: Axis
    y: Axis
    traces: list[Trace]
    left_out: int  # points that have no place on these axes


def draw(plot: Plot) -> Drawing:
    kept = [_placeable(series.points, plot.log_log) for series in plot.series]
    x = _axis([x for points in kept for x, _ in points], LEFT, RIGHT, plot.log_log)
    y = _axis([y for points in kept for _, y in points], BOTTOM, TOP, plot.log_log)
    traces = []
    for index, (series, points) in enumerate(zip(plot.series, kept, strict=True)):
        # Points that fall on one pixel are drawn once, which bounds the size of the page.
        places = dict.fromkeys((round(x.place(across)), round(y.place(up))) for across, up in points)
        if series.line and len(places) > 1:
            path, sample = "M" + "L".join(f"{across} {up}" for across, up in places), "M0 6h24"
        else:
            marker = MARKERS[index % len(MARKERS)]
            path, sample = "".join(f"M{across} {up}{marker}" for across, up in places), f"M12 6{marker}"
        label = series.label if series.points else ""  # an empty series only holds its colour, so that plots agree
        traces.append(Trace(label, index % COLOURS, series.line, path, sample))
    return Drawing(x, y, traces, sum(len(series.points) for series in plot.series) - sum(map(len, kept)))


def _placeable(points: list[tuple[float, float]], logarithmic: bool) -> list[tuple[float, float]]:
    floor = 0 if logarithmic else -LARGEST
    kept = [(x, y) for x, y in points if floor < x < LARGEST and floor < y < LARGEST]  # false of NaN too
    return [(math.log10(x), math.log10(y)) for x, y in kept] if logarithmic else kept


def _axis(values: list[float], start: int, end: int, logarithmic: bool) -> Axis:
    low, high = float(min(values, default=0)), float(max(values, default=1))
    if logarithmic:
        if math.floor(high) - math.ceil(low) < 1:  # an axis needs two labels to be read
            low, high = math.floor(low), max(high, math.floor(low) + 1)
    elif high - low <= max(abs(high) * 1e-9, 1 / LARGEST):
        margin = max(abs(high) / 2, 1)
        low, high = low - margin, high + margin
    margin = (high - low) * 0.03
    return Axis(low - margin, high + margin, start, end, logarithmic)
