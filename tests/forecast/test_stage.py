import shutil

import numpy as np
import polars as pl
import pytest

from povwatch.forecast import inputs
from povwatch.methods.forecaster import Parts
from povwatch.reports.model.forecast import context
from povwatch.reports.rendering import Renderer
from tests.county import County
from tests.forecast.panels import SETTINGS, panel, run_forecast, run_on, with_published

GROUPS = '[forecast.groups]\nworkless = "workers = 0"\neveryone_apart = "noise"\n'
HELD = "select household_id, probability, band, next_grade from forecasts"


@pytest.fixture(scope="module")
def usual(tmp_path_factory):
    return run_on(tmp_path_factory.mktemp("usual"), panel(), GROUPS)


@pytest.fixture
def copied(usual, tmp_path):
    return County(shutil.copytree(usual.root, tmp_path / "copy"))


@pytest.fixture
def fits(monkeypatch):
    made, fit = [], Parts.fit
    monkeypatch.setattr(Parts, "fit", lambda *given: made.append(1) or fit(*given))
    return made


def basis(county):
    return county.value("select basis from forecast_basis")


def test_every_household_that_is_not_a_case_is_ranked_and_banded_by_probability(usual):
    rows = pl.DataFrame(usual.query("from forecasts order by rank"))
    eligible = panel().filter(pl.col("income") >= 4000, year=2019)
    assert sorted(rows["household_id"]) == eligible["household_id"].to_list()
    assert rows["rank"].to_list() == list(range(1, len(rows) + 1))
    assert rows["probability"].is_sorted(descending=True)
    assert rows["probability"].is_between(0, 1, closed="none").all()
    high, upper = -(-len(rows) // 10), -(-3 * len(rows) // 10)
    bands = ["high"] * high + ["medium"] * (upper - high) + ["low"] * (len(rows) - upper)
    assert rows["band"].to_list() == bands
    assert set(rows["next_grade"]) <= {"low", "medium", "high"}
    assert basis(usual) == "model"


def test_reasons_quote_the_households_own_values_and_find_the_planted_cause(usual):
    reasons = pl.DataFrame(usual.query("from forecast_reasons"))
    high = usual.rows("select household_id from forecasts where band = 'high'")
    assert set(reasons["household_id"]) == {household for (household,) in high}
    counts = dict(reasons["feature"].value_counts().rows())
    assert counts["ill"] > 20 > 4 * counts.get("noise", 0)
    incomes = {(row[0], row[1]): row[2] for row in panel()["household_id", "year", "income"].rows()}
    for reason in reasons.filter(feature="income").rows(named=True):
        now, before = (incomes[reason["household_id"], year] for year in (2019, 2018))
        assert reason["text"] == f"Income per head: {now:,.0f} (was {before:,.0f})"
    assert set(reasons.filter(feature="ill")["text"]) == {
        "Someone is ill: yes",
        "Someone is ill: yes (was no)",
    }


def test_the_backtest_counts_the_cases_that_the_file_holds(usual):
    rows = panel().with_columns(following=pl.col("income").shift(-1).over("household_id"))
    entered = rows.filter(
        pl.col("income") >= 4000, pl.col("following") < 4000, pl.col("year") > 2015
    )
    by_township = entered.group_by("township", "year").len().sort("township", "year")
    assert usual.rows("select township, year, cases from forecast_hits") == by_township.rows()
    by_group = usual.rows("select value, cases from forecast_misses where grouped_by = 'workless'")
    workless = len(entered.filter(workers=0))
    assert by_group == [("false", len(entered) - workless), ("true", workless)]


def test_a_group_with_a_value_for_everyone_is_refused_with_advice(usual):
    assert not usual.rows("from forecast_misses where grouped_by = 'everyone_apart'")
    problems = usual.value("select problems from stages where stage = 'forecast'")
    assert "forecast.groups.everyone_apart" in problems


def test_the_model_page_shows_the_backtest(usual):
    page = with_published(
        usual, lambda run: Renderer(run.settings)("model/forecast.html", **context(run))
    )
    assert "times as many cases as lowest income first" in page
    assert "workless: yes" in page


def test_a_small_correction_scores_only_its_township_again(usual, copied, fits):
    safest = usual.value("select arg_max(household_id, rank) from forecasts where township = 'T0'")
    corrected = panel().filter(household_id=safest).with_columns(income=4001, ill=1)
    copied.drop("correction.csv", corrected.write_csv())
    run_forecast(copied)
    assert not fits
    for others in (
        f"{HELD} where township <> 'T0' order by all",
        "from forecast_reasons semi join (from forecasts where township <> 'T0')"
        " using (household_id) order by all",
        "from expected_cases where township <> 'T0'",
        "from forecast_scores",
    ):
        assert copied.rows(others) == usual.rows(others)
    assert copied.value("select band from forecasts where household_id = ?", safest) == "high"
    assert copied.rows("from forecast_reasons where household_id = ?", safest)
    ranked = pl.DataFrame(copied.query("from forecasts order by rank"))
    assert ranked["probability"].is_sorted(descending=True)
    assert ranked["rank"].max() == len(ranked) == len(usual.rows("from forecasts"))


def test_a_new_wave_costs_one_fit_and_gives_what_a_first_run_would(copied, fits, tmp_path):
    copied.drop("2020.csv", panel(waves=6).filter(year=2020).write_csv())
    run_forecast(copied)
    assert len(fits) == 1
    fresh = run_on(tmp_path / "fresh", panel(waves=6), GROUPS)
    for relation in ("forecasts", "forecast_reasons", "forecast_scores", "expected_cases"):
        assert copied.rows(f"from {relation}") == fresh.rows(f"from {relation}")


def test_one_wave_gives_a_ranking_by_income_and_no_probability(tmp_path):
    county = run_on(tmp_path, panel(100, waves=1))
    ranked = county.rows(
        "select income, probability from forecasts join households using (household_id)"
        " order by rank"
    )
    assert ranked == [
        (income, None) for income in sorted(panel(100, 1)["income"]) if income >= 4000
    ]
    assert basis(county) == "one_wave"
    assert county.rows("select distinct expected, low, high from expected_cases") == [(None,) * 3]
    assert county.rows("select distinct feature from forecast_reasons") == [("income",)]


def test_a_handful_of_cases_gives_no_probability(tmp_path):
    county = run_on(tmp_path, panel(30, waves=2))
    assert basis(county) == "few_cases"
    assert county.value("select count(probability) from forecasts") == 0


def test_a_township_that_is_late_is_forecast_from_its_own_latest_wave(tmp_path):
    rows = panel(400, waves=3).filter((pl.col("township") != "T1") | (pl.col("year") < 2017))
    county = run_on(tmp_path, rows.remove(household_id="H000000", year=2017))
    years = county.rows("select distinct township, year from forecasts order by all")
    assert years == [("T0", 2017), ("T1", 2016), ("T2", 2017), ("T3", 2017)]
    assert not county.rows("from forecasts where household_id = 'H000000'")


def test_any_outcome_can_be_forecast_without_income_or_features(tmp_path):
    settings = """
        fields = { year = {}, ill = { type = "flag" }, workers = { type = "number" } }
        deprivations = { illness = { when = "ill" }, no_worker = { when = "workers = 0" } }
        forecast = { outcome = "ill -- a comment" }
    """
    county = run_on(tmp_path, panel(1_500, waves=3), settings=settings)
    assert county.value("select avg(probability) from forecasts") == pytest.approx(0.1, abs=0.02)
    assert not county.rows("from forecast_scores where model = 'lowest_income'")


def test_an_outcome_that_holds_for_everyone_is_a_skip_with_its_reason(tmp_path):
    county = run_on(tmp_path, panel(50, waves=2), '[forecast]\noutcome = "income > 0"')
    [(status, reason)] = county.rows("select status, reason from stages where stage = 'forecast'")
    assert status == "skipped"
    assert "income > 0" in reason


def test_years_whose_states_a_model_filled_teach_the_forecast_nothing(tmp_path):
    # Until 2017 only the poor are recorded: 1 is poor, 2 unstable, 3 stable and 0 blank.
    income, year = pl.col("income"), pl.col("year")
    mark = pl.when(income < 3000).then(1).when(year < 2017).then(0)
    rows = panel().with_columns(mark=mark.when(income < 5000).then(2).otherwise(3))
    extra = """
        [states]
        recorded = "case mark when 1 then 'poor' when 2 then 'unstable' when 3 then 'stable' end"
        [forecast]
        outcome = "state <> 'stable'"
    """
    county = run_on(tmp_path, rows, extra)
    assert county.rows("from states where source = 'model'")
    assert county.rows("select distinct year from forecast_hits") == [(2018,)]
    ratio = "select value from forecast_scores where metric = 'expected_over_observed' limit 1"
    assert county.value(ratio) == pytest.approx(1, abs=0.3)


def test_the_network_can_be_the_source_of_the_next_grade(tmp_path):
    settings = SETTINGS.replace('illness = { when = "ill" }', "")
    rows = panel(300, waves=4, level=2)
    county = run_on(tmp_path, rows, '[forecast]\ngrade_model = "aoa-vmd-bilstm"', settings)
    assert county.value("select grade_source from forecast_basis") == "aoa-vmd-bilstm"
    # With nobody poor, the grade rests on the workers alone, who never change.
    same = county.rows(
        "select next_grade = grade from forecasts join scores using (household_id, year)"
    )
    assert np.mean(same) > 0.95


def test_features_may_share_their_names_with_the_forecasts_own_columns(tmp_path):
    names = ("feature", "slot", "score", "state", "is_case", "place", "name", "务工")
    features = "".join(f'"{name}" = {{ sql = "noise" }}\n' for name in names)
    settings = SETTINGS.replace("ill = { better", 'value = { sql = "ill", better')
    county = run_on(tmp_path, panel(waves=2), settings=settings.replace("noise = {}\n", features))
    assert basis(county) == "short_history"
    assert county.rows("select distinct value from forecast_reasons where feature = 'value'") == [
        (1,)
    ]


def test_a_change_that_touches_nothing_it_reads_leaves_the_forecast_alone(usual, copied, fits):
    copied.drop("correction.csv", panel().tail(5).with_columns(mark=1).write_csv())
    run_forecast(copied)
    finished = "select finished_at from stages where stage = 'forecast'"
    assert copied.value(finished) > usual.value(finished)
    assert not fits
    for relation in ("forecasts", "forecast_reasons", "expected_cases"):
        assert copied.rows(f"from {relation}") == usual.rows(f"from {relation}")


def test_an_outcome_about_the_monitoring_line_follows_that_line_as_it_rises(tmp_path):
    lines = {2015 + wave: round(5000 * np.exp(0.2 * wave)) for wave in range(3)}
    table = ", ".join(f"{year} = {line}" for year, line in lines.items())
    settings = SETTINGS.replace("poverty = 4000", f"poverty = 4000\nmonitoring = {{ {table} }}")
    rows = panel(2_000, waves=3, growth=0.2)
    county = run_on(tmp_path, rows, "[forecast]\noutcome = \"state <> 'stable'\"", settings)
    ratio = "select value from forecast_scores where metric = 'expected_over_observed' limit 1"
    assert county.value(ratio) == pytest.approx(1, abs=0.2)


def test_a_sampled_backtest_counts_every_case_and_scores_much_the_same(
    usual, tmp_path, monkeypatch
):
    monkeypatch.setattr(inputs, "TEST_ROWS", 250)
    sampled = run_on(tmp_path, panel())
    scores = (
        "select value from forecast_scores where model = 'default' and metric = ? order by year"
    )
    for metric, within in (("cases", 0), ("households", 0), ("auc", 0.03), ("brier", 0.01)):
        expected = np.array(usual.rows(scores, metric))
        assert np.array(sampled.rows(scores, metric)) == pytest.approx(expected, abs=within)
    last = "from forecast_hits where year = 2018"
    assert sampled.rows("from forecast_hits") == usual.rows(last)


@pytest.mark.parametrize("year", [2016, 2018])
def test_a_wave_without_incomes_leaves_the_income_rule_at_chance_there(tmp_path, year):
    rows = panel().with_columns(pl.when(pl.col("year") != year).then("income"))
    county = run_on(tmp_path, rows, '[forecast]\noutcome = "ill"')
    of_rule = (
        "select year, value from forecast_scores where (model, metric) = ('lowest_income', 'auc')"
    )
    aucs = dict(county.rows(of_rule))
    assert aucs[year] == pytest.approx(0.5)
    assert aucs[None] != pytest.approx(0.5)
