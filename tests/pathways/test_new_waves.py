"""When the classifier outlasts a new wave, and when it must not."""

import shutil

import numpy as np
import pytest

from povwatch.pathways import catalogue
from povwatch.pipeline import locked_run
from povwatch.reports.model import classifier as classifier_page
from povwatch.reports.rendering import Renderer
from povwatch.settings.pathways import PathwaySettings
from tests.county import County
from tests.pathways.panels import FIELDS, PLANTED, only_stages, planted

SETTINGS = f"""{FIELDS}
health = {{ type = "number" }}
work = {{ type = "number" }}
[features]
health = {{}}
work = {{}}
[pathways]
bootstraps = 2
sample_size = 200
[states]
recorded = "official"
boosting = {{ training_rows = 3000 }}
"""
EARLIER = "from states where year < 2020 order by all"
INITIAL = "select household_id, cluster from influences where kind = 'initial'"
IMPORTANCE = "from state_importance order by all"
LOSS = """
    select -avg(ln(case state
        when 'poor' then p_poor when 'stable' then p_stable else p_unstable end))
    from states where year = ?
"""
LEADING = """
    select feature from indicator_influences join processes using (household_id, step)
    where end_year = ? group by feature order by avg(abs(alpha)) desc limit 1
"""


def wave(year, telling="health", households=1000):
    draw = np.random.default_rng(year)
    rows = []
    for number in range(households):
        values = dict(zip(("health", "work"), draw.normal(size=2).round(2), strict=True))
        standing = np.digitize(values[telling] + draw.normal(0, 0.5), [-1, 0])
        state = ("poor", "unstable", "stable")[standing]
        place = {"township": "North" if number < 200 else "South", "village": "Hill", "income": 1}
        rows.append(
            {"household_id": f"H{number}", "year": year, "official": state} | place | values
        )
    return rows


@pytest.fixture(scope="module")
def seven_years(tmp_path_factory):
    county = County(tmp_path_factory.mktemp("seven_years"))
    county.configure(SETTINGS)
    county.drop("panel.csv", [row for year in range(2013, 2020) for row in wave(year)])
    with pytest.MonkeyPatch.context() as monkeypatch:
        only_stages(monkeypatch)
        county.run()
    return county


@pytest.fixture
def county(county, seven_years):
    return county.copy_from(seven_years)


def is_kept_after(county, rows):
    before = county.value("select model_id from state_classifier")
    county.drop(f"{rows[0]['year']}.csv", rows)
    county.run()
    return county.value("select model_id from state_classifier") == before


def loss_in(county, year):
    return county.value(LOSS, year)


def fit_anew(county):
    before = county.value("select model_id from state_classifier")
    shutil.rmtree(county.workspace.models)
    county.workspace.results.unlink()
    county.workspace.published.unlink()
    county.run()
    assert county.value("select model_id from state_classifier") != before


def assert_traced_alike(county):
    relations = ("states", "influences", "processes", "pathways")
    traced = [f"from {name} order by all" for name in relations]
    kept = list(map(county.rows, traced))
    county.workspace.results.unlink()
    county.workspace.published.unlink()
    county.run()
    assert list(map(county.rows, traced)) == kept


def test_a_wave_like_the_others_keeps_the_classifier_and_tests_it(county, seven_years):
    assert is_kept_after(county, wave(2020))
    assert county.rows(EARLIER) == seven_years.rows(EARLIER)
    assert county.value("select count(p_poor) from states where year = 2020") == 1000
    by_time = "from state_scores where validation = 'time' and metric = 'macro_auc'"
    [score] = county.query(by_time)
    assert score["year"] == 2020 and score["value"] > 0.8


def test_kept_explanations_are_those_that_tracing_again_gives(county):
    assert is_kept_after(county, wave(2020))
    assert_traced_alike(county)


