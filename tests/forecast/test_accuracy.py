import polars as pl
import pytest

from benchmarks.forecast_accuracy import PANELS, RIVALS, panel_trials, pooled
from povwatch.methods.backtest import MODEL
from tests.forecast.panels import panel, run_on


def test_on_the_real_panels_it_catches_more_than_simple_rules_and_plain_models(reference, tmp_path):
    german, sindh = (panel_trials(name, reference, tmp_path) for name in PANELS)
    assert [trial.origin for trial in german + sindh] == [1986, 1987, 1988, 1991, 2]
    scores = pooled(german + sindh)
    assert scores[MODEL, "cases"].value == 626 + 152
    assert all(scores[MODEL, f"gain_over_{rival}"].low > 1 for rival in RIVALS)
    assert pooled(german)[MODEL, "calibration_error"].value < 0.02


def test_expected_cases_keep_up_with_steadily_falling_poverty(tmp_path):
    rows = panel(8_000, waves=7, growth=0.1, level=-0.1, townships=40)
    county = run_on(tmp_path, rows.filter(pl.col("year") <= 2020))
    eligible = pl.DataFrame(county.query("select household_id from forecasts"))
    entered = rows.filter(pl.col("income") < 4000, year=2021).join(eligible, "household_id")
    townships = pl.DataFrame(county.query("from expected_cases"))
    assert townships["expected"].sum() == pytest.approx(len(entered), rel=0.25)
    counts = townships.join(entered.group_by("township").len(), "township", "left").fill_null(0)
    assert counts["len"].is_between(counts["low"], counts["high"]).mean() >= 0.9
    assert (counts["high"] - counts["low"] < 7 * counts["expected"].sqrt()).all()
