"""No model may see the future, or the order of rows."""

import numpy as np
import polars as pl
import pytest

from povwatch.evaluate.comparison import Effort
from povwatch.evaluate.forecasters import compare
from povwatch.forecast.contest import Contest
from povwatch.methods.metrics import auc
from tests.forecast.panels import SETTINGS, panel, run_on, with_published

SAMPLED = "[forecast]\ntraining_rows = 1000\n"


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    return run_on(tmp_path_factory.mktemp("original"), panel(600), SAMPLED)


@pytest.fixture(scope="module")
def cut_short(tmp_path_factory):
    rows = panel(600).filter(pl.col("year") <= 2017)
    return run_on(tmp_path_factory.mktemp("cut"), rows, SAMPLED)


def test_the_order_of_rows_changes_nothing(original, tmp_path):
    shuffled = run_on(tmp_path, panel(600).sample(fraction=1, shuffle=True, seed=1), SAMPLED)
    for relation in ("forecasts", "forecast_reasons", "forecast_scores", "expected_cases"):
        assert shuffled.rows(f"from {relation}") == original.rows(f"from {relation}")


def test_the_backtest_repeats_the_forecast_that_was_made_without_the_later_waves(
    original, cut_short
):
    made = pl.DataFrame(cut_short.query("select household_id, risk from forecasts"))
    met = made.join(panel(600).filter(year=2018), "household_id")
    scored = (
        "select value from forecast_scores where (model, year, metric) = ('default', 2017, 'auc')"
    )
    assert cut_short.value("select basis from forecast_basis") == "model"
    live = auc(met["income"].to_numpy() < 4000, met["risk"].to_numpy())
    assert original.value(scored) == pytest.approx(live, abs=1e-12)


def test_no_models_forecast_changes_with_later_waves_or_row_order(original, tmp_path):
    def from_2017(run):
        contest = Contest.read(run, 200)
        [trial] = [trial for trial in contest.case_trials() if trial.origin == 2017]
        grades = {name: call() for name, call in contest.grade_round(2017, seed=0)[1].items()}
        return trial, grades

    past, future = pl.col("year") <= 2017, pl.col("year") > 2017
    rows = pl.concat([panel(600).filter(past), panel(600, 7, level=0, seed=9).filter(future)])
    altered = run_on(tmp_path, rows.reverse())
    trial, grades = with_published(original, from_2017)
    other_trial, other_grades = with_published(altered, from_2017)
    assert (trial.labels != other_trial.labels).any()
    np.testing.assert_equal(trial.rankings, other_trial.rankings)
    np.testing.assert_equal(grades, other_grades)


def test_with_random_labels_sorted_by_row_no_model_beats_chance(tmp_path):
    marks = np.random.default_rng(0).integers(0, 2, 3 * 1_500)
    rows = panel(1_500, waves=3).with_columns(mark=marks).sort("mark")
    settings = SETTINGS.split("[deprivations]")[0]
    extra = '[deprivations]\nmarked = { when = "mark = 1" }\n[forecast]\noutcome = "mark = 1"'
    county = run_on(tmp_path, rows, extra, settings)
    cases, grades, stability = with_published(county, lambda run: compare(run, Effort(repeats=1)))
    assert len(cases.rows) == 5
    assert len(grades.rows) == len(stability.rows) == 9
    assert all(row.cells[3].value == pytest.approx(0.5, abs=0.07) for row in cases.rows)
    assert all(row.cells[0].value == pytest.approx(0.5, abs=0.05) for row in grades.rows)