def test_a_wave_in_which_other_things_matter_is_judged_by_them(county, seven_years):
    rows = wave(2020, telling="work")
    before = next(row for row in wave(2019) if row["official"] == "stable")
    rows[int(before["household_id"][1:])] = before | {"year": 2020, "official": "unstable"}
    assert is_kept_after(county, rows)
    assert county.rows(EARLIER) == seven_years.rows(EARLIER)
    # The change of model is not put down to features that stood still.
    last_step = "select arg_max(alphas, step) from influences where household_id = ?"
    assert county.value(last_step, before["household_id"]) == [0, 0]
    [adjustment] = county.query("from state_adjustments")
    adjusted = loss_in(county, 2020)
    assert adjustment["year"] == 2020
    assert adjustment["loss_after"] == pytest.approx(adjusted, rel=1e-4)
    with locked_run(county.workspace) as run:
        page = Renderer(run.settings)("model/classifier.html", **classifier_page.context(run))
    assert "For 2020, the model is adjusted" in page and f"to {adjusted:.3f}." in page
    assert county.value(LEADING, 2019) == "health" and county.value(LEADING, 2020) == "work"
    fit_anew(county)
    assert adjusted < 0.6 * loss_in(county, 2020)


def test_a_wave_sent_in_parts_is_adjusted_as_a_whole(county, seven_years):
    assert is_kept_after(county, wave(2020)[:210])
    assert county.rows("from state_adjustments") == []
    north = "select p_stable from states where household_id = 'H1' and year = 2020"
    unadjusted = county.value(north)
    assert is_kept_after(county, wave(2020, telling="work")[200:])
    assert county.value("select rows from state_adjustments") == 1000
    assert county.value(north) != unadjusted
    assert county.rows(EARLIER) == seven_years.rows(EARLIER)
    assert_traced_alike(county)


def test_an_adjustment_outlasts_a_correction_but_not_its_cause(county):
    rows = wave(2020, telling="work")
    assert is_kept_after(county, rows)
    south = "from states where household_id[2:]::int >= 200 order by all"
    scored = county.rows(south)
    for row in rows[:200]:
        row["work"] += 0.01
    assert is_kept_after(county, rows)
    assert county.rows(south) == scored
    unswapped = [row | {"health": row["work"], "work": row["health"]} for row in rows]
    assert is_kept_after(county, unswapped)
    assert county.rows("from state_adjustments") == []
    assert loss_in(county, 2020) < 0.6


def test_exits_recorded_too_freely_still_look_unstable(county):
    rows = wave(2020)
    false_exits = [row for row in rows if row["official"] != "stable"][::2]
    for row in false_exits:
        row["official"] = "stable"
    assert is_kept_after(county, rows)
    assert county.value("select count(*) from state_adjustments") == 1
    flagged = "select avg(looks_unstable::int) from states where year = 2020 and household_id in ?"
    assert county.value(flagged, [row["household_id"] for row in false_exits]) > 0.8


def test_corrections_add_up_to_a_refit_though_waves_come_between(county):
    def corrected(year):
        return [row | {"income": 2} for row in wave(year)[:200]]

    county.drop("corrections.csv", corrected(2013) + corrected(2014) + corrected(2015))
    assert is_kept_after(county, wave(2020))
    assert not is_kept_after(county, corrected(2016))


def test_a_wave_that_records_only_some_households_is_not_taken_for_all(county):
    rows = [row | {"official": ""} if row["official"] == "stable" else row for row in wave(2020)]
    assert not is_kept_after(county, rows)
    filled = "select avg((state = 'stable')::int) from states where source = 'model'"
    assert county.value(filled) > 0.7


def test_a_classifier_kept_for_years_does_as_well_as_a_new_one(county, seven_years):
    for year in range(2020, 2024):
        assert is_kept_after(county, wave(year))
    assert county.rows(IMPORTANCE) != seven_years.rows(IMPORTANCE)
    assert set(seven_years.rows(INITIAL)) == set(county.rows(INITIAL))
    assert county.rows("from state_adjustments") == []
    kept = loss_in(county, 2023)
    fit_anew(county)
    assert kept == pytest.approx(loss_in(county, 2023), rel=0.03)


