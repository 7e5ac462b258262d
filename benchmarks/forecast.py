"""The forecast stage on a synthetic panel of 12 years and 36 features, in which poverty falls."""

import tempfile
from pathlib import Path

import polars as pl

from benchmarks import harness, panel
from tests.county import County
from tests.forecast.panels import run_forecast


def main() -> None:
    households = harness.households_argument(__doc__)
    *earlier, last = panel.waves(households)
    print(f"{households:,} households x {len(panel.YEARS)} years, synthetic")
    # Without recorded states, a case is an income below the line.
    settings = panel.settings().split("[states]")[0]
    with tempfile.TemporaryDirectory() as folder:
        whole, growing = County(Path(folder, "whole")), County(Path(folder, "growing"))
        whole.configure(settings)
        seconds = _seconds(whole, "panel.csv", pl.concat([*earlier, last]))
        harness.report("features, backtest and forecast", seconds, "s", at_most=20)
        corrected = last.filter(township="Township 0").with_columns(pl.col("income") + 1)
        harness.report(
            "after one township's correction", _seconds(whole, "fix.csv", corrected), "s"
        )
        ratios = whole.rows(
            "select year, list(value order by metric) from forecast_scores where year is not null"
            " and metric in ('cases', 'expected_over_observed') group by year order by year"
        )
        growing.configure(settings)
        _seconds(growing, "panel.csv", pl.concat(earlier))
        harness.report("after a new year", _seconds(growing, "last.csv", last), "s")
    for origin, (cases, ratio) in ratios:
        name = f"from {origin}, {ratio:.2f} times the {cases:.0f} cases: error"
        harness.report(name, abs(ratio - 1), "", at_most=0.25)


def _seconds(county: County, name: str, rows: pl.DataFrame) -> float:
    county.drop(name, rows.write_csv())
    run_forecast(county)
    return harness.stage_seconds(county.root)["forecast"]


if __name__ == "__main__":
    main()
