import random

import numpy as np
import pytest

from povwatch.pipeline import locked_run
from povwatch.reports.model import distance
from povwatch.reports.rendering import Renderer
from tests.county import County
from tests.mmts.panels import LINES, SETTINGS, run_to_distances, synthetic_rows

ALL_DISTANCES = "from mmd order by household_id"


def run(county, rows, settings=SETTINGS):
    county.configure(settings)
    county.drop("extract.csv", rows)
    run_to_distances(county)
    return county


def model_part(county):
    with locked_run(county.workspace) as run:
        return Renderer(run.settings)("model/distance.html", **distance.context(run))


def change(rows, household, years, **values):
    for row in rows:
        if row["household_id"] == household and row["year"] in years:
            row.update(values)


@pytest.fixture(scope="module")
def rows():
    rows = synthetic_rows()
    change(rows, "East0001", LINES, income=900_000, assets=40, debt=0)
    change(rows, "East0004", LINES, income=13_000, assets=11, debt=9)
    change(rows, "East0004", [2023], income=1234, assets=4)
    change(rows, "East0008", LINES, income=9000, assets=3, debt=10)
    change(rows, "East0012", [2023], income=1000, assets=4, debt=None)
    absent = {("East0012", 2019), ("East0012", 2020), ("East0012", 2022), ("East0016", 2022)}
    absent |= {("East0020", 2023)}
    return [row for row in rows if (row["household_id"], row["year"]) not in absent]


@pytest.fixture(scope="module")
def east(tmp_path_factory, rows):
    return run(County(tmp_path_factory.mktemp("east")), rows)


def one(county, household):
    return county.query("from mmd where household_id = ?", household)[0]


def test_the_published_distance_is_the_papers_on_the_last_three_waves(county):
    rows = synthetic_rows()
    run(county, rows)
    unfolded = np.array(
        [[r["income"], r["assets"], r["debt"]] for r in rows if r["year"] > 2019]
    ).reshape(300, 9)
    group = unfolded[np.arange(300) % 4 > 0]
    centred = unfolded - group.mean(axis=0)
    expected = np.einsum("ij,jk,ik->i", centred, np.linalg.inv(np.cov(group.T)), centred) / 9
    assert [row["distance"] for row in county.query(ALL_DISTANCES)] == pytest.approx(expected, 1e-4)


def test_a_rich_household_is_the_most_distant_and_is_not_flagged(east):
    rich = one(east, "East0001")
    assert rich["distance"] == east.value("select max(distance) from mmd")
    assert (rich["adverse_distance"], rich["flagged"]) == (0, False)


def test_exactly_those_beyond_the_threshold_are_flagged_and_have_reasons(east):
    beyond = east.rows("select household_id from mmd where adverse_distance > threshold order by 1")
    assert 60 < len(beyond) < 90
    assert east.rows("select household_id from mmd where flagged order by 1") == beyond
    assert east.rows("select household_id from mmd_reasons where position = 1 order by 1") == beyond


def test_a_sudden_fall_is_recent_and_is_cited_in_its_own_units(east):
    assert one(east, "East0004")["duration"] == "recent"
    (reason,) = east.query(
        "from mmd_reasons where household_id = 'East0004' and feature = 'income'"
    )
    incomes = east.rows("select income from households where year = 2023 and rating >= 3")
    mean = np.clip(incomes, *np.percentile(incomes, [5, 95])).mean()
    assert (reason["value"], reason["years"]) == (1234, [2023])
    assert reason["reference_value"] == pytest.approx(mean)


def test_a_lasting_shortfall_is_long_standing_and_cites_every_wave(east):
    assert one(east, "East0008")["duration"] == "long_standing"
    first = "select feature, years from mmd_reasons where household_id = ? and position = 1"
    assert east.rows(first, "East0008") == [("assets", [2020, 2022, 2023])]


