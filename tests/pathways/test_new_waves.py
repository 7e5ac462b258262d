"""When the classifier outlasts a new wave, and when it must not."""

import shutil

import numpy as np
import pytest

from tests.county import County
from tests.pathways.panels import FIELDS, only_stages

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
EXPLAINED = "select household_id, step, cluster, alphas from influences order by all"


def wave(year, telling="health"):
    draw = np.random.default_rng(year)
    rows = []
    for number in range(1000):
        values = dict(zip(("health", "work"), draw.normal(size=2).round(2), strict=True))
        standing = np.digitize(values[telling] + draw.normal(0, 0.5), [-1, 0])
        state = ("poor", "unstable", "stable")[standing]
        place = {"township": "North", "village": "Hill", "income": 1}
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
    shutil.copytree(seven_years.root, county.root, dirs_exist_ok=True)
    return county


def is_kept_after(county, rows):
    before = county.value("select model_id from state_classifier")
    county.drop(f"{rows[0]['year']}.csv", rows)
    county.run()
    return county.value("select model_id from state_classifier") == before


def test_a_wave_like_the_others_keeps_the_classifier_and_tests_it(county, seven_years):
    assert is_kept_after(county, wave(2020))
    assert county.rows(EARLIER) == seven_years.rows(EARLIER)
    assert county.value("select count(p_poor) from states where year = 2020") == 1000
    by_time = "from state_scores where validation = 'time' and metric = 'macro_auc'"
    [score] = county.query(by_time)
    assert score["year"] == 2020 and score["value"] > 0.8


def test_kept_explanations_are_those_that_tracing_again_gives(county):
    assert is_kept_after(county, wave(2020))
    kept = county.rows(EXPLAINED), county.rows("from pathways order by all")
    county.workspace.results.unlink()
    county.workspace.published.unlink()
    county.run()
    assert (county.rows(EXPLAINED), county.rows("from pathways order by all")) == kept


def test_a_wave_in_which_other_things_matter_refits(county):
    assert not is_kept_after(county, wave(2020, telling="work"))


def test_it_is_refitted_once_the_rows_have_grown_by_a_quarter(county):
    assert is_kept_after(county, wave(2020))
    assert not is_kept_after(county, wave(2021))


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
