"""The geometry behind the chart macros, in the SVG's own units."""

import math
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

Point = Sequence[Any]
"""x and y, then optionally the low and high ends of y's interval. y may be None."""


class Scale(NamedTuple):
    low: float
    high: float
    start: float
    end: float

    def __call__(self, value: float) -> float:
        low, high, start, end = self
        share = (value - low) / (high - low) if high > low else 0.5
        return round(10 * (start + share * (end - start))) / 10


def ticks(low: float, high: float, most: int = 5) -> list[float]:
    """Round values that cover the range."""
    rough = ((high - low) or abs(high) or 1) / most
    power = 10 ** math.floor(math.log10(rough))
    step = next(power * multiple for multiple in (1, 2, 5, 10) if power * multiple >= rough)
    first = math.floor(low / step + 1e-9)
    last = max(math.ceil(high / step - 1e-9), first + 1)
    return [round(index * step, 10) for index in range(first, last + 1)]


def axes(series: Sequence[dict[str, Any]], years: bool) -> dict[str, Any] | None:
    """Scales and ticks for a chart 360 by 200, or None with nothing to draw."""
    points = [point for line in series for point in line["points"] if _known(point[1])]
    if not points:
        return None
    heights = [value for point in points for value in point[1:] if _known(value)]
    across = sorted({point[0] for point in points})
    y_ticks = ticks(min(0, *heights), max(heights), 4)
    if years:
        x_ticks, span = across[::-1][:: math.ceil(len(across) / 7)], across
    else:
        x_ticks = span = ticks(across[0], across[-1])
    return {
        "x": Scale(span[0], span[-1], 56, 340),
        "y": Scale(y_ticks[0], y_ticks[-1], 176, 10),
        "x_ticks": x_ticks,
        "y_ticks": y_ticks,
    }


def path(points: Sequence[Point], x: Scale, y: Scale) -> str:
    """A line through the points, broken where one is unknown."""
    return _line([f"{x(point[0]):g}" for point in points], [point[1] for point in points], y)


class Trajectory(NamedTuple):
    values: str
    line: str
    last: tuple[str, float] | None


def trajectory(years: Sequence[int], values: Sequence[Any], line: Sequence[Any]) -> Trajectory:
    """A household's values against their line, in a chart 120 by 36."""
    heights = list(filter(_known, (*values, *line))) or [0]
    across, y = _across(tuple(years)), Scale(min(heights), max(heights), 32, 4)
    last = (across[-1], y(values[-1])) if _known(values[-1]) else None
    return Trajectory(_line(across, values, y), _line(across, line, y), last)


@cache
def _across(years: tuple[int, ...]) -> list[str]:
    x = Scale(years[0], years[-1], 3, 116)
    return [f"{x(year):g}" for year in years]


def _line(across: Sequence[str], heights: Sequence[Any], y: Scale) -> str:
    steps, pen = "", "M"
    for at, height in zip(across, heights, strict=True):
        if _known(height):
            steps += f"{pen}{at} {y(height):g}"
            pen = "L"
        else:
            pen = "M"
    return steps


def _known(value: Any) -> bool:
    return value is not None and math.isfinite(value)


def points(rows: Sequence[dict[str, Any]], *columns: str) -> list[Point]:
    return [[row[column] for column in columns] for row in rows]