def test_households_with_gaps_are_scored_on_what_they_have(east):
    newcomer, absentee, leaver = (one(east, f"East00{n}") for n in (12, 16, 20))
    assert (newcomer["waves"], newcomer["flagged"], newcomer["duration"]) == (1, True, None)
    assert (absentee["waves"], absentee["flagged"]) == (2, True)
    assert (leaver["year"], leaver["waves"]) == (2022, 3)
    assert east.value("select reference_households + abnormal_households from mmd_spaces") == 299


def test_published_gains_follow_from_the_published_runs(east):
    gains = dict(east.rows("select feature, gain from mmd_gains"))
    assert gains["age"] is None and gains["water"] is None
    for feature in ("income", "assets", "debt"):
        assert gains[feature] == pytest.approx(
            east.value(
                "select avg(signal_to_noise) filter ($1 in features)"
                " - avg(signal_to_noise) filter ($1 not in features) from mmd_runs",
                feature,
            )
        )


def test_the_model_page_shows_the_threshold_the_curve_and_the_gains(east):
    page = model_part(east)
    assert f"Threshold {east.value('select threshold from mmd_spaces'):.2f}" in page
    assert "ROC curve" in page and "no better direction: age, water" in page
    assert not east.value("select circular from mmd_spaces")


def test_the_order_of_rows_changes_nothing(county, east, rows):
    run(county, random.Random(0).sample(rows, len(rows)))
    assert county.rows(ALL_DISTANCES) == east.rows(ALL_DISTANCES)


def test_a_small_correction_moves_only_the_corrected_household(county):
    rows = synthetic_rows()
    before = run(county, rows).query(ALL_DISTANCES)
    county.drop("correction.csv", [rows[7] | {"income": 500, "assets": 2, "debt": 20}])
    run_to_distances(county)
    after = county.query(ALL_DISTANCES)
    moved = [new for old, new in zip(before, after, strict=True) if new != pytest.approx(old)]
    assert [(row["household_id"], row["flagged"]) for row in moved] == [("East0001", True)]


def test_scoring_only_a_correction_gives_what_scoring_everybody_gives(county):
    rows = synthetic_rows()
    run(county, rows)
    county.drop("correction.csv", [rows[7] | {"income": 500}, rows[-1] | {"household_id": "New"}])
    run_to_distances(county)
    queries = (ALL_DISTANCES, "select * exclude (years) from mmd_reasons order by all")
    kept = [row for query in queries for row in county.query(query)]
    county.workspace.results.unlink()
    county.workspace.published.unlink()
    run_to_distances(county)
    assert kept == [pytest.approx(row) for query in queries for row in county.query(query)]


def test_a_large_county_has_its_own_space_and_a_small_one_uses_the_pool(county):
    run(county, synthetic_rows() + synthetic_rows(40, "West", seed=1))
    spaces = "select space, reference_households from mmd_spaces order by 1"
    assert county.rows(spaces) == [("East", 225), (None, 255)]
    assert county.rows("select space, count(*) from mmd group by 1 order by 1") == [
        ("East", 300),
        (None, 40),
    ]


def test_one_wave_is_enough(county):
    run(county, [row for row in synthetic_rows() if row["year"] == 2023])
    assert county.value("select avg((flagged != is_reference)::int) from mmd") > 0.9


def test_nobody_is_flagged_where_the_groups_do_not_differ(county):
    run(county, synthetic_rows(shift=0))
    assert county.rows("select distinct threshold, flagged from mmd") == [(None, False)]
    assert "so nobody is flagged" in model_part(county)


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        (SETTINGS.replace("rating >= 3", "rating > 0"), "300 households in the reference group"),
        (SETTINGS + 'variables = ["age", "water"]', "which way is better"),
    ],
    ids=["one group", "no direction"],
)
def test_too_little_data_skips_the_stage_and_says_why(county, settings, reason):
    run(county, synthetic_rows(), settings)
    assert county.value("select status from stages where stage = 'mmts'") == "skipped"
    assert reason in model_part(county)
    assert county.rows(ALL_DISTANCES) == []


def test_a_misspelt_variable_stops_the_run_and_names_the_key(county):
    county.configure(SETTINGS + 'variables = ["asets"]')
    outcome = county.cli("run")
    assert outcome.status == 2 and "mmts.variables" in outcome.err
