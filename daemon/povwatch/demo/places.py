"""Made-up counties, townships and villages, and a map of them."""

import json
import math
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

TOWNSHIPS_PER_COUNTY = 18
COUNTY_COLUMNS = 6  # of townships, on the map

_TOWNSHIPS = {
    "zh": ["青山镇", "河口乡", "石桥镇", "柳林乡", "松岭乡", "东坪镇"],
    "en": ["Qingshan", "Hekou", "Shiqiao", "Liulin", "Songling", "Dongping"],
}
# Every township draws on the same names, as village names repeat in real counties.
_VILLAGES = {
    "zh": ["上河村", "下河村", "桃园村", "新庄村", "南沟村", "北坡村"],
    "en": ["Shanghe", "Xiahe", "Taoyuan", "Xinzhuang", "Nangou", "Beipo"],
}
_COUNTY = {"zh": "示例{}县", "en": "Example County {}"}


@dataclass(frozen=True)
class Places:
    """Villages are numbered township by township, and townships county by county."""

    townships: int
    village_rows: int
    language: str

    @classmethod
    def for_households(cls, households: int, language: str) -> "Places":
        townships = max(min(6, max(2, households // 150)), round(households / 1000))
        return cls(townships, min(5, max(1, round(households / townships / 180))), language)

    @property
    def villages_per_township(self) -> int:
        return 3 * self.village_rows

    @property
    def villages(self) -> int:
        return self.townships * self.villages_per_township

    def names(self) -> pl.DataFrame:
        """One row per village, in their order."""
        rows = [
            (self._county(township), self._name(_TOWNSHIPS, township), self._name(_VILLAGES, n))
            for township in range(self.townships)
            for n in range(self.villages_per_township)
        ]
        return pl.DataFrame(rows, schema=["county", "township", "village"], orient="row")

    def _county(self, township: int) -> str:
        number = township // TOWNSHIPS_PER_COUNTY + 1
        several = self.townships > TOWNSHIPS_PER_COUNTY
        return _COUNTY[self.language].format(number if several else "").strip()

    def _name(self, stock: dict[str, list[str]], number: int) -> str:
        lap, position = divmod(number, len(stock[self.language]))
        name = stock[self.language][position]
        if lap == 0:
            return name
        return f"{name[:-1]}{lap + 1}{name[-1]}" if self.language == "zh" else f"{name} {lap + 1}"

    def write_map(self, path: Path) -> None:
        """One polygon per village, on a bent grid in the open sea so that it is no real place."""
        features = []
        for number, names in enumerate(self.names().iter_rows(named=True)):
            township, village = divmod(number, self.villages_per_township)
            left, bottom = self._cell(township)
            height = 3 / self.village_rows
            ring = _ring(3 * left + village % 3, 3 * bottom + village // 3 * height, height)
            geometry: dict[str, Any] = {"type": "Polygon", "coordinates": [ring]}
            features.append({"type": "Feature", "properties": names, "geometry": geometry})
        collection = {"type": "FeatureCollection", "features": features}
        path.write_text(json.dumps(collection, ensure_ascii=False), encoding="utf-8")

    def _cell(self, township: int) -> tuple[int, int]:
        if self.townships <= TOWNSHIPS_PER_COUNTY:
            row, column = divmod(township, math.ceil(math.sqrt(self.townships)))
            return column, row
        county, within = divmod(township, TOWNSHIPS_PER_COUNTY)
        across = math.ceil(math.sqrt(self.townships / TOWNSHIPS_PER_COUNTY / 2))
        down = TOWNSHIPS_PER_COUNTY // COUNTY_COLUMNS
        return (
            county % across * COUNTY_COLUMNS + within % COUNTY_COLUMNS,
            county // across * down + within // COUNTY_COLUMNS,
        )


def _ring(left: float, bottom: float, height: float) -> list[list[float]]:
    step, flat = np.linspace(0, 1, 4, endpoint=False), np.zeros(4)
    x = left + np.concatenate([step, flat + 1, 1 - step, flat, [0]])
    y = bottom + height * np.concatenate([flat, step, flat + 1, 1 - step, [0]])
    bent_x = x + 0.3 * np.sin(1.1 * y + 0.4 * x) + 0.07 * np.sin(4.3 * y + 2.1 * x)
    bent_y = y + 0.35 * np.sin(0.9 * x - 0.3 * y) + 0.07 * np.sin(5.1 * x + 1.3 * y)
    ring: list[list[float]] = (
        np.column_stack([150 + 0.03 * bent_x, 30 + 0.026 * bent_y]).round(4).tolist()
    )
    return ring
