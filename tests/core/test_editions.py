"""Keeping the unchanged years must give what working everything out again gives."""

import random
import shutil

import pytest

from povwatch.database import open_published
from povwatch.intake.withdraw import withdraw
from povwatch.pipeline import locked_run, stages
from tests.county import County
from tests.measure.random_panel import RandomPanel

LEFT_OUT = ("pathways", "mmts", "leads", "reports", "county_pages", "quality_workbook")
CHECK = '[checks.broke]\nwhen = "income < 20"'


@pytest.fixture(autouse=True)
def only_yearly_stages(monkeypatch):
    kept = [stage for stage in stages.all_stages() if stage.name not in LEFT_OUT]
    monkeypatch.setattr(stages, "all_stages", lambda: kept)


def results(county):
    names = [
        name for stage in stages.all_stages() for name in stage.keeps if stage.name != "forecast"
    ]
    with open_published(county.workspace) as db:
        return {
            name: [
                [round(cell, 9) if isinstance(cell, float) else cell for cell in row.values()]
                for row in db.query(f"from {name} order by all")
            ]
            for name in (*names, "outcomes", "spells", "spell_lengths")
        }


def from_nothing(county):
    fresh = County(county.root.with_name("fresh"))
    shutil.rmtree(fresh.root)
    shutil.copytree(county.root, fresh.root)
    fresh.workspace.results.unlink()
    fresh.workspace.published.unlink()
    fresh.run()
    return results(fresh)


@pytest.mark.parametrize("design", [False, True])
def test_each_step_of_a_history_gives_the_results_of_a_run_from_nothing(county, design):
    panel, draw = RandomPanel(5, weighted=True, design=design), random.Random(1)
    settings = f"{panel.settings}\n{CHECK}"
    county.configure(settings)

    def rows(year, township=None, **changes):
        wanted = [row for row in panel.rows if row["year"] == year]
        return [row | changes for row in wanted if township in (None, row["township"])]

    def take_back():
        with locked_run(county.workspace) as run:
            withdraw(run, "late.csv")

    county.drop("early.csv", rows(2018) + rows(2020, "T0") + rows(2020, "T1"))
    county.run()
    poorer = [row | {"income": draw.randrange(150), "d1": 1} for row in rows(2020, "T0")]
    steps = {
        "a new wave": lambda: county.drop("late.csv", rows(2022)),
        "a township's wave, late": lambda: county.drop("t2.csv", rows(2020, "T2")),
        "a wave between two others": lambda: county.drop("between.csv", rows(2019)),
        "a correction": lambda: county.drop("poorer.csv", poorer),
        "a move": lambda: county.drop("moved.csv", rows(2022, "T1", village="V7")[:2]),
        "a year withdrawn": take_back,
        "another line": lambda: county.configure(
            settings.replace("poverty = 100", "poverty = { 2018 = 100, 2019 = 100, 2020 = 140 }")
        ),
    }
    for name, step in steps.items():
        step()
        county.run()
        kept, expected = results(county), from_nothing(county)
        for relation in expected:
            assert kept[relation] == expected[relation], f"{relation} after {name}"


def test_a_new_wave_leaves_the_earlier_rows_standing(county):
    panel = RandomPanel(5)
    county.configure(panel.settings)
    county.drop("early.csv", [row for row in panel.rows if row["year"] < 2022])
    county.run()
    with locked_run(county.workspace) as run:
        run.db.execute("update poverty_measures set h = -1")
    county.drop("late.csv", [row for row in panel.rows if row["year"] == 2022 and row["income"]])
    county.run()
    marked = county.rows(
        "select year, bool_and(h = -1) from poverty_measures group by 1 order by 1"
    )
    assert marked == [(2018, True), (2019, True), (2020, True), (2022, False)]
