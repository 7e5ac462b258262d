"""Keeping the unchanged years and townships must give what working everything out again gives."""

import random
import shutil

import pytest

from povwatch.database import open_published
from povwatch.pipeline import stages
from tests.county import County
from tests.forecast import panels as forecasting
from tests.measure.random_panel import RandomPanel

LEFT_OUT = ("pathways", "leads", "reports", "county_pages", "quality_workbook")
CHECK = '[checks.broke]\nwhen = "income < 20"'
FEATURE = '[features]\nincome = { better = "higher" }'


@pytest.fixture(autouse=True)
def only_stages_with_editions(monkeypatch):
    kept = [stage for stage in stages.all_stages() if stage.name not in LEFT_OUT]
    monkeypatch.setattr(stages, "all_stages", lambda: kept)


def results(county, more):
    """A fit from nothing would see the corrections too, so what models learn is left out."""
    fitted = ("forecast", "mmts", "classifier")
    names = [
        name for stage in stages.all_stages() if stage.name not in fitted for name in stage.writes
    ]
    with open_published(county.workspace) as db:
        tables = {row["table_name"] for row in db.query("from duckdb_tables()")}
        return {
            "problems": db.query("select stage, status, problems from stages order by stage")
        } | {
            name: [
                [round(cell, 9) if isinstance(cell, float) else cell for cell in row.values()]
                for row in db.query(f"from {name} order by all")
            ]
            for name in (*sorted(tables.intersection(names)), "outcomes", *more)
        }


def assert_as_from_nothing(county, step, more=()):
    county.run()
    kept = results(county, more)
    fresh = County(county.root.with_name("fresh"))
    shutil.rmtree(fresh.root)
    shutil.copytree(county.root, fresh.root)
    fresh.workspace.results.unlink()
    fresh.workspace.published.unlink()
    fresh.run()
    for relation, expected in results(fresh, more).items():
        assert kept[relation] == expected, f"{relation} after {step}"


@pytest.mark.parametrize("design", [False, True])
def test_each_step_of_a_history_gives_the_results_of_a_run_from_nothing(county, design):
    panel, draw = RandomPanel(5, weighted=True, design=design), random.Random(1)
    settings = f"{panel.settings}\n{CHECK}\n{FEATURE}"
    county.configure(settings)

    def rows(year, township=None, **changes):
        wanted = [row for row in panel.rows if row["year"] == year]
        return [row | changes for row in wanted if township in (None, row["township"])]

    county.drop("early.csv", rows(2018) + rows(2020, "T0") + rows(2020, "T1"))
    county.run()
    poorer = [row | {"income": draw.randrange(150), "d1": 1} for row in rows(2020, "T0")]
    steps = {
        "a new wave": lambda: county.drop("late.csv", rows(2022)),
        "a township's wave, late": lambda: county.drop("t2.csv", rows(2020, "T2")),
        "a wave between two others": lambda: county.drop("between.csv", rows(2019)),
        "a correction": lambda: county.drop("poorer.csv", poorer),
        "a move": lambda: county.drop("moved.csv", rows(2022, "T1", village="V7")[:2]),
        "a year withdrawn": lambda: county.take_back("late.csv"),
        "another line": lambda: county.configure(
            settings.replace("poverty = 100", "poverty = { 2018 = 100, 2019 = 100, 2020 = 140 }")
        ),
    }
    for name, step in steps.items():
        step()
        assert_as_from_nothing(county, name)


