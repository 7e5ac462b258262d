"""Gathers the figures of each township's report, with one query per topic for all townships."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from povwatch.database import Row
from povwatch.reports.folders import Township
from povwatch.run import Run

Area = tuple[str, str | None, str | None]
"""Level, county and township."""

WHOLE: Area = ("all", None, None)
# The wider area's rates keep only the digits that show, or any correction would renew every page.
_AS_PRINTED, _AS_DRAWN = ".1f", ".3g"


class Figures:
    def __init__(self, run: Run) -> None:
        db = run.db
        db.run("reports/macros")
        self.townships = {_township(row): row for row in db.rows("reports/townships")}
        self.trends = _by_area(db.rows("reports/area_trends"))
        self.indicators = _by_area(db.rows("reports/area_indicators"))
        self.basis = next(iter(db.query("from forecast_basis")), None)
        self.halted = db.rows("reports/halted_stages")
        self._paths = by_township(db.rows("reports/township_paths"))
        self._findings = by_township(db.rows("reports/township_findings"))
        self._jumps = by_township(db.rows("reports/township_jumps"))
        self._k = float(run.settings.measure.k)

    def own_area(self, township: Township) -> Area:
        """Without a township column, the county or the whole stands in."""
        area = ("township", *township)
        has_townships = any(name for _, name in self.townships)
        return area if has_townships else self._wider_area(township)

    def _wider_area(self, township: Township) -> Area:
        area = ("county", township[0], None)
        return area if area in self.trends else WHOLE

    def of_township(self, township: Township) -> dict[str, Any]:
        summary = self.townships[township]
        own, wider = self.own_area(township), self._wider_area(township)
        trend, year = self.trends[own], summary["year"]
        wider_trend = [] if wider == own else self.trends[wider]
        wider_rates = {
            row["indicator"]: _rounded(row["deprivation_rate"], _AS_PRINTED)
            for row in self.indicators[wider]
            if row["year"] == year
        }
        return {
            "summary": summary,
            "trend": trend,
            "now": at_year(trend, year),
            "wider_trend": _rates(wider_trend, _AS_DRAWN),
            "wider_now": at_year(_rates(wider_trend, _AS_PRINTED), year),
            "indicators": [
                {**row, "wider_rate": wider_rates.get(row["indicator"])}
                for row in self.indicators[own]
                if row["year"] == year and row["deprivation_rate"] is not None
            ],
            "paths": self._paths[township],
            "findings": self._findings[township],
            "jumps": [row["message"] for row in self._jumps[township]],
            "basis": self.basis,
            "halted": self.halted,
            "k": self._k,
        }


def _rates(trend: list[Row], form: str) -> list[Row]:
    return [
        {"year": row["year"], **{name: _rounded(row[name], form) for name in ("h", "return_rate")}}
        for row in trend
    ]


def _rounded(rate: float | None, form: str) -> float | None:
    """As a percentage, so that a tie falls as it does on the overview."""
    return None if rate is None else float(format(100 * rate, form)) / 100


def at_year(trend: list[Row], year: int) -> Row | None:
    return next((row for row in trend if row["year"] == year), None)


def _township(row: Row) -> Township:
    return row["county"], row["township"]


def by_township(rows: Iterable[Row]) -> dict[Township, list[Row]]:
    groups = defaultdict(list)
    for row in rows:
        groups[_township(row)].append(row)
    return groups


def _by_area(rows: Iterable[Row]) -> dict[Area, list[Row]]:
    groups = defaultdict(list)
    for row in rows:
        groups[row["level"], row["county"], row["township"]].append(row)
    return groups
