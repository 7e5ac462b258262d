"""The geometry behind the chart macros, in the SVG's own units."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

Point = Sequence[Any]
"""x and y, then optionally the low and high ends of y's interval. y may be None."""


@dataclass(frozen=True)
class Scale:
    low: float
    high: float
    start: float
    end: float

    def __call__(self, value: float) -> float:
        share = (value - self.low) / (self.high - self.low) if self.high > self.low else 0.5
        return round(self.start + share * (self.end - self.start), 1)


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
    steps, pen = [], "M"
    for point in points:
        if _known(point[1]):
            steps.append(f"{pen}{x(point[0]):g} {y(point[1]):g}")
        pen = "L" if _known(point[1]) else "M"
    return "".join(steps)


def trajectory(years: Sequence[int], values: Sequence[Any], line: Sequence[Any]) -> dict[str, Any]:
    """A household's values against their line, in a chart 120 by 36."""
    heights = [value for value in (*values, *line) if _known(value)]
    x = Scale(years[0], years[-1], 3, 116)
    y = Scale(min(heights, default=0), max(heights, default=0), 32, 4)
    return {
        "values": path(list(zip(years, values, strict=True)), x, y),
        "line": path(list(zip(years, line, strict=True)), x, y),
        "last": (x(years[-1]), y(values[-1])) if _known(values[-1]) else None,
    }


def _known(value: Any) -> bool:
    return value is not None and math.isfinite(value)


def points(rows: Sequence[dict[str, Any]], *columns: str) -> list[Point]:
    return [[row[column] for column in columns] for row in rows]
