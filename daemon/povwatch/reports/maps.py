"""Shades areas on the user's GeoJSON map, or ranks them where there is none."""

import json
import math
from bisect import bisect_left
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from povwatch.database import Row
from povwatch.reports.charts import Scale
from povwatch.run import Run

_WIDTH = 360
_SHADES = 5
_LEVELS = ("county", "township", "village")


class Shape(NamedTuple):
    properties: dict[str, Any]
    outline: str
    centre: tuple[float, float]


class AreaMap:
    """Read once; `shade` then gives what the `area_map` macro draws."""

    def __init__(self, run: Run) -> None:
        self._shapes: list[Shape] = []
        self._in_township: dict[str, list[tuple[int, str | None, str | None]]] = {}
        self._covered_by = cache(self._find_shapes)
        self._height = 0.0
        if name := run.settings.reports.map:
            try:
                self._project(json.loads((run.workspace.root / name).read_bytes())["features"])
            except (OSError, ValueError, LookupError, TypeError, ZeroDivisionError):
                message = run.say("pages.bad_map", name=name)
                if all(problem.message != message for problem in run.problems):
                    run.problem("bad_map", name, message, needs_person=False)

    @property
    def shows_villages(self) -> bool:
        return any(shape.properties.get("village") for shape in self._shapes)

    def shade(self, rows: Sequence[Row]) -> dict[str, Any]:
        """Each row has `county`, `township`, a `value`, and perhaps `village`."""
        ranked = sorted(
            (row for row in rows if row["value"] is not None), key=lambda row: -row["value"]
        )
        values = [row["value"] for row in ranked] or [0]
        steps = [
            min(values) + (max(values) - min(values)) * n / _SHADES for n in range(_SHADES + 1)
        ]
        row_of_shape: dict[int, tuple[int, Row]] = {}
        for rank, row in enumerate(ranked, start=1):
            for number in self._covered_by(row["county"], row["township"], row.get("village")):
                row_of_shape.setdefault(number, (rank, row))
        shapes: list[dict[str, Any]] = []
        centres: dict[int, list[tuple[float, float]]] = {}
        for number, shape in enumerate(self._shapes):
            match = row_of_shape.get(number)
            shade = bisect_left(steps[1:-1], match[1]["value"]) if match else "none"
            shapes.append({"outline": shape.outline, "shade": shade})
            if match:
                centres.setdefault(match[0], []).append(shape.centre)
        return {
            "height": self._height,
            "shapes": shapes if centres else [],
            "numbers": [(rank, *_mean(points)) for rank, points in centres.items()],
            "steps": steps,
            "ranked": [(_name(row), row["value"]) for row in ranked],
        }

    def _find_shapes(self, county: str | None, township: str, village: str | None) -> list[int]:
        """The township's shapes that name no other county or village."""
        return [
            number
            for number, its_county, its_village in self._in_township.get(township, ())
            if (not (county and its_county) or county == its_county)
            and (not (village and its_village) or village == its_village)
        ]

    def _project(self, features: list[dict[str, Any]]) -> None:
        outlines = [_rings(feature["geometry"]) for feature in features]
        corners = [point for rings in outlines for ring in rings for point in ring]
        xs, ys = [point[0] for point in corners], [point[1] for point in corners]
        # A degree of longitude is shorter than one of latitude; projected maps need no such care.
        squeeze = math.cos(math.radians(min(ys))) if max(map(abs, ys)) <= 90 else 1
        self._height = round(_WIDTH * (max(ys) - min(ys)) / (max(xs) - min(xs)) / squeeze)
        x, y = Scale(min(xs), max(xs), 2, _WIDTH - 2), Scale(min(ys), max(ys), self._height - 2, 2)
        shapes = []
        for feature, rings in zip(features, outlines, strict=True):
            # Corners that fall on one pixel are dropped, which keeps a surveyed map small.
            drawn = [
                list(dict.fromkeys((round(x(at[0])), round(y(at[1]))) for at in ring))
                for ring in rings
            ]
            outline = "".join("M" + " ".join(f"{a} {b}" for a, b in ring) + "Z" for ring in drawn)
            shapes.append(Shape(dict(feature["properties"]), outline, _mean(max(drawn, key=len))))
        for number, shape in enumerate(shapes):
            county, township, village = (shape.properties.get(level, "") for level in _LEVELS)
            self._in_township.setdefault(township, []).append((number, county, village))
        self._shapes = shapes


def _rings(geometry: dict[str, Any]) -> list[Any]:
    parts = geometry["coordinates"]
    polygons = [parts] if geometry["type"] == "Polygon" else parts
    return [ring for polygon in polygons for ring in polygon]


def _mean(points: Sequence[Any]) -> tuple[float, float]:
    xs, ys = zip(*points, strict=True)
    return round(sum(xs) / len(xs), 1), round(sum(ys) / len(ys), 1)


def _name(row: Row) -> str:
    return " ".join(filter(None, (row["township"], row.get("village")))) or row["county"] or ""