def test_a_feature_that_a_wave_makes_telltale_refits(tmp_path, monkeypatch):
    only_stages(monkeypatch)
    # Only the first wave records poverty, and only later ones have the column.
    first = [row | {"work": ""} for row in wave(2013, households=1400)]
    later = [[row for row in wave(year) if row["official"] != "poor"] for year in (2014, 2015)]
    county = County(tmp_path / "telltale")
    county.configure(SETTINGS.replace("3000", "1000"))
    county.drop("panel.csv", first + later[0])
    county.run()
    assert county.value("select left_out from state_classifier") == []
    assert not is_kept_after(county, later[1])
    assert county.value("select left_out from state_classifier") == ["work"]


def test_a_kind_first_seen_in_a_new_wave_gets_types_from_the_kept_classifier(tmp_path, monkeypatch):
    only_stages(monkeypatch)
    county = County(tmp_path / "one_year")
    county.configure(SETTINGS.replace("3000", "1000"))
    county.drop("panel.csv", wave(2019, households=2000))
    county.run()
    assert county.rows("select distinct kind from pathway_types") == [("initial",)]
    assert is_kept_after(county, wave(2020, households=2000))
    assert county.value("select count(distinct kind) from pathway_types") == 4
    assert county.value("select count(*) from influences where cluster is null") == 0
    county.take_back("2020.csv")
    county.run()
    assert county.rows("select distinct kind from pathway_types") == [("initial",)]


def test_a_new_cause_gets_a_type_though_nothing_is_explained_again(tmp_path, monkeypatch):
    only_stages(monkeypatch)
    county = County(tmp_path / "new_cause")
    county.configure(PLANTED + "boosting = { training_rows = 2000 }\n")
    county.drop("panel.csv", planted(shares=(0.4, 0.3, 0.3, 0)))
    county.run()
    initial = "select cluster, name from pathway_types where kind = 'initial'"
    coefficients = "select household_id, alphas::varchar from influences where step = 0"
    types, explained = set(county.rows(initial)), set(county.rows(coefficients))
    newcomers = [row | {"year": 2025} for row in planted(400, [2020], (0, 0, 0, 1), first=900)]
    assert is_kept_after(county, planted(years=[2025], shares=(0.4, 0.3, 0.3, 0)))
    assert is_kept_after(county, [row | {"township": "Late"} for row in newcomers])
    [(cluster, name)] = set(county.rows(initial)) - types
    assert types < set(county.rows(initial)) and name.startswith("housing")
    assert explained < set(county.rows(coefficients))
    members = "select min(household_id), count(*) from pathways where initial_cluster = ?"
    assert county.rows(members, cluster) == [("H00900", pytest.approx(400, abs=10))]
    assert_traced_alike(county)


@pytest.mark.parametrize(("causes", "fit"), [(3, True), (4, False), (2, False)])
def test_types_fit_until_a_cause_comes_or_goes(causes, fit):
    features, draw = list("abcd"), np.random.default_rng(0)
    known = [
        {"centre": {name: 1}, "medoid": row.tolist()}
        for name, row in zip("abc", np.eye(4), strict=False)
    ]
    points = np.eye(4)[draw.integers(causes, size=400)] + draw.normal(0, 0.03, (400, 4))
    assert catalogue.still_fit("return", known, points, features, PathwaySettings()) == fit


def test_a_rising_monitoring_line_is_no_new_rule_to_the_classifier(tmp_path, monkeypatch):
    only_stages(monkeypatch)
    lines = {year: 5000 + 700 * (year - 2013) for year in range(2013, 2021)}

    def by_the_lines(year):
        incomes = np.random.default_rng(year).integers(2000, 14_000, 1000).tolist()
        states = np.array(["poor", "unstable", "stable"])[np.digitize(incomes, [4000, lines[year]])]
        return [
            row | {"income": income, "official": str(state)}
            for row, income, state in zip(wave(year), incomes, states, strict=True)
        ]

    county = County(tmp_path / "rising")
    monitoring = "".join(f"{year} = {line}\n" for year, line in lines.items())
    settings = SETTINGS.replace("[features]", "[features]\nincome = {}")
    county.configure(f"{settings}[lines]\npoverty = 4000\n[lines.monitoring]\n{monitoring}")
    county.drop("panel.csv", [row for year in lines for row in by_the_lines(year)])
    county.run()
    by_time = "from state_scores where validation = 'time' and metric = 'accuracy'"
    assert county.value(f"select value {by_time}") > 0.98