@pytest.mark.parametrize("seed", [3, 4])
def test_random_corrections_give_the_results_of_a_run_from_nothing(county, seed):
    panel, draw = RandomPanel(seed, weighted=seed % 2), random.Random(seed)
    line = draw.choice(["100", "{ median_share = 0.6 }", "{ 2019 = 100, 2020 = 100, 2022 = 90 }"])
    settings = panel.settings.replace("poverty = 100", f"poverty = {line}")
    settings = settings.replace('when = "d0"', 'when = "income < poverty_line"')
    county.configure(f"{settings}\n{CHECK}\n{FEATURE}")
    county.drop("all.csv", panel.rows)
    county.run()
    waves = sorted({(row["township"], row["year"]) for row in panel.rows})
    files = []
    for number in range(5):
        township, year = draw.choice(waves)
        rows = [row for row in panel.rows if (row["township"], row["year"]) == (township, year)]
        some, folder = draw.sample(rows, 6), ""
        step = draw.choice(["values", "column", "move", "new", "clash", "fewer", "wave", "undo"])
        if step == "undo" and files:
            county.take_back(files.pop(draw.randrange(len(files))))
        else:
            if step == "fewer":
                rows, folder = some, "replace/"
            elif step == "column":
                rows = [row | {"d2": None} for row in rows]
            elif step == "move":
                rows = [row | {"county": "C0", "township": "T1"} for row in some[:2]]
            elif step == "new":
                rows = [row | {"household_id": f"N{row['household_id']}"} for row in some]
            elif step == "clash":
                rows = [*some, some[0] | {"income": 7}]
            elif step == "wave":
                rows = [row | {"year": draw.choice([2017, 2021, 2023])} for row in some]
            else:
                rows = [row | {"income": draw.randrange(99), "d1": 1, "d3": 1} for row in some]
            county.drop(f"{folder}fix{number}.csv", [row | {"note": number} for row in rows])
            files.append(f"fix{number}.csv")
        assert_as_from_nothing(county, f"{step} in {township}, {year}")


def test_distances_after_corrections_are_those_of_scoring_everybody(county):
    rows = forecasting.panel(townships=12).to_dicts()
    county.configure(forecasting.SETTINGS.replace("noise = {}", 'income = { better = "higher" }'))
    county.drop("all.csv", rows)
    county.run()
    latest = [row for row in rows if (row["township"], row["year"]) == ("T1", 2019)]
    corrections = {
        "worse.csv": [row | {"income": 900, "ill": 1} for row in latest[:8]],
        "moved.csv": [latest[9] | {"township": "T2"}],
        "replace/fewer.csv": latest[20:],
    }
    for name, corrected in corrections.items():
        county.drop(name, corrected)
        assert_as_from_nothing(county, name, more=("mmd", "mmd_reasons"))
        eligible = county.rows(
            "select household_id, township from latest_households join outcomes"
            " using (household_id, year) where not has_left and not is_case order by all"
        )
        assert county.rows("select household_id, township from forecasts order by all") == eligible
    assert county.value("select count(*) from mmd_reasons")


def marked_after(county, marking, name, rows):
    county.execute(marking)
    county.drop(name, rows)
    county.run()


def test_a_new_wave_leaves_the_earlier_rows_standing(county):
    panel = RandomPanel(5)
    county.configure(panel.settings)
    county.drop("early.csv", [row for row in panel.rows if row["year"] < 2022])
    county.run()
    late = [row for row in panel.rows if row["year"] == 2022 and row["income"]]
    marked_after(county, "update poverty_measures set h = -1", "late.csv", late)
    marked = county.rows("select distinct year from poverty_measures where h = -1 order by year")
    assert marked == [(2018,), (2019,), (2020,)]


def test_a_correction_leaves_other_townships_and_distant_years_standing(county):
    panel = RandomPanel(5)
    county.configure(panel.settings)
    county.drop("all.csv", panel.rows)
    county.run()
    first = [
        row | {"d1": 1} for row in panel.rows if (row["township"], row["year"]) == ("T2", 2018)
    ]
    marking = "update households set size = -1; update poverty_measures set h = -1"
    marked_after(county, marking, "fix.csv", first)
    redone = county.rows("select distinct township, year from households where size <> -1")
    assert redone == [("T2", 2018)]
    assert county.rows("select distinct year from poverty_measures where h = -1") == [(2022,)]
