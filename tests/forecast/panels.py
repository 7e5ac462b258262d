"""Synthetic household panels, and a workspace that has run on one."""

from unittest import mock

import numpy as np
import polars as pl

from povwatch.database import open_published
from povwatch.pipeline import stages
from povwatch.run import Run
from povwatch.settings import load_settings
from tests.county import County

SETTINGS = """
[fields]
year = {}
township = {}
income = { type = "number" }
workers = { type = "number" }
ill = { type = "flag" }
noise = { type = "number" }
mark = { type = "number" }

[lines]
poverty = 4000

[features]
workers = { better = "higher", label = "Workers" }
ill = { better = "lower", label = "Someone is ill" }
noise = {}

[deprivations]
low_income = { when = "income < poverty_line" }
no_worker = { when = "workers = 0" }
illness = { when = "ill" }
"""


def panel(households=800, waves=5, growth=0.0, level=0.4, townships=4, seed=0):
    """Incomes wander around a lasting level; an illness lowers the next year's."""
    random = np.random.default_rng(seed)
    township = np.arange(households) % townships
    workers = random.integers(0, 4, households)
    lasting = level + 0.1 * (workers - 1) + random.normal(0, 0.25, households)
    passing, ill = random.normal(0, 0.25, households), random.random(households) < 0.15
    frames = []
    for wave in range(waves):
        passing = 0.4 * passing + random.normal(0, 0.2, households) - 0.35 * ill
        ill = random.random(households) < np.where(ill, 0.4, 0.1)
        columns = {
            "household_id": [f"H{number:06}" for number in range(households)],
            "year": 2015 + wave,
            "township": [f"T{number}" for number in township],
            "income": (4000 * np.exp(lasting + growth * wave + passing)).round(),
            "workers": workers,
            "ill": ill.astype(int),
            "noise": random.normal(size=households).round(3),
            "mark": 0,
        }
        frames.append(pl.DataFrame(columns))
    return pl.concat(frames)


def run_on(folder, rows, extra="", settings=SETTINGS):
    county = County(folder)
    county.configure(settings + extra)
    county.drop("panel.csv", rows.write_csv())
    run_forecast(county)
    return county


def run_forecast(county):
    """Runs only the forecast and the stages that it rests on."""
    needed = []
    for stage in reversed(stages.all_stages()):
        is_read = any({*stage.writes} & {*later.reads} for later in needed)
        if is_read or stage.name in ("forecast", "extracts"):
            needed.insert(0, stage)
    with mock.patch.object(stages, "all_stages", lambda: needed):
        county.run()


def with_published(county, work):
    """Calls `work` as `povwatch evaluate` would."""
    with open_published(county.workspace) as db:
        return work(Run(county.workspace, load_settings(county.workspace.settings_file), db, None))
